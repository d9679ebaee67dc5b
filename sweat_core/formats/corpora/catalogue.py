"""Find each file's metadata, in a table beside it and in the parts of its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

from sweat_core.corpus.headings import LAST_NAME_PART, NAME_PARTS
from sweat_core.corpus.notes import Alert
from sweat_core.errors import SweatError
from sweat_core.formats.cells import Row
from sweat_core.formats.compression import bare_name
from sweat_core.formats.corpora.files import stem, without_ending
from sweat_core.formats.corpora.tables import CorpusTable
from sweat_core.spelling import fold
from sweat_core.wording import counted, listing, note, quote, some

_SPARE_ROWS = 20_000  # beyond one a file: a longer table is one of texts
_PARTS = re.compile(r"[^\W\d_]+|\d+")
_MOST_PARTS = len(NAME_PARTS)
_WHOLE_NUMBER = re.compile(r"(\d*)(?:[.,]0+)?")
_NEARLY = 0.75  # as many rows: a running number fits them all, and an id may be mistyped
_KEY_HEADING = re.compile(
    r"\b(id|no|nr|n|num|number|code|file|filename|name|pseudonym|doc|document|case|interview"
    r"|interviewee|transcript|participant|respondent)\b|#|id$"
)

Cells = dict[str, dict[str, str]]  # by a file's name, and then by column
Join = tuple[int, dict[str, list[int]]]  # a column, and the rows that it gives each file


@dataclass(frozen=True)
class Catalogue:
    """A catalogue is a table of who is who, with a row for each file."""

    name: str
    key: str  # the column that names the files
    cells: Cells
    notes: list[str]


def catalogue_in(table: CorpusTable, names: Sequence[str]) -> Catalogue | None:
    """Join a table to the files, or return None if no column names them.

    A column may do so as “P01.docx”, as “p01” or, if it is one of ids, as “1”.
    """
    rows = list(islice(filter(any, table.cells(table.columns)), len(names) + _SPARE_ROWS))
    if len(rows) == len(names) + _SPARE_ROWS:
        return None
    columns = range(len(table.columns))
    ids = [at for at in columns if _KEY_HEADING.search(fold(table.columns[at]).replace("_", " "))]
    values = [_without_decimals([row[at] for row in rows]) for at in columns]
    joins = [(at, _by_name(values[at], names)) for at in columns]
    places = {at: _by_part(values[at], names) for at in ids}
    joins += [(at, own) for at in ids for own in places[at]]
    joins = [(at, own) for at, own in joins if own and 2 * len(own) >= min(len(names), len(rows))]
    if not joins:
        return None

    def sureness(join: Join) -> tuple[bool, bool, int]:
        """Rank a join. Names come before bare numbers, which may fit numbered files by chance."""
        at, found = join
        is_worded = any(sign.isalpha() for own in found.values() for sign in rows[own[0]][at])
        return is_worded, at in ids, len(found)

    surest = max(joins, key=sureness)
    key, found = max((one for one in joins if _agree(one, surest)), key=lambda one: len(one[1]))
    if any(own is found for own in places.get(key, ())):
        _check_one_place(table, key, values[key], places[key])
    rivals = [
        table.columns[one[0]]
        for one in joins
        if one[0] != key and sureness(one) == sureness(surest) and not _agree(one, surest)
    ]
    cells = {
        name: dict(zip(table.columns, _only_row(table, name, [rows[n] for n in own]), strict=True))
        for name, own in found.items()
    }
    used = {number for own in found.values() for number in own}
    first = next(iter(cells))
    doubts = note(
        f"The files were joined by {some([table.columns[key]])}. If that is wrong, add a column "
        "with their whole names. Other rows would be theirs by",
        list(dict.fromkeys(rivals)),
    )
    doubts += note(f"{quote(table.name)} has no row for", [n for n in names if n not in cells])
    notes = [
        f"Joined {quote(table.name)} to {counted(len(cells), 'file')} by its column "
        f"{some([table.columns[key]])}: {some([first])} is {some([rows[found[first][0]][key]])}.",
        *map(Alert, doubts),
        *_shared(rows, key, found),
        *note("No file was found for", [r[key] for n, r in enumerate(rows) if n not in used]),
        *table.notes(),
    ]
    return Catalogue(table.name, table.columns[key], cells, notes)


def _without_decimals(values: list[str]) -> list[str]:
    """Strip the decimals with which statistics programs write the id 1 as “1.0”."""
    numbers = [found[1] for value in values if (found := _WHOLE_NUMBER.fullmatch(value))]
    return numbers if len(numbers) == len(values) else values


def _check_one_place(
    table: CorpusTable, key: int, ids: list[str], places: list[dict[str, list[int]]]
) -> None:
    """Refuse ids that fit two places in the files' names, as a running number or a date may."""
    for found, other in combinations(places, 2):
        if name := next((n for n in found if other.get(n, found[n]) != found[n]), None):
            one, another = (some([ids[own[name][0]]]) for own in (found, other))
            raise SweatError(
                f"By the column {some([table.columns[key]])} of “{table.name}”, {some([name])} "
                f"may be {one} or {another}. Add a column with the files' whole names, or write "
                "each id with the word or letter that stands before it in the name."
            )


