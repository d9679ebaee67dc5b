"""Measure general tone: how the groups sound away from a topic, and what a gap has beyond that."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from math import hypot
from typing import NamedTuple, Self

import numpy as np

from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.baseline import Baseline
from sweat_core.passages.design import FEWEST_UNITS, Design
from sweat_core.passages.mentions import Mentions
from sweat_core.stats.permutation import Alternative, Values
from sweat_core.stats.regression import Codes, Estimate, Regression
from sweat_core.stats.verdict import Verdict
from sweat_core.yardsticks.interface import Spans, mean_tones

ALL_ABOUT = 2 / 3  # with this share of the text in its passages, the texts are about the topic
# A mood shows more around some words than others, by about this share of its gap. In a large
# corpus, any such word would otherwise pass for a topic. Tuned on the film reviews.
UNEVENNESS = 1 / 8


class Gap(NamedTuple):
    """Hold a difference in a topic's tone, between two groups or along time."""

    difference: Estimate
    general: Estimate | None  # in the rest of the texts; None if they are all about the topic
    beyond: Estimate  # the first less the second, with an error that allows for `UNEVENNESS`

    @classmethod
    def of(cls, difference: Estimate, general: Estimate | None) -> Self:
        own = replace(difference, influence=None)  # which would fill memory in a search
        if not general:
            return cls(own, None, own)
        beyond = difference.minus(general)
        error = hypot(beyond.standard_error, UNEVENNESS * general.value)
        return cls(own, replace(general, influence=None), replace(beyond, standard_error=error))

    def reversed(self) -> Self:
        """Give the same gap with the two groups exchanged."""
        general = self.general and self.general.times(-1)
        return type(self)(self.difference.times(-1), general, self.beyond.times(-1))

    def special_p(self, alternative: Alternative = "two-sided") -> float:
        """Test that there is a difference, and that it is larger than the general one."""
        agree = self.difference.value * self.beyond.value > 0
        return max(self.difference.p(alternative), self.beyond.p(alternative)) if agree else 1.0

    def verdict(self, alpha: float) -> Verdict:
        return Verdict.of(self.difference.p(), self.special_p(), alpha)


@dataclass(frozen=True, eq=False)
class General:
    """Hold the tone of what each document has outside a topic's passages, with a row a document."""

    design: Design
    documents: Codes = field(repr=False)
    tones: Values = field(repr=False)
    weights: Values = field(repr=False)
    rest: Values  # how many such tokens each group has
    total: Values  # and how many in all

    @classmethod
    def of(cls, prepared: Prepared, baseline: Baseline, mentions: Mentions) -> Self:
        """Measure general tone outside these mentions' passages.

        Documents weigh as a word with so many mentions would weigh them, if it fell at random.

        Such a word weighs units by their length if it is rare, and by the root of that if it is
        common. Short texts are often the more outspoken, so other weights would give another gap.
        """
        design, documents = baseline.design, baseline.documents
        starts, stops = baseline.scorer.passages(prepared, mentions.spans)
        starts = np.maximum(starts, np.append(0, stops)[:-1])  # so that no two overlap
        rows = baseline.row_of[mentions.documents]
        rows, covered = rows[rows >= 0], Spans(starts, stops).only(rows >= 0)
        lengths, sums = baseline.lengths.copy(), baseline.sums.copy()
        np.subtract.at(lengths, rows, covered.stops - covered.starts)
        np.subtract.at(sums, rows, baseline.scorer.general_sums(prepared, covered))
        tones = baseline.scale.tones(mean_tones(sums))
        kept, groups = (lengths > 0) & ~np.isnan(tones), design.group_of[documents]
        rest, total = (
            np.bincount(groups, one, len(design.names)).astype(float)
            for one in (lengths * kept, baseline.lengths)
        )
        rate = max(len(mentions), 1) / max(baseline.tokens - int((stops - starts).sum()), 1)
        weights = design.weights(documents[kept], lengths[kept].astype(float) * rate, besides=1)
        return cls(design, documents[kept], tones[kept], weights, rest, total)

    def within(self, design: Design) -> Self:
        """Keep the documents that count in another design."""
        kept = design.group_of[self.documents] >= 0
        rows = self.documents[kept], self.tones[kept], self.weights[kept]
        return type(self)(design, *rows, self.rest, self.total)

    @cached_property
    def regression(self) -> Regression:
        terms = np.zeros_like(self.documents)
        return self.design.regression(self.documents, terms, self.tones, self.weights)

    def is_measured(self, *groups: int) -> bool:
        """Tell whether these groups together have enough text that is not about the topic."""
        chosen, design = np.zeros(len(self.rest), bool), self.design
        chosen[[*groups]] = True
        if self.rest @ chosen <= (1 - ALL_ABOUT) * (self.total @ chosen):
            return False
        some = self.documents[:: len(self.documents) // 256 + 1]  # which mostly settle it
        return any(
            len(set(design.unit_of[rows[chosen[design.group_of[rows]]]].tolist())) >= FEWEST_UNITS
            for rows in (some, self.documents)
        )

    def estimate(self, contrast: Values) -> Estimate | None:
        return (
            self.regression.estimate(contrast) if self.regression.is_estimable(contrast) else None
        )

    def gap(self, first: int, second: int) -> Estimate | None:
        if not (self.is_measured(first) and self.is_measured(second)):
            return None
        if self.design.covariates:
            return self.estimate(self.design.contrast(first, second))
        return self.design.gap_of_means(self.documents, self.tones, self.weights, first, second)
