"""Choose and edit the topic that a page shows in detail."""

import streamlit as st

from pages.parts import state
from pages.parts.display import plain
from pages.parts.word_box import word_chips
from sweat_core import prose
from sweat_core.analysis import Finding
from sweat_core.study import Study
from sweat_core.wordsets import Wordset


def topic_choice() -> int:
    """The position of the chosen topic. The choice follows the visitor from page to page."""
    names = [topic.name for topic in state.study().topics]
    if len(names) > 1:
        st.session_state.topic_choice = names[state.topic_index()]
        st.segmented_control(
            "Topic",
            names,
            format_func=plain,
            required=True,
            key="topic_choice",
            on_change=lambda: state.show_topic(names.index(st.session_state.topic_choice)),
            label_visibility="collapsed",
        )
    return state.topic_index()


def topic_chips(label: str, finding: Finding) -> None:
    word_chips(label, finding.topic.wordset, with_topic, key="topic_words")
    with st.container():
        if left_out := prose.left_out(finding):
            st.markdown(f":material/info: {plain(left_out)}")


def with_topic(topic: Wordset) -> Study:
    """The study, with this in place of the chosen topic."""
    return state.study().with_topic(state.topic_index(), topic)


def undo_button() -> None:
    st.button(
        "Undo",
        icon=":material/undo:",
        type="tertiary",
        on_click=state.undo,
        disabled=not state.can_undo(),
    )
