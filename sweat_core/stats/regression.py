"""Fit weighted least squares with fixed effects and cluster-robust standard errors.

The variance is Bell and McCaffrey's (2002; CR2) with their degrees of freedom, and the joint test
is Tipton and Pustejovsky's (2015; HTZ). Both take the weights for inverse variances when they
correct for leverage, and stay valid if they are not.
"""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from sweat_core.stats.permutation import Alternative, Values

Codes = NDArray[np.intp]

CONFIDENCE = 0.95
NOTHING = 1e-9
_SLIGHT = 0.01  # a unit's leverage, below which its rows can be corrected one by one
_WEIGHTIEST = 1000  # units; the others hardly move the degrees of freedom


@dataclass(frozen=True, eq=False)
class Estimate:
    value: float
    standard_error: float
    degrees_of_freedom: float
    # Each unit's pull on the value. Their squares add up to its variance.
    influence: tuple[Codes, Values] | None = field(default=None, repr=False)

    @cached_property
    def interval(self) -> tuple[float, float]:
        from scipy.special import stdtrit  # slow to import

        reach = self.standard_error * float(stdtrit(self.degrees_of_freedom, (1 + CONFIDENCE) / 2))
        return self.value - reach, self.value + reach

    @property
    def side(self) -> int:
        """Return 1 or -1 if the whole interval lies above or below 0, and otherwise 0."""
        low, high = self.interval
        return (low > 0) - (high < 0)

    def p(self, alternative: Alternative = "two-sided") -> float:
        from scipy.special import stdtr

        if not self.standard_error:
            return 1.0
        t = self.value / self.standard_error
        tail = {"two-sided": -abs(t), "greater": -t, "less": t}[alternative]
        return float(stdtr(self.degrees_of_freedom, tail)) * (1 + (alternative == "two-sided"))

    def times(self, factor: float) -> "Estimate":
        influence = self.influence and (self.influence[0], self.influence[1] * factor)
        return Estimate(
            self.value * factor,
            self.standard_error * abs(factor),
            self.degrees_of_freedom,
            influence,
        )

    def minus(self, other: "Estimate") -> "Estimate":
        """Subtract another regression's estimate, allowing for the clusters that both share."""
        assert self.influence
        assert other.influence
        (units, own), (their_units, theirs) = self.influence, other.influence
        at = np.searchsorted(their_units[:-1], units)
        covariance = own @ (theirs[at] * (their_units[at] == units))
        variance = max(self.standard_error**2 + other.standard_error**2 - 2 * float(covariance), 0)
        degrees = min(self.degrees_of_freedom, other.degrees_of_freedom)
        return Estimate(self.value - other.value, float(np.sqrt(variance)), degrees)


