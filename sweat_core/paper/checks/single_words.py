"""Leave each topic and pole word out in turn."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from plotly.graph_objects import Figure

from sweat_core.errors import SweatError
from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.checks import drawing
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.phrases import (
    NONE_TO_LEAVE_OUT,
    ONE_WORD,
    REPORT_A_WORD,
    ROLES,
    changes,
    defined,
    from_to,
    hinging,
)
from sweat_core.reporting.style import Trace, named_rows
from sweat_core.stats.permutation import Values, permutation_p, smallest_p
from sweat_core.stats.variants import effect_sizes, extremeness, scores
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import Study
from sweat_core.wording import counted, format_d

KEY, QUESTION = ONE_WORD
_OF_THE_GAP = "pole_use", "pole_noise"  # the doubts that any single word can raise or lift
_SHORT = 200  # words in both poles; with more, weighing the doubts anew for each would take long
_ESTIMATED = (
    " With this many words, the verdicts are found by ranking the effect sizes, so one whose p is "
    "very near the threshold can be on the wrong side."
)


class Omission(NamedTuple):
    """Hold the result of the test without one word."""

    word: str
    set: str
    score: float
    effect_size: float | None
    verdict: Verdict


def check(finding: PaperFinding) -> Check:
    omissions, verdict = leave_one_out(finding), _verdict(finding)
    if not omissions:
        raise SweatError(NONE_TO_LEAVE_OUT)
    decisive = [one for one in omissions if one.verdict is not verdict]
    values = np.array([(one.score, one.effect_size) for one in omissions], float)
    score_range, d_range = map(defined, np.column_stack([values.min(axis=0), values.max(axis=0)]))
    study, fewer = finding.study, len(finding.topic.kept) - 1
    is_least = verdict is not Verdict.NO_DIFFERENCE and (
        smallest_p(fewer, study.alternative) > study.alpha
    )
    verdicts = {f"“{o.word}”": o.verdict for o in decisive if not (is_least and o.set == "topic")}
    noun = "pole word" if is_least else "word"
    return Check(
        key=KEY,
        question=QUESTION,
        brief=hinging(verdicts, verdict, noun),
        detail=f"{changes(verdicts)}With each of the {counted(len(omissions), 'word')} left out "
        f"in turn, the score is {from_to(score_range)} and the effect size "
        f"{from_to(d_range)}."
        + f" The topic has no word to spare: with {fewer}, p cannot reach {study.alpha:g}."
        * is_least,
        method="Each dot is the test without one word; point at it to see which. The score is a "
        f"sum over the topic's words, so it tends to shrink without one. {REPORT_A_WORD}"
        + _ESTIMATED
        * any(len(one.kept) > _affordable(len(finding.topic.kept)) for one in finding.sets),
        numbers={
            "score_range": score_range,
            "effect_size_range": d_range,
            "decisive_words": [one.word for one in decisive],
            "omissions": [one._asdict() for one in omissions],
        },
        draw=lambda: _figure(finding, omissions, verdict),
    )


def leave_one_out(finding: PaperFinding) -> list[Omission]:
    """Run the test without each topic and pole word in turn, unless it is its set's only word."""
    statistics, study, omissions = finding.observed, finding.study, []
    is_short = len(finding.pole_a.kept) + len(finding.pole_b.kept) <= _SHORT
    sets = zip(ROLES, finding.sets, _variants(finding), _placebo_scores(finding), strict=True)
    for role, screened, variants, placebos in sets:
        if len(screened.kept) == 1:
            continue
        outcomes = scores(variants).tolist(), effect_sizes(variants), _significant(variants, study)
        for one, variant, score, d, low in zip(screened.kept, variants, *outcomes, strict=True):
            again = replace(statistics, score=score, associations=variant, p_value=0 if low else 1)
            without = replace(finding, statistics=again.among(next(placebos, None)))
            if is_short:
                rest = tuple(other for other in screened.kept if other is not one)
                fewer: dict[str, Any] = {role: replace(screened, candidates=rest)}
                without = replace(without, **fewer)
            verdict = _verdict(without, doubting=is_short)
            omissions.append(Omission(one.word, role, score, defined(d), verdict))
    return omissions


