import json

import numpy as np
import pytest

from sweat_core import SweatError
from sweat_core.encoder import library
from sweat_core.encoder.download import ENGLISH_READER, MULTILINGUAL_READER, Release
from sweat_core.encoder.entailment import MOST_CHARACTERS, excerpt
from sweat_core.encoder.files import checksum_of
from sweat_core.encoder.library import ENCODERS, readers
from tests.encoders import small_reader_folder, toy_reader_folder

# The last pair spans more than the 128 distances that have an embedding each.
PAIRS = [
    ("Romney was wrong; Obama was right.", "This text is positive about Obama."),
    ("Romney was wrong; Obama was right.", "This text is positive about Romney."),
    ("The soup was not bad at all.", "This text is negative about the soup."),
    ("  Perché?\n很好 🙂 ﬁne", "This text is positive about tea."),
    ("", "Tea is good."),
    ("They came, they saw, and they left again. " * 14 + "The tea was fine.", "Tea is good."),
]
# From AutoModelForSequenceClassification in transformers 5.27.1, with PyTorch 2.13.0 in float32.
SMALL_REFERENCE = [0.584125, 0.001053, 0.001063, 0.040978, 0.003752, 0.975437]
TOY_REFERENCE = [0.993737, 0.990272, 0.036277, 0.921638, 0.207828, 0.696794]
MANY = [(f"sentence {number} " * (1 + number % 7), "a statement") for number in range(100)]


@pytest.fixture
def reader(tmp_path):
    return readers("en").open(toy_reader_folder(tmp_path / "reader"))


def test_a_real_model_gives_the_probabilities_of_transformers():
    found = readers("en").open(small_reader_folder()).support(PAIRS)
    np.testing.assert_allclose(found, SMALL_REFERENCE, atol=1e-4)


def test_the_toy_gives_the_probabilities_of_transformers(reader):
    np.testing.assert_allclose(reader.support(PAIRS), TOY_REFERENCE, atol=1e-4)


def test_a_score_does_not_depend_on_its_batch(reader):
    together = reader.support(MANY)
    alone = [reader.support([pair])[0] for pair in MANY[::9]]
    np.testing.assert_allclose(together[::9], alone, atol=1e-4)
    assert together.std() > 0.05


def test_any_text_gets_a_probability(reader):
    found = reader.support([("", ""), ("\ud800", "a\0b"), ("a " * 700, "[SEP]")])
    assert ((found > 0) & (found < 1)).all()
    assert reader.support([]).shape == (0,)


def test_a_pair_is_read_whole_or_refused(reader):
    first, second = reader.support([("a " * 520 + end * 60, "b") for end in ("x ", "y ")])
    assert abs(first - second) > 1e-4
    with pytest.raises(SweatError, match="takes 2,048"):
        reader.support([("a", "b " * 3000)])


def test_changed_files_are_not_read_under_the_old_checksum(reader):
    toy_reader_folder(reader.folder, layers=1)
    with pytest.raises(SweatError, match="changed or moved"):
        reader.support(PAIRS)


def test_an_excerpt_keeps_its_mention_and_whole_words():
    rng = np.random.default_rng(0)
    for count in rng.integers(1, 400, 300):
        words = [f"<{'x' * size}>" for size in rng.integers(0, 12, count)]
        words[rng.integers(count)] = "<TOPIC>"
        sentence = " ".join(words)
        start = sentence.index("<TOPIC>")
        cut = excerpt(sentence, start, start + 7)
        assert "<TOPIC>" in cut
        assert f" {cut} " in f" {sentence} "
        if len(sentence) <= MOST_CHARACTERS:
            assert cut == sentence
        else:
            assert MOST_CHARACTERS - 30 <= len(cut) <= MOST_CHARACTERS


def test_an_excerpt_without_spaces_has_its_mention_in_the_middle():
    assert excerpt("前" * 900 + "茶叶" + "后" * 900, 900, 902) == "前" * 299 + "茶叶" + "后" * 299


def test_the_language_chooses_the_model(monkeypatch):
    assert (readers("en").wanted, readers("de").wanted) == (ENGLISH_READER, MULTILINGUAL_READER)
    monkeypatch.setenv("SWEAT_READER", MULTILINGUAL_READER.name)
    assert readers("en").wanted == MULTILINGUAL_READER


def test_a_copy_of_the_english_model_is_no_default_for_german(tmp_path, monkeypatch):
    folder = toy_reader_folder(tmp_path / "copy")
    english = Release("tests/english", checksum=checksum_of(folder))
    monkeypatch.setattr(library, "ENGLISH_READER", english)
    monkeypatch.setattr(library, "RELEASES", [english])
    opened = readers("en").open(folder)
    assert (opened.name, readers("en").find()) == ("tests/english", opened)
    assert (readers("de").find(), readers("de").find(opened.checksum)) == (None, opened)


def test_readers_and_encoders_are_not_taken_for_each_other(reader, toy):
    assert ENCODERS.find() is ENCODERS.find(reader.checksum) is None
    with pytest.raises(SweatError, match="BERT kind"):
        ENCODERS.open(reader.folder)
    with pytest.raises(SweatError, match="DeBERTa-v3 kind"):
        readers("en").open(toy)


@pytest.mark.parametrize(
    "change",
    [
        {"id2label": {0: "negative", 1: "neutral", 2: "positive"}},
        {"position_biased_input": True},
        {"pos_att_type": ["c2p"]},
        {"conv_kernel_size": 3},
        {"position_buckets": -1},
        {"position_buckets": 8},
        {"num_attention_heads": 0},
    ],
)
def test_a_model_that_would_be_misread_is_refused(tmp_path, change):
    path = toy_reader_folder(tmp_path / "other") / "config.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(SweatError, match="not an entailment model"):
        readers("en").open(path.parent)
