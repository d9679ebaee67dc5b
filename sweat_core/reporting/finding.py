"""Define what a test gives for a topic.

Shared code reads this, and never asks which test it has.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Protocol, Self, TypeVar

from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.reporting import verdicts
from sweat_core.reporting.doubt import Caution, Doubt
from sweat_core.reporting.printed_number import PrintedNumber
from sweat_core.reporting.word_status import Reason, why_empty, word_cautions
from sweat_core.stats.permutation import Values, holm_of_tested
from sweat_core.stats.regression import Estimate
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import Study
from sweat_core.words.refinement import Candidate, Screened

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from sweat_core.reporting.checks.check import Check

Order = Literal["given", "contribution"]  # of a topic's words in a chart


class Outcome(Protocol):
    """Hold a test's statistics. A positive score leans more to pole A in the first corpus."""

    @property
    def score(self) -> float: ...

    @property
    def p_value(self) -> float: ...

    @property
    def special_p(self) -> float:
        """Return the p that there is a difference, and that it goes beyond the general one."""

    @property
    def sums(self) -> tuple[float, float]:
        """Return where each corpus leans. The score is the first less the second."""

    @property
    def associations(self) -> Values:
        """Return what each word adds to the `sums`: a row a corpus, a column a topic word."""

    @property
    def neutral(self) -> int | None:
        """Return the corpus that hardly leans either way, if only one does."""

    def verdict(self, alpha: float) -> Verdict: ...


