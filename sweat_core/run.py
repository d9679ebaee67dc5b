"""Run a study. The pages, the command line and Python all get their findings here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, overload

from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding, analyse
from sweat_core.passages.analysis import PassageFinding, beside, compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.coding.codes import NO_CODES, Codings
from sweat_core.passages.coding.finding import with_codes
from sweat_core.reporting.finding import Finding
from sweat_core.study.value import Study
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.intake import open_texts
from sweat_core.workspace.jobs import Job, JobState, find_job, forget_job, submit_job
from sweat_core.workspace.memory import pair_of
from sweat_core.workspace.reader import open_reader, reading
from sweat_core.workspace.sources import open_ref, original_of, problems
from sweat_core.workspace.yardsticks import Scoring, encoding, open_yardstick, scoring_key
from sweat_core.yardsticks.interface import Yardstick

Perform = Callable[[Scoring], None]  # it returns once the scoring is done

_PATIENCE = 1  # seconds, so that little work shows no progress bar


class GivenTexts(NamedTuple):
    """Hold texts that the caller has read from files or a table, and perhaps their yardstick."""

    texts: Texts
    yardstick: Yardstick | None = None


class GivenModels(NamedTuple):
    """Hold models that the caller has opened, and the files beside which any replicates lie."""

    pair: Pair
    paths: Sequence[Path | None] = (None, None)


def _quietly(scoring: Scoring) -> None:
    scoring.work(lambda _: None)


@overload
def run_study(
    study: Study,
    workspace: Workspace,
    given: GivenTexts,
    perform: Perform = ...,
    *,
    codings: Codings = ...,
) -> Sequence[PassageFinding]: ...
@overload
def run_study(study: Study, workspace: Workspace, given: GivenModels) -> Sequence[PaperFinding]: ...
@overload
def run_study(
    study: Study, workspace: Workspace, *, perform: Perform = ..., codings: Codings = ...
) -> Sequence[Finding]: ...
def run_study(
    study: Study,
    workspace: Workspace,
    given: GivenTexts | GivenModels | None = None,
    perform: Perform = _quietly,
    *,
    codings: Codings = NO_CODES,
) -> Sequence[Finding]:
    """Test each topic: by passages if the study has texts, and else by the paper's test.

    What is not ``given`` comes from the workspace. If only models are given for a study on texts,
    the paper's test stands in. Costly scoring that is not cached yet goes to ``perform``. A topic
    with enough ``codings`` gets its verdict from them.
    """
    if isinstance(given, GivenModels) or not study.texts:
        models = given if isinstance(given, GivenModels) else _stored_models(study, workspace)
        return [replace(one, stands_in=bool(study.texts)) for one in _paper(study, models)]
    passages = open_passages(study, workspace, given, perform)
    findings = with_codes(compare(passages, study), codings)
    if scoring := reading(findings, workspace):
        perform(scoring)
        findings = with_codes(compare(passages, study), codings)
    if has_models(study, workspace):
        return beside(findings, _paper(study, _stored_models(study, workspace)))
    return findings


def open_passages(
    study: Study, workspace: Workspace, given: GivenTexts | None = None, perform: Perform = _quietly
) -> Passages:
    """Open a study's texts under its yardstick."""
    assert study.texts
    texts, yardstick = given or GivenTexts(open_texts(study.texts, workspace))
    if not yardstick and study.method.yardstick.kind == "reader":
        yardstick = open_reader(study.method.yardstick, texts, workspace)
    if not yardstick and (scoring := encoding(study.method.yardstick, texts.prepared)):
        perform(scoring)
    yardstick = yardstick or open_yardstick(study.method.yardstick, texts.prepared, workspace)
    return Passages(texts, yardstick)


def open_pair(study: Study, workspace: Workspace) -> Pair:
    first, second = (open_ref(model, workspace) for model in study.models)
    return pair_of(first, second, study.align)


def model_paths(study: Study, workspace: Workspace) -> list[Path | None]:
    """Give the files beside which the two models' training run would lie."""
    return [original_of(model, workspace) for model in study.models] or [None, None]


def has_models(study: Study, workspace: Workspace) -> bool:
    return bool(study.models) and not problems(study, workspace)


def _stored_models(study: Study, workspace: Workspace) -> GivenModels:
    return GivenModels(open_pair(study, workspace), model_paths(study, workspace))


def _paper(study: Study, models: GivenModels) -> list[PaperFinding]:
    """Run the paper's test, heeding any shuffles that are stored beside the models."""
    findings = analyse(models.pair, study)
    if not any("run" in model.provenance for model in models.pair.models):
        return findings
    from sweat_core.paper.checks.running import with_shuffles

    return with_shuffles(findings, models.paths)


class UnfinishedError(SweatError):
    """The findings wait for a job, which is still running, was cancelled, or has failed."""

    def __init__(self, job: Job, scoring: Scoring) -> None:
        super().__init__(job.error or f"{scoring.doing}. Try again when that is done.")
        self.job, self.scoring = job, scoring


@dataclass(frozen=True)
class Background:
    """Run a project's study without waiting: its scoring is a job, which outlives a page.

    A project has one such job. An edit replaces it, and loses nothing that was scored. One that
    was cancelled or has failed stays so until `resume`, or until the study needs other scores.
    """

    workspace: Workspace
    project: str

    def run(self, study: Study, codings: Codings = NO_CODES) -> Sequence[Finding]:
        """Give the findings, or raise `UnfinishedError`."""
        findings = run_study(study, self.workspace, perform=self.perform, codings=codings)
        self.resume()  # whatever job there is, this study has no use for it
        return findings

    def perform(self, scoring: Scoring) -> None:
        root, key = self.workspace.root, self._key
        job = find_job(root, key)
        if not job or job.about != scoring.about or job.state is JobState.DONE:
            forget_job(root, key)
            job = submit_job(
                root, key, scoring.work, at_once=True, about=scoring.about, doing=scoring.doing
            )
            job.wait(_PATIENCE)
        if job.state is not JobState.DONE:
            raise UnfinishedError(job, scoring)

    def resume(self) -> None:
        """Let go of the job, so that the next run starts whatever is left to do."""
        forget_job(self.workspace.root, self._key)

    @property
    def _key(self) -> str:
        return scoring_key(self.project)
