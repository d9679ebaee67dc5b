"""Test how often the groups mention a topic, with the units and covariates of its tone's test."""

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.design import FEWEST_UNITS, Design
from sweat_core.passages.mentions import Mentions
from sweat_core.stats.permutation import Values
from sweat_core.stats.rates import RateRegression, Ratio
from sweat_core.stats.regression import Codes, Estimate

if TYPE_CHECKING:
    from scipy.sparse import csc_array

PER = 10_000  # tokens
_NEARLY_ALL = 0.9  # of the documents
_MANY = 5  # mentions in a document


class GroupRate(NamedTuple):
    """Hold how often one group mentions a topic."""

    mentions: int
    units: int  # that have any
    rate: float  # in `PER` tokens


class Frequency(NamedTuple):
    """Hold each group's rate, and the ratio of the two that are compared."""

    groups: tuple[GroupRate, ...]
    ratio: Ratio | None  # None with too few units, or if the covariates leave nothing to compare
    is_everywhere: bool  # as in texts that were gathered by the topic's words


class Rates:
    """Regress the rates of any words on a design's documents. The first column is tested."""

    def __init__(self, design: Design, tokens: Values, columns: Callable[[Codes], Values]) -> None:
        """Fit the design. ``tokens`` counts each document's places where a word could occur."""
        slot_of, examples = design.slots
        self._shares = design.share_of * (tokens > 0)
        exposure = np.bincount(slot_of, tokens * self._shares).astype(float)
        self._row_of = np.maximum(np.cumsum(exposure > 0) - 1, 0)[slot_of]
        shown = examples[exposure > 0]
        self._rows = len(shown)
        self.regression = RateRegression(
            exposure[exposure > 0], design.unit_of[shown], columns(shown)
        )

    def counts(self, documents: Codes, words: Codes | None = None, width: int = 1) -> "csc_array":
        """Tally uses by their documents, with a column for each of ``width`` words."""
        from scipy.sparse import csc_array  # slow to import

        cells = self._row_of[documents], np.zeros_like(documents) if words is None else words
        return csc_array((self._shares[documents], cells), (self._rows, width))


def rates_between(
    design: Design, tokens: Codes | Values, first: int, others: Collection[int]
) -> Rates | None:
    """Compare one group with others: None with too few units, or if the covariates hide it."""
    sides = design.group_of == first, np.isin(design.group_of, list(others))
    if min(len(np.unique(design.unit_of[side & (tokens > 0)])) for side in sides) < FEWEST_UNITS:
        return None

    def columns(documents: Codes) -> Values:
        covariates = (one.columns(documents) for one in design.covariates)
        return np.hstack([sides[0][documents, None].astype(float), *covariates])

    rates = Rates(design, (tokens * (sides[0] | sides[1])).astype(float), columns)
    return rates if rates.regression.is_estimable else None


def frequency(
    prepared: Prepared, design: Design, mentions: Mentions, compared: tuple[int, ...]
) -> Frequency:
    """Count the mentions in each group, and test the ratio if two groups are ``compared``."""
    documents, size = mentions.documents, len(design.names)
    group_of, rates = design.group_of[documents], _between(prepared, design, compared)
    cells = np.flatnonzero(np.bincount(design.unit_of[documents] * size + group_of))
    uses = np.bincount(group_of, design.share_of[documents], size)
    groups = zip(
        np.bincount(group_of, minlength=size).tolist(),
        np.bincount(cells % size, minlength=size).tolist(),
        (PER * uses / np.maximum(_tokens_by_group(prepared, design), 1)).tolist(),
        strict=True,
    )
    return Frequency(
        tuple(GroupRate(*one) for one in groups),
        rates.regression.ratio(rates.counts(documents)) if rates else None,
        _seem_gathered(np.bincount(documents, minlength=len(design.group_of))[design.documents]),
    )


def _seem_gathered(mentions: Codes) -> bool:
    """Tell from each document's mentions whether a search for the topic may have set its rate.

    A search accounts for one mention a document, and so not for the many of a long speech.
    """
    return bool((mentions > 0).mean() >= _NEARLY_ALL and np.median(mentions) < _MANY)


def rate_slope(prepared: Prepared, design: Design, mentions: Mentions) -> Estimate | None:
    """Estimate the change in mentions in `PER` tokens along the design's last covariate, time."""
    mentions = mentions.only(design.group_of[mentions.documents] >= 0)
    if len(np.unique(design.unit_of[mentions.documents])) < FEWEST_UNITS:
        return None
    span = float(np.ptp(design.covariates[-1].values[design.documents])) or 1
    tokens = (np.diff(prepared.ends) * (design.group_of >= 0)).astype(float)
    rates = Rates(design, tokens, lambda documents: design.columns(documents)[:, ::-1] / span)
    if not rates.regression.is_estimable:
        return None
    return rates.regression.effects(rates.counts(mentions.documents))[0].times(PER / span)


def period_rates(
    prepared: Prepared, design: Design, mentions: Mentions, period_of: Codes, periods: int
) -> Values:
    """Give each group's rate in each period, or NaN. ``period_of`` numbers each document's."""
    size, is_in = (
        len(design.names),
        (design.group_of >= 0) & (period_of >= 0) & (period_of < periods),
    )
    cell_of, shares = (design.group_of * periods + period_of) * is_in, design.share_of * is_in
    tokens = np.bincount(cell_of, np.diff(prepared.ends) * shares, size * periods)
    uses = np.bincount(cell_of[mentions.documents], shares[mentions.documents], size * periods)
    return (PER * uses / np.where(tokens > 0, tokens, np.nan)).reshape(size, periods)


@cached_while_alive(maxsize=4)
def _between(prepared: Prepared, design: Design, compared: tuple[int, ...]) -> Rates | None:
    return rates_between(design, np.diff(prepared.ends), compared[0], compared[1:])


@cached_while_alive(maxsize=4)
def _tokens_by_group(prepared: Prepared, design: Design) -> Values:
    documents = design.documents
    tokens = np.diff(prepared.ends)[documents] * design.share_of[documents]
    return np.bincount(design.group_of[documents], tokens, len(design.names)).astype(float)
