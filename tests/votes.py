"""A toy yardstick with only what the interface requires: no vectors, and no tones of words."""

from dataclasses import dataclass

import jinja2
import numpy as np

from sweat_core.corpus.sentences import sentence_bounds
from sweat_core.publishing.templates import TEMPLATES
from sweat_core.yardsticks.interface import About, Question, Scale, Scorer, Spans, Yardstick
from sweat_core.yardsticks.kinds import KINDS
from sweat_core.yardsticks.scales import BOUNDED
from tests.opinions import BAD, GOOD

TEMPLATE = """
{% macro brief() %}Each sentence cast one vote.{% endmacro %}
{% macro full() %}A sentence voted for the pole of which it has more words.{% endmacro %}
{% macro limits() %}A vote has no degrees.{% endmacro %}
"""


@dataclass(frozen=True)
class VoteScorer(Scorer):
    question: Question

    @property
    def sampling(self):
        return self.question.sampling

    def passages(self, prepared, spans):
        return Spans(*sentence_bounds(prepared, *spans))

    def score(self, prepared, spans, topic=None):
        a, b = (np.isin(prepared.corpus.words, pole) * 1.0 for pole in self.question[:2])
        running = np.append(0, (a - b)[prepared.corpus.tokens].cumsum())
        starts, stops = self.passages(prepared, spans)
        return np.sign(running[stops] - running[starts])

    def scale(self, prepared, documents):
        return Scale()

    def general_sums(self, prepared, stretches):
        places = np.arange(len(prepared.corpus.tokens))
        running = np.append(0, (self.score(prepared, Spans(places, places + 1)) + 1j).cumsum())
        return running[stretches.stops] - running[stretches.starts]


class Vote(Yardstick):
    kind, uses_window = "vote", False
    about = About("A vote", "each sentence's vote", "all count alike", "degrees", BOUNDED)

    def scorer(self, prepared, question):
        return VoteScorer(question)


def register(monkeypatch):
    monkeypatch.setitem(KINDS, "vote", Vote())
    own = jinja2.DictLoader({"yardsticks/vote.html": TEMPLATE})
    monkeypatch.setattr(TEMPLATES, "loader", jinja2.ChoiceLoader([own, TEMPLATES.loader]))


def opinions_in_sentences():
    """North praises taxes in 36 texts of 40, and south in 8. Both are divided on roads."""
    rng = np.random.default_rng(0)
    return [
        {
            "text": f"To me the {'tax' if at % 2 else 'levy'} seems "
            f"{rng.choice(GOOD if at < praising else BAD)}. "
            f"We took a {rng.choice(GOOD + BAD)} road from {group} town {at} to the next one. "
            "Then it rained for a week and nobody left the house at all.",
            "group": group,
            "year": str(1990 + at % 10),
        }
        for group, praising in (("north", 36), ("south", 8))
        for at in range(40)
    ]
