"""Read a coding sheet back, however a spreadsheet program saved it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from sweat_core.corpus.numbers import number
from sweat_core.errors import SweatError
from sweat_core.formats.cells import MISSING
from sweat_core.formats.files import File
from sweat_core.formats.headers import TableKind
from sweat_core.formats.sheets import ALL_SHEETS
from sweat_core.formats.tables import Table, TableOptions, open_sheets
from sweat_core.passages.coding.codes import MAX_SIZE, Code, Coder, Entry
from sweat_core.passages.coding.sample import ENOUGH, GROWTH, Entries, Sample
from sweat_core.spelling import fold
from sweat_core.wording import counted, some

MAX_SHEET_BYTES, MAX_ROWS = 100_000_000, 4 * MAX_SIZE


class Line(NamedTuple):
    """Hold one row of a sheet, with its cells as they were typed."""

    number: int
    id: str
    topic: str
    code: str


class Sheet(NamedTuple):
    """Hold one coder's rows, also those that have no code."""

    name: str  # for messages
    coder: Coder
    lines: Sequence[Line]


def entries_of(file: File, samples: Sequence[Sample], coder: Coder) -> tuple[Entries, list[str]]:
    """Turn one coder's file into entries to store, with notes on the codes that do not count."""
    return entries_from([read_sheet(file, coder)], samples)


def read_sheet(file: File, coder: Coder) -> Sheet:
    """Read the rows of a file's tables that have the columns ``id`` and ``code``."""
    file.check_size(MAX_SHEET_BYTES, "a coding sheet")
    kind = TableKind(
        is_heading=lambda cell: _plain(cell) == "id",
        is_second_heading=lambda cell: _plain(cell) == "code",
        needs_header=True,
    )
    options = TableOptions(sheet=ALL_SHEETS)
    tables = open_sheets(file, kind, options, max_unpacked_bytes=MAX_SHEET_BYTES)
    if not (fitting := [one for one in tables if {"id", "code"} <= {*map(_plain, one.header)}]):
        raise SweatError(
            f"“{file.name}” has no columns headed “id” and “code”. Fill in the sheet that SWEAT "
            "drew, and keep its headings."
        )
    return Sheet(file.name, coder, [line for one in fitting for line in _lines(file.name, one)])


def _lines(name: str, table: Table) -> Iterator[Line]:
    headings = [*map(_plain, table.header)]
    if twice := [one for one in ("id", "code") if headings.count(one) > 1]:
        raise SweatError(
            f"“{name}” has two columns headed “{twice[0]}”. Keep one, and give each coder a file."
        )
    for at, row in table.rows():
        if at > MAX_ROWS:
            raise SweatError(f"“{name}” has more than {MAX_ROWS:,} rows. Split it by topic.")
        cells = dict(zip(headings, row, strict=False))
        yield Line(at, *(cells.get(one, "") for one in ("id", "topic", "code")))


def entries_from(
    sheets: Sequence[Sheet], samples: Sequence[Sample], size: int | None = None
) -> tuple[Entries, list[str]]:
    """Turn sheets into entries. A sample that is not begun gets the size that they were drawn with.

    The caller may know that ``size``. A far larger one is no plan but an addition, which is theirs.
    """
    entries, notes = list[Entry](), []
    sorted_out = [_by_topic(sheet, samples) for sheet in sheets]
    for sample, rows in zip(samples, zip(*sorted_out, strict=True), strict=True):
        given = [{id_: code for id_, code in own.items() if code} for own in rows]
        if not any(given):
            continue
        items = sample.frame.items(sample.prepared, (id_ for own in rows for id_ in own))
        new = () if sample.is_begun else sample.with_size(_size(sample, {*items.values()}, size))
        for sheet, codes in zip(sheets, given, strict=True):
            if codes:
                new += replace(sample, entries=sample.entries + new).with_codes(codes, sheet.coder)
        drawn = replace(sample, entries=sample.entries + new)
        coded = {items[id_] for codes in given for id_ in codes}
        if outside := len(coded - drawn.chances(drawn.plans[-1]).keys()):
            notes.append(
                f"Of the codes for “{sample.name}”, {outside:,} lie outside its random sample of "
                f"{counted(len(drawn.ids), 'mention')}. They count once a larger one has them."
            )
        entries += new
    return tuple(entries), notes


def _size(sample: Sample, items: set[int], said: int | None) -> int:
    """Give the size that a sheet was drawn with. Deleting its uncoded rows does not lower that."""
    if sample.entries and items <= sample.chances(sample.plans[-1]).keys():  # the plan is known
        return sample.plans[-1]
    smallest = int(sample.frame.ranks[list(items)].max())
    # If many that belong between its rows are absent, it was drawn for other words or groups.
    size = min(smallest if len(items) >= ENOUGH * smallest else len(items), MAX_SIZE)
    return said if said and said < GROWTH * size else size


def _by_topic(sheet: Sheet, samples: Sequence[Sample]) -> list[dict[str, Code | None]]:
    """Give each sample the sheet's rows that are its mentions."""
    lines = [line._replace(id=_plain(line.id)) for line in sheet.lines]
    known = [one.frame.items(one.prepared, (line.id for line in lines)) for one in samples]
    names = [{_plain(one.name), _plain(one.topic.name)} for one in samples]
    found: list[dict[str, Code | None]] = [{} for _ in samples]
    unknown = []
    for line in lines:
        having = [at for at, items in enumerate(known) if line.id in items]
        # Topics can share a mention. One that was renamed since is known by its ids alone.
        having = [at for at in having if _plain(line.topic) in names[at]] or having
        if not having and _plain(line.code) not in MISSING:
            unknown.append(line)
        for at in having:
            code, earlier = _code(sheet, line, samples[at]), found[at].get(line.id)
            if code and earlier and code != earlier:
                raise SweatError(
                    f"Row {line.number:,} of “{sheet.name}” gives a mention a second, different "
                    "code. Keep one of the two, and give each coder a file."
                )
            found[at][line.id] = code or earlier
    if unknown:
        raise SweatError(
            f"In “{sheet.name}”, {counted(len(unknown), 'code')} cannot be matched to a mention, "
            f"first in row {unknown[0].number:,} with the id {some([unknown[0].id])}. So none of "
            "its codes was used. Use the texts, groups and topics that the sheet was drawn from, "
            "or remove those rows from a copy of it."
        )
    if not any(code for own in found for code in own.values()):
        raise SweatError(
            f"The column “code” of “{sheet.name}” is empty. Fill it in, and save the file."
        )
    return found


def _code(sheet: Sheet, line: Line, sample: Sample) -> Code | None:
    """Read a code as a number in any notation, a letter or a pole's name. None if it is empty."""
    typed, (a, b) = _plain(line.code), sample.poles
    by_number = {1.0: Code.A, -1.0: Code.B, 0.0: Code.NEITHER}
    by_name = {_plain(a): Code.A, _plain(b): Code.B, "neither": Code.NEITHER}
    if (value := number(typed)) in by_number:
        return by_number[value]
    if typed in (Code.OTHER_SENSE, Code.SKIP):
        return Code(typed)
    if typed in by_name or typed in MISSING:
        return by_name.get(typed)
    raise SweatError(
        f"Row {line.number:,} of “{sheet.name}” has the code {some([line.code])}. Write 1 for "
        f"“{a}”, -1 for “{b}”, 0 for neither or x for another sense, or leave the cell empty."
    )


def _plain(cell: str) -> str:
    """Drop case, spaces, and the apostrophe that marks a spreadsheet's cell as text."""
    return fold(cell).strip().lstrip("'").strip()
