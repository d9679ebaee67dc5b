"""Draw random samples with known chances, by permanent random numbers (Ohlsson 1998).

Each row has a lot between 0 and 1 for good, and is in a sample if that is below its chance. So
samples by the same lots overlap as far as they can, whatever rows and strata they are drawn from,
and a row's chance of being in any of them is the largest of its chances.
"""

from typing import NamedTuple

import numpy as np

from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes


class Drawn(NamedTuple):
    rows: Codes
    chances: Values


class Queue:
    """Order rows as they are drawn. The strata take turns, while they have rows left.

    Within a stratum, chances are proportional to ``weights``. This is priority sampling (Duffield,
    Lund and Thorup 2007): its size is fixed, and sums weighted by 1 / chance are unbiased.

    >>> queue = Queue(np.array([0.4, 0.1, 0.8, 0.3]), np.ones(4), np.array([0, 0, 0, 1]))
    >>> [part.tolist() for part in queue.draw(3)]
    [[1, 3, 0], [0.8, 1.0, 0.8]]
    """

    def __init__(self, lots: Values, weights: Values, strata: Codes) -> None:
        self._weights, self._strata = weights, strata
        keys = lots / weights
        by_stratum = np.lexsort((keys, strata))
        self._keys, self._sizes = np.append(keys[by_stratum], np.inf), np.bincount(strata)
        self._starts = self._sizes.cumsum() - self._sizes
        turns = np.arange(len(keys)) - self._starts[strata[by_stratum]]
        # Within a turn the lots decide, so that the order of the strata does not matter.
        self.order: Codes = by_stratum[np.lexsort((lots[by_stratum], turns))]

    def draw(self, size: int) -> Drawn:
        """Take the first rows. The next one of each stratum sets the chances of its others."""
        rows = self.order[:size]
        taken = np.bincount(self._strata[rows], minlength=len(self._sizes))
        bars = np.where(taken < self._sizes, self._keys[self._starts + taken], np.inf)
        return Drawn(rows, np.minimum(bars[self._strata[rows]] * self._weights[rows], 1))
