"""Load the graded words of each language, and those that negate them, from `graded.toml`."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from sweat_core.assets import read_toml
from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared

_GRADES = "3", "2", "1", "0", "-1", "-2", "-3"


class Grammar(NamedTuple):
    """Hold a language's words and phrases that change what others mean."""

    negators: tuple[str, ...]
    closing_negators: tuple[str, ...]
    idioms: tuple[str, ...]
    contrasts: tuple[str, ...]


def grammar_of(language: str) -> Grammar:
    """Return a language's grammar, whose lists are empty if it has none."""
    lists = read_toml("graded.toml").get(language, {})
    return Grammar(*(_entries(lists.get(name, "")) for name in Grammar._fields))


@cache
def grades_of(language: str) -> dict[str, float]:
    """Return the grade of each of a language's words and phrases, from -4 for bad to 4 for good.

    >>> grades_of("en")["superb"], grades_of("de")["enttäuschendes"], grades_of("fi")
    (3.1, -2.0, {})
    """
    lists = read_toml("graded.toml").get(language, {})
    forms, listed = dict[str, float](), dict[str, float]()
    for grade in _GRADES:
        for entry in _entries(lists.get(grade, "")):
            listed[stem := entry.removesuffix("+")] = float(grade)
            if stem != entry:
                made = [stem + ending for ending in lists["endings"].split()]
                made += [beginning + stem for beginning in lists.get("beginnings", "").split()]
                forms |= dict.fromkeys(made, float(grade))
    return forms | (_vader() if language == "en" else {}) | listed


@cached_while_alive(maxsize=2)
def graded_terms(prepared: Prepared, language: str) -> dict[str, float]:
    """Return the grades by the corpus's own spelling of each word or phrase."""
    grades = grades_of(language).items()
    return {term: grade for entry, grade in grades for term in spellings(prepared, entry)}


def spellings(prepared: Prepared, entry: str) -> tuple[str, ...]:
    """List an entry's terms. Whether a Chinese word is one token depends on its neighbours."""
    return (entry,) if entry.isascii() else (entry, " ".join(prepared.tokenize(entry)))


def _entries(text: str) -> tuple[str, ...]:
    return tuple(entry.replace("_", " ") for entry in text.split())


def _vader() -> dict[str, float]:
    """Read people's mean ratings from Hutto and Gilbert (2014), without the emoticons."""
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return {word: float(rating) for word, rating, *_ in rows if word.isalnum()}
