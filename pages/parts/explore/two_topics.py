"""Show WEAT, which sets two topics against each other inside each corpus."""

from dataclasses import replace

import streamlit as st

from pages.parts import evidence, state
from pages.parts.chart import chart
from pages.parts.display import plain, show_cautions, showing_errors
from pages.parts.links import link_to
from sweat_core.reporting.topic_contrast import Contrast, contrast
from sweat_core.reporting.weat_view import (
    weat_cautions,
    weat_chart,
    weat_reading,
    weat_row,
    weat_sentence,
)


def two_topics() -> None:
    study = state.study()
    labels = study.topic_labels
    names = list(labels)
    st.markdown(
        f"Inside one corpus, is one topic nearer “{plain(study.pole_names[0])}” than another? "
        "This is WEAT, the test that SWEAT grew from."
    )
    if len(names) < 2:
        link_to("words", "It needs two topics. Add another")
        return
    state.bind(
        "contrasted",
        [name for name in study.contrasted if name in names][:2],
        lambda chosen: replace(state.study(), contrasted=tuple(chosen)),
    ).draw(
        st.multiselect,
        "Choose two topics. The result goes into the report.",
        names,
        format_func=lambda name: labels.get(name, name),
        max_selections=2,
        select_all=False,
        width=500,
    )
    with showing_errors():
        if found := contrast(evidence.findings()):
            _show(found)


def _show(found: Contrast) -> None:
    show_cautions(weat_cautions(found))
    sentences = (weat_sentence(found, one) for one in found.corpora)
    st.markdown("\n".join(f"- **{plain(sentence)}**" for sentence in sentences))
    if any(one.statistics for one in found.corpora):
        alt = "For each corpus, the words of the two topics as dots between the poles."
        chart(weat_chart(found), "two topics", alt=alt)
        st.caption(weat_reading(found))
        rows = map(weat_row, found.corpora)
        st.table(
            [{head: plain(cell) for head, cell in row.items()} for row in rows], hide_index=True
        )
