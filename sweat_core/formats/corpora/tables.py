"""Open a table of texts as a stream of records, whose cells go by their columns' names."""

import re
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

from sweat_core.corpus.headings import (
    CLUSTER_HEADINGS,
    GROUP_HEADINGS,
    TEXT_HEADINGS,
    unnamed_column,
    usual,
)
from sweat_core.corpus.notes import alert_if
from sweat_core.errors import SweatError
from sweat_core.formats.cells import Row, cell_text, is_numeric, trimmed
from sweat_core.formats.compression import bare_name
from sweat_core.formats.corpora.fields import Record, field, texts_in, word_count
from sweat_core.formats.corpora.records import Records, json_table
from sweat_core.formats.files import File
from sweat_core.formats.headers import SAMPLE_ROWS, TableKind
from sweat_core.formats.separated import KEPT_APART, READ_AS_ONE
from sweat_core.formats.sheets import ALL_SHEETS, which_sheet
from sweat_core.formats.tables import KEPT_NA, Table, TableOptions, holds_text, open_sheets
from sweat_core.formats.text import open_text
from sweat_core.spelling import fold
from sweat_core.wording import quote, some

# The columns that say where a text stood, if sheets or columns are groups, or a row has several.
SHEET, COLUMN, ROW = "sheet name", "column name", "row number"
TEXTS = TableKind(
    is_heading=lambda cell: fold(cell) in TEXT_HEADINGS,
    is_second_heading=lambda cell: fold(cell) in ("id", *GROUP_HEADINGS, *CLUSTER_HEADINGS),
    needs_header=True,
)
_SHORT = (
    "Some rows have fewer cells than the header. A line break outside quotation marks may have cut "
    "a text in two, which can also invent a group. Check row"
)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_JSON_NAME = re.compile(r"\.(jsonl?|ndjson)$", re.IGNORECASE)
_SAMPLED_CHARACTERS = 1000
_WORDY = 3  # words to a text, on average


@dataclass(frozen=True)
class CorpusTable:
    name: str
    columns: tuple[str, ...]
    records: Records
    notes: Callable[[], list[str]]  # on the rows that have been read
    options: TableOptions  # as given or found
    titles: int = 0  # rows above the header
    sheets: tuple[str, ...] = ()  # of a workbook, to choose among
    is_json: bool = False  # whose fields may be nested, and need not be strings
    unstacked: "CorpusTable | None" = None  # as it was before its columns became groups

    def column(self, wanted: str) -> str:
        """Return a column's name as this table spells it."""
        if wanted in self.columns:
            return wanted
        if found := usual([fold(wanted.strip())], self.columns):
            return found
        raise SweatError(
            f"“{self.name}” has no column “{wanted}”. Choose one of its columns: "
            f"{some(self.columns)}."
        )

    def row(self, record: Record, wanted: Sequence[str]) -> Row:
        if self.is_json:
            return [cell_text(field(record, name)) for name in wanted]
        return [record.get(name, "") for name in wanted]

    def cells(self, wanted: Sequence[str]) -> Generator[Row, None, None]:
        with closing(self.records()) as records:
            yield from (self.row(record, wanted) for record in records)

    @cached_property
    def first_rows(self) -> list[Row]:
        """Return a sample of rows, with the start of each text, also of those that lists hold."""

        def start(record: Record, name: str) -> str:
            return " ".join(texts_in(field(record, name)))[:_SAMPLED_CHARACTERS]

        with closing(self.records()) as records:
            rows = ([start(record, name) for name in self.columns] for record in records)
            return list(islice(filter(any, rows), SAMPLE_ROWS))

    @cached_property
    def _samples(self) -> dict[str, list[str]]:
        rows = self.first_rows
        return {name: [row[at] for row in rows if row[at]] for at, name in enumerate(self.columns)}

    @cached_property
    def wordy(self) -> list[str]:
        """List the columns that hold texts rather than repeated labels, the wordiest first."""
        words = {name: sum(map(word_count, set(cells))) for name, cells in self._samples.items()}
        found = (name for name, cells in self._samples.items() if words[name] > _WORDY * len(cells))
        return sorted(found, key=words.__getitem__, reverse=True)

    @property
    def named_text(self) -> str | None:
        """Return the column with a usual name for texts, unless it holds numbers."""
        named = filter(TEXTS.names, self.columns)
        return usual(TEXT_HEADINGS, [name for name in named if not is_numeric(self._samples[name])])

    @property
    def text_column(self) -> str | None:
        return self.named_text or (self.wordy[0] if len(self.wordy) == 1 else None)

    @property
    def side_by_side(self) -> tuple[str, ...]:
        """Return the columns if all hold texts, so that nothing else could make the groups."""
        names = [name for name, cells in self._samples.items() if cells and not is_numeric(cells)]
        are_groups = len(names) == len(self.wordy) > 1 and not self.text_column
        return tuple(names) if are_groups else ()

    @property
    def without_texts(self) -> str:
        """Advise the user on a table in which no column is `wordy`."""
        others = [name for name in self.sheets if self.options.sheet not in (name, ALL_SHEETS)]
        return (
            f"No column of “{self.name}” seems to hold texts: {some(self.columns)} have only "
            "numbers, labels or a few words. "
            + f"If the texts are on another sheet, choose it: {some(others)}. "
            * bool(others)
            + "If this table describes documents, give it together with them. Otherwise export "
            "it again, with the column of texts."
        )


