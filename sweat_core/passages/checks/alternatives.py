"""Provide what the checks of other poles and of other settings share."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from sweat_core.errors import SweatError
from sweat_core.passages.checks.trials import Poles, Subject, Trial, as_rows, figure
from sweat_core.reporting.checks.phrases import from_to, holding
from sweat_core.stats.verdict import Verdict
from sweat_core.words.refinement import Screened, set_aside_ambiguous


def apart(subject: Subject, poles: Iterable[Screened]) -> Poles:
    """Return the poles' terms, without those of the topic and those that are in both poles."""
    topic = set(subject.measured.mentions.terms)
    a, b = (
        tuple(term for term in pole.forms(0) if term not in topic)
        for pole in set_aside_ambiguous(list(poles))
    )
    return a, b


def answer(subject: Subject, trials: Sequence[Trial], noun: str, key: str) -> dict[str, Any]:
    """Sum up the trials as the fields of a `Check`. ``noun`` has a place for its plural's s."""
    result, tested = subject.result, [one for one in trials if one.interval]
    if not tested:
        raise SweatError(f"There are no other {noun.format('s')} under which this can be tested.")
    differences = [one.score for one in tested]
    same = sum(difference * result.score > 0 for difference in differences)
    return {
        "brief": holding(result.verdict, result.score, tested, noun),
        "detail": f"With them the difference is {from_to([min(differences), max(differences)])}, "
        f"against {result.score:z.2f} in the study."
        + f" It has the same sign for {same} of them."
        * (result.verdict != Verdict.NO_DIFFERENCE),
        "numbers": {key: as_rows(trials)},
        "draw": partial(figure, subject.finding.study, result, trials),
    }
