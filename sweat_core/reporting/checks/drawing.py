"""Draw the parts that the checks' figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from plotly.graph_objects import Figure

from sweat_core.reporting import style
from sweat_core.reporting.style import GREY, Trace, axis, label
from sweat_core.stats.permutation import Values
from sweat_core.study.value import Study

# Blue and orange mean the poles. This too has 3:1 contrast on white and on black.
ACCENT = "#B355C9"
HEIGHT = 290
CHANGED = {"color": ACCENT, "symbol": "diamond", "size": 11}
UNCHANGED = {"color": GREY, "size": 8}


def figure(traces: list[Trace], *, height: int = HEIGHT, **layout: Any) -> Figure:
    """Make a check's figure, with the legend below, where no buttons cover it."""
    legend = {"orientation": "h", "x": 0, "y": 0, "xref": "container", "yref": "container"}
    margin = {"l": 10, "r": 10, "t": 30, "b": 10}
    return style.figure(
        traces, height=height, legend=legend, margin=margin, showlegend=True, **layout
    )


def dots(
    x: ArrayLike, y: ArrayLike, hover: Sequence[str], marker: dict[str, Any], **more: Any
) -> Trace:
    """Draw a trace of dots, each with a plain text to show on hover."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": np.asarray(x, float),
        "y": np.asarray(y, float),
        "hovertext": np.array([label(text).replace("\n", "<br>") for text in hover], str),
        "hoverinfo": "text",
        "marker": marker,
        "showlegend": "name" in more,
    } | more


def upright(x: float, name: str) -> dict[str, Any]:
    """Draw a line across the whole figure, named in its legend."""
    place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    line = {"color": ACCENT, "width": 2}
    return {"type": "line", "line": line, "name": label(name), "showlegend": True} | place


def leaning_axis(study: Study, quantity: str) -> dict[str, Any]:
    first, pole = map(label, (study.names[0], study.pole_names[0]))
    return axis(
        f"{quantity}<br><sup>above 0: nearer {pole} in {first}</sup>",
        rangemode="tozero",
        zeroline=True,
    )


def among(
    study: Study,
    topic: str,
    score: float,
    others: Values,
    hover: Sequence[str],
    name: str,
    quantity: str = "score",
) -> Figure:
    """Draw a histogram with a dot for each of the other scores, and a line at the topic's."""
    bins = np.digitize(others, np.linspace(others.min(), others.max(), int(2 * len(others) ** 0.5)))
    order = np.argsort(bins, kind="stable")
    heights = np.empty(len(others))
    heights[order] = 1 + np.arange(len(others)) - np.searchsorted(bins[order], bins[order])
    marker = {"color": GREY, "size": 4 if len(others) > 200 else 9}
    return figure(
        [dots(others, heights, hover, marker, name=name)],
        shapes=[upright(score, f"{topic}: {score:z.2f}")],
        xaxis=leaning_axis(study, quantity)
        | {"autorangeoptions": {"include": [score + 0.05 * (score - others.mean())]}},
        yaxis={"visible": False, "range": [0, 1.05 * heights.max() + 1]},
    )
