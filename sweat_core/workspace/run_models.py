"""Find all the models that were trained together with a study's two."""

from collections.abc import Sequence
from functools import lru_cache

from sweat_core.errors import SweatError
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import RunModels
from sweat_core.reporting.finding import Finding
from sweat_core.study.value import ModelRef, Study
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.memory import stored_model
from sweat_core.workspace.sources import open_ref

MAX_RUN_MODELS = 12  # they are all in memory at once


def run_models_of(study: Study, workspace: Workspace) -> list[ModelRef]:
    """List the run's models that are stored here, in its order, if there are more than two."""
    own = [workspace.locate(model) for model in study.models if model.checksum]
    if not (own[1:] and own[0] and own[1] and (record := own[0].record) and len(record.groups) > 2):
        return []
    run = stored_model(own[0].path).provenance.get("run")
    found = {
        entry.group: entry
        for entry in workspace.entries()
        if run and entry.record and entry.record.groups == record.groups
        if stored_model(entry.path).provenance.get("run") == run
    }
    if len(found) > MAX_RUN_MODELS:
        raise SweatError(
            f"At most {MAX_RUN_MODELS} models can be set side by side, and this run has "
            f"{len(found)}. Compare its groups from their texts."
        )
    names = study.texts.grouping.names if study.texts else record.groups
    refs = [
        ModelRef(name, found[group].source, stored_model(found[group].path).checksum)
        for name, group in zip(names, record.groups, strict=False)
        if group in found
    ]
    has_both = {model.checksum for model in study.models} <= {ref.checksum for ref in refs}
    return refs if has_both and len(refs) > 2 else []


def open_run_models(models: Sequence[ModelRef], workspace: Workspace) -> RunModels:
    ring = _ring(tuple(open_ref(model, workspace) for model in models))
    return RunModels(tuple(model.name for model in models), tuple(ring))


def with_run_models(findings: Sequence[Finding], workspace: Workspace) -> Sequence[Finding]:
    """Add all the run's models to the findings for publishing, unless they are too large."""
    try:
        if not (models := run_models_of(findings[0].study, workspace)):
            return findings
        run_models = open_run_models(models, workspace)
    except SweatError:
        return findings
    return [one.with_run_models(run_models) for one in findings]


@lru_cache(maxsize=1)
def _ring(models: tuple[Embedding, ...]) -> list[Pair]:
    return [Pair.of(models[at - 1], models[at], align=False) for at in [*range(1, len(models)), 0]]
