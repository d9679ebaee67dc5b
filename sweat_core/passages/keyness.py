"""Measure keyness: who says a term more. Each unit has one rate, so no talkative one decides."""

from typing import NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.design import Design
from sweat_core.passages.frequency import PER
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes, Estimate, Regression
from sweat_core.words.terms import documents_at


class _Cells(NamedTuple):
    """Hold the cells, sorted by unit. A cell is a unit's documents in one group."""

    of_document: Codes  # -1 for one that does not count, or is empty
    units: Codes
    groups: Codes
    tokens: Values
    by_group: Codes  # how many each has


def rates(prepared: Prepared, design: Design, places: Codes) -> Values:
    """Give each group's uses in `PER` tokens, as the mean over its units."""
    cells = _cells(prepared, design)
    used = _cells_at(prepared, cells, places)
    totals = np.bincount(cells.groups[used], PER / cells.tokens[used], len(design.names))
    return totals / np.maximum(cells.by_group, 1)


def rate_gap(
    prepared: Prepared, design: Design, places: Codes, first: int, second: int
) -> Estimate:
    """Estimate the first group's rate minus the second's."""
    cells, groups = _cells(prepared, design), np.eye(len(design.names))
    used = _cells_at(prepared, cells, places)
    outcome = np.bincount(used, minlength=len(cells.units)) * PER / cells.tokens
    weights, terms = np.ones(len(outcome)), np.zeros_like(cells.units)
    regression = Regression(outcome, weights, cells.units, terms, groups[cells.groups])
    return regression.estimate(groups[first] - groups[second])


def _cells_at(prepared: Prepared, cells: _Cells, places: Codes) -> Codes:
    found = cells.of_document[documents_at(prepared, places)]
    return found[found >= 0]


@cached_while_alive(maxsize=2)
def _cells(prepared: Prepared, design: Design) -> _Cells:
    lengths, size = np.diff(prepared.ends), len(design.names)
    counted = np.flatnonzero((design.group_of >= 0) & (lengths > 0))
    keys = design.unit_of[counted] * size + design.group_of[counted]
    of_document = np.full(len(lengths), -1)
    keys, of_document[counted] = np.unique(keys, return_inverse=True)
    tokens = np.bincount(of_document[counted], lengths[counted]).astype(float)
    groups = keys % size
    return _Cells(of_document, keys // size, groups, tokens, np.bincount(groups, minlength=size))
