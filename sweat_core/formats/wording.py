"""What word lists and lexicons share: the names of a word column, and naming words in a note."""

from collections.abc import Collection
from itertools import islice

_WORD_HEADINGS = frozenset(
    {"word", "words", "term", "terms", "token", "tokens", "lemma", "lemmas", "entry"}
    | {"keyword", "keywords", "wordlist", "word list", "topic word", "topic words"}
    | {"parola", "parole", "termine", "termini", "wort", "wörter", "mot", "mots"}
    | {"palabra", "palabras", "palavra", "palavras", "woord", "woorden"}
)
_SHOWN, _LONGEST = 8, 60


def is_word_heading(cell: str) -> bool:
    return cell.casefold().replace("_", " ").strip(" #:") in _WORD_HEADINGS


def some(words: Collection[str]) -> str:
    """The first few, and how many more there are.

    >>> some("abcdefghij")
    '“a”, “b”, “c”, “d”, “e”, “f”, “g”, “h” and 2 more'
    """
    shown = (w if len(w) <= _LONGEST else w[:_LONGEST] + "…" for w in islice(words, _SHOWN))
    more = f" and {len(words) - _SHOWN:,} more" if len(words) > _SHOWN else ""
    return ", ".join(f"“{word}”" for word in shown) + more
