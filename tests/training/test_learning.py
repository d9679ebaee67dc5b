"""Training learns what is in the texts, and does so reproducibly."""

import os
import shutil
import subprocess
import sys
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path

import numpy as np
import pytest
from scipy.stats import chisquare

import sweat_core
from scripts.build_demos import state_of_the_union
from sweat_core import SweatError, sweat, train
from sweat_core.assets import ASSETS
from sweat_core.corpus.encoding import Document, encode
from sweat_core.corpus.tokens import tokenize
from sweat_core.models.pair import Pair
from sweat_core.training import compass
from sweat_core.training.compass import train_compass, train_slice
from sweat_core.training.settings import TrainingSettings

PLANTED = tokenize(
    "river harbor railroad mail coast canal lands territory coin silver gold vessels"
)
CONTROL = tokenize("school children education health family home work jobs workers food farm care")
GOOD = tokenize("good happy prosperity success friendly hope honor progress")
BAD = tokenize("bad danger evil failure crime fear suffering injury")


@pytest.fixture(scope="module")
def halves():
    """Random halves of a real corpus. In one, a topic's words take over contexts of a pole's."""
    rng, texts = np.random.default_rng(0), {"planted": [], "untouched": []}
    for document in state_of_the_union("era"):
        words = tokenize(document.text)
        if rng.random() < 0.5:
            texts["untouched"].append(document.text)
        else:
            swapped = (
                rng.choice(PLANTED) if w in GOOD and rng.random() < 0.5 else w for w in words
            )
            texts["planted"].append(" ".join(swapped))
    return tuple(train(texts).values())


def test_a_planted_attitude_is_found_with_its_sign(halves):
    planted, control = (sweat(*halves, topic, GOOD, BAD) for topic in (PLANTED, CONTROL))
    assert planted.score > 0
    assert planted.p_value < 0.01 < control.p_value


def test_frequent_words_are_stable_across_random_halves(halves):
    pair = Pair(*halves)
    words = pair.shared[:500]
    there, back = pair.landings(0, words), pair.landings(1, words)
    assert np.mean([a == b == c for a, b, c in zip(words, there, back, strict=True)]) > 0.9


def test_the_compass_is_bit_identical_after_the_slices(prepared):
    settings, corpus = TrainingSettings(), prepared.corpus
    [rng] = np.random.default_rng(settings.seed).spawn(1)
    _, alone = train_compass(corpus, settings, rng=rng)
    assert alone.any()
    assert compass.train_groups(corpus, settings).compass.tobytes() == alone.tobytes()
    # The kernel works on a padded copy, which must not have moved either.
    _, used = compass._cbow(
        corpus, corpus.documents("a"), alone, settings, frozen=True, rng=rng, progress=None
    )
    assert used.tobytes() == alone.tobytes()


def test_the_seed_alone_decides_the_vectors(prepared, monkeypatch):
    def checksums(threads, seed):
        monkeypatch.setattr(compass, "ThreadPool", partial(ThreadPool, threads))
        models = compass.train_groups(prepared.corpus, TrainingSettings(seed=seed)).models
        return {model.checksum for model in models.values()}

    monkeypatch.setattr(compass, "_BATCH", 200)  # so that the threads take turns
    assert checksums(1, seed=3) == checksums(2, seed=3) == checksums(3, seed=3)
    assert not checksums(2, seed=3) & checksums(2, seed=4)


@pytest.mark.parametrize("negative_dot", [-7, -5.9, 0.3, 5.9, 7])
def test_a_slice_step_is_the_gradient_of_negative_sampling(negative_dot):
    """With two words that are each other's context, and a third as the only negative."""
    from sweat_core.training import kernel, simd

    start, frozen = np.random.default_rng(0).normal(0, 0.1, (2, 3, 100)).astype(np.float32)
    frozen[2] = np.linalg.pinv(start[:2]) @ [negative_dot, negative_dot]
    inputs, outputs = simd.as_rows(start), simd.as_rows(frozen)
    kernel.train_batch(
        np.array([0, 1], np.uint32), np.array([[0, 2]]), np.full(3, 2**32 - 1, np.uint32),
        kernel.alias_table(np.array([0.0, 0.0, 1.0])), inputs, outputs,
        True, 5, 4, 0.1, 0.0, np.uint64(1),
    )  # fmt: skip
    for context, centre in (1, 0), (0, 1):
        dots = frozen @ start[context]
        chance = (abs(dots) < 6) / (1 + np.exp(-dots))  # gensim's cut-off
        gradient = (1 - chance[centre]) * frozen[centre] - 4 * chance[2] * frozen[2]
        moved = inputs["values"][context, :100] - start[context]
        np.testing.assert_allclose(moved, 0.1 * gradient, atol=3e-4)


