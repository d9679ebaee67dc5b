"""Word vectors for a yardstick: learnt from the texts, or taken from an encoder or a model."""

import zlib
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.encoder.word_vectors import Encoder
from sweat_core.errors import SweatError
from sweat_core.models.collapse import Health, health
from sweat_core.models.embedding import Embedding
from sweat_core.spelling import fold
from sweat_core.words.terms import distinct_counts
from sweat_core.yardsticks.interface import Matrix, Spans, WordVectors, Yardstick
from sweat_core.yardsticks.words import POLES, WordYardstick

MOST_WORDS = 30_000  # the commonest, for `own` and `general`
STRETCH, DIMENSIONS = 100, 100
MOST_TOKENS = 1_000_000  # that a yardstick learns from
FEWEST_TOKENS = 5000  # to learn from


class OwnYardstick(WordYardstick):
    kind = "own"
    about = POLES.about._replace(
        title="Learnt from these texts",
        source="the poles' words, and the words that go with them in these texts",
    )

    def suits(self, prepared: Prepared) -> bool:
        return automatic(prepared) == self.kind

    def vectors_in(self, prepared: Prepared) -> WordVectors:
        return own_yardstick(prepared).vectors

    def without_learning(self) -> Yardstick:
        return POLES


class EncoderYardstick(WordYardstick):
    kind, is_multilingual = "general", True
    about = POLES.about._replace(
        title="General: a multilingual encoder", source="the encoder {name}"
    )

    def vectors_in(self, prepared: Prepared) -> WordVectors | None:
        words, embed = prepared.corpus.words[:MOST_WORDS], self.vectors.embed
        return embed and WordVectors(np.arange(len(words)), embed(words), embed)


class ModelYardstick(WordYardstick):
    kind = "model"
    about = POLES.about._replace(title="Your model: {name}", source="the model “{name}”")


OWN = OwnYardstick()  # it gets its vectors when it is fitted


def automatic(prepared: Prepared) -> Literal["poles", "own"]:
    """Choose `own` if there is enough text for it. A stored study's "auto" means this choice."""
    return "own" if distinct_counts(prepared).sum() >= FEWEST_TOKENS else "poles"


@cached_while_alive(maxsize=1)
def own_yardstick(prepared: Prepared) -> Yardstick:
    """Run latent semantic analysis (Deerwester et al. 1990) on short stretches of the texts.

    It has no seed and no epochs, cannot collapse, and does not depend on the documents' order.
    """
    counts = _counts_in_stretches(prepared)
    totals, words = counts.sum(axis=1), prepared.corpus.words
    repeated = np.flatnonzero(totals > 1).tolist()
    rows = np.array(sorted(repeated, key=lambda row: (-totals[row], words[row]))[:MOST_WORDS])
    if min(len(rows), counts.shape[1]) < 3:
        raise SweatError("These texts are too few to learn a yardstick from. Use the poles alone.")
    matrix = counts[rows]
    spread = np.diff(matrix.indptr)
    matrix.data = np.log1p(matrix.data) * np.log((1 + matrix.shape[1]) / spread).repeat(spread)
    matrix.data /= np.sqrt(np.bincount(matrix.indices, matrix.data**2))[matrix.indices]
    axes, sizes, stretches = _decomposed(matrix)
    vectors, common = axes * sizes, stretches.sum(axis=1)
    vectors -= np.outer(vectors @ common, common) / (common @ common)  # or frequent words agree
    return OwnYardstick(vectors=WordVectors(rows, _at_length_one(vectors)), source=OWN)


