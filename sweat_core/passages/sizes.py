"""Measure how much text each group has, whatever the topic."""

from typing import NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.design import Design


class GroupSize(NamedTuple):
    name: str
    documents: int
    units: int
    tokens: int


def group_sizes(prepared: Prepared, design: Design) -> list[GroupSize]:
    lengths, sizes = np.diff(prepared.ends), []
    for group, name in enumerate(design.names):
        own = design.group_of == group
        units = len(np.unique(design.unit_of[own]))
        sizes.append(GroupSize(name, int(own.sum()), units, int(lengths[own].sum())))
    return sizes


@cached_while_alive(maxsize=1024)
def shared_texts(prepared: Prepared, design: Design, compared: tuple[int, ...]) -> float:
    """Give the share of the smaller group's tokens that are in texts of both groups."""
    first, second = (prepared.original_of[design.group_of == group] for group in compared)
    lengths = np.diff(prepared.ends)
    smaller = min(lengths[first].sum(), lengths[second].sum())
    return float(lengths[np.intersect1d(first, second)].sum() / max(smaller, 1))
