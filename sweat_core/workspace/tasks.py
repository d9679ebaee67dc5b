"""Train a study's grouped texts, within the host's limits, and find the models again."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.assignment import grouped
from sweat_core.corpus.sampling import Sample
from sweat_core.corpus.summary import Summary, summarize
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.storing import as_unwritable
from sweat_core.study.value import ModelRef, Study, TextsRef
from sweat_core.study.withholding import UNNAMED_TEXTS, with_values
from sweat_core.training.runs import train_run
from sweat_core.training.settings import PAPER_EPOCHS, TrainingSettings
from sweat_core.workspace import hosting
from sweat_core.workspace.folder import HOME, Entry, Workspace
from sweat_core.workspace.jobs import Report
from sweat_core.workspace.memory import stored_model, stored_texts
from sweat_core.workspace.sources import problems

_MOST_EFFORT = 3  # on a shared server, in runs of the most tokens with the paper's settings


@cached_while_alive(maxsize=2)  # a large corpus takes seconds
def sample_of(texts: Texts, wanted: TextsRef) -> tuple[Sample, Summary]:
    """Give the sample that would be trained, and its summary."""
    grouping, settings = wanted.grouping, wanted.settings
    options = grouping.drop_repeats, grouping.equal_sizes, settings.seed, wanted.recipe
    sample = Sample(grouped(texts, grouping), *options)
    return sample, summarize(sample, settings.min_count)


def check_allowed(sample: Sample, settings: TrainingSettings, workspace: Workspace) -> None:
    """Refuse, before it starts, a run that would pass the host's limits."""
    if not (limits := hosting.host_limits()):
        return
    prepared, tokens = sample.prepared, len(sample.prepared.corpus.tokens)
    most = _MOST_EFFORT * limits.tokens * 2 * PAPER_EPOCHS * _effort(TrainingSettings())
    if tokens * sum(settings.epochs(prepared.corpus)) * _effort(settings) > most:
        raise SweatError(
            "With these settings, training would hold up this shared server for too long. "
            "Use fewer epochs, dimensions or negatives, or run SWEAT on your own computer."
        )
    words = sum(group.vocabulary for group in summarize(sample, settings.min_count).groups)
    vectors = 2 * words * settings.dimensions * 4  # the models, and at most as much for the compass
    documents = 24 * len(prepared.text_ends) + int(prepared.text_ends[-1])
    hosting.check_room(workspace, 4 * tokens + documents + vectors)


def _effort(settings: TrainingSettings) -> int:
    """Estimate the effort of training on one token."""
    return max(settings.dimensions, 100) * (settings.negatives + 2 * settings.window)


def training_key(texts: TextsRef) -> str:
    """Give the key of the job, which all tabs with this grouping share."""
    return f"training {texts.recipe}"


def train_models(
    sample: Sample, settings: TrainingSettings, workspace: Workspace, report: Report
) -> None:
    check_allowed(sample, settings, workspace)
    with as_unwritable("The models", HOME):
        train_run(sample, workspace.unused_folder(), settings, progress=report)


def with_trained_models(study: Study, workspace: Workspace) -> Study:
    """Give the study the models that its grouping was trained into, if any, and let others go.

    A study that came without its values gets them back first, once its texts are here.
    """
    study = with_withheld_values(study, workspace)
    if not study.texts or study.texts.withheld or is_trained(study, workspace):
        return study
    runs = defaultdict[Path, dict[int, Entry]](dict)
    for entry in workspace.entries():
        if (group := _group_in(study.texts, entry)) is not None:
            runs[entry.path.parent][group] = entry
    for run in runs.values():
        with suppress(KeyError, SweatError):  # one was deleted, or is damaged
            first, second = (
                ModelRef(name, run[group].source, stored_model(run[group].path).checksum)
                for name, group in zip(study.names, study.texts.compared, strict=True)
            )
            return replace(study, models=(first, second))
    return study if problems(study, workspace) else replace(study, models=())


def with_withheld_values(study: Study, workspace: Workspace) -> Study:
    """Restore the names that a study file withheld, from its stored texts.

    The test refuses a study for which this fails, so no number can come out wrong.
    """
    wanted = study.texts
    if wanted and (wanted.withheld or wanted.name == UNNAMED_TEXTS):
        folder = workspace.corpus_folder(wanted)
        for entry in (one for one in workspace.corpora() if one.path == folder):
            with suppress(SweatError):
                return with_values(study, stored_texts(folder), entry.name)
    return study


def is_trained(study: Study, workspace: Workspace) -> bool:
    """Tell whether a study's models are at hand, and were trained on its present grouping."""
    if not (study.texts and study.models):
        return False
    entries = list(map(workspace.locate, study.models))
    # They may have been trained under study 2, which named no content and no types of columns.
    plain = replace(study.texts, content="", grouping=replace(study.texts.grouping, types=()))
    return not problems(study, workspace) and any(
        tuple(_group_in(texts, entry) for entry in entries) == texts.compared
        for texts in (study.texts, replace(study.texts, content=""), plain)
    )


def _group_in(texts: TextsRef, entry: Entry | None) -> int | None:
    record = entry.record if entry else None
    if entry and record and record.recipe == texts.recipe and entry.group in record.groups:
        return record.groups.index(entry.group)
    return None
