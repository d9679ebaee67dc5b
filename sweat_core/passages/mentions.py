"""Locate every use of a topic's terms in the documents that count."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.passages.design import Design
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import documents_at, places_of
from sweat_core.yardsticks.interface import Spans

MAX_TERMS, MAX_MENTIONS = 2000, 5_000_000


@dataclass(frozen=True, eq=False)
class Mentions:
    """Hold a topic's mentions in the order of the texts.

    Each array has an item for each mention.
    """

    terms: tuple[str, ...]
    term_of: Codes = field(repr=False)
    places: Codes = field(repr=False)  # where among the tokens each starts
    stops: Codes = field(repr=False)
    documents: Codes = field(repr=False)

    def __len__(self) -> int:
        return len(self.places)

    @property
    def spans(self) -> Spans:
        return Spans(self.places, self.stops)

    def only(self, kept: NDArray[np.bool_]) -> Self:
        if kept.all():
            return self
        arrays: dict[str, Any] = {
            name: value[kept] for name, value in vars(self).items() if isinstance(value, np.ndarray)
        }
        return replace(self, **arrays)


class Query(NamedTuple):
    """Hold all that decides which mentions a topic has."""

    design: Design
    terms: tuple[str, ...]
    left_out: frozenset[int]


def counted_mentions(prepared: Prepared, query: Query) -> Mentions:
    """Find the mentions that the user has not left out."""
    found = locate(prepared, query.design, query.terms)
    return found.only(~are_left_out(prepared, found, query.left_out))


def locate(prepared: Prepared, design: Design, terms: Sequence[str]) -> Mentions:
    """Find the mentions of these terms."""
    return _located(prepared, design, tuple(terms))


@cached_while_alive(maxsize=2)  # for a topic's tone, and then for its rate
def _located(prepared: Prepared, design: Design, terms: tuple[str, ...]) -> Mentions:
    found = {term: places_of(prepared, term) for term in terms[:MAX_TERMS]}
    if len(terms) > MAX_TERMS or sum(map(len, found.values())) > MAX_MENTIONS:
        raise SweatError(
            f"A topic can match {MAX_TERMS:,} words and {MAX_MENTIONS:,} places in the texts. "
            "Leave out its wildcards or its commonest words."
        )
    return mentions_at(prepared, design, found)


def mentions_at(prepared: Prepared, design: Design, uses: Mapping[str, Codes]) -> Mentions:
    """Make mentions from the places at which each term starts.

    Uses that overlap, and uses of different terms in a row ("Barack Obama"), are one mention. Of
    overlapping terms it belongs to the longest. Of those in a row it belongs to the commonest, so
    that a group which says "Barack Obama" has a term in common with one which says "Obama".
    """
    terms, (term_of, starts, stops) = tuple(uses), _in_order(uses)
    if (starts[1:] > stops[:-1]).all():  # as they mostly are in a search, where time counts
        documents = documents_at(prepared, starts)
        found = Mentions(terms, term_of, starts, stops, documents)
        return found.only(design.group_of[documents] >= 0)
    documents, reached = documents_at(prepared, starts), np.maximum.accumulate(np.append(0, stops))
    is_next = (starts == reached[:-1]) & (starts > prepared.ends[documents])
    is_outer, counted = starts >= reached[:-1], design.group_of[documents] >= 0
    heads = np.flatnonzero(is_outer & ~(is_next & (term_of != np.roll(term_of, 1))))
    by_use = np.argsort(-np.bincount(term_of, is_outer & counted, len(terms)), kind="stable")
    ranks = np.where(is_outer, np.argsort(by_use)[term_of], len(terms))
    term_of, stops = by_use[np.minimum.reduceat(ranks, heads)], np.maximum.reduceat(stops, heads)
    return Mentions(terms, term_of, starts[heads], stops, documents[heads]).only(counted[heads])


def _in_order(uses: Mapping[str, Codes]) -> tuple[Codes, Codes, Codes]:
    """Give each use's term, start and stop, by their starts and the longest first."""
    found = list(uses.values())
    lengths = np.array([term.count(" ") + 1 for term in uses])
    longest_first = np.argsort(-lengths, kind="stable")
    starts = np.concatenate([found[term] for term in longest_first])
    order = np.argsort(starts, kind="stable")
    term_of = longest_first.repeat([len(found[term]) for term in longest_first])[order]
    return term_of, starts[order], starts[order] + lengths[term_of]


def in_original(prepared: Prepared, places: Codes) -> Codes:
    """Move places to their texts' first copies, since a filter can change which copy counts."""
    documents = documents_at(prepared, places)
    return places - prepared.ends[documents] + prepared.ends[prepared.original_of[documents]]


def are_left_out(
    prepared: Prepared, mentions: Mentions, left_out: frozenset[int]
) -> NDArray[np.bool_]:
    """Match a mention by any of its places, since a new word of the topic can move its start."""
    if not left_out:
        return np.zeros(len(mentions), bool)
    places, first = sorted(left_out), in_original(prepared, mentions.places)
    last = first + mentions.stops - mentions.places
    return np.searchsorted(places, last) > np.searchsorted(places, first)
