"""Present the overview of topics by pairs of poles, in plain text and as a chart."""

from collections import Counter
from typing import TYPE_CHECKING

from sweat_core.reporting.overview import LOOSE, Grid, GridCell, GridColumn
from sweat_core.reporting.style import FAINT, POLE_COLOURS, axis, figure, label, named_rows
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import counted, listing, p_equals

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

HOLDING = (
    "Poles hold together if each word, set aside in turn, lies nearer the rest of its own pole. "
    "Unrelated words do so half of the time."
)
_MOST_SENTENCES = 6
_MARKS = {Verdict.DIFFERENCE: " *", Verdict.GENERAL_DIFFERENCE: " †", Verdict.INCONCLUSIVE: " ?"}


def grid_verdict(grid: Grid) -> str:
    found = Counter(grid.verdict(cell) for column in grid.columns for cell in column.cells)
    clear, general = found[Verdict.DIFFERENCE], found[Verdict.GENERAL_DIFFERENCE]
    if not grid.tests:
        return "No topic could be tested. Add words to the topics."
    names, tests = " and ".join(grid.study.names), counted(grid.tests, "test")
    if found[Verdict.INCONCLUSIVE] == grid.tests:
        return "Every test is inconclusive."
    outcome = f"differ on the topic in {clear}" if clear else "differ on the topic in none"
    rest = f" In {general} they differ around it, but not clearly more than elsewhere."
    return f"{names} {outcome} of {tests}, allowing for their number." + rest * bool(general)


def grid_sentences(grid: Grid) -> list[str]:
    """Write a sentence for each of the clearest differences."""
    clear = [(c, column) for column in grid.columns for c in column.cells if grid.is_clear(c)]
    clear.sort(key=lambda one: one[0].p_value or 0)
    return [_sentence(grid, cell, column) for cell, column in clear[:_MOST_SENTENCES]]


def _sentence(grid: Grid, cell: GridCell, column: GridColumn) -> str:
    (first, second), size = grid.study.names, cell.size or 0
    return (
        f"“{cell.topic}” is nearer “{column.poles[size < 0]}” in {first} than in {second} "
        f"(adjusted {p_equals(cell.holm_p or 0, grid.study.alpha)})."
    )


def grid_key(grid: Grid) -> str:
    cells = [cell for column in grid.columns for cell in column.cells]
    reasons = dict.fromkeys(cell.doubt for cell in cells if cell.doubt and cell.size is not None)
    groups = len(grid.study.texts.grouping.groups) if grid.study.texts else 2
    return (
        f"Each number is the {grid.measure}, {' less '.join(grid.study.names)}. A star: they "
        f"differ on the topic at {grid.study.alpha:g}, after Holm's adjustment."
        + " A dagger: they differ around it, but not clearly more than elsewhere."
        * any(grid.verdict(cell) is Verdict.GENERAL_DIFFERENCE for cell in cells)
        + f" A question mark: inconclusive, as {', or '.join(reasons)}." * bool(reasons)
        + " A dash: not tested, for want of words or mentions." * any(c.size is None for c in cells)
        + f" This does not adjust for choosing two of {groups} groups." * (groups > 2)
        + " All use the quick tone, since the reader would take too long." * grid.is_stand_in
        + " No cell is corrected by the coded sample." * grid.ignores_codes
    )


def holding_row(column: GridColumn) -> dict[str, str]:
    held = column.holding
    share = (
        f"{held.share:.0%}" + ", near chance" * (held.share < LOOSE)
        if held
        else "unknown, for want of vectors"
    )
    return {
        "Poles": " and ".join(column.poles),
        "Words in use": " and ".join(f"{count:,}" for count in column.words),
        "On their own side": share,
        "Nearer the other pole": listing(held.strays) if held else "",
    }


def grid_text(grid: Grid, cell: GridCell) -> str:
    if cell.size is None:
        return "–"
    return f"{cell.size:+z.2f}" + _MARKS.get(grid.verdict(cell), "")


def grid_chart(grid: Grid) -> "Figure":
    """Draw the grid. A clear difference has the colour of the pole nearer the first corpus."""
    rows = list(zip(*(column.cells for column in grid.columns), strict=True))
    steps = zip((0, 0.5, 1), (POLE_COLOURS[1], FAINT, POLE_COLOURS[0]), strict=True)
    tiles = {
        "type": "heatmap",
        "z": [[grid.is_clear(c) * (1 if (c.size or 0) > 0 else -1) for c in row] for row in rows],
        "hovertext": [[_hover(grid, cell) for cell in row] for row in rows],
        "hoverinfo": "text",
        "colorscale": list(map(list, steps)),
        "showscale": False,
    } | {"zmin": -1, "zmax": 1, "xgap": 3, "ygap": 3}
    numbers = [
        {"x": x, "y": y, "text": grid_text(grid, cell), "showarrow": False}
        | ({"font": {"color": "black", "weight": "bold"}} if grid.is_clear(cell) else {})
        for y, row in enumerate(rows)
        for x, cell in enumerate(row)
    ]
    heads = ["+ {}<br>− {}".format(*map(label, column.poles)) for column in grid.columns]
    top = axis(side="top", tickvals=list(range(len(heads))), ticktext=heads, tickangle=0)
    return figure(
        [tiles],
        height=60 + 42 * len(rows),
        font={"size": 14},
        annotations=numbers,
        xaxis=top | {"showgrid": False, "zeroline": False},
        yaxis=named_rows([row[0].topic for row in rows]),
    )


def _hover(grid: Grid, cell: GridCell) -> str:
    if cell.holm_p is None:
        return "not tested"
    doubt = f"<br>inconclusive: {label(cell.doubt)}" * bool(cell.doubt)
    return label(f"adjusted {p_equals(cell.holm_p, grid.study.alpha)}") + doubt
