import hashlib
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sweat_core
from sweat_core.assets import read_toml
from sweat_core.bundled.presets import evaluative_poles
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.preparation import prepare
from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.models.languages import OTHER_LANGUAGE
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.discovery import discover, with_find
from sweat_core.passages.lessons.passage import passage, sentence
from sweat_core.passages.lessons.word import word_tone
from sweat_core.passages.question import has_default_poles
from sweat_core.passages.reporting.mention_rows import MentionList
from sweat_core.publishing.report import methods
from sweat_core.study.files import read_study, write_study
from sweat_core.study.starting import in_language_of, with_default_poles
from sweat_core.study.value import YardstickRef
from sweat_core.words.refinement import Status
from sweat_core.words.terms import places_of, terms_for
from sweat_core.yardsticks import marks
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.grades import grades_of, grammar_of
from sweat_core.yardsticks.interface import Question, Spans
from tests.opinions import opinions, study_on, texts_of

LANGUAGES = ["en", *read_toml("evaluative.toml")]


def prepared_of(texts, language="en"):
    return prepare((Document(text, "") for text in texts), language=language)


def score(text, target, language="en", poles=None, **asked):
    prepared = prepared_of([text], language)
    words = poles or [pole.words for pole in evaluative_poles(language)]
    a, b = (tuple(term for word in one for term in terms_for(prepared, word)) for one in words)
    question = Question(a, b, 12, language=language, is_graded=not poles, **asked)
    starts = places_of(prepared, target)[:1]
    return GRADED.scorer(prepared, question).score(prepared, Spans(starts, starts + 1))[0]


def test_a_score_is_the_written_formula():
    weights = [0.95 * 0.5, 0.5, 1, 0.95, 0.95**2, 0.95**3 * 0.4]
    tones = [0, -2, 0, 0, 2 * -0.75, 2]
    found = score("Too bad, tax is not good. Good", "tax", poles=(["good"], ["bad"]))
    assert found == pytest.approx(np.average(tones, weights=weights))


@pytest.mark.parametrize("is_typed", [False, True])
@pytest.mark.parametrize(
    ("language", "target", "good", "bad", "affirmed", "negated"),
    [
        ("en", "film", "good", "bad", "The film is {}.", "The film isn’t {} at all."),
        ("de", "film", "gut", "schlecht", "Der Film ist {}.", "Der Film ist gar nicht {}."),
        ("de", "film", "gefällt", "stört", "Der Film {} mich.", "Der Film {} mich nicht."),
        ("nl", "film", "goed", "slecht", "De film is {}.", "De film is niet {}."),
        ("fr", "film", "bon", "mauvais", "Le film est {}.", "Le film n'est pas {}."),
        ("es", "libro", "bueno", "malo", "El libro es {}.", "El libro no es {}."),
        ("pt", "livro", "bom", "ruim", "O livro é {}.", "O livro não é {}."),
        ("it", "libro", "bello", "brutto", "Il libro è {}.", "Il libro non è {}."),
        ("zh", "房间", "干净", "糟糕", "房间很{}。", "房间并不{}。"),
    ],
)
def test_negation_reverses_a_word(language, target, good, bad, affirmed, negated, is_typed):
    poles = ([good], [bad]) if is_typed else None
    texts = [text.format(word) for text in (affirmed, negated) for word in (good, bad)]
    assert [np.sign(score(one, target, language, poles)) for one in texts] == [1, -1, -1, 1]


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("The tax is not only good", 1),
        ("No, the tax is good", 1),
        ("It is not cheap but good, that tax", 1),
        ("I don't like the tax", -1),
        ("The tax won't do", -1),
        ("The tax couldn't be better", 1),
        ("Nobody spoke. Good tax", 1),
    ],
)
def test_a_negator_has_its_limits(text, sign):
    assert np.sign(score(text, "tax")) == sign


