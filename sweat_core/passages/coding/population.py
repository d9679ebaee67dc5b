"""Hold the mentions that a sample is drawn from, with their lots, ids and passages."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.mention_ids import lots, match_ids, mention_ids
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.sentences import sentence_texts
from sweat_core.passages.design import Design
from sweat_core.passages.mentions import Mentions, Query, counted_mentions, in_original, locate
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.stats.sampling import Queue


class Passage(NamedTuple):
    """Hold a mention in its sentence and the two beside it, in parts that join up as plain text."""

    id: str
    before: str
    mention: str
    after: str


class Population:
    """Hold all of a topic's mentions that count, whether or not a yardstick can score them.

    A text that is in several groups has its mentions in each. They are one item, which is drawn and
    coded once, and goes by the row of its first mention. A document is read once for its ids.
    """

    def __init__(self, design: Design, mentions: Mentions, lots: Values, places: Codes) -> None:
        self.design, self.mentions, self.lots = design, mentions, lots
        self.group_of: Codes = design.group_of[mentions.documents]
        self.group_sizes: Codes = np.bincount(self.group_of, minlength=len(design.names))
        self.weights = design.weights(mentions.documents)
        _, firsts, which = np.unique(places, return_index=True, return_inverse=True)
        self.item_of: Codes = firsts[which]
        self.size = len(firsts)
        self._draws: dict[int, dict[int, float]] = {}
        self._items: dict[str, int] = {}
        self._ids: dict[int, str] = {}
        self._passages: dict[int, Passage] = {}

    @cached_property
    def _queue(self) -> Queue:
        return Queue(self.lots, self.weights, self.group_of)

    @cached_property
    def ranks(self) -> Codes:
        """Give each row the smallest size of a sample that has its item."""
        items, firsts = np.unique(self.item_of[self._queue.order], return_index=True)
        ranks = np.zeros(len(self.item_of), np.intp)
        ranks[items] = firsts.argsort().argsort() + 1
        return ranks[self.item_of]

    def draw(self, size: int) -> dict[int, float]:
        """Draw ``size`` items, and give each one's chance."""
        if size not in self._draws:
            is_beyond = self.ranks[self._queue.order] > size
            rows, chances = self._queue.draw(int(is_beyond.argmax()) or len(is_beyond))
            rising = np.argsort(chances)  # so that an item keeps the largest of its rows' chances
            items = self.item_of[rows[rising]].tolist()
            self._draws[size] = dict(zip(items, chances[rising].tolist(), strict=True))
        return self._draws[size]

    def items(self, prepared: Prepared, ids: Iterable[str]) -> dict[str, int]:
        """Find the item that each id names. An id that names none is left out."""
        ids = list(ids)
        if new := [one for one in dict.fromkeys(ids) if one not in self._items]:
            found = match_ids(prepared, new, *self.mentions.spans)
            self._items.update(zip(new, found.tolist(), strict=True))
        return {one: item for one in ids if (item := self._items[one]) >= 0}

    def ids(self, prepared: Prepared, items: Sequence[int]) -> list[str]:
        """Give each item's id."""
        if new := [one for one in items if one not in self._ids]:
            found = mention_ids(prepared, *self.mentions.spans.only(np.array(new)))
            self._ids.update(zip(new, found, strict=True))
            self._items.update(zip(found, new, strict=True))
        return [self._ids[one] for one in items]

    def passages(self, prepared: Prepared, items: Sequence[int]) -> list[Passage]:
        """Give each item's passage."""
        if new := [one for one in items if one not in self._passages]:
            spans = self.mentions.spans.only(np.array(new))
            texts = sentence_texts(prepared, *spans, before=1, after=1)
            for item, id_, text in zip(new, self.ids(prepared, new), texts, strict=True):
                self._passages[item] = Passage(id_, *text)
        return [self._passages[one] for one in items]


@cached_while_alive(maxsize=32)
def population_of(
    prepared: Prepared,
    query: Query,
    seed: int,
    earlier: tuple[tuple[str, ...], ...],
) -> Population:
    """Locate the mentions, and give them their lots.

    A lot goes by where a mention starts, which moves if “Obama” grows to “Barack Obama”. So a
    mention that the terms of an ``earlier`` draw would find keeps the lot that it had then.
    """
    design, mentions = query.design, counted_mentions(prepared, query)
    starts = mentions.places.copy()
    for old in (locate(prepared, design, one) for one in reversed(earlier)):
        nearest = np.searchsorted(old.stops, mentions.places, side="right")
        old_starts = np.append(old.places, np.iinfo(np.intp).max)[nearest]
        starts = np.where(old_starts < mentions.stops, old_starts, starts)
    places = in_original(prepared, mentions.places)
    return Population(design, mentions, lots(prepared, starts, seed), places)
