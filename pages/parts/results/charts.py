"""Show the paper's two charts. A click on a word leads to a look at it."""

from collections import Counter

import streamlit as st
from plotly.graph_objects import Figure

from pages.parts.chart import chart
from pages.parts.display import plain
from pages.parts.views.view import View
from sweat_core.assets import ASSETS
from sweat_core.reporting.finding import Order

_ORDERS: dict[Order, str] = {"given": "Words as given", "contribution": "by contribution"}
_LABEL_CLICKS = f"<script>{(ASSETS / 'label_clicks.js').read_text()}</script>"


def bars(view: View) -> None:
    figure = view.finding.bars(order=_order())
    _clickable(figure, view, "bars", "Each corpus's summed associations, a segment a word")


def boxes(view: View) -> None:
    finding = view.finding
    with st.container(horizontal=True, vertical_alignment="center"):
        st.subheader("Word by word", anchor=False, help=plain(view.about_boxes))
        if len(finding.topic.kept) > 1:
            st.segmented_control(
                "Order of the words",
                _ORDERS,
                format_func=_ORDERS.__getitem__,
                default="given",
                required=True,
                key="order",
                persist_state="session",
                label_visibility="collapsed",
            )
        st.html(_LABEL_CLICKS, width="content", unsafe_allow_javascript=True)
    figure = finding.boxes(order=_order())
    _clickable(figure, view, "words", "How near each topic word is to the poles, in each corpus")


def _order() -> Order:
    return st.session_state.get("order", "given")


def _clickable(figure: Figure, view: View, key: str, alt: str) -> None:
    finding = view.finding
    # A chart keeps its selection, so it is replaced once that has been acted on.
    clicks = st.session_state.setdefault("chart_clicks", Counter())
    with st.container(key=key):
        options = {"key": f"{key}_chart_{clicks[key]}", "selection_mode": "points"}
        event = chart(
            figure, f"{finding.name} {key}", alt=alt, of=finding, on_select="rerun", **options
        )
    for point in event.selection.points:
        if (position := point.get("customdata")) in range(len(finding.topic.words)):
            clicks[key] += 1
            view.open_word(finding.topic.words[position])
