"""Test each common word and phrase as a topic of its own."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from itertools import combinations, islice
from math import comb, log2

import numpy as np

from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.all_terms import TermFit, fit_all
from sweat_core.passages.baseline import baseline_of
from sweat_core.passages.counts import counts_by_group
from sweat_core.passages.design import FEWEST_UNITS, Design
from sweat_core.passages.fit import Fit
from sweat_core.passages.general import Gap, General
from sweat_core.passages.keyness import rates
from sweat_core.passages.measuring import Measured, measure
from sweat_core.passages.mentions import mentions_at
from sweat_core.passages.suggestions import common_phrases
from sweat_core.passages.tally import tally
from sweat_core.passages.term_index import term_index
from sweat_core.stats.permutation import benjamini_hochberg
from sweat_core.stats.regression import Codes
from sweat_core.words.suggestions import has_content
from sweat_core.words.terms import terms_for
from sweat_core.yardsticks.interface import Scorer

MOST_SCANNED = 2000  # words
_MOST_PHRASES = 200
FALSE_DISCOVERY_RATE = 0.05


@dataclass(frozen=True)
class Scanned:
    """Hold one term's test. Its tuples have an item for each group."""

    term: str
    pair: tuple[int, int]  # the two groups that differ most
    gap: Gap
    p_value: float
    mentions: tuple[int, ...]
    units: tuple[int, ...]
    rates: tuple[float, ...]
    adjusted_p: float = 1

    @property
    def is_find(self) -> bool:
        return self.adjusted_p <= FALSE_DISCOVERY_RATE

    @property
    def leaning(self) -> tuple[int, int]:
        """Return the pair, starting with the group nearer pole A beyond general tone."""
        return self.pair if self.gap.beyond.value > 0 else self.pair[::-1]

    @property
    def keyness(self) -> float:
        """Return the base-2 logarithm of the pair's first rate over its second."""
        return log2(self.rates[self.pair[0]] / self.rates[self.pair[1]])


def scan(
    prepared: Prepared,
    scorer: Scorer,
    design: Design,
    terms: list[str],
    pair: tuple[int, int] | None = None,
) -> list[Scanned]:
    """Test the terms that enough units use, strongest first, in ``pair`` or each in its own."""
    baseline, uses = baseline_of(prepared, scorer, design), list(term_index(prepared, terms))
    if terms and pair and len(design.names) == 2 and not design.covariates:
        fits = fit_all(baseline, tally(prepared, baseline, terms, uses), pair)
    else:
        each = (mentions_at(prepared, design, {t: at}) for t, at in zip(terms, uses, strict=True))
        fits = (_fitted(measure(prepared, baseline, mentions), pair) for mentions in each)
    tested = [
        Scanned(term, *fit, tuple(rates(prepared, design, places).tolist()))
        for term, places, fit in zip(terms, uses, fits, strict=True)
        if fit
    ]
    tested.sort(key=lambda one: (one.p_value, -abs(one.gap.beyond.value), one.term))
    adjusted = benjamini_hochberg([one.p_value for one in tested])
    return [replace(one, adjusted_p=p) for one, p in zip(tested, adjusted, strict=True)]


def _fitted(measured: Measured, pair: tuple[int, int] | None) -> TermFit | None:
    """Fit one term by itself, as covariates and the choice of its own pair require."""
    fit, design = measured.fit(), measured.baseline.design
    if len(fit.tested) < 2:
        return None
    tried = 1 if pair else comb(len(fit.tested), 2)
    pair = pair or _most_different(fit, measured.general)
    if not (pair and (gap := fit.gap(*pair))):
        return None
    counts = np.bincount(design.group_of[measured.mentions.documents], minlength=len(design.names))
    p_value = min(gap.special_p() * tried, 1.0)
    return TermFit(pair, gap, p_value, tuple(counts.tolist()), tuple(fit.units.tolist()))


def _most_different(fit: Fit, general: General) -> tuple[int, int] | None:
    """Pick the two groups that differ most, by a rough t since 30 groups have 435 pairs.

    The correction of p holds for any pair.
    """
    pairs = np.array(list(combinations(fit.tested, 2)))
    own = np.subtract(*fit.regression.coefficients[pairs.T])
    is_measured = general.is_measured(*fit.tested)
    elsewhere = np.subtract(*general.regression.coefficients[pairs.T]) if is_measured else 0
    lead = np.minimum(np.abs(own), (own - elsewhere) * np.sign(own))
    ranked = pairs[np.argsort(-lead / np.sqrt((1 / fit.units[pairs]).sum(axis=1)))].tolist()
    told = (pair for pair in ranked if fit.regression.is_estimable(fit.design.contrast(*pair)))
    return next(((first, second) for first, second in told), None)


def common_terms(
    prepared: Prepared, counted: Prepared, design: Design, poles: Collection[str], language: str
) -> list[str]:
    """List the commonest words that could be a topic, and the common phrases. No tone has a say."""
    counts = counts_by_group(prepared, design)
    shared = np.flatnonzero(np.count_nonzero(counts >= FEWEST_UNITS, axis=0) > 1)
    words = (
        w for w in _content_words(prepared, counts.sum(axis=0), shared, language) if w not in poles
    )
    phrases = (
        phrase
        for phrase in common_phrases(counted, language)
        if phrase not in poles
        and prepared.tokenize(phrase) == (parts := phrase.split(" "))
        and all(has_content(end, language) for end in (parts[0], parts[-1]))
    )
    return [*islice(words, MOST_SCANNED), *islice(phrases, _MOST_PHRASES)]


def _content_words(prepared: Prepared, counts: Codes, rows: Codes, language: str) -> Iterator[str]:
    words = prepared.corpus.words
    for row in sorted(rows.tolist(), key=lambda row: (-counts[row], words[row])):
        word = words[row]
        if has_content(word, language) and terms_for(prepared, word) == (word,):
            yield word  # which, typed as a topic, matches itself
