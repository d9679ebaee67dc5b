"""Teach steps 1, 2 and 7 under the reader: how far a sentence supports each statement."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.lessons.drawing import word_bars
from sweat_core.passages.lessons.passage import picked
from sweat_core.passages.lessons.subject import tested
from sweat_core.passages.shares import sides
from sweat_core.yardsticks.reader import SentenceScorer, sentences_at


@dataclass(frozen=True, eq=False)
class Weighed:
    finding: PassageFinding
    text: str
    support: tuple[float, float]
    source: str = ""

    @property
    def reading(self) -> str:
        first, second = self.support
        a, b = (f"“{name}”" for name in self.finding.study.pole_names)
        side = ("neutral", a, b)[int(sides(np.array(first - second)))]
        return f"Its tone is {first:.2f} less {second:.2f}, or {first - second:+z.2f}: {side}."

    def figure(self) -> Figure:
        (first, second), (a, b) = self.support, self.finding.study.pole_names
        rows = [f"the “{a}” statement", f"the “{b}” statement", "tone"]
        figure = word_bars(self.finding.study, rows, [first, -second, first - second], "tone", 240)
        return figure.update_xaxes(range=[-1.25, 1.25])


def read_sentence(finding: PassageFinding, *, pole: int | None, number: int) -> Weighed:
    """Weigh the sentence of the mention that is `picked`."""
    scorer = tested(finding)[0].scorer
    assert isinstance(scorer, SentenceScorer)
    listed, row, source = picked(finding, pole, number)
    prepared, span = finding.passages.prepared, listed.mentions.spans.only(slice(row, row + 1))
    [(text, _)], ([first], [second]) = sentences_at(prepared, span), scorer.supports(prepared, span)
    return Weighed(finding, text, (float(first), float(second)), source)


def plain_sentences(finding: PassageFinding) -> list[str]:
    """Suggest praise, a negation, and a warm word that is about something else."""
    topic = finding.topic.words[0]
    return [
        f"I have always admired {topic}.",
        f"Nobody could call {topic} a success.",
        f"My wonderful sister asked me about {topic}.",
    ]


def hard_sentences(finding: PassageFinding) -> list[str]:
    """Suggest irony, a quotation, and a view that lies in the next sentence."""
    topic = finding.topic.words[0]
    return [
        f"Oh wonderful, more {topic}, just what we needed.",
        f"They keep telling us that they love {topic}.",
        f"Then there is {topic}.",
    ]