def learning_stretches(prepared: Prepared, documents: NDArray[np.bool_] | None = None) -> Spans:
    """Cut the distinct texts into short stretches. Of a large corpus, sample by their words."""
    corpus, lengths = prepared.corpus, np.diff(prepared.ends)
    parts = -(-lengths // STRETCH)
    document = np.arange(len(lengths)).repeat(parts)
    part = np.arange(len(document)) - (parts.cumsum() - parts)[document]
    starts = prepared.ends[document] + part * lengths[document] // parts[document]
    sizes = np.diff(starts, append=len(corpus.tokens))
    chosen = np.flatnonzero(prepared.original_of[document] == document)
    chosen = chosen if documents is None else chosen[documents[document[chosen]]]
    if sizes[chosen].sum() > MOST_TOKENS:
        codes = np.array([zlib.crc32(word.encode(errors="replace")) for word in corpus.words])
        lots = sum(
            codes[corpus.tokens[starts[chosen] + sizes[chosen] * step // 8]] * (2 * step + 1)
            for step in range(8)
        )
        chosen = chosen[np.argsort(np.asarray(lots) % 2**32, kind="stable")]
        chosen = chosen[sizes[chosen].cumsum() <= MOST_TOKENS]
    return Spans(starts, starts + sizes).only(chosen)


def _counts_in_stretches(prepared: Prepared) -> Any:
    """Count in a sparse matrix, with a row a word and a column a stretch."""
    from scipy.sparse import csc_array  # slow to import

    stretches = learning_stretches(prepared)
    ends = np.append(0, (stretches.stops - stretches.starts).cumsum())
    tokens = prepared.corpus.tokens[stretches.places()]
    shape = len(prepared.corpus.words), len(stretches.starts)
    counts = csc_array((np.ones(len(tokens)), tokens.astype(np.int32), ends), shape).tocsr()
    counts.sum_duplicates()
    return counts


def _decomposed(matrix: Any) -> tuple[Any, Any, Any]:
    from scipy.sparse.linalg import svds

    if min(matrix.shape) > 2 * DIMENSIONS + 1:
        return svds(matrix, DIMENSIONS, tol=1e-3, rng=np.random.default_rng(0))
    axes, sizes, stretches = np.linalg.svd(matrix.toarray(), full_matrices=False)
    return axes[:, :DIMENSIONS], sizes[:DIMENSIONS], stretches[:DIMENSIONS]


def from_encoder(
    prepared: Prepared, encoder: Encoder, progress: Callable[[float], None] | None = None
) -> Yardstick:
    words = prepared.corpus.words[:MOST_WORDS]
    vectors = WordVectors(np.arange(len(words)), encoder.vectors(words, progress), encoder.vectors)
    return EncoderYardstick(encoder.name, encoder.checksum, vectors)


def from_model(prepared: Prepared, model: Embedding, name: str) -> Yardstick:
    found = np.array([_row(model, word) for word in prepared.corpus.words])
    rows = np.flatnonzero(found >= 0)
    matrix, embed = _at_length_one(model.vectors[found[rows]]), partial(_embedded, model)
    vectors = WordVectors(
        rows, matrix, embed, health(model) is Health.COLLAPSED, has_vocabulary=True
    )
    return ModelYardstick(name, model.checksum, vectors)


def _row(model: Embedding, word: str) -> int:
    spellings = word, *model.variants.get(fold(word), ())
    return next((model.index[one] for one in spellings if one in model.index), -1)


def _embedded(model: Embedding, terms: Sequence[str]) -> Matrix:
    """Give each term's unit vector. A phrase that the model lacks is the mean of its words."""
    vectors = np.zeros((len(terms), model.dimensions), np.float32)
    for vector, term in zip(vectors, terms, strict=True):
        whole = _row(model, term.replace(" ", "_"))
        rows = [whole] if whole >= 0 else [_row(model, word) for word in term.split(" ")]
        if min(rows) >= 0:
            vector[:] = _at_length_one(model.vectors[rows]).mean(axis=0)
    return _at_length_one(vectors)


def _at_length_one(vectors: NDArray[np.floating]) -> Matrix:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return (vectors / np.where(lengths > 1e-8, lengths, np.inf)).astype(np.float32, copy=False)
