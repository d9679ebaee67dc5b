"""Teach step 6: what the filters take out of the poles, and what that does to the result."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.paper.analysis import PaperFinding, analyse
from sweat_core.paper.model_prose import pair_cautions
from sweat_core.paper.prose import filter_reason
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY, Trace, axis
from sweat_core.wording import format_d, p_equals
from sweat_core.words.refinement import Candidate, Status

_COLOURS = {
    Status.KEPT: drawing.CORPUS_COLOURS[1],
    Status.UNSTABLE: drawing.ALERT,
    Status.RARE: GREY,
}
_HATCHED = {"shape": "/", "fillmode": "overlay"}  # for those who see red and green alike
_BIN = 0.25  # Zipf


@dataclass(frozen=True, eq=False)
class Filtered:
    finding: PaperFinding  # with the filters that are being tried

    def with_status(self, status: Status) -> list[Candidate]:
        poles = self.finding.pole_a, self.finding.pole_b
        return [one for pole in poles for one in pole.candidates if one.status is status]

    @property
    def reading(self) -> str:
        finding, statistics = self.finding, self.finding.statistics
        kept, rare, unstable = (
            len(self.with_status(f)) for f in (Status.KEPT, Status.RARE, Status.UNSTABLE)
        )
        result = "That leaves too few to test."
        if statistics:
            d, p = format_d(statistics.effect_size), statistics.p_value
            result = f"Effect size {d}, {p_equals(p, finding.study.alpha)}."
        return f"Pole words: {kept:,} kept, {rare:,} too rare, {unstable:,} unstable. {result}"

    @property
    def examples(self) -> str:
        """Describe the commonest unstable words, or say why there are none to show."""
        pair, study = self.finding.pair, self.finding.study
        commonest = sorted(self.with_status(Status.UNSTABLE), key=lambda one: -one.commonness)[:2]
        told = [f"“{one.word}” is {filter_reason(one, study.names)}." for one in commonest]
        return " ".join([*told, *map(str, pair_cautions(pair, study))])

    def figure(self) -> Figure:
        edges = np.arange(0, 9 + _BIN, _BIN)
        values = {
            status: [one.commonness for one in self.with_status(status)] for status in _COLOURS
        }
        bars: list[Trace] = [
            {
                "type": "bar",
                "name": str(status),
                "x": edges[1:] - _BIN / 2,
                "y": np.histogram(values[status], edges)[0],
                "marker": {
                    "color": colour,
                    "pattern": _HATCHED if status is Status.UNSTABLE else {},
                },
                "hoverinfo": "y+name",
            }
            for status, colour in _COLOURS.items()
        ]
        lowest = min([3.0, *(value for some in values.values() for value in some)])
        highest = max([7.0, *(value for some in values.values() for value in some)])
        return drawing.figure(
            bars,
            height=drawing.HEIGHT - 50,
            barmode="stack",
            bargap=0.08,
            xaxis=axis(
                "← rare · Zipf frequency · common →",
                range=[lowest - _BIN, highest + _BIN],
            ),
            yaxis=axis("pole words"),
        ).add_vline(self.finding.min_zipf, line={"color": GREY, "dash": "dash"}, opacity=1)


def filtered(finding: PaperFinding, *, min_zipf: float, stability: bool) -> Filtered:
    """Run the test of a finding's only topic again under these filters."""
    study = finding.study.with_filters(min_zipf=min_zipf, stability=stability, typed_poles=True)
    return Filtered(analyse(finding.pair, study)[0])
