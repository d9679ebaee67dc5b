"""Choose a demo pair, or the sample texts."""

from functools import partial
from typing import Literal

import streamlit as st

from pages.parts import state
from pages.parts.binding import Binding
from pages.parts.corpora.intake import start_reading
from pages.parts.display import plain
from sweat_core.bundled.demo_pairs import demos
from sweat_core.study.starting import demo_in, demo_study, switched
from sweat_core.workspace.intake import store_sample


def demo_choice() -> None:
    current, titled = demo_in(state.study()), {demo.title: demo for demo in demos().values()}

    def chosen(title: str | None) -> None:
        state.turn_to(lambda: switched(state.study(), *demo_study(titled[str(title)]).models))

    shown = current.title if current else None
    Binding("demo", shown, chosen).draw(st.radio, "Models that are ready to use", titled)
    if current:
        st.caption(plain(f"{current.texts}. {current.about} {current.credit}"))
    text_demo_button("Try the State of the Union texts")


def text_demo_button(label: str, type: Literal["secondary", "tertiary"] = "secondary") -> None:
    st.button(
        label,
        type=type,
        help="Read the passages, group them anew, and follow a topic through time.",
        on_click=start_text_demo,
    )


def start_text_demo() -> None:
    """Start reading the demo's texts. Results and Corpora take them up once they are read."""
    start_reading(partial(store_sample, state.workspace()))
