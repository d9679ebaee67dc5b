"""Find where a language's spelling makes a typed word match too little, or too much."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.tokens import UNSPACED
from sweat_core.passages.mentions import Mentions
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import terms_for

_ARABIC, _HEBREW, _KOREAN, _UNSPACED = (
    regex.compile(f"[{script}]+")
    for script in (r"\p{Arabic}\p{M}", r"\p{Hebrew}\p{M}", r"\p{Hangul}", UNSPACED)
)
# Conjunctions, prepositions and the article go before the word. Korean puts its particles after.
_BEFORE = {_ARABIC: "[وف]?(?:[بك]?ال|لل|[بلك])?", _HEBREW: "ו?(?:כ?ש)?[בכלמ]?ה?"}
_AFTER = "(?:들)?(?:[이가은는을를의에도만와과로]|에서|에게|으로|부터|까지|보다|처럼)?[은는도]?"
_FEWEST, _BOUND = 3, 0.9  # mentions in a longer name; the share of its last word's uses there


class Joined(NamedTuple):
    """Hold the texts' forms of a word that have a particle, and a wildcard that finds them all."""

    forms: tuple[str, ...]
    wildcard: str


class LongerName(NamedTuple):
    word: str
    name: str
    places: Codes  # of the mentions that start it


@cached_while_alive(maxsize=1024)
def with_particles(prepared: Prepared, term: str) -> Joined:
    stem = term.removeprefix("ال") if len(term) > 4 else term
    before = next((marks for script, marks in _BEFORE.items() if script.fullmatch(term)), "")
    if before:
        wildcard, form = f"*{stem}", before + regex.escape(stem)
    elif _KOREAN.fullmatch(term):
        wildcard, form = f"{term}*", regex.escape(term) + _AFTER
    else:
        return Joined((), term)
    forms = (one for one in terms_for(prepared, wildcard) if regex.fullmatch(form, one))
    return Joined(tuple(one for one in forms if one != term), wildcard)


def longer_names(
    prepared: Prepared, mentions: Mentions, counts: NDArray[np.int64]
) -> list[LongerName]:
    """Find names that the segmenter has split, as 印度尼西亚 (Indonesia) starts with “India”.

    Its second half then hardly occurs anywhere else, by the ``counts`` of all words.
    """
    words, tokens, found = prepared.corpus.words, prepared.corpus.tokens, []
    for number, term in enumerate(mentions.terms):
        if not _UNSPACED.fullmatch(term):
            continue
        own = (mentions.term_of == number) & (
            mentions.stops < prepared.ends[mentions.documents + 1]
        )
        following = tokens[mentions.stops[own]]
        for row, count in Counter(following.tolist()).most_common():
            is_bound = count >= max(_FEWEST, _BOUND * counts[row])
            if is_bound and _UNSPACED.fullmatch(words[row]):
                places = mentions.places[own][following == row]
                found.append(LongerName(term, term + words[row], places))
    return found
