"""Find a column's type and what its values mean, for groups, filters, covariates and trends."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import permutations
from typing import Literal, NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.columns import Column
from sweat_core.corpus.dates import (
    DateOrder,
    Span,
    is_date_heading,
    is_short,
    is_year_heading,
    open_order,
    spans,
    spelled_day,
    written_out,
)
from sweat_core.corpus.numbers import (
    decimal_mark,
    has_unit,
    is_either,
    missing_codes,
    number,
    without_unit,
)
from sweat_core.corpus.scales import is_no_answer, labelled_numbers, on_scale, rating_order
from sweat_core.errors import SweatError
from sweat_core.wording import quote, quoted, some

Values = NDArray[np.float64]
ColumnKind = Literal["number", "date", "scale", "category", "text"]
Form = Literal["decimal-point", "decimal-comma"] | DateOrder

KIND_NAMES: dict[ColumnKind, str] = {
    "number": "number",
    "date": "date",
    "scale": "ordered scale",
    "category": "category",
    "text": "free text",
}
DATE_ORDERS: tuple[DateOrder, ...] = get_args(DateOrder)
DECIMAL_MARKS: dict[Form, str] = {"decimal-point": ".", "decimal-comma": ","}
MOST_STEPS = 11  # of a scale, as from 0 to 10
_SAMPLE = 1000  # of a column's different values, which tell its type
_NO_YEAR = re.compile(r"(0|-\d|-?9+[789])(\.0)?")  # among years, a survey's code for a missing one


@dataclass(frozen=True)
class ColumnType:
    """Hold what a user has said of a column's type. The rest is found from its values."""

    column: str
    kind: ColumnKind | None = None
    form: Form | None = None
    order: tuple[str, ...] = ()  # a scale's words, from low to high
    missing: tuple[str, ...] | None = None  # the values that stand for no answer
    asks: bool = True  # not in studies 1 and 2, where a doubtful number is read as it stands

    def __post_init__(self) -> None:
        forms = *DECIMAL_MARKS, *DATE_ORDERS
        if self.kind not in (None, *KIND_NAMES) or self.form not in (None, *forms):
            raise SweatError(
                f"The type of “{self.column}” must be one of: {', '.join([*KIND_NAMES, *forms])}."
            )

    @property
    def is_set(self) -> bool:
        return self != ColumnType(self.column)


class Question(NamedTuple):
    text: str
    asked: ColumnType
    answers: dict[str, ColumnType]


class AmbiguousColumnError(SweatError):
    """Nothing in a column says how to read it, and the result depends on the reading."""

    def __init__(self, question: Question) -> None:
        self.question = question
        super().__init__(f"{question.text} Say which in the column's type.")


