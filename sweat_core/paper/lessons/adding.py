"""Teach step 3: add up the topic's associations in each corpus."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY, Trace, axis, label
from sweat_core.stats.permutation import Values
from sweat_core.wording import counted

_NAMED = 25  # words along the axis


@dataclass(frozen=True, eq=False)
class Sums:
    finding: PaperFinding
    count: int  # of words added so far
    running: Values  # a row a corpus; column k is the sum of the first k words

    @property
    def gap(self) -> float:
        return float(self.running[0, self.count] - self.running[1, self.count])

    @property
    def reading(self) -> str:
        (first, second), (here, there) = self.finding.study.names, self.running[:, self.count]
        whole = self.count == len(self.finding.topic.kept)
        return (
            f"After {counted(self.count, 'word')}, the sum is {here:+z.3f} in {first} and "
            f"{there:+z.3f} in {second}. "
            f"{'The gap is the SWEAT score:' if whole else 'The gap so far is'} {self.gap:z.3f}."
        )

    def figure(self) -> Figure:
        study, words = self.finding.study, [label(word) for word in self.finding.topic.words]
        gap: Trace = {
            "mode": "lines",
            "name": f"gap {self.gap:z.3f}",
            "x": [self.count] * 2,
            "y": self.running[:, self.count].tolist(),
            "line": {"color": GREY, "width": 4, "dash": "dot"},
            "hoverinfo": "skip",
        }
        lines: list[Trace] = [
            {
                "mode": "lines+markers" if len(words) <= _NAMED else "lines",
                "name": label(name),
                "y": self.running[side, : self.count + 1].tolist(),
                "text": ["", *words[: self.count]],
                "hovertemplate": "<b>%{text}</b>: sum %{y:+.3f}<extra></extra>",
                "line": {"color": drawing.CORPUS_COLOURS[side], "width": 3},
                "marker": drawing.corpus_marker(side) | {"size": 9},
            }
            for side, name in enumerate(study.names)
        ]
        named = {"tickvals": list(range(1, len(words) + 1)), "ticktext": words}
        low, high = self.running.min(), self.running.max()
        margin = 0.08 * (high - low) or 0.1
        return drawing.figure(
            [*lines, gap],
            xaxis=axis(range=[-0.3, len(words) * 1.02 + 0.3], showgrid=False, zeroline=False)
            | (named if len(words) <= _NAMED else {"title": {"text": "words added"}}),
            yaxis=drawing.association_axis(study, "sum", range=[low - margin, high + margin]),
        )


def sums(finding: PaperFinding, count: int) -> Sums:
    running = np.cumulative_sum(finding.observed.associations, axis=1, include_initial=True)
    return Sums(finding, count, running)
