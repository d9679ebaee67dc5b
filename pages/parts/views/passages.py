"""Draw the widgets that are particular to the test by passages."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.parts import state
from pages.parts.checks.cards import RUNNING, list_answers, show_checks
from pages.parts.coding.section import coding_link
from pages.parts.display import plain
from pages.parts.learn.passage_steps import PASSAGE_STEPS
from pages.parts.links import link_to, link_to_tab
from pages.parts.mentions import mentions_button, show_mentions
from pages.parts.reader import reading_offer
from pages.parts.results.paper import paper_beside
from pages.parts.results.sentences import random_sentences
from pages.parts.results.statistics import window_setting
from pages.parts.views.view import Frequency, View
from pages.parts.words.filters import filter_settings
from pages.parts.words.graded_words import graded_words_choice
from pages.parts.words.suggestions import first_words, from_texts
from pages.parts.words.word_look import look_in_texts
from pages.parts.words.yardstick import yardstick_choice
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.checks.running import known_checks
from sweat_core.passages.lessons.subject import stand_in, text_fields
from sweat_core.passages.reporting.how_often import how_often
from sweat_core.passages.reporting.mention_boxes import MOST_BOXES
from sweat_core.passages.reporting.typed_words import misreadings
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.lessons.course import LessonText, steps
from sweat_core.words.refinement import Candidate


@dataclass
class PassageView(View):
    word_hint = "or phrases; teach* finds all that start so"
    frequency = Frequency("Uses", "%d", "How often the group has the word.")
    how_to_start = (
        "Type a few of its words below, with Enter after each. A phrase works, such as "
        "“middle class”, and so does a wildcard: “immigr*” finds every word that starts so."
    )

    finding: PassageFinding

    @property
    def how_often(self) -> str:
        return how_often(self.finding)

    def under_verdict(self) -> None:
        super().under_verdict()
        if len(self.finding.design.names) == 1:
            link_to("corpora", "Choose the groups")
        self.about_tone()
        coding_link(self.finding)

    def about_tone(self) -> None:
        reading_offer(self.finding)

    def beside_topics(self) -> None:
        if (groups := len(self.finding.design.names)) > 2:
            link_to_tab("explore", f"All {groups} groups", "All groups")

    def under_words(self) -> None:
        name = self.finding.topic.wordset.name
        for number, one in enumerate(misreadings(self.finding)):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning(plain(f"{one.sentence} {one.aside}".strip()), width="stretch")
                mend = partial(state.with_topic, name, one.mended)
                st.button(
                    plain(one.step), key=f"mend_{number}", on_click=state.attempt, args=[mend]
                )

    def first_words(self) -> None:
        first_words(self.finding)

    def under_table(self) -> None:
        mentions_button(self.finding)

    def sentences(self) -> None:
        random_sentences(self.finding)

    def other_test(self, findings: Sequence[Finding]) -> None:
        paper_beside(findings, self.finding)

    def settings(self) -> None:
        if self.finding.yardstick.uses_window:
            window_setting()

    @property
    def question(self) -> str:
        a, b = self.finding.study.pole_names
        return (
            f"SWEAT asks whether the passages around a topic's words lean more “{a}” or “{b}” in "
            "one group than in the other. Their tone comes from "
            f"{self.finding.yardstick.description}."
        )

    @property
    def about_bars(self) -> str:
        return (
            "The dot is the group's tone. Each segment is what a word adds to it. Click one to "
            f"read its mentions. {self.finding.scale}"
        )

    @property
    def about_boxes(self) -> str:
        most = f" These are the {MOST_BOXES} most mentioned."
        return (
            "Each box holds the tones of a word's mentions, and the thick belt is their mean. "
            "Click a word to read them."
            + " No codes correct these tones." * self.finding.is_corrected
            + most * (len(self.finding.topic.kept) > MOST_BOXES)
        )

    def open_word(self, word: str) -> None:
        show_mentions(self.finding, word)
        st.rerun()

    def check_answers(self) -> None:
        self._about_checks()
        _on_request(self.finding.uncorrected)

    def _about_checks(self) -> None:
        if self.finding.is_corrected:
            st.caption("The checks below are of the tone alone, since they try what nobody coded.")

    def checks(self) -> None:
        self._about_checks()
        with st.spinner(RUNNING, show_time=True):
            checks = self.finding.checks()
        show_checks(checks, self.finding, key="passage_check")

    def suggestions(self) -> None:
        from_texts(self.finding)

    def pole_settings(self) -> None:
        yardstick_choice(self.finding)
        if self.finding.paper:
            st.caption("The filters below concern only the paper's test.")
            filter_settings(self.finding.paper)

    def pole_notes(self) -> None:
        graded_words_choice(self.finding)

    @property
    def has_pole_words(self) -> bool:
        return self.finding.yardstick.uses_pole_words

    def frequencies(self, candidate: Candidate) -> list[int]:
        return self.finding.uses(candidate)

    def look_at_a_word(self) -> None:
        look_in_texts(self.finding)

    @property
    def lessons(self) -> dict[str, LessonText]:
        return super().lessons | steps(self.finding.yardstick.kind)

    def lesson(self, key: str, widgets: DeltaGenerator) -> None:
        PASSAGE_STEPS[key](self._taught(), widgets)

    def _taught(self) -> PassageFinding:
        if self.finding.is_corrected:
            st.caption("These steps show the tone alone. Your verdict rests on your codes.")
        return self.finding.uncorrected

    @property
    def lesson_fields(self) -> dict[str, str]:
        return text_fields(self.finding)

    def stand_in(self) -> PassageFinding | None:
        return stand_in(self.finding)


@st.fragment
def _on_request(finding: PassageFinding) -> None:
    """Run the checks on a click, since they repeat the test some 200 times."""
    place, checks = st.empty(), known_checks(finding)
    if not checks and place.button("Check this result", icon=":material/fact_check:"):
        with place, st.spinner(RUNNING):
            checks = finding.checks()
    if checks:
        with place.container():
            list_answers(checks)
            link_to("checks", "See these checks")
