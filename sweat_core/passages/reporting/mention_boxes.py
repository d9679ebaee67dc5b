"""Draw the per-word boxes of the test by passages: each holds the tones of a word's mentions."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.passages.design import Design
from sweat_core.passages.scores import Scores
from sweat_core.reporting.style import (
    GREY,
    POLE_COLOURS,
    Trace,
    axis,
    figure,
    label,
    named_rows,
    panel_titles,
)
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.wording import counted

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from sweat_core.passages.analysis import PassageFinding

MOST_BOXES = 40  # words, the most mentioned
_POINTS = 20  # in a box, evenly spaced by rank; a browser is slow to draw more
_AXIS_RANKS = 40  # the axis reaches from the second of so many quantiles to the last but one


def mention_boxes(finding: PassageFinding, rows: Codes) -> Figure:
    assert finding.measured
    tones = _sorted_tones(finding.measured.mentions, finding.design, finding.compared)
    sizes = np.array([len(tones[0][row]) + len(tones[1][row]) for row in rows])
    rows = rows[np.sort(np.argsort(-sizes, kind="stable")[:MOST_BOXES])]
    words, (a, b) = [finding.topic.words[row] for row in rows], map(label, finding.study.pole_names)
    traces = [
        trace | {"xaxis": ("x", "x2")[side], "showlegend": False}
        for side in (0, 1)
        for trace in _panel([tones[side][row] for row in rows], words, rows)
    ]
    below = {"text": f"← {b} · tone · {a} →", "showarrow": False, "font": {"size": 14}}
    below |= {"xref": "paper", "yref": "paper", "x": 0.5, "y": 0, "yanchor": "top", "yshift": -28}
    both = {"showgrid": True, "zeroline": True, "range": _reach(tones, rows)}
    return figure(
        traces,
        height=118 + 34 * len(rows),
        meta=rows.tolist(),
        margin={"l": 36 + 8 * min(max(map(len, words)), 20), "r": 20, "t": 44, "b": 70},
        xaxis=axis(domain=[0, 0.46], **both),
        xaxis2=axis(domain=[0.54, 1], matches="x", anchor="y", **both),
        yaxis=named_rows(words),
        annotations=[*panel_titles(finding.study.names), below],
    )


def _reach(tones: list[list[Values]], rows: Codes) -> list[float]:
    """Give an axis that a few extreme mentions do not stretch until the boxes are slivers."""
    shown = [panel[row] for panel in tones for row in rows if len(panel[row])]
    ends = [
        0,
        *(end for own in shown for end in (*_at_ranks(own, _AXIS_RANKS)[[1, -2]], own.mean())),
    ]
    margin = 0.1 * (max(ends) - min(ends))
    return [float(min(ends) - margin), float(max(ends) + margin)]


@cached_while_alive(maxsize=1)
def _sorted_tones(
    mentions: Scores, design: Design, compared: tuple[int, ...]
) -> list[list[Values]]:
    """Sort the tones of each term in each of the two groups."""
    group_of, panels = design.group_of[mentions.documents], []
    for group in compared:
        own = np.flatnonzero(group_of == group)
        terms = mentions.term_of[own].astype(np.int16)
        tones = mentions.tones[own[np.argsort(terms, kind="stable")]]
        ends = np.bincount(terms, minlength=len(mentions.terms)).cumsum()
        panels.append([np.sort(part) for part in np.split(tones, ends[:-1])])
    return panels


def _panel(tones: list[Values], words: list[str], rows: Codes) -> list[Trace]:
    used = [height for height, own in enumerate(tones) if len(own)]
    low, q1, median, q3, high = np.transpose([_at_ranks(tones[h], 5) for h in used]).tolist()
    shown = [_at_ranks(tones[height], min(len(tones[height]), _POINTS)) for height in used]
    heights, points = np.repeat(used, list(map(len, shown))), np.concatenate(shown)
    means = [float(tones[height].mean()) for height in used]
    box = {"type": "box", "orientation": "h", "y": used, "width": 0.5, "hoverinfo": "skip"}
    box |= {"lowerfence": low, "q1": q1, "median": median, "q3": q3, "upperfence": high}
    dots = {"type": "scatter", "mode": "markers", "hoverinfo": "text"}
    hover = {
        h: f"<b>{label(words[h])}</b>: mean {mean:+.2f}, of {counted(len(tones[h]), 'mention')}"
        for h, mean in zip(used, means, strict=True)
    }
    return [
        box | {"line": {"color": GREY, "width": 1}, "fillcolor": "rgba(133, 137, 147, 0.12)"},
        dots
        | {"x": points, "y": heights.tolist(), "customdata": rows[heights].tolist()}
        | {"hovertext": [hover[height] for height in heights.tolist()]}
        | {"marker": {"color": GREY, "size": 5, "opacity": 0.4}},
        dots
        | {"x": means, "y": used, "customdata": rows[used].tolist()}
        | {"hovertext": list(hover.values())}
        | {
            "marker": {
                "symbol": "line-ns",
                "size": 16,
                "line": {"color": [POLE_COLOURS[mean < 0] for mean in means], "width": 5},
            }
        },
    ]


def _at_ranks(ordered: Values, count: int) -> Values:
    """Take evenly spaced quantiles, from the least to the greatest."""
    ranks = np.linspace(0, len(ordered) - 1, count)
    below, above = ordered[np.floor(ranks).astype(int)], ordered[np.ceil(ranks).astype(int)]
    return below + (above - below) * (ranks % 1)
