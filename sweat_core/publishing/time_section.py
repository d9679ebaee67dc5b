"""Add the timeline and its trend to the report, the methods and the exports."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import isnan
from typing import NamedTuple

from sweat_core.corpus.variables import type_of
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.frequency import PER
from sweat_core.passages.over_time import Timeline, timeline
from sweat_core.passages.reporting.how_often import how_often_in_time
from sweat_core.passages.reporting.trend_chart import timeline_chart
from sweat_core.passages.reporting.trend_doubts import (
    trend_cautions,
    trend_conclusion,
    trend_doubts,
    why_no_trend,
)
from sweat_core.passages.reporting.trend_prose import (
    slope_rows,
    timeline_legend,
    trend_allowed_for,
    trend_verdict,
)
from sweat_core.publishing.figures import SERIES, Course, Point, time_plot
from sweat_core.publishing.section import Cell, Chart, Section, TidyTable
from sweat_core.publishing.tidy import OR_CODES, STATISTICS
from sweat_core.publishing.tidy_passages import (
    BEYOND_UNCERTAINTY,
    estimated,
    gap_cells,
    uncertainty,
)
from sweat_core.reporting.doubt import Doubt
from sweat_core.stats.permutation import holm_of_tested
from sweat_core.stats.verdict import Verdict

_HEADING = "Over time"
_PRINTED = 20  # slopes a topic
_TRENDS = {
    "topic": "The topic's name",
    "column": "The column of times",
    "start": "The time of the first mention; for dates in years, so that mid-2016 is 2016.5",
    "end": "That of the last",
    "slope": "The change in tone within the groups for each unit of the column, or year of dates"
    + OR_CODES,
    **uncertainty(),
    "p_value": "Two-sided; empty if it was not tested",
    "holm_p": "Adjusted for the topics (Holm); empty if only one was tested",
    "general": "The slope outside the topic's passages; empty if there is too little there",
    "beyond": "The slope less that",
    **BEYOND_UNCERTAINTY,
    "beyond_p": "Its two-sided p, not adjusted",
    "gap_p_value": "Of any difference among the groups' slopes: that a gap widens or narrows",
    "verdict": f"{STATISTICS['verdict']}. A difference is a slope, or a gap that moves",
    "headline": STATISTICS["headline"],
    "rate_slope": f"The change in mentions in {PER:,} tokens, for each unit of the column",
    **uncertainty("rate_") | {"rate_se": "Its standard error: CR2, or pooled if that is larger"},
    "rate_p": "Two-sided, not adjusted",
}
_SLOPES = {
    "topic": "The topic's name",
    "first": "A group",
    "second": "Another group; empty in the row of the first group's own slope",
    "slope": "The first group's slope, less the second's if there is one" + OR_CODES,
    **uncertainty(),
    "p_value": "Two-sided",
    "holm_p": "For two groups, adjusted for all the pairs of this topic (Holm)",
}
_PERIODS = {
    "topic": "The topic's name",
    "group": "The group's name",
    "period": "The period's name",
    "period_no": "Its number, from 1",
    "mentions": "The topic's mentions in that group and period",
    "units": "The sources that have any",
    "rate": f"Mentions in {PER:,} tokens",
    "tone": f"Adjusted to the mix of words and covariates, but never by codes; empty with under "
    f"{FEWEST_UNITS} sources that have a tone",
    **uncertainty(),
}


class Worded(NamedTuple):
    line: Timeline
    verdict: Verdict
    headline: str
    doubts: list[Doubt]


def time_section(findings: Sequence[PassageFinding]) -> Iterator[Section]:
    if not findings[0].study.method.trend:
        return
    try:
        lines = list(map(timeline, findings))
    except SweatError:  # a question on the dates is still open
        yield Section("time", _HEADING, {"lines": [], "tested": []})
        return
    sentences = [sentence for line in lines for sentence in _sentences(line)]
    slopes = [(line.finding.name, slope_rows(line)) for line in lines]
    if any(len(rows) > _PRINTED for _, rows in slopes):
        sentences.append(f"The table has a topic's first {_PRINTED} slopes; the exports have all.")
    tables = {
        "trends": TidyTable.of(_TRENDS, _trends(lines)),
        "periods": TidyTable.of(_PERIODS, (row for line in lines for row in _periods(line))),
    }
    if len(lines[0].names) > 1:
        tables["slopes"] = TidyTable.of(_SLOPES, (row for line in lines for row in _slopes(line)))
    yield Section(
        "time",
        _HEADING,
        _facts(lines),
        sentences=list(dict.fromkeys(sentences)),
        charts=[
            Chart(
                partial(timeline_chart, line, line.periods),
                f"“{line.finding.name}”. {timeline_legend(line)}",
            )
            for line in lines
            if line.periods
        ],
        printed=[{"Topic": name} | row for name, rows in slopes for row in rows[:_PRINTED]],
        tables=tables,
    )


def _facts(lines: list[Timeline]) -> dict[str, object]:
    first, texts = lines[0], lines[0].finding.study.texts
    assert texts
    tested = [line.trend for line in lines if line.trend and line.trend.slope]
    groups = range(len(first.names)) if len(first.names) <= len(SERIES) else first.finding.compared
    courses = [
        Course(
            line.finding.name,
            [period.name for period in periods.periods],
            [[Point.of(one.tone) for one in periods.tones[group]] for group in groups],
        )
        for line in lines
        if (periods := line.periods) and any(one.tone for g in groups for one in periods.tones[g])
    ]
    return {
        "lines": [
            Worded(line, trend_conclusion(line), trend_verdict(line)[0], trend_doubts(line))
            for line in lines
        ],
        "tested": tested,
        "has_slopes": any(one.drift_p is not None for one in tested),
        "date_order": type_of(texts.grouping.types, first.times.column).form,
        "figure": courses and time_plot(courses, [first.names[group] for group in groups]),
        "hides_groups": len(groups) < len(first.names),
    }


def _sentences(line: Timeline) -> Iterator[str]:
    headline, explanation = trend_verdict(line)
    is_tested = line.trend and line.trend.slope
    yield f"{headline}. {explanation if is_tested else why_no_trend(line).why}"
    yield from filter(None, [trend_allowed_for(line), how_often_in_time(line)])
    yield from (one.why for one in trend_cautions(line))


def _trends(lines: list[Timeline]) -> Iterator[dict[str, Cell]]:
    slopes = (one.trend and one.trend.slope for one in lines)
    p_values = [slope.difference.p() if slope else None for slope in slopes]
    for line, p, holm_p in zip(lines, p_values, holm_of_tested(p_values, fewest=2), strict=True):
        row: dict[str, Cell] = {"topic": line.finding.name, "column": line.times.column}
        if (trend := line.trend) and trend.slope:
            row |= gap_cells("slope", trend.slope) | {"p_value": p, "holm_p": holm_p}
            row |= {"start": trend.extent[0], "end": trend.extent[1], "gap_p_value": trend.drift_p}
        if rate := line.rate_slope:
            row |= estimated("rate_slope", rate, "rate_") | {"rate_p": rate.p()}
        verdict = trend_conclusion(line).value
        yield row | {"verdict": verdict, "headline": trend_verdict(line)[0]}


def _slopes(line: Timeline) -> Iterator[dict[str, Cell]]:
    if not ((trend := line.trend) and trend.slope):
        return
    names, topic = line.names, {"topic": line.finding.name}
    for group, (slope, *_) in trend.slopes.items():
        yield {**topic, "first": names[group], "p_value": slope.p(), **estimated("slope", slope)}
    for (first, second), drift in trend.drifts.items():
        pair = {"first": names[first], "second": names[second]}
        slope, holm_p = drift.slope.difference, drift.holm_p
        yield {**topic, **pair, "p_value": slope.p(), "holm_p": holm_p, **estimated("slope", slope)}


def _periods(line: Timeline) -> Iterator[dict[str, Cell]]:
    if not (periods := line.periods):
        return
    for name, row, rates in zip(line.names, periods.tones, line.rates.tolist(), strict=True):
        cells = zip(periods.periods, row, rates, strict=True)
        for number, (period, one, rate) in enumerate(cells, 1):
            yield {
                "topic": line.finding.name,
                "group": name,
                "period": period.name,
                "period_no": number,
                "mentions": one.mentions,
                "units": one.units,
                "rate": None if isnan(rate) else rate,
                **estimated("tone", one.tone),
            }
