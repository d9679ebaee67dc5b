"""Regress codes that only a random sample has, helped by a score that all rows have.

    estimate = b(codes, sample) + b(prediction, all rows) - b(prediction, sample)

Each b is the same `Regression`, and a sampled row's weight is divided by its chance. The last two
terms estimate the same thing, so no prediction can bias the result. This is design-based supervised
learning (Egami et al. 2023), or prediction-powered inference (Angelopoulos et al. 2023).
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes, Estimate, Regression, wald_p

_STEADY = 30  # degrees of freedom, from which two errors can be compared


@dataclass(frozen=True, eq=False)
class CodedRows:
    """Hold the coded sample's rows, sorted by unit."""

    codes: Values  # from -1 to 1; NaN for a row that has none
    belongs: NDArray[np.bool_]  # False for a row that coding showed to lie outside the population
    chances: Values
    weights: Values
    units: Codes
    terms: Codes
    columns: Values

    def regression(self, outcome: Values, rows: NDArray[np.bool_], *more: Values) -> Regression:
        """Regress an outcome on the columns and any more, in some of the rows."""
        columns = np.column_stack([self.columns, *more])
        weights = self.weights[rows] / self.chances[rows]
        return Regression(outcome[rows], weights, self.units[rows], self.terms[rows], columns[rows])


class Predictors(NamedTuple):
    """Hold the scores from which the codes are predicted, with a column each."""

    in_sample: Values
    regress_all: Callable[[Values], Regression]  # a combination of them, in all rows


class _Linear(NamedTuple):
    """Hold one linear combination of the coefficients, with what its variance needs."""

    value: float
    units: Codes
    influence: Values
    contrast: Values  # the same, in the regression that has the scores as further columns
    row_weights: Values  # what each code counts for in the value

    @property
    def variance(self) -> float:
        return float(self.influence @ self.influence)


