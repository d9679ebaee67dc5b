"""Run BERT's forward pass (Devlin et al. 2019) in NumPy, for very many very short inputs."""

import json
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sweat_core.encoder.files import CONFIG, TOKENIZER, WEIGHTS
from sweat_core.encoder.layers import (
    Floats,
    dense,
    encodable,
    normalized,
    read_affine,
    read_layer,
    read_rows,
    read_tensor,
)

_MOST_PIECES = 128  # of one word
_BATCH_PIECES = 2048


class Bert:
    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer, Truncation

        config = json.loads((folder / CONFIG).read_bytes())
        positions = config.get("position_embedding_type", "absolute")
        if (config["model_type"], config["hidden_act"], positions) != ("bert", "gelu", "absolute"):
            raise ValueError("Not a plain BERT.")
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._path = folder / WEIGHTS

        with safe_open(self._path, "numpy") as weights:
            self._positions = read_tensor(weights, "embeddings.position_embeddings.weight")
            self._positions = self._positions[:_MOST_PIECES]
            self._positions += read_tensor(weights, "embeddings.token_type_embeddings.weight")[0]
            self._norm = read_affine(weights, "embeddings.LayerNorm")
            self._layers = [
                read_layer(weights, f"encoder.layer.{n}", ("query", "key", "value"))
                for n in range(config["num_hidden_layers"])
            ]

        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding, tokenizer.truncation = None, Truncation(len(self._positions))
        self._tokenizer = tokenizer.compile()

    def embed(self, words: Sequence[str]) -> Iterator[tuple[list[str], Floats, float]]:
        """Yield batches of words with their unit vectors, and the share of the work done by then.

        A batch's words have the same number of pieces, so nothing is padded or masked.
        """
        encodings = self._tokenizer.encode_batch(list(map(encodable, words)))
        pieces = [encoding.ids for encoding in encodings]
        lengths = [len(ids) for ids in pieces]
        done, total = 0, sum(lengths)
        by_length = sorted(range(len(words)), key=lengths.__getitem__)
        for length, group in groupby(by_length, key=lengths.__getitem__):
            alike, size = list(group), _BATCH_PIECES // length
            for start in range(0, len(alike), size):
                batch = alike[start : start + size]
                vectors = self._pooled(np.array([pieces[row] for row in batch]))
                done += len(batch) * length
                yield [words[row] for row in batch], vectors, done / total

    def _pooled(self, pieces: NDArray[np.intp]) -> Floats:
        count, length = pieces.shape
        states = read_rows(self._path, "embeddings.word_embeddings.weight", pieces)
        states = (states + self._positions[:length]).reshape(count * length, -1)
        states = normalized(states, self._norm, self._epsilon)
        for layer in self._layers:
            mixed = self._attention(dense(states, layer.query_key_value), length)
            states = layer.after_attention(states, mixed, self._epsilon)
        sums = states.reshape(count, length, -1).sum(axis=1)
        return sums / np.linalg.norm(sums, axis=1, keepdims=True)

    def _attention(self, projected: Floats, length: int) -> Floats:
        by_head = projected.reshape(len(projected) // length, length, 3, self._heads, -1)
        queries, keys, values = by_head.transpose(2, 0, 3, 1, 4)
        # The keys' axis goes first, since NumPy is slow to reduce a short last one.
        shares = np.moveaxis(queries @ keys.mT, -1, 0).copy()
        shares -= shares.max(axis=0)
        np.exp(shares * keys.shape[-1] ** -0.5, out=shares)
        shares /= shares.sum(axis=0)
        mixed = np.moveaxis(shares, 0, -1).copy() @ values
        return mixed.transpose(0, 2, 1, 3).reshape(len(projected), -1)
