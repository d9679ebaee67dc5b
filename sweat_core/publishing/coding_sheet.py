"""Write the sheet on which a sample is coded outside the dashboard."""

from collections.abc import Sequence

from sweat_core.passages.coding.codes import Code, Coder
from sweat_core.passages.coding.sample import Sample
from sweat_core.publishing.section import Cell, TidyTable
from sweat_core.publishing.spreadsheets import to_csv

_COLUMNS = dict.fromkeys(("id", "topic", "before", "mention", "after", "code"), "")
_CELLS: dict[Code | None, Cell] = {Code.A: 1, Code.B: -1, Code.NEITHER: 0, Code.OTHER_SENSE: "x"}


def coding_sheet(samples: Sequence[Sample], coder: Coder | None = None) -> bytes:
    """Write the samples as CSV. It quotes the texts, but names no group, source or tone."""
    return to_csv(coding_table(samples, coder))


def coding_table(samples: Sequence[Sample], coder: Coder | None = None) -> TidyTable:
    """Give a row for each mention. Its code is empty, unless this ``coder`` has given one."""
    rows: list[list[Cell]] = []
    for sample in samples:
        codes = sample.codes_of(coder) if coder else {}
        for id_, *parts in sample.passages:
            rows.append([id_, sample.name, *parts, _CELLS.get(codes.get(id_))])
    return TidyTable(_COLUMNS, rows)
