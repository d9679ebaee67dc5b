"""Choose and edit the topic that a page shows in detail."""

from contextlib import suppress

import streamlit as st

from pages.parts import state
from pages.parts.display import plain
from pages.parts.looking import only_looks
from pages.parts.views.view import View
from pages.parts.word_box import word_chips
from sweat_core.errors import SweatError
from sweat_core.reporting import word_status
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.word_status import with_uses
from sweat_core.study.value import Study
from sweat_core.wording import listing
from sweat_core.words.wordsets import Wordset

CHOICE_CAUTION = (
    "Choose a topic's words before you look at the result. If you change them until a difference "
    "appears, you can get one out of nothing."
)
_MOST_MATCHES = 24


def topic_choice() -> int:
    """Draw the choice of topic, and return its position. It lasts from page to page."""
    labels = state.study().topic_labels
    names = list(labels)

    def chosen() -> None:
        with suppress(SweatError):  # the topic has just gone
            state.show_topic(state.topic_position(st.session_state.topic_choice))

    if len(names) > 1:
        st.session_state.topic_choice = names[state.topic_index()]
        st.segmented_control(
            "Topic",
            names,
            format_func=lambda name: plain(labels.get(name) or name),
            required=True,
            key="topic_choice",
            on_change=only_looks(chosen),
            label_visibility="collapsed",
        )
    return state.topic_index()


def topic_chips(label: str, view: View) -> None:
    finding = view.finding
    word_chips(label, finding.topic.wordset, state.with_topic, key="topic_words")
    with st.container(gap="xsmall"):
        if left_out := word_status.left_out(finding):
            st.markdown(f":material/info: {plain(left_out)}")
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            _matches(finding)
        view.under_words()


def _matches(finding: Finding) -> None:
    """Show what wildcards matched, so that a stray such as “taxi” for tax* goes with one click."""
    topic = finding.topic.wordset
    matched = [one for one in finding.topic.own if one.via and one.usable]
    labels = {one.word: with_uses(finding, one) for one in matched[:_MOST_MATCHES]}
    used = [one.word for one in matched[:_MOST_MATCHES] if one.kept]

    def toggled(chosen: list[str]) -> Study:
        def change(current: Wordset) -> Wordset:
            for word in set(chosen).symmetric_difference(used):
                current = current.keep_or_leave_out(word, None if word in chosen else False)
            return current

        return state.with_topic(topic.name, change)

    if labels:
        st.caption("Click a match to leave it out:", width="content")
        state.bind("matches", used, toggled, about=topic.name).draw(
            st.pills,
            "What the wildcards match",
            labels,
            selection_mode="multi",
            format_func=lambda word: plain(labels.get(word) or ""),
            label_visibility="collapsed",
        )
        if more := len(matched) - len(labels):
            st.caption(f"and {more} more on Words.", width="content")
    phrases = (one for one in finding.topic.kept if not one.via and " " in str(one.forms[0]))
    if counts := [with_uses(finding, one) for one in phrases]:
        st.caption(plain(f"Found as phrases: {listing(counts, 12)}."), width="content")


def undo_button() -> None:
    st.button(
        "Undo",
        icon=":material/undo:",
        type="tertiary",
        key="undo",
        on_click=state.undo,
        disabled=not state.can_undo(),
    )
