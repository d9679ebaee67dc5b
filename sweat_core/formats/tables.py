"""Read any table, as a stream of rows whose cells are strings.

A format is a function that gives rows. `table_of` finds the header among them.
"""

import io
import re
from array import array
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice
from typing import TextIO

from sweat_core.errors import SweatError
from sweat_core.formats.cells import ERRORS, Remark, Row, trimmed
from sweat_core.formats.datasets import dataset_kind, dataset_rows
from sweat_core.formats.files import STEP, File
from sweat_core.formats.headers import (
    SAMPLE_ROWS,
    TableKind,
    find_header,
    lacks_corner,
    qualtrics_rows,
)
from sweat_core.formats.r_data import r_frames
from sweat_core.formats.separated import find_separator, separated_rows
from sweat_core.formats.sheets import ALL_SHEETS, chosen_sheets, unheard, which_sheet
from sweat_core.formats.text import open_text
from sweat_core.formats.workbooks import SheetRows, is_workbook, workbook_sheets
from sweat_core.wording import note, some

MAX_HEADER_ROW = 1000
KEPT_NA = "Read “NA” as a value. If it means missing, empty those cells. It is in row"
_WEB_PAGE = re.compile(r"[\s\ufeff]*<(!doctype|\?xml|html|head|meta|style|body|table)[\s>]", re.I)

RowSource = Callable[[Remark], Iterable[Row]]  # gives every row anew, the empty ones too


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """Hold what a user says about a table. Whatever is None is found from the file."""

    separator: str | None = None
    header_row: int | None = None  # from 1, as a spreadsheet counts; 0 if there is no header
    encoding: str | None = None
    sheet: str | None = None  # of a workbook, or a table of R, by its name or number
    text_columns: Sequence[str] = ()  # of a table of texts, if each of them is a group

    def __post_init__(self) -> None:
        if self.separator is not None and (len(self.separator) != 1 or self.separator in '"\r\n'):
            raise SweatError("Give one character as the separator, such as a comma or a tab.")
        if not 0 <= (self.header_row or 0) <= MAX_HEADER_ROW:
            raise SweatError(f"Give a header row from 1 to {MAX_HEADER_ROW:,}, or 0 for none.")


AUTOMATIC = TableOptions()


class Remarks:
    """Collect what was odd about which rows. The rows may be read again, and may be millions."""

    def __init__(self) -> None:
        self._rows: dict[str, array[int]] = {}

    def __call__(self, what: str, number: int) -> None:
        rows = self._rows.setdefault(what, array("q"))
        if not rows or number > rows[-1]:
            rows.append(number)

    @property
    def notes(self) -> dict[str, str]:
        """Give a note for each oddity."""
        found = {}
        for what, rows in self._rows.items():
            first = [f"{number:,}" for number in rows[:100]]  # the others are only counted
            [found[what]] = note(what, first + [""] * (len(rows) - len(first)))
        return found


@dataclass(frozen=True)
class Table:
    source: RowSource
    kind: TableKind
    titles: list[Row]  # the rows above the header that hold anything
    header: Row  # empty if there is none
    options: TableOptions  # as given or found; a workbook has no separator
    subheadings: range = range(0)  # further rows of the header
    sheets: tuple[str, ...] = ()  # of its file, that hold anything
    said: Sequence[str] = ()  # on the choice among them
    has_layout: bool = True  # unlike a data set, whose columns' names are in no row
    remark: Remarks = field(default_factory=Remarks, init=False)

    def rows(self) -> Generator[tuple[int, Row], None, None]:
        """Yield the rows below the header, each with its number in the file.

        Their widths may differ.
        """
        start, header = self.options.header_row or 0, trimmed(self.header)
        # Joined files repeat their header, but “word” below “word” may be a word.
        repeats = sum(map(bool, header)) > (0 if self.kind.needs_header else 1)
        for number, row in islice(enumerate(self.source(self.remark), 1), start, None):
            if repeats and row[:1] == header[:1] and trimmed(row) == header:
                self.remark("Skipped a repeat of the header in row", number)
            elif number in self.subheadings:
                self.remark("Skipped the further headings of a Qualtrics export in row", number)
            elif ERRORS.isdisjoint(row):
                yield number, row
            else:
                self.remark("Read a spreadsheet's error, such as #N/A, as empty in row", number)
                yield number, ["" if cell in ERRORS else cell for cell in row]

    @property
    def notes(self) -> list[str]:
        """Return notes on what was odd about the rows that have been read."""
        return [*self.said, *self.remark.notes.values()]


def holds_text(file: File) -> bool:
    """Tell whether a file is for `text_table`, and not in a binary format of `open_table`."""
    return not (is_workbook(file) or dataset_kind(file))


