"""Estimate a topic's tone in each period and group."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sweat_core.corpus.times import Period
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.scores import Scores
from sweat_core.passages.trend import Trend
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes, Estimate, Regression

_READABLE, _SHAPELY = 24, 4  # by default, at most so many periods, and if possible at least so many
_STEADY, _MOSTLY = 8, 0.7  # and so many units, in this share of the groups' periods


class PeriodTone(NamedTuple):
    mentions: int = 0
    units: int = 0
    tone: Estimate | None = None  # None if too few of those were scored


class Periods(NamedTuple):
    width: float
    periods: list[Period]  # without a break, from the first mention to the last
    tones: list[list[PeriodTone]]  # a list a group
    splits_clusters: bool  # too few lie in a period, so a unit is one cluster on one date
    vague: int  # mentions whose date is too rough for periods of this width


class _Cells(NamedTuple):
    """Hold the mentions by cell. A cell is a group in a period."""

    numbers: range  # of the periods
    mentions: Scores
    cell_of: Codes
    unit_of: Codes  # no two cells share a number
    units: Codes  # in each cell
    counts: Codes  # its mentions and units, also those outside the reader's sample
    is_used: Codes  # by any document
    splits_clusters: bool


def period_widths(trend: Trend) -> list[float]:
    return trend.times.widths(trend.population.documents)


def periods_of(trend: Trend, width: float = 0) -> Periods | None:
    """Estimate the tones by period, at the nearest possible width.

    Return None if all mentions are of one time.
    """
    if not (widths := period_widths(trend)):
        return None
    width = min(widths, key=lambda one: abs(one - width)) if width else _fitting(trend, widths)
    cells = _cells(trend, width)
    shares = trend.design.share_of[cells.mentions.documents]
    weights = shares / np.sqrt(np.bincount(cells.unit_of)[cells.unit_of])
    if cells.mentions.chances is not None:  # a sample does not tell how many a cell has
        weights = cells.mentions.weights(trend.design)
    totals = np.bincount(cells.unit_of, weights).astype(float)
    means = np.bincount(cells.unit_of, weights * _adjusted(trend, cells, weights)) / totals
    rows = np.column_stack([*cells.counts, cells.units, cells.units.cumsum()]).tolist()
    found = [
        PeriodTone(count, units, _mean(means[stop - scored : stop], totals[stop - scored : stop]))
        for count, units, scored, stop in rows
    ]
    size = len(cells.numbers)
    return Periods(
        width,
        [trend.times.period(number, width) for number in cells.numbers],
        [found[start : start + size] for start in range(0, len(found), size)],
        cells.splits_clusters,
        len(trend.population) - int(cells.counts[0].sum()),
    )


def _fitting(trend: Trend, widths: list[float]) -> float:
    """Choose the narrowest width with mostly steady points, or else the widest with enough."""
    extent, shapely = np.array(trend.extent), widths[0]
    groups = np.arange(len(trend.design.names))
    matters = np.isin(groups, [*trend.slopes] or groups)  # a tiny group must not blur the others
    for width in widths:
        count = np.ptp(trend.times.numbered(extent, width)) + 1
        if count < _SHAPELY:
            break
        shapely = width
        if count <= _READABLE:
            cells = _cells(trend, width)
            units = cells.units[(cells.is_used > 0) & matters.repeat(count)]
            if len(units) and np.mean(units >= _STEADY) >= _MOSTLY:
                break
    return shapely


def _cells(trend: Trend, width: float) -> _Cells:
    design, times = trend.design, trend.times
    first, last = times.numbered(np.array(trend.extent), width).tolist()
    numbers, documents = range(first, last + 1), design.documents
    size = len(design.names) * len(numbers)
    period = times.numbered(times.values[documents], width) - first
    fits = (period >= 0) & (period < len(numbers)) & times.fit_within(width)[documents]
    documents, cell_of = documents[fits], np.full(len(design.group_of), -1)
    cell_of[documents] = design.group_of[documents] * len(numbers) + period[fits]

    def distinct(*keys: Codes | Values) -> tuple[Codes, Codes]:
        """Number the documents by their combinations of the keys, and count those in each cell."""
        joined = cell_of[documents]
        for key in keys:
            codes = np.unique(key[documents], return_inverse=True)[1]
            _, examples, joined = np.unique(joined * len(documents) + codes, True, True)
        return joined, np.bincount(cell_of[documents[examples]], minlength=size)

    unit_of = np.zeros_like(cell_of)
    unit_of[documents], sources = distinct(design.unit_of)
    splits = False
    if np.median(sources[sources > 0]) < FEWEST_UNITS:
        unit_of[documents], dated = distinct(design.unit_of, times.values)
        splits = bool((dated > sources).any())
    mentions = trend.mentions.only(cell_of[trend.mentions.documents] >= 0)
    cells = cell_of[mentions.documents]
    _, examples, units = np.unique(unit_of[mentions.documents], True, True)
    scored = np.bincount(cells[examples], minlength=size)
    every = trend.population.documents[cell_of[trend.population.documents] >= 0]
    by_unit = every[np.unique(unit_of[every], return_index=True)[1]]
    counts = np.array([np.bincount(cell_of[one], minlength=size) for one in (every, by_unit)])
    return _Cells(numbers, mentions, cells, units, scored, counts, sources, splits)


def _adjusted(trend: Trend, cells: _Cells, weights: Values) -> Values:
    """Give each mention's tone as if every cell had the same terms and covariates.

    This is least squares with a level for each cell, of which there are too many for `Regression`.
    """
    from scipy import sparse  # slow to import

    def dummies(codes: Codes) -> sparse.csr_array:
        return sparse.csr_array((np.ones(len(codes)), (np.arange(len(codes)), codes)))

    mentions, parts = cells.mentions, [dummies(cells.mentions.term_of)]
    for one in trend.design.covariates[:-1]:
        values = one.values[mentions.documents]
        line = (values - values.mean())[:, None] / (values.std() or 1)
        parts.append(dummies(values.astype(np.intp)) if one.levels else sparse.csr_array(line))
    tones = mentions.tones
    columns = sparse.hstack([*parts, sparse.csr_array(tones[:, None])], format="csr")
    weighted, cell_of = columns * weights[:, None], np.unique(cells.cell_of, return_inverse=True)[1]
    by_cell = (dummies(cell_of).T @ weighted).toarray()
    within = columns.T @ weighted - by_cell.T @ (by_cell / np.bincount(cell_of, weights)[:, None])
    sizes, axes = np.linalg.eigh(within[:-1, :-1])
    known = sizes > 1e-9 * weights.sum()  # what cannot be told from the cell is left to the cell
    effects = columns[:, :-1] @ (axes[:, known] @ (within[-1, :-1] @ axes[:, known] / sizes[known]))
    return tones - effects + np.average(effects, weights=weights)


def _mean(means: Values, weights: Values) -> Estimate | None:
    """Estimate the mean of a cell's units."""
    if len(means) < FEWEST_UNITS:
        return None
    units = np.arange(len(means))
    regression = Regression(means, weights, units, units * 0, np.zeros((len(means), 1)))
    return replace(regression.estimate(np.zeros(1), from_mean=True), influence=None)
