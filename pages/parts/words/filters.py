"""Draw the filters on the poles' words."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.parts import state
from pages.parts.binding import Binding
from pages.parts.language import language_choice
from sweat_core.paper.analysis import PaperFinding
from sweat_core.words.refinement import POLE_WORDS, Filters


def filter_settings(finding: PaperFinding) -> None:
    filters, threshold = finding.study.filters, round(finding.min_zipf, 1)
    _bind(
        "fitted", filters.min_zipf is None, lambda on: {"min_zipf": None if on else threshold}
    ).draw(
        st.toggle,
        f"Keep the list's {POLE_WORDS} commonest words for each pole",
        help="A model knows rare words poorly. This fits the threshold below to your corpora.",
    )
    _bind("min_zipf", float(threshold), lambda zipf: {"min_zipf": zipf}).draw(
        st.slider,
        "Or all that are commoner than this in both corpora",
        min_value=0.0,
        max_value=8.0,
        step=0.1,
        format="%.1f",
        help="This is the Zipf scale. The paper's threshold, 5, is 100 times in a million "
        "words, and 4 is 10 times. 0 keeps every word.",
    )
    _bind("stability", filters.stability, lambda on: {"stability": on}).draw(
        st.toggle,
        "Keep only words that mean the same in both",
        help="The paper's stability filter: carried from either model into the other, a word "
        "must be nearest to itself. In small corpora few words pass.",
    )
    _typed_switch(filters)
    if not all(model.counts for model in finding.pair.models):
        language_choice()


def _typed_switch(filters: Filters) -> None:
    _bind(
        "filter_typed",
        filters.typed_poles or filters.topics,
        lambda on: {"typed_poles": on, "topics": on},
    ).draw(
        st.toggle,
        "Filter the words that I typed, too",
        help="Otherwise your own words, in the poles and the topics, are kept and only flagged.",
    )
    if filters.typed_poles != filters.topics:
        st.caption(
            f"This study filters only those in its {'topics' if filters.topics else 'poles'}."
        )


def _bind(key: str, value: Any, changes: Callable[[Any], dict[str, Any]]) -> Binding[Any]:
    return state.bind(key, value, lambda new: state.study().with_filters(**changes(new)))
