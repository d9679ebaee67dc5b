"""Provide what the checks that leave out words and units share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from sweat_core.passages.checks.trials import Subject, Trial, as_rows, figure
from sweat_core.reporting.checks.phrases import changes, from_to, hinging
from sweat_core.stats.permutation import Values

_DRAWN, _NAMED = 8, 5


def strongest(influence: Values, count: int) -> list[int]:
    return np.argsort(-np.abs(influence), kind="stable")[:count].tolist()


def _by_effect(subject: Subject, trials: Sequence[Trial]) -> list[Trial]:
    return sorted(trials, key=lambda one: (one.agrees, -abs(one.score - subject.result.score)))


def drawn(subject: Subject, trials: Sequence[Trial]) -> list[Trial]:
    """Choose the trials to draw: those that change the verdict or move the difference most."""
    trials = _by_effect(subject, trials)
    tested = [one for one in trials if one.interval]
    movers = sorted(tested, key=lambda one: -abs(one.score - subject.result.score))
    return trials[:_DRAWN] + [one for one in movers[:1] if one not in trials[:_DRAWN]]


def answer(subject: Subject, trials: Sequence[Trial], noun: str, total: int) -> dict[str, Any]:
    """Sum up the omissions that were tried, out of ``total``, as the fields of a `Check`."""
    result, trials = subject.result, _by_effect(subject, trials)
    decisive = {one.name: one.verdict for one in trials if not one.agrees}
    tested = [one for one in trials if one.interval]
    differences = [one.score for one in tested]
    span = [min(differences), max(differences)] if tested else None
    detail = changes(decisive, _NAMED)
    if tested:
        mover = max(tested, key=lambda one: abs(one.score - result.score))
        detail += (
            f"The difference moves most without {mover.name}: from {result.score:z.2f} to "
            f"{mover.score:z.2f} (interval {from_to(mover.interval)}). "
        )
    if len(decisive) > 1 and all(_is_slight(one, result) for one in trials):
        detail += "No one of them moves it much: the result simply lies near the threshold. "
    if len(trials) < total:
        detail += f"We tried the {len(trials)} of {total:,} {noun}s that pull hardest"
        detail += ", so others may decide too." if decisive else "."
    shown = [one._replace(name=f"without {one.name}") for one in drawn(subject, trials)]
    return {
        "brief": hinging(decisive, result.verdict, noun, named=True),
        "detail": detail.strip(),
        "numbers": {
            "difference_range": span,
            "decisive": list(decisive),
            "tried": len(trials),
            "of": total,
            "omissions": as_rows(trials),
        },
        "draw": partial(figure, subject.finding.study, result, shown),
    }


def _is_slight(trial: Trial, result: Trial) -> bool:
    return bool(trial.interval) and abs(trial.score - result.score) < abs(result.score) / 4
