"""Work out what goes, and who is affected, when stored texts or a model are deleted."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np

from sweat_core.encoder.library import forget_words
from sweat_core.errors import SweatError, as_damaged
from sweat_core.formats.corpora.stored import read_corpus
from sweat_core.storing import locked, remove
from sweat_core.study.value import Study
from sweat_core.workspace.folder import Entry, Workspace
from sweat_core.workspace.intake import are_texts_of
from sweat_core.workspace.jobs import forget_job
from sweat_core.workspace.memory import forget_texts
from sweat_core.workspace.project import Project
from sweat_core.workspace.projects import Projects
from sweat_core.workspace.tasks import training_key
from sweat_core.workspace.yardsticks import scoring_key
from sweat_core.workspace.zip_layout import is_own, models_of


@dataclass(frozen=True)
class Deletion:
    """Hold the plan for deleting stored texts, to be shown before it is carried out."""

    entry: Entry
    workspace: Workspace
    projects: list[str]  # the names of those that compare these texts
    earlier_projects: list[str]  # of those in which only Undo leads to them
    runs: list[Path]  # each has a copy of the documents that it was trained on, and replicates
    models: list[Entry]  # those that were trained on them
    model_projects: list[str]  # the names of other projects that use those models
    copies: list[str]  # of other stored texts with many of the same documents, which stay
    jobs: set[str]  # the keys of jobs that would write another run, or more scores

    @classmethod
    def of(cls, entry: Entry, workspace: Workspace) -> Self:
        def uses(study: Study) -> bool:
            return are_texts_of(study, entry, workspace)

        projects = _projects(workspace)
        users = [one.name for one in projects if uses(one.study)]
        earlier = [one.name for one in projects if any(map(uses, _studies(one)))]
        used = [s.texts for one in projects for s in _studies(one) if s.texts and uses(s)]
        own = _documents(entry.path)
        others = {one: _documents(one.path) for one in _others(entry, workspace)}
        folders = _trained_on(own, others.values(), {texts.recipe for texts in used}, workspace)
        models = [one for one in workspace.entries(damaged=True) if one.path.parent in folders]
        return cls(
            entry,
            workspace,
            projects=users,
            earlier_projects=[name for name in earlier if name not in users],
            runs=[run for folder in sorted(folders) for run in folder.glob("run-*/")],
            models=models,
            model_projects=[name for name in users_of(models, workspace) if name not in users],
            copies=[
                other.name
                for other, theirs in others.items()
                if (entry.checksum and other.checksum == entry.checksum)
                or 2 * len(own & theirs) > min(len(own), len(theirs))
            ],
            jobs={
                *map(training_key, used),
                *(scoring_key(p.id) for p in projects if uses(p.study)),
            },
        )

    def carry_out(self, *, with_models: bool) -> None:
        """Delete the texts and all that depends on them.

        The corpus goes last, so that after a failure it is still there to be deleted again.
        """
        workspace = self.workspace
        for key in self.jobs:
            forget_job(workspace.root, key)
        with locked(workspace.root):
            for run in self.runs:
                remove(run)
            for model in self.models if with_models else ():
                workspace.delete(model)
            others = _others(self.entry, workspace)
            forget_words(_words(self.entry).difference(*map(_words, others)))
            if all(other.checksum != self.entry.checksum for other in others):
                remove(workspace.scores_file(self.entry.checksum))
            workspace.delete(self.entry)
        workspace.clear_leftovers()
        forget_texts()


def users_of(models: Iterable[Entry], workspace: Workspace) -> list[str]:
    """Name the projects that compare any of these models, or have one as a yardstick."""
    paths = {model.path for model in models}

    def uses(study: Study) -> bool:
        found = map(workspace.locate, filter(is_own, models_of(study).values()))
        return any(entry and entry.path in paths for entry in found)

    return [one.name for one in _projects(workspace) if paths and uses(one.study)]


def _others(entry: Entry, workspace: Workspace) -> list[Entry]:
    return [one for one in workspace.corpora() if one.path != entry.path]


def _projects(workspace: Workspace) -> list[Project]:
    projects, found = Projects(workspace), []
    for summary in projects.summaries():
        with suppress(SweatError):
            found.append(projects.open(summary.id))
    return sorted(found, key=lambda project: project.name)


def _studies(project: Project) -> list[Study]:
    return [step.study for step in (*project.history, project.current)]


def _trained_on(
    own: set[int], others: Iterable[set[int]], recipes: set[str], workspace: Workspace
) -> set[Path]:
    """Find the folders of models that were trained on these documents.

    A run does not name its corpus, and its project may be gone. So it also counts if most of its
    documents are these, and no other corpus has as many of them.
    """
    found = {
        one.path.parent
        for one in workspace.entries()
        if one.record and one.record.recipe in recipes
    }
    for run in workspace.root.glob("models/[!.]*/run-*/"):
        trained = _documents(run)
        if len(trained & own) > max([len(trained) / 2, *(len(trained & one) for one in others)]):
            found.add(run.parent)
    return found


def _documents(folder: Path) -> set[int]:
    """Hash the texts of a corpus or a run, which store them alike. A damaged one has none."""
    with (
        suppress(SweatError),
        as_damaged(""),
        (folder / "arrays.npz").open("rb") as arrays,
        (folder / "texts.txt").open("rb") as texts,
    ):
        ends = np.load(arrays)["text_ends"].tolist()
        return {hash(texts.read(stop - start)) for start, stop in pairwise(ends)}
    return set()


def _words(corpus: Entry) -> set[str]:
    with suppress(SweatError):
        return set(read_corpus(corpus.path).prepared.corpus.words)
    return set()