class Regression:
    """Regress ``outcome`` on ``columns``, with a fixed effect for each of ``terms``.

    ``units`` gives each row's cluster, and must be sorted. Columns may be collinear, so ask
    `is_estimable` before you `estimate`.
    """

    def __init__(
        self, outcome: Values, weights: Values, units: Codes, terms: Codes, columns: Values
    ) -> None:
        starts = np.append(True, units[1:] != units[:-1])
        self._units, self._unit_of, self._terms = units[starts], starts.cumsum() - 1, terms
        total, totals, root = weights.sum(), np.bincount(terms, weights), np.sqrt(weights)

        def within_terms(values: Values) -> Values:
            means = np.bincount(terms, weights * values) / np.maximum(totals, NOTHING)
            return (values - means[terms]) * root

        centred = np.array([*map(within_terms, columns.T), within_terms(outcome)])
        self._scale = np.array([np.ptp(column) or 1 for column in columns.T])
        scaled = centred[:-1] / self._scale[:, None]
        sizes, axes = np.linalg.eigh(scaled @ scaled.T)
        self._axes = axes[:, sizes > NOTHING * total]
        self._whitening = self._axes / np.sqrt(sizes[sizes > NOTHING * total])
        self._basis = self._whitening.T @ scaled  # orthonormal rows
        self._term_basis = root / np.sqrt(totals[terms])
        self._coordinates = self._basis @ centred[-1]
        self._residuals = centred[-1] - self._coordinates @ self._basis
        self._root = root
        self._corrected = self._for_leverage(np.vstack([self._basis, root / total]))

        self.mean = float(weights @ outcome / total)
        self.column_means: Values = weights @ columns / total
        self.coefficients: Values = self._whitening @ self._coordinates / self._scale
        self.residuals: Values = self._residuals / root

    def is_estimable(self, contrast: Values) -> bool:
        """Tell whether the data identify this linear combination of the coefficients."""
        scaled = contrast / self._scale
        rest = scaled - self._axes @ (scaled @ self._axes)
        return bool(rest @ rest <= NOTHING * max(scaled @ scaled, NOTHING))

    def estimate(self, contrast: Values, *, from_mean: bool = False) -> Estimate:
        """Estimate a contrast of the coefficients, plus the mean outcome if ``from_mean``."""
        units, influence = self.influence(contrast, from_mean=from_mean)
        error = float(np.sqrt(influence @ influence))
        return Estimate(
            float(contrast @ self.coefficients) + self.mean * from_mean,
            error if error > NOTHING else 0,
            self.degrees_of_freedom(contrast[None], from_mean=from_mean),
            (units, influence),
        )

    def joint_p(self, contrasts: Values) -> float | None:
        """Give the p of the Wald test that all the contrasts are zero. None with too few units."""
        count, values = len(contrasts), contrasts @ self.coefficients
        influence = np.array([self.influence(contrast)[1] for contrast in contrasts])
        if np.linalg.matrix_rank(influence, tol=NOTHING) < count:
            return None
        wald = float(values @ np.linalg.solve(influence @ influence.T, values))
        return wald_p(wald, count, self.degrees_of_freedom(contrasts))

    def influence(self, contrast: Values, *, from_mean: bool = False) -> tuple[Codes, Values]:
        """Give the units, and how far each moves an estimate. The squares sum to its variance."""
        moves = self._shares(contrast, from_mean) * self._residuals
        return self._units, np.bincount(self._unit_of, moves).astype(float, copy=False)

    def degrees_of_freedom(self, contrasts: Values, *, from_mean: bool = False) -> float:
        """Give the degrees of freedom of one contrast's variance, or of several together."""
        return self._degrees_of_freedom(np.array([self._shares(c, from_mean) for c in contrasts]))

    def row_weights(self, contrast: Values, *, from_mean: bool = False) -> Values:
        """Give what each row's outcome is multiplied by, in the sum that an estimate is."""
        own = contrast / self._scale @ self._whitening @ self._basis * self._root
        return own + from_mean * self._root**2 / (self._root @ self._root)

    def residual_weights(self, contrast: Values) -> Values:
        """Give what each row's residual is multiplied by, in its cluster's `influence`."""
        return self._shares(contrast, from_mean=False) * self._root

    def _shares(self, contrast: Values, from_mean: bool) -> Values:
        """Return the weight that each row's residual has in the contrast's variance."""
        return np.append(contrast / self._scale @ self._whitening, from_mean) @ self._corrected

    def _for_leverage(self, rows: Values) -> Values:
        """Multiply rows by (I - H)^(-1/2), where H is each cluster's block of the hat matrix."""
        leverage = self._term_basis**2 + np.square(self._basis).sum(axis=0)
        corrected, sizes = rows * inflation(leverage), np.bincount(self._unit_of)
        as_blocks = (sizes > 1) & (np.bincount(self._unit_of, leverage) > _SLIGHT)
        starts = sizes.cumsum() - sizes
        for size in set(sizes[as_blocks].tolist()):
            at = starts[as_blocks & (sizes == size), None] + np.arange(size)
            at = np.take_along_axis(at, np.argsort(self._terms[at]), axis=1)
            place = np.cumsum(np.diff(self._terms[at], prepend=-1) > 0, axis=1) - 1
            terms = (place[..., None] == np.arange(place.max() + 1)) * self._term_basis[at, None]
            block = np.concatenate([terms, self._basis.T[at]], axis=2)
            axes, lengths, _ = np.linalg.svd(block, full_matrices=False)
            own, more = rows.T[at], inflation(lengths**2)[..., None] - 1
            corrected.T[at] = own + axes @ (more * (axes.mT @ own))
        return corrected

    def _degrees_of_freedom(self, shares: Values) -> float:
        """Return the degrees of freedom of a Wishart distribution with the variance's moments."""
        count, unit_of = len(shares), self._unit_of
        weightiest = np.ones(len(self._units), bool)
        if len(weightiest) > _WEIGHTIEST:
            weight = np.bincount(unit_of, np.square(shares).sum(axis=0))
            weightiest[np.argpartition(-weight, _WEIGHTIEST)[_WEIGHTIEST:]] = False
        rows = np.flatnonzero(weightiest[unit_of])
        fitted = np.array([self._fitted(share, rows, weightiest) for share in shares])

        flat = fitted.reshape(count, -1)
        sizes, axes = np.linalg.eigh(shares @ shares.T - flat @ flat.T)
        if sizes[0] <= NOTHING * sizes[-1] or sizes[-1] <= 0:
            return 1
        turn = (axes / np.sqrt(sizes)) @ axes.T  # after which the expected variance is I
        shares, fitted = turn @ shares, (turn @ flat).reshape(fitted.shape)
        squares = [np.bincount(unit_of, share * share) for share in shares]
        lengths = np.square(fitted).sum(axis=2)
        spread = 0.0
        for s, t in combinations_with_replacement(range(count), 2):
            both = squares[s] if s == t else np.bincount(unit_of, shares[s] * shares[t])
            cross = fitted[s].T @ fitted[t]
            spread += (1 + (s != t)) * (
                both @ both
                + squares[s] @ squares[t]
                - 2 * both[weightiest] @ (fitted[s] * fitted[t]).sum(axis=1)
                - squares[s][weightiest] @ lengths[t]
                - squares[t][weightiest] @ lengths[s]
                + (cross * (cross + cross.T)).sum()
            )
        return float(count * (count + 1) / spread)

    def _fitted(self, share: Values, rows: Codes, chosen: NDArray[np.bool_]) -> Values:
        """Project each chosen cluster's shares onto the space of the fixed effects and columns."""
        unit, share = (chosen.cumsum() - 1)[self._unit_of[rows]], share[rows]
        units, terms = unit[-1] + 1, self._terms.max() + 1
        cells = unit * terms + self._terms[rows]
        by_term = np.bincount(cells, share * self._term_basis[rows], units * terms)
        by_column = (np.bincount(unit, share * axis[rows]) for axis in self._basis)
        return np.column_stack([by_term.reshape(units, terms), *by_column])


def wald_p(wald: float, count: int, degrees: float) -> float | None:
    """Give the p of a Wald statistic of ``count`` contrasts. None if they are too many."""
    from scipy.special import fdtrc

    if (remaining := degrees - count + 1) <= 0:
        return None
    return float(fdtrc(count, remaining, wald * remaining / (degrees * count)))


def inflation(leverage: Values) -> Values:
    """Return 1 / sqrt(1 - leverage), or 0 where a cluster is fitted exactly and has no residual."""
    free = 1 - leverage
    free[free <= NOTHING] = np.inf
    return 1 / np.sqrt(free)
