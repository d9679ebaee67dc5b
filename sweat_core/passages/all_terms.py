"""Fit the terms of a search together, for two groups without covariates.

Each term gets the gap that `Fit` and `General` would give it alone.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sweat_core.parallel import in_threads
from sweat_core.passages.baseline import Baseline
from sweat_core.passages.design import FEWEST_UNITS, Design
from sweat_core.passages.general import ALL_ABOUT, Gap
from sweat_core.passages.tally import Tally
from sweat_core.stats.means import by_unit, gaps_of_means
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import NOTHING, Codes, Estimate
from sweat_core.yardsticks.interface import Sums, mean_tones

_AT_ONCE = 16  # terms; the units of more would not stay in the processor's cache


class TermFit(NamedTuple):
    """Hold one term's gap between a pair of groups, with each group's mentions and units."""

    pair: tuple[int, int]
    gap: Gap
    p_value: float
    mentions: tuple[int, ...]
    units: tuple[int, ...]


def fit_all(baseline: Baseline, tally: Tally, pair: tuple[int, int]) -> Iterator[TermFit | None]:
    """Give each term's fit, or None if too few units use it or their tones do not differ."""
    general = _GeneralTone(baseline)

    def fit(own: Estimate | None, elsewhere: Estimate | None, counts: Codes) -> TermFit | None:
        mentions, units = map(tuple, counts.tolist())
        if not (own and own.standard_error and min(units) >= FEWEST_UNITS):
            return None
        gap = Gap.of(own, elsewhere)
        gap = gap if pair == (0, 1) else gap.reversed()
        return TermFit(pair, gap, gap.special_p(), mentions, units)

    def fit_some(first: int) -> list[TermFit | None]:
        some = Tally(*(one[first : first + _AT_ONCE] for one in tally))
        own, counts = _own_gaps(baseline.design, some)
        return list(map(fit, own, general.gaps(some), counts))

    for fits in in_threads(fit_some, range(0, len(tally.mentions), _AT_ONCE)):
        yield from fits


def _own_gaps(design: Design, tally: Tally) -> tuple[list[Estimate | None], Codes]:
    """Give each term's gap in the tone of its mentions, and its mentions and units by group."""
    found, size = tally.tones.tocoo(), int(design.unit_of.max()) + 1
    documents = found.col.astype(np.intp)
    keys, (mentions, held, mass, totals) = by_unit(
        found.row.astype(np.intp) * size + design.unit_of[documents],
        design.group_of[documents] == 0,
        *_parts(design, documents, found.data.imag, found.data.real),
    )
    (term_of, units), root = np.divmod(keys, size), np.sqrt(np.add(*held))
    sizes = np.bincount(term_of, minlength=len(tally.mentions))
    gaps = iter(gaps_of_means(mass / root, totals / root, units, sizes[sizes > 0]))
    counts = [np.bincount(term_of, side, len(sizes)) for side in (*mentions, *(mentions > 0))]
    by_term = np.array(counts, np.intp).T.reshape(-1, 2, 2)
    return [next(gaps) if used else None for used in sizes], by_term


class _GeneralTone:
    """Sum whole documents by unit once, so that each term only takes its passages off."""

    def __init__(self, baseline: Baseline) -> None:
        self.baseline, design, documents = baseline, baseline.design, baseline.documents
        self.side_of, units = design.group_of[documents], design.unit_of[documents]
        self.whole = self._parts(documents, baseline.lengths, baseline.sums)
        self.units, pooled = by_unit(units, self.side_of == 0, *self.whole)
        self.unit_of, self.tokens = np.searchsorted(self.units, units), pooled[0].sum(axis=1)
        self.held, self.mass, self.totals = pooled[1].sum(axis=0), pooled[2], pooled[3]
        self.enough = (1 - ALL_ABOUT) * np.bincount(self.side_of, baseline.lengths, 2)

    def gaps(self, tally: Tally) -> list[Estimate | None]:
        """Give each term's gap in general tone, or None if too little text is not about it."""
        baseline, covered, size = self.baseline, tally.lengths.tocoo(), len(tally.mentions)
        rows, term_of = baseline.row_of[covered.col], covered.row.astype(np.intp)
        # Both matrices were made from the same cells, and keep their zeros, so their data line up.
        lengths, sums = baseline.lengths[rows] - covered.data, baseline.sums[rows] - tally.sums.data
        changes = self._parts(baseline.documents[rows], lengths, sums) - self.whole.take(rows, 1)
        side_of, columns = self.side_of[rows], term_of * len(self.units) + self.unit_of[rows]
        cells = side_of * size * len(self.units) + columns

        tokens = _changed(self.tokens, size, term_of * 2 + side_of, changes[0]).reshape(size, 2)
        held = _changed(self.held, size, columns, changes[1]).reshape(size, -1)
        mass = _changed(self.mass, size, cells, changes[2])
        totals = _changed(self.totals, size, cells, changes[3])
        units = [
            list(map(np.count_nonzero, side)) for side in (mass > NOTHING).reshape(2, size, -1)
        ]
        is_much = (tokens > self.enough).all(axis=1) & (np.min(units, axis=0) >= FEWEST_UNITS)

        rates = np.maximum(tally.mentions, 1) / np.maximum(baseline.tokens - tally.tokens, 1)
        weights = 1 / np.sqrt(1 + rates[:, None] * held).ravel()
        mass *= weights
        totals *= weights
        sizes = np.full(size, len(self.units))
        gaps = gaps_of_means(mass, totals, np.tile(self.units, size), sizes)
        return [
            gap if is_measured else None for gap, is_measured in zip(gaps, is_much, strict=True)
        ]

    def _parts(self, documents: Codes, lengths: Codes, sums: Sums) -> Values:
        tones = self.baseline.scale.tones(mean_tones(sums))
        kept = np.where(np.isnan(tones), 0.0, lengths)
        return _parts(self.baseline.design, documents, kept, np.where(kept, kept * tones, 0))


def _changed(whole: Values, terms: int, cells: Codes, changes: Values) -> Values:
    """Repeat sums for each of so many terms, and add the changes to the flattened cells."""
    sums = np.tile(whole, terms)
    np.add.at(sums.reshape(-1), cells, changes)
    return sums


def _parts(design: Design, documents: Codes, sizes: Values, sums: Values) -> Values:
    """Give what documents add to a unit: their size, what it holds of that, weight and outcome."""
    shares = design.share_of[documents]
    return np.array([sizes, sizes * design.held_of[documents], sizes * shares, sums * shares])