@dataclass(frozen=True, eq=False)
class Finding(ABC):
    """Hold one topic's test. Its poles are the study's, less any word that they share with it.

    All its sentences are plain text, not Markdown, and use the user's own names.
    """

    test: ClassVar[str]  # "paper" or "passages", which also names its templates and its lessons
    size_name: ClassVar[str]
    is_corrected: ClassVar[bool] = False  # by a coded sample, which `retest` knows nothing of
    used_by: ClassVar[str]  # ends "Choose words that …"
    word_place: ClassVar[str]  # what `word_associations` gives for a word

    study: Study = field(repr=False)
    topic: Screened
    pole_a: Screened
    pole_b: Screened
    statistics: Outcome | None = field(default=None, kw_only=True)  # None if it was not tested
    holm_p: float | None = field(default=None, kw_only=True)  # None if no other topic was

    @property
    def name(self) -> str:
        """Return the topic's name, marked if a search found it in the texts that test it."""
        mark = " (found by search)" * (self.topic.wordset.searched == "all")
        return self.name_of(self.topic) + mark

    def name_of(self, screened: Screened) -> str:
        """Give what prose calls the topic or a pole."""
        if screened is not self.topic:
            return screened.wordset.name
        tested = (one.word for one in screened.candidates if self.is_tested(one))
        return self.study.shown_name(screened.wordset, next(tested, "") if self.statistics else "")

    def is_tested(self, candidate: Candidate) -> bool:
        return candidate.kept

    @property
    def sets(self) -> tuple[Screened, Screened, Screened]:
        return self.topic, self.pole_a, self.pole_b

    @property
    def has_words(self) -> bool:
        """Tell whether each set that the test needs has a word left."""
        return all(one.kept for one in self.sets)

    @property
    def alone(self) -> Study:
        """Return the study without its other topics, on which this one's numbers do not depend."""
        return replace(self.study, topics=(self.topic.wordset,), quotations=())

    @property
    def observed(self) -> Outcome:
        """Return the statistics, or raise an error that says why there are none."""
        if self.statistics is None:
            raise SweatError(str(self.untested))
        return self.statistics

    @property
    def verdict(self) -> Verdict:
        """Return the one verdict that pages, checks, lessons, exports and Python all report."""
        if self.statistics is None:
            return Verdict.NOT_TESTED
        return Verdict.INCONCLUSIVE if self.doubts else self.statistics.verdict(self.study.alpha)

    @property
    def headline(self) -> str:
        return verdicts.headline(self)

    @property
    def explanation(self) -> str:
        return verdicts.explanation(self)

    @property
    def brief(self) -> str:
        """Give the result in one line."""
        return verdicts.brief(self)

    def row(self, separator: str = ", ") -> dict[str, str | PrintedNumber]:
        """Give a row like those of the paper's Table 1, with rounded numbers."""
        cells = self.phrases.cells if self.statistics else {}
        return {"Topic": self.name, **cells, "Associations": verdicts.leanings(self, separator)}

    @property
    def untested(self) -> Caution:
        """Say why a finding without statistics has none."""
        empty = next((one for one in self.sets if not one.kept), self.topic)
        kind = "topic" if empty is self.topic else "pole"
        return why_empty(empty, kind, self.used_by, called=self.name_of(empty))

    @property
    def warnings(self) -> list[Caution]:
        """List all that a reader should know before believing the numbers, the gravest first."""
        return [*(one.caution for one in self.doubts), *self.cautions, *word_cautions(self)]

    @property
    def notes(self) -> list[Caution]:
        """List the warnings that the explanation does not already give."""
        if self.statistics is None:
            return self.warnings
        said = self.doubts[0].caution if self.doubts else self.phrases.hedge
        return [one for one in self.warnings if one != said]

    # Each test answers for the rest.

    @property
    @abstractmethod
    def doubts(self) -> list[Doubt]:
        """List the reasons why the test is inconclusive, starting with the one to mend first."""

    @property
    @abstractmethod
    def cautions(self) -> list[Caution]:
        """List the test's own warnings that fall short of a doubt."""

    @property
    @abstractmethod
    def phrases(self) -> verdicts.Phrases:
        """Give the test's part in the sentences and the table of a topic that was tested."""

    @property
    @abstractmethod
    def details(self) -> dict[str, str]:
        """Give the numbers behind a tested topic's row."""

    @property
    @abstractmethod
    def glossary(self) -> dict[str, str]:
        """Say what each heading of the table means."""

    @property
    @abstractmethod
    def size(self) -> float | None:
        """Return the gap in standard deviations, which `size_name` names."""

    @property
    def interval(self) -> tuple[float, float] | None:
        """Return the size's 95% interval, if the test gives one."""
        return None

    @property
    def beyond(self) -> Estimate | None:
        """Return the gap beyond general tone, if the test estimates that."""
        return None

    @property
    def texts(self) -> Texts | None:
        return None

    @property
    def beside(self) -> Finding | None:
        """Return another test of the same topic, if any, which does not change the verdict."""
        return None

    @property
    @abstractmethod
    def poles(self) -> list[Screened]:
        """Return the study's poles, before ambiguous words are set aside."""

    @abstractmethod
    def reasons(
        self, screened: Screened, *, quoting: bool = True
    ) -> Iterator[tuple[Candidate, Reason]]:
        """Pair each word of a set with why it counts or not.

        Without ``quoting``, no reason names another word of the texts.
        """

    def uses(self, candidate: Candidate) -> list[int]:
        """Count a word in each of the compared corpora, if that is known."""
        return list(candidate.uses or ())

    @property
    def set_aside(self) -> list[str]:
        """Say what else of the topic does not count, besides whole words."""
        return []

    @abstractmethod
    def bars(self, order: Order = "given") -> Figure:
        """Draw a bar a corpus, with a segment a word."""

    @abstractmethod
    def boxes(self, order: Order = "given") -> Figure:
        """Draw a panel a corpus, with a row a word."""

    @abstractmethod
    def checks(self) -> list[Check]:
        """Run the robustness checks. A topic that was not tested has none."""

    def answers(self) -> list[Check]:
        """Give the checks without their pictures, quickly if they were asked for before."""
        return [replace(check, draw=None) for check in self.checks()]

    @abstractmethod
    def retest(self, study: Study) -> Sequence[Finding]:
        """Test another study on the same texts or models."""

    @abstractmethod
    def renamed(self, study: Study) -> Self:
        """Give the same result for a study that differs only in the names of its groups."""

    @abstractmethod
    def with_run_models(self, run_models: Any) -> Finding:
        """Add all the models of the run to the finding's test on models, if it has one."""

    @property
    def quick(self) -> Finding:
        """Return the same topic by a measure that is quick enough to be retested many times."""
        return self

    @property
    @abstractmethod
    def basis(self) -> tuple[Hashable, ...]:
        """Return what `retest` depends on besides the study, with the texts or models first."""

    @abstractmethod
    def word_associations(self) -> Iterator[tuple[str, Values]]:
        """Name each corpus, with each topic word's association in it, or NaN if it has none."""

    @abstractmethod
    def pole_vectors(self) -> list[list[Values]]:
        """Give both poles' vectors in each of the test's spaces, with zeros for unknown words."""

    @property
    def rests_on_pole_vectors(self) -> bool:
        return True


AnyFinding = TypeVar("AnyFinding", bound=Finding)


def with_holm(findings: list[AnyFinding]) -> list[AnyFinding]:
    p_values = [one.statistics.p_value if one.statistics else None for one in findings]
    adjusted = holm_of_tested(p_values, fewest=2)
    return [replace(one, holm_p=p) for one, p in zip(findings, adjusted, strict=True)]
