"""List the texts and models that a person has stored, to use, rename or delete them."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.parts import state
from pages.parts.binding import Binding
from pages.parts.corpora.deleting import ask_about_model, ask_about_texts
from pages.parts.display import plain
from sweat_core.errors import SweatError
from sweat_core.study.value import Study
from sweat_core.workspace.folder import Entry
from sweat_core.workspace.intake import are_texts_of, using_models, using_texts

Use = tuple[str, bool, Callable[[], Study]]  # a button's label, whether it is in use, its study


def stored_texts() -> None:
    entries = state.workspace().corpora()
    if not entries:
        st.info("Texts that you open are kept here, with all their columns. There are none yet.")

    def using(entry: Entry) -> Study:
        return using_texts(state.study(), entry, state.workspace())

    for entry in entries:
        in_use = are_texts_of(state.study(), entry, state.workspace())
        _card(entry, [("Use", in_use, partial(using, entry))], ask_about_texts)


def stored_models() -> None:
    entries = state.workspace().entries(damaged=True)
    in_use = {(side, model.source) for side, model in enumerate(state.study().models)}
    if not entries:
        st.info("Models that you open or train are kept here. There are none yet.")

    def using(entry: Entry, side: int) -> Study:
        return using_models(state.study(), [entry], state.workspace(), side)

    for entry in entries:
        uses: list[Use] = [
            (f"Use as {which}", (side, entry.source) in in_use, partial(using, entry, side))
            for side, which in enumerate(("first", "second"))
        ]
        _card(entry, uses, ask_about_model)


def _card(entry: Entry, uses: list[Use], ask_to_delete: Callable[[Entry], None]) -> None:
    with st.container(border=True, gap="xsmall"):
        st.markdown(f"**{plain(entry.name)}**")
        about = f"{entry.origin}; {entry.size / 1e6:,.1f} MB; {entry.added:%d %b %Y, %H:%M}"
        st.caption(plain(about[0].upper() + about[1:]))
        with st.container(horizontal=True, gap="xsmall"):
            for number, (label, in_use, use) in enumerate(() if entry.damaged else uses):
                key = f"use_{number}_{entry.source}"
                st.button(label, key=key, disabled=in_use, on_click=state.turn_to, args=[use])
            with st.popover("Rename", key=f"more_{entry.source}", type="tertiary"):
                name = Binding(f"rename_{entry.source}", entry.name, partial(_rename, entry))
                name.draw(st.text_input, "Name", max_chars=60)
            is_asked = st.button("Delete", key=f"delete_{entry.source}", type="tertiary")
    if is_asked:
        ask_to_delete(entry)


def _rename(entry: Entry, name: str) -> None:
    try:
        state.workspace().rename(entry, name)
    except SweatError as error:
        state.tell(str(error))
