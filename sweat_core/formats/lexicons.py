"""Open a lexicon file, and find its header and columns. docs/word-files.md has the rules."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, islice
from typing import Any

from sweat_core.errors import SweatError
from sweat_core.formats import tables
from sweat_core.formats.files import File
from sweat_core.formats.lexicon_layouts import OPPOSED_LABELS, known_layout
from sweat_core.formats.lexicon_table import (
    MAX_LABELS,
    MISSING,
    LexiconTable,
    is_numeric,
)
from sweat_core.formats.tables import Row, number
from sweat_core.formats.text import read_plain_text
from sweat_core.formats.wording import is_valence_heading, is_word_heading, note, some
from sweat_core.wordsets import Lexicon

MAX_ROWS = 200_000
MAX_CELLS = 10**7
MAX_COLUMNS = 1_000
MAX_BYTES = 50 * 10**6
_TITLE_ROWS, _SAMPLE_ROWS = 50, 1_000
_KNOWN_LABELS = {label for pair in OPPOSED_LABELS for label in pair} | {"neutral"}


def read_lexicon(file: File, **choices: Any) -> Lexicon:
    """The two poles of a lexicon file. ``choices`` are those of `LexiconTable.lexicon`."""
    return open_lexicon(file).lexicon(**choices)


def open_lexicon(file: File) -> LexiconTable:
    """Read a CSV, TSV, XLSX or JSON lexicon, and infer what is beyond doubt."""
    tables.check_size(file, MAX_BYTES, "a lexicon")
    rows = _rectangle(_rows(file), file.name)
    if layout := known_layout(rows):
        names = tuple(layout.columns)
        return LexiconTable(file.name, names, layout.rows, names[0], names[1], (layout.note,))
    titles, header, rows = _split_header(rows)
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
    notes = note("Skipped above the table", titles)
    if tables.ends_in_total(rows):
        rows = rows[:-1]
        notes.append("Skipped the total in the last row.")
    if any(header) and not any(map(is_word_heading, header)):
        notes.append(f"Read as the header: {some(columns)}.")
    return LexiconTable(file.name, columns, rows, word, valence, tuple(notes))


def _rows(file: File) -> Iterable[Row]:
    if tables.is_workbook(file):
        return tables.workbook_rows(file, max_unpacked_bytes=4 * MAX_BYTES)
    text = read_plain_text(file)
    if re.match(r'\s*(//.*+\s*+)*+(\{\s*["\'}]|\[\s*[\[{"])', text):
        return _json_rows(text, file.name)
    # A spreadsheet may export a million empty rows, so only far more lines are refused unread.
    _check_shape(file.name, text.count("\n") // 10, 1)
    return tables.text_rows(text, tables.find_separator(text, tables.SEPARATORS + " "))


def _json_rows(text: str, name: str) -> list[Row]:
    """From ``{word: valence}``, ``{label: [words]}`` or a list of records."""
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
        _check_shape(name, len(records), len(keys))
        rows = [keys, *([record.get(key) or "" for key in keys] for record in records)]
    if len(rows) < 2 or not all(isinstance(cell, str) for row in rows for cell in row):
        raise SweatError(
            f"“{name}” is JSON, but does not give one valence for each word. "
            'Write it as {"good": 1.9, "bad": -2.5}, or save the lexicon as CSV.'
        )
    return [[cell.strip() for cell in row] for row in rows]


def _rectangle(source: Iterable[Row], name: str) -> list[Row]:
    """The rows that hold anything, all of one width."""
    rows, width = [], 0
    for row in filter(any, source):
        rows.append(row)
        width = max(width, len(row))
        _check_shape(name, len(rows), width)
    while width and not any(len(row) >= width and row[width - 1] for row in rows):
        width -= 1
    if width < 2:
        raise _no_table(name)
    return [row if len(row) == width else (row + [""] * width)[:width] for row in rows]


def _check_shape(name: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS + 1 or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise SweatError(
            f"“{name}” is past the limit for a lexicon: {MAX_ROWS:,} rows, {MAX_COLUMNS:,} "
            f"columns and {MAX_CELLS:,} cells. Remove what you do not need from it."
        )


def _sample(rows: list[Row]) -> list[Sequence[str]]:
    """Columns, from rows spread over the table, since it may be sorted."""
    return list(zip(*rows[:: len(rows) // _SAMPLE_ROWS + 1], strict=True))


def _split_header(rows: list[Row]) -> tuple[list[str], Row, list[Row]]:
    """The title lines, the header (of empty cells if there is none) and the rows below."""
    columns = _sample(rows)
    numeric = [is_numeric(column) for column in columns]
    counts = [Counter(map(str.casefold, column)) for column in columns]

    def is_data(row: Row) -> bool:
        if sum(map(bool, row)) < 2:
            return False
        if any(numeric):
            return any(number(cell) is not None for cell in compress(row, numeric))
        cells = zip(map(str.casefold, row), counts, strict=True)
        return any(cell in _KNOWN_LABELS or count[cell] > 1 for cell, count in cells if cell)

    def is_header(row: Row) -> bool:
        return sum(cell.casefold() not in MISSING for cell in row) > 1 or not row[0]

    top = rows[:_TITLE_ROWS]
    named = (
        at
        for at, row in enumerate(top)
        if any(map(is_word_heading, row)) and any(map(is_valence_heading, row))
    )
    data = (at for at, row in enumerate(top) if is_data(row))
    start = next(data, int(any(map(is_word_heading, top[0]))))
    candidates = [at for at in reversed(range(start)) if is_header(top[at])]
    best = max(
        candidates,
        key=lambda at: (any(map(is_word_heading, top[at])), sum(map(bool, top[at]))),
        default=None,
    )
    if (found := next(named, best)) is None:
        # A lone word with no valence is counted with the others that have none.
        return [], [""] * len(columns), rows
    header, below = rows[found], [row for row in rows[found + 1 :] if row != rows[found]]
    if not header[-1] and _counts_rows([row[0] for row in below]) and is_word_heading(header[0]):
        header = ["", *header[:-1]]  # R writes no heading above its row names
    return [" ".join(filter(None, row)) for row in rows[:found]], header, below


def _column_names(header: Row) -> tuple[str, ...]:
    repeats = Counter(map(str.casefold, header))
    return tuple(
        (name if repeats[name.casefold()] == 1 else f"{name} ({at})") if name else f"column {at}"
        for at, name in enumerate(header, 1)
    )


def _counts_rows(cells: list[str]) -> bool:
    return any(all(cell == str(at) for at, cell in enumerate(cells, start)) for start in (0, 1))


def _infer(header: Row, rows: list[Row]) -> tuple[int | None, int | None]:
    """The positions of the words and of the valences, by their heading or as the only candidate."""
    columns = dict(enumerate(_sample(rows)))
    if len(columns) > 2 and _counts_rows([row[0] for row in rows]):
        del columns[0]
    numeric = {at for at, cells in columns.items() if is_numeric(cells)}
    values = {at: set(map(str.casefold, cells)) - {""} for at, cells in columns.items()}
    labelled = {
        at
        for at in columns.keys() - numeric
        if values[at] <= _KNOWN_LABELS
        or len(values[at]) <= min(MAX_LABELS, sum(map(bool, columns[at])) // 2)
    }
    word = _only(at for at in columns if is_word_heading(header[at]))
    if word is None:
        word = _only(columns.keys() - numeric - labelled or columns.keys() - numeric)
    others = columns.keys() - {word}
    named = [at for at in others if is_valence_heading(header[at])]
    return word, _only(named or (others if len(others) == 1 else others & (numeric | labelled)))


def _only(positions: Iterable[int]) -> int | None:
    found = list(islice(positions, 2))
    return found[0] if len(found) == 1 else None


def _no_table(name: str) -> SweatError:
    return SweatError(
        f"“{name}” holds no table of words and valences. A lexicon needs a column of words and a "
        "column of numbers or labels, saved as CSV, TSV or XLSX."
    )
