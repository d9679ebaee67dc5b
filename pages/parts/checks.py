"""Show checks, keep those that the visitor has run, and sum them up on other pages."""

from dataclasses import replace

import streamlit as st

from pages.parts.chart import chart
from pages.parts.display import plain
from pages.parts.links import link_to
from sweat_core.analysis import Finding
from sweat_core.checks import Check
from sweat_core.study import Study


def show_checks(checks: list[Check]) -> None:
    for check in checks:
        text, picture = st.container(border=True).columns([2, 3], gap="medium")
        text.subheader(check.question, anchor=False)
        if not check.was_run:
            picture.info(plain(check.answer))
            continue
        text.markdown(f"**{plain(check.brief)}** {plain(check.detail)}")
        text.caption(plain(check.method))
        with picture:
            chart(check.picture, check.key, alt=check.brief, key=f"check_{check.key}")


def remember(finding: Finding, checks: list[Check]) -> None:
    """The latest checks of each of the study's topics."""
    names = {topic.name for topic in finding.study.topics}
    kept = {name: one for name, one in st.session_state.get("checks", {}).items() if name in names}
    st.session_state.checks = kept | {finding.name: (_subject(finding), checks)}


def _remembered(finding: Finding) -> list[Check]:
    """Empty unless they were run on exactly these models, words and settings."""
    subject, checks = st.session_state.get("checks", {}).get(finding.name, (None, []))
    return [check for check in checks if check.was_run] if subject == _subject(finding) else []


def checks_summary(finding: Finding) -> None:
    """It computes nothing."""
    if checks := _remembered(finding):
        lines = (f"- **{check.question}** {plain(check.brief)}" for check in checks)
        st.markdown("\n".join(lines))
        link_to("checks", "See these checks")
    else:
        link_to("checks", "Can this result be trusted? Run the checks")


def _subject(finding: Finding) -> Study:
    """All that a topic's checks depend on. A study names its models by their checksums."""
    return replace(finding.study, topics=(finding.topic.wordset,))
