"""Test filters, words kept or left out by choice, and several topics of one study."""

import re
from dataclasses import replace

import pytest
import wordfreq

from sweat_core import SweatError, refine, sweat
from sweat_core.bundled.demo_pairs import demos
from sweat_core.bundled.lexicons import built_in
from sweat_core.models.frequency import zipf
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import analyse, screen_poles
from sweat_core.paper.prose import filter_reason, pair_warnings
from sweat_core.reporting.verdicts import hypothesis
from sweat_core.reporting.word_status import pole_cautions, status_rows, word_cautions
from sweat_core.study.starting import demo_study, switched
from sweat_core.study.value import ModelRef, Study
from sweat_core.words.refinement import Status
from sweat_core.words.suggestions import frequent_words, neighbouring_words
from sweat_core.words.wordsets import Lexicon, Wordset
from tests.studies import random_model


@pytest.fixture(scope="module")
def pair(models):
    return Pair(*models)


@pytest.fixture
def study(expected):
    topics = [Wordset(name, tuple(case["topic"])) for name, case in expected["tests"].items()]
    names, poles = (ModelRef("New"), ModelRef("Old")), (Wordset("a"), Wordset("b"))
    return Study(models=names, topics=tuple(topics), poles=poles).with_lexicon(built_in("vader"))


def first_with(status, screened):
    return next(candidate for candidate in screened.candidates if candidate.status is status)


def test_the_filtered_result_is_the_test_of_the_kept_words(models, pair, study):
    for finding in analyse(pair, study):
        plain = sweat(*models, *(one.words for one in finding.sets))
        assert (finding.statistics.score, finding.statistics.p_value) == (
            plain.score,
            plain.p_value,
        )


def test_the_threshold_is_strict_and_applies_in_both_corpora(models, pair, study):
    lower = min(zipf(model, ["good"], "en")[0] for model in models)
    for threshold, kept in (lower - 1e-9, True), (lower, False):
        filtered = study.with_filters(min_zipf=threshold, stability=False)
        assert ("good" in analyse(pair, filtered)[0].pole_a.words) == kept


@pytest.mark.parametrize("status", [Status.RARE, Status.UNSTABLE, Status.KEPT])
def test_any_word_can_be_kept_or_left_out_and_reset(pair, study, status):
    before = analyse(pair, study)[0]
    word = first_with(status, before.pole_a).word
    pole = study.poles[0].keep_or_leave_out(word, status is not Status.KEPT)
    after = analyse(pair, study.with_pole(0, pole))[0]
    assert set(after.pole_a.words) ^ set(before.pole_a.words) == {word}
    assert pole.keep_or_leave_out(word, None) == study.poles[0]


def test_a_choice_to_keep_goes_with_its_word():
    wordset = (
        Wordset("t", ("a", "b"))
        .keep_or_leave_out("a", False)
        .keep_or_leave_out("lexicon word", True)
    )
    assert wordset.with_words(["b", "b"]) == Wordset("t", ("b",), keep=frozenset({"lexicon word"}))


def test_topic_words_are_flagged_and_filtered_only_on_request(pair, study):
    finding = analyse(pair, study)[0]
    rows = status_rows([finding.topic], finding)
    rare = {row.candidate.word for row in rows if row.explanation.startswith("kept, but too rare")}
    filtered = analyse(pair, study.with_filters(topics=True, stability=False))[0]
    assert finding.topic.words == study.topics[0].words
    assert set(finding.topic.words) - set(filtered.topic.words) == rare != set()


def test_an_unstable_word_is_explained_by_where_it_lands(pair, study):
    for candidate in analyse(pair, study)[0].pole_a.candidates:
        if candidate.status is Status.UNSTABLE:
            reason = str(filter_reason(candidate, study.names))
            for side, name in (0, "Old"), (1, "New"):
                [(nearest, _)] = pair.models[1 - side].nearest(
                    pair.models[side].unit([candidate.word])[0], 1
                )
                assert (f"“{nearest}” in {name}" in reason) == (nearest != candidate.word)


def test_holm_counts_only_the_topics_that_could_be_tested(pair, study):
    findings = analyse(pair, study.plus_topic(Wordset("empty")))
    best = min(findings[:-1], key=lambda finding: finding.statistics.p_value)
    assert findings[-1].statistics is findings[-1].holm_p is None
    assert best.holm_p == pytest.approx(min(4 * best.statistics.p_value, 1))
    assert analyse(pair, replace(study, topics=study.topics[:1]))[0].holm_p is None


def test_swapping_keeps_what_a_one_sided_hypothesis_means(models, pair, study):
    study = replace(study, alternative="greater")
    before, after = analyse(pair, study)[0], analyse(Pair(*models[::-1]), study.swapped())[0]
    assert after.statistics.p_value == before.statistics.p_value
    assert hypothesis(study.swapped(), "less") == hypothesis(study, "greater")


def test_wordfreq_stands_in_for_missing_counts_and_is_labelled(models, told):
    uncounted = [replace(model, counts=None) for model in models]
    refined = refine(*uncounted, built_in("vader"), stability=False)
    shared = set(models[0].words) & set(models[1].words)
    common = {w for w in built_in("vader").poles[0].words if wordfreq.zipf_frequency(w, "en") > 5}
    assert set(refined.pole_a) == common & shared
    assert refined.frequency_source == "wordfreq"
    assert "English" in told(refined.warnings[:1])["general_frequencies"]


