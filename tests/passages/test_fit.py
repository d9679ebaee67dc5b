"""The test by passages against plain loops and statsmodels, and what must leave it unchanged."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from sweat_core.errors import SweatError
from sweat_core.models.embedding import Embedding
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.stats.verdict import Verdict
from sweat_core.words.refinement import Status
from sweat_core.yardsticks import words as tones
from sweat_core.yardsticks.vectors import automatic, from_model
from sweat_core.yardsticks.words import POLES
from tests.opinions import BAD, GOOD, ROADS, TAXES, findings_on, opinions, study_on, texts_of

SIGNS = dict.fromkeys(GOOD, 1) | dict.fromkeys(BAD, -1)


def by_hand(rows, topic, tone=lambda word: SIGNS.get(word, 0), window=12):
    """A row a mention, and a row a document."""
    documents = [re.findall(r"\w+", row["text"].lower()) for row in rows]
    counts = Counter(word for words in documents for word in words)
    weight = {word: 0.001 / (0.001 + count / counts.total()) for word, count in counts.items()}

    def passage(words, start, stop, skipped):
        near = [
            w
            for i, w in enumerate(words)
            if start - window <= i < stop + window and i not in skipped
        ]
        return np.average([tone(w) for w in near], weights=[weight[w] for w in near])

    every = [[passage(w, i, i + 1, {i}) for i in range(len(w))] for w in documents]
    mean, deviation = np.mean(np.concatenate(every)), np.std(np.concatenate(every))
    mentions, general = [], []
    for row, words in zip(rows, documents, strict=True):
        uses = [
            (term, i, i + len(term.split()))
            for term in topic
            for i in range(len(words))
            if words[i : i + len(term.split())] == term.split()
        ]
        skipped = {i for _, start, stop in uses for i in range(start, stop)}
        for term, start, stop in uses:
            scaled = (passage(words, start, stop, skipped) - mean) / deviation
            mentions.append(row | {"term": term, "tone": scaled, "size": 1})
        near = {i for _, start, stop in uses for i in range(start - window, stop + window)}
        if size := len(set(range(len(words))) - near):
            rest = (passage(words, 0, len(words), near) - mean) / deviation
            general.append(row | {"tone": rest, "size": size})
    return pd.DataFrame(mentions), pd.DataFrame(general)


def fitted(table, formula, unit="text", besides=0):
    weights = table["size"] / np.sqrt(besides + table.groupby(unit)["size"].transform("sum"))
    return smf.wls(f"tone ~ I(1 * (group == 'north')) {formula}", table, weights=weights).fit(
        cov_type="cluster", cov_kwds={"groups": pd.factorize(table[unit])[0]}
    )


def coefficient(fit):
    return fit.params.filter(like="north").item()


@pytest.mark.parametrize(("cluster", "window"), [("", 12), ("speaker", 12), ("", 20)])
def test_it_is_the_weighted_regression_on_passages_found_by_hand(cluster, window, monkeypatch):
    monkeypatch.setattr(tones, "_BLOCK", 500)  # so that passages cross the blocks' edges
    rows = opinions()
    mentions, general = by_hand(rows, TAXES, window=window)
    theirs = fitted(mentions, "+ term", cluster or "text")
    finding = findings_on(rows, cluster=cluster, window=window)[0]
    gap = finding.statistics.gap
    assert gap.difference.value == pytest.approx(coefficient(theirs))
    assert gap.difference.standard_error == pytest.approx(
        theirs.bse.filter(like="north").item(), rel=0.06
    )
    general["size"] *= len(mentions) / general["size"].sum()
    assert gap.general.value == pytest.approx(
        coefficient(fitted(general, "", cluster or "text", 1))
    )
    assert gap.beyond.value == pytest.approx(gap.difference.value - gap.general.value)
    assert [group.mentions for group in finding.measured.groups] == list(
        mentions.groupby("group").size()
    )
    assert [group.units for group in finding.measured.groups] == [10 if cluster else 30] * 2


def test_a_word_that_falls_at_random_has_nothing_beyond_general_tone():
    """Short texts are outspoken, and long ones say nothing. One word in 400 is the topic's."""
    rng, rows, plain = np.random.default_rng(0), [], ["so", "it", "is", "as"]
    for group, verdict in ("north", "good"), ("south", "bad"):
        for n in range(3000):
            words = rng.choice([verdict, *plain], 12) if n % 3 else rng.choice(plain, 200)
            words = np.where(rng.random(len(words)) < 1 / 400, "tax", words)
            rows.append({"group": group, "text": " ".join(words)})
    gap = findings_on(rows, topics=[["tax"]])[0].statistics.gap
    assert gap.difference.side == 1
    assert gap.beyond.side == 0


