"""Decide what may leave a user's computer. Every download and written file obeys this rule.

By default that is the numbers, the words of topics and poles, and the names of the groups and of
the columns in use. Sources go by number. No other cell, file name or word of the texts leaves.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from sweat_core.corpus.assignment import clusters_of
from sweat_core.corpus.headings import FILE_NAME, GIVEN_AS, SPEAKER
from sweat_core.corpus.texts import Texts
from sweat_core.models.embedding import Embedding
from sweat_core.models.texts_record import TextsRecord
from sweat_core.passages.analysis import PassageFinding
from sweat_core.reporting.finding import AnyFinding, Finding
from sweat_core.study.starting import demo_in, is_sample
from sweat_core.study.value import Method, ModelRef, Study, namesake, title_of
from sweat_core.study.withholding import (
    UNNAMED_TEXTS,
    by_document,
    with_files_hidden,
    without_speakers,
)
from sweat_core.wording import quote, veiled

Veil = Callable[[str], str]
_FILE = re.compile(r"“.*\.\w{2,5}”", re.DOTALL)


@dataclass(frozen=True)
class Disclosure:
    """Hold what the user has asked to let out, beyond what the analysis needs."""

    columns: frozenset[str] = frozenset()  # `FILE_NAME` also stands for the names of all files
    quotes: bool = False  # passages, and words that are in no topic or pole

    def may_quote(self, study: Study | None) -> bool:
        return self.quotes or bool(study and demo_in(study))

    def open_columns(self, study: Study, texts: Texts | None) -> frozenset[str]:
        """Return the columns whose values may leave: those asked for, and those in the model."""
        if not study.texts:
            return self.columns
        column = "" if _groups_sources(study, texts) else study.texts.grouping.column
        controls = {*study.method.controls} - _source_columns(study, texts)
        return self.columns | {column, study.method.trend, *controls} - {""}

    def table_columns(self, finding: PassageFinding) -> list[str]:
        """Return the documents' columns that a table of mentions may have, in their order."""
        study, texts = finding.study, finding.passages.texts
        used = {study.method.trend, *study.method.controls} & self.open_columns(study, texts)
        return [name for name in texts.columns if name in self.columns | used]

    def veil(self, study: Study, texts: Texts | None) -> Veil:
        """Return a function that withholds from a sentence what it quotes and may not."""
        if is_sample(study) or demo_in(study):
            return str
        names = {*study.names, *self.columns}
        if study.texts:
            grouping, method = study.texts.grouping, study.method
            names |= {*grouping.names, grouping.column, grouping.cluster, method.trend}
            names |= {*method.controls, *(one.column for one in grouping.filters)}
        if study.texts and FILE_NAME in self.columns:
            names.add(study.texts.name)
        types = study.texts.grouping.types if study.texts else ()
        for column in self.open_columns(study, texts):
            if texts and column in texts.columns:
                names.update(texts.variable(column, types).column.values)
            if texts and study.texts and column == study.texts.grouping.column:
                names.update(study.texts.grouping.values(texts).values)
        shown, shows_files = set(map(quote, names)), FILE_NAME in self.columns
        return partial(
            veiled, may_leave=lambda n: n in shown or bool(shows_files and _FILE.fullmatch(n))
        )

    def veil_of(self, finding: Finding) -> Veil:
        return self.veil(finding.study, finding.texts)

    def named(self, study: Study, texts: Texts | None) -> Study:
        """Return the study with a number for each group that would go by its members' names."""
        if not (study.texts and _groups_sources(study, texts)):
            return study
        if study.texts.grouping.column in self.columns:
            return study
        grouping = study.texts.grouping
        free = (f"Group {number}" for number in range(1, 2 * len(grouping.groups) + 1))
        free = (name for name in free if name not in {one.name for one in grouping.groups})
        groups = tuple(
            one if one.name or not one.values else replace(one, name=next(free))
            for one in grouping.groups
        )
        if groups == grouping.groups:
            return study
        return study.with_texts(replace(study.texts, grouping=replace(grouping, groups=groups)))

    def findings(self, findings: Sequence[AnyFinding]) -> Sequence[AnyFinding]:
        """Return the findings under the groups' names that the disclosure allows."""
        first = findings[0]
        if (study := self.named(first.study, first.texts)) is first.study:
            return findings
        return [one.renamed(study) for one in findings]

    def study(self, study: Study, texts: Texts | None, folder: Path | None = None) -> Study:
        """Return the study as its file may leave. With the same texts it gives the same numbers.

        ``folder`` is that from which the paths of its texts lead, if it has any.
        """
        if is_sample(study):
            return study
        shown, study = self.open_columns(study, texts), self.named(study, texts)
        study = replace(study, models=tuple(map(_located, study.models)))
        study = study if FILE_NAME in shown else with_files_hidden(study, folder)
        if not study.texts:
            return study
        wanted = by_document(study.texts, texts, shown)
        used = {*shown, *wanted.withheld, *wanted.grouping.measured, *study.method.controls}
        types = tuple(one for one in wanted.grouping.types if one.column in used)
        wanted = replace(
            wanted,
            name=study.texts.name if FILE_NAME in shown else UNNAMED_TEXTS,
            grouping=replace(wanted.grouping, types=types),
            reading=without_speakers(study.texts.reading),
            method=study.method if self.quotes else _without_other_finds(study),
        )
        return replace(study, texts=wanted)

    def model(self, model: Embedding, study: Study, texts: Texts | None) -> Embedding:
        """Return a model without the names that it remembers. Its own words all stay."""
        study, known = self.named(study, texts), dict(model.provenance)
        veil = self.veil(study, texts)
        if FILE_NAME not in self.columns:
            known.pop("file", None)
        model = replace(model, provenance=known, notes=tuple(map(veil, model.notes)))
        if not (record := TextsRecord.of(model)):
            return model
        groups = record.groups
        if study.texts and record.recipe == study.texts.recipe and known.get("name") in groups:
            groups = list(study.texts.grouping.names)
            known["name"] = groups[record.groups.index(known["name"])]
        return replace(
            record,
            groups=groups,
            reading_notes=list(map(veil, record.reading_notes)),
            selection_notes=list(map(veil, record.selection_notes)),
            definition=veil(record.definition),
        ).kept_in(replace(model, provenance=known))


