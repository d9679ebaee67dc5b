"""Draw the Corpora page, which answers “What am I comparing?”"""

import streamlit as st

from pages.parts import state
from pages.parts.corpora.alignment import alignment
from pages.parts.corpora.demos import demo_choice
from pages.parts.corpora.intake import file_choice, guide_to_files, is_own_reading, reading
from pages.parts.corpora.model_card import model_card
from pages.parts.corpora.stored import stored_models, stored_texts
from pages.parts.corpora.texts import grouped_texts
from pages.parts.earlier_words import earlier_words_button
from pages.parts.links import link_to
from pages.parts.topic import undo_button

st.header("What am I comparing?", anchor=False)

choosing, current = st.columns([1, 2], gap="large")
with choosing:
    if is_own_reading() if reading() else file_choice(current):
        st.stop()  # what is compared so far would pass for the new files
    tabs = st.tabs(["A demo", "My texts", "My models"], key="corpora_tab", on_change="rerun")
    for tab, draw in zip(tabs, (demo_choice, stored_texts, stored_models), strict=True):
        with tab:
            draw()

with current:
    if guide_to_files():
        st.stop()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Swap",
            icon=":material/swap_horiz:",
            type="tertiary",
            help="The order decides only the sign of the score.",
            on_click=state.attempt,
            args=[lambda: state.study().swapped()],
        )
        undo_button()
        earlier_words_button()
        st.space("stretch")
        if not state.study().texts:
            link_to("words", "Choose words")
            link_to("results", "See the result")
    if not grouped_texts():
        opened = []
        for side, column in enumerate(st.columns(2, border=True)):
            with column:
                opened.append(model_card(side))
        if all(opened):
            alignment()