def test_controls_are_levels_or_a_straight_line():
    rows = opinions()[5:]
    theirs = fitted(by_hand(rows, TAXES)[0].astype({"year": int}), "+ term + genre + year")
    ours = findings_on(rows, controls=("genre", "year"))[0].statistics
    assert ours.score == pytest.approx(coefficient(theirs))


def test_a_model_gives_each_word_its_association():
    rows = opinions()
    texts = texts_of(rows)
    words = texts.prepared.corpus.words
    model = Embedding(words, np.random.default_rng(0).normal(size=(len(words), 20)))

    def tone(word):
        return (model.unit(GOOD) @ model.unit([word])[0]).mean() - (
            model.unit(BAD) @ model.unit([word])[0]
        ).mean()

    known = {word: tone(word) for word in words}
    theirs = fitted(by_hand(rows, TAXES, known.get)[0], "+ term")
    passages = Passages(texts, from_model(texts.prepared, model, "random"))
    ours = compare(passages, study_on(texts))[0].statistics
    assert ours.score == pytest.approx(coefficient(theirs), rel=1e-4)


@pytest.mark.parametrize("own", [False, True])
def test_a_planted_attitude_is_found_and_only_there(own):
    taxes, roads = findings_on(own=own)
    assert taxes.statistics.verdict(0.01) is Verdict.POLARIZATION
    assert taxes.statistics.gap.beyond.side == 1
    assert roads.statistics.verdict(0.01) is Verdict.NO_DIFFERENCE
    assert taxes.holm_p == pytest.approx(2 * taxes.statistics.p_value)


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_reposts_and_the_order_of_rows_change_nothing(own, seed):
    rows, rng = opinions(documents=80, seed=seed), np.random.default_rng(seed)
    mixed = [rows[0], *rng.permutation(rows[1:] + [rows[3]] * 40 + rows[90:95])]
    before, after = (findings_on(one, own=own)[0].statistics.gap for one in (rows, mixed))
    for ours, theirs in zip(before, after, strict=True):
        assert ours.interval == pytest.approx(theirs.interval, abs=1e-4)


def test_swapping_the_poles_or_the_groups_turns_the_sign():
    texts = texts_of(opinions())
    passages, study = Passages(texts, POLES), study_on(texts)
    plain = compare(passages, study)[0].statistics
    for other in study.swapped(), replace(study, poles=study.poles[::-1]):
        turned = compare(passages, other)[0].statistics
        assert (turned.score, turned.p_value) == pytest.approx((-plain.score, plain.p_value))


def test_the_words_shares_add_up_to_each_groups_tone():
    statistics = findings_on(opinions()[7:], controls=("genre",))[0].statistics
    assert statistics.associations.sum(axis=1) == pytest.approx(statistics.sums)
    assert statistics.sums[0] - statistics.sums[1] == pytest.approx(statistics.score)


def test_choosing_other_words_of_the_topic_is_no_attitude():
    rng = np.random.default_rng(0)
    rows = []
    for group, share in ("north", 0.85), ("south", 0.15):
        for n, warm in enumerate(rng.random(300) < share):
            term, company = ("aid", GOOD + BAD[:1]) if warm else ("dole", BAD + GOOD[:1])
            rows.append({"group": group, "text": f"{n} {group} {rng.choice(company)} {term}"})
    statistics = findings_on(rows, topics=[("aid", "dole")])[0].statistics
    assert statistics.gap.difference.side == 0
    assert statistics.sums[0] == pytest.approx(statistics.sums[1], abs=0.2)


