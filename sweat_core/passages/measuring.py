"""Score a topic's mentions by a yardstick, and measure the general tone beside them."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.baseline import Baseline
from sweat_core.passages.design import Design
from sweat_core.passages.fit import Fit, GroupTone
from sweat_core.passages.general import General
from sweat_core.passages.mentions import Mentions, are_left_out
from sweat_core.passages.reading import read
from sweat_core.passages.rescoring import topic_scores
from sweat_core.passages.scores import Scores
from sweat_core.yardsticks.interface import Scorer


class Measured(NamedTuple):
    """Hold a topic's scored mentions and its general tone, with the baseline of their scale."""

    baseline: Baseline
    mentions: Scores
    general: General
    groups: tuple[GroupTone, ...] = ()  # all of the study's, once they are fitted

    @property
    def scorer(self) -> Scorer:
        return self.baseline.scorer

    def fit(self, kept: NDArray[np.bool_] | None = None) -> Fit:
        """Fit the regression to all the mentions, or to those that are kept."""
        mentions = self.mentions if kept is None else self.mentions.only(kept)
        return Fit(self.baseline.design, mentions, self.general)

    def within(self, prepared: Prepared, design: Design) -> tuple[Scores, General]:
        """Keep the documents of a narrower design, on the scale that those have."""
        old, new = self.baseline.scale, self.scorer.scale(prepared, design.documents)
        own = self.mentions.only(design.group_of[self.mentions.documents] >= 0)
        general = self.general.within(design)
        return (
            replace(own, tones=new.tones(old.scores(own.tones))),
            replace(general, tones=new.tones(old.scores(general.tones))),
        )


def measure(
    prepared: Prepared,
    baseline: Baseline,
    mentions: Mentions,
    left_out: frozenset[int] = frozenset(),
) -> Measured:
    """Score the mentions that are not left out, and measure general tone away from them."""
    scorer, design = baseline.scorer, baseline.design
    if sampling := scorer.sampling:
        return Measured(baseline, *read(prepared, scorer, sampling, design, mentions, left_out))
    kept = mentions.only(is_kept := ~are_left_out(prepared, mentions, left_out))
    tones = baseline.scale.tones(topic_scores(prepared, scorer, mentions.spans)[is_kept])
    is_bare = np.isnan(tones)
    scores = Scores(
        **vars(kept), tones=tones, bare=int(is_bare.sum()), left_out=len(mentions) - len(kept)
    )
    return Measured(baseline, scores.only(~is_bare), General.of(prepared, baseline, kept))