@dataclass(frozen=True, eq=False)
class Variable:
    """A variable is a column under a type.

    What the user did not choose is found from its values.
    """

    chosen: ColumnType
    written: Column = field(repr=False)
    labels: Mapping[str, float] = field(repr=False)  # the codes that SPSS or Stata has for them

    @property
    def name(self) -> str:
        return self.chosen.column

    @cached_property
    def column(self) -> Column:
        """Return the column, with dates that look like amounts written out as dates."""
        kind, values = self.chosen.kind, self.written.values
        dates = kind in (None, "date") and written_out("date" if kind else self.name, values)
        return self.written.mapped({v: dates.get(v, v) for v in values}) if dates else self.written

    @cached_property
    def kind(self) -> ColumnKind:
        if self.chosen.kind or self.chosen.order:
            return self.chosen.kind or "scale"
        values = self.column.values
        sample = [cell for cell in values[:: len(values) // _SAMPLE + 1] if not is_no_answer(cell)]
        short = (cell for cell in sample if is_short(cell) and not has_unit(cell))
        dated = spans(short, is_named=is_date_heading(self.name))
        plain = {
            cell: value for cell in sample if (value := number(without_unit(cell))) is not None
        }
        amounts = [
            c for c, n in plain.items() if n > 0 and not (c in dated or _NO_YEAR.fullmatch(c))
        ]
        if not is_year_heading(self.name):  # people are numbered from 1001 more often than years
            amounts += [cell for cell in dated if plain.get(cell, 0) in range(1000, 1400)]
        if 2 * len(dated) > len(sample) > 20 * len(amounts):
            return "date"
        if len(values) > _SAMPLE and 2 * len(plain) > len(sample):
            return "number"
        labelled = sum(cell in self.labels for cell in sample)
        is_coded = bool(plain) and 2 * len(plain) >= labelled == len(sample) - len(plain)
        numbered = len(plain | labelled_numbers(sample, plain))
        if is_coded or 2 * numbered > len(sample) or rating_order(sample):
            steps = set(self._numbers.values())
            is_scale = len(steps) <= MOST_STEPS and steps <= set(range(-MOST_STEPS, 2 * MOST_STEPS))
            return "scale" if is_scale else "number"
        return "text" if sum(cell.count(" ") for cell in sample) > 6 * len(sample) else "category"

    @property
    def is_quantity(self) -> bool:
        return self.kind in ("number", "scale", "date")

    @property
    def is_plain(self) -> bool:
        """Tell whether most values are bare numbers, or dates that each lie within one year."""
        if self.kind == "date":
            return 2 * sum(a.year == b.year for a, b in self.spans.values()) > len(self._answers)
        return 2 * len(self.words) < len(self._answers)

    @cached_property
    def spans(self) -> dict[str, Span]:
        """Map each value to the first and last day that it can mean, if it is read as a date."""
        order = self.chosen.form if self.chosen.form in DATE_ORDERS else None
        is_named = self.chosen.kind == "date" or is_date_heading(self.name)
        cells = set(self._answers) - set(self.chosen.missing or ())
        return spans(cells, order, is_named=is_named)

    @cached_property
    def bounds(self) -> Values:
        """Return two rows with each document's least and greatest number or year, or NaN."""
        known: dict[str, tuple[float, float]] = {}
        if self.kind == "date":
            known = {cell: (first.year, last.year) for cell, (first, last) in self.spans.items()}
        elif self.is_quantity:
            known = {cell: (value, value) for cell, value in self._numbers.items()}
        ends = [known.get(value, (np.nan, np.nan)) for value in self.column.values]
        return np.array(ends, float)[self.column.codes].T

    @property
    def numbers(self) -> Values:
        return self.bounds[0]

    @cached_property
    def moments(self) -> Values:
        """Return each document's number or, for dates, the ordinal of its first day."""
        if self.kind != "date":
            return self.numbers
        days = {cell: first.toordinal() for cell, (first, _) in self.spans.items()}
        return np.array([days.get(value, np.nan) for value in self.column.values])[
            self.column.codes
        ]

    @cached_property
    def missing(self) -> tuple[str, ...]:
        """Return the values that are taken as missing-value codes."""
        if self.chosen.missing is not None or self.kind not in ("number", "scale"):
            return self.chosen.missing or ()
        return self._codes[0]

    @property
    def notes(self) -> list[str]:
        """Return notes on how values were read, where that could be mistaken."""
        notes = []
        if self.missing:
            notes.append(f"In {quote(self.name)}, we read {some(self.missing)} as no answer.")
        cell = self._either
        if cell and (value := self._numbers.get(cell)) and abs(value) >= 1000:
            notes.append(
                f"In {quote(self.name)}, we read {quote(cell)} as {value:.0f}, and others likewise."
            )
        return notes

    @property
    def words(self) -> list[str]:
        """List the values that are not bare numbers."""
        return self.in_order(cell for cell in self._answers if number(cell) is None)

    def in_order(self, values: Iterable[str]) -> list[str]:
        """Sort values by time, number or code where they have one, or else by the alphabet."""
        places = self._numbers if self.is_quantity else self.labels
        if self.kind == "date":
            places = {cell: first.toordinal() for cell, (first, _) in self.spans.items()}
        return sorted(values, key=lambda value: (places.get(value, np.inf), value))

    @cached_property
    def question(self) -> Question | None:
        """Return the next question about this column that only the user can answer, if any."""
        chosen, where = self.chosen, f"in “{self.name}”"
        if self.kind == "date":
            cell, ways = open_order(self._answers)
            if not ways or chosen.form in ways:
                return None
            answers = {spelled_day(day): replace(chosen, form=o) for o, day in ways.items()}
            return Question(f"Which day is “{cell[:40]}” {where}?", chosen, answers)
        if not self.is_quantity:
            return None
        if words := self._unplaced:
            answers = {
                " < ".join(order): replace(chosen, order=order) for order in permutations(words)
            }
            answers["no place on it"] = replace(chosen, missing=(*self.missing, *words))
            return Question(
                f"In which order are {quoted(words)} on the scale {where}?", chosen, answers
            )
        if chosen.asks and not self._decimal:
            answers = {
                f"{number(without_unit(self._either), mark):g}": replace(chosen, form=form)
                for form, mark in DECIMAL_MARKS.items()
            }
            return Question(f"Which number is “{self._either}” {where}?", chosen, answers)
        if chosen.asks and chosen.missing is None and (codes := self._codes[1]):
            answers = {
                "no answer": replace(chosen, missing=(*self.missing, *codes)),
                "a real value": replace(chosen, missing=self.missing),
            }
            return Question(f"Is {some(codes)} {where} a code for no answer?", chosen, answers)
        return None

    def settled(self) -> Self:
        """Return this variable, or raise `AmbiguousColumnError` if it has an open question."""
        if self.question:
            raise AmbiguousColumnError(self.question)
        return self

    @cached_property
    def alternatives(self) -> list[Self]:
        """Return the same column under each answer to its question."""
        answers = self.question.answers.values() if self.question else ()
        return [replace(self, chosen=answer) for answer in answers]

    @cached_property
    def _answers(self) -> list[str]:
        return [value for value in self.column.values if not is_no_answer(value)]

    @cached_property
    def _decimal(self) -> str | None:
        return DECIMAL_MARKS.get(self.chosen.form or "dmy") or decimal_mark(self._answers)

    @cached_property
    def _either(self) -> str:
        return next(filter(is_either, self._answers), "")

    @cached_property
    def _read(self) -> dict[str, float]:
        """Map each value to its number, missing-value codes included."""
        read = ((cell, number(without_unit(cell), self._decimal or ".")) for cell in self._answers)
        plain = {cell: value for cell, value in read if value is not None}
        if self.chosen.order:
            return plain | on_scale(self.chosen.order, plain.values())
        coded = {cell: self.labels[cell] for cell in self._answers if cell in self.labels}
        found = labelled_numbers(self._answers, plain) | coded | plain
        return found or on_scale(rating_order(self._answers), ())

    @cached_property
    def _codes(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the values that are surely missing-value codes, and those that may be."""
        counts, totals = self.column.counts(), dict[float, int]()
        for cell, value in self._read.items():
            totals[value] = totals.get(value, 0) + counts[cell]
        sure, doubtful = missing_codes(totals)
        return (
            tuple(cell for cell, value in self._read.items() if value in sure),
            tuple(cell for cell, value in self._read.items() if value in doubtful),
        )

    @cached_property
    def _numbers(self) -> dict[str, float]:
        missing = self._codes[0] if self.chosen.missing is None else self.chosen.missing
        codes = {self._read.get(cell) for cell in missing}
        return {cell: value for cell, value in self._read.items() if value not in codes}

    @cached_property
    def _unplaced(self) -> tuple[str, ...]:
        """Return the words that a numeric scale has for its ends, and perhaps for its middle."""
        if self.kind != "scale" or self.chosen.order or len(self._numbers) < 3:
            return ()
        words = [one for one in self._answers if one not in self._read and one not in self.missing]
        steps = set(self._numbers.values())
        gaps = max(steps) - min(steps) + 1 - len(steps)
        return tuple(words) if len(words) == 2 + gaps <= 3 else ()


def type_of(types: Sequence[ColumnType], column: str) -> ColumnType:
    return next((one for one in types if one.column == column), ColumnType(column))
