"""Fit the regressions of the test by passages to a coded sample, helped by the tone."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Self, cast

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.times import Times
from sweat_core.passages.design import Design
from sweat_core.passages.fit import Fit
from sweat_core.passages.mentions import Mentions
from sweat_core.passages.scores import Scores
from sweat_core.passages.trend import Trend
from sweat_core.stats.corrected import CodedRows, CorrectedRegression, Predictors
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes, Regression


@dataclass(frozen=True, eq=False)
class CodedMentions(Mentions):
    """Hold a topic's mentions, with the codes that some have and the tones that most have."""

    chances: Values = field(repr=False)  # of being in the sample; 0 for one that is not
    codes: Values = field(repr=False)  # from -1 to 1, or NaN
    belongs: NDArray[np.bool_] = field(repr=False)  # False for another sense
    tones: Values = field(repr=False)  # NaN for one that has none
    tone_chances: Values = field(repr=False)  # of being scored; 0 if its tone cannot help

    def within(self, design: Design) -> Self:
        """Keep the mentions in the documents that count in a design."""
        return self.only(design.group_of[self.documents] >= 0)

    def as_scores(self, design: Design) -> Scores:
        """Give the coded mentions, with their codes in the place of tones."""
        rows = ~np.isnan(self.codes)
        return Scores(
            self.terms,
            self.term_of[rows],
            self.places[rows],
            self.stops[rows],
            self.documents[rows],
            tones=self.codes[rows],
            chances=self.chances[rows],
            among=self,
            full_weights=design.weights(self.documents)[rows],
        )

    def regression(
        self, design: Design, groups: Sequence[int] | Codes, contrasts: Values
    ) -> CorrectedRegression:
        """Regress the codes in these groups. The tone helps if that narrows these contrasts."""
        own = self.only(np.isin(design.group_of[self.documents], groups))
        if is_census := bool((own.chances == 1).all()):
            own = own.only(own.belongs)
        weights, drawn = design.weights(own.documents), np.flatnonzero(own.chances)
        drawn = drawn[np.argsort(design.unit_of[own.documents[drawn]], kind="stable")]
        sample = CodedRows(
            own.codes[drawn],
            own.belongs[drawn],
            own.chances[drawn],
            weights[drawn],
            design.unit_of[own.documents[drawn]],
            own.term_of[drawn],
            design.columns(own.documents[drawn]),
        )
        predictors = None if is_census else own._predictors(design, weights, drawn)
        return CorrectedRegression.most_precise(sample, predictors, contrasts)

    def _predictors(self, design: Design, weights: Values, drawn: Codes) -> Predictors | None:
        """Return the tone as the codes' predictor, with 0 for a mention that has none.

        The reader scores only a sample, by the same lots. A coded mention beyond it has the same
        weight here as among the coded, so that it cancels.
        """
        tones = np.where(self.tone_chances > 0, np.nan_to_num(self.tones), 0)[:, None]
        chances = np.maximum(self.tone_chances, self.chances)
        rows = np.flatnonzero(chances)

        def regress_all(slopes: Values) -> Regression:
            outcome, each = tones[rows] @ slopes, weights[rows] / chances[rows]
            return design.regression(self.documents[rows], self.term_of[rows], outcome, each)

        return Predictors(tones[drawn], regress_all) if np.ptp(tones[drawn]) else None


class CodedFit(Fit):
    """Fit the groups on the coders' scale. Coders judge the topic, so no general tone comes off."""

    def __init__(self, design: Design, coded: CodedMentions) -> None:
        self._coded = coded.within(design)
        super().__init__(design, self._coded.as_scores(design))

    @cached_property
    def corrected(self) -> CorrectedRegression:
        gaps = [self.design.contrast(*pair) for pair in pairwise(self.tested)]
        return self._coded.regression(self.design, self.tested, np.array(gaps))

    @cached_property
    def regression(self) -> Regression:
        return cast(Regression, self.corrected)  # it answers all that a fit asks


class CodedTrend(Trend):
    """Fit the trend on the coders' scale."""

    def __init__(self, design: Design, coded: CodedMentions, times: Times) -> None:
        self._coded = coded.within(design)
        super().__init__(design, self._coded.as_scores(design), None, times)

    def _regression(self, design: Design, mentions: Scores) -> Regression:
        groups = np.unique(design.group_of[mentions.documents])
        slopes = np.eye(design.width)[self.design.width - 1 :] * self._span
        return cast(Regression, self._coded.regression(design, groups, slopes))
