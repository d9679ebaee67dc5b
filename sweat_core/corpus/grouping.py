"""Define which documents count, and how they fall into groups. A grouping is part of a study."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.columns import Column
from sweat_core.corpus.dates import middle, period_names, periods
from sweat_core.corpus.preparation import MAX_GROUPS
from sweat_core.corpus.scales import is_residual
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.variables import ColumnType, Variable
from sweat_core.errors import SweatError
from sweat_core.wording import counted, quote, some

EMPTY = "(empty)"  # how a cell without a value is shown
MAX_FILTERS = 20
FEW_VALUES = 20  # a column with more is seldom one of groups
_FEW_CODES = 7  # more different numbers are ages or scores, and are cut in two
_FEW_DOCUMENTS = 5  # a value with fewer cannot be tested, and may be a slip of the pen
_MADE_NAME = re.compile(r".+ (under [-+.\de]+|[-+.\de]+ and over)")  # as studies 1 and 2 stored it


@dataclass(frozen=True)
class RowFilter:
    """Filter rows by a range of numbers or years, or else by values.

    With neither, all rows pass.
    """

    column: str
    values: tuple[str, ...] = ()
    keep: bool = True  # or leave out those with these values
    between: tuple[float, float] | None = None  # both ends included

    @classmethod
    def on(cls, variable: Variable) -> Self:
        """Make a filter that passes everything: the column's whole range, or else no values."""
        if len(variable.column.values) <= FEW_VALUES or np.isnan(variable.numbers).all():
            return cls(variable.name)
        low, high = float(np.nanmin(variable.bounds)), float(np.nanmax(variable.bounds))
        return cls(variable.name, between=(low, high) if low < high else None)

    def passes(self, variable: Variable) -> NDArray[np.bool_]:
        if not self.between:
            return variable.column.has(self.values) == (self.keep and bool(self.values))
        return (self.between[0] <= variable.bounds[0]) & (variable.bounds[1] <= self.between[1])

    @property
    def failing(self) -> str:
        """Describe the documents that this filter leaves out, as a clause for a note."""
        if self.between:
            low, high = self.between
            return f"whose {quote(self.column)} was not from {low:.12g} to {high:.12g}"
        return f"whose {quote(self.column)} was {'not ' * self.keep}{either(self.values)}"


@dataclass(frozen=True)
class GroupOf:
    """A group is made of one or more values. A value that is in no group is left out."""

    values: tuple[str, ...] = ()
    name: str = ""  # without one, it goes by its values

    @property
    def title(self) -> str:
        shown = [value[:60] or EMPTY for value in self.values[:3]]
        more = [f"{len(self.values) - 3:,} more"] * (len(self.values) > 3)
        return self.name or " + ".join(shown + more)

    def holding(self, values: tuple[str, ...]) -> Self:
        """Replace the group's values. A typed name stays, but one made from the old values goes."""
        is_made = self.values == (self.name,) or _MADE_NAME.fullmatch(self.name)
        is_stale = is_made and set(values) != set(self.values)
        return replace(self, values=values, name="" if is_stale else self.name)


_BLANK = GroupOf(), GroupOf()


