"""Ask what only the user can say of a column."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts import state
from pages.parts.corpora.editing import with_grouping
from pages.parts.display import plain
from sweat_core.corpus.variables import ColumnType, Question
from sweat_core.study.value import Study, TextsRef
from sweat_core.workspace.intake import open_texts


def ask(question: Question) -> None:
    """Ask a question about a column, with a button for each answer."""
    shown = state.study().texts
    assert shown
    with st.container(border=True):
        st.subheader(plain(question.text), anchor=False)
        st.caption("To change your answer later, open **Columns and their types** on Corpora.")
        with st.container(horizontal=True):
            for number, (label, chosen) in enumerate(question.answers.items()):
                st.button(
                    plain(label[0].upper() + label[1:]),
                    key=f"answer_{chosen.column}_{number}_{label}",
                    on_click=state.attempt,
                    args=[partial(with_type, shown, chosen)],
                )


def with_type(shown: TextsRef, chosen: ColumnType) -> Study:
    texts = open_texts(shown, state.workspace())
    study = with_grouping(shown, lambda old: old.retyped(texts, replace(chosen, asks=True)))
    return study.with_method(period=0) if study.method.trend == chosen.column else study
