"""A replicate: both corpora's vectors, trained again on other documents but the same compass."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sweat_core.checks.splits import Split
from sweat_core.permutation import Values
from sweat_core.training.compass import Matrix, Progress, TrainingSettings, train_slice
from sweat_core.training.corpus import Corpus

# By word, side and dimension. Only directions matter, and a byte keeps a cosine to about 0.001.
Replicate = NDArray[np.int8]


def retrain(
    corpus: Corpus,
    split: Split,
    compass: Matrix,
    settings: TrainingSettings,
    *,
    rng: np.random.Generator,
    progress: Progress | None = None,
) -> Replicate:
    """A row for each of the compass's. It is zero for a word that is too rare on either side."""
    sides = [
        train_slice(corpus, one, compass, settings, rng=rng, progress=progress) for one in split
    ]
    vectors = np.stack(sides, axis=1)
    largest = np.abs(vectors).max(axis=2, keepdims=True)
    trained = largest.all(axis=1, keepdims=True)
    return np.rint(127 * vectors / np.where(trained, largest, np.inf)).astype(np.int8)


@dataclass(frozen=True, eq=False)
class Draws:
    """Replicates of one kind, with their sides in the order of the study's models."""

    replicates: Sequence[Replicate]
    index: Mapping[str, int]  # each word's row

    def __len__(self) -> int:
        return len(self.replicates)

    def always_has(self, words: Sequence[str]) -> NDArray[np.bool_]:
        rows = [self.index[word] for word in words]
        return np.all([one[rows, 0].any(axis=1) for one in self.replicates], axis=0)

    def associations(
        self, topic: Sequence[str], pole_a: Sequence[str], pole_b: Sequence[str]
    ) -> Values:
        """By replicate, side and topic word; NaN where the word, or a whole pole, is missing."""
        rows = [self.index[word] for words in (topic, pole_a, pole_b) for word in words]
        return np.array(list(self._associations(rows, [len(topic), len(topic) + len(pole_a)])))

    def _associations(self, rows: list[int], cuts: list[int]) -> Iterator[Values]:
        for replicate in self.replicates:
            vectors = replicate[rows].astype(np.float32)
            lengths = np.sqrt(np.einsum("wsd,wsd->ws", vectors, vectors))
            topic, a, b = np.split(vectors / np.maximum(lengths, 1)[..., None], cuts)
            has_word, has_a, has_b = np.split(lengths[:, 0] > 0, cuts)
            axis = a.sum(axis=0) / max(has_a.sum(), 1) - b.sum(axis=0) / max(has_b.sum(), 1)
            known = has_word & has_a.any() & has_b.any()
            yield np.where(known, np.einsum("wsd,sd->sw", topic, axis, dtype=np.float64), np.nan)
