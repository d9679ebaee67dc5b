"""Find the places of thousands of terms in one pass over the texts."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import documents_at, word_rows

_BLOCK = 2**20  # tokens


def term_index(prepared: Prepared, terms: Sequence[str]) -> Iterator[Codes]:
    """Yield each term's places, as `places_of` would. The texts must have all its words."""
    rows, tokens = word_rows(prepared), prepared.corpus.tokens
    spelt = [[rows[word] for word in term.split(" ")] for term in terms]
    rarest = sorted(set(map(max, spelt)))  # rows go by frequency
    codes = np.full(len(rows), -1, np.int16)
    codes[rarest] = np.arange(len(rarest))
    blocks = [_by_word(codes, tokens[at : at + _BLOCK]) for at in range(0, len(tokens), _BLOCK)]
    for term in spelt:
        found = (np.intp(at * _BLOCK) + block[codes[max(term)]] for at, block in enumerate(blocks))
        starts = np.concatenate(list(found)) - term.index(max(term))
        if term[1:]:
            for offset, row in enumerate(term):
                starts = starts[tokens.take(starts + offset, mode="clip") == row]
            starts = starts[starts + len(term) <= prepared.ends[documents_at(prepared, starts) + 1]]
        yield starts


def _by_word(codes: NDArray[np.int16], tokens: NDArray[np.uint32]) -> list[NDArray[np.int32]]:
    """List the places in one block for each word that has a code."""
    words = codes[tokens]
    wanted = np.flatnonzero(words >= 0)
    places = wanted[np.argsort(words[wanted], kind="stable")].astype(np.int32)
    return np.split(places, np.bincount(words[wanted], minlength=codes.max() + 1).cumsum())