def test_suggestions(pair, study):
    common = frequent_words(pair, "en")
    assert len(common) == 100
    assert common[0] == "government"
    assert not {"the", "of", "which"} & set(common)
    army = analyse(pair, study.with_topic(0, Wordset("t", ("army", "troops"))))[0].topic
    near = neighbouring_words(pair, army, "en")
    assert "navy" in near
    assert "army" not in near


def test_names_must_differ(study):
    with pytest.raises(SweatError, match="name of its own"):
        study.with_name(0, " Old ")
    assert study.plus_topic(Wordset("labor")).topics[-1].name == "labor 2"


def test_a_demos_topics_never_enter_a_study_that_is_the_users():
    films, eras = demo_study(demos()["films"]), demo_study(demos()["eras"])
    edited = films.with_topic(0, films.topics[0].with_words(["plot"]))
    new, old, blank = ModelRef("Democrats"), ModelRef("Republicans"), (Wordset("My topic"),)
    assert switched(films, *eras.models) == eras
    assert switched(films, *films.models[::-1]).topics == films.topics
    assert switched(edited, *eras.models).topics == edited.topics[:1]
    assert switched(edited, new, old).topics == edited.topics[:1]
    assert switched(films, new, films.models[1]).topics == blank
    assert switched(films, new, old).topics == blank
    assert switched(switched(films, new, old), *eras.models) == eras


@pytest.mark.parametrize("stability", [False, True])
@pytest.mark.parametrize("lexicon", ["vader", "general-inquirer"])
def test_a_fitted_threshold_is_the_highest_that_leaves_ten_words(pair, study, lexicon, stability):
    study = study.with_lexicon(built_in(lexicon)).with_filters(stability=stability)
    for side, fitted in enumerate(screen_poles(pair, study.with_filters(min_zipf=None))):
        at, above = (
            screen_poles(pair, study.with_filters(min_zipf=fitted.min_zipf + more))[side]
            for more in (0, 0.01)
        )
        assert fitted.words == at.words
        assert len(above.kept) < 10 <= len(fitted.kept) <= 12


def test_a_fitted_threshold_keeps_all_of_a_short_pole_and_ignores_choices(pair, study):
    study = study.with_filters(min_zipf=None, stability=False)
    before = screen_poles(pair, study)[0].words
    after = screen_poles(
        pair, study.with_pole(0, study.poles[0].keep_or_leave_out(before[0], False))
    )
    assert after[0].words == before[1:]
    typed = study.with_pole(0, Wordset("positive", ("the", "of", "and")))
    assert screen_poles(pair, typed)[0].words == ("the", "of", "and", *before)
    short = Lexicon("short", (Wordset("a", ("good", "safe")), Wordset("b", ("war",))))
    assert [len(pole.kept) for pole in screen_poles(pair, study.with_lexicon(short))] == [2, 1]


def test_typed_pole_words_are_flagged_with_what_the_switch_would_do(pair, study):
    typed = Wordset("a", pair.shared[::25])
    study = study.with_lexicon(None).with_pole(0, typed)
    spared, filtered = (
        screen_poles(pair, study.with_filters(typed_poles=on))[0] for on in (False, True)
    )
    assert spared.words == typed.words
    statuses = [one.status for one in filtered.candidates]
    assert [one.flag or Status.KEPT for one in spared.candidates] == statuses
    assert set(statuses) == {Status.KEPT, Status.RARE, Status.UNSTABLE}


@pytest.mark.parametrize("language", ["it", "de", "fr", "es", "nl"])
def test_an_english_lexicon_or_frequencies_on_another_language_are_warned_of(study, language):
    foreign = Pair(*(random_model(wordfreq.top_n_list(language, 300), seed) for seed in (0, 1)))
    warned = {one.code: one for one in pair_warnings(foreign, study)}
    assert warned["general_frequencies"].step
    mended = study.with_lexicon(None).with_filters(language=language)
    left = {one.code: one for one in pair_warnings(foreign, mended)}
    assert warned.keys() - left.keys() == {"pole_language"}
    assert not left["general_frequencies"].step


def test_english_without_its_stop_words_is_still_english(pair, study):
    words = frequent_words(pair, "en", 300)
    stripped = Pair(random_model(words, 0), random_model(words, 1))
    assert "pole_language" not in {one.code for one in pair_warnings(stripped, study)}


def test_a_lexicons_words_cannot_hide_in_a_pole_of_another_name(pair, study):
    assert not list(pole_cautions(analyse(pair, study)[0]))
    renamed = study.with_pole(0, Wordset("male", ("he", "his")))
    chosen_later = renamed.with_lexicon(None).with_lexicon(study.lexicon)
    for mixed in renamed, chosen_later:
        finding = analyse(pair, mixed)[0]
        borrowed = len(set(finding.pole_a.words) - {"he", "his"})
        code, why, _ = next(word_cautions(finding))
        assert code == "renamed_pole"
        assert re.findall(r"“.*?”|\d+", why)[-3:] == ["“male”", str(borrowed), "“positive”"]


def test_a_gap_against_a_one_sided_hypothesis_is_called_that(pair, study):
    for alternative in "greater", "less":
        finding = analyse(pair, replace(study, alternative=alternative))[0]
        against = finding.statistics.p_value > 0.5
        assert ("opposite of your hypothesis" in finding.explanation) == against


def test_two_lists_can_stand_for_a_lexicon(models):
    lexicon = built_in("vader")
    assert refine(*models, [pole.words for pole in lexicon.poles]) == refine(*models, lexicon)
