"""Show a study's texts, and how they fall into groups."""

import streamlit as st

from pages.parts import evidence, state
from pages.parts.corpora.adding import addition_note
from pages.parts.corpora.column_types import column_types
from pages.parts.corpora.groups import group_choice
from pages.parts.corpora.overview import overview
from pages.parts.corpora.preview import show_warnings
from pages.parts.corpora.row_filters import row_filters
from pages.parts.corpora.training import training_section
from pages.parts.display import plain, showing_errors
from pages.parts.language import language_and_cleaning
from sweat_core.errors import SweatError
from sweat_core.workspace.intake import open_texts


def grouped_texts() -> bool:
    """Draw the study's texts and groups. Return False if it has only models."""
    if not (shown := state.study().texts):
        return False
    try:
        texts = open_texts(shown, state.workspace())
    except SweatError as error:
        st.info(plain(str(error)))
        evidence.offer_paper_test()
        return True
    with st.container(), showing_errors():
        addition_note(shown)
        show_warnings(texts.prepared.notes)
        group_choice(texts, shown)
    with st.container():
        overview(texts, shown)
    language_and_cleaning(texts)
    with st.expander("Which texts count", key="row_filters"), showing_errors():
        row_filters(texts, shown)
    with st.container(), showing_errors():
        column_types(texts, shown)
    training_section(texts, shown)
    return True
