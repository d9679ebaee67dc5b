"""Compare two weighted means as `Regression` would, in closed form and so far more quickly."""

import numpy as np
from numpy.typing import NDArray

from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import NOTHING, Codes, Estimate, inflation


def gap_of_means(
    outcome: Values, weights: Values, units: Codes, is_first: NDArray[np.bool_]
) -> Estimate:
    """Estimate the mean of the first rows less that of the others, with its CR2 error."""
    units, (mass, totals) = by_unit(units, is_first, weights, weights * outcome)
    return gaps_of_means(mass, totals, units, np.array([len(units)]))[0]


def by_unit(units: Codes, is_first: NDArray[np.bool_], *values: Values) -> tuple[Codes, Values]:
    """List the distinct units, and sum each of the values by side and by unit."""
    if (units[1:] > units[:-1]).all():  # as single documents are, which need no sorting
        unit_of = np.arange(len(units))
    else:
        units, unit_of = np.unique(units, return_inverse=True)
    cells = unit_of + len(units) * ~is_first
    sums = np.array([np.bincount(cells, one, 2 * len(units)) for one in values], float)
    return units, sums.reshape(len(values), 2, -1)


def gaps_of_means(mass: Values, totals: Values, units: Codes, sizes: Codes) -> list[Estimate]:
    """Estimate many gaps together. Each has the next of ``sizes`` units, and at least one.

    ``mass`` holds the units' weights and ``totals`` their weighted outcomes, with a row a side.
    Without covariates, a unit's only leverage is its share of the weight on each side.
    """
    ends = sizes.cumsum()

    def summed(values: Values) -> Values:
        return np.add.reduceat(values, ends - sizes, axis=-1)

    whole = np.maximum(summed(mass), NOTHING**2)
    means, inverse = summed(totals) / whole, (1 / whole).repeat(sizes, axis=1)
    leverage = mass * inverse
    corrected = inflation(leverage)
    shares = corrected * inverse
    influence = np.subtract(*(totals - mass * means.repeat(sizes, axis=1)) * shares)
    errors = np.sqrt(summed(influence * influence))

    # Bell and McCaffrey's degrees of freedom: the variance's matrix is diagonal less rank 2.
    corrected *= leverage
    shares *= corrected
    diagonal, fitted = np.add(*shares), shares * leverage
    on_sides, across = summed(fitted), summed(np.multiply(*corrected))
    traces = summed(diagonal) - on_sides.sum(axis=0)
    squares = summed(diagonal * (diagonal - 2 * np.add(*fitted)))
    squares += np.square(on_sides).sum(axis=0) + 2 * across**2 / whole.prod(axis=0)
    return [
        Estimate(
            float(means[0, at] - means[1, at]),
            float(errors[at]) if errors[at] > NOTHING else 0,
            float(traces[at] ** 2 / squares[at]) if traces[at] > 0 else 1,
            (units[start:stop], influence[start:stop]),
        )
        for at, (start, stop) in enumerate(zip(ends - sizes, ends, strict=True))
    ]
