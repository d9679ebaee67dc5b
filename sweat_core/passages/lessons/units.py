"""Teach step 3: mentions that share a source are not so many witnesses."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.lessons.drawing import difference_axis, intervals
from sweat_core.passages.lessons.subject import compared_units, tested
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY
from sweat_core.stats.regression import Estimate
from sweat_core.wording import counted, p_equals

REPEATS = 1, 2, 5, 10, 100


@dataclass(frozen=True, eq=False)
class Repeated:
    finding: PassageFinding
    times: int
    mentions: int
    units: int
    by_mention: Estimate  # as if each were independent

    @property
    def by_unit(self) -> Estimate:
        """Return the clustered estimate, which repeating every mention does not change."""
        return tested(self.finding)[1].gap.difference

    @property
    def reading(self) -> str:
        study = self.finding.study
        wrong, right = (
            p_equals(one.p(study.alternative), study.alpha)
            for one in (self.by_mention, self.by_unit)
        )
        mentions, units = (
            counted(self.mentions, "mention"),
            counted(self.units, unit_name(self.finding)),
        )
        if self.times == 1:
            return (
                f"{mentions} come from {units}. Counting mentions gives {wrong}, and the test "
                f"{right}."
            )
        return (
            f"Now {mentions} come from the same {units}. Counting mentions gives {wrong} from "
            f"nothing new. The test still gives {right}."
        )

    def figure(self) -> Figure:
        rows = {"counting mentions": self.by_mention, "the test": self.by_unit}
        return intervals(rows, (drawing.ALERT, GREY), difference_axis(self.finding.study))


def repeated(finding: PassageFinding, times: int) -> Repeated:
    """Run Welch's t test with every mention counted ``times`` over, to set beside the real test."""
    (measured, _), design = tested(finding), finding.design
    documents = measured.mentions.documents
    tones = measured.mentions.tones
    first, second = (tones[design.group_of[documents] == group] for group in finding.compared)
    degrees = times * np.array([len(first), len(second)]) - 1
    variances = np.array([first.var(), second.var()]) / degrees
    by_mention = Estimate(
        float(first.mean() - second.mean()),
        float(np.sqrt(variances.sum())),
        float(variances.sum() ** 2 / (variances**2 / degrees).sum()),
    )
    mentions, units = times * (len(first) + len(second)), len(compared_units(finding))
    return Repeated(finding, times, mentions, units, by_mention)
