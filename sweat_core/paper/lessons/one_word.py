"""Teach step 2: where one word lies between the two poles."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import POLE_COLOURS, axis, named_rows
from sweat_core.stats.permutation import TIE, Values

_DRAWN = 1500  # words of each pole; the means are of all


@dataclass(frozen=True, eq=False)
class Leaning:
    finding: PaperFinding
    word: str
    side: int
    cosines: tuple[Values, Values]  # to each word of each pole
    span: tuple[float, float]  # of the cosines in both corpora, so that the axis stays put

    @property
    def association(self) -> float:
        position = self.finding.topic.words.index(self.word)
        return float(self.finding.observed.associations[self.side, position])

    @property
    def reading(self) -> str:
        study, (to_a, to_b) = self.finding.study, (one.mean() for one in self.cosines)
        pole = f"“{study.pole_names[self.association < 0]}”"
        return (
            f"In {study.names[self.side]}, the association of “{self.word}” is "
            f"{to_a:z.3f} − {f'({to_b:z.3f})' if to_b < 0 else f'{to_b:.3f}'} ≈ "
            f"{self.association:+z.3f}: it leans "
            f"{pole if abs(self.association) > TIE else 'neither way'}."
        )

    def figure(self) -> Figure:
        traces = []
        for row, (pole, colour) in enumerate(zip(self.finding.sets[1:], POLE_COLOURS, strict=True)):
            cosines, every = self.cosines[row], slice(None, None, len(pole.kept) // _DRAWN + 1)
            traces += [
                drawing.dots(cosines[every], row, pole.words[every], color=colour),
                drawing.mean_mark(cosines, row, colour),
            ]
        return drawing.figure(
            traces,
            xaxis=axis("cosine to each pole word", range=self.span, zeroline=False, showgrid=True),
            yaxis=named_rows([f"{name} words" for name in self.finding.study.pole_names]),
        )


def leaning(finding: PaperFinding, word: str, side: int) -> Leaning:
    position = finding.topic.words.index(word)
    both = [
        (vectors.pole_a @ vectors.topic[position], vectors.pole_b @ vectors.topic[position])
        for vectors in map(finding.vectors, (0, 1))
    ]
    everything = np.concatenate([*both[0], *both[1]])
    span = float(everything.min() - 0.05), float(everything.max() + 0.05)
    return Leaning(finding, word, side, both[side], span)
