"""Say which documents count."""

from dataclasses import replace
from typing import Any

import numpy as np
import streamlit as st

from pages.parts import state
from pages.parts.binding import Binding
from pages.parts.corpora.editing import bind_grouping, value_options, with_grouping
from pages.parts.display import plain
from sweat_core.corpus.grouping import Grouping, RowFilter
from sweat_core.corpus.headings import SPEAKER
from sweat_core.corpus.speakers import speaker_doubts
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.turns import HEADING
from sweat_core.study.value import TextsRef
from sweat_core.workspace.documents import has_turns


def speaker_choice(texts: Texts, shown: TextsRef) -> None:
    """Draw the choice of speakers to leave out, in plain sight since every transcript needs it."""

    def changed(grouping: Grouping, names: list[str]) -> Grouping:
        others = [one for one in grouping.filters if one is not _on_speakers(grouping)]
        return replace(grouping, filters=(RowFilter(SPEAKER, tuple(names), keep=False), *others))

    unheard = one.values if (one := _on_speakers(shown.grouping)) else ()
    bind_grouping(shown, "speakers", list(unheard), changed).draw(
        st.multiselect,
        "Leave out what these speakers say",
        placeholder="Choose the interviewers",
        help="Those who mostly ask questions are chosen to start with: check that none is missing. "
        f"{plain(HEADING)} is what stands above the first turn, such as the title and the date.",
        **value_options(texts.column(SPEAKER), unheard),
    )
    with st.container():
        if doubts := speaker_doubts(texts, unheard):
            st.warning(
                plain(" ".join([*doubts, "Check the speakers above."])), icon=":material/warning:"
            )


def _on_speakers(grouping: Grouping) -> RowFilter | None:
    leaving = (one for one in grouping.filters if not (one.keep or one.between))
    return next((one for one in leaving if one.column == SPEAKER), None)


def row_filters(texts: Texts, shown: TextsRef) -> None:
    for number, one in enumerate(shown.grouping.filters):
        if has_turns(texts) and one is _on_speakers(shown.grouping):
            continue
        with st.container(horizontal=True, vertical_alignment="bottom"):
            _filter(texts, shown, number, one)

    def added(grouping: Grouping, column: str | None) -> Grouping:
        if not column:
            return grouping
        is_source = column == grouping.cluster  # whose numbers are names
        new = RowFilter(column) if is_source else RowFilter.on(grouping.variable(texts, column))
        return replace(grouping, filters=(*grouping.filters, new))

    bind_grouping(shown, "new_filter", None, added).draw(
        st.selectbox,
        "Filter by a column",
        texts.columns,
        placeholder="Such as the year, the genre or the author",
    )


def _filter(texts: Texts, shown: TextsRef, number: int, one: RowFilter) -> None:
    def replaced(grouping: Grouping, **changes: Any) -> Grouping:
        """Change this filter or, without any changes, remove it."""
        filters = list(grouping.filters)
        if [other.column for other in filters[number : number + 1]] == [one.column]:
            filters[number : number + 1] = [replace(filters[number], **changes)] if changes else []
        return replace(grouping, filters=tuple(filters))

    def bound(field: str, value: Any, convert: Any) -> Binding[Any]:
        def change(grouping: Grouping, new: Any) -> Grouping:
            return replaced(grouping, **{field: convert(new)})

        return bind_grouping(shown, f"{field}_of_{number}", value, change, about=one.column)

    variable = shown.grouping.variable(texts, one.column)
    if one.between:
        ends = np.append(variable.bounds[~np.isnan(variable.bounds)], one.between)
        is_whole = not (ends % 1).any()
        bound("between", one.between, tuple).draw(
            st.slider,
            plain(f"Keep those whose “{one.column}” is from … to …"),
            min_value=float(ends.min()),
            max_value=float(ends.max()),
            step=1.0 if is_whole else float(np.ptp(ends)) / 100,
            format="%.0f" if is_whole else "%g",
        )
    else:
        before = replace(shown.grouping, filters=shown.grouping.filters[:number])
        actions = {True: "Keep only", False: "Leave out"}
        bound("keep", one.keep, bool).draw(
            st.selectbox, "Action", actions, format_func=actions.__getitem__, width=140
        )
        bound("values", list(one.values), tuple).draw(
            st.multiselect,
            plain(f"those whose “{one.column}” is"),
            **value_options(variable.column, one.values, variable.in_order, before.passes(texts)),
        )
    st.button(
        "Remove",
        type="tertiary",
        key=f"remove_filter_{number}_{one.column}",
        on_click=state.attempt,
        args=[lambda: with_grouping(shown, replaced)],
    )
