"""Draw each step of the paper's course: widgets beside the picture, and the reading above it."""

from collections.abc import Callable

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from pages.parts.chart import chart
from pages.parts.display import plain
from sweat_core.paper.analysis import PaperFinding
from sweat_core.paper.lessons import adding, chance, cosine, filtering, one_word, trap, verdicts


def _cosine(finding: PaperFinding, widgets: DeltaGenerator) -> None:
    words = cosine.choices(finding)
    word, other = (
        column.selectbox(label, words, index=min(n, len(words) - 1), accept_new_options=True)
        for n, (label, column) in enumerate(
            zip(("A word", "Another"), widgets.columns(2), strict=True)
        )
    )
    step = cosine.angle(finding, word, other)
    show_step(step.reading, step.figure(), "The two words as arrows, in each corpus")


def _leaning(finding: PaperFinding, widgets: DeltaGenerator) -> None:
    left, right = widgets.columns(2)
    word = left.selectbox("Topic word", finding.topic.words)
    side = right.radio("Corpus", (0, 1), format_func=lambda one: plain(finding.study.names[one]))
    step = one_word.leaning(finding, word, side)
    show_step(step.reading, step.figure(), "The word's cosine to each pole word, and the two means")


def _sums(finding: PaperFinding, widgets: DeltaGenerator) -> None:
    count = widgets.slider("Words added", 0, len(finding.topic.kept), 1)
    step = adding.sums(finding, count)
    show_step(step.reading, step.figure(), "Each corpus's running sum of associations")


def _shuffles(finding: PaperFinding, widgets: DeltaGenerator) -> None:
    left, right = widgets.columns([3, 2], vertical_alignment="center")
    count = left.select_slider("Shuffles", chance.COUNTS, format_func="{:,}".format)
    step = chance.shuffles(finding, count, seed=clicks(right, "Shuffle again"))
    show_step(step.reading, step.deal(), "One shuffle of the associations into two piles")
    chart(step.figure(), "shuffles", alt="The shuffles' scores, with the real score marked")


def _verdicts(finding: PaperFinding, widgets: DeltaGenerator) -> None:
    reach = verdicts.reach(finding)
    gap, shift = (
        column.slider(label, -reach, reach, 0.0, 0.01)
        for label, column in zip(("Widen the gap", "Move both"), widgets.columns(2), strict=True)
    )
    step = verdicts.what_if(finding, shift=shift, gap=gap)
    show_step(step.reading, step.figure(), "The topic words' associations in each corpus")


def _filtering(finding: PaperFinding, widgets: DeltaGenerator) -> None:
    filters = finding.study.filters
    left, right = widgets.columns([3, 2], vertical_alignment="center")
    min_zipf = left.slider("Zipf threshold", 0.0, 8.0, round(4 * finding.min_zipf) / 4, 0.25)
    stability = right.toggle("Stability filter", filters.stability)
    step = filtering.filtered(finding, min_zipf=min_zipf, stability=stability)
    show_step(step.reading, step.figure(), "The pole words by frequency, coloured by their status")
    st.markdown(plain(step.examples))


def _picking(finding: PaperFinding, widgets: DeltaGenerator) -> None:
    left, right = widgets.columns([3, 2], vertical_alignment="center")
    looks = trap.looks(finding)
    looked_at = left.select_slider("Words looked at", looks) if looks[1:] else looks[0]
    step = trap.picking(finding, looked_at, seed=clicks(right, "Deal again"))
    show_step(step.reading, step.figure(), "Words' associations in two made-up corpora")
    st.markdown(plain(step.topic))


def clicks(place: DeltaGenerator, label: str, of: str = "") -> int:
    """Count a button's clicks. As a seed, each draws anew, and a class sees the same draws."""
    clicked, key = place.button(label, icon=":material/shuffle:"), label + of
    st.session_state[key] = st.session_state.get(key, 0) + clicked
    return st.session_state[key]


def show_reading(reading: str) -> None:
    st.markdown(f"##### {plain(reading)}", anchors=False)


def show_step(reading: str, figure: Figure, alt: str) -> None:
    show_reading(reading)
    chart(figure, alt, alt=alt)


STEPS: dict[str, Callable[[PaperFinding, DeltaGenerator], None]] = {
    "cosine": _cosine,
    "leaning": _leaning,
    "sums": _sums,
    "shuffles": _shuffles,
    "verdicts": _verdicts,
    "filtering": _filtering,
    "picking": _picking,
}
