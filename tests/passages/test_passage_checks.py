"""Each trial must equal the study that a user would get by making that change."""

import gc
import json
import weakref
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from plotly.graph_objects import Figure

from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.encoder.library import open_encoder
from sweat_core.passages import remeasuring
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.checks import placebo, single_words, trials
from sweat_core.passages.checks.running import known_checks
from sweat_core.passages.checks.trials import Subject, Trial
from sweat_core.reporting.checks.phrases import OWN_POLES, changes, hinging, holding
from sweat_core.stats.verdict import Verdict
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.vectors import from_encoder, from_model, own_yardstick
from sweat_core.yardsticks.words import POLES
from tests.encoders import toy_encoder_folder
from tests.opinions import BAD, GOOD, ROADS, TAXES, findings_on, moody, opinions, study_on, texts_of
from tests.studies import random_model

EVEN = (("north", 0.5), ("south", 0.5))
SIDES = "topic", "pole_a", "pole_b"


def checks_of(finding):
    return {check.key: check for check in finding.checks()}


def decisive(check):
    return {row["name"]: row["verdict"] for row in check.numbers["omissions"] if not row["agrees"]}


def same(row, finding, study=None, yardstick=None):
    passages = finding.passages._replace(yardstick=yardstick or finding.passages.yardstick)
    statistics = compare(passages, study or finding.study)[0].statistics
    assert row["difference"] == pytest.approx(statistics.score, rel=1e-4)
    assert row["interval"] == pytest.approx(statistics.gap.difference.interval, rel=1e-4)
    assert row["p_value"] == pytest.approx(statistics.p_value, rel=1e-3)
    assert row["verdict"] == statistics.verdict(finding.study.alpha)


def without(study, role, word):
    if role == "topic":
        return study.with_topic(0, study.topics[0].keep_or_leave_out(word, False))
    side = SIDES.index(role) - 1
    return study.with_pole(side, study.poles[side].keep_or_leave_out(word, False))


def under_a_model(rows, **options):
    texts = texts_of(rows)
    yardstick = from_model(texts.prepared, random_model(texts.prepared.corpus.words, 0), "m")
    return compare(Passages(texts, yardstick), study_on(texts, **options))


@pytest.mark.parametrize("kind", ["poles", "own", "model"])
def test_each_word_left_out_is_the_study_without_it(kind):
    options = {"cluster": "speaker", "controls": ("genre",), "left_out": frozenset(range(200))}
    if kind == "model":
        finding = under_a_model(opinions(), **options)[0]
    else:
        finding = findings_on(own=kind == "own", **options)[0]
    rows = checks_of(finding)["leave_one_out"].numbers["omissions"]
    assert len(rows) == len(TAXES + GOOD + BAD)
    for row in rows:
        same(row, finding, without(finding.study, row["source"], row["name"].strip("“”")))


def planted(words):
    """No difference, but for a remark in each document of each group."""
    rows = opinions(EVEN, documents=40)
    return [row | {"text": f"{row['text']} {words[row['group']]}"} for row in rows]


def test_a_topic_word_that_carries_it_all_is_named():
    rows = planted({"north": "good best toll fine", "south": "bad worst toll ugly"})
    [finding] = findings_on(rows, topics=[(*ROADS, "toll")])
    check = checks_of(finding)["leave_one_out"]
    assert list(decisive(check)) == check.numbers["decisive"] == ["“toll”"]
    assert check.brief == hinging(decisive(check), finding.verdict, "word", named=True)


@pytest.mark.parametrize("by_model", [False, True])
def test_the_pole_word_that_pulls_hardest_is_among_the_few_that_are_tried(monkeypatch, by_model):
    rows = planted({"north": "the great great lakes road", "south": "the long long lakes road"})
    finding = (under_a_model if by_model else findings_on)(rows, topics=[ROADS])[0]

    def moves():
        rows = single_words.check(Subject.of(finding)).numbers["omissions"]
        return {
            row["name"]: abs(row["difference"] - finding.statistics.score)
            for row in rows
            if row["source"] != "topic"
        }

    every = moves()
    monkeypatch.setattr(trials, "_BUDGET", 0)
    assert (len(every), len(moves())) == (12, 4)
    assert max(every, key=every.get) in moves()
    assert by_model or max(every, key=every.get) == "“great”"


def test_a_word_without_which_nothing_can_be_tested_is_said_to_decide():
    rows = opinions()
    rows[0]["text"] += " a toll"
    check = checks_of(findings_on(rows, topics=[("tax", "toll")])[0])["leave_one_out"]
    assert decisive(check)["“tax”"] == Verdict.NOT_TESTED
    assert changes({"“tax”": Verdict.NOT_TESTED}) in check.detail


