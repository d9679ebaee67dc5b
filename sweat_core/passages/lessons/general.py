"""Teach step 5: the gap at a topic, less the gap everywhere."""

from dataclasses import dataclass

from plotly.graph_objects import Figure

from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.lessons.drawing import difference_axis, intervals
from sweat_core.passages.lessons.subject import on_word, tested
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY
from sweat_core.stats.verdict import Verdict


@dataclass(frozen=True, eq=False)
class Beyond:
    finding: PassageFinding

    @property
    def reading(self) -> str:
        difference, general, beyond = tested(self.finding)[1].gap
        gap = f"The gap at “{self.finding.name}” is {difference.value:z.2f}"
        if not general:
            return f"{gap}. One group or both speak of little else, so nothing is taken off."
        meaning = {
            Verdict.INCONCLUSIVE: "But the test is inconclusive, so that shows nothing yet",
            Verdict.NO_DIFFERENCE: "The gap itself could be chance, so nothing special is shown",
            Verdict.GENERAL_DIFFERENCE: "That is not clearly more, so it is a general difference",
        }.get(self.finding.verdict, "That is more than chance, so it is special")
        return (
            f"{gap}, and {general.value:z.2f} elsewhere, which leaves about {beyond.value:z.2f}. "
            f"{meaning}."
        )

    def figure(self) -> Figure:
        difference, general, beyond = tested(self.finding)[1].gap
        rows = {f"at “{self.finding.name}”": difference}
        rows |= {"elsewhere": general, "beyond general tone": beyond} if general else {}
        colours = GREY, GREY, drawing.CORPUS_COLOURS[0]
        return intervals(rows, colours[: len(rows)], difference_axis(self.finding.study))


def beyond(finding: PassageFinding, word: str | None = None) -> Beyond:
    """Set the gap at the topic, or at a word in its place, against general tone."""
    if word and not (finding := on_word(finding, word)).statistics:
        raise SweatError(str(finding.untested))
    return Beyond(finding)
