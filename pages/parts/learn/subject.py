"""Choose which test is taught, and on what. The course starts with the user's own test."""

from dataclasses import replace

import streamlit as st

from pages.parts import evidence, state
from pages.parts.display import plain
from pages.parts.topic import topic_choice
from pages.parts.views.choice import view_of
from pages.parts.views.view import View
from pages.parts.widget_keys import key_while
from sweat_core.bundled.demo_pairs import LANDING, demo_model, demos
from sweat_core.paper.analysis import analyse
from sweat_core.passages.analysis import compare
from sweat_core.reporting.finding import Finding
from sweat_core.study.starting import afresh, demo_in, demo_study
from sweat_core.workspace.intake import sample_passages
from sweat_core.workspace.memory import pair_of

_ABOUT = {
    "passages": "This is the test that texts get",
    "paper": "This is the paper's test, which two models get",
}
_SWITCH = {
    "passages": ("paper", "Learn the paper's test, for two models"),
    "paper": ("passages", "Learn the test for texts"),
}


def subject() -> View:
    """Draw the choice of topic and test, and give what is to be taught."""
    own, study = evidence.findings()[state.topic_index()], state.study()
    # A visitor who has only seen the demo most likely has texts.
    first = "passages" if demo_in(study) and study == afresh(study) else own.test
    key = key_while("learning", (state.project().id, first))
    test = st.session_state.get(key, first)
    finding = next((one for one in (own, own.beside) if one and one.test == test), None)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.header("How SWEAT works", anchor=False, width="content")
        if finding:
            topic_choice()
        st.caption(_ABOUT[test] + ("." if finding else ", on a demo."), width="stretch")
        other, label = _SWITCH[test]
        st.button(label, type="tertiary", on_click=st.session_state.update, kwargs={key: other})
    if finding and finding.statistics:
        return view_of(finding)
    with st.spinner("Finding an example"):
        example = finding and view_of(finding).stand_in()
        taught = example or _demo(test)
    if finding:
        used = f"the word “{example.name}”" if example else "a demo"
        st.info(plain(f"{finding.untested!s} Until then, these steps use {used}."))
    return view_of(taught)


def _demo(test: str) -> Finding:
    if test == "passages":
        passages, study = sample_passages()
        return compare(passages, replace(study, topics=study.topics[:1]))[0]
    demo = demo_study(demos()[LANDING])
    first, second = (demo_model(model.source) for model in demo.models)
    return analyse(pair_of(first, second, False), demo)[0]
