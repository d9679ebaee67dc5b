"""What the checks' figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from plotly.graph_objects import Figure

from sweat_core.analysis import Finding
from sweat_core.charts import GREY, Trace, axis, figure, label
from sweat_core.permutation import Values

# Blue and orange mean the poles. This too has 3:1 contrast on white and on black.
ACCENT = "#B355C9"
HEIGHT = 260
CHANGED = {"color": ACCENT, "symbol": "diamond", "size": 11}
UNCHANGED = {"color": GREY, "size": 8}


def dots(
    x: ArrayLike, y: ArrayLike, hover: Sequence[str], marker: dict[str, Any], **more: Any
) -> Trace:
    """``hover`` is plain text."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": np.asarray(x, float),
        "y": np.asarray(y, float),
        "hovertext": np.array([label(text).replace("\n", "<br>") for text in hover], object),
        "hoverinfo": "text",
        "marker": marker,
        "showlegend": "name" in more,
    } | more


def upright(x: float, name: str) -> dict[str, Any]:
    """A line across the whole figure, named in its legend."""
    place = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper", "layer": "below"}
    return {"type": "line", "line": {"color": ACCENT, "width": 2}, "name": label(name)} | (
        place | {"showlegend": True}
    )


def leaning_axis(finding: Finding, quantity: str) -> dict[str, Any]:
    first, pole = map(label, (finding.study.names[0], finding.study.pole_names[0]))
    return axis(f"{quantity} (above 0: nearer {pole} in {first})", rangemode="tozero")


def among(
    finding: Finding, score: float, others: Values, hover: Sequence[str], name: str
) -> Figure:
    """A histogram in which each of the other scores is a dot, and a line at the topic's."""
    bins = np.digitize(others, np.linspace(others.min(), others.max(), int(2 * len(others) ** 0.5)))
    order = np.argsort(bins, kind="stable")
    heights = np.empty(len(others))
    heights[order] = 1 + np.arange(len(others)) - np.searchsorted(bins[order], bins[order])
    marker = {"color": GREY, "size": 4 if len(others) > 200 else 9}
    return figure(
        [dots(others, heights, hover, marker, name=name)],
        height=HEIGHT,
        shapes=[upright(score, f"{finding.name}: {score:z.2f}")],
        showlegend=True,
        xaxis=leaning_axis(finding, "score")
        | {"autorangeoptions": {"include": [score + 0.05 * (score - others.mean())]}},
        yaxis={"visible": False, "range": [0, 1.05 * heights.max() + 1]},
    )
