"""Show a topic's tone by period and group."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import evidence, state
from pages.parts.chart import chart
from pages.parts.column_question import ask
from pages.parts.corpora.other_groups import other_groups
from pages.parts.display import plain, show_cautions, show_error, showing_errors
from pages.parts.explore.covariates import allow_for
from pages.parts.links import link_to
from pages.parts.looking import pressed
from pages.parts.topic import topic_choice
from sweat_core.corpus.times import time_columns
from sweat_core.corpus.variables import AmbiguousColumnError
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import compare
from sweat_core.passages.over_time import Timeline, timeline
from sweat_core.passages.periods import period_widths
from sweat_core.passages.reporting.how_often import how_often_in_time
from sweat_core.passages.reporting.trend_chart import timeline_chart
from sweat_core.passages.reporting.trend_doubts import trend_cautions
from sweat_core.passages.reporting.trend_prose import (
    slope_rows,
    timeline_legend,
    trend_allowed_for,
    trend_verdict,
)
from sweat_core.study.starting import demo_in
from sweat_core.study.value import Study
from sweat_core.workspace.intake import sample_passages, store_sample, using_texts


def over_time() -> None:
    if not evidence.by_passages():
        _without_texts()
        return
    texts, shown = evidence.passages().texts, state.study().texts
    assert shown
    timed = time_columns(texts, shown.grouping.types)
    columns = list(dict.fromkeys(filter(None, [*timed, shown.method.trend])))
    if not columns:
        st.info("No column was found to hold years or dates. If one does, change its type.")
        link_to("corpora", "Go to Corpora")
        return
    column = state.study().method.trend or columns[0]
    findings = evidence.passage_findings(_along(column))  # so that the reader reads for the trend
    choices = st.container(horizontal=True, vertical_alignment="bottom")
    with choices:
        finding = findings[topic_choice()]
        _column_choice(column, columns)
    try:
        line = timeline(replace(finding, study=_along(column)))
        with choices:
            _width_choice(line)
            allow_for(texts)
            if len(line.names) > 1:
                other_groups(texts)
            _report_choice(column)
        _show(line)
    except AmbiguousColumnError as error:
        ask(error.question)
    except SweatError as error:
        show_error(error)


def _without_texts() -> None:
    if not demo_in(state.study()):
        st.info("A timeline needs texts with years or dates. Models alone do not hold those.")
        link_to("corpora", "Open your texts")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("This demo has no dates, so here is a preview on the State of the Union.")
        is_wanted = pressed("Explore these addresses", type="primary")
        link_to("corpora", "Open my own texts")
    with showing_errors(), st.spinner("Reading two centuries of addresses"):
        if is_wanted:
            entry = store_sample(state.workspace(), lambda _: None)
            state.turn_to(lambda: using_texts(state.study(), entry, state.workspace()))
            st.rerun()
        passages, study = sample_passages()
        first = replace(study, topics=study.topics[:1]).with_method(trend="year")
        line = timeline(compare(passages, first)[0])
    _show(line)


def _show(line: Timeline) -> None:
    headline, explanation = trend_verdict(line)
    st.subheader(plain(headline), anchor=False)
    st.markdown(plain(f"{explanation} {trend_allowed_for(line)}"))
    if not line.trend:
        link_to("words", "Choose words")
    if periods := line.periods:
        chart(
            timeline_chart(line, periods),
            f"{line.finding.name} in time",
            alt=headline,
            of=line.finding,
        )
        st.caption(plain(timeline_legend(line)))
    st.markdown(plain(how_often_in_time(line)))
    show_cautions(trend_cautions(line))
    if rows := slope_rows(line):
        with st.expander("The slopes", type="compact"):
            st.dataframe(rows, hide_index=True)


def _along(column: str, **changes: Any) -> Study:
    return state.study().with_method(trend=column, **changes)


def _column_choice(column: str, columns: list[str]) -> None:
    if len(columns) > 1:
        chosen = partial(_along, period=0)
        state.bind("time", column, chosen).draw(st.selectbox, "Time", columns, width=160)


def _width_choice(line: Timeline) -> None:
    if line.by_tone and line.periods and len(widths := period_widths(line.by_tone)) > 1:
        column = line.times.column
        state.bind("period", line.periods.width, lambda width: _along(column, period=width)).draw(
            st.selectbox, "A dot for each", widths, format_func=line.times.width_name, width=130
        )


def _report_choice(column: str) -> None:
    is_reported = bool(state.study().method.trend)
    state.bind("trend", is_reported, lambda on: _along(column if on else "")).draw(
        st.checkbox, "Put in the report"
    )
