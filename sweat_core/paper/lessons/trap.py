"""Teach step 7: choosing words after looking makes a finding out of nothing.

Common words' associations from both corpora are pooled, shuffled and dealt to two made-up corpora.
That is exactly the test's null hypothesis, so every difference that it reports is a false alarm.
"""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.lessons import drawing
from sweat_core.reporting.style import GREY, Trace, axis, label
from sweat_core.stats.permutation import Values, permutation_p
from sweat_core.stats.score import Statistics, measure
from sweat_core.wording import counted, format_d, listing, p_equals

TOPIC_SIZE, REPEATS = 12, 200
_LOOKS = TOPIC_SIZE, 15, 20, 30, 50, 100, 300, 1000
_GRAMMAR = 150  # the commonest words, which make no topic


@dataclass(frozen=True, eq=False)
class Picking:
    alpha: float
    words: list[str]  # those looked at; the first ``size`` were picked
    dealt: Values  # a row a made-up corpus
    size: int
    statistics: Statistics
    false_alarms: int  # in REPEATS more rounds

    @property
    def reading(self) -> str:
        found, how = self.statistics, "chosen blind"
        if len(self.words) > self.size:
            how = f"picked from {len(self.words):,}"
        return (
            f"{counted(self.size, 'word')} {how}: {found.verdict(self.alpha)} (effect size "
            f"{format_d(found.effect_size)}, {p_equals(found.p_value, self.alpha)}). "
            f"In {REPEATS} more rounds, {self.false_alarms} gave a false finding "
            f"({100 * self.false_alarms / REPEATS:g}%; the threshold promises about "
            f"{100 * self.alpha:g}%)."
        )

    @property
    def topic(self) -> str:
        return f"The “topic”: {listing(self.words[: self.size], self.size)}."

    def figure(self) -> Figure:
        groups = [
            ("looked at", slice(self.size, None), {"color": GREY, "size": 7, "opacity": 0.6}),
            ("in the topic", slice(self.size), {"color": drawing.ALERT, "size": 12}),
        ]
        traces: list[Trace] = [
            {
                "mode": "markers",
                "name": name,
                "x": self.dealt[0, chosen].tolist(),
                "y": self.dealt[1, chosen].tolist(),
                "hovertext": [label(word) for word in self.words[chosen]],
                "hoverinfo": "text",
                "marker": marker,
            }
            for name, chosen, marker in groups
        ]
        ends = [1.1 * float(np.abs(self.dealt).max()) * sign for sign in (-1, 1)]
        equal = {"mode": "lines", "name": "same in both", "x": ends, "y": ends, "hoverinfo": "skip"}
        return drawing.figure(
            [equal | {"line": {"color": GREY, "dash": "dot"}}, *traces],
            height=drawing.HEIGHT - 50,
            xaxis=axis("association in made-up corpus 1", zeroline=True, showgrid=False),
            yaxis=axis("in made-up corpus 2", zeroline=True, showgrid=False),
        )


def looks(finding: PaperFinding) -> list[int]:
    """List how many words one can look at in these models. The fewest leaves nothing to choose."""
    available = len(_common_words(finding))
    return sorted({min(count, available) for count in _LOOKS})


def picking(finding: PaperFinding, looked_at: int, *, seed: int) -> Picking:
    """Pick from ``looked_at`` words those that lean most to one made-up corpus, and test them."""
    words, rng = _common_words(finding), np.random.default_rng(seed)
    pool = np.concatenate(
        [
            finding.vectors(side)._replace(topic=model.unit(words)).associations()
            for side, model in enumerate(finding.pair.models)
        ]
    )

    def deal() -> Values:
        dealt = rng.choice(pool, (2, looked_at), replace=False)
        return dealt[:, np.argsort(dealt[1] - dealt[0])]

    size, alpha, dealt = min(TOPIC_SIZE, looked_at), finding.study.alpha, deal()
    false_alarms = sum(permutation_p(*deal()[:, :size]).value <= alpha for _ in range(REPEATS))
    shown = [words[row] for row in rng.choice(len(words), looked_at, replace=False)]
    return Picking(alpha, shown, dealt, size, measure(*dealt[:, :size]), false_alarms)


def _common_words(finding: PaperFinding) -> list[str]:
    shared = finding.pair.shared
    skipped = min(_GRAMMAR, len(shared) // 10)
    return list(shared[skipped : skipped + _LOOKS[-1]])
