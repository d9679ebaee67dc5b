"""Compute the parts that BERT and DeBERTa have in common, in NumPy."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from safetensors import safe_open

Floats = NDArray[np.float32]
Affine = tuple[Floats, Floats]  # weight and bias

_BLOCK_VALUES = 2**15  # few enough to stay in the processor's cache
# erf(x / sqrt(2)) = tanh(x * P(x * x)), a least-squares fit that gives GELU to within 1e-7.
_P = (
    1.85559061e-09, -1.35704146e-07, 4.00649372e-06, -5.552492e-05, -3.21049504e-05,
    0.0363326899, 0.797885008,
)  # fmt: skip


class Layer(NamedTuple):
    query_key_value: Affine
    attended: Affine
    first_norm: Affine
    up: Affine
    down: Affine
    second_norm: Affine

    def after_attention(self, states: Floats, mixed: Floats, epsilon: float) -> Floats:
        """Finish the layer, in place, from the values that each token's heads have mixed."""
        states += dense(mixed, self.attended)
        states = normalized(states, self.first_norm, epsilon)
        states += dense(gelu(dense(states, self.up)), self.down)
        return normalized(states, self.second_norm, epsilon)


def read_tensor(weights: "safe_open", name: str) -> Floats:
    tensor = weights.get_tensor(name)  # type: ignore[no-untyped-call]
    return tensor.astype(np.float32, copy=False)


def read_affine(weights: "safe_open", *names: str) -> Affine:
    """Join the named maps into one, whose output has theirs side by side."""
    weight, bias = (
        np.concatenate([read_tensor(weights, f"{name}.{part}") for name in names])
        for part in ("weight", "bias")
    )
    return weight.T, bias


def read_layer(weights: "safe_open", at: str, projections: tuple[str, str, str]) -> Layer:
    return Layer(
        read_affine(weights, *(f"{at}.attention.self.{part}" for part in projections)),
        read_affine(weights, f"{at}.attention.output.dense"),
        read_affine(weights, f"{at}.attention.output.LayerNorm"),
        read_affine(weights, f"{at}.intermediate.dense"),
        read_affine(weights, f"{at}.output.dense"),
        read_affine(weights, f"{at}.output.LayerNorm"),
    )


def read_rows(path: Path, name: str, pieces: NDArray[np.intp]) -> Floats:
    """Look pieces up in a table of embeddings. It is most of a model, so it stays on disk."""
    from safetensors import safe_open

    distinct, places = np.unique(pieces, return_inverse=True)
    with safe_open(path, "numpy") as weights:
        table = weights.get_slice(name)
        rows = [table[piece : piece + 1] for piece in distinct.tolist()]
    return np.concatenate(rows, dtype=np.float32)[places]


def encodable(text: str) -> str:
    """Replace lone surrogates, which the tokenizer refuses."""
    return text.encode(errors="replace").decode()


def dense(states: Floats, affine: Affine) -> Floats:
    result = states @ affine[0]
    result += affine[1]
    return result


def normalized(states: Floats, norm: Affine, epsilon: float) -> Floats:
    """Apply layer normalization in place."""
    states -= states.mean(axis=1, keepdims=True)
    states /= np.sqrt(np.vecdot(states, states) / states.shape[1] + epsilon)[:, None]
    states *= norm[0]
    states += norm[1]
    return states


def gelu(values: Floats) -> Floats:
    """Apply GELU in place. SciPy's erf would take about as long as all the matrix products."""
    for block in np.array_split(values, -(-values.size // _BLOCK_VALUES)):
        squares = block * block
        np.minimum(squares, 100, out=squares)  # tanh is 1 long before, and P would overflow
        factor = squares * _P[0]
        for coefficient in _P[1:-1]:
            factor += coefficient
            factor *= squares
        factor += _P[-1]
        factor *= block
        np.tanh(factor, out=factor)
        factor += 1
        block *= factor
        block *= 0.5
    return values