@pytest.mark.parametrize("cluster", ["speaker", ""])
def test_each_unit_left_out_is_the_study_without_its_mentions(cluster):
    rows = opinions(documents=18)
    finding = findings_on(rows, cluster=cluster, own=True)[0]
    found, mentions = checks_of(finding)["leave_one_unit_out"].numbers, finding.measured.mentions
    assert found["tried"] == found["of"] == (12 if cluster else 36)
    for row in found["omissions"]:
        if cluster:
            speakers = list(dict.fromkeys(one["speaker"] for one in rows))
            speaker = speakers[int(row["name"].removeprefix("source ")) - 1]
            own = [n for n, one in enumerate(rows) if one["speaker"] == speaker]
        else:
            own = [int(row["name"].split()[1]) - 1]
        places = frozenset(mentions.places[np.isin(mentions.documents, own)].tolist())
        same(
            row,
            finding,
            finding.study.with_topic(0, replace(finding.topic.wordset, left_out=places)),
        )


def test_a_speaker_who_hides_a_difference_is_numbered_and_named_apart():
    loud = opinions((("north", 0.0),), documents=200, seed=1)
    rows = opinions() + [row | {"speaker": "Ada"} for row in loud]
    finding = findings_on(rows, cluster="speaker")[0]
    assert finding.statistics.p_value > 0.01
    check = checks_of(finding)["leave_one_unit_out"]
    assert [name.split() for name in decisive(check)] == [["source", "21"]]
    assert check.brief == hinging(decisive(check), finding.verdict, "source", named=True)
    assert check.sources.startswith("Here source 21 is “Ada”; ")


def test_a_plain_difference_hinges_on_nothing():
    finding = findings_on(own=True)[0]
    checks = checks_of(finding)
    for key, noun in ("leave_one_out", "word"), ("leave_one_unit_out", "document"):
        assert checks[key].numbers["decisive"] == []
        assert checks[key].brief == hinging({}, finding.verdict, noun)
    settings = checks["yardsticks_and_windows"]
    others = [Trial(**row) for row in settings.numbers["other_settings"]]
    assert [one.agrees for one in others] == [True] * 4
    assert settings.brief == holding(finding.verdict, finding.statistics.score, others, "setting{}")
    assert checks["placebo_topics"].brief.startswith("Yes: it goes beyond general tone")


def test_other_windows_and_yardsticks_are_the_studies_with_them():
    finding = findings_on(window=6)[0]
    rows = checks_of(finding)["yardsticks_and_windows"].numbers["other_settings"]
    twelve, wide, graded, own = rows
    same(graded, finding, yardstick=GRADED)
    same(twelve, finding, finding.study.with_method(window=12))
    same(wide, finding, finding.study.with_method(window=25))
    same(own, finding, yardstick=own_yardstick(finding.passages.prepared))


def test_an_encoder_is_tried_only_if_it_has_little_to_do(tmp_path, monkeypatch):
    def rows():
        finding = findings_on(own=True)[0]
        return finding, checks_of(finding)["yardsticks_and_windows"].numbers["other_settings"]

    encoder = open_encoder(toy_encoder_folder(tmp_path / "toy"))
    monkeypatch.setattr("sweat_core.passages.checks.settings._NEW_WORDS", 10)
    finding, (*_, alone) = rows()
    same(alone, finding, yardstick=POLES)
    general = from_encoder(finding.passages.prepared, encoder)
    same(rows()[1][4], finding, yardstick=general)


@pytest.mark.parametrize("turned", [False, True])
def test_a_lexicon_s_row_is_the_study_with_that_lexicon(turned):
    extra = {"north": "a happy tax", "south": "a sad tax"}
    poles = (BAD, GOOD) if turned else (GOOD, BAD)
    finding = findings_on(planted(extra), poles=poles)[0]
    rows = checks_of(finding)["poles"].numbers["other_poles"]
    assert [row["source"] for row in rows[:4]] == [OWN_POLES] * 4
    assert rows[4:]
    for row in rows[4:]:
        key = next(key for key, name in BUILT_IN.items() if name == row["source"])
        sides = [pole.words for pole in built_in(key).poles][:: -1 if turned else 1]
        words = (tuple(word for word in side if word not in TAXES) for side in sides)
        same(row, finding, replace(finding.study, poles=tuple(map(Wordset, "AB", words))))


def test_halves_of_poles_are_distinct_and_poles_of_one_word_have_none():
    finding = findings_on(poles=(("bado", "bao", "beo"), ("dao",)))[0]
    rows = checks_of(finding)["poles"].numbers["other_poles"]
    assert len({row["difference"] for row in rows}) == len(rows) >= 2
    check = checks_of(findings_on(poles=(("bao",), ("dao",)))[0])["poles"]
    assert (check.was_run, "no other choices of poles" in check.brief) == (False, True)


def test_the_scale_from_a_sample_is_near_the_true_one(monkeypatch):
    monkeypatch.setattr(remeasuring, "SAMPLED_PASSAGES", 3000)
    finding = findings_on(opinions(documents=100))[0]
    for row in checks_of(finding)["leave_one_out"].numbers["omissions"]:
        study = without(finding.study, row["source"], row["name"].strip("“”"))
        exact = compare(finding.passages, study)[0].statistics
        assert row["difference"] == pytest.approx(exact.score, rel=0.02)
        assert row["p_value"] == pytest.approx(exact.p_value, rel=1e-3)