@pytest.mark.parametrize(
    "text",
    [
        "Romney was wrong; Obama was right",
        "Obama is great but Romney is awful",
        "Romney is a liar. Obama is honest.",
    ],
)
def test_two_targets_get_their_own_words(text):
    assert score(text, "obama") > 0 > score(text, "romney")


def test_typed_poles_use_no_other_graded_word():
    assert score("a superb tax", "tax", poles=(["strong"], ["weak"])) == 0
    assert score("a not good tax", "tax", poles=(["not good"], ["bad"])) > 0


def test_a_word_that_is_left_out_has_no_grade():
    assert score("the cancer ward", "ward") < 0
    assert score("the cancer ward", "ward", left_out=frozenset({"cancer"})) == 0


def test_the_grades_never_change():
    lists = {code: [grades_of(code), grammar_of(code)] for code in LANGUAGES}
    assert all(grades and grammar.negators for grades, grammar in lists.values())
    poles = {code: [pole.words for pole in evaluative_poles(code)] for code in LANGUAGES}
    digest = hashlib.sha256(json.dumps([lists, poles], sort_keys=True).encode()).hexdigest()
    assert digest[:16] == "455236e46c10c852"


@pytest.fixture(scope="module")
def soup():
    words = "good bad not don t like but tax road the very well done superb , . only".split()  # noqa: SIM905
    rng = np.random.default_rng(0)
    return prepared_of(" ".join(rng.choice(words, n)) for n in rng.integers(1, 60, 300))


@pytest.mark.parametrize("window", [1, 5, 12])
def test_all_ways_to_a_score_agree(soup, window, monkeypatch):
    monkeypatch.setattr("sweat_core.yardsticks.words._SPANS", 64)
    scorer = GRADED.scorer(soup, Question(("very good",), ("road",), window, is_graded=True))
    assert scorer.learnt.any()
    places = np.arange(len(soup.corpus.tokens))
    each = scorer.score(soup, Spans(places, places + 1))
    np.testing.assert_allclose(scorer.around_each(soup, 0, len(places)), each, atol=1e-5)
    scale = scorer.scale(soup, np.arange(len(soup.ends) - 1))
    assert scale == pytest.approx((np.nanmean(each), np.nanstd(each)), abs=1e-6)
    some = np.random.default_rng(1).choice(places, 200)
    np.testing.assert_array_equal(scorer.score(soup, Spans(some, some + 1)), each[some])

    starts = places_of(soup, "tax")
    topic = Spans(starts, starts + 1)
    for at, found in enumerate(scorer.score(soup, topic, topic)[:100]):
        sums = scorer.contributions(soup, topic.only([at]), np.setdiff1d(places, starts)).sum()
        assert sums.real / sums.imag == pytest.approx(found) if sums else np.isnan(found)


def test_phrases_are_found_as_by_a_plain_search(soup, monkeypatch):
    monkeypatch.setattr(marks, "_BLOCK", 100)
    terms = ["not", "not only", "don t", "don t like", "well done", "the the", "no such"]
    found = marks.uses_of(soup, terms)
    for term in terms[:-1]:
        starts = places_of(soup, term)
        inner = soup.breaks[starts[:, None] + np.arange(1, term.count(" ") + 1)]
        np.testing.assert_array_equal(found[term], starts[~inner.any(axis=1)])


def answers(north, south):
    return pd.DataFrame(
        {"text": f"{group}{n}: the tax is {words[n % 5]}{' for us' * (n % 3)}", "group": group}
        for group, words in {"north": north, "south": south}.items()
        for n in range(40)
    )


def test_not_bad_is_warmer_than_not_good():
    good, bad = ["good", "great", "fine", "fair", "wise"], ["bad", "awful", "poor", "ugly", "vile"]
    table = answers(*([f"not {word} at all" for word in pole] for pole in (bad, good)))
    for poles in (), (good, bad):
        [result] = sweat_core.compare(table, ["tax"], *poles)
        assert (result.yardstick, result.verdict) == ("graded", "polarization")
        assert result.difference > 0
    assert sweat_core.compare(table, ["tax"], good, bad, yardstick="poles")[0].difference < 0


