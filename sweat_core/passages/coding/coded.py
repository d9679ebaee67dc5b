"""Sum up a topic's codes: which of them count, and how coders and tone agree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.passages.coding.codes import Code, Coder
from sweat_core.passages.coding.correction import CodedFit, CodedMentions, CodedTrend
from sweat_core.passages.coding.population import Passage, Population
from sweat_core.passages.coding.sample import ENOUGH, FEWEST_CODES, Sample
from sweat_core.passages.scores import Scores
from sweat_core.passages.trend import Trend
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.stats.reliability import Reliability, concordance, krippendorff_alpha

_OTHER_SENSE = 2.0  # in the place of a code from -1 to 1
_NUMBERS = {Code.A: 1.0, Code.B: -1.0, Code.NEITHER: 0.0, Code.OTHER_SENSE: _OTHER_SENSE}


class Disagreement(NamedTuple):
    passage: Passage
    code: float  # the coders' mean
    tone: float
    group: str


class _Stage(NamedTuple):
    """Hold the sample at one of its planned sizes, with the codes of people or those of models."""

    size: int
    coders: tuple[Coder, ...]
    chances: dict[int, float]
    answered: set[int]
    needed: int


@dataclass(frozen=True, eq=False)
class Coded:
    """Hold a sample that has codes, beside the tones of the same mentions."""

    sample: Sample = field(repr=False)
    scores: Scores = field(repr=False)
    compared: tuple[int, ...]

    @property
    def n(self) -> int:
        """Count the mentions with a code that counts."""
        return len(self._stage.answered)

    @property
    def missing(self) -> int:
        """Count the mentions of the counted sample that lack a code. Each widens the interval."""
        return len(self._stage.chances) - self.n

    @property
    def unused(self) -> int:
        """Count the mentions that the same coders have coded outside the counted sample."""
        return len(self.sample.answered(self.coders)) - self.n

    @property
    def needed(self) -> int:
        """Count the further codes that the verdict waits for."""
        return self._stage.needed

    @property
    def is_enough(self) -> bool:
        return not self.needed

    @property
    def sizes(self) -> tuple[int, ...]:
        """Return the planned size, and that after each addition that is coded far enough."""
        return tuple(size for size in self.sample.sizes if size <= self._stage.size)

    @property
    def coders(self) -> tuple[Coder, ...]:
        """Return the coders whose codes count. A model's do only while people's are too few."""
        return self._stage.coders

    @property
    def by_model(self) -> bool:
        return any(one.kind == "model" for one in self.coders)

    @property
    def other_sense(self) -> float:
        """Return the share of the codes that say that a mention is not about the topic."""
        return sum(code == _OTHER_SENSE for _, _, code in self._judged) / max(self.n, 1)

    @cached_property
    def mentions(self) -> CodedMentions:
        return _mentions(self.sample.frame, self.scores, self._judged)

    @property
    def fit(self) -> CodedFit:
        return _fit(self.sample.frame, self.mentions)

    def trend(self, by_tone: Trend) -> Trend:
        """Fit a trend to the codes, with the design and the times of the tone's."""
        return _trend(by_tone, self.mentions)

    def fit_without(self, places: Codes) -> CodedFit:
        """Fit the codes again without the mentions at these places."""
        kept = ~np.isin(self.mentions.places, places)
        return CodedFit(self.sample.frame.design, self.mentions.only(kept))

    @property
    def pairs(self) -> tuple[Values, Values, Codes]:
        """Return the code, the tone and the group of each mention that has both."""
        mentions, rows = self.mentions, self._paired
        return mentions.codes[rows], mentions.tones[rows], self.sample.frame.group_of[rows]

    @property
    def agreement(self) -> float | None:
        """Return the share of pairs with different codes that the tone puts in the same order."""
        codes, tones, _ = self.pairs
        return concordance(tones, codes)

    @property
    def by_group(self) -> dict[str, float | None]:
        """Return the `agreement` within each group."""
        codes, tones, groups = self.pairs
        names = enumerate(self.sample.frame.design.names)
        return {name: concordance(tones[groups == at], codes[groups == at]) for at, name in names}

    def disagreements(self, count: int) -> list[Disagreement]:
        """List the mentions whose tone lies furthest toward the other pole than their code."""
        (codes, tones, groups), frame = self.pairs, self.sample.frame
        against = np.where(codes, -codes * tones, np.abs(tones) / 2)  # “neither” is half as far
        worst = [at for at in np.argsort(-against, kind="stable") if against[at] > 0][:count]
        passages = frame.passages(self.sample.prepared, frame.item_of[self._paired[worst]].tolist())
        return [
            Disagreement(one, float(codes[at]), float(tones[at]), frame.design.names[groups[at]])
            for one, at in zip(passages, worst, strict=True)
        ]

    @property
    def compared_coders(self) -> list[Coder]:
        """List the coders that `reliability` compares: the people if several, and else all."""
        people = [one for one in self.sample.coders if one.kind != "model"]
        return people if people[1:] else self.sample.coders

    @cached_property
    def reliability(self) -> Reliability | None:
        """Return Krippendorff's alpha of the codes, if the coders share mentions that differ."""
        items = sorted(self.sample.chances(self.sample.plans[-1]))
        return krippendorff_alpha(self._numbers(items, self.compared_coders))

    @property
    def more_for_a_third(self) -> int | None:
        """Count the further mentions that would narrow the interval by a third, if any would."""
        if not (self.is_enough and self.compared[1:] and self.fit.gap(*self.compared)):
            return None
        contrast = self.sample.frame.design.contrast(*self.compared)
        if (growth := self.fit.corrected.growth_for(contrast, 2 / 3)) is None:
            return None
        size = len(self._stage.chances)
        return min(ceil(size * (growth - 1)), self.sample.population - size)

    @cached_property
    def _stage(self) -> _Stage:
        """Return the largest stage that is coded far enough, so an addition suspends no verdict."""
        stages = list(self._stages())
        latest = [one for one in stages if one.size == self.sample.plans[-1]]
        return next((one for one in stages if not one.needed), min(latest, key=lambda s: s.needed))

    def _stages(self) -> Iterator[_Stage]:
        sample, frame = self.sample, self.sample.frame

        def by_group(items: set[int]) -> Codes:
            groups = frame.group_of[np.isin(frame.item_of, [*items])]
            return np.bincount(groups, minlength=len(frame.design.names))

        fewest = np.minimum(np.ceil(ENOUGH * frame.group_sizes), FEWEST_CODES)
        for is_model in False, True:
            coders = tuple(one for one in sample.coders if (one.kind == "model") == is_model)
            for size in reversed(sample.plans):
                chances = sample.chances(size)
                answered = sample.answered(coders) & chances.keys()
                short = int(np.maximum(fewest - by_group(answered), 0).sum())
                needed = max(ceil(ENOUGH * len(chances)) - len(answered), short)
                yield _Stage(size, coders, chances, answered, needed)

    @cached_property
    def _judged(self) -> tuple[tuple[int, float, float | None], ...]:
        """Give each item its chance and its coders' mean, or another sense if most say so."""
        items, judged = sorted(self._stage.chances), []
        for item, row in zip(items, self._numbers(items, self.coders).tolist(), strict=True):
            codes = [one for one in row if abs(one) <= 1]
            code = sum(codes) / len(codes) if codes else None
            is_other = row.count(_OTHER_SENSE) > len(codes)
            judged.append((item, self._stage.chances[item], _OTHER_SENSE if is_other else code))
        return tuple(judged)

    def _numbers(self, items: list[int], coders: list[Coder] | tuple[Coder, ...]) -> Values:
        """Give a row for each item and a column for each coder, with NaN for no code."""
        given = [self.sample.codes[one] for one in coders]
        return np.array(
            [[_NUMBERS.get(own.get(item, Code.SKIP), np.nan) for own in given] for item in items]
        )

    @cached_property
    def _paired(self) -> Codes:
        return np.flatnonzero(~np.isnan(self.mentions.codes + self.mentions.tones))


