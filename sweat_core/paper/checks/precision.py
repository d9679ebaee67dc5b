"""Estimate intervals from retraining on resampled documents (Antoniak and Mimno 2018)."""

from collections.abc import Callable
from itertools import compress
from typing import NamedTuple

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.errors import SweatError
from sweat_core.models.texts_record import UNBALANCED
from sweat_core.paper.analysis import PaperFinding
from sweat_core.paper.checks.retraining import Draws
from sweat_core.reporting.checks import drawing
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.phrases import LEVEL, defined, from_to
from sweat_core.reporting.style import GREY, named_rows
from sweat_core.stats.permutation import Values
from sweat_core.stats.variants import effect_sizes, scores, shifts
from sweat_core.wording import some

KEY, QUESTION = "precision", "How precise is it?"
_GAUGE_WORDS, _FEWEST_GAUGE_WORDS = 300, 30
_STEP = 1e-6


class Intervals(NamedTuple):
    """Hold the intervals of a score, its effect size and its words. The last axis is low, high."""

    score: Values
    effect_size: Values
    words: Values
    standard_error: float  # of the score
    patchy: list[str]  # topic words that some resamples lack


def intervals(finding: PaperFinding, draws: Draws, clusters: float) -> Intervals:
    """Give the observed values, give or take Student's t times their spread over the resamples.

    A resample repeats documents, so its vectors are noisier than the real ones and its associations
    smaller. Percentiles would be too near 0 and too narrow. So the resamples give only the spread,
    and that with their `shrinkage` undone. ``clusters`` is `effective_clusters`: a spread that is
    found among few is too small, and uncertain.
    """
    from scipy.special import stdtrit  # slow to import

    resampled, patchy = _resampled(finding, draws)
    actual, others = finding.observed.associations, max(clusters - 1, 1)
    errors = (resampled - resampled.mean(axis=0)) / shrinkage(finding, draws)[:, None]
    errors *= np.sqrt((others + 1) / others)
    t = stdtrit(1 / (1 / (len(draws) - 1) + 1 / others), (1 + LEVEL) / 2)

    def standard_error(of: Callable[[Values], Values]) -> Values:
        """Return a statistic's standard error by the delta method.

        Taken in full, the errors would add to the deviation in d.
        """
        return of(actual + _STEP * errors).std(axis=0, ddof=1) / _STEP

    score, effect_size, words = (
        of(actual)[..., None] + np.multiply.outer(standard_error(of), [-t, t])
        for of in (scores, effect_sizes, shifts)
    )
    return Intervals(score, effect_size, words, float(standard_error(scores)), patchy)


def shrinkage(finding: PaperFinding, draws: Draws) -> Values:
    """Give each model's slope of resampled on real associations, over words like the topic's."""
    frequency_matched = finding.frequency_matched()
    places = frequency_matched.of_like_frequency(_GAUGE_WORDS)
    if not len(places):
        return np.ones(2)
    poles = finding.pole_a.forms(0), finding.pole_b.forms(0)
    resampled = draws.associations(frequency_matched.words(places), *poles)
    real, known = frequency_matched.associations(places), ~np.isnan(resampled[:, 0])
    if known.any(axis=0).sum() < _FEWEST_GAUGE_WORDS:
        return np.ones(2)
    slopes = [
        np.polyfit(np.broadcast_to(real[side], known.shape)[known], resampled[:, side][known], 1)[0]
        for side in (0, 1)
    ]
    return np.clip(slopes, 0.1, 1)


def _resampled(finding: PaperFinding, draws: Draws) -> tuple[Values, list[str]]:
    """Give the topic's associations in each resample, and the words that some of them lack."""
    resampled = draws.associations(*(one.forms(0) for one in finding.sets))
    present = ~np.isnan(resampled[:, 0])
    if lacking := list(compress(finding.topic.words, present.sum(axis=0) < 2)):
        raise SweatError(
            f"The resamples have {some(lacking)}, or a pole's words, too rarely to be trained. "
            "Choose commoner words."
        )
    for word, has in enumerate(present.T):
        # A word's values from other resamples fill its gaps, so that it varies as much as before.
        resampled[~has, :, word] = np.resize(resampled[has, :, word], (np.sum(~has), 2))
    return resampled, list(compress(finding.topic.words, present.sum(axis=0) < len(draws)))


def check(finding: PaperFinding, draws: Draws, clusters: float) -> Check:
    found, score = intervals(finding, draws, clusters), finding.observed.score
    covers_zero = found.score[0] <= 0 <= found.score[1]
    rough = f" Some resamples lack {some(found.patchy)}, which makes these intervals rougher."
    zero = f", which {'includes' if covers_zero else 'excludes'} 0."
    if (ratio := finding.pair.size_ratio) > UNBALANCED:
        zero = (
            f". Do not compare it with 0: one corpus is {ratio:.1f} times as large, which "
            "alone moves a score. The shuffles allow for that."
        )
    return Check(
        key=KEY,
        question=QUESTION,
        brief=f"The score of {score:z.2f} has a {LEVEL:.0%} interval of "
        f"{from_to(defined(found.score))}{zero}",
        detail=f"For the effect size, it is {from_to(defined(found.effect_size))}."
        + rough * bool(found.patchy),
        method=f"Both models were trained again {len(draws)} times, on documents, or sources, "
        "drawn with replacement from each corpus. The intervals cover that luck and the luck of "
        "training. They do not cover the choice of words, or a bias from corpora of unequal size. "
        "One word's interval in twenty misses by chance.",
        numbers={
            "replicates": len(draws),
            "level": LEVEL,
            "standard_error": found.standard_error,
            "score_interval": defined(found.score),
            "effect_size_interval": defined(found.effect_size),
            "word_intervals": dict(zip(finding.topic.words, found.words.tolist(), strict=True)),
            "sometimes_missing": found.patchy,
        },
        draw=lambda: _figure(finding, found.words),
    )


def _figure(finding: PaperFinding, words: Values) -> Figure:
    centres, names = words.mean(axis=1), finding.topic.words
    hover = [
        f"{name}: {centre:z.3f} ({low:z.3f} to {high:z.3f})"
        for name, centre, (low, high) in zip(names, centres, words, strict=True)
    ]
    bars = {"array": words[:, 1] - centres, "color": GREY, "width": 0}
    marker = {"color": drawing.ACCENT, "size": 8}
    return drawing.figure(
        [drawing.dots(centres, np.arange(len(names)), hover, marker, error_x=bars)],
        height=130 + 20 * len(names),
        xaxis=drawing.leaning_axis(finding.study, "each word's part of the score"),
        yaxis=named_rows(list(names)),
    )
