"""Measure what a scorer makes of all the documents that count, whatever the topic."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.design import Design
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import documents_at
from sweat_core.yardsticks.interface import Scale, Scorer, Spans, Sums

GENERAL_UNITS = 5000  # of a group. More would slow a search, and add next to no precision.


@dataclass(frozen=True, eq=False)
class Baseline:
    """Hold the tones' scale, and the documents that general tone comes from, with their sums."""

    design: Design
    scorer: Scorer
    scale: Scale
    tokens: int  # in all the documents that count
    documents: Codes = field(repr=False)
    lengths: Codes = field(repr=False)
    sums: Sums = field(repr=False)

    @cached_property
    def row_of(self) -> Codes:
        """Give each document's place among `documents`, or -1."""
        rows = np.full(len(self.design.group_of), -1)
        rows[self.documents] = np.arange(len(self.documents))
        return rows


@cached_while_alive(maxsize=8)
def baseline_of(prepared: Prepared, scorer: Scorer, design: Design) -> Baseline:
    documents = design.documents
    lengths, sums = np.diff(prepared.ends)[documents], document_sums(prepared, scorer, documents)
    scale, kept = scorer.scale(prepared, documents), _evenly_spread(design, sums.imag)
    general = documents[kept], lengths[kept], sums[kept]
    return Baseline(design, scorer, scale, int(lengths.sum()), *general)


def document_sums(prepared: Prepared, scorer: Scorer, documents: Codes) -> Sums:
    """Sum each document piece by piece, so that a long one is never in memory whole."""
    ends = prepared.corpus.ends
    wanted = np.isin(documents_at(prepared, ends[:-1]), documents)
    pieces = scorer.general_sums(prepared, Spans(ends[:-1], np.where(wanted, ends[1:], ends[:-1])))
    return np.add.reduceat(pieces, prepared.first_pieces)[documents]


def _evenly_spread(design: Design, sizes: Values) -> NDArray[np.bool_]:
    """Choose up to `GENERAL_UNITS` units a group by size, whatever the order of the rows."""
    groups, kept = design.group_of[design.documents], np.ones(len(sizes), bool)
    for group in range(len(design.names)):
        own = groups == group
        units, unit_of = np.unique(design.unit_of[design.documents[own]], return_inverse=True)
        if len(units) > GENERAL_UNITS:
            steps = np.linspace(0, len(units), 2 * GENERAL_UNITS + 1)[1::2].astype(int)
            kept[own] = np.isin(unit_of, np.argsort(np.bincount(unit_of, sizes[own]))[steps])
    return kept
