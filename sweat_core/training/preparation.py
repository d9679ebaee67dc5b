"""Read documents once: their words as integers for training, their text on disk for passages."""

import tempfile
import weakref
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from sweat_core.training.corpus import Corpus, Document, encode


@dataclass(frozen=True, eq=False)
class Prepared:
    corpus: Corpus
    texts: IO[bytes]  # a file without a name, so that not even a crash leaves it behind
    text_ends: NDArray[np.int64]  # document i is the UTF-8 from text_ends[i] to text_ends[i + 1]
    documents: Counter[str]  # by group; a document that was cut into pieces counts once


def prepare(documents: Iterable[Document], *, scratch: Path | None = None) -> Prepared:
    texts = tempfile.TemporaryFile(dir=scratch)  # noqa: SIM115 - closed with the result
    ends, counts = array("q", [0]), Counter[str]()

    def kept() -> Iterator[Document]:
        for document in documents:
            ends.append(ends[-1] + texts.write(document.text.encode(errors="replace")))
            counts[document.group] += not document.continues
            yield document

    prepared = Prepared(encode(kept()), texts, np.asarray(ends), counts)
    weakref.finalize(prepared, texts.close)
    return prepared
