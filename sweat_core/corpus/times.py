"""Treat a column as an axis of time, and cut it into periods."""

import re
from calendar import isleap
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.dates import spelled_day
from sweat_core.corpus.numbers import number
from sweat_core.corpus.spelled_dates import LAST_SHORT_YEAR
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.variables import AmbiguousColumnError, ColumnType, Question, Values, Variable
from sweat_core.errors import SweatError
from sweat_core.wording import some

MAX_PERIODS = 120
DAY, WEEK, MONTH, QUARTER = 1 / 365, 7 / 365, 1 / 12, 1 / 4  # as widths of periods, in years
_NAMED = {DAY: "day", WEEK: "week", MONTH: "month", QUARTER: "quarter", 1: "year"}
_TIME_HEADING = re.compile(
    r"(?<![a-z])(date|datum|data|fecha|year|jahr|jaar|anno|año|année|time|timestamp|created|"
    r"published|posted|decade|month|week|day|wave|period|era|round|quarter|century)(?![a-z])",
    re.I,
)
_FRACTION = re.compile(r"\d{4}[.,]\d*[1-9]\d*")
_OTHER_TIME = re.compile(r"birth|born|death|died|user|account|author|retriev|edit|updat", re.I)


class Period(NamedTuple):
    start: str
    place: float | date  # its middle, on a chart's axis
    end: str = ""  # where the start alone does not name it

    @property
    def name(self) -> str:
        return self.joined(" to ")

    def joined(self, between: str) -> str:
        return between.join(filter(None, [self.start, self.end]))


