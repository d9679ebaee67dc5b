"""A colleague's two gensim models, which are not aligned, and a lexicon in a spreadsheet."""

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from playwright.sync_api import expect
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group

from scripts.driving import add_word, go_to, settle


def as_gensim(model, seed):
    saved = Word2Vec(vector_size=model.dimensions, min_count=1)
    saved.build_vocab_from_freq(dict(zip(model.words, model.counts.per_word.tolist(), strict=True)))
    vectors = model.vectors[model.rows(saved.wv.index_to_key)]
    saved.wv.vectors[:] = vectors @ ortho_group.rvs(model.dimensions, random_state=seed)
    return saved


def right_score(first, second, topic, lexicon):
    """With gensim and SciPy alone."""
    shared = [word for word in first.index_to_key if word in second]
    here, there = (np.array([m.get_vector(w, norm=True) for w in shared]) for m in (first, second))
    rotation, _ = orthogonal_procrustes(here, there)

    def common(model, word):
        counts = model.expandos["count"]
        return (model.get_vecattr(word, "count") + 1) / (counts.sum() + len(counts)) > 1e-4

    def usable(word):
        if word in topic or not all(word in m and common(m, word) for m in (first, second)):
            return False
        ways = (second, first[word] @ rotation), (first, second[word] @ rotation.T)
        return all(model.similar_by_vector(vector, 1)[0][0] == word for model, vector in ways)

    kept = lexicon[lexicon.word.map(usable)]
    a, b = kept.word[kept.valence > 0], kept.word[kept.valence < 0]
    sums = [
        sum(m.distances(w, list(b)).mean() - m.distances(w, list(a)).mean() for w in topic)
        for m in (first, second)
    ]
    return sums[0] - sums[1]


def test_upload_align_and_read_the_score(page, models, expected, reference, tmp_path):
    saved = [as_gensim(model, seed) for seed, model in enumerate(models)]
    go_to(page, "Models")
    page.get_by_role("tab", name="Open files").click()
    settle(page)
    for side, name in enumerate(["new", "old"]):
        saved[side].save(str(tmp_path / f"{name}.model"), sep_limit=1000)  # with .npy sidecars
        page.locator("input[type=file]").nth(side).set_input_files(list(tmp_path.glob(f"{name}.*")))
        settle(page)
    page.get_by_role("button", name="Open these models").click()
    expect(page.get_by_text("The models are not aligned")).to_be_visible()
    page.get_by_role("button", name="Align the models").click()
    expect(page.get_by_text("well aligned after rotating")).to_be_visible()

    lexicon = pd.read_csv(reference / "lexicon.csv")
    lexicon.to_excel(tmp_path / "lexicon.xlsx", index=False)
    go_to(page, "Words")
    page.get_by_role("tab", name="Poles").click()
    page.get_by_role("button", name="Upload a lexicon").click()
    page.get_by_role("dialog").locator("input[type=file]").set_input_files(
        tmp_path / "lexicon.xlsx"
    )
    page.get_by_role("button", name="Use this lexicon").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    go_to(page, "Results")
    topic = expected["tests"]["labor"]["topic"]
    add_word(page, ", ".join(topic))
    score = right_score(saved[0].wv, saved[1].wv, topic, lexicon)
    expect(page.get_by_test_id("stTable").first).to_contain_text(f"{score:.3f}")
