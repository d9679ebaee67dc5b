"""Add files to the texts of the open project, and say what came of it."""

from dataclasses import replace

import streamlit as st

from pages.parts import state
from pages.parts.corpora.column_types import with_types
from pages.parts.display import plain
from sweat_core.corpus.variables import ColumnType
from sweat_core.study.value import TextsRef
from sweat_core.workspace.adding import Addition, account_of, with_addition
from sweat_core.workspace.intake import are_texts_of

_LAST = "last_addition"


def texts_to_add_to() -> TextsRef | None:
    """Return the project's texts, if they are stored, under the name that they have by now."""
    study, workspace = state.study(), state.workspace()
    for entry in workspace.corpora():
        if study.texts and not entry.damaged and are_texts_of(study, entry, workspace):
            return replace(study.texts, name=entry.name)
    return None


def take_up_addition(addition: Addition, types: list[ColumnType]) -> None:
    if state.accepts(lambda: with_types(with_addition(state.study(), addition), types)):
        st.session_state[_LAST] = state.project().id, addition


def addition_note(shown: TextsRef) -> None:
    """Say what was added and in which groups, for as long as this tab's project has those texts."""
    project, addition = st.session_state.get(_LAST, ("", None))
    if project == state.project().id and are_texts_of(
        state.study(), addition.entry, state.workspace()
    ):
        first, *others = map(plain, account_of(addition, shown.grouping))
        back = plain(f"Undo leads back to “{addition.base.name}”.")
        lines = [f"{first} {back}", *(f"- {line}" for line in others)]
        st.info("\n".join(lines), icon=":material/playlist_add:")
