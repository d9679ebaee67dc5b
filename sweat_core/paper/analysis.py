"""Run the paper's test on a study's two models, with a finding for each topic."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.models.pair import Pair
from sweat_core.paper import prose
from sweat_core.paper.doubts import doubts_of
from sweat_core.paper.frequency_matched import FrequencyMatched, pole_centres
from sweat_core.paper.placebos import Placebos, placebos_for
from sweat_core.paper.word_boxes import word_boxes
from sweat_core.reporting.charts import cumulative_bars
from sweat_core.reporting.doubt import Caution, Doubt
from sweat_core.reporting.finding import Finding, Order, with_holm
from sweat_core.reporting.verdicts import Phrases
from sweat_core.reporting.word_status import Reason
from sweat_core.stats.permutation import Values
from sweat_core.stats.score import Statistics, Vectors, measure
from sweat_core.stats.verdict import WEAK
from sweat_core.study.value import Study
from sweat_core.words.refinement import Candidate, Filters, Screened, screen, set_aside_ambiguous
from sweat_core.words.wordsets import Wordset

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from sweat_core.reporting.checks.check import Check

ModelPaths = Sequence[Path | None]
NO_PATHS = None, None


class Shuffles(NamedTuple):
    """Hold the outcome of the shuffled null: how many shuffles score as extremely."""

    replicates: int
    as_extreme: int

    @property
    def p_value(self) -> float:
        return (self.as_extreme + 1) / (self.replicates + 1)

    def are_too_few(self, alpha: float) -> bool:
        """Tell whether the score passes them all, and p still cannot reach alpha."""
        return not self.as_extreme and self.p_value > alpha


class RunModels(NamedTuple):
    """Hold the models of a run that has more than two, paired in a ring."""

    names: tuple[str, ...]
    ring: tuple[Pair, ...]  # each with the next, and the last with the first


@dataclass(frozen=True, eq=False)
class PaperFinding(Finding):
    """Hold one topic's result by the paper's test."""

    test = "paper"
    size_name = "effect size"
    used_by = "both models have"
    word_place = "its association in the model"

    pair: Pair = field(repr=False)
    statistics: Statistics | None = field(default=None, kw_only=True)
    # `with_shuffles` adds the next three, from the replicates that are stored beside the models.
    model_paths: ModelPaths = field(default=NO_PATHS, repr=False)
    shuffles: Shuffles | None = None
    shuffle_problem: Caution | None = None  # why those cannot be used, or not fully trusted
    stands_in: bool = False  # for the test by passages, whose texts are not at hand
    run_models: RunModels | None = field(default=None, repr=False)  # from `with_run_models`

    @property
    def min_zipf(self) -> float:
        """Return the lower of the poles' thresholds, which differ only if they were fitted."""
        return self.topic.min_zipf

    def vectors(self, side: int) -> Vectors:
        return Vectors(*(self.pair.models[side].unit(one.forms(side)) for one in self.sets))

    def frequency_matched(self) -> FrequencyMatched:
        return FrequencyMatched.of(self.pair, self.sets)

    @property
    def has_gap(self) -> bool:
        """Tell whether p is low enough for the verdict to speak of even a weak difference."""
        return bool(self.statistics and self.statistics.p_value <= max(self.study.alpha, WEAK))

    @property
    def placebos(self) -> Placebos | None:
        return placebos_for(self.pair, self.sets, self.study.seed)

    def placebo_scores(self, centres: Sequence[Sequence[Values]] = ()) -> Values | None:
        """Score the placebos between the finding's poles, or others that have these centres."""
        placebos = self.placebos
        return placebos.scores(*centres or pole_centres(self.pair, self.sets)) if placebos else None

    @property
    def observed(self) -> Statistics:
        return cast(Statistics, super().observed)

    @cached_property
    def doubts(self) -> list[Doubt]:
        return doubts_of(self)

    @property
    def cautions(self) -> list[Caution]:
        return list(prose.cautions(self))

    @cached_property
    def phrases(self) -> Phrases:
        return prose.phrases(self)

    @property
    def details(self) -> dict[str, str]:
        return prose.details(self)

    @property
    def glossary(self) -> dict[str, str]:
        return prose.glossary(self.study)

    @property
    def size(self) -> float | None:
        return self.statistics.effect_size if self.statistics else None

    @property
    def poles(self) -> list[Screened]:
        return screen_poles(self.pair, self.study)

    def reasons(
        self, screened: Screened, *, quoting: bool = True
    ) -> Iterator[tuple[Candidate, Reason]]:
        return prose.reasons(screened, self.pair, self.study.names, quoting=quoting)

    def bars(self, order: Order = "given") -> Figure:
        return cumulative_bars(self, order, "cumulative association")

    def boxes(self, order: Order = "given") -> Figure:
        return word_boxes(self, order)

    def checks(self) -> list[Check]:
        from sweat_core.paper.checks.running import run_checks  # slow to import

        return run_checks(self, self.model_paths)

    def answers(self) -> list[Check]:
        from sweat_core.paper.checks.running import answers

        return answers(self)

    def retest(self, study: Study) -> list[PaperFinding]:
        return analyse(self.pair, study)

    def with_run_models(self, run_models: RunModels) -> PaperFinding:
        return replace(self, run_models=run_models)

    def renamed(self, study: Study) -> PaperFinding:
        if not (run := self.run_models):
            return replace(self, study=study)
        old, new = (s.texts.grouping.names if s.texts else s.names for s in (self.study, study))
        names = tuple(new[old.index(name)] for name in run.names)
        return replace(self, study=study, run_models=run._replace(names=names))

    @property
    def basis(self) -> tuple[Hashable, ...]:
        return (self.pair,)

    def word_associations(self) -> Iterator[tuple[str, Values]]:
        if self.statistics:
            yield from zip(self.study.names, self.statistics.associations, strict=True)

    def pole_vectors(self) -> list[list[Values]]:
        return [
            [np.asarray(model.unit(pole.forms(side)), float) for pole in self.sets[1:]]
            for side, model in enumerate(self.pair.models)
        ]


