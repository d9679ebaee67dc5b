"""Describe a topic's trend, in plain text."""

from sweat_core.passages.coding.prose import basis
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.general import Gap
from sweat_core.passages.over_time import Timeline
from sweat_core.passages.reporting.general_tone import against_general, and_elsewhere
from sweat_core.passages.reporting.prose import moved_by, unit_name
from sweat_core.passages.reporting.trend_doubts import trend_conclusion, why_no_trend
from sweat_core.passages.trend import Drift, Trend
from sweat_core.reporting.verdicts import with_interval
from sweat_core.stats.permutation import holm
from sweat_core.stats.verdict import WEAK, Verdict
from sweat_core.wording import counted, format_p, listing, p_equals, quoted


def trend_verdict(line: Timeline) -> tuple[str, str]:
    """Word the `trend_conclusion` as a headline and its explanation."""
    trend, alpha, topic = line.trend, line.finding.study.alpha, f"“{line.finding.name}”"
    if not (trend and trend.slope):
        return f"The trend of {topic} was not tested", str(why_no_trend(line))
    (start, stop), change = _moments(trend, trend.extent), _over(trend, trend.slope)
    low, high = change.difference.interval
    what = line.finding.scale.measure
    numbers = (
        f"{'Averaged over the groups, the' if line.names[1:] else 'The'} topic's {what} changes by "
        f"{change.difference.value:+z.2f} from {start} to {stop}, along a straight line (95% "
        f"interval {low:z.2f} to {high:z.2f}, {p_equals(change.difference.p(), alpha)})."
    )
    found = trend_conclusion(line)
    if found is Verdict.INCONCLUSIVE:
        return f"The trend of {topic} is inconclusive", numbers
    shared = [numbers, against_general(change, change.verdict(alpha), alpha, "change")]
    if line.finding.is_corrected:
        shared[1] = _beside_the_tone(line)
    if found.finds_difference and found is trend.drift_verdict(alpha):
        headline = f"The groups take different paths on {topic}"
        if not found.claims_topic:
            headline = f"The groups' paths part around {topic}, but not clearly more than elsewhere"
        sentences = [_movers(line, trend), _gaps(line, trend), *shared]
    else:
        headline, sentences = _on_slope(line, change, found), [*shared, _gaps(line, trend)]
    return headline, " ".join(filter(None, sentences))


def _beside_the_tone(line: Timeline) -> str:
    """Say what a corrected trend rests on, and what the tone alone gave."""
    assert line.finding.coded
    said, trend = basis(line.finding.coded), line.by_tone
    if not (trend and trend.slope):
        return said
    change = with_interval(_over(trend, trend.slope).difference)
    return f"{said} Uncorrected, the tone changes by {change}, on its own scale."


def _on_slope(line: Timeline, change: Gap, found: Verdict) -> str:
    topic, pole = line.finding.name, line.finding.study.pole_names[change.difference.value < 0]
    if found.claims_topic:
        return f"“{topic}” moves toward “{pole}” over time"
    if found.finds_difference:
        return f"The tone moves toward “{pole}” around “{topic}”, {and_elsewhere(change)}"
    if change.difference.side:
        or_general = ", or in general" * (change.special_p() > WEAK)
        return f"Only weak evidence of a trend in “{topic}”{or_general}"
    return f"No steady trend detected in “{topic}”"


def trend_allowed_for(line: Timeline) -> str:
    """Say what the covariates changed and which were passed over, if there are any."""
    passed = f"This does not allow for {quoted(line.restating)}." if line.restating else ""
    return f"{_moved_by_controls(line)} {passed}".strip()


def _moved_by_controls(line: Timeline) -> str:
    finding, trend = line.finding, line.trend
    if not (trend and trend.slope and (controls := finding.study.method.controls)):
        return ""
    plain = line.without_covariates
    if not (plain and plain.slope):
        return f"This allows for {quoted(controls)}."
    before, after = (_over(trend, slope).difference.value for slope in (plain.slope, trend.slope))
    return f"{moved_by(controls, 'change', before, after)}."


def timeline_legend(line: Timeline) -> str:
    unit, periods = unit_name(line.finding), line.periods
    zero = line.finding.uncorrected.scale.zero
    sentences = [
        f"A dot is the tone around the topic, where 0 is {zero}, and its band is a 95% interval."
    ]
    if line.finding.is_corrected:
        sentences.append("The dots are not corrected, since a period has too few codes.")
    if line.is_pooled:
        sentences.append("The groups are themselves times, so this takes all the texts together.")
    if periods and periods.splits_clusters:
        sentences.append(
            f"A period has few {unit}s, so for the bands each counts once for every "
            f"“{line.times.column}”; for the tests, only once."
        )
    if periods and not all(one.tone for row in periods.tones for one in row):
        sentences.append(f"With fewer than {FEWEST_UNITS} sources, a period is left blank.")
    if periods and periods.vague:
        sentences.append(f"Dated too roughly to be drawn: {counted(periods.vague, 'mention')}.")
    return " ".join(sentences)