def test_a_placebo_is_a_topic_like_any_other():
    finding = findings_on(own=True, cluster="speaker")[0]
    subject, words = Subject.of(finding), finding.passages.prepared.corpus.words
    drawn = placebo.placebo_topics(subject, np.random.default_rng(0))
    topics = [tuple(words[row] for row in rows) for rows in drawn]
    assert all(len(set(topic)) == len(TAXES) for topic in topics)
    assert not {word for topic in topics for word in topic} & {*TAXES, "middle", *GOOD, *BAD}
    study = finding.study
    tests = [
        compare(finding.passages, replace(study, topics=(Wordset("any", topic),)))[0].statistics
        for topic in topics
    ]
    numbers = checks_of(finding)["placebo_topics"].numbers
    assert numbers["mean_difference"] == pytest.approx(np.mean([one.score for one in tests]))
    assert numbers["differing"] == sum(one.p_value <= 0.01 for one in tests)


def test_placebo_words_are_about_as_common_as_the_topic_s():
    rng, words = (
        np.random.default_rng(0),
        list(map("".join, product("qwertyuiopasd", repeat=3)))[:2000],
    )
    chances = 1 / np.arange(20, 2020)
    rows = [
        row
        | {"text": f"{row['text']} {' '.join(rng.choice(words, 1000, p=chances / chances.sum()))}"}
        for row in opinions()
    ]
    finding = findings_on(rows, own=True, topics=[(words[150], words[900])])[0]
    counts = np.bincount(finding.passages.prepared.corpus.tokens)
    drawn = np.sort(counts[placebo.placebo_topics(Subject.of(finding), rng)])
    own = np.sort(np.bincount(finding.measured.mentions.term_of))
    assert np.abs(np.log(drawn / own)).max() < np.log(1.6)


def test_it_is_said_when_the_gap_is_general_tone():
    [finding] = findings_on(moody({"north": 0.95, "south": 0.05}, documents=80), topics=[("tax",)])
    check = checks_of(finding)["placebo_topics"]
    assert check.brief.startswith("Not clearly")
    assert check.numbers["differing"] > 30 > 5 >= check.numbers["beyond_general_tone"]


def test_many_mentions_are_thinned_and_too_many_refused(monkeypatch):
    monkeypatch.setattr(placebo, "_MOST_MENTIONS", 60)
    check = checks_of(findings_on()[0])["placebo_topics"]
    assert check.numbers["share"] <= 0.05
    assert "random part" in check.detail
    monkeypatch.setattr(trials, "MOST_MENTIONS", 60)
    assert not any(check.was_run for check in findings_on()[0].checks())


def test_the_other_groups_stay_and_swapping_turns_every_sign():
    finding = findings_on(opinions((("north", 0.9), ("south", 0.1), ("east", 0.5))))[0]
    swapped = compare(finding.passages, finding.study.swapped())[0]
    for one, other in zip(finding.checks(), swapped.checks(), strict=True):
        assert one.brief == other.brief
    row = checks_of(swapped)["yardsticks_and_windows"].numbers["other_settings"][0]
    same(row, swapped, swapped.study.with_method(window=6))


def test_numbers_are_plain_and_figures_valid():
    rows = [row | {"speaker": f"<b>{row['speaker']}"} for row in opinions(documents=15)]
    checks = findings_on(rows, cluster="speaker")[0].checks()
    assert [check.was_run for check in checks] == [True] * 5
    assert Verdict.NOT_TESTED in decisive(checks[1]).values()
    assert Verdict.NOT_TESTED in checks[1].answer
    for check in checks:
        assert json.loads(json.dumps(check.numbers, allow_nan=False)) == check.numbers
        assert "<b>north" not in str(Figure(check.picture.to_dict()).to_dict())


def test_an_untested_topic_has_no_checks():
    findings = findings_on(topics=[("absent",)])
    assert findings[0].checks() == findings[0].answers() == known_checks(findings[0]) == []


def test_answers_are_remembered_for_their_study_alone_and_keep_no_texts():
    finding = findings_on()[0]
    assert known_checks(finding) == []
    checks = finding.answers()
    again = compare(finding.passages, finding.study.with_topic(1, Wordset("other", ("road",))))[0]
    assert [one.answer for one in known_checks(again)] == [one.answer for one in checks]
    assert again.statistics is finding.statistics
    assert known_checks(compare(finding.passages, replace(finding.study, alpha=0.05))[0]) == []
    texts = weakref.ref(finding.passages.prepared)
    del finding, again
    gc.collect()
    assert texts() is None


def test_only_the_units_of_the_compared_groups_are_left_out():
    rows = opinions([("north", 0.9), ("south", 0.1), ("west", 0.5)])
    numbers = checks_of(findings_on(rows, cluster="speaker")[0])["leave_one_unit_out"].numbers
    assert numbers["of"] == 20
    assert not any("west" in one["name"] for one in numbers["omissions"])
