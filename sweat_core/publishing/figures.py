"""Lay out the report's figures, as lines, dots and labels that both SVG and Word can draw.

Lengths are in points. Labels stay text, so the reader's own program sets them, in any script.
"""

import textwrap
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import ceil, floor, log10
from typing import NamedTuple

from sweat_core.stats.regression import Estimate

WIDTH = 450  # of the text on a page
_LINE, _LONGEST_LABEL, _TALLEST, _GAP = 10, 100, 600, 16
_INK, _GREY, _RULE = "#000000", "#777777", "#D9D9D9"
# Okabe and Ito's colours. Every second series is also hollow, for print in grey.
SERIES = "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#000000", "#E69F00"


class Point(NamedTuple):
    value: float
    interval: tuple[float, float] | None = None
    is_hollow: bool = False

    @staticmethod
    def of(estimate: Estimate | None, *, is_hollow: bool = False) -> "Point | None":
        return Point(estimate.value, estimate.interval, is_hollow) if estimate else None


class Band(NamedTuple):
    """Hold one topic of a forest plot: a row for each group, and beside those its contrasts."""

    name: str
    groups: Sequence[tuple[str, Point | None]]
    contrasts: Sequence[Point] = ()


class Block(NamedTuple):
    """Hold topics that are on one scale. The second title, if any, is that of their contrasts."""

    titles: Sequence[str]
    bands: Sequence[Band]


class Course(NamedTuple):
    """Hold one topic over time, with a series of points for each group."""

    name: str
    periods: Sequence[str]
    series: Sequence[Sequence[Point | None]]


@dataclass
class Drawing:
    """Collect a figure's marks, each an SVG tag with its attributes and its text."""

    height: float = 0
    marks: list[tuple[str, dict[str, float | str], str]] = field(default_factory=list)

    def line(self, x1: float, y1: float, x2: float, y2: float, ink: str, width: float) -> None:
        ends = {"x1": x1, "y1": y1, "x2": x2, "y2": y2}
        self.marks.append(("line", {**ends, "stroke": ink, "stroke-width": width}, ""))

    def dot(self, x: float, y: float, ink: str, is_hollow: bool, radius: float = 2.4) -> None:
        look = {"stroke": ink, "fill": "#FFFFFF" if is_hollow else ink}
        self.marks.append(("circle", {"cx": x, "cy": y, "r": radius, **look}, ""))

    def text(
        self,
        x: float,
        y: float,
        lines: Sequence[str],
        anchor: str = "start",
        weight: str = "normal",
    ) -> None:
        """Write lines whose middle is at the height ``y``."""
        look = {"text-anchor": anchor, "font-weight": weight}
        for number, line in enumerate(lines):
            baseline = y + 3 + _LINE * (number - (len(lines) - 1) / 2)
            self.marks.append(("text", {"x": x, "y": baseline, **look}, line))


def text_width(text: str) -> float:
    """Estimate generously how wide a label or a table's cell is.

    >>> text_width("税收") > text_width("tax")
    True
    """
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    narrow = sum(char in " .,-[]()ijlft" for char in text)
    return 4.7 * (len(text) + wide + sum(map(str.isupper, text)) / 3) - 2 * narrow


def _wrapped(text: str, width: float, most: int = 3) -> list[str]:
    letters = max(int(len(text) * width / max(text_width(text), 1) + 1e-6), 4)
    lines = textwrap.wrap(text, letters) or [""]
    return [*lines[: most - 1], lines[most - 1] + "…"] if lines[most:] else lines


def _axis(
    points: Iterable[Point | None], start: float, stop: float
) -> tuple[Callable[[float], float], dict[float, str]]:
    """Return a scale that holds 0 and all the points, and its ticks' places with their labels."""
    values = [0, *(end for one in points if one for end in (one.value, *(one.interval or ())))]
    low, high = (min(values), max(values)) if any(values) else (-1, 1)
    low, high = low - (high - low) / 25, high + (high - low) / 25
    power = 10 ** floor(log10((high - low) / 5))
    step = next(power * size for size in (1, 2, 5, 10) if (high - low) / (power * size) <= 5.5)

    def place(value: float) -> float:
        return start + (value - low) / (high - low) * (stop - start)

    ticks = (count * step for count in range(ceil(low / step), floor(high / step) + 1))
    return place, {place(tick): f"{tick:g}".replace("-", "−") for tick in ticks}


def forest_plot(blocks: Sequence[Block]) -> Drawing:
    """Draw each group's estimate on the left and the contrasts beside, with axes for each block."""
    drawing, bands = Drawing(), [band for block in blocks for band in block.bands]
    topic_width, group_width = (
        min(max(map(text_width, some)), _LONGEST_LABEL)
        for some in ([b.name for b in bands], [name for b in bands for name, _ in b.groups])
    )
    rows = sum(max(len(band.groups), 2) for band in bands)
    most = min(max(int(_TALLEST / rows / _LINE), 1), 3)
    spacing = min(3, (_TALLEST - rows * _LINE) / (rows + 2 * len(bands)))
    for block in blocks:
        _add_block(drawing, block, _Rows(topic_width, group_width, most, spacing))
    return drawing


