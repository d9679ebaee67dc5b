"""Draw the widgets of the test by passages that differ where the reader gives the tones."""

from dataclasses import dataclass

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.parts.display import plain
from pages.parts.learn.reader_steps import READER_STEPS
from pages.parts.reader import reading_line, statements_editor
from pages.parts.views.passages import PassageView
from sweat_core.passages.reporting.reader_prose import share_lines, what_was_asked


@dataclass
class ReaderView(PassageView):
    @property
    def heading(self) -> tuple[str, str]:
        if not self.finding.unread:
            return super().heading
        quick = self.finding.quick
        meanwhile = f"Meanwhile, the quick tone says: {quick.headline}." * bool(quick.statistics)
        return f"“{self.finding.name}” is waiting for the reader", meanwhile

    def about_tone(self) -> None:
        reading_line(self.finding)

    def first_words(self) -> None:
        if not self.finding.unread:
            super().first_words()

    def under_table(self) -> None:
        if lines := share_lines(self.finding):
            st.markdown("  \n".join(map(plain, lines)), width="stretch")
        super().under_table()

    @property
    def question(self) -> str:
        return f"A model reads the sentence of each mention. {what_was_asked(self.finding)}"

    def pole_notes(self) -> None:
        st.markdown("The reader uses the poles' names, and none of their words.")
        statements_editor(self.finding)

    def lesson(self, key: str, widgets: DeltaGenerator) -> None:
        READER_STEPS[key](self._taught(), widgets)
