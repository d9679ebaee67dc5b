"""Define a check: one question about a result, with its answer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from plotly.graph_objects import Figure


@dataclass(frozen=True, kw_only=True)
class Check:
    """Hold a check's question and answer.

    All its text is plain, not Markdown or HTML, and may hold the user's own words.

    One that these models or words do not allow has only an answer, which says why.
    """

    key: str
    question: str
    brief: str  # the answer's first sentence
    detail: str = ""
    method: str = ""  # the small print: how to read the figure, and what is not covered
    sources: str = ""  # who the numbered sources are: for the user's own screen, unless disclosed
    numbers: dict[str, Any] | None = field(default=None, repr=False)
    draw: Callable[[], Figure] | None = field(default=None, repr=False)  # slower than the answer

    @property
    def was_run(self) -> bool:
        return self.numbers is not None

    @property
    def picture(self) -> Figure | None:
        return self.draw() if self.draw else None

    @property
    def answer(self) -> str:
        return f"{self.brief} {self.detail}".strip()
