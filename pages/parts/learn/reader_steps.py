"""Draw the steps of the course that differ where the reader gives the tones."""

from collections.abc import Callable
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.parts.chart import chart
from pages.parts.display import plain
from pages.parts.learn.passage_steps import PASSAGE_STEPS
from pages.parts.learn.steps import clicks, show_reading
from pages.parts.visit import workspace
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.lessons import reader
from sweat_core.workspace.reader import read_typed

_LONGEST = 300  # characters of a typed sentence


def _typed(
    offered: Callable[[PassageFinding], list[str]],
    finding: PassageFinding,
    widgets: DeltaGenerator,
) -> None:
    text = widgets.selectbox("A sentence", offered(finding), accept_new_options=True)[:_LONGEST]
    with st.spinner("Reading"):
        _show(reader.Weighed(finding, text, read_typed(finding, text, workspace())))


def _real(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    a, b = finding.study.pole_names
    poles = {"Any sentence": None, f"The most “{a}”": 0, f"The most “{b}”": 1}
    left, right = widgets.columns([3, 2], vertical_alignment="bottom")
    which = left.selectbox("Show", poles, label_visibility="collapsed")
    _show(reader.read_sentence(finding, pole=poles[which], number=clicks(right, "Another", which)))


def _show(step: reader.Weighed) -> None:
    show_reading(step.reading)
    with st.container(border=True, gap=None):
        st.markdown(plain(step.text))
        if step.source:
            st.caption(plain(step.source))
    chart(step.figure(), "sentence", alt="How far the sentence supports each statement")


READER_STEPS: dict[str, Callable[[PassageFinding, DeltaGenerator], None]] = {
    **PASSAGE_STEPS,
    "word": partial(_typed, reader.plain_sentences),
    "passage": _real,
    "limits": partial(_typed, reader.hard_sentences),
}
