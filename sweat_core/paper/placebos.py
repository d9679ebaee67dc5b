"""Draw placebo topics: groups of neighbouring words, as common as a topic's but unrelated to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.models.pair import Pair
from sweat_core.paper.frequency_matched import FrequencyMatched, Places, Sets
from sweat_core.stats.permutation import Values
from sweat_core.stats.score import association
from sweat_core.stats.standing import FEWEST_PLACEBOS

PLACEBOS = 999
_BAND = 300  # words near a topic word in frequency, among which its stand-in is chosen
_SPARE = 200  # seeds, since some give the same placebo


class Placebos(NamedTuple):
    """Hold a topic's placebos, no two alike. A small vocabulary may give fewer than `PLACEBOS`."""

    rows: NDArray[np.intp]  # of the first model, by placebo and word
    sums: list[NDArray[np.float32]]  # of each placebo's unit vectors, in each model

    def scores(self, centres_a: Sequence[Values], centres_b: Sequence[Values]) -> Values:
        """Score each placebo between poles that have these centres in the two models."""
        first, second = map(association, self.sums, centres_a, centres_b)
        return np.subtract(first, second, dtype=float)


@cached_while_alive(maxsize=64)  # most edits leave the other topics alone
def placebos_for(pair: Pair, sets: Sets, seed: int) -> Placebos | None:
    """Draw a topic's placebos, or return None if the models share too few other words."""
    frequency_matched = FrequencyMatched.of(pair, sets)
    size = len(frequency_matched.topic_places)
    seeds = np.random.default_rng(seed).permutation(frequency_matched.of_like_frequency())
    found: dict[frozenset[int], list[int]] = {}
    while len(frequency_matched) > size and len(seeds) and len(found) < PLACEBOS:
        batch, seeds = np.split(seeds, [PLACEBOS - len(found) + _SPARE])
        found |= {frozenset(row): row for row in _grow(frequency_matched, batch).tolist()}
    if len(found) < FEWEST_PLACEBOS:
        return None
    places = np.array(list(found.values())[:PLACEBOS])
    sums = [
        np.stack([frequency_matched.unit(side, one).sum(axis=0) for one in places])
        for side in (0, 1)
    ]
    return Placebos(frequency_matched.rows[0, places], sums)


def _grow(frequency_matched: FrequencyMatched, seeds: Places) -> Places:
    """Grow each seed into a placebo, by its nearest free neighbour at each topic word's frequency.

    Nearness is the mean cosine in both models, so that neither has more say.
    """

    def directions(places: Places) -> NDArray[np.float32]:
        return np.hstack([frequency_matched.unit(side, places) for side in (0, 1)])

    size, centres = len(frequency_matched.topic_places), directions(seeds)
    placebos = np.empty((len(seeds), size), np.intp)
    nearness, reached = np.empty((len(seeds), 0), np.float32), -1
    for column, place in enumerate(np.sort(frequency_matched.topic_places)):
        # The band only slides onwards, so what it shares with the last one is known already.
        band = frequency_matched.around(place, _BAND + size)
        new, reached = band[band > reached], band[-1]
        nearness = np.hstack([nearness[:, len(new) :], centres @ directions(new).T])
        nearest = nearness.argmax(axis=1)
        nearness[np.arange(len(seeds)), nearest] = -np.inf  # taken
        placebos[:, column] = band[nearest]
    return placebos
