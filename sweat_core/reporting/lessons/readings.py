"""Word a verdict whose numbers the learner can move, for both courses."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from sweat_core.reporting.finding import AnyFinding, Outcome
from sweat_core.reporting.verdicts import in_words
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import p_equals

AnyOutcome = TypeVar("AnyOutcome", bound=Outcome)


@dataclass(frozen=True, eq=False)
class Moved(ABC, Generic[AnyFinding, AnyOutcome]):
    """Hold a finding with other statistics. Until they are moved, its own doubts count."""

    finding: AnyFinding
    statistics: AnyOutcome
    moved: bool

    @abstractmethod
    def explained(self, alpha: float) -> tuple[str, dict[Verdict, str]]:
        """Word the size of the gap, and the reason for each verdict."""

    @property
    def verdict(self) -> Verdict:
        return self.statistics.verdict(self.finding.study.alpha)

    @property
    def reading(self) -> str:
        alpha, found, p = self.finding.study.alpha, self.finding.doubts, self.statistics.p_value
        size, reasons = self.explained(alpha)
        numbers = f"{size}, {p_equals(p, alpha)}"
        if found and not self.moved:
            return f"The real data: {numbers}. Inconclusive, whatever p is: {found[0].brief}."
        what_if = "What if" + ", with no doubt in the way" * bool(found)
        case, words = what_if if self.moved else "The real data", in_words(self.verdict, p)
        return f"{case}: {numbers}. {words.capitalize()}: {reasons[self.verdict]}."
