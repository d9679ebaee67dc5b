"""Gather what either test publishes about a study. The templates and exports read only this."""

import base64
import platform
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from importlib.metadata import version
from typing import Any, ClassVar, Generic

from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.models.languages import LANGUAGE_NAMES
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.publishing.excluded_words import WordLists, pole_word_lists, topic_word_lists
from sweat_core.publishing.figures import Drawing
from sweat_core.publishing.quotations import Quotation
from sweat_core.publishing.section import Section, TidyTable
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.finding import AnyFinding
from sweat_core.study.files import write_study
from sweat_core.study.withholding import UNNAMED_TEXTS
from sweat_core.version import VERSION
from sweat_core.words.refinement import Status
from sweat_core.words.wordsets import Lexicon


class Account(ABC, Generic[AnyFinding]):
    """Hold a study's findings with all that is said of them, each fact worked out on demand.

    The findings must already go by the names that the disclosure allows.
    """

    packages: ClassVar[tuple[str, ...]]  # whose versions can move a number
    latex_label: ClassVar[str]
    unit = "document"  # what is counted as independent
    names_sources = False
    beside: "Account[Any] | None" = None  # of the other test, where it was run for comparison

    def __init__(self, findings: Sequence[AnyFinding], disclosure: Disclosure) -> None:
        self.findings, self.disclosure = findings, disclosure
        self.test, self.study = findings[0].test, findings[0].study
        self.tested = [one for one in findings if one.statistics]
        self.may_quote = disclosure.may_quote(self.study)
        self.language = LANGUAGE_NAMES[self.study.filters.language]

    @abstractmethod
    def further_analyses(self) -> Iterable[Section]:
        """Give the analyses beyond the main test, in the report's order."""

    @abstractmethod
    def results(self) -> dict[str, TidyTable]:
        """Give the test's own tables, which wait for no check."""

    @property
    @abstractmethod
    def figure(self) -> Drawing | None:
        """Draw all the topics in one figure, unless none was measured."""

    @cached_property
    def quotations(self) -> list[Quotation]:
        """List the sentences that the user picked."""
        return []

    def observations(self) -> dict[str, TidyTable]:
        """Give any table from which the model can be fitted again, with rows that come lazily."""
        return {}

    def refit_in_r(self) -> dict[str, str]:
        return {}

    def observed_cells(self) -> int:
        return 0

    @cached_property
    def sections(self) -> list[Section]:
        return [one if self.may_quote else one.withheld() for one in self.further_analyses()]

    @cached_property
    def checks(self) -> list[Check]:
        """List every check of every tested topic."""
        return [check for finding in self.tested for check in finding.answers()]

    def cautions(self, finding: AnyFinding) -> list[str]:
        """Say what a reader must know of a result, without the advice that the pages add."""
        return list(dict.fromkeys(one.why for one in finding.warnings))

    @cached_property
    def shared_cautions(self) -> list[str]:
        first, *others = map(self.cautions, self.tested or self.findings)
        return [one for one in first if others and all(one in some for some in others)]

    def topic_words(self, finding: AnyFinding) -> WordLists:
        return topic_word_lists(finding, self.may_quote)

    def pole_words(self) -> list[WordLists]:
        return pole_word_lists(self.findings, self.may_quote)

    def exceptions(self) -> list[list[str]]:
        """List the words that were kept by choice, removed by choice, and ambiguous."""
        kept, removed, ambiguous = lists = [list[str]() for _ in range(3)]
        for finding in self.findings:
            for one in finding.sets:
                name = finding.name_of(one)
                kept += (f"“{c.word}” in {name}" for c in one.kept if c.word in one.wordset.keep)
                for word, _, status, *_ in one.candidates:
                    removed += [f"“{word}” from {name}"] * (status is Status.REMOVED)
                    ambiguous += [f"“{word}”"] * (status is Status.AMBIGUOUS)
        return [list(dict.fromkeys(words)) for words in lists]

    @cached_property
    def other_lexicons(self) -> list[Lexicon]:
        """List the built-in lexicons that the checks tried, one for each credit."""
        numbers = (check.numbers or {} for check in self.checks)
        used = {row["source"] for some in numbers for row in some.get("other_poles", ())}
        lexicons = (built_in(key) for key, name in BUILT_IN.items() if name in used)
        return list({one.credit: one for one in lexicons}.values())

    @cached_property
    def corpus(self) -> str:
        """Give the name of the texts, if the disclosure allows it."""
        texts = self.disclosure.study(self.study, self.findings[0].texts).texts
        return texts.name if texts and texts.name != UNNAMED_TEXTS else ""

    @property
    def study_file(self) -> str:
        outgoing = self.disclosure.study(self.study, self.findings[0].texts)
        return base64.b64encode(write_study(outgoing)).decode()

    @property
    def versions(self) -> dict[str, str]:
        packages = *self.packages, *(self.beside.packages if self.beside else ())
        versions = {name: version(name) for name in packages}
        return {"sweat-dashboard": VERSION, **versions, "Python": platform.python_version()}
