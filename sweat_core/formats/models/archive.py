"""Write and read SWEAT's model file, an ``.npz`` without pickles (see docs/formats.md)."""

import json
import os
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Annotated, Any, Literal

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from sweat_core.errors import SweatError, as_damaged
from sweat_core.formats.compression import zip_members
from sweat_core.formats.files import File
from sweat_core.formats.models.arrays import read_integers, read_matrix
from sweat_core.formats.models.in_memory import as_embedding
from sweat_core.formats.models.limits import MAX_WORDS, damaged
from sweat_core.models.embedding import Counts, Embedding, frozen
from sweat_core.stored_json import typed, version_of
from sweat_core.storing import write_atomically

FORMAT, VERSION = "sweat-model", 1
MAX_HEADER_BYTES, MAX_WORDS_BYTES = 10**7, 40 * MAX_WORDS

_Count = Annotated[int, Meta(ge=0, le=2**63 - 1)]


@dataclass(frozen=True)
class _Header:
    format: Literal["sweat-model"]
    version: Literal[1]
    provenance: dict[str, Any]
    notes: tuple[str, ...]
    tokens: _Count | None = None  # these two come with the counts
    types: _Count | None = None


def pack_json(value: object) -> NDArray[np.uint8]:
    return np.frombuffer(json.dumps(value).encode(), np.uint8)


def save_model(model: Embedding, path: str | os.PathLike[str]) -> None:
    """Write a model with its counts, provenance and notes. `load_model` reads it back unchanged.

    Parameters
    ----------
    model : Embedding
        The model to keep.
    path : str or path
        By custom it ends in ``.npz``. A file that is there is replaced, once the new one is whole.

    Raises
    ------
    SweatError
        If the file cannot be written.

    Examples
    --------
    >>> import tempfile
    >>> from sweat_core import load_model
    >>> model = Embedding(["tax", "duty"], [[3, 4], [0, 2]])
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     save_model(model, Path(folder, "tiny.npz"))
    ...     load_model(Path(folder, "tiny.npz")).checksum == model.checksum
    True
    """
    model = as_embedding(model)
    if not isinstance(path, str | os.PathLike):
        raise SweatError(f"Give the path of a file, not {type(path).__name__}.")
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


def is_archive(members: Sequence[File]) -> bool:
    return {"header.npy", "words.npy"} <= {member.name for member in members}


def read_provenance(path: str | os.PathLike[str]) -> dict[str, Any]:
    """Say where a model of ours came from, without reading its words or vectors."""
    file = File.at(path)
    return _read_header(file, _arrays(file)).provenance


def read_archive(file: File) -> Embedding:
    arrays = _arrays(file)
    header = _read_header(file, arrays)
    if not {"words", "vectors"} <= arrays.keys():
        raise damaged(file.name, "its words or vectors are missing")
    with _reading(file):
        words = typed(_read_json(arrays["words"], MAX_WORDS_BYTES), tuple[str, ...])
    vectors = frozen(read_matrix(arrays["vectors"]))
    counts = _read_counts(arrays["counts"], header) if "counts" in arrays else None
    try:
        return Embedding(words, vectors, counts, header.provenance, header.notes)
    except SweatError as error:
        raise damaged(file.name, str(error).rstrip(".").lower()) from error


def _arrays(file: File) -> dict[str, File]:
    # Members go by the file's name in messages: the user knows of no others.
    return {m.name.removesuffix(".npy"): replace(m, name=file.name) for m in zip_members(file)}


def _read_header(file: File, arrays: dict[str, File]) -> _Header:
    if "header" not in arrays:
        raise damaged(file.name, "its header is not that of a SWEAT model")
    with _reading(file):
        data = _read_json(arrays["header"], MAX_HEADER_BYTES)
        version_of(data, VERSION, f"“{file.name}”")
        return typed(data, _Header)


def _read_json(member: File, limit: int) -> object:
    return json.loads(read_integers(member, np.uint8, limit).tobytes())


def _reading(file: File) -> AbstractContextManager[None]:
    return as_damaged(str(damaged(file.name, "its header or its words cannot be read")))


def _read_counts(member: File, header: _Header) -> Counts:
    per_word = read_integers(member, np.int64, MAX_WORDS)
    if (per_word < 0).any() or header.tokens is None or header.types is None:
        raise damaged(member.name, "its word counts are impossible")
    return Counts(per_word, header.tokens, header.types)


def _narrowest(vectors: NDArray[np.float32]) -> NDArray[np.floating]:
    """Store the vectors in half the bytes, where that loses nothing."""
    with np.errstate(over="ignore"):
        exact = all(np.array_equal(row, row.astype(np.float16)) for row in vectors)
    return vectors.astype(np.float16) if exact else vectors
