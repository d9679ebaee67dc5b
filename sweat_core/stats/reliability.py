"""Measure how well coders agree with each other, and how well a score agrees with them."""

from typing import NamedTuple

import numpy as np

from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import CONFIDENCE

RESAMPLES = 2000


class Reliability(NamedTuple):
    alpha: float
    interval: tuple[float, float]
    items: int  # that two or more coders coded


def krippendorff_alpha(codes: Values) -> Reliability | None:
    """Give Krippendorff's nominal alpha, for a row an item and a column a coder. NaN is no code.

    Alpha is 1 - observed disagreement / expected disagreement. Its interval is a percentile
    bootstrap over the items (Zapf et al. 2016). None if all the paired codes are the same.

    >>> codes = np.array([[0, 1], [1, 1], [0, 1], [0, 0], [0, 0], [0, 1], *[[0, 0]] * 3, [1, 0]])
    >>> round(krippendorff_alpha(codes).alpha, 3)
    0.095
    """
    codes = codes[np.count_nonzero(~np.isnan(codes), axis=1) > 1]
    values = np.unique(codes[~np.isnan(codes)])
    if len(values) < 2:
        return None
    # Items with the same tally of codes are alike, so a resample is one multinomial draw.
    tallies, counts = np.unique(
        (codes[..., None] == values).sum(axis=1), axis=0, return_counts=True
    )
    draws = np.random.default_rng(0).multinomial(len(codes), counts / len(codes), RESAMPLES)
    alphas = _alphas(np.vstack([counts, draws]), tallies)
    low, high = np.nanquantile(alphas[1:], [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2])
    return Reliability(float(alphas[0]), (float(low), float(high)), len(codes))


def _alphas(counts: Values, tallies: Values) -> Values:
    """Give alpha for each row of ``counts``, which says how many items have each tally."""
    observed, expected = counts @ _disagreement(tallies), _disagreement(counts @ tallies)
    return np.asarray(1 - observed / np.where(expected > 0, expected, np.nan))


def _disagreement(tallies: Values) -> Values:
    """Count each tally's ordered pairs of different codes, over one less than its codes."""
    sizes = tallies.sum(axis=1)
    return (sizes**2 - np.square(tallies).sum(axis=1)) / (sizes - 1)


def concordance(scores: Values, codes: Values) -> float | None:
    """Give the share of pairs with different codes that the scores put in the same order.

    A tie counts half, so a coin has 0.5. With two codes it is the AUC. None with only one.

    >>> concordance(np.array([0.1, 0.5, 0.5, 0.9]), np.array([-1, 0, 1, 1]))
    0.9
    """
    right, pairs = 0.0, 0
    for code in np.unique(codes)[1:]:
        lower, own = np.sort(scores[codes < code]), scores[codes == code]
        right += (lower.searchsorted(own, "left") + lower.searchsorted(own, "right")).sum() / 2
        pairs += len(lower) * len(own)
    return float(right / pairs) if pairs else None
