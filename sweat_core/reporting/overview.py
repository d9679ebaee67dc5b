"""Test a study's topics between several pairs of poles, and adjust for all those tests."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sweat_core.bundled.contrasts import dimensions
from sweat_core.caching import cached_while_alive
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.other_poles import Holding, holding, on_dimension
from sweat_core.stats.permutation import holm_of_tested
from sweat_core.stats.regression import Estimate
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import Study

LOOSE = 2 / 3  # of a pair's words on their own side


class GridCell(NamedTuple):
    topic: str
    size: float | None = None  # the difference in tone, or the paper's effect size
    p_value: float | None = None  # None if it was not tested
    holm_p: float | None = None
    special_p: float | None = None  # that it goes beyond general tone; adjusted, once in a grid
    doubt: str = ""
    interval: tuple[float, float] | None = None
    beyond: Estimate | None = None


class GridColumn(NamedTuple):
    poles: tuple[str, str]
    credit: str  # none for the study's own poles
    words: tuple[int, int]
    holding: Holding | None
    cells: tuple[GridCell, ...]


class Grid(NamedTuple):
    study: Study
    measure: str
    columns: list[GridColumn]
    is_stand_in: bool = False  # the quick tone took the reader's place
    ignores_codes: bool = False  # on which the study's own verdict rests

    @property
    def tests(self) -> int:
        return sum(cell.p_value is not None for column in self.columns for cell in column.cells)

    def verdict(self, cell: GridCell) -> Verdict:
        """Judge a cell, allowing for all the tests. The grid does not tell polarization apart."""
        if cell.holm_p is None or cell.special_p is None:
            return Verdict.NOT_TESTED
        if cell.doubt:
            return Verdict.INCONCLUSIVE
        return Verdict.of(cell.holm_p, cell.special_p, self.study.alpha)

    def is_clear(self, cell: GridCell) -> bool:
        return self.verdict(cell).claims_topic


def dimension_grid(findings: Sequence[Finding]) -> Grid:
    """Test the study's own poles, and then its dimensions. Every test is two-sided."""
    first = findings[0].quick
    study = first.study
    bare = replace(study, dimensions=(), contrasted=(), alternative="two-sided")
    used = study.lexicon and study.lexicon.key
    credits = {one.key: one.credit for one in dimensions() if one.key in study.dimensions}
    variants = [(bare, ""), *((on_dimension(bare, k), c) for k, c in credits.items() if k != used)]
    columns = [_column(first, one, credit) for one, credit in variants]
    adjusted = iter(holm_of_tested([c.p_value for column in columns for c in column.cells]))
    special = iter(holm_of_tested([c.special_p for column in columns for c in column.cells]))
    for at, column in enumerate(columns):
        cells = (c._replace(holm_p=next(adjusted), special_p=next(special)) for c in column.cells)
        columns[at] = column._replace(cells=tuple(cells))
    has_codes = any(one.is_corrected for one in findings)
    return Grid(study, first.size_name, columns, first is not findings[0], has_codes)


@cached_while_alive(maxsize=32)
def _kept(*_key: object) -> list[GridColumn]:
    """Return the cache of one column of the grid, so that choosing another does not retest it."""
    return []


def _column(finding: Finding, study: Study, credit: str) -> GridColumn:
    if kept := _kept(*finding.basis, study, credit):
        return kept[0]
    first, *_ = findings = finding.retest(study)
    a, b = (len(pole.kept) for pole in first.sets[1:])
    cells, held = tuple(map(_cell, findings)), holding(first)
    if credit and held and held.share < LOOSE and first.rests_on_pole_vectors:
        cells = tuple(c._replace(doubt=c.doubt or "the poles do not hold together") for c in cells)
    kept.append(GridColumn(study.pole_names, credit, (a, b), held, cells))
    return kept[0]


def _cell(finding: Finding) -> GridCell:
    if not finding.statistics:
        return GridCell(finding.name)
    return GridCell(
        finding.name,
        finding.size,
        finding.statistics.p_value,
        special_p=finding.statistics.special_p,
        doubt=finding.doubts[0].brief if finding.doubts else "",
        interval=finding.interval,
        beyond=finding.beyond,
    )
