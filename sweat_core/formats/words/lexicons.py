"""Open a lexicon file, and find its header and columns. docs/formats.md lists the layouts."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice, takewhile
from typing import Any

from sweat_core.corpus.headings import unnamed_column
from sweat_core.corpus.numbers import number
from sweat_core.errors import SweatError
from sweat_core.formats.cells import MISSING, Row, counts_rows, ends_in_total, is_numeric
from sweat_core.formats.files import File
from sweat_core.formats.headers import TableKind
from sweat_core.formats.headings import is_valence_heading, is_word_heading
from sweat_core.formats.tables import (
    AUTOMATIC,
    Table,
    TableOptions,
    holds_text,
    open_table,
    table_of,
    text_table,
)
from sweat_core.formats.text import plain, read_text
from sweat_core.formats.words.comments import without_comments
from sweat_core.formats.words.dictionaries import read_dictionary
from sweat_core.formats.words.lexicon_layouts import (
    MAX_COLUMNS,
    OPPOSED_LABELS,
    KnownLayout,
    check_size,
    holds_opposites,
    known_layout,
    mpqa,
    sentiws,
    side_by_side,
)
from sweat_core.formats.words.lexicon_table import MAX_LABELS, LexiconTable
from sweat_core.wording import note, some

MAX_LEXICON_BYTES = 50 * 10**6
_SAMPLE_ROWS = 1_000
_JSON = re.compile(r'\s*(//.*+\s*+)*+(\{\s*["\'}]|\[\s*[\[{"])')
_SIDE = r"[^\s,;:/=\[]++(?: [^\s,;:/=\[]++){0,3}?"
_TYPED_PAIR = re.compile(rf" *({_SIDE})(?: [-–—] | vs\.? | ?[:/=] ?)({_SIDE}|-?\d+,\d+)\s*")
_KNOWN_LABELS = {label for pair in OPPOSED_LABELS for label in pair} | {"neutral"}
_LEXICONS = TableKind(
    is_heading=is_word_heading,
    is_second_heading=is_valence_heading,
    known_labels=lambda cells: _KNOWN_LABELS if holds_opposites(cells) else (),
    separators="\t;,| ",
    max_columns=MAX_COLUMNS,
)


def open_lexicon(file: File, options: TableOptions = AUTOMATIC) -> LexiconTable:
    """Read a table, a dictionary or JSON, and infer what is beyond doubt."""
    file.check_size(MAX_LEXICON_BYTES, "a lexicon")
    if not holds_text(file):
        table = open_table(file, _LEXICONS, options, max_unpacked_bytes=4 * MAX_LEXICON_BYTES)
        return _of_table(file, table, options)
    text, notes = read_text(file, options.encoding)
    opened = _of_text(file, text if "<cnode" in text[:4096] else plain(file.name, text), options)
    return replace(opened, notes=(*notes, *opened.notes), is_old=bool(notes))


def _of_text(file: File, text: str, options: TableOptions) -> LexiconTable:
    if _JSON.match(text):
        rows = _json_rows(text, file.name)
        table = table_of(file.name, lambda _: rows, _LEXICONS, TableOptions(header_row=1))
        return _of_table(file, table, options)
    # A spreadsheet may export a million empty rows, so only far more lines are refused unread.
    check_size(text.count("\n") // 10)
    text, comments = without_comments(text, keep_header=True)
    text = _with_tabs(text)
    if layout := read_dictionary(file.name, text) or sentiws(text) or mpqa(text):
        return rewritten(file.name, layout, comments)
    opened = _of_table(file, text_table(file.name, text, _LEXICONS, options), options)
    return replace(opened, notes=(*comments, *opened.notes))


def _with_tabs(text: str) -> str:
    """Put tabs between the cells if every line is like “good - evil” or “good: 1”."""
    lines = text.split("\n")
    if all(_TYPED_PAIR.fullmatch(line) for line in lines if line.strip()):
        pairs = map(_TYPED_PAIR.fullmatch, lines)
        return "\n".join("\t".join(pair.groups()) if pair else "" for pair in pairs)
    return text


def _of_table(file: File, table: Table, options: TableOptions) -> LexiconTable:
    every = chain(table.titles, [table.header], (row for _, row in table.rows()))
    rows, start = _rectangle(every, file.name), len(table.titles)
    # Titles are searched too, unless the user has said where the header is.
    given = start if options.header_row else 0
    if known := known_layout(rows[given:]):
        layout, above = known
        return rewritten(file.name, layout, _skipped(rows[:given] + above) + table.notes)
    notes = _skipped(table.titles) + table.notes
    header = rows[start] if table.header else [""] * len(rows[0])
    rows = rows[start + bool(table.header) :]
    used = [at for at in range(len(header)) if header[at] or any(row[at] for row in rows)]
    if len(used) < 2 or not rows:
        raise _no_table(file.name)
    if len(used) < len(header):
        header, rows = [header[at] for at in used], [[row[at] for at in used] for row in rows]
    if any(header) and not header[-1]:
        row = next(row for row in rows if row[-1])
        if number(f"{row[-2]},{row[-1]}") is not None:
            raise SweatError(
                f"The row {some([','.join(row)])} of “{file.name}” has more cells than the "
                "header, perhaps from a decimal comma. Separate the columns with semicolons."
            )
    columns = _column_names(header)
    word, valence = (None if at is None else columns[at] for at in _infer(header, rows))
    titles = list(takewhile(lambda row: not any(row[1:]), rows))
    if not any(header) and (lists := side_by_side(rows[len(titles) :])):
        return rewritten(file.name, lists, notes + _skipped(titles))
    if ends_in_total(rows):
        rows = rows[:-1]
        notes.append("Skipped the total in the last row.")
    if any(header) and not any(map(is_word_heading, header)):
        notes.append(f"Read as the header: {some(columns)}.")
    return LexiconTable(file.name, columns, rows, word, valence, tuple(notes))


def rewritten(name: str, layout: KnownLayout, notes: list[str]) -> LexiconTable:
    names = word, valence, *_ = tuple(layout.columns)
    known = layout.opposed, layout.neutral, layout.categories
    return LexiconTable(name, names, layout.rows, word, valence, (*notes, layout.note), *known)


def _skipped(titles: list[Row]) -> list[str]:
    return note("Skipped above the table", [" ".join(filter(None, row)) for row in titles])


def _json_rows(text: str, name: str) -> list[Row]:
    """Read rows from ``{word: valence}``, ``{label: [words]}`` or a list of records."""
    try:
        # Pairs, because a dict would silently keep one of two valences for a word.
        pairs = json.loads(
            text, object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str
        )
        json.dumps(pairs, ensure_ascii=False).encode()  # refuses half a surrogate pair
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise SweatError(
            f"“{name}” is not valid JSON{where}. Correct it, or save the lexicon as CSV."
        ) from error
    rows: list[list[Any]] = [["word", "valence"]]
    if isinstance(pairs, tuple):
        for key, value in pairs:
            listed = isinstance(value, list)
            rows += [[word, key] for word in value] if listed else [[key, value or ""]]
    elif all(isinstance(record, tuple) for record in pairs):
        records = [dict(record) for record in pairs]
        keys = list({key: None for record in records for key in record})
        check_size(len(records), len(keys))
        rows = [keys, *([record.get(key) or "" for key in keys] for record in records)]
    if len(rows) < 2 or not all(isinstance(cell, str) for row in rows for cell in row):
        raise SweatError(
            f"“{name}” is JSON, but does not give one valence for each word. "
            'Write it as {"good": 1.9, "bad": -2.5}, or save the lexicon as CSV.'
        )
    return [[cell.strip() for cell in row] for row in rows]


def _rectangle(source: Iterable[Row], name: str) -> list[Row]:
    """Return the rows that hold anything, padded or cut to one width."""
    rows, width = [], 0
    for row in filter(any, source):
        rows.append(row)
        width = max(width, len(row))
        check_size(len(rows) - 1, width)  # one may be the header
    while width and not any(len(row) >= width and row[width - 1] for row in rows):
        width -= 1
    if width < 2:
        raise _no_table(name)
    return [row if len(row) == width else (row + [""] * width)[:width] for row in rows]


def _sample(rows: list[Row]) -> list[Sequence[str]]:
    """Sample the columns from rows all over the table, since it may be sorted."""
    return list(zip(*rows[:: len(rows) // _SAMPLE_ROWS + 1], strict=True))


def _column_names(header: Row) -> tuple[str, ...]:
    repeats = Counter(map(str.casefold, header))
    return tuple(
        (name if repeats[name.casefold()] == 1 else f"{name} ({at})")
        if name
        else unnamed_column(at)
        for at, name in enumerate(header, 1)
    )


def _infer(header: Row, rows: list[Row]) -> tuple[int | None, int | None]:
    """Find the columns of words and valences, by their heading or as the only candidate."""
    columns = dict(enumerate(_sample(rows)))
    if len(columns) > 2 and counts_rows([row[0] for row in rows]):
        del columns[0]
    numeric = {at for at, cells in columns.items() if is_numeric(cells)}
    values = {at: set(map(str.casefold, cells)) - MISSING for at, cells in columns.items()}
    labelled = {
        at
        for at in columns.keys() - numeric
        if values[at] <= _KNOWN_LABELS
        or (holds_opposites(values[at]) and _mostly_known(columns[at]))
        or len(values[at]) <= min(MAX_LABELS, sum(map(bool, columns[at])) // 2)
    }
    word = _only(at for at in columns if is_word_heading(header[at]))
    if word is None:
        word = _only(columns.keys() - numeric - labelled or columns.keys() - numeric)
    others = columns.keys() - {word}
    named = [at for at in others if is_valence_heading(header[at])]
    return word, _only(named or (others if len(others) == 1 else others & (numeric | labelled)))


def _mostly_known(cells: Sequence[str]) -> bool:
    return 2 * sum(cell.casefold() in _KNOWN_LABELS for cell in cells) > len(cells)


def _only(positions: Iterable[int]) -> int | None:
    found = list(islice(positions, 2))
    return found[0] if len(found) == 1 else None


def _no_table(name: str) -> SweatError:
    return SweatError(
        f"“{name}” holds no table of words and valences. A lexicon needs a column of words and a "
        "column of numbers or labels, saved as CSV, TSV or XLSX."
    )
