"""Run a check of either test, and make its answer heed the finding's doubts."""

from collections.abc import Callable
from dataclasses import replace
from types import ModuleType

from sweat_core.errors import SweatError
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.finding import Finding


def heeding_doubts(
    finding: Finding, checks: list[Check], *, retrained: bool = False
) -> list[Check]:
    """Keep checks from reassuring under an inconclusive verdict. Each keeps its numbers.

    Those that the user waited for keep their answers too, below the verdict.
    """
    if not (found := finding.doubts):
        return checks
    brief = f"The verdict is inconclusive whatever this check shows, since {found[0].brief}."

    def heeding(check: Check) -> Check:
        if retrained:
            return replace(check, brief=brief, detail=check.answer)
        return Check(key=check.key, question=check.question, brief=brief, numbers=check.numbers)

    return [heeding(one) if one.was_run and one.key != found[0].code else one for one in checks]


def attempt(question: ModuleType, run: Callable[[], Check]) -> Check:
    """Run a module's check. One that these words or data do not allow answers with the reason."""
    try:
        return run()
    except SweatError as error:
        return Check(key=question.KEY, question=question.QUESTION, brief=str(error))
