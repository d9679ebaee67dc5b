"""Teach step 6: move the groups' tones, to see what makes a difference and what polarization."""

from dataclasses import replace

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.fit import Comparison
from sweat_core.passages.general import Gap
from sweat_core.passages.lessons.drawing import intervals
from sweat_core.passages.lessons.subject import tested
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.lessons.readings import Moved
from sweat_core.stats.verdict import Verdict


class MovedTones(Moved[PassageFinding, Comparison]):
    def explained(self, alpha: float) -> tuple[str, dict[Verdict, str]]:
        return f"a gap of {self.statistics.score:z.2f}", {
            Verdict.NO_DIFFERENCE: f"p is above {alpha:g}, wherever the groups lie",
            Verdict.GENERAL_DIFFERENCE: "beyond chance, but not clearly beyond general tone",
            Verdict.DIFFERENCE: "beyond chance, but the intervals are not on opposite sides of 0",
            Verdict.POLARIZATION: "beyond chance, and the intervals are on opposite sides of 0",
        }

    def figure(self) -> Figure:
        study, tones = self.finding.study, self.statistics.tones
        edge = 1.1 * max(1.5 * tone_reach(self.finding), *(np.abs(t.interval).max() for t in tones))
        axis = drawing.association_axis(study, "tone", range=[-edge, edge])
        return intervals(dict(zip(study.names, tones, strict=True)), drawing.CORPUS_COLOURS, axis)


def tone_reach(finding: PassageFinding) -> float:
    """Give the size of a move that can reach each of the verdicts."""
    statistics = tested(finding)[1]
    ends = [np.abs(tone.interval).max() for tone in statistics.tones]
    beyond = abs(statistics.gap.beyond.value) + 2 * np.ptp(statistics.gap.beyond.interval)
    return float(np.ceil(10 * max(sum(ends), beyond)) / 10)


def moved_tones(finding: PassageFinding, *, shift: float, gap: float) -> MovedTones:
    """Add ``shift`` to both tones, and take them ``gap`` further apart."""
    old = tested(finding)[1]
    more = gap if old.score >= 0 else -gap
    first, second = (
        replace(tone, value=float(tone.value + shift + half))
        for tone, half in zip(old.tones, (more / 2, -more / 2), strict=True)
    )
    difference, beyond = (
        replace(one, value=one.value + more) for one in (old.gap.difference, old.gap.beyond)
    )
    new = replace(old, tones=(first, second), gap=Gap(difference, old.gap.general, beyond))
    return MovedTones(finding, new, moved=bool(shift or gap))
