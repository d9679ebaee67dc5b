"""Checks 1 to 4, against running the whole test again, SciPy, and differences that were planted."""

import gc
import json
import weakref
from dataclasses import replace

import numpy as np
import pytest
from plotly.graph_objects import Figure
from scipy import stats

from sweat_core import Embedding, sweat
from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.models.embedding import Counts
from sweat_core.models.frequency import zipf
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import analyse
from sweat_core.paper.checks import frequency, placebo, poles, single_words
from sweat_core.paper.checks.running import live_checks, run_checks
from sweat_core.reporting.checks.phrases import OWN_POLES
from sweat_core.stats.standing import STANDS_OUT
from sweat_core.stats.variants import scores
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import ModelRef, Study
from sweat_core.words.refinement import NO_FILTERS, Filters
from sweat_core.words.wordsets import Wordset
from tests.studies import awkward_findings, findings_of, random_model


def find(models, topic, a, b, **more):
    study = Study(
        models=(ModelRef("new"), ModelRef("old")),
        topics=(Wordset("topic", tuple(topic)),),
        poles=(Wordset("a", tuple(a)), Wordset("b", tuple(b))),
        **{"filters": NO_FILTERS} | more,
    )
    return analyse(Pair(*models), study)[0]


@pytest.fixture
def words(expected):
    return expected["tests"]["labor"]["topic"], expected["pole_a"], expected["pole_b"]


@pytest.fixture
def labor(models, words):
    return find(models, *words)


@pytest.mark.parametrize("bisecting", [False, True])
@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_each_omission_is_the_test_without_that_word(
    models, words, alternative, bisecting, monkeypatch
):
    if bisecting:
        monkeypatch.setattr(single_words, "_affordable", lambda words: 0)
    # At the result's own p, about half of the omissions change the verdict.
    options = {"alternative": alternative}
    options["alpha"] = sweat(*models, *words, **options).p_value
    finding = find(models, *words, **options)
    omissions = single_words.leave_one_out(finding)
    assert [one.word for one in omissions] == [word for some in words for word in some]
    for one in omissions:
        again = sweat(*models, *([w for w in some if w != one.word] for some in words), **options)
        assert (one.score, one.effect_size) == pytest.approx((again.score, again.effect_size))
        assert one.verdict == again.verdict
    verdict = sweat(*models, *words, **options).verdict
    decisive = [one.word for one in omissions if one.verdict != verdict]
    check = single_words.check(finding)
    assert 0 < len(decisive) < len(omissions)
    assert check.numbers["decisive_words"] == decisive
    assert f"“{decisive[0]}”" in check.answer
    values = [one.score for one in omissions]
    assert check.numbers["score_range"] == [min(values), max(values)]


def test_a_sets_only_word_is_never_left_out(models, words):
    omissions = single_words.leave_one_out(find(models, words[0], ["good"], words[2]))
    assert {one.set for one in omissions} == {"topic", "pole_b"}


def test_the_interval_over_pole_words_is_scipys(models, labor):
    def score(a, b):
        first, second = (
            (v.topic @ (v.pole_a[a].mean(axis=0) - v.pole_b[b].mean(axis=0))).sum() for v in vectors
        )
        return first - second

    vectors = labor.vectors(0), labor.vectors(1)
    rows = np.arange(len(labor.pole_a.kept)), np.arange(len(labor.pole_b.kept))
    theirs = stats.bootstrap(rows, score, n_resamples=1500, method="percentile", rng=1)
    ours = poles.check(labor).numbers["score_interval"]
    assert ours == pytest.approx(theirs.confidence_interval, abs=0.3 * theirs.standard_error)
    assert scores(poles.resample_poles(labor)).std() == pytest.approx(theirs.standard_error, 0.08)