def test_negatives_are_drawn_by_weight():
    from sweat_core.training.kernel import alias_table

    rng = np.random.default_rng(0)
    weights = rng.zipf(1.5, 50) ** 0.75
    table, slots = alias_table(weights), rng.integers(50, size=200_000)
    drawn = np.where(rng.integers(2**32, size=len(slots)) < table[slots, 0], slots, table[slots, 1])
    assert chisquare(np.bincount(drawn), weights / weights.sum() * len(slots)).pvalue > 0.001


def test_the_end_of_one_very_long_line_is_trained():
    line = " ".join(["a b c d"] * 30_000 + ["x y"] * 300 + ["p q"] * 300)
    model = train({"long": [line], "other": ["a b x y p q"] * 5}, subsampling=0)["long"]
    assert model.counts.tokens == 121_200
    assert model.norms[model.index["q"]] > 0.5  # it starts below 0.1


def test_a_word_that_a_slice_lacks_has_no_vector():
    corpus = encode([Document("x y " * 9, "a"), Document("x z " * 9, "b")])
    settings, rng = TrainingSettings(), np.random.default_rng(0)
    _, matrix = train_compass(corpus, settings, rng=rng)
    vectors = train_slice(corpus, corpus.documents("a"), matrix, settings, rng=rng)
    assert dict(zip(corpus.words, vectors.any(axis=1), strict=True)) == {"x": 1, "y": 1, "z": 0}


@pytest.mark.parametrize(
    ("corpora", "settings", "message"),
    [
        ({"a": ["x y"] * 5}, {}, "at least two groups"),
        ({}, {}, "at least two groups"),
        ({"a": ["x y"] * 5, "b": ["x y"]}, {}, "“b” has too little text"),
        ({"a": ["x y"] * 5, "b": [" "]}, {}, "no text in “b”"),
        ({"a": "x y", "b": ["x"]}, {}, "not as one string"),
        ({"a": ["x", float("nan")]}, {}, "Document 2 of “a” is a float"),
        ({}, {"window": 0}, "window to a whole number from 1 to 50"),
        ({}, {"dimensions": 2.5}, "dimensions to a whole number"),
        ({}, {"learning_rate": float("nan")}, "learning rate to a number"),
    ],
)
def test_bad_input_is_explained(corpora, settings, message):
    with pytest.raises(SweatError, match=message):
        train(corpora, **settings)


def python(code, folder, **environment):
    inherited = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, env=inherited | environment, text=True)


def test_neither_the_library_nor_the_pages_import_numba():
    code = """
import os, sys, sweat_core.cli
from streamlit.testing.v1 import AppTest
app = AppTest.from_file(os.path.abspath("tests/pages/entry.py"), default_timeout=60).run()
from pages.parts.links import path_of
for page in "corpora", "words":
    assert not app.switch_page(str(path_of(page))).run().exception
print("numba" in sys.modules)
"""
    assert python(code, Path(__file__).parents[2]).split() == ["False"]


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache folder the Linux way")
def test_compiled_code_is_cached_outside_a_read_only_installation(tmp_path):
    copy = tmp_path / "sweat_core"
    shutil.copytree(
        Path(sweat_core.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__")
    )
    (tmp_path / "assets").symlink_to(ASSETS)
    blocked = copy / "training" / "__pycache__"
    blocked.touch()  # unlike permissions, a file in the way stops root too
    code = """
from sweat_core.training import kernel
below = kernel._compiled(kernel._below.py_func)  # far quicker to compile than the kernel
below(1, 1)
assert below.stats.cache_path == kernel.train_batch.stats.cache_path
print(len(below.stats.cache_hits))
"""
    cache = str(tmp_path / "cache")
    assert [python(code, tmp_path, XDG_CACHE_HOME=cache) for _ in range(2)] == ["0\n", "1\n"]
    assert python(code, tmp_path, XDG_CACHE_HOME=str(blocked)) == "0\n"
