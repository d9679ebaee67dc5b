"""Hold the state of one reading of some files: what the user chose, and must be told."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from sweat_core.corpus.mending import Mender
from sweat_core.corpus.notes import Notes, Unread
from sweat_core.errors import SweatError
from sweat_core.wording import counted, note

MAX_CHARACTERS = 20_000_000  # of a document that is held whole: some 7,000 pages


class UnreadableError(SweatError):
    """A file is left out, and blocks no other. The message says what kind of file it is."""

    @classmethod
    def locked(cls) -> Self:
        return cls("locked with a password")

    @classmethod
    def too_packed(cls) -> Self:
        return cls("past the limit on size once unpacked")

    @classmethod
    def too_long(cls) -> Self:
        return cls(f"longer than the limit of {MAX_CHARACTERS:,} characters")


@dataclass(frozen=True)
class Reading(Notes):
    encoding: str | None = None
    pause: Callable[[], object] = lambda: None  # a chance to cancel
    _unreadable: dict[str, list[str]] = field(default_factory=dict)

    @cached_property
    def mend(self) -> Mender:
        return Mender(self)

    def leave_out(self, name: str, why: str) -> None:
        self._unreadable.setdefault(why, []).append(name)

    @property
    def unread(self) -> list[str]:
        return [name for names in self._unreadable.values() for name in names]

    @property
    def left_out(self) -> list[str]:
        return [
            line
            for why, names in self._unreadable.items()
            for line in note(f"Left out {counted(len(names), 'file')} as {why}", names)
        ]

    @property
    def notes(self) -> list[str]:
        return [*map(Unread, self.left_out), *self.lines, *self.mend.doubts]
