from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from gensim.models import Word2Vec
from gensim.test.utils import datapath
from scipy.spatial.distance import pdist

from scripts.build_demos import state_of_the_union
from sweat_core import Embedding, load_model, train
from sweat_core.bundled.demo_pairs import demo_model, demos
from sweat_core.corpus.tokens import tokenize
from sweat_core.models.collapse import Health, health, spread
from tests.studies import random_model


@pytest.fixture(scope="module")
def paragraphs():
    return [one.text for one in islice(state_of_the_union("party"), 0, None, 8)]


def test_the_figures_are_the_mean_cosine_and_the_eigenvalues_ratio(models):
    model = models[0]
    unit = model.unit(
        model.words[row] for row in np.argsort(-model.counts.per_word, stable=True)[:1000]
    )
    values = np.linalg.eigvalsh(np.cov(unit.T))
    right = 1 - pdist(unit, "cosine").mean(), values.sum() ** 2 / (values**2).sum()
    assert spread(model)[:2] == pytest.approx(right)


@pytest.mark.parametrize(
    ("epochs", "state"),
    [(1, Health.COLLAPSED), (5, Health.COLLAPSED), (13, Health.UNDERTRAINED), (None, Health.SOUND)],
)
def test_a_small_corpus_needs_its_epochs(paragraphs, epochs, state):
    halves = {"a": paragraphs[::2], "b": paragraphs[1::2]}
    models = train(halves, compass_epochs=epochs, slice_epochs=epochs)
    assert [health(model) for model in models.values()] == [state, state]


@pytest.mark.parametrize("dimensions", [25, 300])
def test_gensims_defaults_collapse_too(paragraphs, dimensions):
    vectors = Word2Vec(list(map(tokenize, paragraphs)), vector_size=dimensions, workers=1).wv
    assert health(Embedding(vectors.index_to_key, vectors.vectors)) is Health.COLLAPSED


def test_a_narrow_model_can_collapse(paragraphs):
    vectors = Word2Vec(
        list(map(tokenize, paragraphs)), vector_size=25, sg=1, workers=1, epochs=3
    ).wv
    assert health(Embedding(vectors.index_to_key, vectors.vectors)) is Health.COLLAPSED


@pytest.mark.parametrize("unit", [False, True])
def test_a_sound_model_in_alphabetical_order_is_not_accused(unit):
    model = demo_model("demo:parties/democrats.npz")
    words = sorted(model.words)
    vectors = model.unit(words) if unit else model.vectors[model.rows(words)]
    assert health(Embedding(words, vectors)) is Health.SOUND


def test_no_sound_model_is_accused(models):
    shipped = [demo_model(source) for demo in demos().values() for source in demo.sources.values()]
    glove = load_model(datapath("test_glove.txt"))
    assert spread(glove).mean_cosine > 0.7
    noise = [random_model(models[0].words, 0, dimensions) for dimensions in (2, 8, 300)]
    positive = replace(noise[-1], vectors=np.abs(noise[-1].vectors))
    sound = [*models, *shipped, glove, *noise, positive]
    assert [health(model) for model in sound] == [Health.SOUND] * len(sound)