@dataclass(frozen=True, eq=False)
class Times:
    """Hold each document's time.

    Dates are in years, so mid-2016 and a bare “2016” are both 2016.5.
    """

    column: str
    are_dates: bool
    values: Values = field(repr=False)  # for each document, NaN where it has none
    lengths: Values = field(repr=False)  # how long a time its cell stands for
    notes: tuple[str, ...] = ()

    def widths(self, documents: NDArray[np.intp]) -> list[float]:
        """List the widths that give 2 to `MAX_PERIODS` periods, the narrowest first."""
        values = np.unique(self.values[documents])
        if len(values) < 2:
            return []
        least = np.median(self.lengths[documents]) / 2.01 if self.are_dates else 0
        powers = range(3) if self.are_dates else _powers(values)
        ladder = [float(f"{digit}e{power}") for power in powers for digit in (1, 2, 5)]
        return [
            width
            for width in [DAY, WEEK, MONTH, QUARTER] * self.are_dates + ladder
            if width > least and 1 <= np.ptp(self.numbered(values[[0, -1]], width)) < MAX_PERIODS
        ]

    def fit_within(self, width: float) -> NDArray[np.bool_]:
        """Tell which documents are dated finely enough for periods of this width."""
        return self.lengths <= 2.01 * width

    def numbered(self, values: Values, width: float) -> NDArray[np.intp]:
        """Return the number of each value's period. Weeks start on Monday."""
        if not (self.are_dates and width < 1):
            return np.floor(values / width + 1e-9).astype(np.intp)
        distinct, at = np.unique(values, return_inverse=True)
        days = map(_day, distinct.tolist())
        if width < MONTH:
            return np.array([(day.toordinal() - 1) // round(width * 365) for day in days], int)[at]
        return np.array([(12 * d.year + d.month - 1) // round(width * 12) for d in days], int)[at]

    def period(self, number: int, width: float) -> Period:
        start = number * width
        if not self.are_dates or width >= 1:
            if self.are_dates or np.nansum(self.values % 1) == 0:
                stop = start + max(width - 1, 0)
                first, last = np.clip([start, stop], *self._whole_range)  # so, not into the future
                end = f"{last:.12g}" * bool(last > first)
                return Period(f"{first:.12g}", (start + stop) / 2, end)
            return Period(f"{start:.12g}", start + width / 2, f"under {start + width:.12g}")
        if width < MONTH:
            days = round(width * 365)
            day = date.fromordinal(number * days + 1)
            middle = date.fromordinal(day.toordinal() + days // 2)
            return Period("week of " * (days > 1) + spelled_day(day), middle)
        year, month = divmod(number * round(width * 12), 12)
        if width == MONTH:
            return Period(f"{date(year, month + 1, 1):%B %Y}", date(year, month + 1, 15))
        return Period(f"{year} Q{month // 3 + 1}", date(year, month + 2, 15))

    @cached_property
    def _whole_range(self) -> Values:
        return np.floor([np.nanmin(self.values), np.nanmax(self.values)])

    def width_name(self, width: float) -> str:
        if not self.are_dates:
            return f"{width:.12g}"
        return _NAMED.get(width, f"{width:g} years")

    def moment(self, value: float, extent: float) -> str:
        """Format a time as exactly as is useful within a stretch of this extent."""
        if not self.are_dates:
            return f"{value:.12g}"
        day = _day(value)
        if extent >= 3 or np.nanmin(self.lengths) >= 1:
            return str(day.year)
        return f"{day:%B %Y}" if extent > QUARTER else spelled_day(day)


@cached_while_alive(maxsize=1)
def times_of(variable: Variable) -> Times:
    name, column = variable.settled().name, variable.column
    if variable.kind == "category" and variable.labels and not variable.chosen.kind:
        low, *_, high = variable.in_order([*variable.labels] * 2)
        text = f"Is “{name}” an ordered scale, from “{low[:40]}” to “{high[:40]}”?"
        answers = {"a scale in that order": replace(variable.chosen, kind="scale")}
        raise AmbiguousColumnError(Question(text, variable.chosen, answers))
    if np.isnan(variable.numbers).all():
        raise SweatError(
            f"“{name}” holds neither dates nor numbers, but values such as "
            f"{some([value for value in column.values if value][:3]) or 'none'}. Choose another "
            "column or, if these have an order, make its type an ordered scale."
        )
    instants = np.zeros(len(column.codes))
    if variable.kind != "date":
        return Times(name, False, variable.numbers, instants, tuple(variable.notes))
    known, notes = variable.spans, variable.notes
    if any(_FRACTION.fullmatch(cell) for cell in known):  # of a year, which is then no calendar's
        exact = [number(cell) if cell in known else None for cell in column.values]
        return Times(name, False, np.array(exact, float)[column.codes], instants, tuple(notes))
    ends = {span: (_years(span[0]), _years(span[1], after=1)) for span in set(known.values())}
    starts, stops = np.array(
        [ends[known[cell]] if cell in known else (np.nan,) * 2 for cell in column.values]
    )[column.codes].T
    if any(cell != "0" and not re.search(r"\d{4}", cell) for cell in known):
        notes.append(
            f"Years of two digits were read as {LAST_SHORT_YEAR - 99} to {LAST_SHORT_YEAR}."
        )
    return Times(name, True, (starts + stops) / 2, stops - starts, tuple(notes))


def time_columns(texts: Texts, types: Sequence[ColumnType] = ()) -> list[str]:
    """List the columns that can be an axis of time, the likeliest first."""
    usable = [
        one
        for one in (texts.variable(name, types) for name in texts.columns)
        if sum(map(bool, one.column.values)) > 1
        and (one.kind == "date" or (one.is_quantity and _TIME_HEADING.search(one.name)))
    ]
    usable.sort(
        key=lambda one: (
            bool(_OTHER_TIME.search(one.name)),
            one.kind != "date",
            not _TIME_HEADING.search(one.name),
            -len(one.column.values),
        ),
    )
    return [one.name for one in usable]


def restates(variable: Variable, times: Values) -> bool:
    """Tell whether a column only restates the time, as a decade, a wave or a count of days."""
    known = ~np.isnan(times) & ~variable.column.has([""])
    codes, times = variable.column.codes[known], times[known]
    if len(np.unique(codes)) < 2 or not np.ptp(times):
        return False
    if variable.is_quantity and not np.isnan(numbers := variable.moments[known]).all():
        read = ~np.isnan(numbers)
        if np.ptp(numbers[read]) and abs(np.corrcoef(numbers[read], times[read])[0, 1]) > 0.995:
            return True
    if not (variable.kind == "date" or _TIME_HEADING.search(variable.name)):
        return False  # presidents follow one another too, but are more than a name for their years
    first, last = (np.full(codes.max() + 1, end) for end in (np.inf, -np.inf))
    np.minimum.at(first, codes, times)
    np.maximum.at(last, codes, times)
    order = np.lexsort([last, first])[: len(np.unique(codes))]
    return bool(np.mean(last[order[:-1]] > first[order[1:]]) < 0.05)


def _powers(values: Values) -> range:
    """Return the powers of ten for widths from the values' smallest step to their whole range."""
    extent = np.ptp(values)
    step = max(np.diff(values).min(), extent / MAX_PERIODS)
    return range(int(np.floor(np.log10(step) + 1e-9)), int(np.ceil(np.log10(extent))) + 1)


def _years(day: date, after: int = 0) -> float:
    passed = day.toordinal() - date(day.year, 1, 1).toordinal() + after
    return day.year + passed / (365 + isleap(day.year))


def _day(years: float) -> date:
    year = int(years)
    passed = int((years - year) * (365 + isleap(year)))
    return date.fromordinal(date(year, 1, 1).toordinal() + passed)