def screen_poles(pair: Pair, study: Study) -> list[Screened]:
    """Return both poles after the filters, before ambiguous words are set aside."""
    lexicon = study.lexicon
    return [
        _screen_pole(pair, pole, study.filters, lexicon.poles[side].words if lexicon else ())
        for side, pole in enumerate(study.poles)
    ]


@cached_while_alive(maxsize=32)  # a lexicon has thousands of words, and most edits leave it alone
def _screen_pole(pair: Pair, pole: Wordset, filters: Filters, more: tuple[str, ...]) -> Screened:
    return screen(pair, pole, filters, more=more, typed=filters.typed_poles)


def analyse(pair: Pair, study: Study) -> list[PaperFinding]:
    """Test every topic. No topic's words affect another's score or unadjusted p."""
    poles = screen_poles(pair, study)
    filters = replace(
        study.filters,
        min_zipf=min(pole.min_zipf for pole in poles),
        stability=study.filters.stability and study.filters.topics,  # topics are expected to shift
    )
    findings = []
    for wordset in study.topics:
        topic = screen(pair, wordset, filters, typed=filters.topics)
        topic, pole_a, pole_b = set_aside_ambiguous([topic, *poles])
        finding = PaperFinding(study, topic, pole_a, pole_b, pair)
        if all(one.kept for one in finding.sets):
            first, second = (finding.vectors(side).associations() for side in (0, 1))
            statistics = measure(first, second, alternative=study.alternative, seed=study.seed)
            finding = replace(finding, statistics=statistics)
            if finding.has_gap:  # placebos take longer than the test, and only a gap needs them
                finding = replace(finding, statistics=statistics.among(finding.placebo_scores()))
        findings.append(finding)
    return with_holm(findings)
