"""Draw the parts that the lessons' figures share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.reporting import style
from sweat_core.reporting.style import Trace, axis, label
from sweat_core.stats.permutation import Values
from sweat_core.study.value import Study

HEIGHT = 410
# Blue and orange belong to the poles. These two also differ in lightness, and in their symbols.
CORPUS_COLOURS, CORPUS_SYMBOLS = ("#8A63D2", "#12A087"), ("circle", "square")
ALERT = "#D6455D"


def figure(traces: list[Trace], *, height: int = HEIGHT, **layout: Any) -> Figure:
    """Make a figure with lettering that can be read from the back of a room."""
    lettering = {"tickfont": {"size": 15}, "title": {"font": {"size": 15}}}
    drawn = Figure(style.figure(traces, height=height, font={"size": 15}, **layout))
    return drawn.update_xaxes(lettering).update_yaxes(lettering).update_layout(legend_font_size=15)


def association_axis(study: Study, what: str = "association", **more: Any) -> dict[str, Any]:
    a, b = map(label, study.pole_names)
    return axis(f"← {b} · {what} · {a} →", zeroline=True, zerolinewidth=2, **more)


def dots(values: Values, rows: Values | int, words: Sequence[str], **marker: Any) -> Trace:
    """Draw words along a row, staggered so that they do not hide each other."""
    return {
        "type": "scatter",
        "mode": "markers",
        "x": values.tolist(),
        "y": (rows + (np.arange(len(values)) * 0.618 % 1 - 0.5) * 0.4).tolist(),
        "hovertext": [f"<b>{label(w)}</b>: {v:z.3f}" for w, v in zip(words, values, strict=True)],
        "hoverinfo": "text",
        "marker": {"size": 11 if len(values) < 50 else 7, "opacity": 0.8} | marker,
        "showlegend": False,
    }


def corpus_marker(side: int) -> dict[str, str]:
    return {"color": CORPUS_COLOURS[side], "symbol": CORPUS_SYMBOLS[side]}


def mean_mark(values: Values, row: int, colour: str) -> Trace:
    mean = float(values.mean())
    return {
        "type": "scatter",
        "mode": "lines+text",
        "x": [mean, mean],
        "y": [row - 0.3, row + 0.3],
        "text": [f"<b>mean {mean:z.3f}</b>", ""],
        "textposition": "top center",
        "line": {"color": colour, "width": 5},
        "hoverinfo": "skip",
        "showlegend": False,
    }
