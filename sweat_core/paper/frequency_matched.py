"""Find words as common as a topic's, in both models and in neither the topic nor a pole."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.models.pair import Pair, log_frequency
from sweat_core.stats.permutation import Values
from sweat_core.stats.score import association
from sweat_core.words.refinement import Screened

Places = NDArray[np.intp]
Sets = tuple[Screened, Screened, Screened]  # the topic and the poles


@dataclass(frozen=True, eq=False)
class FrequencyMatched:
    """Hold the words outside the topic and poles, each at its place from the commonest."""

    pair: Pair
    sets: Sets
    rows: NDArray[np.intp]  # by model and place
    topic_places: Places  # where the topic's words would come

    @classmethod
    def of(cls, pair: Pair, sets: Sets) -> Self:
        rows, rarity = _shared(pair)
        free = np.ones(len(rarity), bool)
        for side, model in enumerate(pair.models):
            used = model.rows(form for one in sets for form in one.forms(side))
            free &= ~np.isin(rows[side], used)
        topic = np.stack([pair.models[side].rows(sets[0].forms(side)) for side in (0, 1)])
        return cls(pair, sets, rows[:, free], np.searchsorted(rarity[free], _rarity(pair, topic)))

    def __len__(self) -> int:
        return int(self.rows.shape[1])

    def around(self, place: int, count: int) -> Places:
        """Take ``count`` words in a row, with this place as near their middle as can be."""
        start = max(min(place - count // 2, len(self) - count), 0)
        return np.arange(start, min(start + count, len(self)))

    def of_like_frequency(self, count: int = 3000) -> Places:
        return self.around(int(np.median(self.topic_places)), count)

    def words(self, places: Places) -> list[str]:
        return [self.pair.first.words[row] for row in self.rows[0, places].tolist()]

    def unit(self, side: int, places: Places) -> NDArray[np.float32]:
        model, rows = self.pair.models[side], self.rows[side, places]
        return model.vectors[rows] / model.norms[rows, None].astype(np.float32)

    def associations(self, places: Places) -> Values:
        """Give these words' associations by model and word, as if they were the topic."""
        units = (self.unit(side, places).astype(float) for side in (0, 1))
        return np.stack(list(map(association, units, *pole_centres(self.pair, self.sets))))


def pole_centres(pair: Pair, sets: Sets) -> list[list[Values]]:
    """Give the mean of each pole's unit vectors, in each model."""
    return [
        [model.unit(pole.forms(side)).mean(axis=0) for side, model in enumerate(pair.models)]
        for pole in sets[1:]
    ]


@cached_while_alive(maxsize=1)
def _shared(pair: Pair) -> tuple[NDArray[np.intp], Values]:
    rows = np.stack([model.rows(pair.shared) for model in pair.models])
    return rows, _rarity(pair, rows)


def _rarity(pair: Pair, rows: NDArray[np.intp]) -> Values:
    return -(log_frequency(pair.first, rows[0]) + log_frequency(pair.second, rows[1]))
