"""Run DeBERTa-v3's forward pass (He et al. 2021, 2023) in NumPy, to classify pairs of texts.

It gives the numbers of the `transformers` library with less work. A batch's tokens lie end to end,
with no padding. The relative positions are projected once, and a pair meets only those that it
spans. The last layer is computed for the first token alone, which is all that the classifier reads.
"""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sweat_core.encoder.files import CONFIG, TOKENIZER, WEIGHTS
from sweat_core.encoder.layers import (
    Floats,
    dense,
    encodable,
    gelu,
    normalized,
    read_affine,
    read_layer,
    read_rows,
    read_tensor,
)

_PROJECTIONS = "query_proj", "key_proj", "value_proj"
_V3 = {
    "model_type": "deberta-v2",
    "hidden_act": "gelu",
    "pooler_hidden_act": "gelu",
    "relative_attention": True,
    "share_att_key": True,
    "norm_rel_ebd": "layer_norm",
    "position_biased_input": False,
    "type_vocab_size": 0,
}


class Deberta:
    def __init__(self, folder: Path) -> None:
        from safetensors import safe_open
        from tokenizers import Tokenizer

        config = json.loads((folder / CONFIG).read_bytes())
        if (
            any(config[key] != value for key, value in _V3.items())
            or sorted(config["pos_att_type"]) != ["c2p", "p2c"]
            or config.get("conv_kernel_size")
        ):
            raise ValueError("Not a DeBERTa-v3.")
        self.labels = {name.lower(): int(place) for place, name in config["id2label"].items()}
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._buckets, self._reach = config["position_buckets"], config["max_relative_positions"]
        if self._reach < 1:
            self._reach = config["max_position_embeddings"]
        self._path = folder / WEIGHTS

        with safe_open(self._path, "numpy") as weights:
            self._norm = read_affine(weights, "deberta.embeddings.LayerNorm")
            self._layers = [
                read_layer(weights, f"deberta.encoder.layer.{n}", _PROJECTIONS)
                for n in range(config["num_hidden_layers"])
            ]
            self._pooler = read_affine(weights, "pooler.dense")
            self._classifier = read_affine(weights, "classifier")
            relative = normalized(
                read_tensor(weights, "deberta.encoder.rel_embeddings.weight"),
                read_affine(weights, "deberta.encoder.LayerNorm"),
                self._epsilon,
            )
        if len(relative) != 2 * self._buckets:
            raise ValueError("Not an embedding for each bucket.")
        self._positions = [  # as queries and as keys, for each layer
            self._by_head(dense(relative, layer.query_key_value))[:2].copy()
            for layer in self._layers
        ]

        tokenizer = Tokenizer.from_file(folder / TOKENIZER)
        tokenizer.padding = tokenizer.truncation = None
        self._tokenizer = tokenizer.compile()

    def pieces(self, first: str, second: str) -> list[int]:
        """Tokenize a pair. A “[SEP]” that stands in a text is only text."""
        pair = encodable(first), encodable(second)
        return self._tokenizer.encode(pair, encode_special_tokens=True).ids

    def logits(self, pairs: Sequence[Sequence[int]]) -> Floats:
        """Give a row for each tokenized pair, with a column for each label."""
        bounds = np.cumsum([0, *map(len, pairs)])
        table = "deberta.embeddings.word_embeddings.weight"
        states = read_rows(self._path, table, np.concatenate(pairs))
        states = normalized(states, self._norm, self._epsilon)
        buckets = [self._bucketed(len(pieces)) for pieces in pairs]
        for layer, positions in zip(self._layers, self._positions, strict=True):
            projected = self._by_head(dense(states, layer.query_key_value))
            asking = 1 if layer is self._layers[-1] else None
            mixed = [
                _attention(projected[:, :, start:stop], positions[:, :, rows], asking)
                for (start, stop), rows in zip(pairwise(bounds), buckets, strict=True)
            ]
            if asking:
                states = states[bounds[:-1]]
            states = layer.after_attention(states, np.concatenate(mixed), self._epsilon)
        return dense(gelu(dense(states, self._pooler)), self._classifier)

    def _by_head(self, projected: Floats) -> Floats:
        """View as queries, keys and values, each with the axes head, token and feature."""
        return projected.reshape(len(projected), 3, self._heads, -1).transpose(1, 2, 0, 3)

    def _bucketed(self, length: int) -> NDArray[np.intp]:
        """Find the embedding of each distance from 1 - length to length - 1.

        Near distances have one each, and far ones share them on a logarithmic scale.
        """
        distances, near = np.arange(1 - length, length), self._buckets // 2
        sizes = np.abs(distances)
        share = np.log(np.maximum(sizes, near) / near) / np.log((self._reach - 1) / near)
        buckets = np.minimum(sizes, near) + np.ceil(share * (near - 1)).astype(np.intp)
        return np.clip(self._buckets + np.sign(distances) * buckets, 0, 2 * self._buckets - 1)


def _attention(tokens: Floats, positions: Floats, asking: int | None) -> Floats:
    """Mix one pair's values for its first ``asking`` tokens, or for all.

    Token i's score for token j adds content to content, i's content to the distance i - j, and
    that distance to j's content.
    """
    (queries, keys, values), (position_queries, position_keys) = tokens, positions
    scores = queries @ keys.mT
    scores += _at_distances(queries @ position_keys.mT)
    scores += _at_distances((keys @ position_queries.mT)[..., ::-1]).mT
    scores = scores[:, :asking]
    scores -= scores.max(axis=-1, keepdims=True)
    scores *= (3 * keys.shape[-1]) ** -0.5
    np.exp(scores, out=scores)
    scores /= scores.sum(axis=-1, keepdims=True)
    return (scores @ values).transpose(1, 0, 2).reshape(scores.shape[1], -1)


def _at_distances(scores: Floats) -> Floats:
    """View scores by token i and distance as scores by i and j, at the distance i - j."""
    heads, length, _ = scores.shape
    head, token, distance = scores.strides
    return np.lib.stride_tricks.as_strided(
        scores[..., length - 1 :], (heads, length, length), (head, token + distance, -distance)
    )
