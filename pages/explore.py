"""Draw the Explore page, which answers “Where, and when, do they differ?”"""

import streamlit as st

from pages.parts import state
from pages.parts.explore.dimensions import dimensions
from pages.parts.explore.over_time import over_time
from pages.parts.explore.own_words import own_words
from pages.parts.explore.search import search
from pages.parts.explore.side_by_side import side_by_side
from pages.parts.explore.two_topics import two_topics
from sweat_core.passages.discovery import last_search
from sweat_core.study.starting import demo_in, is_sample

VIEWS = {
    "All groups": side_by_side,
    "Over time": over_time,
    "In which words": own_words,
    "Words that differ": search,
    "Other poles": dimensions,
    "Topic against topic": two_topics,
}

study = state.study()
is_ungrouped = study.texts and not study.texts.grouping.column
first = "Over time" if demo_in(study) or is_sample(study) or is_ungrouped else None
first = "Words that differ" if last_search(study) else first
tabs = st.tabs(list(VIEWS), default=first, key="explore_tab", on_change="rerun")
for tab, view in zip(tabs, VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            view()
