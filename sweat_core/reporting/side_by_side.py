"""Present all groups at once, in words and as dots with intervals."""

from typing import TYPE_CHECKING

from sweat_core.reporting.all_groups import AllGroups, PairTest
from sweat_core.reporting.style import GREY, POLE_COLOURS, axis, figure, label, named_rows
from sweat_core.reporting.verdicts import with_interval
from sweat_core.stats.verdict import WEAK, Verdict
from sweat_core.wording import counted, p_equals

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


def all_groups_verdict(all_groups: AllGroups) -> tuple[str, str]:
    """Word the verdict as a headline and its explanation."""
    study, topic = all_groups.finding.study, f"“{all_groups.finding.name}”"
    if all_groups.untested:
        return f"{topic} was not tested", str(all_groups.untested)
    if len(all_groups.names) == 2:
        return all_groups.finding.headline, all_groups.finding.explanation
    if all_groups.p_value is None:
        return f"{topic} has no test of all groups at once", "Its pairs can still be compared."
    groups = f"{sum(map(bool, all_groups.tones))} groups"
    test = f"Test of any difference: {p_equals(all_groups.p_value, study.alpha)}."
    match all_groups.verdict:
        case Verdict.INCONCLUSIVE:
            return f"Inconclusive on {topic}", test
        case Verdict.NO_DIFFERENCE:
            headline = f"No difference detected among the {groups} on {topic}"
            if min(all_groups.p_value, all_groups.pairs[0].holm_p) <= WEAK:
                headline = f"Only weak evidence that the {groups} differ, on {topic} or in general"
            return headline, (
                f"{test} The threshold is {study.alpha:g}. That does not show that they are alike: "
                "see how wide the intervals are."
            )
        case Verdict.GENERAL_DIFFERENCE:
            elsewhere = all_groups.terms.elsewhere.format(all_groups.finding.name)
            return f"The {groups} differ {elsewhere}", f"{test} {all_groups.terms.general}"
        case Verdict.POLARIZATION:
            return f"The {groups} are polarized on {topic}", f"{_clearest(all_groups)} {test}"
    return f"The {groups} differ on {topic}", f"{_clearest(all_groups)} {test}"


def _clearest(all_groups: AllGroups) -> str:
    if not (clear := all_groups.clear_pairs):
        return "No single pair is clear on its own."
    first, second = all_groups.names[clear[0].first], all_groups.names[clear[0].second]
    return (
        f"The topic is nearer “{all_groups.finding.study.pole_names[0]}” in {first} "
        f"than in {second}, "
        f"the clearest gap. Pairs that differ on it: {len(clear)} of {len(all_groups.pairs)}."
    )


def pair_line(all_groups: AllGroups, pair: PairTest) -> tuple[str, str]:
    """Name the two groups, and give their numbers."""
    gap = f"{pair.difference:.{2 if pair.interval else 3}f}"
    p = p_equals(pair.holm_p, all_groups.finding.study.alpha)
    return f"{all_groups.names[pair.first]} above {all_groups.names[pair.second]}", f"by {gap}, {p}"


def all_groups_chart(all_groups: AllGroups) -> "Figure":
    """Draw a row a group, the nearest to pole A on top. One with too few texts has no dot."""
    tones, (a, b) = all_groups.tones, map(label, all_groups.finding.study.pole_names)
    order = sorted(range(len(tones)), key=lambda g: -t.value if (t := tones[g]) else float("inf"))
    if (texts := all_groups.finding.study.texts) and texts.grouping.cuts:
        order = sorted(order)  # periods stand in the order of time
    counts = [counted(count, "mention") for count in all_groups.mentions]
    traces = [
        {
            "type": "scatter",
            "mode": "markers",
            "x": [tone.value],
            "y": [row],
            "error_x": {"array": [tone.interval[1] - tone.value], "width": 0, "thickness": 3}
            | {"color": (colour := (GREY, *POLE_COLOURS)[tone.side])},
            "marker": {"color": colour, "size": 13},
            "hovertext": [f"<b>{label(all_groups.names[group])}</b>: {with_interval(tone)}"],
            "hoverinfo": "text",
        }
        for row, group in enumerate(order)
        if (tone := tones[group])
    ]
    tallies = [
        {"text": counts[group] + ": too few" * (not tones[group]), "x": 1, "xref": "paper"}
        | {"y": row, "xanchor": "left", "showarrow": False, "font": {"size": 12}}
        for row, group in enumerate(order if counts else ())
    ]
    what = all_groups.terms.measure
    return figure(
        traces,
        height=max(110 + 40 * len(tones), 220),
        showlegend=False,
        margin={"l": 10, "r": (110 if all(tones) else 150) if tallies else 10, "t": 28, "b": 56},
        xaxis=axis(f"← {b} · {what} · {a} →", zeroline=True, rangemode="tozero"),
        yaxis=named_rows([all_groups.names[group][:40] for group in order]),
        annotations=tallies,
    )
