"""Find the models that a study names, and make sure that they are the ones it was made with."""

from collections.abc import Callable
from pathlib import Path

from sweat_core.demos import demo_model, demo_of
from sweat_core.embedding import Embedding
from sweat_core.errors import SweatError
from sweat_core.formats.models import load_model
from sweat_core.study import ModelRef
from sweat_core.workspace import Workspace


def open_ref(
    wanted: ModelRef, workspace: Workspace, *, load: Callable[[Path], Embedding] = load_model
) -> Embedding:
    """Only the demos and the workspace are searched: a study cannot point at any other file."""
    if demo_of(wanted.source):
        return verified(demo_model(wanted.source), wanted)
    if entry := workspace.locate(wanted):
        return verified(load(entry.path), wanted)
    where = f" ({wanted.source.removeprefix('file:')})" if wanted.source.startswith("file:") else ""
    raise SweatError(
        f"The model “{wanted.name}”{where} is missing. Open its file again, with its counts if it "
        "had any, or choose another model."
    )


def verified(model: Embedding, wanted: ModelRef) -> Embedding:
    if model.checksum != wanted.checksum:
        raise SweatError(
            f"The model “{wanted.name}” is not the one that this study was made with: its words, "
            "vectors or counts have changed. Restore the original, or choose the models anew."
        )
    return model