def is_json(file: File, encoding: str | None) -> bool:
    with open_text(file, encoding) as stream:
        return bool(_JSON.match(stream.read(1000)))


def open_corpus_table(file: File, options: TableOptions, max_bytes: int) -> CorpusTable:
    """Open a table of texts, reading only its first rows."""
    if holds_text(file) and (
        is_json(file, options.encoding) or _JSON_NAME.search(bare_name(file.name))
    ):
        found = json_table(file, options.encoding, max_bytes, TEXTS.max_columns)
        table = CorpusTable(file.name, *found, TableOptions(), is_json=True)
    else:
        sheets = open_sheets(file, TEXTS, options, max_unpacked_bytes=max_bytes)
        tables = [_by_name(file.name, sheet, several=len(sheets) > 1) for sheet in sheets]
        table = _joined(tables, options.sheet) if tables[1:] else tables[0]
    if not table.columns:
        raise SweatError(f"“{file.name}” is empty or has no header. Choose another file.")
    return stacked(table, options.text_columns) if options.text_columns else table


def _by_name(name: str, table: Table, *, several: bool) -> CorpusTable:
    with closing(table.rows()) as rows:
        widest = max((len(trimmed(row)) for _, row in islice(rows, SAMPLE_ROWS)), default=0)
    # A column may lack a name, but a cell beyond the header's last separator is a text cut in two.
    padding = [] if table.header and table.options.separator else [""] * widest
    header = (table.header + padding)[: max(widest, len(trimmed(table.header)))]
    width, columns = len(header), dict[str, None]()
    for position, cell in enumerate(header, 1):
        heading = " ".join(cell.split())[:80] or unnamed_column(position)
        columns[f"{heading} (column {position})" if heading in columns else heading] = None
    place = quote(name) + f", sheet {quote(str(table.options.sheet))}" * several

    def records() -> Generator[Record, None, None]:
        for number, row in table.rows():
            if any(row[width:]):
                raise SweatError(
                    f"Row {number:,} of {place} has {len(trimmed(row))} cells, but its header "
                    f"names {width} columns. Name every column, and put quotation marks around "
                    "any text that contains the separator."
                )
            if len(row) < width and table.options.separator and any(row):
                table.remark(_SHORT, number)
            if "NA" in row:
                table.remark(KEPT_NA, number)
            yield dict(zip(columns, row, strict=False))

    def notes() -> list[str]:
        grave = [table.remark.notes.get(what) for what in (_SHORT, KEPT_APART, READ_AS_ONE)]
        return [alert_if(one in grave, f"In {place}: {one}") for one in table.notes]

    options = table.options if table.has_layout else replace(table.options, header_row=None)
    return CorpusTable(name, (*columns,), records, notes, options, len(table.titles), table.sheets)


def _joined(sheets: list[CorpusTable], wanted: str | None) -> CorpusTable:
    """Join sheets as a group each, if the user says so or if all have the same columns."""
    first, names = sheets[0], [str(sheet.options.sheet) for sheet in sheets]
    named = (
        (fold(one) for at, one in enumerate(sheet.columns, 1) if one != unnamed_column(at))
        for sheet in sheets
    )
    if not wanted and len(set(map(frozenset, named))) > 1:
        raise which_sheet(first.name, first.sheets, f"Or choose “{ALL_SHEETS}”, for a group each.")
    columns = {SHEET: SHEET}
    spelled = [{c: columns.setdefault(fold(c), c) for c in sheet.columns} for sheet in sheets]

    def records() -> Generator[Record, None, None]:
        for name, sheet, own in zip(names, sheets, spelled, strict=True):
            for record in sheet.records():
                yield {own[column]: cell for column, cell in record.items()} | {SHEET: name}

    said = f"In {quote(first.name)}: Read the sheets {some(names)} together."
    return replace(
        first,
        columns=tuple(columns.values()),
        records=records,
        notes=lambda: [said, *chain(*(sheet.notes() for sheet in sheets))],
        options=replace(first.options, sheet=ALL_SHEETS),
        titles=sum(sheet.titles for sheet in sheets),
    )


def stacked(table: CorpusTable, wanted: Sequence[str]) -> CorpusTable:
    """Reshape a table so that each of these columns is a group.

    A row's other cells go with each.
    """
    groups = list(dict.fromkeys(map(table.column, wanted)))
    columns = dict.fromkeys(["text", COLUMN, ROW, *(c for c in table.columns if c not in groups)])

    def records() -> Generator[Record, None, None]:
        for number, record in enumerate(table.records(), 1):
            for name in groups:
                if text := field(record, name):
                    yield record | {"text": text, COLUMN: name, ROW: str(number)}

    return replace(table, columns=tuple(columns), records=records, unstacked=table)
