"""Estimate each group's tone from a topic's mentions, and the gaps between the groups."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.passages.design import FEWEST_UNITS, Design
from sweat_core.passages.general import Gap, General
from sweat_core.passages.mentions import Mentions
from sweat_core.passages.scores import Scores
from sweat_core.stats.permutation import Alternative, Values, holm
from sweat_core.stats.regression import Codes, Estimate, Regression
from sweat_core.stats.verdict import Verdict


class GroupTone(NamedTuple):
    name: str
    mentions: int
    documents: int  # that have any
    units: int
    comparable: int  # of the units, those that use a term which another group uses too
    tone: Estimate | None = None  # None with too few of those


@dataclass(frozen=True, eq=False)
class Comparison:
    """Hold the comparison of two groups on one topic."""

    tones: tuple[Estimate, Estimate]
    gap: Gap
    alternative: Alternative
    associations: Values = field(repr=False)

    @property
    def score(self) -> float:
        return self.gap.difference.value

    @property
    def p_value(self) -> float:
        return self.gap.difference.p(self.alternative)

    @property
    def special_p(self) -> float:
        return self.gap.special_p(self.alternative)

    @property
    def sums(self) -> tuple[float, float]:
        return self.tones[0].value, self.tones[1].value

    @property
    def neutral(self) -> int | None:
        sides = [tone.side for tone in self.tones]
        return sides.index(0) if sides.count(0) == 1 else None

    def verdict(self, alpha: float) -> Verdict:
        """Give the verdict. Polarization needs the groups' intervals on opposite sides of 0."""
        is_opposed = self.tones[0].side * self.tones[1].side < 0
        return Verdict.of(self.p_value, self.special_p, alpha, is_opposed=is_opposed)