def test_other_poles_give_what_choosing_them_would(models, words):
    finding = find(models, words[0], [], [], lexicon=built_in("vader-strong"), filters=Filters())
    keys, others = {name: key for key, name in BUILT_IN.items()}, poles.other_poles(finding)
    assert {OWN_POLES, "VADER"} <= {one.source for one in others}
    assert not any("weak" in one.source or "passive" in one.source for one in others)
    for one in others:
        study = finding.study.with_filters(min_zipf=one.min_zipf)
        study = study.with_lexicon(built_in(keys.get(one.source, "vader-strong")))
        insisted = replace(study.topics[0], keep=frozenset(words[0]))
        [again] = analyse(finding.pair, study.with_topic(0, insisted))
        assert one.sizes == (len(again.pole_a.kept), len(again.pole_b.kept))
        assert one.score == pytest.approx(again.statistics.score)
        assert one.p_value == again.statistics.p_value


def test_a_word_set_aside_as_ambiguous_stays_out_of_other_poles(models, words):
    settings = {"lexicon": built_in("vader-strong"), "filters": Filters()}
    finding = find(models, [*words[0], "peace"], [], [], **settings)
    assert "peace" not in finding.topic.words
    assert (OWN_POLES, 5) not in [one[:2] for one in poles.other_poles(finding)]


def test_lexicons_follow_the_order_of_the_poles(models, words):
    topic, a, b = words
    forward, backward = (poles.other_poles(find(models, topic, *two)) for two in ((a, b), (b, a)))
    assert any(one.source == "VADER" for one in forward)
    assert [one.score for one in backward] == pytest.approx([-one.score for one in forward])


def test_no_lexicon_suits_poles_of_another_kind(models, words):
    finding = find(models, words[0], ["army", "navy", "troops"], ["tariff", "commerce", "trade"])
    assert {one.source for one in poles.other_poles(finding)} <= {OWN_POLES}


def test_placebos_are_distinct_neighbours_of_like_frequency(models, words, labor):
    groups = [[models[0].words[row] for row in one] for one in labor.placebos.rows]
    assert 900 < len(set(map(frozenset, groups))) == len(groups)
    assert {len(set(group)) for group in groups} == {len(words[0])}
    assert not set().union(*groups) & set().union(*words)

    def commonness(group):
        return np.mean([zipf(model, group, "en") for model in models])

    def coherence(group):
        return np.mean([(m.unit(group) @ m.unit(group).T)[0, 1:] for m in models])

    assert np.mean(list(map(commonness, groups))) == pytest.approx(commonness(words[0]), abs=0.1)
    mixed = np.random.default_rng(0).permuted(groups, axis=0).tolist()
    assert np.mean(list(map(coherence, groups))) > np.mean(list(map(coherence, mixed))) + 0.1


def test_a_placebos_dot_is_its_score_and_shows_its_words(models, words, labor):
    check = placebo.check(labor)
    dots = check.picture.data[0]
    for score, hover in list(zip(dots.x, dots.hovertext, strict=True))[::100]:
        group = " ".join(hover.split("<br>")[1:]).split(", ")
        assert score == pytest.approx(sweat(*models, group, *words[1:]).score, abs=1e-5)
    centre = np.mean([*dots.x, labor.statistics.score])
    extreme = sum(abs(x - centre) >= abs(labor.statistics.score - centre) for x in dots.x)
    assert check.numbers["as_extreme"] == extreme


def moved_towards_a(steps, log_ratios):
    """Two models of w0, w1, … that differ in how far each word lies along the poles' axis."""
    rng, size = np.random.default_rng(0), len(steps)
    names = (*(f"w{n}" for n in range(size)), "a", "b")
    base = rng.normal(size=(size, 12))
    base /= np.linalg.norm(base, axis=1, keepdims=True)

    def model(along, counts):
        vectors = np.column_stack([along, base * np.sqrt(1 - along**2)[:, None]])
        ends = np.outer([1, -1], np.eye(13)[0])
        counts = np.append(np.rint(counts), [1000, 1000]).astype(int)
        return Embedding(names, np.vstack([vectors, ends]), Counts(counts, 10**8, size))

    common = np.full(size, 100_000)
    return model(steps / 2, common * 10**log_ratios), model(0 * steps, common)


TEN = [f"w{n}" for n in range(10)]


@pytest.mark.parametrize(("everywhere", "stands_out"), [(0, True), (0.3, False)])
def test_a_shift_that_all_words_share_is_not_special(everywhere, stands_out):
    steps = np.random.default_rng(1).normal(everywhere, 0.05, 600)
    steps[:10] = 0.3
    check = placebo.check(find(moved_towards_a(steps, 0 * steps), TEN, "a", "b"))
    assert (check.numbers["share"] <= STANDS_OUT) is stands_out


