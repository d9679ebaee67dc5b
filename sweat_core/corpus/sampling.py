"""Choose the documents to train on: each text once, and equally much of every group."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.models.embedding import Embedding
from sweat_core.models.texts_record import TextsRecord


@dataclass(frozen=True, eq=False)
class Sample:
    given: Prepared
    drop_repeats: bool = False
    equal_sizes: bool = False
    seed: int = 0
    recipe: str = ""  # by which the models can be found again

    @cached_property
    def prepared(self) -> Prepared:
        """Return the documents that are left to train on."""
        return self.given.only(self._kept)

    @cached_property
    def records(self) -> dict[str, TextsRecord]:
        """Map each group to the record of its texts."""
        given, groups, lengths = self.given, self.given.corpus.groups, np.diff(self.given.ends)
        cluster_of = given.corpus.cluster_of[given.first_pieces]

        def record(group: int) -> TextsRecord:
            own = given.group_of == group
            kept = np.flatnonzero(own & self._kept)
            texts = np.unique(given.original_of[kept])
            return TextsRecord(
                documents=len(kept),
                tokens=int(lengths[kept].sum()),
                clusters=len(np.unique(cluster_of[kept])),
                clustered_by=given.clustered_by,
                repeats=len(kept) - len(texts),
                repeated_tokens=int(lengths[kept].sum() - lengths[texts].sum()),
                repeats_dropped=int(np.sum(own & ~self._distinct)),
                sampled_out=int(np.sum(own & self._distinct & ~self._kept)),
                groups=list(groups),
                reading_notes=list(map(str, given.notes)),
                selection_notes=list(given.selection_notes),
                definition=given.definitions[group] if given.definitions else "",
                recipe=self.recipe,
            )

        return {name: record(number) for number, name in enumerate(groups)}

    @cached_property
    def shared(self) -> dict[tuple[str, str], tuple[int, int]]:
        """Count the texts that each two groups share, and the tokens in those texts."""
        from scipy.sparse import coo_array  # slow to import

        given, groups = self.given, self.given.corpus.groups
        places = given.group_of[self._kept], given.original_of[self._kept]
        shape = len(groups), len(self._kept)
        holds = coo_array((np.ones(len(places[0]), bool), places), shape).tocsr().astype(np.int64)
        texts = (holds @ holds.T).toarray()
        tokens = (holds * np.diff(given.ends) @ holds.T).toarray()
        return {
            (groups[one], groups[other]): (int(texts[one, other]), int(tokens[one, other]))
            for one, other in np.argwhere(np.triu(texts, 1))
        }

    def recorded_in(self, models: Mapping[str, Embedding]) -> dict[str, Embedding]:
        """Return the models that were trained on this sample, each with the record of its texts."""
        shared: dict[str, dict[str, int]] = {group: {} for group in models}
        for (one, other), (_, tokens) in self.shared.items():
            shared[one][models[other].checksum] = shared[other][models[one].checksum] = tokens
        return {
            group: replace(self.records[group], shared_tokens=shared[group]).kept_in(model)
            for group, model in models.items()
        }

    @cached_property
    def _distinct(self) -> NDArray[np.bool_]:
        return ~(self.given.is_repeat & self.drop_repeats)

    @cached_property
    def _kept(self) -> NDArray[np.bool_]:
        kept, lengths = self._distinct.copy(), np.diff(self.given.ends)
        sizes = np.bincount(self.given.group_of[kept], lengths[kept])
        if not (self.equal_sizes and sizes.any()):
            return kept
        rng, smallest = np.random.default_rng(self.seed), sizes[sizes > 0].min()
        for group in np.flatnonzero(sizes > smallest):
            documents = rng.permutation(np.flatnonzero(kept & (self.given.group_of == group)))
            kept[documents] = _filling(lengths[documents].tolist(), smallest)
        return kept


def _filling(lengths: list[int], target: float) -> list[bool]:
    """Take each document in turn, if that brings the total's ratio to the target nearer to 1.

    >>> _filling([40, 900, 50, 15, 30], target=100)
    [True, False, True, True, False]
    """
    total, taken = 0, []
    longest_first = max(target, min(filter(None, lengths)))  # so that one is taken in any case
    for length in lengths:
        fits = total * (total + length) < target**2 if total else length <= longest_first
        taken.append(fits)
        total += length * fits
    return taken
