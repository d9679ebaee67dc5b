"""Find mentions that repeat another unit's wording: edited reposts, quotations and form letters."""

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.design import Design
from sweat_core.passages.mentions import Mentions

RUN = 7  # tokens; shorter runs recur by chance
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def are_near_duplicates(
    prepared: Prepared, design: Design, mentions: Mentions
) -> NDArray[np.bool_]:
    """Mark mentions at either end of a run of tokens that an earlier unit of their group has too.

    A run that would cross the document's edge is moved inside it.
    """
    documents, tokens = mentions.documents, prepared.corpus.tokens
    first, stop = prepared.ends[documents], prepared.ends[documents + 1]
    units, found = design.unit_of[documents], np.zeros(len(mentions), bool)
    for starts in mentions.places, mentions.places - RUN + 1:
        inside = np.maximum(np.minimum(starts, stop - RUN), first)
        runs = (design.group_of[documents] * RUN + np.minimum(stop - first, RUN)).astype(np.uint64)
        for step in range(RUN):
            runs = runs * _MIXER + tokens[np.minimum(inside + step, stop - 1)]
        _, earliest, run_of = np.unique(runs, return_index=True, return_inverse=True)
        found |= units != units[earliest][run_of]
    return found
