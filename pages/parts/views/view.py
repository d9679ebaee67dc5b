"""Define the widgets that differ between the tests, so that no page asks which test it has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from streamlit.delta_generator import DeltaGenerator

from pages.parts.results.next_step import mend_first
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.lessons.course import LessonText, steps
from sweat_core.words.refinement import Candidate


class Frequency(NamedTuple):
    """Describe the column in which a table of words says how common they are."""

    heading: str
    format: str
    help: str


class View(ABC):
    """Draw one finding on the pages. Its texts are plain, not Markdown."""

    word_hint: ClassVar[str]
    how_to_start: ClassVar[str]
    frequency: ClassVar[Frequency]
    finding: Finding

    # Results

    @property
    def heading(self) -> tuple[str, str]:
        if self.finding.topic.candidates:
            return self.finding.headline, self.finding.explanation
        names = " and ".join(self.finding.study.names)
        return f"On what topic might {names} differ?", self.how_to_start

    @property
    def how_often(self) -> str:
        return ""

    def under_verdict(self) -> None:
        """Draw the ways on from the verdict. They share one row, so each is one short line."""
        mend_first(self.finding)

    def beside_topics(self) -> None:
        return

    def under_words(self) -> None:
        """Offer to mend the words that may not mean what was typed."""
        return

    def first_words(self) -> None:
        """Offer words for a topic that cannot be tested yet."""
        return

    def under_table(self) -> None:
        return

    def sentences(self) -> None:
        return

    def other_test(self, findings: Sequence[Finding]) -> None:
        return

    def settings(self) -> None:
        return

    @property
    @abstractmethod
    def question(self) -> str:
        """Say what the test asks, in one sentence."""

    @property
    @abstractmethod
    def about_bars(self) -> str: ...

    @property
    @abstractmethod
    def about_boxes(self) -> str: ...

    @abstractmethod
    def open_word(self, word: str) -> None:
        """Answer a click on a word in a chart."""

    # Checks

    @abstractmethod
    def check_answers(self) -> None:
        """List what the checks say, without holding up an edit."""

    @abstractmethod
    def checks(self) -> None:
        """Show the checks that can be run at once."""

    def costly_checks(self) -> None:
        return

    # Words

    @abstractmethod
    def suggestions(self) -> None: ...

    @abstractmethod
    def pole_settings(self) -> None: ...

    def pole_notes(self) -> None:
        return

    @property
    def has_pole_words(self) -> bool:
        return True

    @abstractmethod
    def frequencies(self, candidate: Candidate) -> Sequence[float]:
        """Say how common a word is in each corpus, as far as that is known."""

    @abstractmethod
    def look_at_a_word(self) -> None: ...

    # Learn

    @abstractmethod
    def lesson(self, key: str, widgets: DeltaGenerator) -> None:
        """Draw a step's widgets and its picture."""

    @property
    def lessons(self) -> dict[str, LessonText]:
        return steps(self.finding.test)

    @property
    def lesson_fields(self) -> dict[str, str]:
        return {}

    def stand_in(self) -> Finding | None:
        """Find another topic of the same corpora on which to teach, if this one is not tested."""
        return None