@pytest.mark.parametrize(("attitude", "share"), [(0, "100%"), (0.3, "25%")])
def test_frequency_explains_what_it_caused(attitude, share):
    ratios = np.random.default_rng(1).normal(0, 0.3, 600)
    ratios[:10] = 0.5
    steps = 0.2 * ratios
    steps[:10] += attitude + 1e-4
    check = frequency.check(find(moved_towards_a(steps, ratios), TEN, "a", "b"))
    assert check.numbers["slope"] == pytest.approx(0.2, abs=1e-4)
    assert check.numbers["remaining_score"] == pytest.approx(10 * attitude, abs=0.01)
    assert check.numbers["mean_zipf_change"] == pytest.approx(0.5, abs=1e-4)
    assert share in check.brief.split()
    assert "3.16 times as common in new as in old" in check.answer


def test_without_counts_frequency_says_why_and_the_rest_run(models, words):
    checks = live_checks(find((models[0], replace(models[1], counts=None)), *words))
    assert [check.was_run for check in checks] == [True, True, True, False]
    assert "no word counts for old" in checks[3].answer
    assert checks[3].picture is checks[3].numbers is None


def test_the_spaces_need_not_match(models, words, labor):
    turned = np.pad(models[1].vectors, [(0, 0), (0, 3)])
    turned = turned @ stats.ortho_group.rvs(turned.shape[1], random_state=0)
    checks = live_checks(find((models[0], replace(models[1], vectors=turned)), *words))
    assert [one.answer for one in checks] == [one.answer for one in live_checks(labor)]


def test_degenerate_studies_give_valid_json(models, words):
    tiny = [random_model("xyz", seed) for seed in (1, 2)]
    for finding in [
        find((models[0], models[0]), *words),
        find(models, ["labor"], ["good"], ["evil"]),
        find(models, ["labor", "work"], ["good"], ["evil"]),
        find(tiny, "x", "y", "z"),
        awkward_findings()[0],
    ]:
        checks = run_checks(finding)
        json.dumps([check.numbers for check in checks], allow_nan=False)
        assert len({check.key for check in checks}) == 6
        assert not any("nan" in check.answer.split() for check in checks)
    assert run_checks(awkward_findings()[1]) == []


def test_words_stay_text_in_figures():
    figures = [question.check(awkward_findings()[0]).picture for question in (single_words, poles)]
    drawn = json.dumps([json.loads(figure.to_json()) for figure in figures])
    assert "&lt;b&gt;" in drawn
    assert not any(tag in drawn for tag in ("“<b>", "<u>", "<i>", "</script>"))


def test_the_caches_keep_no_model_alive(models, words):
    finding = find((replace(models[0]), models[1]), *words)
    checks, model = finding.answers(), weakref.ref(finding.pair.first)
    del finding
    gc.collect()
    assert checks
    assert model() is None


def test_a_verdict_that_cannot_change_is_not_called_sturdy(models):
    [finding] = findings_of(models, topics=(Wordset("few", ("labor", "wages", "work")),))
    assert (doubt := finding.doubts[0]).code == "few_topic_words"
    for check in live_checks(finding)[:2]:
        assert Verdict.INCONCLUSIVE in check.brief
        assert (doubt.brief in check.brief, check.detail) == (True, "")


def test_plotly_would_draw_the_same_after_validating(labor):
    pictures = [check.picture for check in live_checks(labor)]
    validated = [json.loads(Figure(picture).to_json()) for picture in pictures]
    assert validated == [json.loads(picture.to_json()) for picture in pictures]


def test_a_word_that_joins_the_topic_leaves_the_remembered_poles(models, words, labor):
    before = poles.other_poles(labor)
    study = labor.study.with_topic(0, labor.topic.wordset.plus_words(["good"]))
    again, afresh = (poles.other_poles(analyse(p, study)[0]) for p in (labor.pair, Pair(*models)))
    assert again == afresh
    assert again[0].sizes == (before[0].sizes[0] - 1, before[0].sizes[1])
