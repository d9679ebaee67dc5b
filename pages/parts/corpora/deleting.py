"""Say what goes with stored texts or a model, and who uses them, before they are deleted."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.parts import state
from pages.parts.display import plain
from pages.parts.visit import this_visit
from sweat_core.errors import SweatError
from sweat_core.wording import counted
from sweat_core.workspace.deletion import Deletion, users_of
from sweat_core.workspace.folder import Entry

_WITH_MODELS = "delete_models"


def ask_about_texts(entry: Entry) -> None:
    with st.spinner("Looking for copies"):
        plan = Deletion.of(entry, state.workspace())
    _texts_dialog(plan)


@st.dialog("Delete these texts?", width="medium", on_dismiss="rerun")  # which resets its tick
def _texts_dialog(plan: Deletion) -> None:
    copies = ", with the copies that training made" if plan.runs else ""
    st.markdown(f"**{plain(plan.entry.name)}** will be deleted{copies}.")
    _list(
        "These projects use them. They keep their topics and groups, but give no result until you "
        "open the same files again, and add again any texts that you added later:",
        plan.projects,
    )
    _list("In these projects, only Undo leads back to them:", plan.earlier_projects)
    if not (plan.projects or plan.earlier_projects):
        st.markdown("No project uses them.")
    _list("These stored texts have many of the same documents, and stay:", plan.copies)
    if plan.models:
        label = f"Also delete the {counted(len(plan.models), 'model')} trained on them"
        st.checkbox(label, True, key=_WITH_MODELS)
        st.caption("A model holds no sentences, but lists the texts' words, names included.")
        _list(
            "These projects use those models. Without them they give no result. With them, they "
            "still lose the checks that retrain, which can change a verdict:",
            plan.model_projects,
        )
    _confirm(plan.entry, partial(_delete_texts, plan))


@st.dialog("Delete this model?", width="medium")
def ask_about_model(entry: Entry) -> None:
    st.markdown(f"**{plain(entry.name)}** will be deleted.")
    users = users_of([entry], state.workspace())
    _list("These projects use it, and will need it again:", users)
    _confirm(entry, partial(state.workspace().delete, entry))


def _list(title: str, names: list[str]) -> None:
    if names:
        st.markdown("\n".join([title, *(f"- {plain(name)}" for name in names)]))


def _confirm(entry: Entry, delete: Callable[[], None]) -> None:
    def confirmed() -> None:
        try:
            delete()
            state.tell(f"“{entry.name}” is deleted.")
        except SweatError as error:
            this_visit().refusal = str(error)

    st.caption("This cannot be undone. Your own files, and what you have downloaded, stay.")
    with st.container(horizontal=True):
        if st.button("Delete for good", type="primary", on_click=confirmed) | st.button("Cancel"):
            st.rerun()


def _delete_texts(shown: Deletion) -> None:
    with this_visit().projects.lock:
        if Deletion.of(shown.entry, state.workspace()) != shown:
            raise SweatError(
                f"What uses “{shown.entry.name}” has changed meanwhile, so nothing was deleted. "
                "Press Delete again to see it."
            )
        shown.carry_out(with_models=st.session_state.get(_WITH_MODELS, False))
