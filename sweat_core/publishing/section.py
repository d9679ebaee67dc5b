"""Define what an analysis beyond the main test adds to the report, the methods and the exports."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from plotly.graph_objects import Figure

Cell = str | float | None
_WITHHELD = "The words themselves come from the texts, and are withheld."


class TidyTable(NamedTuple):
    """Hold a table with a row an observation, under names that Stata and SPSS accept."""

    columns: Mapping[str, str]  # each with what it means, for the codebook
    rows: Iterable[Sequence[Cell]]

    @classmethod
    def of(cls, columns: Mapping[str, str], rows: Iterable[Mapping[str, Cell]]) -> Self:
        """Make a table of rows that are given by column. A cell that a row lacks is empty."""
        return cls(columns, [[row.get(column) for column in columns] for row in rows])


class Chart(NamedTuple):
    draw: Callable[[], Figure]  # only the appendix calls it
    caption: str


@dataclass(frozen=True)
class Section:
    """Hold a further analysis, whose summary and methods sections/KEY.html words from ``facts``.

    The appendix has its sentences, charts and printed rows, and the exports have its tables.
    """

    key: str
    heading: str
    facts: Mapping[str, object] = field(default_factory=dict)
    # Its summary stands before the main test, after it, inside it, or nowhere in a short report.
    place: Literal["first", "last", "inside", "appendix"] = "last"
    sentences: Sequence[str] = ()  # a paragraph each
    charts: Sequence[Chart] = ()
    printed: Sequence[Mapping[str, str]] = ()  # the rows of a rounded table
    tables: Mapping[str, TidyTable] = field(default_factory=dict)  # each a sheet, and NAME.csv
    quotes: bool = False  # whether it lists words of the texts, beyond its first sentence

    def withheld(self) -> "Section":
        """Return the section without the texts' words.

        Its template must ask before it names any.
        """
        if not self.quotes:
            return self
        sentences = [self.sentences[0], _WITHHELD]
        return replace(self, sentences=sentences, charts=(), printed=(), tables={})
