"""Find the sentence around any span of tokens, as token bounds or as it was written."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.punctuation import SENTENCE

Places = NDArray[np.intp]  # among a corpus's tokens

REACH = 60  # tokens on either side, since a transcript may have no punctuation at all
_LONGEST_SIDE = 2000  # characters, for text that has few tokens for its size
_OPENING = regex.compile(r"(?r)(?<=\s)\S*\Z|[\p{Ps}\p{Pi}]*\Z")


class Sentence(NamedTuple):
    """Hold a sentence without markup or links, in three parts that join up with no spaces added."""

    before: str
    mention: str
    after: str

    @property
    def text(self) -> str:
        """Return the whole sentence."""
        return "".join(self)


def sentence_bounds(
    prepared: Prepared,
    starts: Places,
    stops: Places,
    *,
    before: int = 0,
    after: int = 0,
    reach: int = REACH,
) -> tuple[Places, Places]:
    """Find the first token of each span's sentence, and the token after its last.

    ``before`` and ``after`` add so many neighbouring sentences. No bound lies outside the span's
    document, or more than ``reach`` tokens from the span.
    """
    edges = _sentence_edges(prepared)
    firsts = edges.take(np.searchsorted(edges, starts, side="right") - 1 - before, mode="clip")
    lasts = edges.take(np.searchsorted(edges, stops) + after, mode="clip")
    documents = np.searchsorted(prepared.ends, starts, side="right") - 1
    return (
        np.maximum(np.maximum(firsts, starts - reach), prepared.ends[documents]),
        np.minimum(np.minimum(lasts, stops + reach), prepared.ends[documents + 1]),
    )


def sentence_texts(
    prepared: Prepared,
    starts: Places,
    stops: Places,
    *,
    before: int = 0,
    after: int = 0,
    reach: int = REACH,
) -> list[Sentence]:
    """Give the text within `sentence_bounds`, with “…” where a sentence is cut short."""
    lows, highs = sentence_bounds(prepared, starts, stops, before=before, after=after, reach=reach)
    ends, breaks, located = prepared.corpus.ends, prepared.breaks, lru_cache(2)(prepared.located)

    def written(low: int, start: int, stop: int, high: int) -> Sentence:
        first, last = np.searchsorted(ends, [low, high - 1], side="right") - 1
        text, spans = "", []
        for piece in range(first, last + 1):
            plain, own = located(piece)
            spans += [(a + len(text), b + len(text)) for a, b in own] if text else own
            text += plain + " "

        def edge(token: int) -> int:
            """Return the character at which a token starts, with any sign that opens it."""
            if not 0 < (at := token - ends[first]) < len(spans):
                return len(text) if at else 0
            gap = spans[at - 1][1], spans[at][0]
            return opening.start() if (opening := _OPENING.search(text, *gap)) else gap[1]

        left, right = spans[start - ends[first]][0], spans[stop - 1 - ends[first]][1]
        is_cut = breaks[low] != SENTENCE, high < len(breaks) and breaks[high] != SENTENCE
        return Sentence(
            "… " * int(is_cut[0]) + _spaced(text[edge(low) : left]).lstrip()[-_LONGEST_SIDE:],
            _spaced(text[left:right]),
            _spaced(text[right : edge(high)]).rstrip()[:_LONGEST_SIDE] + " …" * int(is_cut[1]),
        )

    spans = np.column_stack([lows, starts, stops, highs]).tolist()
    found = {at: written(*spans[at]) for at in np.argsort(starts).tolist()}  # a text is read once
    return [found[at] for at in range(len(spans))]


def _spaced(text: str) -> str:
    return regex.sub(r"\s+", " ", text)


@cached_while_alive(maxsize=1)
def _sentence_edges(prepared: Prepared) -> Places:
    return np.append(np.flatnonzero(prepared.breaks == SENTENCE), len(prepared.breaks))
