"""Write the sentences that are particular to the paper's test, in plain text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from sweat_core.models.pair import Pair
from sweat_core.paper.doubts import pair_doubts
from sweat_core.paper.model_prose import pair_cautions
from sweat_core.reporting.doubt import Caution
from sweat_core.reporting.printed_number import PrintedNumber
from sweat_core.reporting.verdicts import SHARED_TERMS, Phrases, holm_cell, set_sizes, stated_p
from sweat_core.reporting.word_status import Reason, may_be_slips, plain_reason
from sweat_core.stats.standing import Standing
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import Study
from sweat_core.wording import format_d, format_p, p_equals
from sweat_core.words.matching import near_spellings
from sweat_core.words.refinement import Candidate, Screened, Status

if TYPE_CHECKING:
    from sweat_core.paper.analysis import PaperFinding

SCALE_CAUTION = (
    "The axis adapts to each result, so do not compare these bars between topics or studies. "
    "Compare effect sizes instead."
)


def phrases(finding: PaperFinding) -> Phrases:
    statistics, alpha, shuffles = finding.observed, finding.study.alpha, finding.shuffles
    d, score = format_d(statistics.effect_size), f"{statistics.score:z.3f}"
    numbers = f"effect size {d}, {stated_p(finding)}"
    if shuffles and not shuffles.are_too_few(alpha):
        numbers += f", shuffled {p_equals(shuffles.p_value, alpha)}"
    p = PrintedNumber(
        format_p(statistics.p_value, alpha), remark=" (sampled)" * (not statistics.exact)
    )
    standing = statistics.standing
    return Phrases(
        subject="These words",
        neither="hardly either way",
        numbers=numbers,
        size=f"score {score}, effect size {d}",
        elsewhere=f"on “{finding.name}”, {_and_on_other_words(standing)}" if standing else "",
        context=[_against_placebos(standing, finding.verdict)],
        cells={
            "SWEAT": PrintedNumber(score),
            "Effect size": PrintedNumber(d),
            "p": p,
            **holm_cell(finding),
        },
    )


def _and_on_other_words(standing: Standing) -> str:
    """End the headline of a general difference with its second fact."""
    if standing.is_extreme:
        return "and even more so on other words"
    if abs(standing.mean_score) > abs(standing.score - standing.mean_score):
        return "and about as much on other words"
    return "but not clearly more than on other words"


def _against_placebos(standing: Standing | None, verdict: Verdict) -> str:
    """Explain the part that placebo topics have in a verdict. It may have none."""
    if not (standing and verdict.finds_difference):
        return ""
    placebos = f"{standing.as_extreme} of {standing.placebos} groups of other words"
    if verdict.claims_topic:
        return f"That stands out: it is matched by {placebos}."
    scores = f"The topic scores {standing.score:z.2f}, and other words {standing.mean_score:z.2f}"
    if standing.is_extreme:
        return f"{scores} on average."
    return (
        f"{scores} on average, but {placebos} lie as far from that average, one way or the other. "
        "So the gap may not be special to this topic."
    )


def details(finding: PaperFinding) -> dict[str, str]:
    statistics, study = finding.observed, finding.study
    counting = "exact, over all" if statistics.exact else f"sampled with seed {study.seed}, over"
    return {
        "SWEAT score": f"{statistics.score:z.6f}",
        **{
            f"Cumulative association in {name}": f"{total:z.6f}"
            for name, total in zip(study.names, statistics.sums, strict=True)
        },
        "Effect size (pooled d, as in the paper)": format_d(statistics.effect_size),
        "WEAT-style effect size": format_d(statistics.weat_effect_size),
        "p": f"{statistics.p_value:.6g} ({counting} {statistics.splits:,} splits)",
    } | set_sizes(finding)


def glossary(study: Study) -> dict[str, str]:
    (a, b), first = study.pole_names, study.names[0]
    return {
        "SWEAT": f"is above 0 where the topic is nearer “{a}”, relative to “{b}”, in {first}.",
        "Effect size": "is that gap in standard deviations.",
        "p": "is how often shuffling the words' values between the corpora gives such a gap.",
    } | SHARED_TERMS


def cautions(finding: PaperFinding) -> Iterator[Caution]:
    alpha, shuffles = finding.study.alpha, finding.shuffles
    if finding.stands_in:
        yield Caution(
            "no_texts",
            "The texts are not at hand, so this is the paper's test alone. The study's own verdict "
            "is that of the test by passages, and may differ.",
        )
    if finding.shuffle_problem:
        yield finding.shuffle_problem
    if shuffles and shuffles.are_too_few(alpha):
        yield Caution(
            "few_shuffles",
            f"The score lies beyond all {shuffles.replicates} shuffles, but those are too few to "
            f"confirm anything at {alpha:g}.",
            "Add more.",
        )
    yield from pair_cautions(finding.pair, finding.study)


def pair_warnings(pair: Pair, study: Study) -> list[Caution]:
    """Give the warnings that hold for any topic."""
    return [*(one.caution for one in pair_doubts(pair, study)), *pair_cautions(pair, study)]


def reasons(
    screened: Screened, pair: Pair, names: Sequence[str], *, quoting: bool = True
) -> Iterator[tuple[Candidate, Reason]]:
    """Pair each word with the reason for its status, or for the flag that a filter gave it."""
    slips = may_be_slips(screened) if quoting else set()
    for one in screened.candidates:
        if one.status is Status.MISSING:
            where = names[one.forms[0] is not None] if any(one.forms) else "both models"
            is_slip = one.word in slips and not any(one.forms)
            near = near_spellings(pair, one.word) if is_slip else []
            yield one, Reason(f"missing from {where}", near=near)
        elif one.kept and one.flag:
            flagged = filter_reason(one._replace(status=one.flag), names, quoting)
            yield one, flagged._replace(summary=f"kept, but {flagged.summary}")
        else:
            yield one, filter_reason(one, names, quoting)


def filter_reason(candidate: Candidate, names: Sequence[str], quoting: bool = True) -> Reason:
    if candidate.status is Status.RARE and (zipf := candidate.zipf):
        return Reason("too rare", f"Zipf {min(zipf):.2f} in {names[zipf[0] > zipf[1]]}")
    if candidate.status is Status.UNSTABLE and candidate.lands_on and quoting:
        landings = zip(candidate.lands_on[::-1], candidate.forms, names, strict=True)
        turns = [f"“{other}” in {name}" for other, form, name in landings if other != form]
        return Reason("unstable", f"turns into {' and '.join(turns)}")
    return plain_reason(candidate)