def test_too_few_units_or_no_shared_word_give_no_test():
    finding = findings_on(opinions(documents=12), cluster="speaker")[0]
    assert finding.statistics is None
    assert [(group.documents, group.units) for group in finding.measured.groups] == [(12, 4)] * 2
    rows = [row | {"text": row["text"] + f" only{row['group']}"} for row in opinions()]
    finding = findings_on(rows, topics=[("onlynorth", "onlysouth")])[0]
    assert finding.statistics is None
    assert [(group.units, group.comparable) for group in finding.measured.groups] == [(30, 0)] * 2


def test_a_text_that_everyone_says_merges_no_speakers():
    rows = opinions()
    rows += [row | {"text": "Thank you for the tax."} for row in rows]
    groups = findings_on(rows, cluster="speaker")[0].measured.groups
    assert [group.units for group in groups] == [10, 10]


def test_wildcards_and_phrases_show_their_matches_and_one_can_be_left_out():
    texts = texts_of(
        [
            *opinions(),
            {"group": "north", "text": "A taxi, middle"},
            {"group": "north", "text": "classes, middle classes"},
        ]
    )
    study = study_on(texts, topics=[("Tax*", "middle class*", "class", "nowhere*", ":D")])
    study = study.with_topic(0, study.topics[0].keep_or_leave_out("taxi", False))
    [finding] = compare(Passages(texts, POLES), study)
    assert {(one.word, one.via, one.status) for one in finding.topic.candidates} == {
        ("tax", "Tax*", Status.KEPT),
        ("taxes", "Tax*", Status.KEPT),
        ("taxi", "Tax*", Status.REMOVED),
        ("middle class", "middle class*", Status.KEPT),
        ("middle classes", "middle class*", Status.KEPT),
        ("class", "", Status.KEPT),
        ("nowhere*", "", Status.MISSING),
        (":D", "", Status.MISSING),
    }
    mentions = finding.measured.mentions
    uses = Counter(mentions.terms[term] for term in mentions.term_of)
    assert (uses["middle classes"], uses["class"]) == (1, 0)  # never across documents, or twice


def test_a_poles_phrase_overrides_its_words():
    rows = [row | {"text": re.sub("|".join(BAD), "not good", row["text"])} for row in opinions()]
    statistics = findings_on(rows, poles=(GOOD, ["not good"]))[0].statistics
    assert statistics.verdict(0.01) is Verdict.POLARIZATION
    assert statistics.score > 0


def test_a_mention_that_is_left_out_counts_for_nothing():
    rows = opinions()
    mentions = findings_on(rows)[0].measured.mentions
    after = findings_on(rows, left_out=frozenset(mentions.places[:3].tolist()))[0].measured.mentions
    assert (after.left_out, after.places.tolist()) == (3, mentions.places[3:].tolist())
    assert after.tones == pytest.approx(mentions.tones[3:])


def test_all_groups_are_tested_at_once_and_in_pairs():
    leanings = ("north", 0.9), ("south", 0.1), ("east", 0.9)
    taxes, roads = findings_on(opinions(leanings))
    assert taxes.fit.overall_p < 1e-6 < 0.01 < roads.fit.overall_p
    assert [pair for pair, (_, p) in taxes.fit.pairs.items() if p < 0.01] == [(0, 1), (1, 2)]
    two = findings_on(topics=[ROADS])[0]
    assert two.fit.overall_p == pytest.approx(two.statistics.p_value)


def test_a_control_that_is_the_group_or_has_too_many_values_is_refused():
    with pytest.raises(SweatError, match="“speaker” cannot be told from the group"):
        findings_on(controls=("genre", "speaker"))
    with pytest.raises(SweatError, match="“speaker” has 134 values"):
        findings_on(opinions(documents=200), controls=("speaker",))


def test_auto_learns_from_the_texts_unless_they_are_tiny():
    sizes = {"poles": 5, "own": 30}
    assert [automatic(texts_of(opinions(documents=n)).prepared) for n in sizes.values()] == list(
        sizes
    )