def _verdict(finding: PaperFinding, *, doubting: bool = True) -> Verdict:
    if doubting and any(doubt.code in _OF_THE_GAP for doubt in finding.doubts):
        return Verdict.INCONCLUSIVE
    return finding.observed.verdict(finding.study.alpha)


def _variants(finding: PaperFinding) -> list[Values]:
    """Give the associations without each word of each of the three sets."""
    associations, size = finding.observed.associations, len(finding.topic.kept)
    variants = [np.stack([np.delete(associations, word, axis=1) for word in range(size)])]
    vectors = finding.vectors(0), finding.vectors(1)
    for pole, sign in (1, 1), (2, -1):
        cosines = np.stack([side[pole] @ side.topic.T for side in vectors], axis=1)
        pull = (cosines - cosines.mean(axis=0)) / max(len(cosines) - 1, 1)
        variants.append(associations - sign * pull)
    return variants


def _placebo_scores(finding: PaperFinding) -> list[Iterator[Values]]:
    """Give the placebos' scores, if there are any, without each word of each of the three sets.

    The placebos stay the same. Without a topic word, their scores shrink in proportion.
    """
    placebos, whole = finding.placebos, finding.placebo_scores()
    if placebos is None or whole is None:
        return [iter(())] * 3

    def without_each(pole: int, sign: int) -> Iterator[Values]:
        first, second = (finding.vectors(side)[pole] for side in (0, 1))
        centres = first.mean(axis=0), second.mean(axis=0)
        for word in zip(first, second, strict=True):
            yield whole - sign * placebos.scores(word, centres) / (len(first) - 1)

    shrunk = whole * (1 - 1 / len(finding.topic.kept))
    return [repeat(shrunk), without_each(1, 1), without_each(2, -1)]


def _affordable(words: int) -> int:
    """Count the topics of this size that can be tested at once. Each sorts 2**words sums."""
    return 2**20 >> words


def _significant(variants: Values, study: Study) -> NDArray[np.bool_]:
    """Tell whether each variant's p is at most alpha.

    Where testing each would take long, they are ranked by effect size, which p follows closely,
    and the test itself finds the place in that ranking at which p passes alpha.
    """

    def test(variant: Values) -> bool:
        p = permutation_p(variant[0], variant[1], alternative=study.alternative, seed=study.seed)
        return p.value <= study.alpha

    strengths = extremeness(effect_sizes(variants), study.alternative)
    if len(variants) <= _affordable(variants.shape[2]) or np.isnan(strengths).any():
        return np.array([test(variant) for variant in variants])
    order = np.argsort(strengths)
    if (weakest := test(variants[order[0]])) == test(variants[order[-1]]):
        return np.full(len(variants), weakest)
    first = bisect_left(order, True, key=lambda number: test(variants[number]))
    return np.argsort(order) >= first


def _figure(finding: PaperFinding, omissions: list[Omission], verdict: Verdict) -> Figure:
    def dots(chosen: list[Omission], marker: dict[str, object], name: str) -> Trace:
        hover = [
            f"without “{one.word}”: {one.verdict}\n"
            f"score {one.score:z.2f}, effect size {format_d(one.effect_size)}"
            for one in chosen
        ]
        rows = [ROLES.index(one.set) + (i % 7 - 3) / 12 for i, one in enumerate(chosen)]
        return drawing.dots([one.score for one in chosen], rows, hover, marker, name=name)

    same = [one for one in omissions if one.verdict is verdict]
    other = [one for one in omissions if one.verdict is not verdict]
    return drawing.figure(
        [
            dots(same, drawing.UNCHANGED | {"opacity": 0.7}, "same verdict"),
            dots(other, drawing.CHANGED, "another verdict"),
        ],
        shapes=[drawing.upright(finding.observed.score, "with all words")],
        xaxis=drawing.leaning_axis(finding.study, "score"),
        yaxis=named_rows([finding.name_of(one) for one in finding.sets]),
    )
