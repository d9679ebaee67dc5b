"""A topic's scores do not depend on the topics that were scored before it."""

import numpy as np
import pytest

from sweat_core.passages import rescoring
from sweat_core.passages.mentions import locate
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.words import POLES
from tests.passages.test_all_terms import TERMS, untidy


@pytest.mark.parametrize("yardstick", [GRADED, POLES], ids=lambda one: one.kind)
def test_edits_give_the_scores_of_a_fresh_start_and_score_less(monkeypatch, yardstick):
    monkeypatch.setattr(rescoring, "_MANY", 1)
    finding, rng = untidy(0, yardstick, ""), np.random.default_rng(0)
    prepared, scorer = finding.passages.prepared, finding.measured.scorer
    score, scored, total, terms = type(scorer).score, [], 0, {"road"}

    def counting(self, prepared, spans, topic):
        scored.append(len(spans.starts))
        return score(self, prepared, spans, topic)

    monkeypatch.setattr(type(scorer), "score", counting)
    for _ in range(60):
        terms = {"road"} | terms ^ {str(rng.choice(TERMS))}
        spans = locate(prepared, finding.design, sorted(terms)).spans
        again = rescoring.topic_scores(prepared, scorer, spans)
        assert again == pytest.approx(score(scorer, prepared, spans, spans), nan_ok=True)
        total += len(again)
    assert 0 < sum(scored) < total / 2
