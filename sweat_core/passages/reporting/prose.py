"""Write the sentences that are particular to the test by passages, in plain text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sweat_core.models.texts_record import SAME_TEXTS
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.fit import GroupTone
from sweat_core.passages.reporting.cautions import among_pairs
from sweat_core.passages.reporting.general_tone import against_general, and_elsewhere, beyond_cell
from sweat_core.passages.reporting.reader_prose import reader_details
from sweat_core.passages.sizes import GroupSize, group_sizes, shared_texts
from sweat_core.passages.suggestions import spelled_like
from sweat_core.reporting.doubt import Caution
from sweat_core.reporting.printed_number import PrintedNumber
from sweat_core.reporting.verdicts import (
    SHARED_TERMS,
    Phrases,
    holm_cell,
    set_sizes,
    stated_p,
    with_interval,
)
from sweat_core.reporting.word_status import Reason, may_be_slips, plain_reason
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import counted, format_p, listing, p_equals, quoted
from sweat_core.words.refinement import Candidate, Screened, Status
from sweat_core.yardsticks.scales import STANDARD

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding
    from sweat_core.passages.discovery import Discovery

TONE = str(STANDARD)


def unit_name(finding: PassageFinding | Discovery) -> str:
    """Name what is counted as independent, in the singular."""
    texts = finding.study.texts
    return "source" if texts and texts.grouping.cluster else "document"


def compared_groups(finding: PassageFinding) -> list[GroupTone]:
    groups = finding.measured.groups if finding.measured else ()
    return [groups[group] for group in finding.compared] if groups else []


def evidence(finding: PassageFinding) -> str:
    """Say how much text the result rests on."""
    is_clustered = unit_name(finding) != "document"
    half = "Tested on the half that the search never saw. "
    return half * (finding.topic.wordset.searched == "half") + "; ".join(
        f"{group.name}: {counted(group.mentions, 'mention')} in "
        f"{counted(group.documents, 'document')}"
        + f", from {counted(group.units, unit_name(finding))}"
        * is_clustered
        for group in compared_groups(finding)
    )


def why_not_compared(finding: PassageFinding) -> Caution:
    """Say why there is no test, although the topic and the poles all have words."""
    groups, units = compared_groups(finding), f"{unit_name(finding)}s"
    if finding.unread:
        return Caution("unread", finding.problem)
    if finding.problem or not groups:
        return Caution("not_measured", finding.problem)
    if len(groups) == 1:
        step = "Choose the column that says which each text is in."
        return Caution("no_groups", "There are no groups to compare.", step)
    if shared_texts(finding.passages.prepared, finding.design, finding.compared) >= SAME_TEXTS:
        why = "Both groups hold the same texts, or mostly so."
        return Caution("same_texts", why, "Check the files and the groups.")
    if any(group.units < FEWEST_UNITS for group in groups):
        why = (
            f"A test needs mentions from at least {FEWEST_UNITS} independent {units} in each group."
        )
        return Caution("few_units", f"{why} {evidence(finding)}.", _more_units(finding))
    if finding.fit and min(finding.fit.units[[*finding.compared]]) < FEWEST_UNITS:
        why = f"The reader's sample has fewer than {FEWEST_UNITS} {units} of one group."
        return Caution("few_read", why, "Have it read all the mentions.")
    if any(group.comparable < FEWEST_UNITS for group in groups):
        counts = " and ".join(f"{group.comparable} in {group.name}" for group in groups)
        return Caution(
            "different_words",
            f"The groups use different words of this topic. A test needs {FEWEST_UNITS} {units} a "
            f"group that use words in common, and there are {counts}.",
            "Add words that both use.",
        )
    if finding.fit and not finding.fit.shares_terms(*finding.compared):
        why = "These two groups use no word of this topic in common."
        return Caution("different_words", why, "Add words that both use.")
    if controls := finding.study.method.controls:
        return Caution(
            "confounded",
            f"Among these mentions, {quoted(controls)} cannot be told from the group, or the tones "
            "do not vary.",
            "Add words to the topic, or allow for other columns.",
        )
    step = "Add words to the " + "poles or to the " * finding.yardstick.uses_pole_words + "topic."
    return Caution("equal_tones", "The tones of these mentions do not vary.", step)


def _more_units(finding: PassageFinding) -> str:
    """Advise how to get more units. No word helps if all the texts have too few sources."""
    assert finding.study.texts
    grouping, passages = finding.study.texts.grouping, finding.passages
    sizes = group_sizes(passages.prepared, passages.design(finding.study))
    is_short = any(sizes[group].units < FEWEST_UNITS for group in finding.compared)
    if is_short and grouping.finds_cluster and grouping.cluster:
        return (
            f"Add texts from more sources. If “{grouping.cluster}” only parts independent texts "
            "into batches, choose no source column instead."
        )
    return "Add words to the topic, or more texts."


def size_cautions(sizes: Sequence[GroupSize], cluster: str) -> list[str]:
    """Warn of the groups that no topic could be tested in."""
    if not (few := [f"{one.name} has {one.units}" for one in sizes if one.units < FEWEST_UNITS]):
        return []
    units = f"different values of “{cluster}”" if cluster else "different documents"
    return [
        f"A group needs at least {FEWEST_UNITS} {units} to be tested, and {listing(few)}. "
        "Add texts, or merge groups."
    ]


def allowed_for(finding: PassageFinding) -> str:
    """Say what the covariates changed, if there are any."""
    study, after = finding.study, finding.statistics
    if not (after and (controls := study.method.controls)):
        return ""
    before = finding.without_covariates and finding.without_covariates.statistics
    if not before:
        return f"This allows for {quoted(controls)}."
    was, remains = (one.p_value <= study.alpha for one in (before, after))
    outcome = {
        (True, True): "it remains" if before.score * after.score > 0 else "it turns round",
        (True, False): "it is no longer detected",
        (False, True): "only then is it detected",
        (False, False): "none is detected either way",
    }[was, remains]
    return f"{moved_by(controls, 'difference', before.score, after.score)}: {outcome}."


def moved_by(controls: Sequence[str], what: str, before: float, after: float) -> str:
    """Say how allowing for the covariates moves a number.

    >>> moved_by(["age"], "gap", 0.312, 0.308)
    'Allowing for “age” leaves the gap at 0.31'
    """
    old, new = f"{before:z.2f}", f"{after:z.2f}"
    change = f"leaves the {what} at" if old == new else f"takes the {what} from {old} to"
    return f"Allowing for {quoted(controls)} {change} {new}"


def phrases(finding: PassageFinding) -> Phrases:
    statistics, study, hedge = finding.observed, finding.study, among_pairs(finding)
    gap, (low, high) = statistics.gap, statistics.gap.difference.interval
    size = f"{statistics.score:z.2f}, 95% interval {low:z.2f} to {high:z.2f}"
    general = against_general(gap, finding.verdict, study.alpha, alternative=study.alternative)
    return Phrases(
        subject="Passages on this topic",
        neither="not clearly either way",
        numbers=f"difference {size}, {stated_p(finding)}",
        size=size,
        elsewhere=f"around “{finding.name}”, {and_elsewhere(gap)}",
        context=[general, allowed_for(finding)],
        cells={
            "Difference": PrintedNumber.of(gap.difference),
            "p": PrintedNumber(format_p(statistics.p_value, study.alpha)),
            **holm_cell(finding),
            "Beyond general tone": beyond_cell(gap),
        },
        hedge=hedge,
        is_tentative=bool(hedge) or finding.topic.wordset.searched == "all",
        has_sides=any(tone.side for tone in statistics.tones),
    )


def glossary(finding: PassageFinding) -> dict[str, str]:
    study = finding.study
    return {
        "Difference": f"is above 0 where the passages are nearer “{study.pole_names[0]}” in "
        f"{study.names[0]}, with its 95% interval. Tone is {finding.scale.unit}.",
        "p": f"is how often chance between the {unit_name(finding)}s gives such a gap.",
        "Beyond general tone": "is what is left without their gap in the rest of the texts.",
    } | SHARED_TERMS


def details(finding: PassageFinding) -> dict[str, str]:
    statistics, measure = finding.observed, finding.scale.measure.capitalize()
    difference, general, beyond = statistics.gap
    tones = zip(finding.study.names, statistics.tones, strict=True)
    return {
        **{f"{measure} in {name}": with_interval(tone) for name, tone in tones},
        "Difference": with_interval(difference),
        "Its standard error": f"{difference.standard_error:.4f}",
        "Degrees of freedom": f"{difference.degrees_of_freedom:,.1f}",
        "p": f"{statistics.p_value:.4g}",
        "Difference in the rest of the texts": with_interval(general) if general else "too little",
        "Beyond general tone": f"{with_interval(beyond)}, {p_equals(beyond.p())}",
        "Mentions": evidence(finding),
        "Yardstick": finding.yardstick.description,
    } | (reader_details(finding) or set_sizes(finding))


def set_aside(finding: PassageFinding) -> list[str]:
    """Describe the uses of the topic that are no mentions."""
    if not finding.measured:
        return []
    mentions = finding.measured.mentions
    reasons = {
        "left out by you": mentions.left_out,
        "left out for having no word around that has a tone": mentions.bare,
    }
    return [f"{counted(count, 'mention')} {why}." for why, count in reasons.items() if count]


def reasons(
    finding: PassageFinding, screened: Screened, quoting: bool
) -> Iterator[tuple[Candidate, Reason]]:
    is_pole = screened.wordset is not finding.topic.wordset
    where = "the model" if is_pole and finding.yardstick.vectors.has_vocabulary else "the texts"
    slips = may_be_slips(screened) if quoting else set()
    for one in screened.candidates:
        if one.status is Status.MISSING:
            near = spelled_like(finding.passages.counted, one.word) if one.word in slips else []
            yield one, Reason(f"missing from {where}", near=near)
        else:
            yield one, plain_reason(one)


def disagreement(finding: PassageFinding) -> str:
    """Say in one sentence why the paper's test disagrees, if it was run and does."""
    paper = finding.paper
    if not (paper and paper.statistics and finding.statistics):
        return ""
    ours, theirs = finding.verdict, paper.verdict
    found = [one.finds_difference for one in (ours, theirs)]
    if theirs is Verdict.INCONCLUSIVE:
        return f"The paper's test is inconclusive here, since {paper.doubts[0].brief}."
    if all(found) and paper.statistics.score * finding.statistics.score < 0:
        return (
            "The paper's test points the other way: it compares two models, which can differ for "
            "reasons that lie outside these passages, so read the mentions before you report this."
        )
    if ours in (theirs, Verdict.INCONCLUSIVE):
        return ""
    if all(found) and Verdict.GENERAL_DIFFERENCE in (ours, theirs):
        return (
            f"The paper's test says “{theirs}”: it finds the same gap, but sets it against other "
            "words in the models, rather than against the rest of these texts."
        )
    if all(found):
        return (
            f"The paper's test says “{theirs}”: it finds the same gap, but puts the neutral point "
            "midway between the poles, rather than at the average passage."
            if finding.scale is STANDARD
            else f"The paper's test says “{theirs}”: it finds the same gap, on another scale."
        )
    if found[0]:
        return (
            "The paper's test detects no difference: it has only one value a topic word to go by, "
            "and misses most real differences below a million words a group."
        )
    return (
        "The paper's test does find a difference: it takes the topic's words for the sample, and "
        "so leaves out the chance between documents that this test allows for."
    )
