"""Decide which documents count, in which group and unit, and with which covariates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.assignment import assigned, clusters_of, omission_note
from sweat_core.corpus.grouping import Grouping
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.times import restates, time_columns, times_of
from sweat_core.corpus.variables import Variable
from sweat_core.errors import SweatError
from sweat_core.stats.means import gap_of_means
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes, Estimate, Regression
from sweat_core.wording import counted, quote, quoted

MAX_COMPARED, MAX_LEVELS = 30, 100  # groups; and values of all the covariates together
FEWEST_UNITS = 5  # in a group, for a test
_FEW_NUMBERS = 20  # with more, a covariate is a straight line


class CovariateError(SweatError):
    """These columns cannot be allowed for. Without them, the study can go on."""

    def __init__(self, message: str, columns: Sequence[str]) -> None:
        super().__init__(message)
        self.columns = tuple(columns)


class Covariate(NamedTuple):
    name: str
    values: Values  # for each document, a number or the code of its level
    levels: int = 0  # none for a straight line

    def columns(self, documents: Codes) -> Values:
        values = self.values[documents, None]
        return (values == np.arange(1, self.levels)).astype(float) if self.levels else values


@dataclass(frozen=True, eq=False)
class Design:
    """Hold each document's group, unit and covariates.

    The regression has a column for each group, and then those of the covariates.
    """

    names: tuple[str, ...]
    group_of: Codes = field(repr=False)  # -1 for a document that does not count
    unit_of: Codes = field(repr=False)
    share_of: Values = field(repr=False)  # of its text's copies, those in the document's group
    covariates: tuple[Covariate, ...] = field(default=(), repr=False)
    notes: tuple[str, ...] = ()  # what was left out

    @cached_property
    def documents(self) -> Codes:
        return np.flatnonzero(self.group_of >= 0)

    @cached_property
    def width(self) -> int:
        return self.columns(self.documents[:1]).shape[1]

    @cached_property
    def without_covariates(self) -> Self:
        """Drop the covariates. Documents that their empty cells cost stay left out."""
        return replace(self, covariates=())

    def only(self, kept: NDArray[np.bool_]) -> Self:
        return replace(self, group_of=np.where(kept, self.group_of, -1))

    @cached_property
    def halves(self) -> tuple[Self, Self]:
        """Split the units into a half to search and a half to test, however they are grouped."""
        return self.only(self.lots < 0.5), self.only(self.lots >= 0.5)

    @cached_property
    def lots(self) -> Values:
        """Give each document its unit's random number, from 0 to below 1."""
        return np.random.default_rng(0).random(self.unit_of.max() + 1)[self.unit_of]

    def weights(self, documents: Codes, sizes: Values | float = 1, besides: int = 0) -> Values:
        """Weigh each mention in the regression.

        A unit's n mentions weigh 1 / sqrt(n) each: they say more than one, but less than n.

        A row stands for ``sizes`` mentions, and n is ``besides`` more than its unit's rows have. A
        text that is in several groups is shared out: were it whole in each, a stock answer would
        weigh more in a small group than in a large one.
        """
        units, held = self.unit_of[documents], sizes * self.held_of[documents]
        return sizes * self.share_of[documents] / np.sqrt(besides + np.bincount(units, held)[units])

    @cached_property
    def held_of(self) -> Values:
        """Give each document's part in its unit's size. A text's own unit has it once."""
        return np.where(self.unit_of < len(self.unit_of), self.share_of, 1)

    def columns(self, documents: Codes) -> Values:
        groups = np.eye(len(self.names))[self.group_of[documents]]
        return np.hstack([groups, *(one.columns(documents) for one in self.covariates)])

    def contrast(self, first: int, second: int) -> Values:
        """Give the contrast of the first group minus the second."""
        return np.subtract(*np.eye(len(self.names), self.width)[[first, second]])

    def regression(
        self, documents: Codes, terms: Codes, outcome: Values, weights: Values
    ) -> Regression:
        """Regress an outcome on the groups and covariates, with a fixed effect for each term.

        A unit's rows that differ only in their outcome are pooled, which changes no result.
        """
        slot_of, examples = self.slots
        count = terms.max() + 1
        cells, cell_of = np.unique(slot_of[documents] * count + terms, return_inverse=True)
        totals, shown = np.bincount(cell_of, weights).astype(float), examples[cells // count]
        means = np.bincount(cell_of, weights * outcome) / totals
        return Regression(means, totals, self.unit_of[shown], cells % count, self.columns(shown))

    def gap_of_means(
        self, documents: Codes, outcome: Values, weights: Values, first: int, second: int
    ) -> Estimate:
        """Compare two groups as the `regression` would, if it had one term and no covariate."""
        groups = self.group_of[documents]
        kept = np.flatnonzero((groups == first) | (groups == second)) if self.names[2:] else ...
        units = self.unit_of[documents[kept]]
        return gap_of_means(outcome[kept], weights[kept], units, groups[kept] == first)

    @cached_property
    def slots(self) -> tuple[Codes, Codes]:
        """Give each document's slot, and a document of each. A unit's like documents share one."""
        keys = np.array([*(one.values for one in self.covariates), self.group_of, self.unit_of])
        order = np.lexsort(keys)
        starts = np.append(True, np.diff(keys[:, order]).any(axis=0))
        return (starts.cumsum() - 1)[np.argsort(order)], order[starts]


@cached_while_alive(maxsize=8)
def design_of(texts: Texts, grouping: Grouping, controls: tuple[str, ...] = ()) -> Design:
    """Build a study's design. Without a column to group by, all the documents are one group."""
    if len(grouping.groups) > MAX_COMPARED:
        raise SweatError(
            f"At most {MAX_COMPARED} groups can be compared at once, and there are "
            f"{len(grouping.groups):,}. Merge some, or choose those that matter."
        )
    group_of, notes = assigned(texts, grouping)
    lines = {name: _line(grouping.variable(texts, name), group_of) for name in controls}
    for name, numbers in lines.items():
        if numbers is not None:
            notes += grouping.variable(texts, name).notes
            unread = np.isnan(numbers) & (group_of >= 0)
            notes += omission_note(
                unread, f"whose {quote(name)} could not be read as a number or date"
            )
            group_of[unread] = -1
    design = _without_repeats(texts, group_of, grouping)
    covariates = tuple(_covariates(texts, lines, design.documents))
    timed = _restating_groups(texts, grouping, controls)
    notes += (
        f"{quote(name)} restates the time by which the groups are formed. Allowing for it tests "
        "only whether the tone jumps between them, beyond a steady change. To compare the groups "
        "themselves, do not allow for it."
        for name in timed
    )
    design = replace(design, covariates=covariates, notes=(*dict.fromkeys(notes), *design.notes))
    if not len(design.documents):
        raise SweatError("No document is left to count. Loosen the filters.")
    _check_told_apart(design, timed)
    return design


def covariate_columns(texts: Texts, grouping: Grouping) -> list[str]:
    """List the possible covariates: not the groups' column, nor one with a value a document."""
    return [
        name
        for name in texts.columns
        if (name != grouping.column or grouping.cuts)
        and (values := sum(map(bool, texts.column(name).values))) > 1
        and (values <= MAX_LEVELS or grouping.variable(texts, name).is_quantity)
    ]


def _without_repeats(texts: Texts, given: Codes, grouping: Grouping) -> Design:
    """Build a design in which a group's copies count once, and a shared text is one unit.

    A copy with a cluster stays in it, or a “Thank you” would make one unit of all speakers.
    """
    originals, documents = texts.prepared.original_of, np.flatnonzero(given >= 0)
    in_group = originals[documents] * MAX_COMPARED + given[documents]
    _, kept, copies = np.unique(in_group, return_index=True, return_counts=True)
    _, first, text = np.unique(originals[documents], return_index=True, return_inverse=True)
    distinct, group_of, share_of = documents[kept], np.full(len(given), -1), np.ones(len(given))
    group_of[distinct], share_of[distinct] = given[distinct], copies / np.bincount(text)[text[kept]]

    unit_of = clusters_of(texts, grouping.cluster).astype(np.intp)
    has_cluster = unit_of[documents] >= len(texts)
    unit_of[documents[~has_cluster]] = unit_of[documents[first]][text[~has_cluster]]
    notes = omission_note(
        group_of != given, "for repeating another of the same group word for word"
    )
    if shared := len(np.unique(originals[share_of < 1])):
        notes.append(
            f"{counted(shared, 'text')} had copies in several groups. Such a text counts once in "
            "all, shared among the groups by their numbers of copies."
        )
    if grouping.finds_cluster and grouping.cluster:
        units = len(np.unique(unit_of[distinct]))
        notes.append(
            f"We took {quote(grouping.cluster)} as the source: texts that share a value of it are "
            f"not independent, so the test counts {counted(units, 'source')} in all, each once."
        )
    names = grouping.names if grouping.column else ("all texts",)
    return Design(names, group_of, unit_of, share_of, notes=tuple(notes))


def _line(variable: Variable, group_of: Codes) -> Values | None:
    """Give each document's number or time, if the covariate is to be a straight line."""
    is_few = len(variable.column.counts(group_of >= 0)) <= _FEW_NUMBERS
    if not (variable.chosen.asks or variable.is_plain):
        return None  # studies 1 and 2 gave such a column a level for each value
    if variable.chosen.kind in ("number", "date") or (variable.is_quantity and not is_few):
        if np.isnan(variable.numbers[group_of >= 0]).all():
            message = f"No document that counts has a number or date in “{variable.name}”."
            raise CovariateError(f"{message} Do without it, or change its type.", [variable.name])
        return times_of(variable).values
    return None


def _covariates(
    texts: Texts, lines: dict[str, Values | None], documents: Codes
) -> Iterator[Covariate]:
    levels = 0
    for name, numbers in lines.items():
        present = np.unique(texts.column(name).codes[documents])
        if (levels := levels + (len(present) if numbers is None else 1)) > MAX_LEVELS:
            raise CovariateError(
                f"“{name}” has {len(present):,} values, and the columns that are allowed for can "
                f"have {MAX_LEVELS} in all. If it names authors, make it the source instead.",
                [name],
            )
        if numbers is None:
            codes = np.searchsorted(present, texts.column(name).codes)
            yield Covariate(name, codes.astype(float), len(present))
        else:  # centred, or a few days of the year 2021 could not be told from a constant
            yield Covariate(name, np.nan_to_num(numbers - np.nanmedian(numbers)))


def _restating_groups(texts: Texts, grouping: Grouping, controls: Sequence[str]) -> list[str]:
    """List the covariates that only restate the time of groups that are periods, years or waves."""
    if not (controls and grouping.column in time_columns(texts, grouping.types)):
        return []
    times = grouping.variable(texts).moments
    return [name for name in controls if restates(grouping.variable(texts, name), times)]


def _check_told_apart(design: Design, timed: Sequence[str]) -> None:
    if not design.covariates or len(design.names) < 2:
        return
    documents, groups = design.documents, np.unique(design.group_of[design.documents])
    blank = np.zeros(len(documents), np.intp)

    def tells(covariates: tuple[Covariate, ...]) -> bool:
        tried = replace(design, covariates=covariates)
        fit = tried.regression(documents, blank, np.zeros(len(blank)), np.ones(len(blank)))
        return all(fit.is_estimable(tried.contrast(groups[0], other)) for other in groups[1:])

    if not tells(design.covariates):
        alone = [one.name for one in design.covariates if not tells((one,))]
        names = alone or [one.name for one in design.covariates]
        if set(names) <= set(timed):
            raise CovariateError(
                f"{quoted(names)} only restates the time by which the groups are formed, so "
                "nothing would be left to compare. Do without it, or test a trend over time.",
                names,
            )
        raise CovariateError(
            f"{quoted(names)} cannot be told from the group: the groups have no value of it in "
            "common, so nothing shows which of the two makes a difference. Do without it. If it "
            "names people or outlets, it can be the source instead.",
            names,
        )
