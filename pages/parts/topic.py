"""Choose the topic that a page shows in detail."""

import streamlit as st

from pages.parts import state
from pages.parts.display import plain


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
