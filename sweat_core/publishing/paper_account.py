"""Gather what the paper's test has to publish."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.bundled.demo_pairs import Demo, demo_of, demos
from sweat_core.corpus.tokens import Tokenizer
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.models.texts_record import TextsRecord
from sweat_core.paper.analysis import PaperFinding
from sweat_core.publishing import tidy
from sweat_core.publishing.account import Account
from sweat_core.publishing.dimensions_section import dimensions_section
from sweat_core.publishing.figures import Band, Block, Drawing, Point, forest_plot
from sweat_core.publishing.groups_section import run_section
from sweat_core.publishing.section import Section, TidyTable
from sweat_core.publishing.weat_section import weat_section
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Estimate
from sweat_core.training.settings import TrainingSettings


class Corpus(NamedTuple):
    name: str
    model: Embedding
    record: TextsRecord | None
    demo: Demo | None


class PaperAccount(Account[PaperFinding]):
    packages = "numpy", "wordfreq"
    latex_label = "sweat"
    boxed_words = 30  # a chart cannot be broken across pages

    def further_analyses(self) -> Iterator[Section]:
        for source in run_section, dimensions_section, weat_section:
            yield from source(self.findings)

    def results(self) -> dict[str, TidyTable]:
        return {
            "statistics": tidy.statistics(self.findings),
            "associations": tidy.associations(self.findings),
        }

    @cached_property
    def figure(self) -> Drawing | None:
        (first, second), bands = self.study.names, []
        for finding in self.findings:
            if numbers := finding.statistics:
                means = zip(self.study.names, map(_mean, numbers.associations), strict=True)
                sizes = [] if numbers.effect_size is None else [Point(numbers.effect_size)]
                bands.append(Band(finding.name, list(means), sizes))
        titles = "Mean association", f"Effect size d, {first} minus {second}"
        return forest_plot([Block(titles, bands)]) if bands else None

    @property
    def pair(self) -> Pair:
        return self.findings[0].pair

    @cached_property
    def corpora(self) -> list[Corpus]:
        sources = [demo_of(one.source) for one in self.study.models] or [None, None]
        named = zip(self.study.names, self.pair.models, sources, strict=True)
        return [Corpus(name, model, TextsRecord.of(model), demo) for name, model, demo in named]

    @property
    def demos(self) -> dict[str, tuple[Demo, list[str]]]:
        """Give each demo that a model is from by its key, with the names of its corpora."""
        named = {
            key: (demo, [one.name for one in self.corpora if one.demo is demo])
            for key, demo in demos().items()
        }
        return {key: found for key, found in named.items() if found[1]}

    @property
    def share_compass(self) -> bool:
        first, second = (one.demo or one.model.provenance.get("run") for one in self.corpora)
        return bool(first and first == second and self.settings(self.pair.first))

    @property
    def other_groups(self) -> list[str]:
        """List the groups that the compass was also trained on."""
        record, own = self.corpora[0].record, [m.provenance.get("name") for m in self.pair.models]
        return [group for group in record.groups if group not in own] if record else []

    @staticmethod
    def settings(model: Embedding) -> dict[str, Any] | None:
        """Give a model's training settings, if all were recorded: no default may stand in."""
        known, needed = model.provenance.get("settings"), {f.name for f in fields(TrainingSettings)}
        return known if isinstance(known, dict) and known.keys() >= needed else None

    @staticmethod
    def tokenizer(model: Embedding) -> Tokenizer:
        match model.provenance.get("tokenizer"):
            case {"rules": int(rules), "presplit": bool(presplit)}:
                return Tokenizer(rules=rules, presplit=presplit)
        return Tokenizer(rules=1)

    def boxes(self, finding: PaperFinding) -> Callable[[], Figure]:
        rows = min(len(finding.topic.kept), self.boxed_words)
        return lambda: Figure(finding.boxes()).update_layout(yaxis_range=[rows - 0.5, -0.5])


class PaperBeside(PaperAccount):
    """Publish the paper's test beside that by passages, whose account has the further analyses."""

    def further_analyses(self) -> Iterator[Section]:
        yield from ()


def _mean(associations: Values) -> Point:
    mean, size = float(associations.mean()), len(associations)
    if size == 1:
        return Point(mean)
    error = float(associations.std(ddof=1) / np.sqrt(size))
    return Point(mean, Estimate(mean, error, size - 1).interval)
