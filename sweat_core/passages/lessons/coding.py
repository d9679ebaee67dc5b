"""Teach, on made-up groups, how a few codes take a bias out of the tone."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.passages.lessons.drawing import intervals
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY, axis
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Estimate

SIZES = 20, 50, 100, 200, 500  # codes, in both groups together
MOST_BIAS = 0.8
_PASSAGES, _NOISE = 2000, 0.3  # in each group; the tone's standard deviation around the code


@dataclass(frozen=True)
class Correction:
    size: int
    by_tone: Estimate
    corrected: Estimate

    @property
    def reading(self) -> str:
        wrong, still = (one.p() < 0.05 for one in (self.by_tone, self.corrected))
        tone = "finds a gap that is not there" if wrong else "rightly finds no gap"
        codes = "misses 0, as about one in twenty will" if still else "holds the true gap, 0"
        return f"The tone alone {tone}. With {self.size} codes, the interval {codes}."

    def figure(self) -> Figure:
        rows = {"the tone alone": self.by_tone, "corrected by codes": self.corrected}
        scale = axis("difference (the truth is 0)", range=[-1, 1], zeroline=True, zerolinewidth=2)
        return intervals(rows, (drawing.ALERT, GREY), scale)


def correction(bias: float, size: int, seed: int = 0) -> Correction:
    """Deal two groups the same attitudes, add ``bias`` to the first's tones, and code a sample."""
    rng = np.random.default_rng(seed)
    codes = rng.integers(-1, 2, (2, _PASSAGES))
    tones = codes + rng.normal(0, _NOISE, codes.shape) + [[bias], [0]]
    by_tone, errors = _gap(tones), _gap((tones - codes)[:, : size // 2])
    error = float(np.hypot(by_tone.standard_error, errors.standard_error))
    return Correction(size, by_tone, Estimate(by_tone.value - errors.value, error, size - 2))


def _gap(groups: Values) -> Estimate:
    """Estimate the difference between the means of two rows."""
    (first, second), size = groups.mean(axis=1), groups.shape[1]
    error = np.sqrt(groups.var(axis=1, ddof=1).sum() / size)
    return Estimate(float(first - second), float(error), 2 * size - 2)
