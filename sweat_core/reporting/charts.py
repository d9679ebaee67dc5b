"""Draw the paper's cumulative bars (section 3.3), which both tests draw.

Here and in each test's boxes, a point's ``customdata`` is its word's position in the topic, and
``layout.meta`` lists the positions of the words that are written out, from the top down.
"""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from sweat_core.reporting.style import (
    FAINT,
    GREY,
    POLE_COLOURS,
    Trace,
    axis,
    figure,
    label,
    named_rows,
)
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Estimate
from sweat_core.wording import quoted

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from sweat_core.reporting.finding import Finding, Order


NAMED_SEGMENTS = 3  # in each bar
_LONGEST_NAME = 16  # letters that fit in half of the plot on a phone
_BAR_THICKNESS, _BAR_GAP = 1.8, 0.6  # in lines of text


def cumulative_bars(
    finding: Finding, order: Order, measure: str, tones: Sequence[Estimate] = ()
) -> Figure:
    """Draw a bar a corpus and a segment a word. The score is the distance between the two dots.

    ``tones`` gives those dots their intervals.
    """
    rows, associations = ordered_words(finding, order)
    values, words = associations[:, rows], np.array(finding.topic.words, object)[rows]
    a, b = map(label, finding.study.pole_names)
    parts = np.maximum(values, 0), np.minimum(values, 0)
    ends = np.where(values > 0, parts[0].cumsum(axis=1), parts[1].cumsum(axis=1))
    middles = ends - values / 2
    levels, named, bottom = _bar_layout(values)
    outline = min(1, 20 / len(words))  # or many thin segments would be all outline
    traces: list[Trace] = []
    for name, colour, part in zip((a, b), POLE_COLOURS, parts, strict=True):
        sides, columns = np.nonzero(part)
        traces.append(
            {
                "type": "bar",
                "orientation": "h",
                "name": f"nearer {name}",
                "y": levels[sides].tolist(),
                "x": part[sides, columns].tolist(),
                "base": (ends - values)[sides, columns].tolist(),
                "width": _BAR_THICKNESS,
                "marker": {"color": colour, "line": {"color": "white", "width": outline}},
                "customdata": rows[columns].tolist(),
                "hovertext": [
                    f"<b>{label(word)}</b>: {value:+.3f}"
                    for word, value in zip(words[columns], part[sides, columns], strict=True)
                ],
                "hoverinfo": "text",
            }
        )
    for side, column, line in named:
        traces.append(_name_tag(words[column], middles[side, column], levels[side], line))
    total, whiskers = "sum", {}
    extents = [np.abs(part).sum(axis=1).max() for part in parts]
    if tones:
        total = f"{measure}, with its 95% interval"
        reaches = [tone.interval[1] - tone.value for tone in tones]
        whiskers = {"error_x": {"type": "data", "array": reaches, "color": GREY, "thickness": 3}}
        extents += [abs(end) for tone in tones for end in tone.interval]
    traces.append(
        whiskers
        | {
            "type": "scatter",
            "mode": "markers",
            "name": total,
            "x": values.sum(axis=1).tolist(),
            "y": levels.tolist(),
            "marker": {"color": "black", "size": 14, "line": {"color": "white", "width": 2}},
            "hovertemplate": f"{total}: %{{x:+.3f}}<extra></extra>",
        }
    )
    reach = 1.08 * max(*extents, 1e-6)
    return figure(
        traces,
        height=300,
        margin={"l": 10, "r": 10, "t": 34, "b": 66},
        meta=[int(rows[column]) for _, column, _ in named],
        barmode="overlay",
        legend={"orientation": "h", "x": 0, "y": 0.99, "yanchor": "top"}
        | {"xref": "container", "yref": "container"},
        xaxis=axis(
            f"{measure}<br>← {b} · {a} →",
            range=[-reach, reach],
            zeroline=True,
            zerolinecolor=FAINT,  # names run across it
            showgrid=False,
        ),
        yaxis=named_rows([])
        | {
            "tickvals": levels.tolist(),
            "ticktext": list(map(_wrapped, finding.study.names)),
            "range": [bottom, 0],
        },
    )


def ordered_words(finding: Finding, order: Order) -> tuple[np.ndarray, Values]:
    """Order the words' positions. By contribution, those that push the score most come first."""
    associations = finding.observed.associations
    rows = np.arange(associations.shape[1])
    if order == "contribution":
        pushes = (associations[0] - associations[1]) * np.copysign(1, finding.observed.score)
        rows = np.argsort(-pushes, kind="stable")
    return rows, associations


def _bar_layout(values: Values) -> tuple[Values, list[tuple[int, int, float]], float]:
    """Give each bar's height, each named segment's bar, column and height, and the whole height.

    Heights count lines of text from the top. A name has a line to itself, so that none overlap at
    any width. Names for the right of zero go above the bar, and the others below it. The outermost
    lies farthest away, so that no pointer crosses a name.
    """
    levels, named, top = [], [], 0.0
    for side, bar in enumerate(values):
        largest = sorted(np.argsort(-np.abs(bar), kind="stable")[:NAMED_SEGMENTS].tolist())
        above = [column for column in reversed(largest) if bar[column] > 0]
        below = [column for column in largest if bar[column] < 0]
        upper_edge = top + len(above) + _BAR_GAP / 2
        lower_edge = upper_edge + _BAR_THICKNESS
        levels.append(upper_edge + _BAR_THICKNESS / 2)
        named += [(side, column, top + n + 0.6) for n, column in enumerate(above)]
        named += [(side, column, lower_edge + n + 0.7) for n, column in enumerate(below)]
        top = lower_edge + len(below) + _BAR_GAP / 2
    return np.array(levels), named, top


def _name_tag(word: str, x: float, level: float, line: float) -> Trace:
    """Draw a pointer from a segment to its word, which runs towards zero, where there is room."""
    short = word if len(word) <= _LONGEST_NAME else word[: _LONGEST_NAME - 1] + "…"
    return {
        "type": "scatter",
        "mode": "lines+markers+text",
        "x": [x, x],
        "y": [level + np.copysign(_BAR_THICKNESS / 2, line - level), line],
        "text": ["", label(short)],
        "textposition": "middle left" if x > 0 else "middle right",
        "textfont": {"size": 13},
        "line": {"color": POLE_COLOURS[0 if x > 0 else 1], "width": 1},
        "marker": {"size": [0, 5], "opacity": 1, "line": {"width": 0}},
        "cliponaxis": False,
        "hoverinfo": "skip",
        "showlegend": False,
    }


def _wrapped(name: str) -> str:
    """Wrap a name into short lines, so that it leaves a phone room for the bars."""
    return "<br>".join(map(label, textwrap.wrap(name, 16, drop_whitespace=False)))


def footnote(finding: Finding) -> str:
    """Say what a chart is about, for when it stands without its page."""
    # The paper's test allows for nothing, even beside texts.
    controls = finding.study.method.controls if finding.texts else ()
    return f"Topic: {finding.name}." + f" Allowing for {quoted(controls)}." * bool(controls)
