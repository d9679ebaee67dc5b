"""Word a finding's verdict as a headline, an explanation, one line and a table's cell."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from sweat_core.reporting.doubt import Caution
from sweat_core.reporting.printed_number import PrintedNumber
from sweat_core.stats.permutation import Alternative
from sweat_core.stats.regression import Estimate
from sweat_core.stats.verdict import WEAK, Verdict
from sweat_core.study.value import Study
from sweat_core.wording import format_p, p_equals

if TYPE_CHECKING:
    from sweat_core.reporting.finding import Finding, Outcome

SHARED_TERMS = {
    "Holm p": "allows for testing several topics.",
    "Associations": "name the pole that each corpus leans to, where they differ.",
}
_UNTESTED = {  # by a caution's code
    "few_units": "too few texts or sources mention it",
    "few_read": "too few mentions read",
    "few_codes": "too few codes",
    "different_words": "the groups use different words",
}
_SHOWN_AS_ZERO = 0.0005
_SLIGHT = " The lean in {} is slight, and within its standard error: only the difference is firm."
_NO_HINT = 0.2  # above this p, naming a direction would pass for a trend


class Phrases(NamedTuple):
    """Hold the parts of a verdict's sentences that only the test itself can supply."""

    subject: str  # "These words"
    neither: str  # how a neutral corpus leans
    numbers: str  # the size and p, for the explanation
    size: str  # the same without p, for one line
    elsewhere: str  # ends the headline of a general difference
    context: list[str]  # further sentences, of which some may be empty
    cells: dict[str, PrintedNumber]  # of the table
    hedge: Caution | None = None  # it ends the explanation
    is_tentative: bool = False  # then the headline says "may"
    has_sides: bool = True  # whether any corpus clearly leans to a pole


def headline(finding: Finding) -> str:
    study, topic, both = finding.study, f"“{finding.name}”", " and ".join(finding.study.names)
    if not (statistics := finding.statistics):
        return f"{topic} cannot be tested yet"
    match finding.verdict:
        case Verdict.INCONCLUSIVE:
            return f"Inconclusive on {topic}: {finding.doubts[0].brief}"
        case Verdict.POLARIZATION:
            just = ", but only just" * (statistics.neutral is not None)
            are = "may be" if finding.phrases.is_tentative else "are"
            return f"{both} {are} polarized on {topic}{just}"
        case Verdict.DIFFERENCE:
            return f"{both} {'may ' * finding.phrases.is_tentative}differ on {topic}"
        case Verdict.GENERAL_DIFFERENCE:
            higher, lower = study.names if statistics.score > 0 else study.names[::-1]
            nearer = f"More “{study.pole_names[0]}” in {higher} than in {lower}"
            return f"{nearer} {finding.phrases.elsewhere}"
    if statistics.p_value <= WEAK:
        or_general = ", or in general" * (statistics.special_p > WEAK)
        return f"Only weak evidence that {both} differ on {topic}{or_general}"
    if _is_contrary(study, statistics):
        return f"No difference detected on {topic} in the direction of the hypothesis"
    return f"No difference detected on {topic} between {both}"


def explanation(finding: Finding) -> str:
    if not finding.statistics:
        return str(finding.untested)
    if finding.doubts:
        return str(finding.doubts[0])
    said = finding.phrases
    sentences = _outcome(finding.study, finding.statistics, said), *said.context, said.hedge
    return " ".join(map(str, filter(None, sentences)))


def _is_contrary(study: Study, statistics: Outcome) -> bool:
    return study.alternative == ("less" if statistics.score > 0 else "greater")


def _outcome(study: Study, statistics: Outcome, said: Phrases) -> str:
    these, numbers, neutral = said.subject, said.numbers, statistics.neutral
    a, b = (f"“{name}”" for name in study.pole_names)
    higher, lower = study.names if statistics.score > 0 else study.names[::-1]
    gap = f"{these} sit nearer {a} in {higher} than in {lower}"
    match statistics.verdict(study.alpha):
        case Verdict.NO_DIFFERENCE if statistics.p_value <= WEAK:
            return (
                f"{gap} ({numbers}). That misses the threshold of {study.alpha:g}, so the verdict "
                f"is “{Verdict.NO_DIFFERENCE}”, which is no proof of none."
            )
        case Verdict.NO_DIFFERENCE:
            if abs(statistics.score) < _SHOWN_AS_ZERO:
                gap = f"{these} sit alike in both"
            elif _is_contrary(study, statistics):
                gap += ", which is the opposite of your hypothesis"
            elif statistics.p_value > _NO_HINT:
                gap = "The gap between them is well within what chance gives"
            else:
                gap += ", but the evidence falls short"
            return (
                f"{gap} ({numbers}; the threshold is {study.alpha:g}). "
                "That is no proof of no difference."
            )
        case Verdict.GENERAL_DIFFERENCE:
            return f"{gap} ({numbers})."
        case Verdict.POLARIZATION:
            slight = "" if neutral is None else _SLIGHT.format(study.names[neutral])
            return f"{these} lean {a} in {higher} and {b} in {lower} ({numbers}).{slight}"
        case _ if neutral is not None:
            return (
                f"{these} lean {(a, b)[statistics.sums[1 - neutral] < 0]} in "
                f"{study.names[1 - neutral]}, and {said.neither} in {study.names[neutral]} "
                f"({numbers})."
            )
        case _ if not said.has_sides:
            return f"{gap} ({numbers}), though neither clearly leans to a pole."
    side = a if sum(statistics.sums) > 0 else b
    more, less = (higher, lower) if side == a else (lower, higher)
    return (
        f"{these} lean {side} in both, but more so in {more} than in {less} ({numbers}). "
        "That is a difference of degree, not polarization."
    )


