"""Show keywords in context: mentions as they were written, with the words that carry their tone."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.mentions import Mentions
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import cased_terms, distinct_counts, places_of, word_rows
from sweat_core.yardsticks.interface import Scorer, Spans

_TELLING = 1.5  # times the typical token's pull on a passage's tone
_LONGEST_GAP = 40  # characters between two words


class Part(NamedTuple):
    text: str
    pole: int | None = None  # to which it pulls the tone, if it does so strongly


class KwicLine(NamedTuple):
    before: list[Part]
    word: str
    after: list[Part]


def kwic(
    prepared: Prepared, scorer: Scorer, mentions: Mentions, chosen: Codes, window: int
) -> Iterator[KwicLine]:
    """Yield the concordance of the ``chosen``. In their own order, each text is read only once."""
    corpus, located = prepared.corpus, lru_cache(2)(prepared.located)
    own = {word_rows(prepared).get(term) for term in mentions.terms}
    starts = mentions.places[chosen]
    pieces = np.searchsorted(corpus.ends, starts, side="right") - 1
    for start, stop, piece in zip(starts, mentions.stops[chosen], pieces.tolist(), strict=True):
        (text, spans), origin = located(piece), corpus.ends[piece]
        first = start - origin
        last = min(stop - origin, len(spans)) - 1
        shown = range(max(first - window, 0), min(last + 1 + window, len(spans)))
        places = origin + np.array(shown)
        leanings = _leanings(prepared, scorer, Spans(*np.array([[start], [stop]])), places)
        parts = []
        for at, leaning, token in zip(shown, leanings, corpus.tokens[places].tolist(), strict=True):
            gap = text[spans[at - 1][1] : spans[at][0]] if at > shown[0] else "… " * (at > 0)
            pole = int(leaning < 0) if leaning and token not in own else None
            parts += [Part(gap[:_LONGEST_GAP]), Part(text[slice(*spans[at])], pole)]
        end = " …" if shown.stop < len(spans) else text[spans[-1][1] :][:_LONGEST_GAP]
        before, after = parts[: 2 * (first - shown[0]) + 1], parts[2 * (last + 1 - shown[0]) :]
        yield KwicLine(before, text[spans[first][0] : spans[last][1]], [*after, Part(end)])


def _leanings(prepared: Prepared, scorer: Scorer, span: Spans, places: Codes) -> list[int]:
    """Give 1 or -1 for each token that pulls a span's tone strongly to a pole, and else 0."""
    if (sums := scorer.contributions(prepared, span, places)) is None:
        return [0] * len(places)
    mean, bar = _typical_pull(prepared, scorer)
    influence = sums.real - mean * sums.imag
    return (np.sign(influence) * (np.abs(influence) > bar)).astype(int).tolist()


@cached_while_alive(maxsize=2)
def _typical_pull(prepared: Prepared, scorer: Scorer) -> tuple[float, float]:
    """Give the average word's tone, and the pull away from it that is worth marking."""
    counts, sums = distinct_counts(prepared), scorer.word_sums()
    assert sums is not None
    mean = counts @ sums.real / (counts @ sums.imag)
    squares = np.average((sums.real - mean * sums.imag) ** 2, weights=counts)
    return float(mean), float(_TELLING * np.sqrt(squares))


def having(prepared: Prepared, passages: Spans, entry: str) -> NDArray[np.bool_]:
    """Say which passages hold a word, phrase or wildcard."""
    found = [places_of(prepared, term) for term in cased_terms(prepared, entry)[:200]]
    places = np.sort(np.concatenate([np.empty(0, np.intp), *found]))
    return np.searchsorted(places, passages.stops) > np.searchsorted(places, passages.starts)
