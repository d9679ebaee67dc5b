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
from sweat_core.stats.regression import Codes, Estimate
from sweat_core.yardsticks.interface import Sums, mean_tones

_AT_ONCE = 8  # terms, whose units then stay in the processor's cache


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
        self.units, self.pooled = by_unit(units, self.side_of == 0, *self.whole)
        self.unit_of = np.searchsorted(self.units, units)
        self.enough = (1 - ALL_ABOUT) * np.bincount(self.side_of, baseline.lengths, 2)[:, None]

    def gaps(self, tally: Tally) -> list[Estimate | None]:
        """Give each term's gap in general tone, or None if too little text is not about it."""
        baseline, size = self.baseline, len(tally.mentions)
        tokens, held, mass, totals = self._rest(tally)
        rates = np.maximum(tally.mentions, 1) / np.maximum(baseline.tokens - tally.tokens, 1)
        weights = 1 / np.sqrt(1 + rates[:, None] * np.add(*held))
        gaps = gaps_of_means(
            (mass * weights).reshape(2, -1),
            (totals * weights).reshape(2, -1),
            np.tile(self.units, size),
            np.full(size, len(self.units)),
        )
        is_much = (tokens.sum(axis=2) > self.enough) & ((tokens > 0).sum(axis=2) >= FEWEST_UNITS)
        return [gap if both else None for gap, both in zip(gaps, is_much.all(axis=0), strict=True)]

    def _rest(self, tally: Tally) -> Values:
        """Give the parts of what lies outside the passages, by part, side, term and unit."""
        baseline, covered = self.baseline, tally.lengths.tocoo()
        rows = baseline.row_of[covered.col]
        lengths, sums = baseline.lengths[rows] - covered.data, baseline.sums[rows] - tally.sums.data
        changes = self._parts(baseline.documents[rows], lengths, sums) - self.whole.take(rows, 1)
        rest = self.pooled[:, :, None].repeat(len(tally.mentions), axis=2)
        at = self.side_of[rows], covered.row, self.unit_of[rows]
        cells = np.ravel_multi_index(at, rest.shape[1:])
        for part, change in zip(rest, changes, strict=True):
            np.add.at(part.reshape(-1), cells, change)
        return rest

    def _parts(self, documents: Codes, lengths: Codes, sums: Sums) -> Values:
        tones = self.baseline.scale.tones(mean_tones(sums))
        kept = np.where(np.isnan(tones), 0.0, lengths)
        return _parts(self.baseline.design, documents, kept, np.where(kept, kept * tones, 0))


def _parts(design: Design, documents: Codes, sizes: Values, sums: Values) -> Values:
    """Give what documents add to a unit: their size, what it holds of that, weight and outcome."""
    shares = design.share_of[documents]
    return np.array([sizes, sizes * design.held_of[documents], sizes * shares, sums * shares])