def stated_p(finding: Finding) -> str:
    """Word a tested topic's p, with the hypothesis if that is one-sided."""
    study = finding.study
    p = p_equals(finding.observed.p_value, study.alpha)
    if study.alternative == "two-sided":
        return p
    return f"one-sided {p} for “{hypothesis(study, study.alternative)}”"


def holm_cell(finding: Finding) -> dict[str, PrintedNumber]:
    p = finding.holm_p
    return {} if p is None else {"Holm p": PrintedNumber(format_p(p, finding.study.alpha))}


def set_sizes(finding: Finding) -> dict[str, str]:
    sets = zip((finding.name, *finding.study.pole_names), finding.sets, strict=True)
    return {f"Words in “{name}”": f"{len(one.kept):,}" for name, one in sets}


def hypothesis(study: Study, alternative: Alternative) -> str:
    if alternative == "two-sided":
        return "a difference either way"
    return f"nearer {study.pole_names[0]} in {study.names[alternative == 'less']}"


def brief(finding: Finding) -> str:
    if not (statistics := finding.statistics):
        return str(finding.untested)
    numbers = f"{finding.phrases.size}, {p_equals(statistics.p_value, finding.study.alpha)}"
    return f"“{finding.name}”: {_named(finding, statistics)} ({numbers})"


def _named(finding: Finding, statistics: Outcome) -> str:
    found = finding.verdict
    is_against = found is Verdict.NO_DIFFERENCE and _is_contrary(finding.study, statistics)
    return in_words(found, statistics.p_value) + " in the expected direction" * is_against


def in_words(found: Verdict, p: float) -> str:
    """Name a verdict, with what keeps an interval that misses 0 from standing under a bare no.

    >>> in_words(Verdict.NO_DIFFERENCE, 0.03)
    'no difference detected, only weak evidence of one'
    """
    return found + ", only weak evidence of one" * (found is Verdict.NO_DIFFERENCE and p <= WEAK)


def leanings(finding: Finding, separator: str) -> str:
    """Fill Table 1's last column, which names the pole on whose side the bars put each corpus."""
    statistics, study = finding.statistics, finding.study
    if statistics is None:
        if finding.untested.code == "unread":
            return "not read yet"
        why = _UNTESTED.get(finding.untested.code) if finding.has_words else "too few words"
        return f"{Verdict.NOT_TESTED}: {why}" if why else Verdict.NOT_TESTED
    if found := finding.doubts:
        return f"{Verdict.INCONCLUSIVE}: {found[0].brief}"
    poles = [study.pole_names[total < 0] for total in statistics.sums]
    match statistics.verdict(study.alpha):
        case Verdict.POLARIZATION:
            return separator.join(map("{} ~ {}".format, study.names, poles))
        case Verdict.DIFFERENCE if (neutral := statistics.neutral) is not None:
            poles[neutral] = "neither"
            return separator.join(map("{} ~ {}".format, study.names, poles))
        case Verdict.DIFFERENCE if not finding.phrases.has_sides:
            return f"nearer {study.pole_names[0]} in {study.names[statistics.score < 0]}"
        case Verdict.DIFFERENCE:
            further = abs(statistics.sums[1]) > abs(statistics.sums[0])
            return f"both ~ {poles[further]}{separator}more so in {study.names[further]}"
    return _named(finding, statistics)


def with_interval(estimate: Estimate) -> str:
    """Format an estimate with its 95% interval.

    >>> with_interval(Estimate(0.5, 0.1, 1000))
    '0.50 [0.30, 0.70]'
    """
    return str(PrintedNumber.of(estimate))