class _Rows(NamedTuple):
    topic_width: float
    group_width: float
    most: int  # lines a label
    spacing: float


def _add_block(drawing: Drawing, block: Block, rows: _Rows) -> None:
    (titles, bands), (topic_width, group_width, most, spacing) = block, rows
    left = 1.1 * topic_width + group_width + _GAP
    width = (WIDTH - 14 - left - _GAP * (len(titles) - 1)) / len(titles)
    headings = [_wrapped(title, 0.9 * width, 4) for title in titles]
    top = y = drawing.height + _LINE * max(map(len, headings)) + 5.0
    panels: list[list[tuple[float, Point]]] = [[], []]
    for band in bands:
        drawing.line(0, y, WIDTH, y, _RULE, 0.5)
        name = _wrapped(band.name, topic_width, max(most, 2))
        labels = [_wrapped(group, group_width, most) for group, _ in band.groups]
        needed = sum(_LINE * len(label) + spacing for label in labels)
        height = max(needed, _LINE * len(name)) + 2 * spacing
        middle, row = y + height / 2, y + (height - needed) / 2
        drawing.text(0, middle, name, weight="bold")
        for label, (_, point) in zip(labels, band.groups, strict=True):
            step = _LINE * len(label) + spacing
            drawing.text(left - 6, row + step / 2, label, "end")
            panels[0] += [(row + step / 2, point)] if point else []
            row += step
        for number, point in enumerate(band.contrasts):
            panels[1].append((middle + 9 * (number - (len(band.contrasts) - 1) / 2), point))
        y += height
    for number, (heading, panel) in enumerate(zip(headings, panels, strict=False)):
        start = left + number * (width + _GAP)
        place, ticks = _axis((point for _, point in panel), start, start + width)
        drawing.text(start + width / 2, (drawing.height + top) / 2 - 2, heading, "middle", "bold")
        drawing.line(place(0), top, place(0), y, _GREY, 0.5)
        drawing.line(start, y, start + width, y, _INK, 0.6)
        for x, tick in ticks.items():
            drawing.line(x, y, x, y + 3, _INK, 0.6)
            drawing.text(x, y + 9, [tick], "middle")
        for level, (value, interval, is_hollow) in panel:
            if interval:
                drawing.line(place(interval[0]), level, place(interval[1]), level, _INK, 0.9)
            drawing.dot(place(value), level, _INK, is_hollow)
    drawing.height = y + 18


def time_plot(courses: Sequence[Course], groups: Sequence[str]) -> Drawing:
    """Draw a panel a topic, all on one scale. There are at most as many groups as `SERIES`."""
    drawing, across = Drawing(), min(len(courses), 3 if len(courses) != 4 else 2)
    down, width = ceil(len(courses) / across), WIDTH / across
    height = min(330 / (across + 1) + 30, _TALLEST / down)
    for number, name in enumerate(groups if groups[1:] else ()):
        x, y = 28.0 + number % 3 * 140, 6.0 + number // 3 * _LINE
        drawing.dot(x, y, SERIES[number], bool(number % 2))
        drawing.text(x + 6, y, _wrapped(name, 125, 1))
    top = 4 + _LINE * ceil(len(groups) / 3) * bool(groups[1:])
    points = [point for course in courses for series in course.series for point in series]
    for number, course in enumerate(courses):
        left, upper = 24 + number % across * width, top + number // across * height + 14
        right, lower = left + width - 26, upper + height - 32
        place, ticks = _axis(points, lower, upper)
        drawing.text(left, upper - 6, _wrapped(course.name, width - 20, 1), weight="bold")
        for y, tick in ticks.items():
            drawing.line(left, y, right, y, _GREY if tick == "0" else _RULE, 0.5)
            drawing.text(left - 3, y, [tick], "end")
        drawing.line(left, lower, right, lower, _INK, 0.6)
        step = (right - left) / len(course.periods)
        for at, x, anchor in (0, left, "start"), (len(course.periods) - 1, right, "end"):
            middle = left + step * (at + 0.5)
            drawing.line(middle, lower, middle, lower + 3, _INK, 0.6)
            drawing.text(x, lower + 9, [course.periods[at]], anchor)
        for group, series in enumerate(course.series):
            shift = min(3, step / (len(groups) + 1)) * (group - (len(groups) - 1) / 2)
            xs = [left + step * (at + 0.5) + shift for at in range(len(series))]
            _series(drawing, list(zip(xs, series, strict=True)), place, group)
    drawing.height = top + down * height
    return drawing


def _series(
    drawing: Drawing,
    points: Sequence[tuple[float, Point | None]],
    place: Callable[[float], float],
    number: int,
) -> None:
    ink = SERIES[number]
    for (x, point), (next_x, after) in zip(points, [*points[1:], (0, None)], strict=True):
        if point and after:
            drawing.line(x, place(point.value), next_x, place(after.value), ink, 0.8)
        if point and point.interval:
            drawing.line(x, place(point.interval[0]), x, place(point.interval[1]), ink, 0.5)
        if point:
            drawing.dot(x, place(point.value), ink, bool(number % 2), 1.7)
