"""Draw every searched word on one chart: who says it more, against who is warmer about it."""

from collections.abc import Iterator
from math import ceil
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sweat_core.errors import SweatError
from sweat_core.passages.discovery import Discovery
from sweat_core.passages.search import Scanned
from sweat_core.reporting.style import GREY, POLE_COLOURS, Trace, axis, figure, label
from sweat_core.stats.permutation import Values

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

_NAMED, _NAMED_WITHOUT_FINDS = 25, 6
_OUTLYING = 0.02
_LETTER, _LINE = 0.012, 0.055  # as shares of the plot's width and height
_FIND_REACH = 0.014, 0.03  # likewise
_INERT = {"showlegend": False, "hoverinfo": "skip"}


def word_map(discovery: Discovery, chosen: Scanned | None = None) -> "Figure":
    """Draw each word's keyness against its gap. A point's ``customdata`` is its word's position.

    With more than two groups, each word has its own pair, with the one nearer pole A first.
    """
    words, names = discovery.words, [label(name) for name in discovery.design.names]
    if not words:
        raise SweatError("No word could be tested, so there is nothing to draw. Add texts.")
    places = np.array([(one.keyness, one.gap.beyond.value) for one in words])
    pole, is_find = label(discovery.study.pole_names[0]), np.array([one.is_find for one in words])
    if len(names) == 2:
        first, second = (names[group] for group in words[0].pair)
        across = f"← more in {second}  ·  <b>how often</b>  ·  more in {first} →"
        sides = [f"{first}: nearer “{label(name)}”" for name in discovery.study.pole_names]
    else:
        places *= np.where(places[:, 1:] < 0, -1, 1)
        across = f"← less  ·  <b>how often</b> in the group nearer “{pole}”  ·  more →"
        sides = ["A find, between its two most different groups", ""]
    worthy = list(range(min(len(discovery.finds), _NAMED) or min(len(words), _NAMED_WITHOUT_FINDS)))
    worthy = [words.index(chosen), *worthy] if chosen else worthy
    view = _view(places, [*range(len(discovery.finds)), *worthy])
    hidden = np.count_nonzero(((places < view[0]) | (places > view[1])).any(axis=1))
    rest = "No find" + f" ({hidden} out of view)" * bool(hidden)
    covered = _covered(places / (view[1] - view[0]), is_find)
    traces = [
        _dots(discovery, places, covered, rest, GREY, 5, 0.35) | _INERT,
        _dots(discovery, places, ~is_find & ~covered, rest, GREY, 5, 0.35),
        _dots(discovery, places, is_find & (places[:, 1] > 0), sides[0], POLE_COLOURS[0], 10, 1),
        _dots(discovery, places, is_find & (places[:, 1] < 0), sides[1], POLE_COLOURS[1], 10, 1),
    ]
    if chosen:
        ring = {"symbol": "circle-open", "size": 19, "color": GREY, "line": {"width": 2}}
        x, y = places[worthy[0]].tolist()
        traces.append(
            {"type": "scatter", "mode": "markers", "x": [x], "y": [y], "marker": ring} | _INERT
        )
    reach = max(ceil(np.abs(places[:, 0]).max()), 1)
    ticks = list(range(-reach, reach + 1))
    return figure(
        [trace for trace in traces if trace["x"]],
        height=400,
        showlegend=True,
        annotations=list(_tags(words, places, view, worthy)),
        xaxis=axis(
            across,
            range=view[:, 0].tolist(),
            tickvals=ticks,
            ticktext=[f"{2 ** abs(t)}×" if t else "same" for t in ticks],
        ),
        yaxis=axis("<b>gap in tone</b>, beyond the general one", range=view[:, 1].tolist()),
    )


def map_reading(discovery: Discovery) -> str:
    names, pole = discovery.design.names, discovery.study.pole_names[0]
    height = "between the two groups that differ most on it"
    if len(names) == 2:
        height = f"toward “{pole}” in {names[discovery.words[0].pair[0]]}, or away if below 0"
    return (
        f"A dot is a word, and its height the gap in tone {height}. A grey dot's gap may be "
        "chance, or is no wider than the groups' gap in general."
    )


def _view(places: Values, needed: list[int]) -> Values:
    """Give the corners of the chart's view, without the few rare words that would squeeze it."""
    bulk = np.quantile(places, [_OUTLYING, 1 - _OUTLYING], axis=0, method="nearest")
    shown = np.vstack([bulk, places[needed], [0, 0]])
    margin = np.ptp(shown, axis=0) * 0.1 + 0.01
    return np.array([shown.min(axis=0) - margin, shown.max(axis=0) + margin])


def _covered(shares: Values, is_find: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Mark the other dots under a find. Plotly would give them its clicks, as they are smaller."""
    offsets = (shares[:, None] - shares[is_find]) / _FIND_REACH
    return ~is_find & (np.linalg.norm(offsets, axis=2) < 1).any(axis=1)


def _dots(
    discovery: Discovery,
    places: Values,
    which: NDArray[np.bool_],
    name: str,
    colour: str,
    size: int,
    opacity: float,
) -> Trace:
    rows, names = np.flatnonzero(which).tolist(), discovery.design.names
    style = {"marker": {"color": colour, "size": size, "opacity": opacity}}

    def hover(word: Scanned) -> str:
        pair = " against ".join(label(names[group]) for group in word.leaning)
        return f"<b>{label(word.term)}</b>" + f"<br>{pair}" * (len(names) > 2)

    return style | {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": places[rows, 0].round(3).tolist(),
        "y": places[rows, 1].round(3).tolist(),
        "customdata": rows,
        "hovertext": [hover(discovery.words[row]) for row in rows],
        "hoverinfo": "text",
        "unselected": {"marker": {"opacity": opacity}},
    }


def _tags(
    words: list[Scanned], places: Values, view: Values, worthy: list[int]
) -> Iterator[dict[str, Any]]:
    """Yield the tags of the ``worthy`` words in turn, unless they run into an earlier one."""
    shares = places / (view[1] - view[0])
    taken: list[tuple[float, float, float]] = []
    for row in worthy:
        (x, y), reach = shares[row], _LETTER * (len(words[row].term) + 1) / 2
        if all(abs(x - a) > reach + more or abs(y - b) > _LINE for a, b, more in taken):
            taken.append((x, y, reach))
            spot = dict(zip("xy", places[row].tolist(), strict=True))
            yield spot | {"text": label(words[row].term), "showarrow": False, "yshift": 15}
