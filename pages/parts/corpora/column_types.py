"""Show each column's type, and let the user change it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from pages.parts import state
from pages.parts.binding import Binding
from pages.parts.column_question import with_type
from pages.parts.corpora.editing import sourced, value_options
from sweat_core.corpus.columns import Column
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.variables import DATE_ORDERS, DECIMAL_MARKS, KIND_NAMES, ColumnType, Variable
from sweat_core.study.value import Study, TextsRef
from sweat_core.wording import counted, listing
from sweat_core.workspace.intake import open_texts

_FOUND = "Found from the column"
_FORMS = {
    None: _FOUND,
    "decimal-point": "1,234.5",
    "decimal-comma": "1.234,5",
    "dmy": "Day, month, year",
    "mdy": "Month, day, year",
    "ymd": "Year, month, day",
}
_PREVIEWED = "previewed_types"
_MOST_WORDS = 30  # of a scale


def column_types(texts: Texts, shown: TextsRef) -> None:
    """Draw the section on types. It reads every value, so it is filled only when it is open."""
    section = st.expander("Columns and their types", key="column_types", on_change="rerun")
    if section.open and texts.columns:
        with section:
            variables = [shown.grouping.variable(texts, name) for name in texts.columns]
            rows = [
                {"Column": one.name, "Type": KIND_NAMES[one.kind], "Read as": _reading(one)}
                for one in variables
            ]
            st.dataframe(rows, hide_index=True, alt="The columns' types")
            type_choice(
                variables, "stored", lambda new: state.attempt(lambda: with_type(shown, new))
            )


def previewed(columns: Mapping[str, Column], text: str | None, key: str) -> list[Variable]:
    """Give the columns of a table that is not read yet the types that were chosen for it."""
    if st.session_state.get(_PREVIEWED, [None])[0] != key:
        st.session_state[_PREVIEWED] = key, {}
    chosen = st.session_state[_PREVIEWED][1]
    return [
        Variable(chosen.get(name, ColumnType(name)), column.tidied, {})
        for name, column in columns.items()
        if name != text
    ]


def preview_type_choice(variables: Sequence[Variable]) -> None:
    chosen = st.session_state[_PREVIEWED][1]
    if variables:
        type_choice(variables, "previewed", lambda new: chosen.update({new.column: new}))


def previewed_types() -> list[ColumnType]:
    """Hand over, once, the types that were chosen in the preview."""
    return list(st.session_state.pop(_PREVIEWED, (None, {}))[1].values())


def with_types(study: Study, types: Sequence[ColumnType]) -> Study:
    if not ((shown := study.texts) and types):
        return study
    texts = open_texts(shown, state.workspace())
    for chosen in (one for one in types if one.column in texts.columns):
        shown = shown.regrouped(shown.grouping.retyped(texts, chosen))
    return study.with_texts(sourced(shown))


def _reading(variable: Variable) -> str:
    counts, numbers = variable.column.counts(), variable.numbers
    del counts[""]
    if question := variable.question:
        return f"You will be asked: {question.text}"
    if np.isnan(numbers).all():
        commonest = [value[:30] for value, _ in counts.most_common(3)]
        return f"{counted(len(counts), 'value')}, such as {listing(commonest)}" if counts else ""
    form = "g" if variable.kind == "date" else ",.12g"
    parts = [f"{np.nanmin(variable.bounds):{form}} to {np.nanmax(variable.bounds):{form}}"]
    if unread := [value[:30] for value in variable.column.counts(np.isnan(numbers)) if value]:
        parts.append(f"no answer: {listing(unread, 4)}")
    return "; ".join(parts)


def type_choice(
    variables: Sequence[Variable], key: str, change: Callable[[ColumnType], object]
) -> None:
    by_name = {one.name: one for one in variables}
    with st.container(horizontal=True):
        name = st.selectbox(
            "Change a column's type",
            by_name,
            None,
            placeholder="Choose a column",
            key=f"{key}_typed",
        )
        if name is None:
            return
        variable = by_name[name]
        chosen, values = variable.chosen, variable.in_order(filter(None, variable.column.values))

        def bound(field: str, value: Any, make: Callable[[Any], ColumnType]) -> Binding[Any]:
            return Binding(f"{key}_{field}", value, lambda new: change(make(new)), chosen)

        def of_kind(kind: Any) -> ColumnType:
            """Return the chosen type. Words that become a scale start in their listed order."""
            new = replace(variable, chosen=ColumnType(name, kind))
            is_unordered = kind == "scale" and np.isnan(new.numbers).all()
            return replace(new.chosen, order=tuple(values[:_MOST_WORDS]) * bool(is_unordered))

        bound("kind", variable.kind, of_kind).draw(
            st.selectbox, "Its type", KIND_NAMES, format_func=KIND_NAMES.get
        )
        if variable.kind in ("number", "date"):
            forms = [None, *(DATE_ORDERS if variable.kind == "date" else DECIMAL_MARKS)]
            bound("form", chosen.form, lambda new: replace(chosen, form=new)).draw(
                st.selectbox, "Written as", forms, format_func=_FORMS.get, placeholder=_FOUND
            )
    if variable.kind == "scale" and (words := variable.words):
        bound("order", list(chosen.order), lambda new: replace(chosen, order=tuple(new))).draw(
            st.multiselect, "Its words, from low to high", words, placeholder=_FOUND
        )
    if variable.is_quantity:
        options = value_options(variable.column, variable.missing, variable.in_order)
        bound(
            "missing", list(variable.missing), lambda new: replace(chosen, missing=tuple(new))
        ).draw(st.multiselect, "Values that mean no answer", placeholder="Such as 99", **options)
