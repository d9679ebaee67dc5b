"""Teach step 4: the scores that chance gives, and where the observed one falls among them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from plotly.graph_objects import Figure

from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY, Trace, axis, label, named_rows
from sweat_core.stats.permutation import TIE, Values, sample_scores
from sweat_core.wording import p_equals

COUNTS = 1, 10, 100, 1000, 10_000
_BINS = 20  # on each side of zero


@dataclass(frozen=True, eq=False)
class ChanceScores:
    finding: PaperFinding
    piles: NDArray[np.intp]  # the first shuffle: 0 or 1 for each word of each corpus
    scores: Values

    @property
    def observed(self) -> float:
        first, second = self.finding.observed.associations
        return float(first.sum() - second.sum())

    @property
    def extreme(self) -> NDArray[np.bool_]:
        match self.finding.study.alternative:
            case "greater":
                return self.scores >= self.observed - TIE
            case "less":
                return self.scores <= self.observed + TIE
        return np.abs(self.scores) >= abs(self.observed) - TIE

    @property
    def reading(self) -> str:
        study, statistics = self.finding.study, self.finding.statistics
        assert statistics
        way = {"two-sided": "as far from 0 as", "greater": "as high as", "less": "as low as"}
        tally = f"{self.extreme.sum():,} of {len(self.scores):,} shuffles scored"
        if len(self.scores) == 1:
            tally = (
                f"This shuffle scored {self.scores[0]:z.3f}{',' if self.extreme[0] else ', not'}"
            )
        return (
            f"{tally} {way[study.alternative]} the real {self.observed:z.3f}. The test "
            f"{'counts all' if statistics.exact else 'draws'} {statistics.splits:,}"
            f"{' possible splits' if statistics.exact else ''}, and gives "
            f"{p_equals(statistics.p_value, study.alpha)}."
        )

    def deal(self) -> Figure:
        """Draw the first shuffle. Each dot keeps the colour of the corpus that it is from."""
        study, values = self.finding.study, self.finding.observed.associations
        traces = [
            drawing.dots(
                values[side],
                self.piles[side].astype(float),
                self.finding.topic.words,
                **drawing.corpus_marker(side),
            )
            | {"name": f"from {label(name)}", "showlegend": True}
            for side, name in enumerate(study.names)
        ]
        totals = (values[self.piles == pile].sum() for pile in (0, 1))
        return drawing.figure(
            traces,
            height=140,
            margin={"l": 10, "r": 10, "t": 30, "b": 0},
            xaxis=axis(showticklabels=False, showgrid=False, zeroline=True),
            yaxis=named_rows([f"pile {n}: sum {t:+z.3f}" for n, t in enumerate(totals, start=1)]),
        )

    def figure(self) -> Figure:
        values = np.sort(self.finding.observed.associations, axis=None)
        spread = values.std() * np.sqrt(len(values))  # about that of the shuffles' scores
        reach = 1.05 * max(3.5 * spread, abs(self.observed), np.abs(self.scores).max(), 1e-6)
        edges = np.linspace(-reach, reach, 2 * _BINS + 1)
        bars: list[Trace] = [
            {
                "type": "bar",
                "x": (edges[1:] + edges[:-1]) / 2,
                "y": np.histogram(self.scores[chosen], edges)[0],
                "marker": {"color": colour},
                "hoverinfo": "y",
            }
            for chosen, colour in ((~self.extreme, GREY), (self.extreme, drawing.ALERT))
        ]
        return drawing.figure(
            bars,
            height=drawing.HEIGHT - 155,
            barmode="stack",
            bargap=0.08,
            showlegend=False,
            margin={"l": 10, "r": 10, "t": 28, "b": 10},
            xaxis=axis("score of a shuffle: pile 1 − pile 2", range=[-reach, reach]),
            yaxis=axis("shuffles", showticklabels=len(self.scores) > 10),
        ).add_vline(
            self.observed,
            line={"color": drawing.ALERT, "width": 3},
            opacity=1,
            annotation={"text": "<b> real score </b>", "font": {"size": 15}},
            annotation_position="top left" if self.observed > 0 else "top right",
        )


def shuffles(finding: PaperFinding, count: int, *, seed: int) -> ChanceScores:
    values, rng = finding.observed.associations, np.random.default_rng(seed)
    piles = rng.permutation(np.repeat([0, 1], values.shape[1])).reshape(values.shape)
    score = values[piles == 0].sum() - values[piles == 1].sum()
    rest = sample_scores(values[0], values[1], count - 1, rng=rng)
    return ChanceScores(finding, piles, np.append(score, rest))