def test_small_texts_need_none_of_the_short_list():
    warm = ["stellar", "heroic", "exemplary", "sublime", "sensible"]
    table = answers(warm, ["abysmal", "reckless", "wasteful", "shoddy", "bogus"])
    [result] = sweat_core.compare(table, ["tax"], language="en")
    assert (result.verdict, result.doubts) == ("polarization", [])


def test_default_poles_need_a_language_that_has_them():
    table = answers(["hyvä"] * 5, ["huono"] * 5)
    with pytest.raises(SweatError, match="no default poles in Finnish"):
        sweat_core.compare(table, ["tax"], language="fi")
    with pytest.raises(SweatError, match="no default poles in this language"):
        sweat_core.compare(table, ["tax"], language=OTHER_LANGUAGE)
    with pytest.raises(SweatError, match="both pole_a and pole_b"):
        sweat_core.discover(table, ["hyvä"])


@pytest.fixture(scope="module")
def finding():
    texts = texts_of([row | {"text": row["text"].replace("ugly", "cancer")} for row in opinions()])
    study = study_on(texts, poles=((), ()), yardstick=YardstickRef("graded"))
    return compare(Passages(texts, GRADED), with_default_poles(study))[0]


def test_a_graded_word_can_be_left_out_and_is_listed(finding):
    a, b = finding.study.poles
    [without, _] = finding.retest(
        replace(finding.study, poles=(a, b.keep_or_leave_out("cancer", False)))
    )
    assert [c.word for c in without.pole_b.candidates if c.status is Status.REMOVED] == ["cancer"]
    [check] = (one for one in finding.checks() if one.key == "leave_one_out")
    [trial] = (one for one in check.numbers["omissions"] if "cancer" in one["name"])
    assert trial["difference"] == pytest.approx(without.size)
    assert without.size != pytest.approx(finding.size)


def test_a_searched_word_has_the_numbers_of_its_topic(finding):
    found = discover(finding.passages, finding.study)
    assert len(found.words) > 30
    for word in found.words:
        study = with_find(found.study, found.topic([word]), word)
        [alone] = finding.retest(replace(study, topics=study.topics[-1:]))
        assert word.gap.beyond.p() == pytest.approx(alone.beyond.p())


def test_a_negated_word_is_marked_for_the_other_pole_whatever_was_learnt():
    rows = [row | {"text": row["text"] + " The toll is not awful."} for row in opinions()]
    texts = texts_of(rows)
    study = study_on(texts, [["toll"]], ((), ()), yardstick=YardstickRef("graded"))
    [found] = compare(Passages(texts, GRADED), with_default_poles(study))
    [line] = MentionList(found).concordance(np.array([0]))
    assert [part.pole for part in line.after if part.text == "awful"] == [0]


def test_learn_takes_passages_and_sentences_apart(finding):
    tones = finding.measured.mentions.tones
    assert passage(finding, pole=0, number=0).tone == pytest.approx(tones.max())
    plain, negated = (sentence(finding, f"The tax is {one}.") for one in ("superb", "not superb"))
    assert plain.of_word["superb"] > 0 > negated.of_word["superb"]
    assert word_tone(finding, "cancer").tones["cancer"] < 0
    with pytest.raises(SweatError, match="No word here"):
        sentence(finding, "tax")


@pytest.mark.parametrize("full", [False, True])
def test_the_methods_claim_only_what_was_done(finding, full):
    def said(study):
        return methods(finding.retest(study), full=full).text

    assert "Hutto & Gilbert" in said(finding.study)
    typed = study_on(finding.texts, yardstick=YardstickRef("graded"))
    assert "graded words" not in said(typed)
    assert "reads no irony" in said(typed)
    assert "reads no negation" in said(typed.with_filters(language="fi"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_saved_study_keeps_its_grades(finding, language):
    saved = read_study(File.of("study.json", write_study(in_language_of(finding.study, language))))
    assert has_default_poles(saved)
    assert saved.method.yardstick.kind == "graded"