NEEDED_ONLY = Disclosure()


def _source_columns(study: Study, texts: Texts | None) -> set[str]:
    cluster = study.texts.grouping.cluster if study.texts else ""
    return {cluster, SPEAKER, FILE_NAME, texts.likely_cluster if texts else ""}


def _groups_sources(study: Study, texts: Texts | None) -> bool:
    """Tell whether the values of the groups' column are people or files, and not kinds of them."""
    assert study.texts
    grouping = study.texts.grouping
    if grouping.ranges or not grouping.column or is_sample(study):
        return False
    if grouping.column in _source_columns(study, texts):
        return True
    if grouping.column == GIVEN_AS and any(one.values[1:] for one in grouping.groups):
        return True
    if texts is None:
        return any(one.values[1:] for one in grouping.groups)
    units = len(np.unique(clusters_of(texts, grouping.cluster)))
    return 2 * sum(map(bool, texts.column(grouping.column).values)) > units


def _without_other_finds(study: Study) -> Method:
    """Return a study's method without the finds that are in no topic, as they quote the texts."""
    own = {w for one in study.topics for w in (*one.words, namesake(one.name))}
    searches = (
        replace(one, finds=tuple(filter(own.__contains__, one.finds)))
        for one in study.method.searches
    )
    return replace(study.method, searches=tuple(searches))


def _located(model: ModelRef) -> ModelRef:
    """Drop a model's path if it tells a group's earlier name. Its checksum finds it as well."""
    is_stored, stem = model.source.startswith("library:"), title_of(model.source.split("/")[-1])
    is_telling = is_stored and stem not in (model.name, "model", "1", "2")
    return replace(model, source="library:") if is_telling else model
