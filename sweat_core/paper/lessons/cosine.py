"""Teach step 1: two words are two arrows, and their cosine measures the angle between them."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.errors import SweatError
from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY, Trace, label
from sweat_core.words.matching import match, near_spellings

_OFFERED = 300  # words of each pole


@dataclass(frozen=True)
class Angle:
    words: tuple[str, str]
    names: tuple[str, str]
    cosines: tuple[float, float]  # in each corpus

    @property
    def reading(self) -> str:
        here, there = (f"{c:z.2f} in {n}" for c, n in zip(self.cosines, self.names, strict=True))
        return f"The cosine of “{self.words[0]}” and “{self.words[1]}” is {here} and {there}."

    def figure(self) -> Figure:
        """Draw the two words as arrows in each corpus, at their true angles."""
        width = 1.7 - min(0, *self.cosines)  # of one corpus's drawing, in arrow lengths
        return drawing.figure(
            [trace for side in (0, 1) for trace in self._arrows(side, side * width)],
            showlegend=False,
            hovermode=False,
            xaxis={"visible": False, "range": [1.4 - width, 1.4 + width]},
            yaxis={"visible": False, "range": [-0.7, 1.3], "scaleanchor": "x"},
            margin={"l": 0, "r": 0, "t": 10, "b": 0},
        )

    def _arrows(self, side: int, start: float) -> list[Trace]:
        cosine = self.cosines[side]
        angle = np.arccos(cosine)
        arc, colour = np.linspace(0, angle, 30), drawing.CORPUS_COLOURS[side]
        arrows = [
            {
                "mode": "lines+markers+text",
                "x": [start, start + np.cos(turn)],
                "y": [0, np.sin(turn)],
                "text": ["", label(word)],
                "textposition": position,
                "textfont": {"size": 20},
                "line": {"color": colour, "width": 4},
                "marker": {"symbol": "arrow", "angleref": "previous", "size": [0, 18]}
                | {"opacity": 1, "line": {"width": 0}},
            }
            for word, turn, position in zip(
                self.words, (0, angle), ("bottom center", "top center"), strict=True
            )
        ]
        bow = {"mode": "lines", "x": start + 0.35 * np.cos(arc), "y": 0.35 * np.sin(arc)}
        measured = f"{np.degrees(angle):.0f}°, cosine {cosine:z.2f}"
        caption = {"mode": "text", "x": [start + 0.45], "y": [-0.45], "textfont": {"size": 17}}
        return [
            bow | {"line": {"color": GREY}},
            *arrows,
            caption | {"text": [f"<b>{label(self.names[side])}</b><br>{measured}"]},
        ]


def angle(finding: PaperFinding, word: str, other: str) -> Angle:
    forms = [_forms(finding, one) for one in (word, other)]
    here, there = (
        float(np.clip(np.dot(*model.unit(spelled[side] for spelled in forms)), -1, 1))
        for side, model in enumerate(finding.pair.models)
    )
    return Angle((word, other), finding.study.names, (here, there))


def choices(finding: PaperFinding) -> list[str]:
    """List words to start from: the topic's, then the poles'."""
    poles = (*finding.pole_a.words[:_OFFERED], *finding.pole_b.words[:_OFFERED])
    return list(dict.fromkeys([*finding.topic.words, *poles]))


def _forms(finding: PaperFinding, word: str) -> tuple[str, str]:
    here, there = match(finding.pair, word.strip())
    if here is None or there is None:
        near = near_spellings(finding.pair, word)
        raise SweatError(
            f"“{word}” is not in both models. Try {' or '.join(near) or 'a commoner word'}."
        )
    return here, there
