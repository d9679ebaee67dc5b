"""Show a few real sentences from each group."""

import streamlit as st

from pages.parts.display import plain
from pages.parts.learn.steps import clicks
from pages.parts.mentions import in_context
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.kwic import KwicLine, Part
from sweat_core.passages.reporting.examples import examples


@st.fragment
def random_sentences(finding: PassageFinding) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("In their own words", anchor=False, width="content")
        st.caption("Drawn at random, so some will go against the verdict.", width="stretch")
        draw = clicks(st.container(width="content"), "Draw others", finding.name)
    for group, column in zip(finding.compared, st.columns(2, gap="medium"), strict=True):
        column.markdown(f"**{plain(finding.design.names[group])}**")
        for (before, word, after), source in examples(finding, group, draw):
            with column.container(border=True, gap=None):
                st.markdown(in_context(KwicLine([Part(before)], word, [Part(after)])))
                st.caption(plain(source))
