"""Test differences in how often words are used, and give the ratio of two rates.

The model is a regression of rates, weighted by exposure. With one control its ratio is Mantel and
Haenszel's. The test is cluster-robust (CR2), but a group that seldom uses a word shows too little
variance of its own. So a difference must also pass a score test that pools the dispersion of all
the clusters, and takes it to be at least Poisson's.
"""

from math import inf, sqrt
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes, Estimate, Regression

if TYPE_CHECKING:
    from scipy.sparse import csc_array


class Ratio(NamedTuple):
    """Hold the ratio of two rates. It, or an end of its interval, is infinite over a rate of 0."""

    ratio: float
    interval: tuple[float, float]
    p_value: float

    @property
    def inverse(self) -> "Ratio":
        """Return the ratio of the second rate to the first."""
        ratio, high, low = (1 / one if one else inf for one in (self.ratio, *self.interval))
        return Ratio(ratio, (low, high), self.p_value)


class RateRegression:
    """Estimate the effect of the first of the ``columns`` on a rate, given the others.

    The design is fitted once, and then serves the counts of any number of words. Each row has its
    ``exposure``, such as a number of tokens, and its cluster in ``units``, which must be sorted.
    """

    def __init__(self, exposure: Values, units: Codes, columns: Values) -> None:
        from scipy.linalg import orth  # slow to import

        blank, effect = np.zeros(len(units), np.intp), np.eye(1, columns.shape[1])
        fit = Regression(blank.astype(float), exposure, units, blank, columns)
        self.is_estimable = fit.is_estimable(effect[0])
        self._degrees = fit.degrees_of_freedom(effect)
        unit_of, root = np.unique(units, return_inverse=True)[1], np.sqrt(exposure)
        self._is_first = columns[:, 0] > 0
        self._weights = fit.row_weights(effect[0]) / exposure  # of one count

        scaled = (columns - fit.column_means) / np.maximum(np.ptp(columns, axis=0), 1e-12)
        whole = np.column_stack([scaled, np.ones(len(units))]) * root[:, None]
        basis, others = orth(whole), orth(whole[:, 1:])
        # What a count would add to the variance if it fell at random among rows like its own.
        expected = others @ (others.T @ (self._weights**2 * root)) / root
        self._poisson = np.maximum(expected, 0)
        robust = fit.residual_weights(effect[0]) / exposure
        typical = np.sign(self._weights) * np.sqrt(self._poisson)
        self._robust, self._typical = (
            _Squares(one, unit_of, basis, root) for one in (robust, typical)
        )

    def effects(self, counts: "csc_array") -> list[Estimate]:
        """Estimate the effect on the rate of each word. ``counts`` has a column a word."""
        values, robust = self._weights @ counts, self._robust.of(counts)
        return list(map(self._effect, values.tolist(), robust, self._pooled(counts)))

    def _effect(self, value: float, robust: float, pooled: float) -> Estimate:
        """Give a value whichever of the two variances makes its p the larger."""
        tests = Estimate(value, sqrt(pooled), inf), Estimate(value, sqrt(robust), self._degrees)
        return max(tests, key=_p)

    def ratio(self, counts: "csc_array") -> Ratio | None:
        """Divide one word's rate where the first column is 1 by its rate where that is 0.

        The interval holds each ratio that the test would not reject, by Fieller's method for the
        robust variance and Sato's for the pooled one. It is None if the controls leave no rates.
        """
        from scipy.sparse import hstack

        own = counts * self._is_first[:, None]
        parts = hstack([own, counts - own, counts], format="csc")
        sums = self._weights @ parts
        first, second = (sums[:2] * [1, -1]).round(15).tolist()
        if min(first, second) < 0 or not first + second:
            return None
        t, z = (Estimate(0, 1, degrees).interval[1] for degrees in (self._degrees, inf))
        of_first, of_second, of_both = self._robust.of(parts)
        robust = of_second, of_both - of_first - of_second, of_first
        [pooled] = self._pooled(counts)
        gap = np.array([second**2, -2 * first * second, first**2])
        value = first / second if second else inf
        lows, highs = zip(
            _around(value, gap - t**2 * np.array(robust)),
            _around(value, gap - z**2 * np.array([0, pooled, 0])),
            strict=True,
        )
        return Ratio(
            value, (min(lows), max(highs)), self._effect(float(sums[2]), of_both, pooled).p()
        )

    def _pooled(self, counts: "csc_array") -> Values:
        """Return the variance if both sides were as dispersed as all clusters are together."""
        return np.maximum(self._typical.of(counts), self._poisson @ counts)


class _Squares:
    """Add up the squares of the clusters' weighted residuals, which are never all in memory."""

    def __init__(self, weights: Values, unit_of: Codes, basis: Values, root: Values) -> None:
        from scipy.sparse import csc_array

        self._by_unit = csc_array((weights, (unit_of, np.arange(len(weights)))))
        self._shapes, self._fitting = (
            self._by_unit @ (basis * root[:, None]),
            np.ascontiguousarray(basis / root[:, None]),
        )
        self._products = self._shapes.T @ self._shapes

    def of(self, counts: "csc_array") -> Values:
        observed, fitted = self._by_unit @ counts, counts.T @ self._fitting
        rest = fitted * (fitted @ self._products - 2 * (observed.T @ self._shapes))
        return np.maximum(observed.power(2).sum(axis=0) + rest.sum(axis=1), 0)


def _p(estimate: Estimate) -> float:
    """Return an estimate's p, or 0 if it has no variance, so that the other test decides."""
    return estimate.p() if estimate.standard_error else 0


def _around(value: float, quadratic: Values) -> tuple[float, float]:
    """Find the stretch of positive numbers around a value in which a quadratic is not above 0."""
    roots = [float(root.real) for root in np.roots(quadratic) if not root.imag and root.real > 0]
    return (
        max((root for root in roots if root < value), default=value if quadratic[2] > 0 else 0.0),
        min((root for root in roots if root > value), default=value if quadratic[0] > 0 else inf),
    )
