"""Find the models that a study names, and make sure that they are the ones it was made with."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from sweat_core.bundled.demo_pairs import demo_model, demo_of
from sweat_core.errors import SweatError
from sweat_core.models.embedding import Embedding
from sweat_core.study.value import ModelRef, Study
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.memory import stored_model

_FILE = "file:"


def open_ref(wanted: ModelRef, workspace: Workspace) -> Embedding:
    """Open the model that a study names.

    Only the demos and the workspace are searched, so a study cannot point at any other file.
    """
    if not wanted.checksum:
        raise SweatError(
            f"“{wanted.name}” has no model yet. Train one from your texts, or open one."
        )
    if demo_of(wanted.source):
        return verified(demo_model(wanted.source), wanted)
    if entry := workspace.locate(wanted):
        return verified(stored_model(entry.path), wanted)
    files = " with ".join(PureWindowsPath(path).name for path in files_of(wanted))
    raise SweatError(
        f"The model “{wanted.name}”{f' ({files})' if files else ''} is missing. Open its file "
        "again, with its counts if it had any."
    )


def original_of(wanted: ModelRef, workspace: Workspace) -> Path | None:
    """Find the file beside which a stored model's training run would be. A demo has none."""
    entry = None if demo_of(wanted.source) or not wanted.checksum else workspace.locate(wanted)
    return entry.original if entry else None


def problems(study: Study, workspace: Workspace) -> list[str]:
    """Give a message for each of the study's models that is missing or has changed."""
    found = []
    for wanted in study.models:
        try:
            open_ref(wanted, workspace)
        except SweatError as error:
            found.append(str(error))
    return found


def verified(model: Embedding, wanted: ModelRef) -> Embedding:
    if model.checksum != wanted.checksum:
        raise SweatError(
            f"The model “{wanted.name}” is not the one that this study was made with: its words, "
            "vectors or counts have changed. Restore the original."
        )
    return model


def files_of(wanted: ModelRef) -> list[Path]:
    """Give the path of a "file:" model, and then that of its counts if it has a file of them."""
    if not wanted.source.startswith(_FILE):
        return []
    return [Path(path) for path in (wanted.source.removeprefix(_FILE), wanted.counts) if path]


def relative_to(study: Study, folder: Path) -> Study:
    """Make the paths of "file:" models start from a folder, so that both can move together."""
    first, second = (
        replace(
            wanted,
            source=_FILE + relative_path(wanted.source.removeprefix(_FILE), folder),
            counts=wanted.counts and relative_path(wanted.counts, folder),
        )
        for wanted in study.models
    )
    return replace(study, models=(first, second))


def relative_path(location: str, folder: Path) -> str:
    # Links to folders are resolved, since ".." would not lead back out of one.
    path = Path(location).parent.resolve() / Path(location).name
    with suppress(ValueError):  # on another Windows drive
        path = Path(os.path.relpath(path, folder.resolve()))
    return path.as_posix()
