"""Follow a topic over time: fit its trend, and give its tone by period."""

from dataclasses import dataclass, field, replace
from functools import cached_property, partial

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.times import Times, restates, times_of
from sweat_core.corpus.variables import Variable
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.passages.design import Design
from sweat_core.passages.frequency import period_rates, rate_slope
from sweat_core.passages.measuring import Measured
from sweat_core.passages.mentions import Query, counted_mentions
from sweat_core.passages.periods import Periods, periods_of
from sweat_core.passages.reporting.doubts import group_doubts
from sweat_core.passages.sources import with_source
from sweat_core.passages.trend import Trend, with_time
from sweat_core.reporting.doubt import Doubt
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Estimate
from sweat_core.study.value import MAX_TOPICS


@dataclass(frozen=True, eq=False)
class Timeline:
    """Hold a topic's trend and periods.

    Its finding is the study's, less the groups and covariates that only stand for time.
    """

    finding: PassageFinding = field(repr=False)
    times: Times
    group_doubts: list[Doubt]  # about the test of all the groups
    trend: Trend | None  # None if a set has no word left
    is_pooled: bool = False  # then it has all the texts, also those in no group
    restating: tuple[str, ...] = ()  # the covariates that it does without
    by_tone: Trend | None = None  # the same as ``trend``, unless a coded sample corrects that
    without_covariates: Trend | None = None  # the same without its covariates, if it has any
    rate_slope: Estimate | None = None  # the change in how often it is mentioned, by unit of time

    @property
    def names(self) -> tuple[str, ...]:
        return self.finding.design.names

    @property
    def uncoded(self) -> int:
        """Count the mentions that a corrected trend lacks, as codes come only from the groups."""
        if not (self.trend and self.by_tone):
            return 0
        return len(np.setdiff1d(self.by_tone.population.places, self.trend.population.places))

    @cached_property
    def periods(self) -> Periods | None:
        return _periods(self.by_tone, self.finding.study.method.period) if self.by_tone else None

    @cached_property
    def rates(self) -> Values:
        """Give how often each group mentions the topic in each of the `periods`."""
        assert self.by_tone
        assert self.periods
        times, width, design = self.times, self.periods.width, self.by_tone.design
        first = times.numbered(np.array(self.by_tone.extent), width)[0]
        dated = design.documents[times.fit_within(width)[design.documents]]
        period_of = np.full(len(design.group_of), -1)
        period_of[dated] = times.numbered(times.values[dated], width) - first
        prepared, mentions = self.finding.passages.prepared, self.finding.mentions
        return period_rates(prepared, design, mentions, period_of, len(self.periods.periods))


def timeline(finding: PassageFinding) -> Timeline:
    """Follow a finding's topic along the column that the study names as its ``trend``."""
    study, texts = finding.alone, finding.passages.texts
    assert study.texts
    variable = partial(study.texts.grouping.variable, texts)
    times = times_of(variable(study.method.trend))
    if is_pooled := bool(study.texts.grouping.column) and _is_time(variable(), times):
        pooled = replace(study.texts.grouping, column="", cuts=(), split=None)
        if finding.topic.wordset.searched != "half":  # whose half is one of these units
            pooled = with_source(texts, pooled)
        study = replace(study, texts=replace(study.texts, grouping=pooled))
    restating = tuple(
        name
        for name in study.method.controls
        if _is_time(variable(name), times) or restates(variable(name), times.values)
    )
    controls = tuple(name for name in study.method.controls if name not in restating)
    if (study := study.with_method(controls=controls)) != finding.alone:
        finding = finding.alike(compare(finding.passages, study)[0])
    doubts = group_doubts(finding)
    if not (measured := finding.measured):
        return Timeline(finding, times, doubts, None, is_pooled, restating)
    by_tone, without_covariates = _trend(texts.prepared, measured, times), None
    if (plain := finding.without_covariates) and plain.measured:
        without_covariates = plain.corrected_trend(_trend(texts.prepared, plain.measured, times))
    trend = finding.corrected_trend(by_tone)
    rate = _rate_slope(texts.prepared, trend.design, finding.query)
    return Timeline(
        finding, times, doubts, trend, is_pooled, restating, by_tone, without_covariates, rate
    )


def _is_time(variable: Variable, times: Times) -> bool:
    """Tell whether a column is that of the times, or says the same, as a year beside a date."""
    if variable.name == times.column:
        return True
    if not (times.are_dates and variable.kind == "date"):
        return False
    return bool(np.mean(np.abs(variable.numbers + 0.5 - times.values) >= 1) < 0.05)


@cached_while_alive(maxsize=MAX_TOPICS)
def _rate_slope(prepared: Prepared, design: Design, query: Query) -> Estimate | None:
    return rate_slope(prepared, design, counted_mentions(prepared, query))


@cached_while_alive(maxsize=2 * MAX_TOPICS)
def _trend(prepared: Prepared, measured: Measured, times: Times) -> Trend:
    design = with_time(measured.baseline.design, times)
    return Trend(design, *measured.within(prepared, design), times)


_periods = cached_while_alive(maxsize=2)(periods_of)