@cached_while_alive(maxsize=2)
def _mentions(
    frame: Population, scores: Scores, judged: tuple[tuple[int, float, float | None], ...]
) -> CodedMentions:
    size, (items, own_chances, own_codes) = len(frame.mentions), zip(*judged, strict=True)
    chances, codes, tone_chances = np.zeros(size), np.full(size, np.nan), np.ones(size)
    chances[[*items]], codes[[*items]] = own_chances, np.array(own_codes, float)
    chances, codes = chances[frame.item_of], codes[frame.item_of]
    read, tones = np.searchsorted(frame.mentions.places, scores.places), np.full(size, np.nan)
    tones[read] = scores.tones
    if scores.chances is not None:
        tone_chances = np.zeros(size)
        # If the reader drew by other lots, too few coded mentions have a tone for it to help.
        tone_chances[read] = scores.chances * (frame.lots[read] <= scores.chances).all()
    belongs = codes != _OTHER_SENSE
    return CodedMentions(
        **vars(frame.mentions),
        chances=chances,
        codes=np.where(belongs, codes, np.nan),
        belongs=belongs,
        tones=tones,
        tone_chances=tone_chances,
    )


@cached_while_alive(maxsize=2)
def _fit(frame: Population, mentions: CodedMentions) -> CodedFit:
    return CodedFit(frame.design, mentions)


@cached_while_alive(maxsize=1)
def _trend(by_tone: Trend, mentions: CodedMentions) -> Trend:
    return CodedTrend(by_tone.design, mentions, by_tone.times)
