"""Word a verdict whose numbers the learner can move, for both courses."""

from sweat_core.reporting.finding import Finding, Outcome
from sweat_core.reporting.verdicts import in_words
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import p_equals


def reading_of(
    finding: Finding, statistics: Outcome, size: str, reasons: dict[Verdict, str], *, moved: bool
) -> str:
    """Word the verdict of these statistics. Until they are moved, it heeds the study's doubts."""
    alpha, found = finding.study.alpha, finding.doubts
    numbers, verdict = f"{size}, {p_equals(statistics.p_value, alpha)}", statistics.verdict(alpha)
    if found and not moved:
        return f"The real data: {numbers}. Inconclusive, whatever p is: {found[0].brief}."
    case = "What if" + ", with no doubt in the way" * bool(found) if moved else "The real data"
    words = in_words(verdict, statistics.p_value).capitalize()
    return f"{case}: {numbers}. {words}: {reasons[verdict]}."
