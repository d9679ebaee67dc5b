"""Find mentions that repeat another unit's wording: edited reposts, quotations and form letters."""

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.parallel import in_threads
from sweat_core.passages.design import Design
from sweat_core.passages.mentions import Mentions
from sweat_core.stats.regression import Codes

RUN = 7  # tokens; shorter runs recur by chance
_AT_ONCE = 2**12  # runs, which stay in the processor's cache
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def are_near_duplicates(
    prepared: Prepared, design: Design, mentions: Mentions
) -> NDArray[np.bool_]:
    """Mark mentions at either end of a run of tokens that an earlier unit of their group has too.

    A run that would cross the document's edge is moved inside it.
    """
    documents, tokens = mentions.documents, prepared.corpus.tokens
    first, stop = prepared.ends[documents], prepared.ends[documents + 1]
    units = design.unit_of[documents]
    seeds = (design.group_of[documents] * RUN + np.minimum(stop - first, RUN)).astype(np.uint64)

    def are_repeats(starts: Codes) -> NDArray[np.bool_]:
        inside, runs = np.maximum(np.minimum(starts, stop - RUN), first), seeds.copy()
        for at in range(0, len(runs), _AT_ONCE):
            some = slice(at, at + _AT_ONCE)
            for step in range(RUN):
                places = np.minimum(inside[some] + step, stop[some] - 1)
                runs[some] = runs[some] * _MIXER + tokens.take(places)
        return units != units[_earliest(runs)]

    return np.logical_or(*in_threads(are_repeats, [mentions.places, mentions.places - RUN + 1]))


def _earliest(runs: NDArray[np.uint64]) -> Codes:
    """Give the first place of each value, in half the time that `np.unique` takes."""
    order, earliest = np.argsort(runs), np.empty(len(runs), np.intp)
    heads = np.flatnonzero(np.diff(runs[order], prepend=~runs[order[:1]]))
    earliest[order] = np.minimum.reduceat(order, heads).repeat(np.diff(heads, append=len(runs)))
    return earliest
