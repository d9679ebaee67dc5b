"""Find the words that one group alone uses. They have no gap in tone, so their rates are tested."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.counts import counts_by_group
from sweat_core.passages.design import FEWEST_UNITS, Design
from sweat_core.passages.frequency import rates_between
from sweat_core.passages.term_index import term_index
from sweat_core.stats.regression import Codes
from sweat_core.stats.verdict import ALPHA
from sweat_core.words.suggestions import has_content
from sweat_core.words.terms import documents_at

_LOPSIDED = 5  # times the others' rate, for a word to be looked at
_MOST_TRIED = 2000  # for a group


class OneSided(NamedTuple):
    """Hold a word that too few units of any other group use for its tone to be compared."""

    term: str
    pair: tuple[int, int]  # its group, and the other that comes nearest to using it
    units: tuple[int, ...]  # that use it, in each group
    adjusted_p: float


def one_sided_words(
    prepared: Prepared, design: Design, poles: Collection[str], language: str
) -> list[OneSided]:
    """Find the words that one group alone uses, the strongest first.

    They are picked by their counts, so p is multiplied by the number of all the words that are
    used often enough to be picked (Bonferroni). That holds however the pick is made.
    """
    counts, size = counts_by_group(prepared, design), len(design.names)
    tests = np.count_nonzero(counts.sum(axis=0) >= FEWEST_UNITS) * (size if size > 2 else 1)
    found = []
    for group in range(size):
        lopsided = (w for w in _lopsided(prepared, counts, group) if has_content(w, language))
        words = [word for word in islice(lopsided, _MOST_TRIED) if word not in poles]
        rates = rates_between(design, np.diff(prepared.ends), group, set(range(size)) - {group})
        if not (words and rates):
            continue
        uses = [documents_at(prepared, places) for places in term_index(prepared, words)]
        columns = np.arange(len(words)).repeat(list(map(len, uses)))
        effects = rates.regression.effects(rates.counts(np.concatenate(uses), columns, len(words)))
        for word, documents, effect in zip(words, uses, effects, strict=True):
            if effect.value > 0 and (p := float(effect.p() * tests)) <= ALPHA:
                units = _units(design, documents)
                if np.flatnonzero(units >= FEWEST_UNITS).tolist() == [group]:
                    pair = group, int(np.argsort(-units, kind="stable")[1])
                    found.append(OneSided(word, pair, tuple(units.tolist()), p))
    return sorted(found, key=lambda one: (one.adjusted_p, one.term))


def _lopsided(prepared: Prepared, counts: Codes, group: int) -> Iterator[str]:
    """List the words that a group uses at a far higher rate than the rest, the commonest first."""
    own, rest = counts[group], counts.sum(axis=0) - counts[group]
    is_more = own / max(own.sum(), 1) >= _LOPSIDED * rest / max(rest.sum(), 1)
    rows = np.flatnonzero(is_more & (own >= FEWEST_UNITS))
    return (prepared.corpus.words[row] for row in rows[np.argsort(-own[rows], kind="stable")])


def _units(design: Design, documents: Codes) -> Codes:
    documents, size = documents[design.group_of[documents] >= 0], len(design.names)
    cells = np.unique(design.unit_of[documents] * size + design.group_of[documents])
    return np.bincount(cells % size, minlength=size)
