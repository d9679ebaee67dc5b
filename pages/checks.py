"""Draw the Checks page, which answers “Can I trust it?”"""

import streamlit as st

from pages.parts import evidence, state
from pages.parts.checks.cards import MEND_FIRST
from pages.parts.coding.card import coding_screen, topic_being_coded
from pages.parts.coding.section import coding_section
from pages.parts.display import plain, show_cautions
from pages.parts.links import link_to
from pages.parts.results.next_step import mend_first
from pages.parts.topic import topic_choice
from pages.parts.views.choice import view_of
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.word_status import left_out


def checked(finding: Finding) -> None:
    if finding.statistics is None:
        link_to("words", "Choose other words")
        return
    view = view_of(finding)
    advice = "Each check asks a different question, so they are not added up. Report them all."
    st.caption(plain(f"{MEND_FIRST if finding.doubts else advice} {left_out(finding)}"))
    show_cautions(finding.warnings)
    if finding.doubts:
        mend_first(finding)
    else:
        view.checks()
    view.costly_checks()


on_texts = evidence.passage_findings()
if on_texts and (index := topic_being_coded()) is not None and coding_screen(on_texts, index):
    st.stop()

st.header("Can this result be trusted?", anchor=False)
finding = (on_texts or evidence.findings())[state.topic_index()]
with st.container(horizontal=True, vertical_alignment="center"):
    topic_choice()
    st.markdown(plain(finding.brief))
if on_texts:
    coding_section(on_texts[state.topic_index()], on_texts)
checked(finding)

if finding.beside and st.toggle(
    "Check the paper's test too", key="paper_checks", persist_state="session"
):
    st.header("The paper's test", anchor=False)
    st.markdown(plain(finding.beside.brief))
    checked(finding.beside)
