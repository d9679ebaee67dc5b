"""Detect two ways in which each model's own poles mislead the paper's test about a gap.

docs/calibration.md has the evidence for both.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from sweat_core.models.collapse import is_by_frequency
from sweat_core.models.pair import log_frequency
from sweat_core.reporting.doubt import FEW_POLE_WORDS, Doubt
from sweat_core.stats.permutation import TIE, Values
from sweat_core.stats.regression import Estimate
from sweat_core.stats.verdict import WEAK
from sweat_core.wording import p_equals

if TYPE_CHECKING:
    from sweat_core.paper.analysis import PaperFinding

LOPSIDED = 2  # times as much use of one pole, for each use of the other


def pole_doubts(finding: PaperFinding) -> Iterator[Doubt]:
    if finding.has_gap and min(len(pole.kept) for pole in finding.sets[1:]) >= FEW_POLE_WORDS:
        yield from _on_use(finding)
        yield from _on_noise(finding)


def _on_use(finding: PaperFinding) -> Iterator[Doubt]:
    """Doubt a gap that the corpora's counts of pole words contradict.

    Training divides out how common a word is, and with it the general tone of a corpus.
    """
    assert finding.statistics
    study, ratio = finding.study, pole_use(finding)
    lower = int(finding.statistics.score > 0)  # the corpus that the score puts further from pole A
    if (times := 1 / ratio if lower else ratio) >= LOPSIDED:
        (a, b), name, other = study.pole_names, study.names[lower], study.names[1 - lower]
        yield Doubt(
            "pole_use",
            "word counts point the other way",
            f"The models put these words nearer “{a}” in {other}. But for each “{b}” word, {name} "
            f"uses about {times:.0f} times as many “{a}” words. A model leaves out that general "
            f"tone, so the topic may well be more “{a}” in {name}.",
            "For the direction, rely on the test by passages, which needs the texts.",
        )


def pole_use(finding: PaperFinding) -> float:
    """Give the first corpus's use of pole A for each use of pole B, over the second's.

    Each word counts alike, as in the score. It is 1 where nothing tells how common words are.
    """
    models = finding.pair.models
    if not all(model.counts or is_by_frequency(model) for model in models):
        return 1
    (a1, b1), (a2, b2) = (
        [log_frequency(model, model.rows(pole.forms(side))).mean() for pole in finding.sets[1:]]
        for side, model in enumerate(models)
    )
    return float(np.exp((a1 - b1) - (a2 - b2)))


def _on_noise(finding: PaperFinding) -> Iterator[Doubt]:
    """Doubt a gap on which the pole words disagree.

    Neighbouring words share the noise in a pole's vectors, and the paper's p overlooks that.
    """
    study, level = finding.study, max(finding.study.alpha, WEAK)
    if finding.shuffles and finding.shuffles.p_value <= level:  # which allows for that noise
        return
    if (p := over_pole_words(finding).p(study.alternative)) > level:
        yield Doubt(
            "pole_noise",
            "the pole words do not agree",
            "The topic's words differ between the models, but the pole words disagree on which "
            f"way (over those, {p_equals(p, level)}). Chance in the training of a few pole words "
            "often gives such a gap.",
            "Add pole words that both corpora use often, or train on more text.",
        )


def over_pole_words(finding: PaperFinding) -> Estimate:
    """Estimate the score with the pole words as the sample, as Welch's t-test does."""
    first, second = finding.vectors(0), finding.vectors(1)
    # Each pole word's summed cosines to the topic in the first model, less those in the second.
    a, b = (
        first[pole] @ first.topic.sum(axis=0) - second[pole] @ second.topic.sum(axis=0)
        for pole in (1, 2)
    )
    sizes: Values = np.array([len(a), len(b)])
    variances = np.maximum([a.var(ddof=1), b.var(ddof=1)], TIE**2) / sizes
    degrees = variances.sum() ** 2 / (variances**2 / (sizes - 1)).sum()
    return Estimate(float(a.mean() - b.mean()), float(np.sqrt(variances.sum())), float(degrees))
