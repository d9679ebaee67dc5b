"""Test against the shuffled null (Dubossarsky et al. 2017): retrain with the labels shuffled."""

import math
from itertools import compress
from typing import NamedTuple

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.paper.analysis import PaperFinding, Shuffles
from sweat_core.paper.checks.retraining import Draws
from sweat_core.reporting.checks import drawing
from sweat_core.reporting.checks.check import Check
from sweat_core.stats.permutation import TIE, Alternative, Values
from sweat_core.stats.score import Vectors
from sweat_core.stats.variants import as_extreme, scores
from sweat_core.wording import counted, p_equals, some

KEY, QUESTION = "shuffled_control", "Is it more than chance between documents?"


class ShuffledNull(NamedTuple):
    score: float
    shuffles: Values
    left_out: list[str]

    def outcome(self, alternative: Alternative = "two-sided") -> Shuffles:
        return Shuffles(len(self.shuffles), as_extreme(self.score, self.shuffles, alternative))


def shuffled_null(finding: PaperFinding, draws: Draws) -> ShuffledNull:
    """Score the topic in the real models and in each shuffle.

    A word that is too rare in any shuffle is left out of all, and out of the score too.

    Had only the shuffles lacked words, the score could stand out from them for that alone.
    """
    forms = [one.forms(0) for one in finding.sets]
    present = [draws.always_has(words) for words in forms]
    left_out = []
    for screened, has in zip(finding.sets, present, strict=True):
        if not has.any():
            raise SweatError(
                f"Each word of “{finding.name_of(screened)}” is too rare to be trained in at "
                "least one shuffle. Choose commoner words."
            )
        left_out += list(compress(screened.words, ~has))
    first, second = (
        Vectors(*(rows[has] for rows, has in zip(finding.vectors(side), present, strict=True)))
        for side in (0, 1)
    )
    words = (list(compress(*both)) for both in zip(forms, present, strict=True))
    score = float(np.sum(first.associations() - second.associations()))
    return ShuffledNull(score, scores(draws.associations(*words)), left_out)


def shuffles_needed(alpha: float) -> int:
    """Return the fewest shuffles with which p can reach alpha.

    >>> shuffles_needed(0.05), shuffles_needed(0.01), shuffles_needed(0.03)
    (19, 99, 33)
    """
    return math.ceil(1 / alpha - 1e-9) - 1


def check(finding: PaperFinding, draws: Draws) -> Check:
    score, shuffles, left_out = found = shuffled_null(finding, draws)
    alpha, alternative, count = finding.study.alpha, finding.study.alternative, len(shuffles)
    outcome = found.outcome(alternative)
    extreme, p = outcome.as_extreme, outcome.p_value
    spread = shuffles.std(ddof=1)
    distance = float((score - shuffles.mean()) / spread) if spread > TIE else None

    p_text = "one-sided " * (alternative != "two-sided") + p_equals(p, alpha)
    brief = f"The score lies beyond all {count} shuffles ({p_text})."
    if extreme:
        brief = f"The score is matched or passed by {extreme} of {count} shuffles ({p_text})."
    if p <= alpha:
        meaning = f"At the threshold of {alpha:g}, that is more than chance."
    elif extreme:
        meaning = f"At the threshold of {alpha:g}, chance cannot be ruled out."
    else:
        meaning = (
            f"No smaller p is possible with {count} shuffles: reaching the threshold of {alpha:g} "
            f"takes {shuffles_needed(alpha):,}."
        )
    far = "" if distance is None else f"It is {abs(distance):.1f} SD from their mean. "
    rare = (
        f" All these scores leave out {counted(len(left_out), 'word')} that some shuffles have "
        f"too rarely: {some(left_out)}. Without those, the score is {score:z.2f}."
    )
    hover = [f"shuffle {number}: {value:z.2f}" for number, value in enumerate(shuffles, 1)]
    return Check(
        key=KEY,
        question=QUESTION,
        brief=brief,
        detail=far + meaning + rare * bool(left_out),
        method="Each dot is the score after the documents, or their sources, were dealt into the "
        "two groups at random and both models were trained again: what no difference looks like. "
        "SD is their standard deviation. Corpora that differ in anything, such as period or style, "
        "can pass this check on any topic, so read it with the placebo topics.",
        numbers={
            "p_value": p,
            "replicates": count,
            "as_extreme": extreme,
            "distance_in_sd": distance,
            "score": score,
            "scores": shuffles.tolist(),
            "left_out": left_out,
        },
        draw=lambda: drawing.among(finding.study, finding.name, score, shuffles, hover, "shuffles"),
    )
