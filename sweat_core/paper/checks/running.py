"""Run the checks of the paper's test.

Nothing here trains: the last two checks read what `Replicates.train` stored beside the models.
So no answer needs storing: the same study and replicates always give the same ones.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial

from sweat_core.caching import cached_while_alive
from sweat_core.errors import SweatError
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import NO_PATHS, ModelPaths, PaperFinding, Shuffles, analyse
from sweat_core.paper.checks import frequency, placebo, poles, precision, shuffled, single_words
from sweat_core.paper.checks.replicates import (
    FEWEST_REPLICATES,
    MOST_REPLICATES,
    ReplicateKind,
    Replicates,
)
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.running import attempt, heeding_doubts
from sweat_core.reporting.doubt import Caution
from sweat_core.study.value import Study

RETRAINED_QUESTIONS = shuffled.QUESTION, precision.QUESTION
_PARTED = Caution(
    "parted_copies",
    "The stored replicates took repeated texts for independent ones, which understates chance.",
    "Delete them, and retrain.",
)


def run_checks(
    finding: PaperFinding, model_paths: ModelPaths = NO_PATHS, *, most: int = MOST_REPLICATES
) -> list[Check]:
    """Run all the checks of a finding, on no more than ``most`` replicates."""
    if not finding.statistics:
        return []
    return live_checks(finding) + retrained_checks(finding, model_paths, most=most)


def live_checks(finding: PaperFinding) -> list[Check]:
    """Run the checks that need no retraining."""
    questions = (single_words, poles, placebo, frequency) if finding.statistics else ()
    return heeding_doubts(finding, [attempt(one, partial(one.check, finding)) for one in questions])


def retrained_checks(
    finding: PaperFinding, model_paths: ModelPaths, *, most: int = MOST_REPLICATES
) -> list[Check]:
    stored = cache(partial(Replicates.of, finding.pair, model_paths))

    def cautioned(check: Check) -> Check:
        return replace(check, brief=check.brief + f" {_PARTED}" * stored().part_copies)

    def null() -> Check:
        return cautioned(shuffled.check(finding, stored().draws(ReplicateKind.SHUFFLED, most)))

    def intervals() -> Check:
        draws = stored().draws(ReplicateKind.RESAMPLED, most)
        return cautioned(precision.check(finding, draws, stored().clusters))

    return heeding_doubts(
        finding, [attempt(shuffled, null), attempt(precision, intervals)], retrained=True
    )


def answers(finding: PaperFinding) -> list[Check]:
    paths = tuple(finding.model_paths)
    stock = Replicates.stock(finding.pair, paths)
    return _answers(finding.pair, finding.alone, finding.shuffles, paths, stock)


@cached_while_alive(maxsize=64)
def _answers(
    pair: Pair, study: Study, shuffles: Shuffles | None, model_paths: ModelPaths, _stock: object
) -> list[Check]:
    finding = replace(analyse(pair, study)[0], shuffles=shuffles)
    return [replace(check, draw=None) for check in run_checks(finding, model_paths)]


def with_shuffles(
    findings: Sequence[PaperFinding], model_paths: ModelPaths, *, most: int = MOST_REPLICATES
) -> list[PaperFinding]:
    """Add the outcome of any shuffles stored beside the models, which the verdict heeds."""
    paths = tuple(model_paths)
    stock_of = cache(partial(Replicates.stock, model_paths=paths))

    def heeding(one: PaperFinding) -> PaperFinding:
        if stock := stock_of(one.pair):
            shuffles, problem = _shuffles(one.pair, one.alone, paths, most, stock)
            one = replace(one, shuffles=shuffles, shuffle_problem=problem)
        return replace(one, model_paths=paths)

    return list(map(heeding, findings))


@cached_while_alive(maxsize=64)
def _shuffles(
    pair: Pair, study: Study, model_paths: ModelPaths, most: int, _stock: object
) -> tuple[Shuffles | None, Caution | None]:
    [finding] = analyse(pair, study)
    try:
        replicates = Replicates.of(pair, model_paths)
        stored = min(replicates.stored(ReplicateKind.SHUFFLED), most)
        if finding.statistics is None or stored < FEWEST_REPLICATES:
            return None, None
        null = shuffled.shuffled_null(finding, replicates.draws(ReplicateKind.SHUFFLED, most))
    except SweatError as error:
        return None, Caution("no_control", "The shuffled null could not be heeded.", str(error))
    return null.outcome(study.alternative), _PARTED if replicates.part_copies else None
