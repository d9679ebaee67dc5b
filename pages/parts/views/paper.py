"""Draw the widgets that are particular to the paper's test."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.parts import evidence
from pages.parts.checks.cards import RUNNING, list_answers, show_checks
from pages.parts.checks.retraining import retraining
from pages.parts.display import show_cautions
from pages.parts.learn.steps import STEPS
from pages.parts.links import go_to, link_to
from pages.parts.views.view import Frequency, View
from pages.parts.words.filters import filter_settings
from pages.parts.words.suggestions import from_models
from pages.parts.words.word_look import LOOK_TAB, look_in_models
from sweat_core.models.frequency import per_million
from sweat_core.paper.analysis import PaperFinding
from sweat_core.paper.checks.running import live_checks, retrained_checks
from sweat_core.paper.prose import SCALE_CAUTION, pair_warnings
from sweat_core.paper.word_boxes import thins_points
from sweat_core.words.refinement import Candidate


@dataclass
class PaperView(View):
    word_hint = "the paper uses 12"
    how_to_start = "Type its words below, with Enter after each. The paper uses 12 for a topic."
    frequency = Frequency(
        "Per million", "%.1f", "How often the corpus has the word, in a million words."
    )

    finding: PaperFinding

    def under_verdict(self) -> None:
        super().under_verdict()
        finding = self.finding
        if (
            finding.verdict.claims_topic
            and all("run" in model.provenance for model in finding.pair.models)
            and not (finding.shuffles and finding.shuffles.p_value <= finding.study.alpha)
        ):
            link_to(
                "checks",
                "Before you publish, confirm that it is more than chance between documents",
            )

    @property
    def question(self) -> str:
        poles, source = self.finding.sets[1:], "your own"
        a, b = (f"{len(pole.kept):,} “{pole.wordset.name}”" for pole in poles)
        if lexicon := self.finding.study.lexicon:
            own = sum(candidate.kept for pole in poles for candidate in pole.own)
            source = f"{own:,} of your own, and the rest " * bool(own) + f"from {lexicon.name}"
        return (
            f"SWEAT asks how near a topic's words lie, in each corpus, to {a} and {b} words "
            f"({source})."
        )

    @property
    def about_bars(self) -> str:
        return (
            "Each segment is a word, and the largest are named. Click one to look at it. The score "
            f"is the distance between the two dots. {SCALE_CAUTION}"
        )

    @property
    def about_boxes(self) -> str:
        a, b = self.finding.study.pole_names
        points = "the nearest and farthest " * thins_points(self.finding) + "pole words"
        return (
            f"How near each topic word is to the “{a}” and the “{b}” words. The points are "
            f"{points}, and the thick belt is their mean. The arrow between the two means has the "
            "colour of the nearer pole. Click a word to look at it in both corpora."
        )

    def open_word(self, word: str) -> None:
        st.session_state.update(look_word=word, words_tab=LOOK_TAB)
        go_to("words")

    def check_answers(self) -> None:
        list_answers(self.finding.answers())
        link_to("checks", "See these checks" + ", and two more" * (not self.finding.shuffles))

    def checks(self) -> None:
        with st.spinner(RUNNING, show_time=True):
            checks = live_checks(self.finding)
        show_checks(checks, self.finding, key="check")

    def costly_checks(self) -> None:
        st.subheader("Checks that train the models again", anchor=False)
        paths = evidence.model_paths()
        with st.container():
            ready = retraining(self.finding, paths)
        if ready:
            show_checks(retrained_checks(self.finding, paths), self.finding, key="check")

    def suggestions(self) -> None:
        from_models(self.finding)

    def pole_settings(self) -> None:
        filter_settings(self.finding)

    def pole_notes(self) -> None:
        pair, study = self.finding.pair, self.finding.study
        show_cautions(pair_warnings(pair, study))
        if study.filters.stability and not pair.is_aligned:
            link_to("corpora", "See the models' alignment")

    def frequencies(self, candidate: Candidate) -> list[float]:
        return [per_million(zipf) for zipf in candidate.zipf or ()]

    def look_at_a_word(self) -> None:
        look_in_models(self.finding)

    def lesson(self, key: str, widgets: DeltaGenerator) -> None:
        STEPS[key](self.finding, widgets)
