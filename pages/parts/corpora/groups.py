"""Say how the documents fall into groups."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from pages.parts import state
from pages.parts.corpora.editing import (
    bind_grouping,
    sourced,
    value_options,
    with_grouping,
    with_texts,
)
from pages.parts.corpora.other_groups import other_groups
from pages.parts.corpora.row_filters import speaker_choice
from pages.parts.display import plain
from sweat_core.corpus.columns import Column
from sweat_core.corpus.dates import cut_name, parse_cuts
from sweat_core.corpus.grouping import EMPTY, Grouping, GroupOf
from sweat_core.corpus.headings import FILE_NAME, GIVEN_AS, LAST_NAME_PART, NAME_PARTS
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.passages.design import MAX_COMPARED
from sweat_core.passages.sources import find_source
from sweat_core.study.value import Study, TextsRef
from sweat_core.wording import counted, listing
from sweat_core.workspace.documents import has_turns

_MOST_CHIPS, _MOST_CARDS = 12, 6  # more values, or more groups, are folded away


def group_choice(texts: Texts, shown: TextsRef) -> None:
    grouping = shown.grouping
    with st.container(horizontal=True):
        state.bind(
            "group_by",
            grouping.column or None,
            lambda new: with_texts(shown, lambda old: sourced(_grouped_by(texts, old, new))),
            about=shown.checksum,
        ).draw(
            st.selectbox,
            "Group by",
            _columns(texts, grouping.column, twin=FILE_NAME),
            format_func=partial(_column_label, texts),
            placeholder="Choose a column",
            help="The column that says which corpus a text belongs to, such as its party or year.",
        )
        _source_choice(texts, shown)
        if grouping.column:
            _cut_choice(texts, shown)
    if grouping.column and grouping.variable(texts).kind == "date":
        with st.container(horizontal=True):
            _period_buttons(texts, shown)
    if has_turns(texts):
        speaker_choice(texts, shown)
    if not grouping.column:
        return
    hint = st.container()  # always there, so that an open list below it stays open
    if grouping.column == GIVEN_AS and not all(group.values for group in grouping.groups[:2]):
        hint.markdown(
            "Pick each group's files below. Or upload them "
            "again: as a folder for each group, or with a spreadsheet of their names and groups."
        )
    values, passes, count = grouping.values(texts), grouping.passes(texts), len(grouping.groups)
    is_folded = count > _MOST_CARDS and all(group.values for group in grouping.groups)
    cards = st.expander(f"The {count} groups", key="group_cards") if is_folded else st.container()
    for position, number in enumerate(shown.compared if count == 2 else range(count)):
        if position % 2 == 0:
            row = cards.columns(2)
        with row[position % 2], st.container(border=True, gap="xsmall"):
            _group(texts, shown, values, number, passes)
            if FILE_NAME in texts.columns:
                own = values.has(grouping.groups[number].values) & passes
                st.caption(counted(len(texts.column(FILE_NAME).counts(own)), "file"))
    _more_groups(texts, shown)
    if grouping.column not in (GIVEN_AS, FILE_NAME, grouping.cluster):
        other_groups(texts, is_next_step=False)


def _source_choice(texts: Texts, shown: TextsRef) -> None:
    """Draw the choice of source. Choosing the one that would be found lets it follow the groups."""

    def chosen(grouping: Grouping, name: str) -> Grouping:
        is_found = bool(name) and name == find_source(texts, grouping)
        return replace(grouping, cluster=name, finds_cluster=is_found)

    bind_grouping(shown, "cluster", shown.grouping.cluster, chosen).draw(
        st.selectbox,
        "Author, speaker or other source",
        ["", *_columns(texts, shown.grouping.cluster, twin=GIVEN_AS)],
        format_func=lambda name: _column_label(texts, name) or "None: each text by itself",
        help="Texts from one source are not independent, so the test counts each source "
        "once, and each group needs five. SWEAT takes the files, or a column whose repeated "
        "values lie within the groups.",
    )


def _column_label(texts: Texts, name: str) -> str:
    """Label a column, with its commonest values if it is a part of the files' names."""
    if not (name in (*NAME_PARTS, LAST_NAME_PART) and name in texts.columns):
        return name
    commonest = [value for value, _ in texts.column(name).counts().most_common(2)]
    return f"{name} ({', '.join(commonest)}…)"


def _cut_choice(texts: Texts, shown: TextsRef) -> None:
    grouping, variable = shown.grouping, shown.grouping.variable(texts)
    if variable.kind == "date":
        bind_grouping(
            shown,
            "cuts",
            ", ".join(map(cut_name, grouping.cuts)),
            lambda g, typed: g.in_periods(parse_cuts(typed)),
        ).draw(
            st.text_input,
            "New periods start at",
            placeholder="1990, 2016-06-23",
            help="Years or dates, separated by commas.",
        )
    elif variable.is_quantity and len(variable.column.counts()) > 2:
        bind_grouping(
            shown,
            "split",
            grouping.split,
            lambda g, new: g.in_periods(()) if new is None else g.split_at(texts, new),
        ).draw(st.number_input, "The second group starts at", step=1.0, format="%g")


