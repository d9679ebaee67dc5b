"""Teach step 5: move the associations, to see what makes a difference and what polarization."""

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.lessons.readings import Moved
from sweat_core.reporting.style import named_rows
from sweat_core.stats.permutation import smallest_p
from sweat_core.stats.score import Statistics, measure
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import counted


class WhatIf(Moved[PaperFinding, Statistics]):
    def explained(self, alpha: float) -> tuple[str, dict[Verdict, str]]:
        why = {
            Verdict.NO_DIFFERENCE: f"p is above {alpha:g}, wherever the corpora lie",
            Verdict.GENERAL_DIFFERENCE: "the gap is beyond chance, but not beyond other words",
            Verdict.DIFFERENCE: "the gap is beyond chance, but both lean to the same pole",
            Verdict.POLARIZATION: "the gap is beyond chance, and they lean to opposite poles",
        }
        size = len(self.finding.topic.kept)
        if smallest_p(size, self.statistics.alternative) > alpha:
            why[Verdict.NO_DIFFERENCE] = f"with {counted(size, 'word')}, no gap can reach {alpha:g}"
        return f"score {self.statistics.score:z.3f}", why

    def figure(self) -> Figure:
        study, values = self.finding.study, self.statistics.associations
        traces = []
        for side, colour in enumerate(drawing.CORPUS_COLOURS):
            marker = drawing.corpus_marker(side)
            traces += [
                drawing.dots(values[side], side, self.finding.topic.words, **marker),
                drawing.mean_mark(values[side], side, colour),
            ]
        edge = 1.05 * max(1.6 * reach(self.finding), np.abs(values).max())
        return drawing.figure(
            traces,
            xaxis=drawing.association_axis(study, range=[-edge, edge]),
            yaxis=named_rows(list(study.names)),
        )


def reach(finding: PaperFinding) -> float:
    """Give the size of a move that takes every word to one side of zero."""
    return float(np.floor(np.abs(finding.observed.associations).max() * 10) + 1) / 10


def what_if(finding: PaperFinding, *, shift: float, gap: float) -> WhatIf:
    """Add ``shift`` to every association, and take the two means ``gap`` further apart."""
    first, second = finding.observed.associations + shift
    study, half = finding.study, gap / 2 if first.sum() >= second.sum() else -gap / 2
    statistics = measure(
        first + half, second - half, alternative=study.alternative, seed=study.seed
    )
    return WhatIf(finding, statistics.among(finding.placebo_scores()), moved=bool(shift or gap))
