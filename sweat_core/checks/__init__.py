"""Can a result be trusted? One module a question; docs/checks.md has the methods.

Nothing here trains: the last two checks read what `Replicates.train` stored beside the models.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from sweat_core.analysis import Finding
from sweat_core.checks import frequency, placebo, poles, precision, shuffled, single_words
from sweat_core.checks.check import Check
from sweat_core.checks.replicates import MOST, Kind, Replicates
from sweat_core.errors import SweatError

__all__ = ["Check", "Replicates", "run_checks"]


def run_checks(
    finding: Finding, model_paths: Sequence[Path | None] = (None, None), *, most: int = MOST
) -> list[Check]:
    """Empty for a topic that could not be tested. At ``most`` that many replicates are used."""
    if finding.statistics is None:
        return []
    return live_checks(finding) + retrained_checks(finding, model_paths, most=most)


def live_checks(finding: Finding) -> list[Check]:
    """Those that need only the two models."""
    questions = single_words, poles, placebo, frequency
    return [_attempt(question, partial(question.check, finding)) for question in questions]


def retrained_checks(
    finding: Finding, model_paths: Sequence[Path | None], *, most: int = MOST
) -> list[Check]:
    stored = cache(partial(Replicates.of, finding.pair, model_paths))

    def control() -> Check:
        return shuffled.check(finding, stored().draws(Kind.SHUFFLED, most))

    def intervals() -> Check:
        return precision.check(finding, stored().draws(Kind.RESAMPLED, most), stored().clusters)

    return [_attempt(shuffled, control), _attempt(precision, intervals)]


def _attempt(question: ModuleType, run: Callable[[], Check]) -> Check:
    try:
        return run()
    except SweatError as error:
        return Check(key=question.KEY, question=question.QUESTION, brief=str(error))
