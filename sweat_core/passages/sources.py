"""Find the column that names the texts' sources, which are the test's independent units.

Texts of one source are alike. That makes p too small in so far as a source keeps to one group
(Moulton, 1990), so a source is looked for among the columns whose values lie within the groups.
"""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.assignment import assigned, clusters_of
from sweat_core.corpus.columns import Column
from sweat_core.corpus.grouping import Grouping, GroupOf
from sweat_core.corpus.headings import CLUSTER_HEADINGS, FILE_NAME
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.times import time_columns
from sweat_core.corpus.variables import Variable
from sweat_core.errors import SweatError
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.spelling import fold
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes

# The least correlation of the group between two texts that share a value; and the least for a
# column that is called a source, or has so many names that clustering by it costs little.
_WITHIN, _LEANING = 0.75, 0.25
_CHANCE = 0.001  # of a column with a few repeats lying within the groups by luck
_MANY = 30
_GROUP = "\tgroup"  # a heading that no file has
# Headings only settle what the values leave open: ten people can be numbered as ten ratings are.
_SOURCE_HEADING = re.compile(
    r"(?<![a-z])(p?id|participant|respondent|interview(ee)?|informant|subject|person|case|"
    r"teilnehmer(in)?|" + "|".join(CLUSTER_HEADINGS) + r")s?(?![a-z])"
)
_MEASURE_HEADING = re.compile(
    r"(?<![a-z])(age|alter|edad|rating|score|stars?|grade|income|scale|points|percent)(?![a-z])"
)
_NUMBERED = re.compile(r"(p|r|id|s|pp|resp|int)[-_ ]?\d+")


class _Spread(NamedTuple):
    """Describe how a column's values lie among the groups."""

    units: Codes  # for each document
    sizes: Codes  # of the units
    allows_test: bool
    within: float  # the intraclass correlation of what is compared
    inflation: float  # of the variance, were the texts of each unit all alike


class _Candidate(NamedTuple):
    name: str
    allows_test: bool
    inflation: float
    is_sure: bool  # a few values in each group could as well be the groups' own parts


def with_source(texts: Texts, grouping: Grouping) -> Grouping:
    """Give the grouping the source that suits its groups, unless the user has chosen one."""
    if not grouping.finds_cluster:
        return grouping
    return replace(grouping, cluster=find_source(texts, grouping))


def by_found_source(texts: Texts) -> Prepared:
    """Give texts that were read in their groups the source that suits those, if there is any."""
    prepared, corpus = texts.prepared, texts.prepared.corpus
    if len(corpus.groups) < 2:
        return prepared
    numbers = tuple(f"group {number}" for number in range(len(corpus.groups)))
    texts = replace(texts, columns=texts.columns | {_GROUP: Column(numbers, prepared.group_of)})
    grouping = Grouping(column=_GROUP, groups=tuple(GroupOf((one,)) for one in numbers))
    if not (source := find_source(texts, grouping)):
        return prepared
    pieces = prepared.piece_counts
    corpus = replace(corpus, cluster_of=clusters_of(texts, source).repeat(pieces))
    return replace(prepared, corpus=corpus, clustered_by=source)


def find_source(texts: Texts, grouping: Grouping) -> str:
    """Name the most cautious source that allows a test, or else the finest, if there is any."""
    found = _candidates(texts, replace(grouping, cluster="", finds_cluster=False))
    found = [one for one in found if one.is_sure]
    if testable := [one for one in found if one.allows_test]:
        return max(testable, key=lambda one: one.inflation).name
    if found:
        return min(found, key=lambda one: one.inflation).name
    is_groups = texts.likely_cluster == grouping.column != FILE_NAME
    return "" if is_groups else texts.likely_cluster


def coarser_source(texts: Texts, grouping: Grouping) -> str:
    """Name any source that was passed over since it has too few values for a test."""
    found = _candidates(texts, replace(grouping, cluster="", finds_cluster=False))
    most = max(found, key=lambda one: one.inflation, default=None)
    return most.name if most and most.name != grouping.cluster and not most.allows_test else ""


