"""Measure how far a sentence supports a statement, by a model of natural language inference."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.encoder.deberta import Deberta
from sweat_core.encoder.files import Pretrained
from sweat_core.errors import SweatError

MOST_CHARACTERS = 600  # of an excerpt: about 100 words of English
_MOST_PIECES = 2048  # of a pair, since memory grows with their square
_BATCH_PIECES = 1024
_LONGEST_WORD = 30


@dataclass(frozen=True, eq=False)
class EntailmentModel(Pretrained):
    def support(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        """Give the probability that each pair's sentence entails its statement.

        Every pair is read whole, so cut a long sentence with `excerpt` first. Nothing is stored.
        """
        self.require_unchanged()
        network, found = loaded(self.folder, self.stamp), list[float]()
        for batch in _batches(network, pairs):
            logits = network.logits(batch).astype(np.float64)
            odds = np.exp(logits - logits.max(axis=1, keepdims=True))
            found.extend(odds[:, network.labels["entailment"]] / odds.sum(1))
        return np.array(found)


def excerpt(sentence: str, start: int, stop: int) -> str:
    """Cut a long sentence to the whole words around its mention, ``sentence[start:stop]``.

    It needs no model, so that stored scores can be looked up without one.
    """
    room = max(MOST_CHARACTERS - (stop - start), 0)
    before = min(start, max(room // 2, room - (len(sentence) - stop)))
    left, right = sentence[start - before : start], sentence[stop : stop + room - before]
    # A script without spaces has no broken word to drop.
    if before < start:
        left = regex.sub(rf"\A\S{{,{_LONGEST_WORD}}}\s", "", left)
    if stop + len(right) < len(sentence):
        right = regex.sub(rf"\s\S{{,{_LONGEST_WORD}}}\Z", "", right)
    return left + sentence[start:stop] + right


@lru_cache(maxsize=1)
def loaded(folder: Path, stamp: str) -> Deberta:
    return Deberta(folder)


def _batches(network: Deberta, pairs: Sequence[tuple[str, str]]) -> Iterator[list[list[int]]]:
    batch: list[list[int]] = []
    for sentence, statement in pairs:
        batch.append(network.pieces(sentence, statement))
        if len(batch[-1]) > _MOST_PIECES:
            raise SweatError(
                f"A sentence and its statement have {len(batch[-1]):,} word pieces, and the reader "
                f"takes {_MOST_PIECES:,}. Shorten the statement, or choose another yardstick."
            )
        if sum(map(len, batch)) >= _BATCH_PIECES:
            yield batch
            batch = []
    if batch:
        yield batch
