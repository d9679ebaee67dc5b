"""Add the overview of topics by dimensions to the report, the methods and the exports."""

from collections.abc import Iterator, Sequence
from functools import partial

from sweat_core.bundled.contrasts import dimensions
from sweat_core.bundled.lexicons import built_in
from sweat_core.publishing.section import Cell, Chart, Section, TidyTable
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.overview import Grid, dimension_grid
from sweat_core.reporting.poles_grid import (
    HOLDING,
    grid_chart,
    grid_key,
    grid_sentences,
    grid_verdict,
    holding_row,
)

_COLUMNS = {
    "topic": "The topic",
    "pole_a": "The dimension's first pole",
    "pole_b": "Its second pole",
    "difference": "The first corpus less the second: in tone or, for models, as the effect size",
    "low": "The lower end of its 95% interval, for texts",
    "high": "The upper end",
    "beyond_general": "The difference beyond general tone, for texts",
    "p_value": "Two-sided; empty if it was not tested",
    "holm_p": "Adjusted for all the rows of this table (Holm)",
    "verdict": "By the adjusted p; it does not tell polarization from a difference",
    "doubt": "Why it is inconclusive, if it is",
    "own_side": "The share of the poles' words that lie nearer their own pole",
}


def dimensions_section(findings: Sequence[Finding]) -> Iterator[Section]:
    if not (study := findings[0].study).dimensions:
        return
    grid = dimension_grid(findings)
    sentences = [grid_verdict(grid), *grid_sentences(grid)]
    used = study.lexicon and study.lexicon.key
    keys = [one.key for one in dimensions() if one.key in study.dimensions and one.key != used]
    yield Section(
        "dimensions",
        "Topics by dimensions",
        {"grid": grid, "sentences": sentences, "lexicons": list(map(built_in, keys))},
        sentences=[*sentences, HOLDING],
        charts=[Chart(partial(grid_chart, grid), grid_key(grid))],
        printed=list(map(holding_row, grid.columns)),
        tables={"dimensions": TidyTable(_COLUMNS, list(_rows(grid)))},
    )


def _rows(grid: Grid) -> Iterator[list[Cell]]:
    for column in grid.columns:
        for cell in column.cells:
            yield [
                cell.topic,
                *column.poles,
                cell.size,
                *(cell.interval or (None, None)),
                cell.beyond.value if cell.beyond else None,
                cell.p_value,
                cell.holm_p,
                grid.verdict(cell).value,
                cell.doubt,
                column.holding.share if column.holding else None,
            ]
