"""Compare all the groups of the texts on one topic."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sweat_core.corpus.grouping import Grouping, GroupOf
from sweat_core.corpus.texts import Texts
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.design import FEWEST_UNITS, MAX_COMPARED
from sweat_core.passages.overall_test import AcrossGroups
from sweat_core.passages.reporting.cautions import passage_cautions
from sweat_core.passages.reporting.doubts import group_doubts
from sweat_core.passages.reporting.general_tone import EITHER_WAY
from sweat_core.passages.reporting.prose import moved_by, unit_name
from sweat_core.reporting.all_groups import AllGroups, GroupTerms, PairTest, in_order
from sweat_core.reporting.doubt import Caution
from sweat_core.reporting.word_status import holm_cautions, word_cautions
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import quoted


def _terms(finding: PassageFinding) -> GroupTerms:
    return GroupTerms(
        finding.scale.measure,
        finding.groups_legend,
        "around “{}”, but not clearly more than elsewhere",
        f"No pair's gap clearly exceeds that in the rest of the texts. {EITHER_WAY}",
    )


def compare_groups(across: AcrossGroups) -> AllGroups:
    finding, fit, names = across.finding, across.finding.fit, across.finding.design.names
    if not (fit and fit.pairs):
        return AllGroups(
            finding, names, _terms(finding), (None,) * len(names), untested=finding.untested
        )
    verdicts = fit.pair_verdicts(finding.study.alpha)
    pairs = in_order(
        [
            PairTest(*pair, gap.value, gap.interval, gap.p(), holm_p, verdicts[pair].claims_topic)
            for pair, ((gap, *_), holm_p) in fit.pairs.items()
        ]
    )
    found = AllGroups(
        finding,
        names,
        _terms(finding),
        tuple(group.tone for group in fit.groups),
        p_value=across.p_value,
        pairs=pairs,
        mentions=tuple(group.mentions for group in finding.groups),
    )
    if len(names) == 2:
        return replace(found, verdict=finding.verdict, cautions=finding.notes)
    doubts = [one.caution for one in group_doubts(finding)]
    return replace(
        found,
        verdict=Verdict.INCONCLUSIVE if doubts and across.p_value is not None else across.verdict,
        cautions=[*doubts, *_cautions(across)],
        allowed_for=_allowed_for(across, pairs),
    )


def _cautions(across: AcrossGroups) -> Iterator[Caution]:
    finding = across.finding
    yield from passage_cautions(finding)
    for group in finding.fit.groups if finding.fit else ():
        if group.comparable < FEWEST_UNITS:
            yield Caution(
                "group_left_out",
                f"{group.name} is left out: {FEWEST_UNITS} independent {unit_name(finding)}s must "
                f"use words of the topic that another group uses too, and it has "
                f"{group.comparable}.",
            )
    if across.p_value is None:
        why = "There are too few sources to test so many groups at once."
        yield Caution("many_groups", why, "Compare fewer.")
    yield from holm_cautions(across.p_value, across.holm_p, finding.study.alpha)
    yield from word_cautions(replace(finding, holm_p=None))


def _allowed_for(across: AcrossGroups, pairs: Sequence[PairTest]) -> str:
    finding, alpha = across.finding, across.finding.study.alpha
    if not (controls := finding.study.method.controls) or across.p_value is None:
        return ""
    plain = finding.without_covariates and finding.without_covariates.fit
    if not plain or plain.overall_p is None:
        return f"This allows for {quoted(controls)}."
    outcome = {
        (True, True): "a difference remains",
        (True, False): "the difference is no longer detected",
        (False, True): "only then is a difference detected",
        (False, False): "no difference is detected either way",
    }[plain.overall_p <= alpha, across.p_value <= alpha]
    clearest, names = pairs[0], finding.design.names
    if not (before := plain.gap(clearest.first, clearest.second)):
        return f"This allows for {quoted(controls)}: {outcome}."
    whose = f" of {names[clearest.first]} over {names[clearest.second]}" * bool(pairs[1:])
    moved = moved_by(controls, f"gap{whose}", before.difference.value, clearest.difference)
    return f"{moved}: {outcome}."


def with_every_value(texts: Texts, grouping: Grouping) -> Grouping:
    """Add a group for each value that is in none, the commonest first, as far as there is room.

    Times and numbers then stand in their order.
    """
    if not grouping.column:
        return grouping
    more = [GroupOf((v,)) for v, n in grouping.unused(texts).items() if v and n >= FEWEST_UNITS]
    room = max(MAX_COMPARED - len(grouping.groups), 0)
    groups = *grouping.groups, *more[:room]
    if grouping.variable(texts).is_quantity and all(one.values for one in groups):
        by_first = {one.values[0]: one for one in groups}
        groups = tuple(by_first[value] for value in grouping.in_order(texts, by_first))
    return replace(grouping, groups=groups)
