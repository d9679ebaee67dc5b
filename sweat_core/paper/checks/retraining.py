"""Train a replicate: both corpora's vectors, from other documents but the same compass."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.encoding import Corpus
from sweat_core.paper.checks.splits import Split
from sweat_core.stats.permutation import Values
from sweat_core.stats.score import association
from sweat_core.training.compass import Matrix, TokensRead, train_slice
from sweat_core.training.settings import TrainingSettings

# By word, side and dimension. Only directions matter, and a byte keeps a cosine to about 0.001.
Replicate = NDArray[np.int8]

_BLOCK = 64  # words read at a time from all replicates


def retrain(
    corpus: Corpus,
    split: Split,
    compass: Matrix,
    settings: TrainingSettings,
    *,
    rng: np.random.Generator,
    progress: TokensRead | None = None,
) -> Replicate:
    """Train both sides again, with a row for each word of the compass.

    A word that is too rare on either side gets zeros.
    """
    sides = [
        train_slice(corpus, one, compass, settings, rng=rng, progress=progress) for one in split
    ]
    vectors = np.stack(sides, axis=1)
    largest = np.abs(vectors).max(axis=2, keepdims=True)
    trained = largest.all(axis=1, keepdims=True)
    return np.rint(127 * vectors / np.where(trained, largest, np.inf)).astype(np.int8)


class Several(Protocol):
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Replicate]: ...


@dataclass(frozen=True, eq=False)
class Draws:
    """Hold replicates of one kind, with their sides in the order of the study's models."""

    replicates: Several
    index: Mapping[str, int]  # each word's row
    _sums: dict[tuple[str, ...], tuple[Matrix, NDArray[np.bool_]]] = field(
        default_factory=dict, init=False, repr=False
    )

    def __len__(self) -> int:
        return len(self.replicates)

    def always_has(self, words: Sequence[str]) -> NDArray[np.bool_]:
        return np.asarray(self._summed(tuple(words))[1].all(axis=0))

    def associations(
        self, topic: Sequence[str], pole_a: Sequence[str], pole_b: Sequence[str]
    ) -> Values:
        """Give associations by replicate, side and topic word; NaN for a missing word or pole."""
        centres = self._centre(pole_a), self._centre(pole_b)
        blocks = [association(block.swapaxes(1, 2), *centres) for block in self._units(topic)]
        _, present = self._summed(tuple(topic))
        return np.where(present[:, None], np.concatenate(blocks, axis=2, dtype=float), np.nan)

    def _centre(self, words: Sequence[str]) -> Matrix:
        total, present = self._summed(tuple(words))
        count = present.sum(axis=1, dtype=np.float32)
        return (total / np.where(count, count, np.nan)[:, None, None]).astype(np.float32)

    def _summed(self, words: tuple[str, ...]) -> tuple[Matrix, NDArray[np.bool_]]:
        """Sum these words' unit vectors in each replicate, and say which of them it has."""
        if words not in self._sums:
            parts = ((one.sum(axis=1), one[:, :, 0].any(axis=2)) for one in self._units(words))
            sums, present = zip(*parts, strict=True)
            self._sums[words] = np.sum(sums, axis=0), np.hstack(present)
        return self._sums[words]

    def _units(self, words: Sequence[str]) -> Iterator[Matrix]:
        """Yield unit vectors by replicate, word, side and dimension. A missing word's is zero."""
        for start in range(0, len(words), _BLOCK):
            rows = np.array([self.index[word] for word in words[start : start + _BLOCK]])
            vectors = np.array([one[rows] for one in self.replicates], np.float32)
            lengths = np.sqrt(np.einsum("rwsd,rwsd->rws", vectors, vectors))
            yield vectors / np.maximum(lengths, 1)[..., None]
