"""Named lists of words, as the user gave them."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Wordset:
    """A topic or a pole. ``keep`` and ``drop`` are the words on which the user overrules us."""

    name: str
    words: tuple[str, ...] = ()
    keep: frozenset[str] = frozenset()
    drop: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Lexicon:
    """Candidates for two opposed poles. A word may be in both; it is then ambiguous."""

    name: str
    poles: tuple[Wordset, Wordset] = field(repr=False)
    key: str | None = None  # names a built-in lexicon, so that a study need not list its words
    credit: str = ""
    notes: tuple[str, ...] = ()  # what the reader left out, and why