def _period_buttons(texts: Texts, shown: TextsRef) -> None:
    def every(old: TextsRef, years: int) -> TextsRef:
        grouping = old.grouping.every(texts, years)
        return sourced(replace(old, grouping=grouping, compared=(0, len(grouping.groups) - 1)))

    for years, name in (10, "decade"), (1, "year"):
        with suppress(SweatError):  # there is only one such period, or there are hundreds
            wanted = shown.grouping.every(texts, years)
            if len(wanted.groups) <= MAX_COMPARED and wanted.cuts != shown.grouping.cuts:
                st.button(
                    f"A group for each {name} ({len(wanted.groups)})",
                    icon=":material/calendar_month:",
                    key=f"every_{name}",
                    on_click=state.attempt,
                    args=[partial(with_texts, shown, partial(every, years=years))],
                )


def _grouped_by(texts: Texts, shown: TextsRef, column: str | None) -> TextsRef:
    """Group by a column. One that was used before comes back with its groups and compared pair."""
    if not column:
        return shown
    for step in reversed(state.project().history):
        earlier = step.study.texts
        if earlier and (earlier.checksum, earlier.grouping.column) == (shown.checksum, column):
            grouping = shown.grouping.like(earlier.grouping)
            return replace(shown, grouping=grouping, compared=earlier.compared)
    return replace(shown, grouping=shown.grouping.by(texts, column), compared=(0, 1))


def _columns(texts: Texts, chosen: str, *, twin: str) -> list[str]:
    """List the columns to offer, without the ``twin`` if two of them only name each file."""
    sizes = [len(texts.columns[n].values) for n in (FILE_NAME, GIVEN_AS) if n in texts.columns]
    is_twice = len(sizes) == 2 and sizes[0] == sizes[1] and chosen != twin
    return [name for name in texts.columns if not (is_twice and name == twin)]


def _group(
    texts: Texts, shown: TextsRef, values: Column, number: int, passes: NDArray[np.bool_]
) -> None:
    grouping, group = shown.grouping, shown.grouping.groups[number]
    layout = grouping.column, len(grouping.groups)

    def there(current: Grouping) -> Grouping:
        """Return the grouping, unless another tab has removed a group and so moved this one."""
        if (current.column, len(current.groups)) != layout:
            raise SweatError("The groups have changed meanwhile. Make your change again.")
        return current

    def without(current: Grouping) -> Grouping:
        groups = there(current).groups
        return replace(current, groups=groups[:number] + groups[number + 1 :])

    is_folded = len(group.values) > _MOST_CHIPS and grouping.column not in (GIVEN_AS, FILE_NAME)
    place = st.expander(counted(len(group.values), "value")) if is_folded else st.container()
    bind_grouping(
        shown,
        f"values_{number}",
        list(group.values),
        lambda g, new: there(g).with_values(number, new),
        about=layout,
    ).draw(
        place.multiselect,
        "Values in this group",
        placeholder="Choose one or more",
        help="Several values are merged. Those that are in no group are left out.",
        **value_options(values, group.values, partial(grouping.in_order, texts), passes),
    )
    is_next = not group.values and any(one.values for one in grouping.groups)
    if is_next and (rest := sorted(filter(None, grouping.unused(texts)))):
        st.button(
            f"Put the other {len(rest):,} here",
            key=f"the_rest_{number}",
            on_click=state.attempt,
            args=[lambda: with_grouping(shown, lambda g: there(g).with_values(number, rest))],
        )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bind_grouping(
            shown,
            f"name_{number}",
            group.name,
            lambda g, new: there(g).with_name(number, new.strip()),
            about=layout,
        ).draw(st.text_input, "Its name", max_chars=60, placeholder=grouping.names[number])
        if len(grouping.groups) > 2:
            st.button(
                "Remove group",
                type="tertiary",
                key=f"remove_group_{number}_of_{len(grouping.groups)}",
                on_click=state.attempt,
                args=[lambda: with_grouping(shown, without)],
            )


def _more_groups(texts: Texts, shown: TextsRef) -> None:
    names = shown.grouping.names

    def added(grouping: Grouping) -> Grouping:
        return replace(grouping, groups=(*grouping.groups, GroupOf()))

    def compare(side: int, group: int) -> Study:
        def changed(texts: TextsRef) -> TextsRef:
            own, other = texts.compared[side], texts.compared[1 - side]
            other = own if other == group else other
            return replace(texts, compared=(other, group) if side else (group, other))

        return with_texts(shown, changed)

    with st.container(horizontal=True, vertical_alignment="bottom" if len(names) > 2 else "center"):
        for side, label in enumerate(("Compare", "With") if len(names) > 2 else ()):
            bound = state.bind(f"compared_{side}", shown.compared[side], partial(compare, side))
            bound.draw(st.selectbox, label, range(len(names)), format_func=names.__getitem__)
        st.button(
            "Add a group",
            icon=":material/add:",
            type="tertiary",
            on_click=state.attempt,
            args=[lambda: with_grouping(shown, added)],
        )
        blank = "unread or unclear" if shown.grouping.ranges else EMPTY
        if rest := [f"{v or blank} ({n:,})" for v, n in shown.grouping.unused(texts).items()]:
            st.markdown(plain(f"In no group, and so left out: {listing(rest, 3)}"), width="stretch")
