"""Gather related finds, so that they can be one topic."""

from collections.abc import Sequence

import numpy as np

from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.search import Scanned
from sweat_core.stats.permutation import Values
from sweat_core.words.terms import word_rows
from sweat_core.yardsticks.vectors import automatic, own_yardstick

_RELATED = 0.35  # a cosine
_STEM, _ENDING = 4, 3  # letters
_LARGEST = 12


def term_clusters(prepared: Prepared, finds: Sequence[Scanned]) -> list[list[Scanned]]:
    """Put each find in one cluster of related terms.

    The strongest that is left takes in those like it that lean its way.
    """
    if not finds:
        return []
    vectors, left, found = _vectors(prepared, finds), list(range(len(finds))), []
    while left:
        head, nearness = finds[left[0]], vectors @ vectors[left[0]]
        related = [
            at
            for at in left
            if finds[at].leaning == head.leaning
            and (nearness[at] >= _RELATED or _looks_alike(head.term, finds[at].term))
        ][:_LARGEST]
        found.append([finds[at] for at in related])
        left = [at for at in left if at not in related]
    return found


def _looks_alike(one: str, other: str) -> bool:
    """Tell whether two terms are forms of one word, or one is part of the other.

    >>> _looks_alike("tax", "income tax"), _looks_alike("actor", "actors"), _looks_alike("a", "an")
    (True, True, False)
    """
    short, long = sorted((one, other), key=len)
    stem = short[: max(len(long) - _ENDING, _STEM)]
    is_form = len(stem) > 2 and long.startswith(stem) and len(long) <= len(stem) + _ENDING
    return is_form or f" {one} " in f" {other} " or f" {other} " in f" {one} "


def _vectors(prepared: Prepared, finds: Sequence[Scanned]) -> Values:
    """Give each find's vector from the texts, whatever the yardstick, so one threshold serves."""
    if automatic(prepared) != "own":
        return np.zeros((len(finds), 1))
    own, rows = own_yardstick(prepared), word_rows(prepared)
    spelt = ([rows[word] for word in one.term.split(" ")] for one in finds)
    sums = np.array(
        [own.vectors.matrix[np.isin(own.vectors.rows, term)].sum(axis=0) for term in spelt], float
    )
    return sums / np.maximum(np.linalg.norm(sums, axis=1, keepdims=True), 1e-9)
