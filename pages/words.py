"""Draw the Words page, which answers “Which words, and why those?”"""

import streamlit as st

from pages.parts import evidence, state
from pages.parts.display import plain
from pages.parts.links import link_to
from pages.parts.topic import undo_button
from pages.parts.views.choice import view_of
from pages.parts.words.pole_editor import pole_editor
from pages.parts.words.topic_editor import topic_editor
from pages.parts.words.word_look import LOOK_TAB
from sweat_core.reporting.verdicts import stated_p

st.header("Which words, and why those?", anchor=False)
finding = evidence.findings_so_far()[state.topic_index()]
view, result = view_of(finding), finding.brief
if finding.statistics:
    result = f"{finding.headline} ({finding.phrases.size}, {stated_p(finding)})"

with st.container(horizontal=True, vertical_alignment="center", key="live_result"):
    st.markdown(plain(result), width="stretch")
    undo_button()
    link_to("results", "See the result")

topics, poles, look = st.tabs(["Topics", "Poles", LOOK_TAB], key="words_tab", on_change="rerun")
if topics.open:
    with topics:
        topic_editor(view)
if poles.open:
    with poles:
        pole_editor(view)
if look.open:
    with look:
        view.look_at_a_word()
