"""Draw a topic's tone by period, with how often it is mentioned beneath it."""

from itertools import cycle, groupby
from typing import TYPE_CHECKING, Any

from sweat_core.passages.frequency import PER
from sweat_core.passages.over_time import Timeline
from sweat_core.passages.periods import Periods, PeriodTone
from sweat_core.passages.reporting.how_often import format_rate
from sweat_core.reporting.style import Trace, axis, figure, label
from sweat_core.reporting.verdicts import with_interval

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# None is a pole's, and all show on white and on black. The symbols serve without colour.
_COLOURS = "#8E6BD8", "#169C86", "#D1478C", "#B08A00", "#6F8799", "#6B9E1F", "#C2543F"
_SYMBOLS = "circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star", "cross"
_MOST_TICKS = 12


def timeline_chart(line: Timeline, periods: Periods) -> "Figure":
    """Draw each group's tone and rate by period. A period without a tone breaks the line."""
    places = [period.place for period in periods.periods]
    x = [place if isinstance(place, int | float) else str(place) for place in places]
    bands: list[Trace] = []
    traces: list[Trace] = []
    for name, row, rates, colour, symbol in zip(
        line.names, periods.tones, line.rates, cycle(_COLOURS), cycle(_SYMBOLS)
    ):
        hover = [
            f"<b>{label(name)}</b>, {period.name}<br>"
            + (f"{format_rate(rate)} mentions in {PER:,} words<br>" if rate >= 0 else "")
            + (f"tone {with_interval(one.tone)}" if one.tone else "too few sources for a tone")
            for period, one, rate in zip(periods.periods, row, rates, strict=True)
        ]
        shared = {"legendgroup": name, "x": x, "hovertext": hover, "hoverinfo": "text"}
        opacity = 0.2 if len(line.names) < 4 else 0.12
        bands += [band | {"legendgroup": name} for band in _bands(x, row, colour, opacity)]
        traces += [
            shared
            | {"type": "scatter", "mode": "lines+markers", "name": label(name[:40])}
            | {"y": [one.tone and one.tone.value for one in row], "connectgaps": False}
            | {"line": {"color": colour}, "marker": {"symbol": symbol, "size": 8}},
            shared
            | {"type": "scatter", "mode": "lines+markers", "yaxis": "y2", "showlegend": False}
            | {"y": [rate if rate >= 0 else None for rate in rates.tolist()]}
            | {"line": {"color": colour, "width": 1}, "marker": {"symbol": symbol, "size": 5}},
        ]
    a, b = map(label, line.finding.study.pole_names)
    ticks = {}
    if len(x) <= _MOST_TICKS:
        names = [period.joined("–") for period in periods.periods]
        ticks = {"tickvals": x, "ticktext": names}
    return figure(
        bands + traces,
        height=380,
        margin={"l": 10, "r": 10, "t": 34, "b": 10},
        showlegend=len(line.names) > 1,
        xaxis=axis(anchor="y2", showgrid=False, zeroline=False, **ticks),
        yaxis=axis("tone", domain=[0.36, 1], zeroline=True),
        yaxis2=axis(
            f"mentions in<br>{PER:,} words", domain=[0, 0.29], nticks=3, rangemode="tozero"
        ),
        annotations=[
            {"text": text, "x": 0, "y": y, "xref": "paper", "yref": "y domain", "showarrow": False}
            | {"xanchor": "left", "yanchor": anchor}
            for text, y, anchor in ((f"↑ {a}", 1, "top"), (f"↓ {b}", 0, "bottom"))
        ],
    )


def _bands(x: list[Any], row: list[PeriodTone], colour: str, opacity: float) -> list[Trace]:
    """Draw a band for each unbroken run of periods. That of a lone period is a stroke."""
    bands = []
    for _, run in groupby(zip(x, row, strict=True), lambda point: bool(point[1].tone)):
        points = [(place, *one.tone.interval) for place, one in run if one.tone]
        if points:
            places, low, high = zip(*points, strict=True)
            bands.append(
                {"type": "scatter", "mode": "lines", "fill": "toself", "fillcolor": colour}
                | {"x": [*places, *places[::-1]], "y": [*low, *high[::-1]], "opacity": opacity}
                | {"line": {"color": colour, "width": 0 if points[1:] else 12}}
                | {"hoverinfo": "skip", "showlegend": False}
            )
    return bands
