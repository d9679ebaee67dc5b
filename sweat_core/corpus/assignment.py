"""Apply a grouping to texts, to find each document's group and cluster and what is left out."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.grouping import FEW_VALUES, Grouping, either
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.times import time_columns
from sweat_core.corpus.variables import Variable
from sweat_core.errors import SweatError
from sweat_core.wording import counted, quote, some

DELETED = frozenset({"[removed]", "[deleted]"})  # in a Reddit dump
NO_COLUMN = "Choose the column that says which group each text is in."


def likely_grouping(texts: Texts) -> Grouping:
    """Group the texts by a column with a usual name, or else by the first with a few values."""
    blank = Grouping(cluster=texts.likely_cluster, finds_cluster=True)
    few = _few_valued(texts)
    is_one = texts.likely_group and len(texts.column(texts.likely_group).counts()) < 2
    column = next(few, texts.likely_group) if is_one else texts.likely_group or next(few, "")
    return blank.by(texts, column) if column else blank


def _few_valued(texts: Texts) -> Iterator[str]:
    """Yield the columns with few values.

    Those with ten or more come last, as they may name people.
    """
    sizes = {name: sum(map(bool, texts.column(name).values)) for name in texts.columns}
    most = min(FEW_VALUES, len(texts) / 2)
    few = [name for name in sizes if name != texts.likely_cluster and 2 <= sizes[name] <= most]
    return iter(sorted(few, key=lambda name: sizes[name] >= 10))


def why_one_group(texts: Texts, grouping: Grouping) -> str:
    """Explain why a grouping finds no two values to compare, and what the user can do."""
    cause, name = "Nothing divides these texts", grouping.column
    if name:
        column = texts.column(name)
        left = [value for value in column.counts(grouping.passes(texts)) if value]
        if sum(map(bool, column.counts())) > 1:
            return f"The filters leave {some(left) or 'no value'} alone in “{name}”. Loosen them."
        cause = f"All the texts have {some(left) or 'nothing'} in “{name}”"
    others = [other for other in _few_valued(texts) if other != name][:3]
    step = f"Group by another column, such as {some(others)}, or add" if others else "Add"
    advice = f"{cause}, so there is only one group. {step} the texts of a second group."
    if times := time_columns(texts, grouping.types):
        advice += f" One group is enough for a trend over time, along “{times[0]}”."
    return advice


def assigned(texts: Texts, grouping: Grouping) -> tuple[NDArray[np.intp], list[str]]:
    """Return each document's group, or -1 if it is left out, and notes on what is left out.

    Without a column to group by, all the documents are one group.
    """
    notes, kept = [], np.ones(len(texts), bool)
    for one in grouping.filters:
        variable = grouping.variable(texts, one.column)
        failing, unread = kept & ~one.passes(variable), np.zeros(len(texts), bool)
        if one.between:
            notes += _notes_if_settled(variable, one.passes)
            unread = failing & np.isnan(variable.numbers)
        notes += omission_note(failing & ~unread, one.failing)
        notes += omission_note(
            unread, f"whose {quote(one.column)} could not be read as a number or year"
        )
        kept &= ~failing
    if not grouping.column:
        return np.where(kept, 0, -1), notes
    values, group_of = grouping.values(texts), np.full(len(texts), -1)
    if grouping.ranges:
        notes += _notes_if_settled(grouping.variable(texts), lambda v: grouping.values_of(v).cells)
    for number, (name, group) in enumerate(zip(grouping.names, grouping.groups, strict=True)):
        own = kept & values.has(group.values)
        if not own.any():
            if not (group.values or grouping.ranges) and len(values.counts(kept).keys() - {""}) < 2:
                raise SweatError(why_one_group(texts, grouping))
            step = (
                "Choose other values, or loosen the filters"
                if group.values
                else "Choose its values"
            )
            raise SweatError(f"{some([name])} has no documents. {step}.")
        group_of[own] = number
    outside, blank = kept & (group_of < 0), values.has([""])
    others = [value for value, _ in values.counts(outside & ~blank).most_common()]
    notes += omission_note(outside & ~blank, f"whose {quote(grouping.column)} was {either(others)}")
    unknown = "did not settle their period" if grouping.cuts else "was empty"
    unknown += " or no number" * (grouping.split is not None)
    notes += omission_note(outside & blank, f"whose {quote(grouping.column)} {unknown}")
    return group_of, list(dict.fromkeys(notes))


def _notes_if_settled(variable: Variable, outcome: Callable[[Variable], NDArray[Any]]) -> list[str]:
    """Return a column's notes, but raise its question if the answer would move any document."""
    if any((outcome(one) != outcome(variable)).any() for one in variable.alternatives):
        variable.settled()
    return variable.notes


def grouped(texts: Texts, grouping: Grouping) -> Prepared:
    """Return the documents that count, each in its group and cluster, without reading any file."""
    if not grouping.column:
        raise SweatError(NO_COLUMN)
    group_of, notes = assigned(texts, grouping)
    whole = texts.prepared
    pieces = whole.piece_counts
    corpus = replace(
        whole.corpus,
        groups=grouping.names,
        group_of=group_of.astype(np.int32).repeat(pieces),
        cluster_of=clusters_of(texts, grouping.cluster).repeat(pieces),
    )
    return replace(
        whole,
        corpus=corpus,
        clustered_by=grouping.cluster,
        selection_notes=tuple(notes),
        definitions=tuple(f"{grouping.column}: {either(g.values)}" for g in grouping.groups),
    ).only(group_of >= 0)


def clusters_of(texts: Texts, name: str) -> NDArray[np.int32]:
    """Number each document's cluster by a column.

    A document without a value is a cluster of its own.
    """
    own = np.arange(len(texts), dtype=np.int32)
    if not name:
        return own
    column = texts.column(name)
    return np.where(column.has({"", *DELETED}), own, column.codes + len(texts))


def omission_note(documents: NDArray[np.bool_], which: str) -> list[str]:
    count = int(documents.sum())
    return [f"We left out {counted(count, 'document')} {which}."] if count else []
