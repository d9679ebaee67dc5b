"""Split a text into its words."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import regex

from sweat_core.corpus import first_rules
from sweat_core.corpus.cleaning import cleaned
from sweat_core.errors import SweatError
from sweat_core.models.languages import LANGUAGE_NAMES, guess_language

RULES = 2  # raise it whenever a text would give other words
# The scripts that put no spaces between words. Of Tibetan, ICU finds the syllables.
UNSPACED = (
    r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u0f0b\u0f40-\u0fbc"
)
_UNSPACED_RUN = regex.compile(rf"([{UNSPACED}][{UNSPACED}\p{{M}}]*+)")
_SPACED_APART = regex.compile(rf"[{UNSPACED}] ++(?=[{UNSPACED}])")
_MAYBE_UNSPACED = re.compile("[\u0e00-\u109f\u1780-\u17ff\u3000-\U0003ffff]")  # a quicker look
# Marks belong to their letter (Hindi, Arabic), a zero-width joiner to its word (Persian), and so
# does the dot between Tibetan syllables.
_WORD = regex.compile(
    r"[\p{L}\p{N}](?:[\p{L}\p{N}\p{M}]++|[_\u200c\u200d\u0f0b](?=[\p{L}\p{N}]))*+"
)
_TYPOGRAPHY = re.compile("[\x80-\xa9«»\u2010-\u2027]")
_ASCII_FOLD = bytes(code if bytes([code]).isalnum() else 32 for code in range(256)).lower()
_DOTLESS_I = {"az", "tr"}
_MENDED = {
    "i\N{COMBINING DOT ABOVE}": "i",  # from İ
    "\u0e4d\u0e32": "\u0e33",  # NFKC takes this vowel apart, in Thai
    "\u0ecd\u0eb2": "\u0eb3",  # and in Lao
    " ": "_",  # and a few signs into several words
}
_CLAUSE = 5  # words: no segmenter leaves so many together

Span = tuple[int, int]


@dataclass(frozen=True)
class Tokenizer:
    """Hold the settings that decide which words a text gives. They are stored with the words."""

    language: str = "en"
    presplit: bool = False  # someone has put spaces between the words of Chinese, Thai or the like
    rules: int = RULES

    @classmethod
    def stored(cls, named: Self | None, words: Sequence[str]) -> Self:
        """Return the tokenizer of stored words. Those that name none were split by the first."""
        if named is None:
            return cls(guess_language(words), rules=1)
        if named.rules > RULES or named.language not in LANGUAGE_NAMES:
            raise SweatError("These texts were split by a newer version of SWEAT. Update SWEAT.")
        return named

    def tokenize(self, text: str) -> list[str]:
        if self.rules == 1:
            return first_rules.words_of(first_rules.cleaned(text))
        plain = cleaned(text)
        if self.language in _DOTLESS_I:
            return self._lowered(self._written(plain))
        if not plain.isascii():
            plain = _TYPOGRAPHY.sub(" ", plain)
        if plain.isascii() and "_" not in plain:  # the same words, several times faster
            return plain.encode().translate(_ASCII_FOLD).decode().split()
        return self._lowered(self._written(plain))

    def cleaned(self, text: str) -> str:
        """Take the markup and links out of a text."""
        return first_rules.cleaned(text) if self.rules == 1 else cleaned(text)

    def located(self, text: str) -> tuple[str, list[Span]]:
        """Return the text without its markup and links, and where in that each token stands.

        >>> Tokenizer().located("<p>It's OK")
        (" It's OK", [(1, 3), (4, 5), (6, 8)])
        """
        if self.rules == 1:
            return (plain := first_rules.cleaned(text)), first_rules.spans_of(plain)
        plain, spans, stop = cleaned(text), [], 0
        for word in self._written(plain):
            start = plain.index(word, stop)
            spans.append((start, stop := start + len(word)))
        return plain, spans

    def splits_like(self, other: Self) -> bool:
        ours, theirs = ((t.rules, t.presplit, t.language in _DOTLESS_I) for t in (self, other))
        return ours == theirs or self.rules == other.rules == 1

    def has_segmented(self, words: Iterable[str]) -> bool:
        """Tell whether ICU's dictionaries found any of these words."""
        is_used = self.rules > 1 and not self.presplit
        return is_used and bool(_UNSPACED_RUN.search("".join(words)))

    def _written(self, plain: str) -> list[str]:
        words: list[str] = _WORD.findall(plain)
        if self.presplit or not _MAYBE_UNSPACED.search(plain):
            return words
        return _segmented(words)

    def _lowered(self, words: list[str]) -> list[str]:
        """Lower-case the words one for one, so that tokens and spans always pair up."""
        joined = unicodedata.normalize("NFKC", "\n".join(words))
        joined = (joined.replace("I", "ı") if self.language in _DOTLESS_I else joined).lower()
        for old, new in _MENDED.items():
            joined = joined.replace(old, new)
        return joined.split("\n") if words else []


def tokenize(text: str) -> list[str]:
    """Lower-case words, without markup, links or punctuation, where no corpus says otherwise.

    >>> tokenize("L'Italia<br/>su Rete4: città &amp; New_York")
    ['l', 'italia', 'su', 'rete4', 'città', 'new_york']
    >>> tokenize("政府は新しい橋を建設")
    ['政府', 'は', '新しい', '橋', 'を', '建設']
    """
    return Tokenizer().tokenize(text)


def _segmented(words: Iterable[str]) -> list[str]:
    """Split the runs of scripts that have no spaces into words, by ICU's dictionaries.

    Those go by script, not by language, so ICU is shown nothing else.
    """
    from icu4py.breakers import WordBreaker

    parts = _UNSPACED_RUN.split(" ".join(words))
    parts[1::2] = [" ".join(WordBreaker(run, "und")) for run in parts[1::2]]
    return _WORD.findall(" ".join(parts))


def is_presplit(texts: Iterable[str]) -> bool:
    """Tell whether spaces already part the words of the scripts that are written without any.

    >>> is_presplit(["河水 流过 村庄"]), is_presplit(["河水流过村庄"]), is_presplit(["a river"])
    (True, False, False)
    """
    text = "\n".join(filter(_MAYBE_UNSPACED.search, texts))
    sizes = [len(_segmented([run])) for run in _UNSPACED_RUN.findall(text)]
    in_clauses = sum(size for size in sizes if size >= _CLAUSE)
    return 3 * len(_SPACED_APART.findall(text)) > sum(sizes) > 10 * in_clauses
