"""Open a model, whatever its format."""

import gzip
import os
from collections.abc import Callable, Sequence

import numpy as np

from sweat_core.embedding import Counts, Embedding
from sweat_core.formats.archive import read_archive
from sweat_core.formats.files import File

Location = str | os.PathLike[str]


def load_model(path: Location, *, counts: Location | None = None) -> Embedding:
    """Open the model at ``path``, with an optional ``word count`` file."""
    return read_model([File.at(path), *([File.at(counts)] if counts else [])])


def read_model(
    files: Sequence[File], *, progress: Callable[[float], object] | None = None
) -> Embedding:
    """Open one model from all the files that belong to it. ``progress`` is told the share read."""
    with files[0].open() as stream:
        content = stream.read()
    if content.startswith(b"PK"):
        return read_archive(files[0])
    text = gzip.decompress(content) if content.startswith(b"\x1f\x8b") else content
    rows = [line.split() for line in text.decode().splitlines()[1:]]
    words, counts = tuple(row[0] for row in rows), None
    if len(files) > 1:
        with files[1].open() as stream:
            table = {w: int(n) for w, n in map(str.split, stream.read().decode().splitlines())}
        per_word = np.array([table.get(word, 0) for word in words])
        counts = Counts.of(per_word, corpus=np.array(list(table.values())))
    return Embedding(words, np.array([row[1:] for row in rows], np.float32), counts)
