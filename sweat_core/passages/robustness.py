"""Refit a topic's gap in the ways that its doubts and cautions need."""

from dataclasses import replace
from math import copysign
from typing import NamedTuple

import numpy as np

from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.fit import Comparison, Fit
from sweat_core.passages.general import Gap
from sweat_core.passages.measuring import Measured
from sweat_core.passages.near_duplicates import are_near_duplicates
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes

MANY_NEAR_DUPLICATES = 0.05  # of the mentions
FEWEST_TONED = 10  # mentions with a pole's word near them
_SOME, _CERTAIN = 5000, 1e-6  # mentions; and the p at which their gap settles it for all


class Copies(NamedTuple):
    """Hold where the mentions repeat another source's wording, and the fit without them."""

    places: Codes
    without: Fit

    @classmethod
    def fitted(cls, places: Codes, without: Fit, compared: tuple[int, ...]) -> "Copies":
        without.gap(*compared)
        without.release()
        return cls(places, without)


class Robustness(NamedTuple):
    """Hold what the further fits showed. The last two are tried only on a gap that was detected."""

    copies: Copies | None = None  # None if they are too few to matter
    toned: int = FEWEST_TONED  # mentions near a pole's or graded word, counted up to that many
    is_unbacked: bool = False  # whether the gap is lost without the tones learnt from the texts
    among_pairs: float | None = None  # its p, adjusted for all the pairs of three or more groups


def robustness_of(
    prepared: Prepared,
    measured: Measured,
    fit: Fit,
    compared: tuple[int, ...],
    found: Comparison | None,
) -> Robustness:
    """Make a topic's further fits. ``found`` is the two groups' comparison, if it has a gap."""
    if len(fit.tested) < 2:
        return Robustness()
    mentions, copies = measured.mentions, None
    are_copies = are_near_duplicates(prepared, fit.design, mentions)
    if are_copies.mean() >= MANY_NEAR_DUPLICATES:
        copies = Copies.fitted(mentions.places[are_copies], measured.fit(~are_copies), compared)
    toned, is_unbacked = _as_stated(prepared, measured, compared, found)
    return Robustness(copies, toned, is_unbacked, among_pairs(fit, compared) if found else None)


def among_pairs(fit: Fit, compared: tuple[int, ...]) -> float | None:
    """Give two groups' p, adjusted for all the pairs (Holm), or None if there is no other."""
    own = fit.pairs.get((min(compared), max(compared))) if fit.tested[2:] else None
    return own[1] if own else None


def backs(gap: Gap | None, found: Comparison) -> bool:
    """Tell whether another measure's gap points the same way, by more than its standard error."""
    sign = copysign(1, found.score)
    return gap is not None and gap.difference.value * sign > gap.difference.standard_error


def _as_stated(
    prepared: Prepared, measured: Measured, compared: tuple[int, ...], found: Comparison | None
) -> tuple[int, bool]:
    """Score by the poles' and graded words alone, to give `toned` and `is_unbacked`."""
    mentions, design = measured.mentions, measured.baseline.design
    if not (plain := measured.scorer.without_learning()):
        return _toned(measured.baseline.scale.scores(mentions.tones)), False
    # In a large topic, a random share of the units mostly settles both.
    for share in sorted({min(_SOME / len(mentions), 1), 1}):
        some = mentions.only(design.lots[mentions.documents] < share)
        stated = replace(some, tones=plain.score(prepared, some.spans, mentions.spans))
        gap = Fit(design, stated).gap(*compared) if found else None
        is_unbacked = found is not None and not backs(gap, found)
        is_open = is_unbacked or (gap and gap.difference.p() > _CERTAIN)
        toned = _toned(stated.tones)
        if toned == FEWEST_TONED and not is_open:
            break
    return toned, is_unbacked


def _toned(scores: Values) -> int:
    return min(int(np.count_nonzero(np.abs(scores) > 1e-6)), FEWEST_TONED)
