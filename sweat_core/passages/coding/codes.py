"""Hold and store a project's codes, as the list of all that its users did while coding."""

import json
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Literal, Self

from sweat_core.errors import SweatError, as_damaged
from sweat_core.spelling import fold
from sweat_core.stored_json import plain, read_versioned
from sweat_core.study.value import Study
from sweat_core.words.wildcards import is_wildcard, stands_for
from sweat_core.words.wordsets import Wordset

VERSION = 2  # version 1 had no numbered ids
MAX_SIZE = 50_000  # mentions in a topic's sample
MAX_CODES_BYTES = 50_000_000


class Code(StrEnum):
    """Name what a coder says of a mention, as a sheet spells it."""

    A = "1"
    B = "-1"
    NEITHER = "0"
    OTHER_SENSE = "x"
    SKIP = "skip"

    @property
    def mirrored(self) -> "Code":
        """Return the same judgement, with the poles in the other order."""
        return {Code.A: Code.B, Code.B: Code.A}.get(self, self)


@dataclass(frozen=True)
class Coder:
    """Name a person who codes in the dashboard or on a sheet, or a model."""

    name: str
    kind: Literal["dashboard", "sheet", "model"]

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise SweatError("A coder needs a name. Give one.")


FIRST_CODER = Coder("Coder 1", "dashboard")


@dataclass(frozen=True)
class Draw:
    """Hold the planned size of a sample, and the mentions that were drawn for it so far."""

    size: int
    seed: int = 0
    terms: tuple[str, ...] = ()  # by which the mentions were found
    chances: tuple[tuple[str, float], ...] = ()  # each id, with its chance of being drawn

    def __post_init__(self) -> None:
        if not 1 <= self.size <= MAX_SIZE:
            raise SweatError(f"A sample can have 1 to {MAX_SIZE:,} mentions. Choose such a size.")
        if not all(0 < chance <= 1 for _, chance in self.chances):
            raise ValueError("a chance lies between 0 and 1")


@dataclass(frozen=True)
class Answers:
    """Hold a coder's codes, by the mentions' ids.

    A later code takes the place of an earlier one.
    """

    coder: Coder
    codes: tuple[tuple[str, Code], ...]


@dataclass(frozen=True)
class Entry:
    """Record one thing that a user did, to a topic and poles as they then were.

    One field says what.
    """

    topic: str
    words: tuple[str, ...]
    poles: tuple[str, str]
    draw: Draw | None = None
    answers: Answers | None = None
    instruction: str | None = None
    withdrawn: Coder | None = None  # whose codes so far no longer count
    former_poles: tuple[str, str] | None = None  # whose codes hold for these poles too
    beside: tuple[tuple[str, ...], ...] = ()  # with a draw: the other topics that shared words


@dataclass(frozen=True)
class Codings:
    """Hold all of a project's entries, in the order in which they were made.

    None is ever removed.
    """

    entries: tuple[Entry, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.entries)

    def plus(self, *entries: Entry) -> Self:
        """Add entries. A coder's run of new codes becomes one entry, to keep the file small."""
        kept = list(self.entries)
        for entry in entries:
            if kept and (joined := _joined(kept[-1], entry)):
                kept[-1] = joined
            else:
                kept.append(entry)
        return replace(self, entries=tuple(kept))

    def in_study(self, study: Study) -> Self:
        """Give each entry its topic's present name, and leave out those of topics that are gone."""
        apart = {frozenset({one.words, other}) for one in self.entries for other in one.beside}

        @cache
        def present(name: str, words: tuple[str, ...]) -> str | None:
            """Find a topic's present name: by its words if renamed, by its name if reworded."""
            shared = {one.name: _shared(words, one.words) for one in study.topics}
            rivals = [other for pair in apart if words in pair for other in pair]
            heirs = [  # one that is more like a topic which stood beside it is that other topic
                one.name
                for one in study.topics
                if 0 < shared[one.name] >= max((_shared(r, one.words) for r in rivals), default=0)
            ]
            if shared.get(name) or not heirs:
                return name if name in shared else None
            return max(heirs, key=shared.__getitem__)

        named = ((one, present(one.topic, one.words)) for one in self.entries)
        return replace(self, entries=tuple(replace(one, topic=now) for one, now in named if now))

    def on(self, topic: str) -> tuple[Entry, ...]:
        """Return the entries of the topic with this name."""
        return tuple(one for one in self.entries if one.topic == topic)


NO_CODES = Codings()


def overlapping(topic: Wordset, study: Study) -> tuple[tuple[str, ...], ...]:
    """Give the words of each other topic that could be taken for this one, once it is deleted."""
    others = (one.words for one in study.topics if one.name != topic.name)
    return tuple(words for words in others if _shared(topic.words, words))


def _joined(first: Entry, second: Entry) -> Entry | None:
    old, new = first.answers, second.answers
    if not (old and new and old.coder == new.coder and replace(first, answers=new) == second):
        return None
    is_correction = dict(old.codes).keys() & dict(new.codes).keys()
    answers = replace(old, codes=old.codes + new.codes)
    return None if is_correction else replace(first, answers=answers)


def _shared(first: tuple[str, ...], second: tuple[str, ...]) -> float:
    """Give the share of two topics' words that both have, also in a phrase or by a wildcard."""
    ours, theirs = ({*fold(" ".join(words)).split()} for words in (first, second))
    matched = {
        word
        for entries, words in ((ours, theirs), (theirs, ours))
        for wildcard in filter(is_wildcard, entries)
        for word in words
        if stands_for(wildcard, word)
    }
    return len(ours & theirs | matched) / max(len(ours | theirs), 1)


@dataclass(frozen=True)
class _Stored:
    format: Literal["sweat-codes"]
    version: int
    entries: tuple[Entry, ...]


def write_codings(codings: Codings) -> bytes:
    """Write the file that `read_codings` reads."""
    content = json.dumps(plain(_Stored("sweat-codes", VERSION, codings.entries))).encode() + b"\n"
    if len(content) > MAX_CODES_BYTES:
        raise SweatError(
            f"A project can hold {MAX_CODES_BYTES // 10**6} MB of codes, so these were not added. "
            "Start another project for them."
        )
    return content


def read_codings(content: bytes, subject: str, step: str) -> Codings:
    """Read a file of codes. If it is damaged, the error names ``subject`` and ends in ``step``."""
    with as_damaged(f"{subject} is damaged. {step}"):
        return Codings(read_versioned(content, _Stored, VERSION, subject).entries)