def open_table(
    file: File, kind: TableKind, options: TableOptions = AUTOMATIC, *, max_unpacked_bytes: int
) -> Table:
    """Open CSV, TSV, a workbook, SPSS, Stata, R or Parquet. Only the first rows are read.

    >>> file = File.of("poles.csv", b"My words\\nword;valence\\ngood;1,5")
    >>> table = open_table(file, TableKind(is_heading="word".__eq__), max_unpacked_bytes=1000)
    >>> table.titles, table.header, list(table.rows())
    ([['My words']], ['word', 'valence'], [(3, ['good', '1,5'])])
    """
    first, *others = open_sheets(file, kind, options, max_unpacked_bytes=max_unpacked_bytes)
    if others:
        raise which_sheet(file.name, first.sheets)
    return first


def open_sheets(
    file: File, kind: TableKind, options: TableOptions, *, max_unpacked_bytes: int
) -> list[Table]:
    """Open a file's one table, or several if all sheets are wanted or the choice is unclear."""
    if holds_text(file):
        return [_separated(file.name, partial(open_text, file, options.encoding), kind, options)]
    sheets: dict[str, SheetRows]
    if has_layout := is_workbook(file):
        sheets = workbook_sheets(file, max_unpacked_bytes)
    elif dataset_kind(file) == "R":
        found = r_frames(file, options.encoding, max_unpacked_bytes)
        sheets = {name: partial(lambda rows, *_: rows, one.rows) for name, one in found.items()}
    else:
        read = partial(dataset_rows, file, options.encoding, max_unpacked_bytes=max_unpacked_bytes)
        table = table_of(file.name, lambda _: read(), kind, TableOptions(header_row=1))
        return [replace(table, has_layout=False)]
    filled = {name: rows for name, rows in sheets.items() if any(rows(None, unheard))}
    taken = chosen_sheets(file.name, filled, options.sheet, kind)
    others = [name for name in filled if name not in taken and options.sheet in (None, ALL_SHEETS)]
    tables: list[Table] = []
    for name in taken:
        layout = TableOptions(header_row=options.header_row if has_layout else 1, sheet=name)
        table = table_of(file.name, partial(filled[name], None), kind, layout)
        said = [] if tables else note(f"Read the sheet {some(taken)}, and left out", others)
        source = partial(filled[name], table.options.header_row)
        tables += [
            replace(table, source=source, sheets=(*filled,), said=said, has_layout=has_layout)
        ]
    return tables or [table_of(file.name, lambda _: [], kind, AUTOMATIC)]


def text_table(name: str, text: str, kind: TableKind, options: TableOptions = AUTOMATIC) -> Table:
    """Open the table in a text that is already decoded."""
    return _separated(name, lambda: io.StringIO(text), kind, options)


def _separated(
    name: str,
    opener: Callable[[], AbstractContextManager[TextIO]],
    kind: TableKind,
    options: TableOptions,
) -> Table:
    with opener() as stream:
        head = stream.read(STEP)
    if kind.needs_header and _WEB_PAGE.match(head):
        raise SweatError(
            f"“{name}” is really a web page or XML, as some sites' exports are. Open it in your "
            "spreadsheet program, and save it as XLSX or CSV."
        )
    separator = options.separator or find_separator(head, kind)
    blank_na = kind.needs_header  # in a table of words, NA may be a word

    def source(remark: Remark) -> Iterator[Row]:
        with opener() as stream:
            yield from separated_rows(name, stream, separator, remark, blank_na=blank_na)

    return table_of(name, source, kind, replace(options, separator=separator))


def table_of(name: str, source: RowSource, kind: TableKind, options: TableOptions) -> Table:
    """Make a table of the rows of any format, by finding their header."""
    start = options.header_row
    numbered = ((n, row) for n, row in enumerate(source(unheard), 1) if any(row))
    sample: dict[int, Row] = {}
    with closing(numbered):
        for number, row in islice(numbered, SAMPLE_ROWS + (start or 0)):
            if (width := len(trimmed(row))) > kind.max_columns:
                raise SweatError(
                    f"“{name}” has {width:,} columns, and the limit is {kind.max_columns:,}. "
                    "Keep only the columns that you need."
                )
            sample[number] = row
    if start is None:
        start = find_header(sample, kind) if sample else 0
    elif start and start not in sample:
        raise SweatError(f"Row {start} of “{name}” is empty or missing. Choose the header's row.")
    header = sample.get(start, [])
    below = [row for number, row in sample.items() if number > start]
    # Between commas or semicolons, a cell too many may as well come from a text or a decimal.
    sure = options.separator in ("\t", " ") or any(map(kind.is_heading, header[:1]))
    if header and sure and lacks_corner(header, below):
        header = ["", *header]
    titles = [row for number, row in sample.items() if number < start]
    further = qualtrics_rows(header, sample.get(start + 1, []), sample.get(start + 2, []))
    subheadings = range(start + 1, start + 1 + further)
    return Table(source, kind, titles, header, replace(options, header_row=start), subheadings)
