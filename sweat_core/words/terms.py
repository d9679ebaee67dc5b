"""Find words, phrases and wildcards in a corpus. A term is its tokens, joined by spaces.

A term in capitals is an acronym, and has only the uses that are written so.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.stats.regression import Codes
from sweat_core.words.capitals import are_two_words, in_capitals, is_acronym
from sweat_core.words.suggestions import stop_words
from sweat_core.words.wildcards import Spellings, is_wildcard

LONGEST_PHRASE = 12  # words
_BLOCK = 2**19  # tokens
# Without its signs, an emoticon such as :D or a name such as C++ would match a mere letter.
# One sign between two letters is part of a spelling, as in “Mieter:innen”.
_WORDS_ONLY = regex.compile(
    r"[#@]?[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}\p{Cf}\p{Pd}\s_'’.,&/·་]|(?<=\p{L})[:*](?=\p{L}))*"
)
_JOINER = regex.compile(r"(?<=\w)[_'-](?=\w)")  # where the texts' tokens may part a wildcard


@cached_while_alive(maxsize=1)
def word_rows(prepared: Prepared) -> dict[str, int]:
    return {word: row for row, word in enumerate(prepared.corpus.words)}


@cached_while_alive(maxsize=20_000)  # a lexicon's entries
def terms_for(prepared: Prepared, entry: str) -> tuple[str, ...]:
    """Return an entry's term, even if absent, or a wildcard's matches, the commonest first."""
    parts = entry.split()
    if not all(is_wildcard(part) or _WORDS_ONLY.fullmatch(part) or part == "&" for part in parts):
        return ()
    if not any(map(is_wildcard, parts)):
        tokens = prepared.tokenize(entry)
        other = [part for token in tokens for part in token.split("_")]
        other = ["_".join(tokens)] if other == tokens else other
        spellings = [" ".join(one) for one in (tokens, other) if 0 < len(one) <= LONGEST_PHRASE]
        used = (one for one in spellings if len(set(spellings)) > 1 and occurs(prepared, one))
        return (next(used, spellings[0]),) if spellings else ()
    apart = _JOINER.sub(" ", entry).split()
    return _matches(prepared, parts) or (_matches(prepared, apart) if apart != parts else ())


def _matches(prepared: Prepared, parts: list[str]) -> tuple[str, ...]:
    slots: list[list[int]] = []
    words = prepared.corpus.words
    for part in parts:
        if is_wildcard(part):
            slots.append(_spellings(prepared).matching(part))
        else:
            slots += _slots(prepared, prepared.tokenize(part))
    if len(slots) == 1:
        return tuple(words[row] for row in slots[0])
    found = prepared.corpus.tokens[_starts(prepared, slots)[:, None] + np.arange(len(slots))]
    commonest = Counter(map(tuple, found.tolist())).most_common()
    return tuple(" ".join(words[row] for row in rows) for rows, _ in commonest)


def cased_terms(prepared: Prepared, entry: str) -> tuple[str, ...]:
    """Return an entry's terms, with an acronym's capitals if the texts have the plain word too."""
    terms = terms_for(prepared, entry)
    is_word = is_acronym(entry) and len(terms) == 1 and terms[0] in word_rows(prepared)
    if is_word and are_two_words(_by_case(prepared, terms[0])[1], is_typed=True):
        return (entry,)
    return terms


def in_other_case(prepared: Prepared, term: str) -> Codes:
    """Give the places of the uses that are not the term's, though they have its letters."""
    if not may_mind_case(prepared, term):
        return np.empty(0, np.intp)
    places, _ = _by_case(prepared, prepared.tokenize(term)[0])
    return np.setdiff1d(places, places_of(prepared, term), assume_unique=True)


def occurs(prepared: Prepared, term: str) -> bool:
    return len(places_of(prepared, term)) > 0 if " " in term else term in word_rows(prepared)


def is_phrase_of(prepared: Prepared, typed: str) -> bool:
    """Tell whether the texts have these typed words in a row, as a phrase and not a list."""
    is_listed = regex.search(r"[,;\n\t]", typed)
    return not is_listed and any(occurs(prepared, term) for term in terms_for(prepared, typed))


@cached_while_alive(maxsize=4096)
def places_of(prepared: Prepared, term: str) -> Codes:
    """Return the token position at which each use of a term starts."""
    if not may_mind_case(prepared, term):
        return _starts(prepared, _slots(prepared, term.split(" ")))
    places, capitals = _by_case(prepared, prepared.tokenize(term)[0])
    if is_acronym(term):
        return places[capitals]
    return places[~capitals] if are_two_words(capitals, is_typed=False) else places


def may_mind_case(prepared: Prepared, term: str) -> bool:
    """Tell whether case can matter for a term: for an acronym, or a function word such as “us”.

    Any other word in small letters, such as “eu”, may be meant as the acronym.
    """
    is_function = is_acronym(term.upper()) and term in stop_words(prepared.language)
    return is_function or is_acronym(term)


@cached_while_alive(maxsize=256)
def _by_case(prepared: Prepared, word: str) -> tuple[Codes, NDArray[np.bool_]]:
    places = _starts(prepared, _slots(prepared, [word]))
    return places, in_capitals(prepared, word, places)


def documents_at(prepared: Prepared, places: Codes) -> Codes:
    return np.searchsorted(prepared.ends, places, side="right") - 1


@cached_while_alive(maxsize=1)
def distinct_counts(prepared: Prepared) -> NDArray[np.int64]:
    """Count each word's uses, with identical texts counted once."""
    return counts_in(prepared, prepared.original_of == np.arange(len(prepared.original_of)))


def counts_in(prepared: Prepared, documents: NDArray[np.bool_]) -> NDArray[np.int64]:
    pieces = prepared.piece_counts
    return prepared.corpus.counts(np.flatnonzero(documents.repeat(pieces)))


@cached_while_alive(maxsize=1)
def _spellings(prepared: Prepared) -> Spellings:
    return Spellings(prepared.corpus.words)


def _slots(prepared: Prepared, words: Sequence[str]) -> list[list[int]]:
    rows = word_rows(prepared)
    return [[rows[word]] if word in rows else [] for word in words]


def _starts(prepared: Prepared, slots: list[list[int]]) -> Codes:
    """Find where a word of each slot follows one of the slot before, within a document."""
    if not all(slots):
        return np.empty(0, np.intp)
    tokens = prepared.corpus.tokens
    rarest = max(range(len(slots)), key=lambda slot: slots[slot][0])  # rows go by frequency
    starts = _places_among(tokens, slots[rarest]) - rarest
    if len(slots) > 1:
        starts = starts[starts >= 0]
        starts = starts[starts + len(slots) <= prepared.ends[documents_at(prepared, starts) + 1]]
        for offset, rows in enumerate(slots):
            starts = starts[np.isin(tokens[starts + offset], rows)]
    return starts


def _places_among(tokens: NDArray[np.uint32], rows: list[int]) -> Codes:
    """Find these words a block at a time, since NumPy would make arrays as long as the texts."""

    def in_block(start: int) -> Codes:
        block = tokens[start : start + _BLOCK]
        found = np.isin(block, rows, kind="table") if rows[1:] else block == rows[0]
        return start + np.flatnonzero(found)

    return np.concatenate([np.empty(0, np.intp), *map(in_block, range(0, len(tokens), _BLOCK))])
