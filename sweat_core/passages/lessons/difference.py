"""Teach step 4: the difference, and how its interval depends on the number of units."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.fit import Comparison, Fit
from sweat_core.passages.lessons.drawing import HEIGHT, interval
from sweat_core.passages.lessons.subject import compared_units, tested
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import named_rows
from sweat_core.reporting.verdicts import with_interval
from sweat_core.wording import counted, p_equals

_DRAWN = 300  # units of each group
_SIZES = 20, 50, 100, 200, 500, 1000


@dataclass(frozen=True, eq=False)
class Sample:
    finding: PassageFinding
    count: int
    fit: Fit
    statistics: Comparison

    @property
    def reading(self) -> str:
        study, difference = self.finding.study, self.statistics.gap.difference
        units = counted(self.count, unit_name(self.finding))
        return (
            f"With {'all' if self.count == sizes(self.finding)[-1] else 'only'} {units}, "
            f"{study.names[0]} less {study.names[1]} is {with_interval(difference)}, "
            f"{p_equals(self.statistics.p_value, study.alpha)}."
        )

    def figure(self) -> Figure:
        design, documents, traces = self.finding.design, self.fit.mentions.documents, []
        for side, group in enumerate(self.finding.compared):
            own = design.group_of[documents] == group
            _, unit_of = np.unique(design.unit_of[documents[own]], return_inverse=True)
            counts = np.bincount(unit_of)
            every = slice(None, None, len(counts) // _DRAWN + 1)
            means = (np.bincount(unit_of, self.fit.mentions.tones[own]) / counts)[every]
            hover = [counted(count, "mention") for count in counts[every].tolist()]
            marker = drawing.corpus_marker(side) | {"opacity": 0.45}
            traces += [
                drawing.dots(means, np.full(len(means), side + 0.2), hover, **marker),
                interval(self.statistics.tones[side], side - 0.15, drawing.CORPUS_COLOURS[side]),
            ]
        ends = [end for tone in self.statistics.tones for end in tone.interval]
        edge = 1.2 * max(_spread(self.finding), *map(abs, ends))
        return drawing.figure(
            traces,
            height=HEIGHT + 30,
            xaxis=drawing.association_axis(self.finding.study, "tone", range=[-edge, edge]),
            yaxis=named_rows(list(self.finding.study.names)),
        )


def sizes(finding: PassageFinding) -> list[int]:
    """List numbers of units to try, up to all that there are."""
    total = len(compared_units(finding))
    return sorted({round(0.75 * total), total, *(size for size in _SIZES if size < total)})


def sample(finding: PassageFinding, count: int, *, seed: int) -> Sample:
    """Run the test on ``count`` of the two groups' units. Those of other groups stay."""
    (measured, whole), units = tested(finding), compared_units(finding)
    unused = np.random.default_rng(seed).permutation(units)[count:]
    mentions = measured.mentions
    kept = ~np.isin(finding.design.unit_of[mentions.documents], unused)
    fit = measured.fit(kept)
    first, second = finding.compared
    if not (statistics := fit.comparison(first, second, whole.alternative)):
        raise SweatError(
            f"In this draw a group has under {FEWEST_UNITS} {unit_name(finding)}s to compare, so "
            "there is no test. Draw again, or use more."
        )
    return Sample(finding, count, fit, statistics)


def _spread(finding: PassageFinding) -> float:
    """Say how far from 0 nearly all the units lie, so that the axis stays put between draws."""
    measured, _ = tested(finding)
    _, unit_of = np.unique(finding.design.unit_of[measured.mentions.documents], return_inverse=True)
    means = np.bincount(unit_of, measured.mentions.tones) / np.bincount(unit_of)
    return float(np.quantile(np.abs(means), 0.98))
