"""Offer an earlier project's words, since other corpora start without them."""

import streamlit as st

from pages.parts import state
from pages.parts.display import plain
from sweat_core.study.starting import with_words_of


def earlier_words_button() -> None:
    if offer := state.words_on_offer():
        name, earlier = offer
        st.button(
            plain(f"Use the words of “{name or 'the last study'}”"),
            icon=":material/content_copy:",
            type="tertiary",
            help="Its topics and poles are copied into this project.",
            key="earlier_words",
            on_click=state.attempt,
            args=[lambda: with_words_of(state.study(), earlier)],
        )
