"""Judge a trend: its verdict, its doubts and its cautions."""

from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.over_time import Timeline
from sweat_core.passages.reporting.cautions import passage_cautions
from sweat_core.passages.reporting.doubts import FEWEST_DEGREES
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.reporting.doubt import Caution, Doubt, on_thin_poles
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import counted


def trend_conclusion(line: Timeline) -> Verdict:
    """Give a trend's verdict.

    A “difference” is a shared slope, or a gap between groups that moves, beyond general tone.
    """
    if not (line.trend and line.trend.slope):
        return Verdict.NOT_TESTED
    if trend_doubts(line):
        return Verdict.INCONCLUSIVE
    alpha = line.finding.study.alpha
    found = line.trend.slope.verdict(alpha), line.trend.drift_verdict(alpha)
    return max(found, key=list(Verdict).index)


def trend_doubts(line: Timeline) -> list[Doubt]:
    finding, slope = line.finding, line.trend.slope if line.trend else None
    poles = finding.sets[1:] if finding.rests_on_word_tones else ()
    found = {
        doubt.code: doubt
        for doubt in [*line.group_doubts, *on_thin_poles(poles, "the texts use")]
        if doubt.code not in ("few_units", "same_texts")  # which concern the groups' difference
    }
    if slope and slope.difference.degrees_of_freedom < FEWEST_DEGREES:
        found["few_units"] = Doubt(
            "few_units",
            "it rests on very few sources",
            f"A few {unit_name(finding)}s carry nearly all the trend, so its interval and p are "
            "not reliable.",
            "Add words that more of them use, or more texts.",
        )
    return list(found.values())


def trend_cautions(line: Timeline) -> list[Caution]:
    if not line.trend:
        return []
    restating = (
        f"“{name}” only restates the time, so the trend does not allow for it: that would take the "
        "change itself away."
        for name in line.restating
    )
    uncoded = Caution(
        "trend_uncoded",
        f"The trend of the codes leaves out {counted(line.uncoded, 'mention')} in texts that the "
        "sample was not drawn from. The dots and the rates have them.",
    )
    return [
        *(one.caution for one in trend_doubts(line)),
        *[uncoded] * bool(line.uncoded),
        *passage_cautions(line.finding),
        *(Caution("design", note) for note in line.trend.design.notes),
        *(Caution("restates_time", why) for why in restating),
    ]


def why_no_trend(line: Timeline) -> Caution:
    if not (trend := line.trend):
        return line.finding.untested
    if line.finding.is_corrected and line.by_tone and line.by_tone.slope:
        why = "The coded sample has too few sources or times for a trend."
        return Caution("few_codes", why, "Add to the sample.")
    if len(trend.mentions) and trend.extent[0] == trend.extent[1]:
        why = f"All its mentions have the same “{line.times.column}”."
        return Caution("one_time", why, "Choose another column.")
    if not trend.has_enough:
        units = counted(trend.units, unit_name(line.finding))
        return Caution(
            "few_units",
            f"A trend needs mentions from at least {FEWEST_UNITS} independent sources, spread over "
            f"time, and there are {counted(len(trend.mentions), 'mention')} from {units}.",
            "Add words to the topic, or more texts.",
        )
    return Caution(
        "confounded",
        f"Among these mentions the tones do not vary, or “{line.times.column}” cannot be told from "
        "the groups, the topic's words or what is allowed for.",
        "Add words, or change the groups.",
    )
