"""Choose what gives a mention its tone. Few people need to."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts import state
from pages.parts.display import plain
from pages.parts.encoder import GENERAL, download_offer, is_getting
from sweat_core.encoder.library import find_encoder
from sweat_core.passages.analysis import PassageFinding
from sweat_core.study.value import Study, YardstickRef
from sweat_core.workspace.project import free_name
from sweat_core.workspace.reader import reader_at_hand
from sweat_core.workspace.yardsticks import model_yardstick
from sweat_core.yardsticks.kinds import KINDS, ready_yardsticks


def yardstick_choice(finding: PassageFinding) -> None:
    section = st.expander("Expert settings", key="yardstick_section", on_change="rerun")
    if section.open or is_getting(GENERAL):
        with section:
            _choice(finding)
            download_offer(GENERAL, _adopt)


def _adopt(encoder: YardstickRef) -> None:
    state.attempt(lambda: state.study().with_method(yardstick=encoder))


def _choice(finding: PassageFinding) -> None:
    current, encoder = finding.passages.yardstick, find_encoder()
    options = {
        one.about.title: partial(YardstickRef, kind)
        for kind, one in ready_yardsticks().items()
        if one.suits(finding.passages.counted)
    }
    if encoder:
        general = partial(YardstickRef, "general", encoder.name, checksum=encoder.checksum)
        options[KINDS["general"].about.title] = general
    if reader := reader_at_hand(finding.passages.prepared.language):
        options[KINDS["reader"].about.title] = partial(replace, reader)
    shown = current.about.title.format(name=current.name)
    for entry in state.workspace().entries():
        if not entry.record:  # one of a group's own would favour that group
            title = free_name(KINDS["model"].about.title.format(name=entry.name), options)
            options[title] = partial(model_yardstick, entry)
            shown = title if entry.source == finding.study.method.yardstick.source else shown

    def chosen(title: str) -> Study:
        return state.study().with_method(yardstick=options[title]())

    state.bind("yardstick", shown, chosen).draw(
        st.selectbox,
        "Yardstick: what gives a mention its tone",
        list(dict.fromkeys([*options, shown])),
        help="It is the same for all groups. Choose it before you look at the result; the checks "
        "try the others for you.",
    )
    st.caption(plain(f"Now: {current.description}."))
