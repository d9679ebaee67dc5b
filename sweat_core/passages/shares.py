"""Measure the shares of a group's mentions that the reader finds near each pole, and neutral."""

from typing import NamedTuple

import numpy as np

from sweat_core.passages.design import Design
from sweat_core.passages.scores import Scores
from sweat_core.stats.permutation import Values

CLEAR = 0.5  # a tone beyond this is nearer a pole, at 1 or -1, than it is to neutral


class Shares(NamedTuple):
    pole_a: float
    neutral: float
    pole_b: float


def sides(tones: Values) -> Values:
    """Round each tone to 1, 0 or -1."""
    return np.sign(tones) * (np.abs(tones) > CLEAR)


def shares_by_group(design: Design, scores: Scores) -> list[Shares | None]:
    """Give each group's shares, or None without mentions. Mentions weigh as they do in the test."""
    cells = design.group_of[scores.documents] * 3 + (1 - sides(scores.tones)).astype(np.intp)
    mass = np.bincount(cells, scores.weights(design), 3 * len(design.names)).reshape(-1, 3)
    return [Shares(*(row / row.sum()).tolist()) if row.any() else None for row in mass]
