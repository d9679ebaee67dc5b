"""Draw widgets that edit a part of the study's texts."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from pages.parts import state
from pages.parts.binding import Binding
from sweat_core.corpus.columns import Column
from sweat_core.corpus.grouping import EMPTY, Grouping
from sweat_core.errors import SweatError
from sweat_core.passages.sources import with_source
from sweat_core.study.value import Study, TextsRef
from sweat_core.workspace.intake import open_texts

T = TypeVar("T")
_LISTED = 2000  # of a column's values, the commonest


def with_texts(shown: TextsRef, change: Callable[[TextsRef], TextsRef]) -> Study:
    texts = state.study().texts
    if not (texts and texts.checksum == shown.checksum):
        raise SweatError("The study has moved on to other corpora, so nothing was changed.")
    return state.study().with_texts(change(texts))


def with_grouping(shown: TextsRef, change: Callable[[Grouping], Grouping]) -> Study:
    return with_texts(shown, lambda texts: sourced(texts.regrouped(change(texts.grouping))))


def sourced(shown: TextsRef) -> TextsRef:
    """Give the texts the source that now suits their groups, unless the user has chosen one."""
    texts = open_texts(shown, state.workspace())
    return replace(shown, grouping=with_source(texts, shown.grouping))


def bind_grouping(
    shown: TextsRef,
    key: str,
    value: T,
    change: Callable[[Grouping, T], Grouping],
    *,
    about: object = None,
) -> Binding[T]:
    def changed(new: T) -> Study:
        return with_grouping(shown, lambda old: change(old, new))

    return state.bind(key, value, changed, about=(shown.checksum, about))


def value_options(
    column: Column,
    chosen: tuple[str, ...],
    in_order: Callable[[Iterable[str]], list[str]] = sorted,
    among: NDArray[np.bool_] | None = None,
) -> dict[str, Any]:
    """Return a multiselect's options: the values in order, each with its number of documents."""
    counts = column.counts(among)
    listed = in_order({*chosen, *(value for value, _ in counts.most_common(_LISTED))})
    labels = {value: f"{value or EMPTY} ({counts[value]:,})" for value in listed}
    return {"options": listed, "format_func": lambda value: labels.get(value, value)}
