"""Draw each step of the course on the test by passages."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.parts.chart import chart
from pages.parts.display import plain
from pages.parts.learn.steps import clicks, show_reading, show_step
from pages.parts.mentions import in_context
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.lessons import coding, difference, general, passage, subject, verdicts
from sweat_core.passages.lessons.units import REPEATS, repeated
from sweat_core.passages.lessons.word import telling_words, word_tone
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.passages.reporting.reader_prose import BY_QUICK_TONE
from sweat_core.wording import some


def _word(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    word = widgets.selectbox("Any word", telling_words(finding), accept_new_options=True)
    step = word_tone(finding, word or "")
    show_step(step.reading, step.figure(), "The word's tone, among those of some others")


def _passage(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    a, b = finding.study.pole_names
    poles = {"Any passage": None, f"The most “{a}”": 0, f"The most “{b}”": 1}
    left, right = widgets.columns([3, 2], vertical_alignment="bottom")
    which = left.selectbox("Show", poles, label_visibility="collapsed")
    step = passage.passage(finding, pole=poles[which], number=clicks(right, "Another", which))
    show_reading(step.reading)
    with st.container(border=True, gap=None):
        st.markdown(in_context(step.context))
        st.caption(plain(step.source))
    chart(step.figure(), "passage", alt="What each word adds to the passage's tone")


def _units(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    step = repeated(finding, widgets.select_slider("Times each is said", REPEATS))
    show_step(step.reading, step.figure(), "The difference's interval, by mentions and by sources")


def _difference(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    sizes, units = difference.sizes(finding), f"{unit_name(finding)}s used"
    left, right = widgets.columns([3, 2], vertical_alignment="center")
    count = left.select_slider(plain(units[0].upper() + units[1:]), sizes, sizes[-1])
    step = difference.sample(finding, count, seed=clicks(right, "Draw again"))
    show_step(step.reading, step.figure(), "Each source's tone, and each group's with an interval")


def _general(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    word = widgets.selectbox(
        "A word in its place",
        subject.everyday_words(finding),
        index=None,
        placeholder="Pick or type one",
        accept_new_options=True,
    )
    if word and finding.yardstick.is_costly:
        widgets.caption(BY_QUICK_TONE)
    step = general.beyond(finding, word)
    show_step(step.reading, step.figure(), "The gap at the topic, in general, and beyond that")


def _verdicts(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    reach, (left, right) = verdicts.tone_reach(finding), widgets.columns(2)
    gap = left.slider("Widen the gap", -reach, reach, 0.0, 0.01)
    step = verdicts.moved_tones(
        finding, gap=gap, shift=right.slider("Move both", -reach, reach, 0.0, 0.01)
    )
    show_step(step.reading, step.figure(), "Each group's tone, with its interval")


def _limits(finding: PassageFinding, widgets: DeltaGenerator) -> None:
    text = widgets.selectbox("A sentence", passage.sentences(finding), accept_new_options=True)
    step = passage.sentence(finding, text)
    show_step(step.reading, step.figure(), "What each word adds to the sentence's tone")
    if step.skipped:
        st.caption(plain(f"No tone in these texts, and so skipped: {some(step.skipped)}."))


def _coding(_: PassageFinding, widgets: DeltaGenerator) -> None:
    left, middle, right = widgets.columns(3, vertical_alignment="center")
    bias = left.slider("Bias", 0.0, coding.MOST_BIAS, coding.MOST_BIAS / 2, 0.05)
    size = middle.select_slider("Codes", coding.SIZES, 100)
    step = coding.correction(bias, size, seed=clicks(right, "Redraw"))
    show_step(step.reading, step.figure(), "The difference by the tone alone, and corrected")


PASSAGE_STEPS: dict[str, Callable[[PassageFinding, DeltaGenerator], None]] = {
    "word": _word,
    "passage": _passage,
    "units": _units,
    "difference": _difference,
    "general": _general,
    "verdicts": _verdicts,
    "limits": _limits,
    "coding": _coding,
}
