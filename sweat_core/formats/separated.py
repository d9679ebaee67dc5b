"""Read the rows of CSV, TSV and the like, and find the separator between their cells."""

import importlib.util
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice
from typing import Any, TextIO

from sweat_core.errors import SweatError
from sweat_core.formats.cells import Remark, Row
from sweat_core.formats.headers import SAMPLE_ROWS, TITLE_ROWS, TableKind

MAX_ROW_CHARACTERS = 20_000_000
ONE_COLUMN = "\x1f"  # a separator that no text holds
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "none": ONE_COLUMN}
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?\n')
_WRAPPED = re.compile(r'"((?:["\\]"|[^"])*+)"')
_ROWS_IN_QUOTES = "Quotation marks enclose lines that look like rows."
KEPT_APART = f"{_ROWS_IN_QUOTES} They were kept apart, from row"
READ_AS_ONE = f"{_ROWS_IN_QUOTES} They were read as one, in row"
_BLANKED = (
    "Read “NA” as missing. If it is a value, such as Namibia, write it another way. It is in row"
)


class StrayQuoteError(SweatError):
    def __init__(self, name: str, number: int) -> None:
        super().__init__(
            f"A quotation mark in row {number:,} of “{name}” is never closed, so the rows cannot "
            "be told apart. Remove or close it, then try again."
        )


def _own_csv() -> Any:
    """Load a private copy of Python's CSV parser, since its limit on a cell's size is global."""
    spec: Any = importlib.util.find_spec("_csv")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2 * MAX_ROW_CHARACTERS)
    return module


_csv = _own_csv()


def find_separator(head: str, kind: TableKind) -> str:
    """Return the separator that cuts the greatest share of the first rows to one width."""
    if hint := _EXCEL_HINT.match(head):
        return hint[1]
    cut = {
        separator: list(islice(filter(any, _parse(io.StringIO(head), separator)), SAMPLE_ROWS))
        for separator in kind.separators
    }
    if kind.needs_header:  # Where the rows are a valid CSV, nothing else is considered.
        lines = list(islice(io.StringIO(head), 10 * SAMPLE_ROWS))
        if lines and kind.names(lines[0].strip()):
            return ONE_COLUMN
        sound = {one: rows for one, rows in cut.items() if _is_sound(lines, one, is_whole=False)}
        cut = {one: rows for one, rows in sound.items() if _regular_share(rows) == 1} or cut
    shares = {separator: _regular_share(rows) for separator, rows in cut.items()}
    # A title with a comma in it must not outvote a table with decimal commas.
    likely = [each for each in cut if shares[each] >= 0.7 * max(shares.values())]
    if kind.needs_header:
        likely.sort(key=shares.__getitem__, reverse=True)
    for separator in likely:
        if any(len(row) > 1 and any(map(kind.names, row)) for row in cut[separator][:TITLE_ROWS]):
            return separator
    if kind.needs_header and _is_one_column(head, cut[likely[0]], likely[0]):
        return ONE_COLUMN
    return likely[0]


def _regular_share(rows: list[Row]) -> float:
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(widths.values()) / len(rows) if widths else 0


def _is_one_column(head: str, rows: list[Row], separator: str) -> bool:
    """Tell whether the best separator is only the punctuation of some texts."""
    below = list(dropwhile(lambda row: len(row) == 1, rows))
    if len(below) == len(rows):
        return False
    is_prose = f"{separator} " in "".join(head.strip().split("\n", 2)[1:2])
    return is_prose or _regular_share(below) < 0.7 or 2 * len(below) < len(rows)


def separated_rows(
    name: str, stream: TextIO, separator: str, remark: Remark, *, blank_na: bool = False
) -> Iterator[Row]:
    """Yield every row, the empty ones too, with its cells stripped of spaces.

    With ``blank_na``, an ``NA`` without quotation marks is an empty cell, as R means it.
    """
    lines: list[str] = []  # of the row being read
    number = 1

    def remembered() -> Iterator[str]:
        size = 0
        for line in bounded_lines(name, stream):
            size = len(line) + (size if lines else 0)
            if size > MAX_ROW_CHARACTERS:
                raise StrayQuoteError(name, number)
            lines.append(line)
            yield line

    for row in _parse(remembered(), separator):
        found = [row]
        if number == 1 and _EXCEL_HINT.match(lines[0]):
            found = [[]]
        elif separator == "\t" and '"' in lines[0] and _is_unquoted(lines, row, remark, number):
            found = [line.split(separator) for line in lines]
            for at, cells in enumerate(found):
                if blank_na and "NA" in map(str.strip, cells):
                    remark(_BLANKED, number + at)
                    cells[:] = ["" if cell.strip() == "NA" else cell for cell in cells]
                cells[:] = map(_unwrapped, cells)
        elif len(lines) > 1 and not _is_sound(lines, separator):
            raise StrayQuoteError(name, number)
        elif blank_na and "NA" in row:
            found = [_without_bare_na("".join(lines), separator)]
            if found != [row]:
                remark(_BLANKED, number)
        lines.clear()
        for cells in found:
            yield [cell.strip() for cell in cells]
            number += 1


def bounded_lines(name: str, stream: TextIO) -> Iterator[str]:
    while line := stream.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise SweatError(
                f"“{name}” has a row of more than {MAX_ROW_CHARACTERS:,} characters, which is "
                "the limit. Give each text a row of its own."
            )
        yield line.lstrip("\ufeff")  # joined files repeat their byte-order mark


def _parse(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[Row]:
    return _csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _is_unquoted(lines: list[str], row: Row, remark: Remark, number: int) -> bool:
    """Tell whether a TSV row's quotation marks are plain text.

    TSV has no quoting by its standard, although many programs write it with some.
    """
    if not _is_sound(lines, "\t"):
        return True
    cells = [line.split("\t") for line in lines]
    widths, is_filled = set(map(len, cells)), all(cell.strip('" \n') for cell in chain(*cells))
    if len(lines) == 1 or len(widths) > 1 or min(widths) < max(len(row), 2) or not is_filled:
        return False
    apart = sum(map(len, cells)) > 4  # one tab inside a text may be chance
    remark(KEPT_APART if apart else READ_AS_ONE, number)
    return apart


def _unwrapped(cell: str) -> str:
    """Unquote a cell from R's ``write.table``, which puts a backslash before a mark inside one."""
    wrapped = _WRAPPED.fullmatch(cell.strip())
    return re.sub(r'["\\]"', '"', wrapped[1]) if wrapped else cell


def _is_sound(lines: list[str], separator: str, *, is_whole: bool = True) -> bool:
    """Tell whether each quoted cell is closed, and ends there. In a sample, the last may be cut."""
    try:
        list(_parse((re.sub('" +', '"', line) for line in lines), separator, strict=True))
    except _csv.Error as error:
        return not is_whole and "end of data" in str(error)
    return True


def _without_bare_na(record: str, separator: str) -> Row:
    edge = f"[^{re.escape(separator)}\n]"
    blanked = re.sub(f'("[^"]*")|(?<!{edge})NA(?!{edge})', lambda m: m[1] or '""', record)
    return next(_parse([blanked], separator))