def _shared(rows: list[Row], key: int, found: dict[str, list[int]]) -> list[str]:
    counts = Counter(rows[own[0]][key] for own in found.values())
    several = [
        f"{count} files belong to {some([who])}" for who, count in counts.items() if count > 1
    ]
    return [f"{listing(several, 3)}."] if several else []


def _agree(one: Join, other: Join) -> bool:
    return all(other[1].get(name, rows) == rows for name, rows in one[1].items())


def _only_row(table: CorpusTable, name: str, rows: list[Row]) -> Row:
    if any(row != rows[0] for row in rows):
        raise SweatError(
            f"“{table.name}” has {len(rows)} different rows for “{name}”. Keep one row a file."
        )
    return rows[0]


def _parts(name: str) -> tuple[str, ...]:
    """Split a name into parts, ignoring its case, punctuation and leading zeros."""
    return tuple(part.lstrip("0") or "0" for part in _PARTS.findall(fold(name)))


def _rows_by(key: Callable[[str], Hashable], values: Sequence[str]) -> dict[Hashable, list[int]]:
    rows = defaultdict(list)
    for number, value in enumerate(values):
        if 0 < len(value) < 500:
            rows[key(value)].append(number)
    return rows


def _by_name(values: Sequence[str], names: Sequence[str]) -> dict[str, list[int]]:
    """Find each file's rows by its whole name. Either side may have the ending and the folders."""
    paths = [value.replace("\\", "/") for value in values]
    bare = [without_ending(bare_name(path)) for path in paths]
    found: dict[str, list[int]] = {}
    for key in fold, _parts:  # a row that names one file exactly is for no other
        taken = {number for own in found.values() for number in own}
        by_path, by_bare = _rows_by(key, paths), _rows_by(key, bare)
        for name in (name for name in names if name not in found):
            ways = name, without_ending(name), bare_name(name)
            rows = [*(by_path.get(key(way)) for way in ways), by_bare.get(key(stem(name)))]
            if (own := next(filter(None, rows), None)) and key(stem(name)) and own[0] not in taken:
                found[name] = own
    return {name: found[name] for name in names if name in found}


def _by_part(values: Sequence[str], names: Sequence[str]) -> list[dict[str, list[int]]]:
    """Find each file's rows, for each place where the ids fit a name like “Interview 01 v2”."""
    rows, places = _rows_by(_parts, values), defaultdict[int, dict[str, list[int]]](dict)
    for name in names:
        parts = _parts(stem(name))[:_MOST_PARTS]
        for start in range(len(parts)):
            for end in range(start + 1, len(parts) + 1):  # the longest wins
                if own := rows.get(parts[start:end]):
                    places[start][name] = own

    def distinct(found: dict[str, list[int]]) -> int:
        return len({own[0] for own in found.values()})

    fitting = [own for own in places.values() if 4 * distinct(own) >= len(own)]
    enough = max(2, _NEARLY * max(map(distinct, places.values()), default=0))
    return [own for own in fitting if distinct(own) >= enough]


def name_columns(names: Sequence[str]) -> Cells:
    """Make columns of those parts of the files' names that put them in a few groups.

    >>> name_columns(["north_01.txt", "north_02.txt", "South 3.txt", "South 4.txt"])["South 3.txt"]
    {'part 1 of the name': 'South'}
    """
    parts = [_PARTS.findall(stem(name)) for name in names]
    columns: dict[str, list[str]] = {}
    for heading, values in _places(parts):
        counts = Counter(map(fold, values))
        groups = sum(count > 1 for count in counts.values())  # a copy's “(1)” makes none
        if groups > 1 and len(counts) <= len(names) / 2 and values not in columns.values():
            columns[heading] = values
    return {name: {h: values[at] for h, values in columns.items()} for at, name in enumerate(names)}


def _places(parts: list[list[str]]) -> Iterator[tuple[str, list[str]]]:
    if shortest := min(map(len, parts)):
        for at, heading in enumerate(NAME_PARTS[:shortest]):
            yield heading, [own[at] for own in parts]
        yield LAST_NAME_PART, [own[-1] for own in parts]
