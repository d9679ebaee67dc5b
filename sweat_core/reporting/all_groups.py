"""Hold the comparison of all groups on one topic, which each test fills in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sweat_core.reporting.doubt import Caution
from sweat_core.reporting.finding import Finding
from sweat_core.stats.regression import Estimate
from sweat_core.stats.verdict import Verdict


class PairTest(NamedTuple):
    """Hold the test of a pair: the first group, which is the nearer to pole A, less the second."""

    first: int
    second: int
    difference: float
    interval: tuple[float, float] | None  # the paper's test has none
    p_value: float
    holm_p: float  # over the pairs
    is_special: bool  # allowing for all the pairs, they differ, and more than elsewhere


class GroupTerms(NamedTuple):
    """Hold what a test calls the things that it compares."""

    measure: str
    legend: str
    elsewhere: str  # ends the headline of a general difference
    general: str  # explains that


@dataclass(frozen=True, eq=False)
class AllGroups:
    """Hold the comparison of all groups on one topic.

    Two groups get the study's own verdict, so that no page says otherwise.
    """

    finding: Finding = field(repr=False)
    names: tuple[str, ...]
    terms: GroupTerms = field(repr=False)
    tones: tuple[Estimate | None, ...]
    verdict: Verdict = Verdict.NOT_TESTED
    p_value: float | None = None  # of any difference
    pairs: tuple[PairTest, ...] = ()  # the clearest first
    cautions: Sequence[Caution] = ()
    untested: Caution | None = None  # why there are no pairs
    allowed_for: str = ""  # what the covariates changed, unless the verdict of two groups says it
    mentions: tuple[int, ...] = ()  # of each group, in texts
    words: tuple[int, ...] = ()  # how many of the topic and each pole serve in all the models

    @property
    def clear_pairs(self) -> list[PairTest]:
        """List the pairs that the verdict rests on: none, unless it claims the topic."""
        pairs = self.pairs if self.verdict.claims_topic else ()
        return [pair for pair in pairs if len(self.names) == 2 or pair.is_special]


def in_order(pairs: list[PairTest]) -> tuple[PairTest, ...]:
    def turned(one: PairTest) -> PairTest:
        interval = one.interval and (-one.interval[1], -one.interval[0])
        return PairTest(one.second, one.first, -one.difference, interval, *one[4:])

    upright = (one if one.difference >= 0 else turned(one) for one in pairs)
    return tuple(sorted(upright, key=lambda one: (one.p_value, -one.difference)))