class Fit:
    """Regress an outcome on group, with a fixed effect for each term.

    It covers the groups with enough units. Without a ``general`` tone, any gap is the topic's own.
    """

    def __init__(self, design: Design, mentions: Scores, general: General | None = None) -> None:
        self.design, self._all, self.general = design, mentions, general
        group_of = self.design.group_of[mentions.documents]
        uses = self._by_group_and_term(mentions, None)
        self.units = self._count(self.design.unit_of[mentions.documents], group_of)
        # A term that only one group uses says nothing of a difference.
        users = np.count_nonzero(uses[self.units >= FEWEST_UNITS], axis=0)
        shared = (users > 1)[mentions.term_of]
        self._comparable = self.units
        if np.count_nonzero(self.units >= FEWEST_UNITS) > 1 and not shared.all():
            units = self.design.unit_of[mentions.documents[shared]]
            self._comparable = self._count(units, group_of[shared])
        self.tested: list[int] = np.flatnonzero(self._comparable >= FEWEST_UNITS).tolist()
        self.mentions = mentions.only((self._comparable >= FEWEST_UNITS)[group_of])
        self._gaps: dict[tuple[int, int], Gap | None] = {}

    def release(self) -> None:
        """Free the regression, which is large. What it gave is kept, and it is refitted at need."""
        for name in "weights", "regression":
            vars(self).pop(name, None)

    @cached_property
    def weights(self) -> Values:
        return self.mentions.weights(self.design)

    @cached_property
    def regression(self) -> Regression:
        mentions = self.mentions
        return self.design.regression(
            mentions.documents, mentions.term_of, mentions.tones, self.weights
        )

    @cached_property
    def groups(self) -> tuple[GroupTone, ...]:
        """Give each group's counts and tone.

        Only ``comparable`` counts what was scored. The other counts are of all mentions.
        """
        documents = self._all.population.documents
        group_of, size = self.design.group_of[documents], len(self.design.names)
        mentions = np.bincount(group_of, minlength=size)
        units = self._count(self.design.unit_of[documents], group_of)
        counts = mentions, self._count(documents, group_of), units, self._comparable
        return tuple(
            GroupTone(name, *np.array(counts)[:, group].tolist(), tone=self._tone(group))  # type: ignore[misc]
            for group, name in enumerate(self.design.names)
        )

    def shares_terms(self, *groups: int) -> bool:
        return bool(self._by_group_and_term(self._all, None)[[*groups]].all(axis=0).any())

    def gap(self, first: int, second: int) -> Gap | None:
        """Estimate two groups' gap: None if it is not estimable, or no unit's tone differs."""
        if (first, second) not in self._gaps:
            self._gaps[first, second] = gap = self._gap(first, second)
            self._gaps[second, first] = gap and gap.reversed()
        return self._gaps[first, second]

    def _gap(self, first: int, second: int) -> Gap | None:
        contrast = self.design.contrast(first, second)
        if not ({first, second} <= set(self.tested) and self.regression.is_estimable(contrast)):
            return None
        difference = self.regression.estimate(contrast)
        return (
            Gap.of(difference, self.general.gap(first, second) if self.general else None)
            if difference.standard_error
            else None
        )

    def comparison(self, first: int, second: int, alternative: Alternative) -> Comparison | None:
        gap, one, other = self.gap(first, second), self.groups[first].tone, self.groups[second].tone
        if not (gap and one and other):
            return None
        shares = self._shares([first, second], np.array([one.value, other.value]))
        return Comparison((one, other), gap, alternative, shares)

    @cached_property
    def pairs(self) -> dict[tuple[int, int], tuple[Gap, float]]:
        """Test each two groups that can be compared, with p adjusted for all pairs (Holm)."""
        gaps = {pair: gap for pair in combinations(self.tested, 2) if (gap := self.gap(*pair))}
        adjusted = holm([gap.difference.p() for gap in gaps.values()]) if gaps else []
        return dict(zip(gaps, zip(gaps.values(), adjusted, strict=True), strict=True))

    def pair_verdicts(self, alpha: float) -> dict[tuple[int, int], Verdict]:
        """Give each pair's verdict, with both of its tests adjusted for all the pairs (Holm)."""
        sides = [group.tone.side if group.tone else 0 for group in self.groups]
        special = holm([gap.special_p() for gap, _ in self.pairs.values()]) if self.pairs else []
        return {
            (a, b): Verdict.of(p, special_p, alpha, is_opposed=sides[a] * sides[b] < 0)
            for ((a, b), (_, p)), special_p in zip(self.pairs.items(), special, strict=True)
        }

    @cached_property
    def overall_p(self) -> float | None:
        """Return the p of the Wald test of any difference among the tested groups."""
        contrasts = [self.design.contrast(self.tested[0], other) for other in self.tested[1:]]
        if not (contrasts and all(map(self.regression.is_estimable, contrasts))):
            return None
        return self.regression.joint_p(np.array(contrasts))

    def _tone(self, group: int) -> Estimate | None:
        """Estimate a group's tone as if its terms and covariates were those of all groups."""
        if group not in self.tested:
            return None
        size, contrast = len(self.design.names), np.eye(1, self.design.width, group)[0]
        contrast[:size] -= self.regression.column_means[:size]
        if not self.regression.is_estimable(contrast):
            return None
        return replace(self.regression.estimate(contrast, from_mean=True), influence=None)

    def _shares(self, groups: list[int], tones: Values) -> Values:
        """Give what each term adds to a group's tone: its tone there, times its share.

        Where groups use the terms at other rates, the fitted tones make up the difference. The
        part of a term that a group never uses goes to those that it does use.
        """
        mentions, regression = self.mentions, self.regression
        mass = self._by_group_and_term(mentions, self.weights)
        distinct, document_of = np.unique(mentions.documents, return_inverse=True)
        explained = (self.design.columns(distinct) @ regression.coefficients)[document_of]
        rest = self._by_group_and_term(mentions, self.weights * (mentions.tones - explained))
        mix, levels = mass.sum(axis=0) / mass.sum(), _ratio(rest.sum(axis=0), mass.sum(axis=0))
        fitted = mix * (levels + (tones - mix @ levels)[:, None])
        totals = mass[groups].sum(axis=1, keepdims=True)
        shares = (fitted + (rest - mass * levels)[groups] / totals) * (mass[groups] > 0)
        return shares + (tones - shares.sum(axis=1))[:, None] * mass[groups] / totals

    def _by_group_and_term(self, mentions: Mentions, values: Values | None) -> Values:
        shape = len(self.design.names), len(mentions.terms)
        cells = self.design.group_of[mentions.documents] * shape[1] + mentions.term_of
        return np.bincount(cells, values, shape[0] * shape[1]).reshape(shape).astype(float)

    def _count(self, things: Codes, group_of: Codes) -> Codes:
        """Count the distinct things that each group has."""
        has: NDArray[np.bool_] = np.zeros((len(self.design.names), things.max(initial=0) + 1), bool)
        has[group_of, things] = True
        return np.count_nonzero(has, axis=1)


def _ratio(totals: Values, weights: Values) -> Values:
    return totals / np.where(weights > 0, weights, 1)
