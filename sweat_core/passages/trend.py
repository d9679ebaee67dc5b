"""Fit straight lines to a topic's tone over time, and test whether the groups drift apart."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.assignment import omission_note
from sweat_core.corpus.times import Times
from sweat_core.errors import SweatError
from sweat_core.passages.design import FEWEST_UNITS, Covariate, Design
from sweat_core.passages.general import Gap, General
from sweat_core.passages.mentions import Mentions
from sweat_core.passages.scores import Scores
from sweat_core.stats.permutation import Values, holm
from sweat_core.stats.regression import Codes, Regression
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import quote


class Drift(NamedTuple):
    """Hold how the first group's tone less the second's changes, over the time that they share."""

    slope: Gap
    times: tuple[float, float]
    gaps: tuple[float, float]  # between their lines, at those times
    holm_p: float = 1
    special_p: float = 1  # adjusted too


@dataclass(frozen=True, eq=False)
class _OwnSlopes(Design):
    """Hold a design whose last covariate, time, has a column for each group."""

    def columns(self, documents: Codes) -> Values:
        shared = super().columns(documents)
        return np.hstack([shared[:, :-1], shared[:, : len(self.names)] * shared[:, -1:]])


class Trend:
    """Fit the regression that compares the groups, with time as one more column.

    Slopes are in standard deviations of tone for each unit of the times, which for dates is a year.
    """

    def __init__(
        self, design: Design, mentions: Scores, general: General | None, times: Times
    ) -> None:
        """Take a design from `with_time`, and the mentions and general tone within it."""
        self.design, self.mentions, self._general, self.times = design, mentions, general, times
        self._time = np.eye(1, self.design.width, self.design.width - 1)[0]
        self._span = float(np.ptp(times.values[self.design.documents])) or 1
        self.slope, self.slopes = self._shared_slope(), self._own_slopes()
        self.drift_p, self.drifts = self._drift_p(), self._drifts()
        vars(self).pop("_own", None)  # a large regression, which nothing needs any more

    @cached_property
    def units(self) -> int:
        return len(np.unique(self.design.unit_of[self.mentions.documents]))

    @cached_property
    def population(self) -> Mentions:
        """Return all the mentions that have a time, even if only a sample of them is scored."""
        mentions = self.mentions.population
        return mentions.only(self.design.group_of[mentions.documents] >= 0)

    @cached_property
    def extent(self) -> tuple[float, float]:
        """Return the times of the first and the last mention."""
        return self._extent(self.population)

    @cached_property
    def has_enough(self) -> bool:
        return self._has_enough(self.mentions)

    def _shared_slope(self) -> Gap | None:
        """Estimate the slope that all groups share, if it is estimable from enough units."""
        if not self.has_enough:
            return None
        is_measured = self._general and self._general.is_measured(*range(len(self.design.names)))
        regression = self._regression(self.design, self.mentions)
        return self._gap(regression, self._general if is_measured else None, self._time)

    def _own_slopes(self) -> dict[int, Gap]:
        """Estimate each group's own slope, where it has enough units."""
        found = {group: self._own_gap(self._slope_of(group), group) for group in self._sloped}
        return {group: slope for group, slope in found.items() if slope}

    def _drift_p(self) -> float | None:
        """Return the p of any difference among the groups' slopes, by which a gap would move."""
        contrasts = self._span * np.array([self._slope_of(group) for group in self.slopes])
        return self._own.joint_p(contrasts[1:] - contrasts[0]) if len(contrasts) > 1 else None

    def _drifts(self) -> dict[tuple[int, int], Drift]:
        """Estimate how the gap changes, for each two groups that overlap in time."""
        extents = {group: self._extent(self._of(group)) for group in self.slopes}
        found = {}
        for first, second in combinations(self.slopes, 2):
            starts, stops = zip(extents[first], extents[second], strict=True)
            times = max(starts), min(stops)
            change = self._slope_of(first) - self._slope_of(second)
            level = self._own_design.contrast(first, second)
            slope = self._own_gap(change, first, second)
            if times[0] < times[1] and slope and self._own.is_estimable(level):
                since = np.array(times) - _origin(self.times)
                gaps = level @ self._own.coefficients + slope.difference.value * since
                found[first, second] = Drift(slope, times, (*gaps.tolist(),))
        if not found:
            return {}
        adjusted = holm([one.slope.difference.p() for one in found.values()])
        special = holm([one.slope.special_p() for one in found.values()])
        return {
            pair: drift._replace(holm_p=p, special_p=special_p)
            for (pair, drift), p, special_p in zip(found.items(), adjusted, special, strict=True)
        }

    def drift_verdict(self, alpha: float) -> Verdict:
        """Judge whether the groups drift apart on the topic, and more than they do in general."""
        if self.drift_p is None:
            return Verdict.NOT_TESTED
        special_p = min((one.special_p for one in self.drifts.values()), default=1)
        if not any(slope.general for slope in self.slopes.values()):  # all about the topic
            special_p = self.drift_p
        return Verdict.of(self.drift_p, special_p, alpha)

    @cached_property
    def _sloped(self) -> list[int]:
        return [g for g in range(len(self.design.names)) if self._has_enough(self._of(g))]

    @cached_property
    def _own_design(self) -> Design:
        design = self.design
        return _OwnSlopes(
            design.names, design.group_of, design.unit_of, design.share_of, design.covariates
        )

    @cached_property
    def _own(self) -> Regression:
        return self._regression(self._own_design, self._of(*self._sloped))

    @cached_property
    def _own_general(self) -> General | None:
        return self._general and replace(self._general, design=self._own_design)

    def _own_gap(self, contrast: Values, *groups: int) -> Gap | None:
        is_measured = self._general and all(map(self._general.is_measured, groups))
        return self._gap(self._own, self._own_general if is_measured else None, contrast)

    def _gap(self, regression: Regression, general: General | None, contrast: Values) -> Gap | None:
        """Estimate a contrast of slopes, with that of general tone.

        It is taken over the whole span and then scaled, or the error of a slope per second would
        pass for none.
        """
        whole, scale = contrast * self._span, 1 / self._span
        if not (
            regression.is_estimable(whole) and (own := regression.estimate(whole)).standard_error
        ):
            return None
        elsewhere = general.estimate(whole) if general else None
        return Gap.of(own.times(scale), elsewhere.times(scale) if elsewhere else None)

    def _slope_of(self, group: int) -> Values:
        return np.eye(1, self._own_design.width, self.design.width - 1 + group)[0]

    def _regression(self, design: Design, mentions: Scores) -> Regression:
        weights = mentions.weights(design)
        return design.regression(mentions.documents, mentions.term_of, mentions.tones, weights)

    def _of(self, *groups: int) -> Scores:
        return self.mentions.only(np.isin(self.design.group_of[self.mentions.documents], groups))

    def _extent(self, mentions: Mentions) -> tuple[float, float]:
        times = self.times.values[mentions.documents]
        return float(times.min()), float(times.max())

    def _has_enough(self, mentions: Mentions) -> bool:
        """Tell whether there are enough units, and not all but one or two at a single time."""
        units, times = (of[mentions.documents] for of in (self.design.unit_of, self.times.values))
        if len(np.unique(units)) < FEWEST_UNITS:
            return False
        distinct, at = np.unique(times, return_inverse=True)
        busiest = np.bincount(np.unique(units * len(distinct) + at) % len(distinct)).argmax()
        return len(np.unique(units[at != busiest])) >= FEWEST_UNITS - 1


@cached_while_alive(maxsize=2)
def with_time(design: Design, times: Times) -> Design:
    """Add time as the last covariate, and leave out the documents that have none."""
    undated = np.isnan(times.values)
    if undated[design.documents].all():
        raise SweatError(f"No document that counts has a “{times.column}”. Choose another column.")
    unread = f"from the trend, whose {quote(times.column)} was empty or could not be read"
    line = Covariate(times.column, np.nan_to_num(times.values - _origin(times)))
    return replace(
        design.only(~undated),
        covariates=(*design.covariates, line),
        notes=(*omission_note(undated & (design.group_of >= 0), unread), *times.notes),
    )


def _origin(times: Times) -> float:
    """Return the median time, as an origin near the data parts a group's slope from its level."""
    return float(np.nanmedian(times.values))