class CorrectedRegression:
    """Regress the codes as a `Regression` does, made more precise by ``scores`` if given.

    The scores' slopes are fitted to the codes, and the error allows for that. A row with no code
    counts as 0, and the error grows until the interval holds for any code that the row could have.
    """

    def __init__(self, sample: CodedRows, scores: Predictors | None = None) -> None:
        self._sample, belongs, width = sample, sample.belongs, sample.columns.shape[1]
        self._is_uncoded, codes = np.isnan(sample.codes[belongs]), np.nan_to_num(sample.codes)
        self._scores = scores.in_sample if scores else np.empty((len(codes), 0))
        self._fit = sample.regression(codes, belongs, self._scores)
        self.slopes: Values = self._fit.coefficients[width:]
        self.column_means: Values = self._fit.column_means[:width]
        self._of_scores: list[_ThreeFits] = []
        self._of_prediction: _ThreeFits | None = None
        if scores:
            self._of_scores = [
                _ThreeFits.of(sample, scores, one) for one in np.eye(len(self.slopes))
            ]
            self._of_prediction = _ThreeFits.of(sample, scores, self.slopes)

    @classmethod
    def most_precise(cls, sample: CodedRows, scores: Predictors | None, contrasts: Values) -> Self:
        """Use the scores only if they make these contrasts more precise.

        With few clusters an interval's width is largely luck, and the narrower of two would cover
        too seldom. The choice then goes by the rows, whose sampling is all that scores can help.
        """
        alone = cls(sample)
        wanted = list(filter(alone.is_estimable, contrasts))
        if not (
            scores and wanted and all(map((helped := cls(sample, scores)).is_estimable, wanted))
        ):
            return alone

        is_steady = all(alone.estimate(one).degrees_of_freedom >= _STEADY for one in wanted)

        def spread(fit: Self) -> float:
            if not is_steady:
                return float(np.sum([*map(fit._row_variances, wanted)] @ (1 - sample.chances)))
            return sum(float(np.ptp(fit.estimate(contrast).interval)) ** 2 for contrast in wanted)

        return min(alone, helped, key=spread)

    @property
    def coefficients(self) -> Values:
        """Return the corrected coefficients of the sample's columns."""
        own = self._fit.coefficients[: len(self.column_means)]
        return own + self._of_prediction.coefficients if self._of_prediction else own

    def is_estimable(self, contrast: Values) -> bool:
        """Tell whether the rows settle this combination of the coefficients."""
        if self._of_prediction and not self._of_prediction.whole.is_estimable(contrast):
            return False
        return self._fit.is_estimable(self._extended(contrast, False))

    def estimate(self, contrast: Values, *, from_mean: bool = False) -> Estimate:
        """Estimate a combination of the coefficients, with ``from_mean`` on top of the mean."""
        linear = self._linear(contrast, from_mean)
        variance = linear.variance + (self._of_mix(contrast) if from_mean else 0)
        uncoded = linear.row_weights[self._is_uncoded]
        variance += float(uncoded @ uncoded)  # since a 0 varies less than the code that it replaces
        error = np.sqrt(max(variance, self._least_variance(linear)))
        degrees = self._fit.degrees_of_freedom(linear.contrast[None], from_mean=from_mean)
        if self._of_prediction:
            whole = self._of_prediction.whole
            degrees = min(degrees, whole.degrees_of_freedom(contrast[None], from_mean=from_mean))
        error += np.abs(uncoded).sum() / Estimate(0, 1, degrees).interval[1]
        return Estimate(linear.value, float(error), degrees, (linear.units, linear.influence))

    def joint_p(self, contrasts: Values) -> float | None:
        """Give the p of the Wald test that all the contrasts are zero. None with too few units."""
        parts = [self._linear(contrast, False) for contrast in contrasts]
        values, _, influence, extended, row_weights = map(np.array, zip(*parts, strict=True))
        uncoded = row_weights[:, self._is_uncoded]
        influence = np.hstack([influence, uncoded])
        # In the space where the least variance is the identity, no direction may have less.
        whitening = np.linalg.inv(np.linalg.cholesky(row_weights @ row_weights.T / self._size))
        sizes, axes = np.linalg.eigh(whitening @ influence @ influence.T @ whitening.T)
        whitening = (axes / np.sqrt(np.maximum(sizes, 1))).T @ whitening
        slack = np.linalg.norm(whitening @ uncoded, axis=0).sum()
        distance = max(np.linalg.norm(whitening @ values) - slack, 0)
        degrees = self._fit.degrees_of_freedom(extended)
        if self._of_prediction:
            degrees = min(degrees, self._of_prediction.whole.degrees_of_freedom(contrasts))
        return wald_p(float(distance**2), len(contrasts), degrees)

    def growth_for(self, contrast: Values, share: float) -> float | None:
        """Give the factor by which the sample must grow for an error to fall to a share of itself.

        Only the part of the variance that comes from sampling the rows falls. None if even coding
        them all would leave too much.
        """
        linear, chances = self._linear(contrast, False), self._sample.chances
        variance = max(linear.variance, self._least_variance(linear))
        squares = self._row_variances(contrast)
        for factor in np.geomspace(1, 1 / chances.min(), 400):
            if squares @ (1 - np.maximum(1 / factor, chances)) >= (1 - share**2) * variance:
                return float(np.minimum(factor, 1 / chances).mean())
        return None

    def _row_variances(self, contrast: Values) -> Values:
        """Give the square of how far each sampled row moves an estimate, as if it were alone."""
        belongs, fit = self._sample.belongs, self._fit
        moves = np.zeros(len(belongs))
        moves[belongs] = fit.row_weights(self._extended(contrast, False)) * fit.residuals
        if self._of_prediction:
            _, sampled, belonging = self._of_prediction
            moves -= sampled.row_weights(contrast) * sampled.residuals
            moves[belongs] += belonging.row_weights(contrast) * belonging.residuals
        fitted = len(np.unique(self._sample.terms)) + len(fit.coefficients) - 1
        return moves**2 * self._size / max(self._size - fitted, 1)

    @property
    def _size(self) -> int:
        return len(self._is_uncoded)

    def _least_variance(self, linear: _Linear) -> float:
        """Return the variance of a sample in which one code differs, as a floor for all others."""
        return float(linear.row_weights @ linear.row_weights / self._size)

    def _of_mix(self, contrast: Values) -> float:
        """Give the variance that a mean has from the terms and covariates that were drawn."""
        sample, rows, fit = self._sample, self._sample.belongs, self._fit
        is_held = np.append(contrast != 0, np.ones(len(self.slopes), bool))
        held = np.hstack([sample.columns, self._scores])[rows] @ (fit.coefficients * is_held)
        levels = np.nan_to_num(sample.codes[rows]) - fit.residuals - held
        weights = (sample.weights / sample.chances)[rows]
        moves = weights / weights.sum() * (levels - np.average(levels, weights=weights))
        return float(moves**2 @ (1 - sample.chances[rows]))

    def _extended(self, contrast: Values, from_mean: bool) -> Values:
        """Add how far each score moves the estimate, by the formula for omitted variables."""
        return np.append(contrast, [one.value(contrast, from_mean) for one in self._of_scores])

    def _linear(self, contrast: Values, from_mean: bool) -> _Linear:
        extended = self._extended(contrast, from_mean)
        value = extended @ self._fit.coefficients + self._fit.mean * from_mean
        parts = [self._fit.influence(extended, from_mean=from_mean)]
        if self._of_prediction:
            parts += self._of_prediction.influence(contrast, from_mean)
        units, unit_of = np.unique(np.concatenate([one for one, _ in parts]), return_inverse=True)
        influence = np.bincount(unit_of, np.concatenate([one for _, one in parts]))
        row_weights = self._fit.row_weights(extended, from_mean=from_mean)
        return _Linear(float(value), units, influence.astype(float), extended, row_weights)


class _ThreeFits(NamedTuple):
    """Regress a score on all rows that belong, as whole - sampled + belonging.

    Only the sample shows which rows belong. If all do, the last two cancel.
    """

    whole: Regression
    sampled: Regression
    belonging: Regression

    @classmethod
    def of(cls, sample: CodedRows, scores: Predictors, slopes: Values) -> Self:
        outcome, every = scores.in_sample @ slopes, np.ones_like(sample.belongs)
        sampled, belonging = (sample.regression(outcome, one) for one in (every, sample.belongs))
        return cls(scores.regress_all(slopes), sampled, belonging)

    @property
    def coefficients(self) -> Values:
        return self.whole.coefficients - self.sampled.coefficients + self.belonging.coefficients

    def value(self, contrast: Values, from_mean: bool) -> float:
        """Return a contrast's value, less the belonging rows' mean, which the codes have."""
        shift = self.whole.mean - self.sampled.mean
        return float(contrast @ self.coefficients) + shift * from_mean

    def influence(self, contrast: Values, from_mean: bool) -> list[tuple[Codes, Values]]:
        whole, (units, sampled), belonging = (
            fit.influence(contrast, from_mean=from_mean) for fit in self
        )
        return [whole, (units, -sampled), belonging]
