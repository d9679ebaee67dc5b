"""Documents held as integers."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.errors import SweatError
from sweat_core.training.tokens import tokenize

MAX_TOKENS = 10**9  # four bytes of memory each
_BLOCK = 2**20  # tokens handled at a time, so that no step copies the whole corpus


class Document(NamedTuple):
    text: str
    group: str
    cluster: str | None = None  # such as the author; documents that share one are not independent
    continues: bool = False  # a further piece of the previous document, which was very long


@dataclass(frozen=True, eq=False)
class Corpus:
    """All groups' documents over one vocabulary. Document i is ``tokens[ends[i]:ends[i + 1]]``."""

    words: tuple[str, ...]  # the most frequent first
    tokens: NDArray[np.uint32]
    ends: NDArray[np.int64]
    groups: tuple[str, ...]
    group_of: NDArray[np.int32]
    cluster_of: NDArray[np.int32]  # a document without a cluster is one of its own

    def documents(self, group: str) -> NDArray[np.intp]:
        return np.flatnonzero(self.group_of == self.groups.index(group))

    def counts(self, documents: NDArray[np.intp]) -> NDArray[np.int64]:
        """How often each word occurs in these documents. One listed twice counts twice."""
        counts = np.zeros(len(self.words), np.int64)
        blocks = np.cumsum(self.ends[documents + 1] - self.ends[documents]) // _BLOCK
        for block in np.split(documents, np.flatnonzero(np.diff(blocks)) + 1):
            stops = self.ends[block + 1]
            lengths = stops - self.ends[block]
            positions = np.repeat(stops - np.cumsum(lengths), lengths) + np.arange(lengths.sum())
            counts += np.bincount(self.tokens[positions], minlength=len(counts))
        return counts


def encode(documents: Iterable[Document], *, max_tokens: int = MAX_TOKENS) -> Corpus:
    """Tokenize a stream of documents. No text is kept."""
    word_ids: dict[str, int] = defaultdict(count().__next__)
    group_ids: dict[str, int] = defaultdict(count().__next__)
    cluster_ids: dict[str, int] = {}
    stream, ends, group_of, cluster_of = array("I"), array("q", [0]), array("i"), array("i")
    for number, (text, group, cluster, continues) in enumerate(documents):
        stream.extend(map(word_ids.__getitem__, tokenize(text)))
        ends.append(len(stream))
        if max(len(stream), number) > max_tokens:
            raise SweatError(
                f"The texts have more than {max_tokens:,} words, which is the limit here. "
                "Use fewer groups, or a sample of each."
            )
        group_of.append(group_ids[group])
        own = cluster_of[-1] if continues else number
        cluster_of.append(cluster_ids.setdefault(cluster, own) if cluster else own)

    tokens, words = np.asarray(stream), list(word_ids)
    blocks = [tokens[start : start + _BLOCK] for start in range(0, len(tokens), _BLOCK)]
    counts = sum((np.bincount(b, minlength=len(words)) for b in blocks), np.zeros(len(words)))
    order = np.argsort(-counts, kind="stable")
    rank = np.argsort(order).astype(np.uint32)
    for block in blocks:
        block[:] = rank[block]
    return Corpus(
        words=tuple(words[i] for i in order),
        tokens=tokens,
        ends=np.asarray(ends),
        groups=tuple(group_ids),
        group_of=np.asarray(group_of),
        cluster_of=np.asarray(cluster_of),
    )
