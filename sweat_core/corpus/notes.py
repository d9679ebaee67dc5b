"""Gather the notes for the user while texts stream by."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Self

from sweat_core.wording import counted, some

_LABEL = "Warning: "  # stored corpora have it too, so it cannot change


class Alert(str):
    """Hold a note that must not be overlooked. Where it is printed or stored, a label says so.

    >>> alert = Alert("Letters are lost.")
    >>> alert, alert.sentence
    ('Warning: Letters are lost.', 'Letters are lost.')
    """

    sentence: str

    def __new__(cls, sentence: str) -> Self:
        alert = super().__new__(cls, _LABEL + sentence)
        alert.sentence = sentence
        return alert

    def __getnewargs__(self) -> tuple[str]:
        return (self.sentence,)  # for copies, which would else get a second label


class Unread(Alert):
    """Hold a note on files that hold texts, but that could not be read."""


def alert_if(is_grave: bool, sentence: str) -> str:
    return Alert(sentence) if is_grave else sentence


def unlabelled(note: str) -> str:
    return note.sentence if isinstance(note, Alert) else note


def stored_note(line: str) -> str:
    """Decode a note of a stored corpus, whose format marks an alert by its label."""
    return alert_if(line.startswith(_LABEL), line.removeprefix(_LABEL))


@dataclass(frozen=True, kw_only=True)
class Notes:
    sentences: list[str] = field(default_factory=list)
    _files: dict[tuple[str, bool], dict[str, None]] = field(default_factory=dict)
    _tallies: Counter[tuple[str, str]] = field(default_factory=Counter)

    def remark(self, what: str, name: str, *, is_grave: bool = False) -> None:
        """Add a file's name to the note that starts with ``what``."""
        self._files.setdefault((what, is_grave), {})[name] = None

    def count(self, sentence: str, noun: str, more: int = 1) -> None:
        """Add to the tally in a note, whose ``sentence`` has ``{}`` where the counted noun goes."""
        self._tallies[sentence, noun] += more

    @property
    def lines(self) -> list[str]:
        return [
            *self.sentences,
            *(
                alert_if(is_grave, f"{what} {some(names)}.")
                for (what, is_grave), names in self._files.items()
            ),
            *(
                what.replace("{}", counted(n, noun), 1)
                for (what, noun), n in (+self._tallies).items()
            ),
        ]
