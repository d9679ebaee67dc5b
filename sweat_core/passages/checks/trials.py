"""Run the test again with one thing changed, and draw the outcomes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.baseline import Baseline
from sweat_core.passages.fit import Comparison, Fit
from sweat_core.passages.measuring import Measured, measure
from sweat_core.passages.mentions import locate
from sweat_core.passages.question import question_of
from sweat_core.passages.remeasuring import rescaled
from sweat_core.reporting.checks import drawing
from sweat_core.reporting.checks.phrases import from_to
from sweat_core.reporting.style import Trace, named_rows
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import Study
from sweat_core.wording import p_equals
from sweat_core.yardsticks.interface import Yardstick

MOST_MENTIONS = 1_000_000
_BUDGET, _FEWEST_TRIALS = 400_000, 4  # mentions that a row of trials reads, unless they are so few
Poles = tuple[tuple[str, ...], tuple[str, ...]]


class Trial(NamedTuple):
    """Hold the test with one thing changed. Its numbers are None if too few units were left."""

    source: str  # the kind of change
    name: str
    difference: float | None = None
    interval: list[float] | None = None
    p_value: float | None = None
    verdict: Verdict = Verdict.NOT_TESTED
    agrees: bool = False  # the same verdict and, if that is a difference, in the same direction

    @property
    def score(self) -> float:
        return self.difference or 0

    def described(self, alpha: float) -> str:
        if self.p_value is None:
            return f"{self.name}: too few mentions to test"
        return (
            f"{self.name}: {self.verdict}\n"
            f"{self.score:z.2f} ({from_to(self.interval)}), {p_equals(self.p_value, alpha)}"
        )


@dataclass(frozen=True, eq=False)
class Subject:
    """Hold the finding that is being checked, which has measurements and statistics."""

    finding: PassageFinding
    measured: Measured
    statistics: Comparison

    @classmethod
    def of(cls, finding: PassageFinding) -> Self:
        assert finding.measured
        assert finding.statistics
        if len(finding.measured.mentions) > MOST_MENTIONS:
            raise SweatError(
                f"A topic with over {MOST_MENTIONS:,} mentions takes too long to test many times "
                "over. Leave out its commonest words, or filter the texts."
            )
        return cls(finding, finding.measured, finding.statistics)

    @property
    def prepared(self) -> Prepared:
        return self.finding.passages.prepared

    @property
    def result(self) -> Trial:
        return self._trial("", "the result", self.statistics)

    @cached_property
    def poles(self) -> Poles:
        """Return each pole's kept terms, and then any graded words that extend it."""
        grades, topic = self.measured.scorer.term_grades(), set(self.measured.mentions.terms)
        words = sorted(term for term in grades if " " not in term and term not in topic)
        a, b = (
            tuple(dict.fromkeys([*pole.forms(0), *(w for w in words if grades[w] * sign > 0)]))
            for pole, sign in zip(self.finding.sets[1:], (1, -1), strict=True)
        )
        return a, b

    def affordable(self, most: int) -> int:
        return min(max(_BUDGET // len(self.measured.mentions), _FEWEST_TRIALS), most)

    def on(self, source: str, name: str, fit: Fit) -> Trial:
        first, second = self.finding.compared
        return self._trial(source, name, fit.comparison(first, second, self.statistics.alternative))

    def with_terms(self, source: str, name: str, terms: Sequence[str]) -> Trial:
        return self.on(source, name, self._fit(self.measured.baseline, terms))

    def with_tones(
        self,
        source: str,
        name: str,
        poles: Poles,
        *,
        yardstick: Yardstick | None = None,
        window: int = 0,
        is_other_lexicon: bool = False,
    ) -> Trial:
        asked = question_of(self.finding.study, self.finding.sets[1:])
        question = asked._replace(pole_a=poles[0], pole_b=poles[1], window=window or asked.window)
        if is_other_lexicon:
            question = question._replace(is_graded=False)
        elif not yardstick:  # or a word that the poles lose would count by its grade
            gone = {*self.poles[0], *self.poles[1]}.difference(*poles)
            question = question._replace(left_out=asked.left_out | gone)
        scorer = (yardstick or self.finding.passages.yardstick).scorer(self.prepared, question)
        try:
            baseline = rescaled(self.prepared, self.measured.baseline, scorer)
        except SweatError:
            return Trial(source, name)
        return self.on(source, name, self._fit(baseline, self.measured.mentions.terms))

    def _fit(self, baseline: Baseline, terms: Sequence[str]) -> Fit:
        mentions = locate(self.prepared, self.finding.design, terms)
        return measure(self.prepared, baseline, mentions, self.finding.topic.wordset.left_out).fit()

    def _trial(self, source: str, name: str, new: Comparison | None) -> Trial:
        if new is None:
            return Trial(source, name)
        alpha, old = self.finding.study.alpha, self.statistics
        verdict, interval = new.verdict(alpha), list(new.gap.difference.interval)
        same_way = verdict is Verdict.NO_DIFFERENCE or new.score * old.score > 0
        agrees = verdict is old.verdict(alpha) and same_way
        return Trial(source, name, new.score, interval, new.p_value, verdict, agrees)


def as_rows(trials: Sequence[Trial]) -> list[dict[str, Any]]:
    return [one._asdict() | {"verdict": str(one.verdict)} for one in trials]


def figure(study: Study, result: Trial, trials: Sequence[Trial]) -> Figure:
    """Draw a row a trial, with its interval, below the result's own."""
    rows = [result, *trials]

    def dots(chosen: list[int], marker: dict[str, Any], **more: Any) -> Trace:
        shown = {row: rows[row] for row in chosen if rows[row].interval}
        values = [one.score for one in shown.values()]
        reaches = [np.ptp(one.interval or 0) / 2 for one in shown.values()]
        bars = {"array": reaches, "color": marker["color"], "width": 0}
        hover = [one.described(study.alpha) for one in shown.values()]
        return drawing.dots(values, list(shown), hover, marker, error_x=bars, **more)

    def among(agrees: bool) -> list[int]:
        return [row for row in range(1, len(rows)) if rows[row].agrees is agrees]

    names = [_short(one.name) + f" ({one.verdict})" * (not one.agrees) for one in rows]
    return drawing.figure(
        [
            dots([0], drawing.UNCHANGED | {"symbol": "square", "size": 10}),
            dots(among(True), drawing.UNCHANGED, name="same verdict"),
            dots(among(False), drawing.CHANGED, name="another verdict"),
        ],
        height=140 + 22 * len(rows),
        shapes=[drawing.upright(result.score, "the result")],
        xaxis=drawing.leaning_axis(study, "difference in tone, with its 95% interval"),
        yaxis=named_rows(names),
    )


def _short(name: str) -> str:
    return name if len(name) <= 34 else f"{name[:33]}…"
