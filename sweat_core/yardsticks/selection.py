"""Learn from the documents that count, so that a row which is left out moves no number."""

from dataclasses import replace

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import distinct_counts, word_rows
from sweat_core.yardsticks.interface import Yardstick


def selected(prepared: Prepared, documents: Codes) -> Prepared:
    """Give the corpus that these documents make, as if the others had never been read."""
    return _selected(prepared, _key(prepared, documents)) or prepared


def fitted(prepared: Prepared, documents: Codes, yardstick: Yardstick) -> Yardstick:
    """Give a yardstick the word counts of these documents, and any vectors that follow."""
    return _fitted(prepared, _key(prepared, documents), yardstick.source or yardstick)


def _key(prepared: Prepared, documents: Codes) -> bytes:
    """Return a cache key with a byte for each document, or an empty one if all count.

    A copy of a document that counts also counts.
    """
    counts = np.zeros(len(prepared.original_of), bool)
    counts[prepared.original_of[documents]] = True
    kept = counts[prepared.original_of]
    return b"" if kept.all() else kept.tobytes()


@cached_while_alive(maxsize=2)
def _selected(prepared: Prepared, key: bytes) -> Prepared | None:
    return prepared.only(np.frombuffer(key, bool)) if key else None


@cached_while_alive(maxsize=8)
def _fitted(prepared: Prepared, key: bytes, yardstick: Yardstick) -> Yardstick:
    if not (part := _selected(prepared, key)):
        vectors = None if len(yardstick.vectors.rows) else yardstick.vectors_in(prepared)
        return replace(yardstick, vectors=vectors, source=yardstick) if vectors else yardstick
    words, rows = part.corpus.words, word_rows(prepared)
    row_of, counts = (
        np.array([rows[word] for word in words], np.intp),
        np.zeros(len(rows), np.int64),
    )
    counts[row_of] = distinct_counts(part)
    new = replace(yardstick, counts=counts, source=yardstick, documents=np.frombuffer(key, bool))
    vectors = yardstick.vectors_in(part)
    return replace(new, vectors=replace(vectors, rows=row_of[vectors.rows])) if vectors else new
