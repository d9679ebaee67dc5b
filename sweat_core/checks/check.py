"""What every check has."""

from dataclasses import dataclass
from typing import Any, Protocol

from plotly.graph_objects import Figure


class Check(Protocol):
    """All of its text is plain, not Markdown or HTML, and may hold the user's own words."""

    @property
    def key(self) -> str: ...

    @property
    def question(self) -> str: ...

    @property
    def answer(self) -> str:
        """A sentence or two."""

    @property
    def method(self) -> str:
        """The small print: how to read the figure, and what the check does not cover."""

    def figure(self) -> Figure | None: ...

    def as_json(self) -> dict[str, Any] | None: ...


@dataclass(frozen=True)
class NotRun:
    """Stands in for a check that these models or words do not allow. ``answer`` says why."""

    key: str
    question: str
    answer: str
    method: str = ""

    def figure(self) -> None:
        return None

    def as_json(self) -> None:
        return None
