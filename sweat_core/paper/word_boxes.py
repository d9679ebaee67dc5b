"""Draw the paper's per-word boxes (appendix C): each topic word's cosines to both poles."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from sweat_core.reporting.charts import ordered_words
from sweat_core.reporting.finding import Order
from sweat_core.reporting.style import (
    POLE_COLOURS,
    Trace,
    axis,
    figure,
    label,
    named_rows,
    panel_titles,
)
from sweat_core.stats.permutation import Values

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from sweat_core.paper.analysis import PaperFinding

MAX_POINTS = 6000  # a browser draws more only slowly


def word_boxes(finding: PaperFinding, order: Order) -> Figure:
    """Draw a panel a corpus, of each topic word's cosines to both poles and their means."""
    rows, _ = ordered_words(finding, order)
    given = finding.topic.words
    words = [given[row] for row in rows]
    points = max(2, MAX_POINTS // (4 * len(rows)))
    traces: list[Trace] = []
    for side in 0, 1:
        vectors = finding.vectors(side)
        cosines = [vectors.topic[rows] @ pole.T for pole in (vectors.pole_a, vectors.pole_b)]
        panel = [
            *_boxes(finding, 0, cosines[0], rows, points),
            *_boxes(finding, 1, cosines[1], rows, points),
            *_arrows(cosines[0].mean(axis=1), cosines[1].mean(axis=1), words, rows),
        ]
        for trace in panel:
            in_legend = side == 0 and trace["type"] == "box"
            traces.append(trace | {"xaxis": ("x", "x2")[side], "showlegend": in_legend})

    height = 150 + 46 * len(rows)
    title = "cosine to the pole"
    return figure(
        traces,
        height=height,
        meta=rows.tolist(),
        # Margins that Plotly need not widen save it from drawing every point a second time.
        margin={"l": 36 + 8 * min(max(map(len, words)), 20), "r": 20, "t": 70, "b": 80},
        legend={"orientation": "h", "x": 0, "y": 1 + 24 / (height - 150), "yanchor": "bottom"},
        xaxis=axis(title, domain=[0, 0.48], showgrid=True),
        xaxis2=axis(title, domain=[0.52, 1], showgrid=True, matches="x", anchor="y"),
        yaxis=named_rows(words),
        annotations=panel_titles(finding.study.names),
    )


def thins_points(finding: PaperFinding) -> bool:
    """Tell whether `word_boxes` draws only each box's most extreme points."""
    most = max(len(finding.pole_a.kept), len(finding.pole_b.kept))
    return most > max(2, MAX_POINTS // (4 * len(finding.topic.kept)))


def _boxes(
    finding: PaperFinding, pole: int, cosines: Values, rows: np.ndarray, points: int
) -> list[Trace]:
    screened, colour = finding.sets[1 + pole], POLE_COLOURS[pole]
    name, heights = label(screened.wordset.name), np.arange(len(rows)) + (-0.24, 0.24)[pole]
    low, q1, q3, high = np.quantile(cosines, [0, 0.25, 0.75, 1], axis=1)
    means = cosines.mean(axis=1)
    shown = np.argsort(cosines, axis=1)
    if shown.shape[1] > points:
        shown = np.hstack([shown[:, : points // 2], shown[:, -(points // 2) :]])
    pole_words = np.array([label(word) for word in screened.words])
    box = {
        "type": "box",
        "orientation": "h",
        "name": name,
        "y": heights.tolist(),
        "lowerfence": low.tolist(),
        "q1": q1.tolist(),
        "median": means.clip(q1, q3).tolist(),  # Plotly wants it inside; the belt is drawn below
        "q3": q3.tolist(),
        "upperfence": high.tolist(),
        "width": 0.26,
        "line": {"color": colour, "width": 1},
        "hoverinfo": "skip",
    }
    dots = {
        "type": "scatter",
        "mode": "markers",
        "x": np.take_along_axis(cosines, shown, axis=1).ravel().astype(np.float32),
        "y": np.repeat(heights, shown.shape[1]).astype(np.float32),
        "text": pole_words[shown.ravel()],
        "customdata": np.repeat(rows, shown.shape[1]).tolist(),
        "marker": {"color": colour, "size": 4, "opacity": 0.45},
        "hovertemplate": f"<b>%{{text}}</b> ({name}): %{{x:.3f}}<extra></extra>",
    }
    belts = {
        "type": "scatter",
        "mode": "markers",
        "x": means.tolist(),
        "y": heights.tolist(),
        "customdata": rows.tolist(),
        "marker": {"symbol": "line-ns", "size": 11, "line": {"color": colour, "width": 4}},
        "hovertemplate": f"mean cosine to {name}: %{{x:.3f}}<extra></extra>",
    }
    return [trace | {"legendgroup": str(pole)} for trace in (box, dots, belts)]


def _arrows(to_a: Values, to_b: Values, words: list[str], rows: np.ndarray) -> list[Trace]:
    """Draw arrows from pole A's mean to pole B's, in the colour of the higher one."""
    arrows = []
    for colour, head, chosen in zip(
        POLE_COLOURS, ("arrow-left", "arrow-right"), (to_a > to_b, to_a <= to_b), strict=True
    ):
        at = np.flatnonzero(chosen).tolist()
        arrows.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "x": [x for i in at for x in (to_a[i], to_b[i], None)],
                "y": [y for i in at for y in (i, i, None)],
                "customdata": np.repeat(rows[at], 3).tolist(),
                "hovertext": [
                    f"<b>{label(words[i])}</b>: {to_a[i] - to_b[i]:+.3f}"
                    for i in at
                    for _ in range(3)
                ],
                "hoverinfo": "text",
                "line": {"color": colour, "width": 2},
                "marker": {"symbol": head, "size": [0, 9, 0] * len(at), "opacity": 1}
                | {"line": {"width": 0}},
            }
        )
    return arrows
