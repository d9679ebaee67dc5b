"""Show the paper's statistics, beside those of the test by passages."""

from collections.abc import Sequence

import streamlit as st

from pages.parts.corpora.training import train_button
from pages.parts.display import plain
from pages.parts.results.statistics import statistics_table
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.reporting.prose import disagreement
from sweat_core.reporting.finding import Finding


def paper_beside(findings: Sequence[Finding], finding: PassageFinding) -> None:
    assert finding.study.texts
    st.subheader("The paper's test, for comparison", anchor=False)
    papers = [one.beside for one in findings if one.beside]
    with st.container():
        if papers:
            st.markdown(plain(disagreement(finding)))
            statistics_table(papers, key="paper_statistics")
        elif not finding.study.models:
            st.caption(
                "Bianchi et al. (2021) compare two models, one trained on each group. That needs "
                "far more text, and does not change the verdict above."
            )
            train_button(finding.passages.texts, finding.study.texts)
