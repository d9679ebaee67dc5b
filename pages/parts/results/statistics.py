"""Show the statistics table, and the test's details and settings."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

import pandas as pd
import streamlit as st

from pages.parts import state
from pages.parts.card_table import card_table
from pages.parts.chart import image_format_choice
from pages.parts.display import plain
from pages.parts.links import link_to
from pages.parts.views.view import View
from sweat_core.publishing.table import printed_table
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.printed_number import PrintedNumber
from sweat_core.reporting.verdicts import hypothesis
from sweat_core.stats.permutation import EXACT_UP_TO, Alternative
from sweat_core.yardsticks.words import MAX_WINDOW, WINDOW

_ALPHAS = (0.001, 0.005, 0.01, 0.05, 0.1)


def statistics_table(findings: Sequence[Finding], key: str = "statistics") -> None:
    headings, rows = printed_table(findings, "\n")
    table = pd.DataFrame([list(map(_markdown, row)) for row in rows], columns=headings)
    card_table(table, key=key, alt="The test of each topic")


def _markdown(cell: str | PrintedNumber) -> str:
    if isinstance(cell, str):
        return "  \n".join(map(plain, cell.split("\n")))
    whole = (plain(part).replace(" ", "\N{NO-BREAK SPACE}") for part in (cell.value, cell.interval))
    return " ".join(filter(None, whole)) + cell.remark


def definitions(view: View, findings: Sequence[Finding]) -> None:
    """Draw the popover that explains the table and the bars."""
    headings, glossary = printed_table(findings)[0], view.finding.glossary
    terms = (f"- **{one}** {plain(glossary[one])}" for one in headings if one in glossary)
    with st.popover("What do these mean?", type="tertiary", icon=":material/help:"):
        st.markdown(
            "\n".join([plain(view.question), *terms, f"- **The bars.** {plain(view.about_bars)}"])
        )
        link_to("learn", "Learn the method, step by step")


def details(view: View) -> None:
    section = st.expander("Details and test settings", key="details", on_change="rerun")
    if not section.open:
        return
    numbers, settings = section.columns([3, 2], gap="medium")
    numbers.table(
        {plain(term): plain(value) for term, value in view.finding.details.items()},
        border="horizontal",
        alt="Details of the test",
    )
    with settings:
        _settings()
        view.settings()
        image_format_choice()


def window_setting() -> None:
    state.bind(
        "window", state.study().method.window, lambda new: state.study().with_method(window=new)
    ).draw(
        st.number_input,
        "Words on either side of a mention",
        min_value=1,
        max_value=MAX_WINDOW,
        help=f"The default is {WINDOW}. A wider window drifts toward the text's general tone.",
    )


def _settings() -> None:
    study = state.study()
    state.bind("alpha", study.alpha, lambda alpha: replace(state.study(), alpha=alpha)).draw(
        st.selectbox,
        "Threshold for p (alpha)",
        sorted({*_ALPHAS, study.alpha}),
        help="The paper uses 0.01. Choose it before you look at the result.",
    )
    state.bind(
        "alternative", study.alternative, lambda new: replace(state.study(), alternative=new)
    ).draw(
        st.radio,
        "Hypothesis",
        get_args(Alternative),
        format_func=lambda choice: plain(hypothesis(study, choice)),
        help="Name a direction only if you predicted it before you looked at the result.",
    )
    state.bind("seed", study.seed, lambda seed: replace(state.study(), seed=seed)).draw(
        st.number_input,
        "Seed",
        min_value=0,
        help=f"For whatever is drawn at random. p is exact for up to {EXACT_UP_TO} topic words.",
    )
