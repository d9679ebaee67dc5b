"""Terms that are fitted together get the numbers that each would get alone."""

from dataclasses import replace

import numpy as np
import pytest

from sweat_core.corpus.grouping import GroupOf
from sweat_core.passages import all_terms, tally
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.measuring import measure
from sweat_core.passages.mentions import locate
from sweat_core.passages.search import scan
from sweat_core.study.value import YardstickRef
from sweat_core.yardsticks import words
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.interface import Scorer, Spans
from tests.opinions import study_on, texts_of

WORDS = ["good", "bad", "not", "ha", "tax", "road.", "but", *(f"w{n}" for n in range(40))]
TERMS = ["ha", "ha ha", "tax", "ha tax", "road", "lone", *WORDS[7::3]]


def untidy(seed, yardstick, cluster):
    """Texts of all lengths, some of them copies or in no group, by speakers of both groups."""
    rng = np.random.default_rng(seed)
    chances = np.append([9, 9, 4, 28, 6, 5, 2], np.linspace(3, 0.05, 40))
    texts = [
        " ".join(rng.choice(WORDS, rng.choice([1, 4, 30, 200]), p=chances / chances.sum()))
        for _ in range(90)
    ]
    rows = [
        {"text": text, "group": rng.choice(["a", "b", ""], p=[0.5, 0.4, 0.1]), "speaker": speaker}
        for text in [*texts, *texts[:15]]
        for speaker in [str(rng.choice(["", *"cdefghijklmnopqrstuv"]))]
    ]
    texts = texts_of([*rows, {"text": "lone good", "group": "", "speaker": ""}])
    options = {"cluster": cluster, "window": 4, "yardstick": YardstickRef(yardstick.kind)}
    study = study_on(texts, [("tax",)], (("good",), ("bad", "w1 w2")), **options)
    grouping = replace(study.texts.grouping, groups=(GroupOf(("a",)), GroupOf(("b",))))
    study = replace(study, texts=replace(study.texts, grouping=grouping))
    return compare(Passages(texts, yardstick), study)[0]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cluster", ["", "speaker"])
@pytest.mark.parametrize("yardstick", [GRADED, words.POLES], ids=lambda one: one.kind)
def test_each_term_has_the_gap_of_its_own_fit(monkeypatch, yardstick, cluster, seed):
    monkeypatch.setattr(tally, "_BLOCK", [1, 90, 700, 10**6][seed])
    monkeypatch.setattr(all_terms, "_AT_ONCE", [8, 3, 1, 5][seed])
    finding, pair = untidy(seed, yardstick, cluster), [(0, 1), (1, 0)][seed % 2]
    prepared, design, baseline = (
        finding.passages.prepared,
        finding.design,
        finding.measured.baseline,
    )
    together = {one.term: one for one in scan(prepared, baseline.scorer, design, TERMS, pair)}
    fits = {
        term: measure(prepared, baseline, locate(prepared, design, [term])).fit() for term in TERMS
    }
    alone = {term: gap for term, fit in fits.items() if (gap := fit.gap(*pair))}
    assert together.keys() == alone.keys() > {"ha ha", "tax"}
    assert {gap.general is None for gap in alone.values()} == {True, False}
    for term, gap in alone.items():
        assert together[term].units == tuple(fits[term].units)
        assert together[term].mentions == tuple(group.mentions for group in fits[term].groups)
        for mine, theirs in zip(together[term].gap, gap, strict=True):
            # The regression corrects a cluster of slight leverage row by row, so not quite exactly.
            assert (mine and mine.interval) == pytest.approx(theirs and theirs.interval, abs=1e-4)
            assert (mine and mine.value) == pytest.approx(theirs and theirs.value, abs=1e-10)


@pytest.mark.parametrize("yardstick", [GRADED, words.POLES], ids=lambda one: one.kind)
def test_scoring_terms_apart_is_scoring_each_by_itself(monkeypatch, yardstick):
    monkeypatch.setattr(words, "_SPANS", 50)
    finding = untidy(7, yardstick, "")
    prepared, scorer = finding.passages.prepared, finding.measured.scorer
    each = [locate(prepared, finding.design, [term]).spans for term in TERMS]
    spans = Spans(*np.concatenate(each, axis=1))
    term_of = np.arange(len(each)).repeat([len(one.starts) for one in each])
    slow = Scorer.score_apart(scorer, prepared, spans, term_of)
    assert scorer.score_apart(prepared, spans, term_of) == pytest.approx(slow, nan_ok=True)
