"""Draw the parts that these steps' figures share."""

from collections.abc import Mapping, Sequence
from typing import Any

from plotly.graph_objects import Figure

from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import POLE_COLOURS, Trace, label, named_rows
from sweat_core.reporting.verdicts import with_interval
from sweat_core.stats.regression import Estimate
from sweat_core.study.value import Study

HEIGHT = 340


def word_bars(
    study: Study, words: Sequence[str], values: Sequence[float], what: str, height: int = HEIGHT
) -> Figure:
    bars: Trace = {
        "type": "bar",
        "orientation": "h",
        "x": list(values),
        "y": list(range(len(words))),
        "marker": {"color": [POLE_COLOURS[value < 0] for value in values]},
        "text": [f"{value:+z.2f}" for value in values],
        "textposition": "outside",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }
    edge = 1.25 * max(map(abs, values), default=0) or 1
    return drawing.figure(
        [bars],
        height=height,
        margin={"l": 10, "r": 10, "t": 35, "b": 10},
        xaxis=drawing.association_axis(study, what, range=[-edge, edge]),
        yaxis=named_rows(list(words)),
    )


def interval(estimate: Estimate, row: float, colour: str) -> Trace:
    return {
        "type": "scatter",
        "mode": "markers+text",
        "x": [estimate.value],
        "y": [row],
        "error_x": {
            "array": [estimate.interval[1] - estimate.value],
            "color": colour,
            "thickness": 4,
            "width": 7,
        },
        "marker": {"color": colour, "size": 14},
        "text": [f"<b>{label(with_interval(estimate))}</b>"],
        "textposition": "top center",
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def intervals(
    rows: Mapping[str, Estimate], colours: Sequence[str], xaxis: dict[str, Any], **layout: Any
) -> Figure:
    """Draw a row an estimate. The axis takes in 0 and all of them, unless it has a range."""
    ends = [0, *(end for estimate in rows.values() for end in estimate.interval)]
    spare = 0.25 * (max(ends) - min(ends))
    return drawing.figure(
        list(map(interval, rows.values(), range(len(rows)), colours)),
        xaxis={"range": [min(ends) - spare, max(ends) + spare]} | xaxis,
        yaxis=named_rows(list(rows)),
        **{"height": HEIGHT} | layout,
    )


def difference_axis(study: Study) -> dict[str, Any]:
    first, pole = map(label, (study.names[0], study.pole_names[0]))
    title = f"difference in tone (above 0: nearer {pole} in {first})"
    return drawing.association_axis(study) | {"title": {"text": title}}
