import re
import unicodedata

import numpy as np
import pytest

from sweat_core import Embedding, SweatError, sweat
from sweat_core.models.pair import Pair
from sweat_core.words.matching import match, near_spellings
from sweat_core.words.refinement import Status

DECOMPOSED = unicodedata.normalize("NFD", "città")


def pair_of(first, second):
    rng = np.random.default_rng(0)
    return Pair(*(Embedding(words, rng.normal(size=(len(words), 4))) for words in (first, second)))


@pytest.mark.parametrize(
    ("typed", "first", "second", "forms"),
    [
        ("US", ["us", "US"], ["US", "us"], ("US", "US")),
        ("us", ["US", "us"], ["US", "us"], ("us", "us")),
        ("Labor", ["labor"], ["labor"], ("labor", "labor")),
        ("paris", ["Paris"], ["PARIS"], ("Paris", "PARIS")),
        ("Paris", ["Paris", "paris"], ["paris"], ("paris", "paris")),
        (DECOMPOSED, ["città"], ["città"], ("città", "città")),
        ("CITTÀ", [DECOMPOSED], ["città"], (DECOMPOSED, "città")),
        ("STRASSE", ["straße"], ["straße"], ("straße", "straße")),
        ("Buße", ["busse", "buße"], ["busse", "buße"], ("buße", "buße")),
        ("BUSSE", ["buße", "busse"], ["buße", "busse"], ("busse", "busse")),
        ("New York", ["new_york"], ["new york"], ("new_york", "new york")),
        ("citta", ["città"], ["citta"], (None, "citta")),
    ],
)
def test_match(typed, first, second, forms):
    assert match(pair_of(first, second), typed) == forms


@pytest.mark.parametrize("slip", ["goverment", "govrenment", "governmant", "Governmentt"])
def test_near_spellings(models, slip):
    assert near_spellings(Pair(*models), slip)[0] == "government"


def test_every_word_is_used_or_reported(models):
    only_first = next(word for word in models[0].words if word not in models[1])
    topic = ["labor", "Labor", "goverment", only_first, "good", "trade"]
    result = sweat(*models, topic, ["good", "great"], ["war", "danger"], names=("New", "Old"))
    reasons = {(one.word, one.set): one.reason for one in result.dropped}
    assert (result.topic, result.pole_a) == (("labor", "trade"), ("great",))
    assert len(reasons) == 5
    assert reasons["Labor", "topic"].status is Status.REPEATED
    assert reasons["goverment", "topic"] == "missing from both models (try: government)"
    assert reasons[only_first, "topic"].startswith("missing from Old")
    assert reasons["good", "topic"].status is reasons["good", "pole_a"].status is Status.AMBIGUOUS
    assert result.score == sweat(*models, ["labor", "trade"], ["great"], ["war", "danger"]).score


@pytest.mark.parametrize(("lost", "warned"), [(2, False), (3, True)])
def test_losing_over_a_fifth_of_a_set_is_warned_of(models, expected, lost, warned, told):
    topic = [
        *expected["tests"]["government"]["topic"][: 10 - lost],
        *(f"zz{i}" for i in range(lost)),
    ]
    result = sweat(*models, topic, expected["pole_a"], expected["pole_b"])
    warning = told(result.warnings).get("lost_words")
    assert bool(warning) == warned
    assert not warned or re.findall(r"\d+", warning)[:2] == [str(lost), "10"]


@pytest.mark.parametrize(("size", "warned"), [(4, True), (5, False)])
def test_a_topic_too_small_to_reach_alpha_is_warned_of(models, expected, size, warned, told):
    topic = expected["tests"]["labor"]["topic"][:size]
    result = sweat(*models, topic, expected["pole_a"], expected["pole_b"])
    assert ("few_topic_words" in result.doubts) == warned
    assert not warned or "5" in told(result.warnings)["few_topic_words"].split()  # words needed


@pytest.mark.parametrize("sets", [([], ["good"], ["war"]), (["labor"], ["zzz"], ["war"])])
def test_an_empty_set_is_an_error(models, sets):
    with pytest.raises(SweatError, match="has no word"):
        sweat(*models, *sets)


def test_a_match_that_differs_by_more_than_case_is_warned_of():
    words = ["masse", "new_york", "gut", "schlecht"]
    result = sweat(*pair_of(words, words).models, ["Maße", "New York"], ["GUT"], ["schlecht"])
    [warning] = [one for one in result._finding.warnings if one.code == "other_spelling"]
    assert re.findall("“(.*?)”", warning.why) == ["Maße", "masse"]
    assert str(warning) in result.warnings


def test_a_missing_value_among_the_words_is_an_error(models):
    with pytest.raises(SweatError, match="nan in topic is not a word"):
        sweat(*models, ["labor", np.nan], ["good"], ["war"])
