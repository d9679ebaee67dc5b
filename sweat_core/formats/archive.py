"""Our own model file: a NumPy ``.npz`` without pickles. docs/model-files.md has the layout."""

import json
import os
from pathlib import Path
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from sweat_core.embedding import Counts, Embedding
from sweat_core.errors import SweatError
from sweat_core.formats.files import File, write_atomically

FORMAT, VERSION = "sweat-model", 1


def pack_json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def unpack_json(array: NDArray[np.uint8]) -> Any:
    return json.loads(array.tobytes())


def save_model(model: Embedding, path: str | os.PathLike[str]) -> None:
    """Write a model with its counts and provenance. `load_model` reads it back unchanged."""
    with write_atomically(Path(path)) as stream:
        write_archive(model, stream)


def write_archive(model: Embedding, stream: IO[bytes]) -> None:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "provenance": dict(model.provenance),
        "notes": model.notes,
    }
    arrays: dict[str, Any] = {"words": pack_json(model.words), "vectors": _narrowest(model.vectors)}
    if model.counts:
        header |= {"tokens": model.counts.tokens, "types": model.counts.types}
        arrays["counts"] = model.counts.per_word
    np.savez(stream, header=pack_json(header), **arrays)


def read_archive(file: File) -> Embedding:
    with file.open() as stream, np.load(stream, allow_pickle=False) as arrays:
        header = unpack_json(arrays["header"])
        if header["version"] > VERSION:
            raise SweatError(
                f"“{file.name}” was written by a newer version of SWEAT. Update SWEAT to open it."
            )
        counts = None
        if "counts" in arrays:
            counts = Counts(arrays["counts"], header["tokens"], header["types"])
        words = tuple(unpack_json(arrays["words"]))
        return Embedding(
            words, arrays["vectors"], counts, header["provenance"], tuple(header["notes"])
        )


def _narrowest(vectors: NDArray[np.float32]) -> NDArray[np.floating]:
    """Half the bytes, where that loses nothing."""
    with np.errstate(over="ignore"):
        exact = all(np.array_equal(row, row.astype(np.float16)) for row in vectors)
    return vectors.astype(np.float16) if exact else vectors
