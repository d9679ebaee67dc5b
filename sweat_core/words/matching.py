"""Find a word, as the user typed it, in two vocabularies."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from sweat_core.caching import cached_while_alive
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.spelling import fold, lowered
from sweat_core.words.wildcards import MAX_MATCHES, Spellings, is_wildcard

Forms = tuple[str | None, str | None]  # a word's spelling in each model; None where it is missing

_LONGEST_TO_CORRECT = 30


def match(pair: Pair, word: str) -> Forms:
    """Find a word in both models: as typed, else case-folded, and a phrase also with underscores.

    A spelling that both models have comes first, so that like is compared with like.
    """
    first, second = pair.first, pair.second
    if word in first.index and word in second.index:
        return word, word
    plain = word.isalpha() and fold(word) == word
    if plain and word not in first.variants and word not in second.variants:  # most of a lexicon
        return (word if word in first.index else None), (word if word in second.index else None)
    written = {word: fold(word)}
    if len(parts := word.split()) > 1:
        written["_".join(parts)] = fold("_".join(parts))
    here, there = _spellings(first, written), _spellings(second, written)
    for form in here:
        if form in there:
            return form, form
    return (here[0] if here else None), (there[0] if there else None)


def expanded(pair: Pair, entries: Sequence[str]) -> tuple[dict[str, str], set[str]]:
    """Expand wildcards. Return each word with its wildcard, and the wildcards that are too broad.

    A wildcard matches words that both models have. One that matches none stays as it is.
    """
    via, broad = dict[str, str](), set[str]()
    for entry in entries:
        rows = []
        if is_wildcard(entry) and not all(match(pair, entry)):
            rows = _shared_spellings(pair).matching(entry)
        if len(rows) > MAX_MATCHES:
            broad.add(entry)
        if not rows or entry in broad:
            via.setdefault(entry, "")
            continue
        for row in rows:
            via.setdefault(pair.shared[row], entry)
    return via, broad


@cached_while_alive(maxsize=1)
def _shared_spellings(pair: Pair) -> Spellings:
    return Spellings(pair.shared)


def _spellings(model: Embedding, written: dict[str, str]) -> list[str]:
    """List the model's spellings of a word, exact ones first.

    ``written`` maps forms to their `fold`.
    """
    exact, alike = [], []
    for form, folded in written.items():
        if form in model.index:
            exact.append(form)
        if folded in model.variants:
            # Folding also joins “Maße” with “masse”, so a difference in case alone comes first.
            found = [folded] * (folded in model.index) + model.variants[folded]
            alike += sorted(found, key=lambda other: lowered(other) != lowered(form))
        elif folded in model.index:
            alike.append(folded)
    return exact + alike


def near_spellings(pair: Pair, word: str) -> list[str]:
    """Suggest words of both models that are one typo or one ending away, the commonest first."""
    first, guesses = pair.first, slips_of(word, pair.shared[:2000])
    likely = (guess for guess in guesses if guess in first.index or guess in first.variants)
    found = {here for here, there in (match(pair, guess) for guess in likely) if here and there}
    return sorted(found, key=first.index.__getitem__)[:3]


def slips_of(word: str, common: tuple[str, ...]) -> set[str]:
    """Generate what a mistyped word may have meant, in the letters of the ``common`` words.

    Trying each possible slip costs the same for any size of vocabulary.
    """
    if len(word) > _LONGEST_TO_CORRECT:
        return set()
    word, letters = fold(word), _alphabet(common)
    guesses = {word[:-2] if len(word) > 5 else word, _without_accents(word), *_parts(word)}
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        guesses |= {head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]}
        guesses |= {head + letter + rest for letter in letters for rest in (tail, tail[1:])}
    return guesses


@lru_cache(maxsize=4)
def _alphabet(words: tuple[str, ...]) -> list[str]:
    return [letter for letter, _ in Counter(fold("".join(words))).most_common(60)]


def _without_accents(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


def _parts(word: str) -> list[str]:
    """Split a phrase, a compound or an elision such as l'italia into its words."""
    return [p for p in "".join(c if c.isalnum() else " " for c in word).split() if len(p) > 2]