def slope_rows(line: Timeline) -> list[dict[str, str]]:
    """Tabulate the shared slope, each group's own, and how each gap changes."""
    if not ((trend := line.trend) and trend.slope):
        return []
    names, per = line.names, "a year" if line.times.are_dates else f"a unit of {line.times.column}"
    lines = [("All groups" if names[1:] else "All texts", trend.slope.difference)]
    if trend.slope.general:
        lines.append(("Beyond general tone", trend.slope.beyond))
    if names[1:]:
        lines += [(names[group], slope.difference) for group, slope in trend.slopes.items()]
    slopes = [(name, slope, slope.p()) for name, slope in lines]
    adjusted = " (Holm's p)" * (len(trend.drifts) > 1)
    slopes += [
        (f"{names[a]} less {names[b]}{adjusted}", one.slope.difference, one.holm_p)
        for (a, b), one in sorted(
            trend.drifts.items(), key=lambda item: item[1].slope.difference.p()
        )
    ]
    return [
        {
            "Line": name,
            f"Change {per}": f"{slope.value:+#.2g}",
            "95% interval": "{:#.2g} to {:#.2g}".format(*slope.interval),
            "p": format_p(p, line.finding.study.alpha),
        }
        for name, slope, p in slopes
    ]


def _over(trend: Trend, slope: Gap) -> Gap:
    """Give the change from the first mention to the last."""
    span, (own, general, beyond) = trend.extent[1] - trend.extent[0], slope
    return Gap(own.times(span), general and general.times(span), beyond.times(span))


def _moments(trend: Trend, times: tuple[float, float]) -> list[str]:
    return [trend.times.moment(time, times[1] - times[0]) for time in times]


def _movers(line: Timeline, trend: Trend) -> str:
    """Name the groups whose own trend goes beyond general tone, with p adjusted for the groups."""
    study = line.finding.study
    adjusted = holm([slope.special_p() for slope in trend.slopes.values()])
    return " ".join(
        f"{line.names[group]} moves toward “{study.pole_names[slope.difference.value < 0]}” "
        f"(adjusted {p_equals(p, study.alpha)})."
        for (group, slope), p in zip(trend.slopes.items(), adjusted, strict=True)
        if p <= study.alpha
    )


def _gaps(line: Timeline, trend: Trend) -> str:
    names, alpha = line.names, line.finding.study.alpha
    if len(names) < 2:
        return ""
    if trend.drift_p is None:
        return "There are too few sources to test whether the groups drift apart."
    p = p_equals(trend.drift_p, alpha)
    thin = [name for group, name in enumerate(names) if group not in trend.slopes]
    lacking = f" Too few sources for a line of their own: {listing(thin)}." * bool(thin)
    if alpha < trend.drift_p <= WEAK:
        return f"There is only weak evidence that a gap between the groups moves ({p}).{lacking}"
    if trend.drift_p > alpha:
        return f"No widening or narrowing of a gap between the groups was detected ({p}).{lacking}"
    clear = {pair: drift for pair, drift in trend.drifts.items() if drift.holm_p <= alpha}
    if not clear:
        return f"They change at different rates ({p}), though no one gap clearly widens.{lacking}"
    (first, second), drift = max(
        clear.items(),
        key=lambda item: (item[1].special_p <= alpha, abs(item[1].slope.difference.value)),
    )
    story = _story(trend, drift, names[first], names[second])
    story += ", but not clearly more than elsewhere" * (drift.special_p > alpha)
    if len(trend.slopes) == 2:
        return f"{story} ({p}).{lacking}"
    counts = f"{len(clear)} of the {len(trend.drifts)} gaps between them"
    return f"They change at different rates ({p}), and that moves {counts}. {story}.{lacking}"


def _story(trend: Trend, drift: Drift, first: str, second: str) -> str:
    start, stop = _moments(trend, drift.times)
    sign = 1 if max(drift.gaps, key=abs) > 0 else -1  # so that the wider end is positive
    before, after = (sign * gap for gap in drift.gaps)
    upper, lower = (first, second)[::sign]
    verb = "widens" if after > before else "narrows"
    if -3 * min(before, after) > max(before, after):
        verb = "turns round"
    return (
        f"The gap of {upper} over {lower} {verb}, from {before:z.2f} in {start} to {after:z.2f} "
        f"in {stop}"
    )