@cached_while_alive(maxsize=8)
def _candidates(texts: Texts, grouping: Grouping) -> list[_Candidate]:
    """List the possible sources. Those that the files name come first, to win ties."""
    try:
        group_of = assigned(texts, grouping)[0]
    except SweatError:  # the groups are not complete yet
        return []
    if not len(documents := np.flatnonzero(group_of >= 0)):
        return []
    groups, found = group_of[documents], []
    compared = _compared(texts, grouping, documents, groups)
    known = [name for name in (texts.likely_cluster, FILE_NAME) if name in texts.columns]
    for name in dict.fromkeys([*known, *texts.columns]):
        variable, clusters = grouping.variable(texts, name), clusters_of(texts, name)[documents]
        spread = _spread(clusters, groups, compared)
        if not spread or (name == grouping.column and not grouping.ranges):
            continue
        is_many = len(spread.sizes) >= 2 * FEWEST_UNITS
        if name in known:
            is_source = is_sure = True
        elif _is_called_source(variable):
            is_source, is_sure = spread.within >= (_LEANING if is_many else _WITHIN), True
        else:
            is_crowd = variable.kind == "category" and len(spread.sizes) >= _MANY
            is_filled = np.bincount(groups, clusters >= len(texts)) >= np.bincount(groups) / 2
            is_sure = spread.allows_test or is_many
            is_source = (
                spread.within >= (_LEANING if is_crowd else _WITHIN)
                and bool(is_filled.all())
                and not _is_luck(spread, groups)
                and not _is_measure(variable, documents, spread.units, groups)
            )
        if is_source:
            found.append(_Candidate(name, spread.allows_test, spread.inflation, is_sure))
    return found


def _spread(clusters: NDArray[np.int32], groups: Codes, compared: Values) -> _Spread | None:
    """Describe how a column's values lie among the groups.

    Return None if it has a value for each document, or one for each group.
    """
    _, units, sizes = np.unique(clusters, return_inverse=True, return_counts=True)
    width = groups.max() + 1
    counts = np.bincount(np.unique(units * width + groups) % width)  # of units, by group
    if not ((counts[groups] > 1) & (sizes[units] > 1)).any():
        return None
    own = np.bincount(units, (compared**2).sum(axis=1))
    shared = sum((np.bincount(units, column) ** 2).sum() for column in compared.T) - own.sum()
    enough = counts >= FEWEST_UNITS
    return _Spread(
        units,
        sizes,
        allows_test=bool(enough.sum() >= min(width, 2) and enough[groups].mean() >= 0.5),
        within=float(shared / (own @ (sizes - 1) or 1)),
        inflation=round(float(1 + shared / (own.sum() or 1)), 4),
    )


def _compared(texts: Texts, grouping: Grouping, documents: Codes, groups: Codes) -> Values:
    """Centre what the test is about: a column for each group or, without groups, the time."""
    columns = (groups[:, None] == np.unique(groups)).astype(np.float32)
    if not grouping.column and (times := time_columns(texts, grouping.types)):
        columns = grouping.variable(texts, times[0]).moments[documents, None]
    known = ~np.isnan(columns)
    return np.nan_to_num(columns - np.nansum(columns, axis=0) / np.maximum(known.sum(axis=0), 1))


def _is_called_source(variable: Variable) -> bool:
    heading = fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", variable.name))
    values = [fold(value) for value in variable.column.values[:100] if value]
    return bool(_SOURCE_HEADING.search(heading)) or all(map(_NUMBERED.fullmatch, values))


def _is_luck(spread: _Spread, groups: Codes) -> bool:
    """Tell whether so few repeats could lie within the groups by chance, as equal incomes may."""
    shares = np.bincount(groups) / len(groups)
    if shares.max() == 1:  # then it is about time, which has many values
        return bool(np.sum(spread.sizes - 1) < FEWEST_UNITS)
    repeats, counts = np.unique(spread.sizes[spread.sizes > 1].clip(max=100), return_counts=True)
    chance = counts @ np.log((shares[:, None] ** repeats).sum(axis=0))
    return bool(chance * spread.within**2 > np.log(_CHANCE))


def _is_measure(variable: Variable, documents: Codes, units: Codes, groups: Codes) -> bool:
    """Tell whether a column is an amount or time that the groups follow, as praise does stars."""
    numbers = variable.moments[documents]
    if not (known := ~np.isnan(numbers)).any():
        return False
    numbers, groups = numbers[known], groups[known]
    if not groups.any() or (numbers % 1).any() or _MEASURE_HEADING.search(fold(variable.name)):
        return True
    ranks = np.unique(numbers, return_inverse=True)[1]
    means = np.bincount(groups, ranks) / np.maximum(np.bincount(groups), 1)
    if means[groups].var() < ranks.var() / 2:
        return False
    # The parts of one speech, or one person's answers, mostly follow one another.
    is_in_runs, count = np.count_nonzero(np.diff(units)) == units.max(), ranks.max() + 1
    if variable.kind == "date":  # clustering by very many dates costs little power
        return bool(count < _MANY * (1 if is_in_runs else len(means)))
    return variable.kind == "scale" and not is_in_runs
