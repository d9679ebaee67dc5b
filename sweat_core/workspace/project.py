"""Hold a project as a value: a named study, the steps that led to it, and its lexicons."""

import re
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property
from itertools import chain, count
from typing import Self

from sweat_core.passages.coding.codes import NO_CODES, Codings
from sweat_core.study.files import write_study
from sweat_core.study.value import Study
from sweat_core.words.wordsets import Lexicon

PROJECT_ID = re.compile(r"[0-9a-f]{12}")
UNDO_STEPS, LONGEST_NAME = 50, 100


def new_id() -> str:
    return secrets.token_hex(6)


def now() -> datetime:
    return datetime.now(UTC)


def tidy_name(name: str) -> str:
    return " ".join(name.split())[:LONGEST_NAME].rstrip()


def free_name(name: str, taken: Collection[str]) -> str:
    """Return the name, with a number after it if it is taken.

    >>> free_name("Films", ["Films"]), free_name("Films (2)", ["Films", "Films (2)"])
    ('Films (2)', 'Films (3)')
    """
    stem = re.sub(r" \(\d+\)$", "", name)[: LONGEST_NAME - len(" (9999)")]
    numbered = (f"{stem} ({number})" for number in count(2))
    return next(one for one in chain([name], numbered) if one not in taken)


def name_after(study: Study) -> str:
    return tidy_name(" vs ".join(study.names))


@dataclass(frozen=True)
class Step:
    """Hold one step of Undo: a study, and the topic that was on show."""

    study: Study
    topic_index: int = 0

    @property
    def listed_lexicon(self) -> Lexicon | None:
        """Return the study's lexicon, if a study file would list it word by word."""
        lexicon = self.study.lexicon
        return lexicon if lexicon and not lexicon.key else None

    @cached_property
    def small_file(self) -> bytes:
        """Write the study file without its `listed_lexicon`, which is stored once for all steps."""
        return write_study(replace(self.study, lexicon=None) if self.listed_lexicon else self.study)


@dataclass(frozen=True)
class Project:
    current: Step
    name: str = ""  # given when it is first stored
    named_by_user: bool = False  # until then, the name follows the corpora
    history: tuple[Step, ...] = ()
    earlier_lexicons: tuple[Lexicon, ...] = ()
    id: str = field(default_factory=new_id)
    revision: int = 0  # how often it has been stored
    edited: datetime = field(default_factory=now)
    # Codes are stored beside a project, out of Undo's reach. These say which a new one starts with.
    origin: str = field(default="", compare=False)  # the project that it is a copy of
    brought: Codings = field(default=NO_CODES, compare=False, repr=False)  # in its zip

    @classmethod
    def of(cls, study: Study, name: str = "") -> Self:
        return cls(Step(study), tidy_name(name), named_by_user=bool(tidy_name(name)))

    @property
    def study(self) -> Study:
        return self.current.study

    @property
    def lexicons(self) -> tuple[Lexicon, ...]:
        """Return every lexicon that the project has used, but for the built-in ones."""
        used, earlier = self.current.listed_lexicon, self.earlier_lexicons
        return (*earlier, used) if used and used not in earlier else earlier

    def showing(self, topic_index: int) -> Self:
        return replace(self, current=_step(self.study, topic_index))

    def with_study(self, study: Study) -> Self:
        if study == self.study:
            return self
        topic_index = self.current.topic_index
        if study.with_searches_of(self.study) == self.study:
            return self._at(_step(study, topic_index), self.history)
        if study.topics[:-1] == self.study.topics:
            topic_index = len(study.topics) - 1  # a new topic is there to be filled
        return self._at(_step(study, topic_index), (*self.history, self.current)[-UNDO_STEPS:])

    def undone(self) -> Self:
        """Go back one step. If that brings a topic back, it is shown."""
        step = self.history[-1]
        step = replace(step, study=step.study.with_searches_of(self.study))
        if step.study.topics == self.study.topics:
            step = _step(step.study, self.current.topic_index)
        return self._at(step, self.history[:-1])

    def copied(self) -> Self:
        origin = self.id if self.revision else self.origin
        return replace(self, id=new_id(), revision=0, origin=origin)

    def _at(self, step: Step, history: tuple[Step, ...]) -> Self:
        name = self.name if self.named_by_user or step.study.names == self.study.names else ""
        return replace(
            self, current=step, name=name, history=history, earlier_lexicons=self.lexicons
        )


def _step(study: Study, topic_index: int) -> Step:
    return Step(study, max(0, min(topic_index, len(study.topics) - 1)))