@dataclass(frozen=True, kw_only=True)
class Grouping:
    column: str = ""
    cuts: tuple[date, ...] = ()  # with any, the column's values are the periods that start there
    split: float | None = None  # with one, they are the numbers under it and those from it
    groups: tuple[GroupOf, ...] = _BLANK
    filters: tuple[RowFilter, ...] = ()
    types: tuple[ColumnType, ...] = ()  # of any columns, also those of covariates and trends
    cluster: str = ""  # a column, such as the author
    finds_cluster: bool = False  # whether that follows the groups, since the user has named none
    drop_repeats: bool = True
    equal_sizes: bool = True

    def __post_init__(self) -> None:
        if not (2 <= len(self.groups) <= MAX_GROUPS and len(self.filters) <= MAX_FILTERS):
            raise SweatError(f"Give 2 to {MAX_GROUPS} groups, and at most {MAX_FILTERS} filters.")
        values = [value for group in self.groups for value in group.values]
        if len(set(values)) < len(values):
            raise SweatError("A value can be in only one group. Take it out of the other first.")
        if len(set(self.names)) < len(self.names):
            raise SweatError("Each group needs a name of its own. Choose another name.")
        if list(self.cuts) != sorted(set(self.cuts) - {date.min}):
            raise SweatError("Give the starts of the periods in their order, each once.")

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(
            group.title or f"Group {number}" for number, group in enumerate(self.groups, 1)
        )

    @property
    def ranges(self) -> list[str]:
        """Return the names of the periods, or of the two sides of the split, in order."""
        if self.split is None:
            return period_names(self.cuts) if self.cuts else []
        column, split = self.column[:30], f"{self.split:.12g}"
        return [f"{column} under {split}", f"{column} {split} and over"]

    @property
    def measured(self) -> set[str]:
        """Return the columns whose numbers or dates decide where a document goes."""
        return {one.column for one in self.filters if one.between} | {
            self.column if self.ranges else ""
        } - {""}

    def variable(self, texts: Texts, column: str = "") -> Variable:
        """Return a column under its chosen type. By default it is the column of the groups."""
        return texts.variable(column or self.column, self.types)

    def with_type(self, chosen: ColumnType) -> Self:
        others = [one for one in self.types if one.column != chosen.column]
        return replace(self, types=(*others, *[chosen] * chosen.is_set))

    def retyped(self, texts: Texts, chosen: ColumnType) -> Self:
        """Give a column another type, and reset the cuts and ranges that this makes pointless."""
        old, new = self.variable(texts, chosen.column), self.with_type(chosen)
        now = new.variable(texts, chosen.column)
        filters = tuple(
            RowFilter.on(now) if one.column == now.name and _is_lost(old, now, one.between) else one
            for one in self.filters
        )
        new = replace(new, filters=filters)
        cuts = [cut.year for cut in self.cuts] if self.split is None else [self.split]
        is_other = (old.kind == "date") != (
            now.kind == "date"
        ) or old.column.values != now.column.values
        if now.name == self.column and (is_other or _is_lost(old, now, cuts)):
            return new.by(texts, now.name)
        return new

    def values(self, texts: Texts) -> Column:
        """Return each document's value in the groups' column, or the range that holds it."""
        return self.values_of(self.variable(texts))

    def values_of(self, variable: Variable) -> Column:
        if self.split is not None:
            codes = np.where(np.isnan(variable.numbers), 2, variable.numbers >= self.split)
            return Column((*self.ranges, ""), codes.astype(np.int32))
        column = variable.column
        return column.mapped(periods(variable.spans, self.cuts)) if self.cuts else column

    def in_order(self, texts: Texts, values: Iterable[str]) -> list[str]:
        """Sort these values of the groups' column by time or number, or else by the alphabet."""
        if self.ranges:
            return sorted(values, key=lambda v: self.ranges.index(v) if v in self.ranges else 1e9)
        return self.variable(texts).in_order(values)

    def passes(self, texts: Texts) -> NDArray[np.bool_]:
        passing = (one.passes(self.variable(texts, one.column)) for one in self.filters)
        return np.all([np.ones(len(texts), bool), *passing], axis=0)

    def unused(self, texts: Texts) -> dict[str, int]:
        """Count the documents of each value that passes the filters but is in no group."""
        used = {value for group in self.groups for value in group.values}
        counts = self.values(texts).counts(self.passes(texts))
        return {value: count for value, count in counts.most_common() if value not in used}

    def by(self, texts: Texts, column: str) -> Self:
        """Group by a column's two commonest values or, for many dates or numbers, its halves.

        A value such as “none” or “other” is taken only for want of a real one.
        """
        blank = replace(self, column=column, cuts=(), split=None, groups=_BLANK)
        variable, passes = blank.variable(texts), self.passes(texts)
        counts = variable.column.counts(passes)
        numbers = variable.numbers[passes & ~np.isnan(variable.numbers)]
        if variable.kind == "date":
            if len(counts) > FEW_VALUES and len(numbers):
                return blank.in_periods((middle(counts, variable.spans),))
        elif len(np.unique(numbers)) > _FEW_CODES:
            return blank.split_at(texts, _halfway(numbers))
        values = [v for v, _ in counts.most_common(FEW_VALUES) if v and v not in variable.missing]
        largest = sorted(values, key=lambda v: (counts[v] < _FEW_DOCUMENTS, is_residual(v)))[:2]
        largest = variable.in_order(largest) if variable.is_quantity else largest
        return replace(blank, groups=(*(GroupOf((value,)) for value in largest), *_BLANK)[:2])

    def every(self, texts: Texts, years: int) -> Self:
        """Make a group for each year or decade that has documents, in the order of time."""
        firsts, lasts = self.variable(texts).bounds[:, self.passes(texts)] // years
        starts = {int(period) * years for period in np.unique(firsts[firsts == lasts])}
        if not 2 <= len(starts) <= MAX_GROUPS:
            raise SweatError(f"“{self.column}” has {counted(len(starts), 'such period')}.")
        cuts = sorted(starts | {start + years for start in starts})
        names = dict(
            zip(cuts, period_names(days := [date(y, 1, 1) for y in cuts])[1:], strict=True)
        )
        groups = tuple(GroupOf((names[start],)) for start in sorted(starts))
        return replace(self, cuts=tuple(days), split=None, groups=groups)

    def like(self, other: "Grouping") -> Self:
        """Take another grouping's column and groups, and keep this one's filters and cluster."""
        return replace(
            self, column=other.column, cuts=other.cuts, split=other.split, groups=other.groups
        )

    def split_at(self, texts: Texts, number: float) -> Self:
        numbers = self.variable(texts).numbers
        if not ((numbers < number).any() and (numbers >= number).any()):
            raise SweatError(f"Split “{self.column}” at a number that has texts on both sides.")
        return self._moved(replace(self, cuts=(), split=number))

    def in_periods(self, cuts: tuple[date, ...]) -> Self:
        """Cut the column into periods at these dates.

        Without cuts, each value stands alone again.
        """
        return self._moved(replace(self, cuts=cuts, split=None))

    def _moved(self, cut: Self) -> Self:
        """Move the groups to new cuts, keeping their places and typed names.

        With another number of ranges, the first stands against the last.
        """
        old, new = self.ranges, cut.ranges
        if len(old) == len(new):
            moved = dict(zip(old, new, strict=True))
            held = [tuple(moved.get(value, value) for value in one.values) for one in self.groups]
            return replace(cut, groups=tuple(map(GroupOf.holding, self.groups, held)))
        if not new:
            return replace(cut, groups=_BLANK)
        was_cut = old or len(self.groups[0].values) > 1  # studies 1 and 2 list a side's numbers
        first, *_, last = self.groups if was_cut else _BLANK
        return replace(cut, groups=(first.holding((new[0],)), last.holding((new[-1],))))

    def with_values(self, number: int, values: Sequence[str]) -> Self:
        """Give one group these values, and take them away from the other groups."""
        taken = set(values)
        held = [tuple(value for value in one.values if value not in taken) for one in self.groups]
        held[number] = tuple(values)
        return replace(self, groups=tuple(map(GroupOf.holding, self.groups, held)))

    def with_name(self, number: int, name: str) -> Self:
        named = replace(self.groups[number], name=name)
        return replace(self, groups=(*self.groups[:number], named, *self.groups[number + 1 :]))


def _is_lost(old: Variable, new: Variable, marks: Sequence[float] | None) -> bool:
    """Tell whether cuts, or a range's ends, lose their meaning once a column is read anew."""
    both = ~np.isnan(old.numbers + new.numbers)
    return bool(marks) and not (both.any() and np.allclose(old.numbers[both], new.numbers[both]))


def _halfway(numbers: NDArray[np.float64]) -> float:
    """Return the value at which the upper half starts, as nearly as ties allow."""
    values, counts = np.unique(numbers, return_counts=True)
    return float(values[1:][np.abs(counts.cumsum()[:-1] - counts.sum() / 2).argmin()])


def either(values: tuple[str, ...] | list[str]) -> str:
    """List the values that a cell may have.

    >>> either(["", "a"]), either(["a", "b", "c"])
    ('“a” or empty', 'one of “a”, “b”, “c”')
    """
    named = list(filter(None, values))
    shown = [f"one of {some(named)}"] if named[2:] else [some([value]) for value in named]
    return " or ".join(shown + ["empty"] * ("" in values))
