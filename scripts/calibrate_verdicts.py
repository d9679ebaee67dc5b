"""Measure what the verdict on two models makes of the paper's p.

    python -m scripts.calibrate_verdicts FOLDER [PART ...]

FOLDER has the corpora of `calibration_corpora`. The models are kept in its ``models/``, which must
be emptied after any change to training or to the texts.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np

from scripts.build_demos import film_reviews, state_of_the_union
from scripts.calibration_data import Planted, Texts, seeded
from scripts.calibration_runs import Rows, Run, main
from scripts.calibration_samples import Topics, source
from scripts.calibration_sizes import (
    FILM_TOPICS,
    TOPIC_WORDS,
    demo_pair,
    neighbourhoods,
    regrouped,
    sampled,
    tested,
    trained,
)
from scripts.calibration_tables import print_table, rate
from sweat_core import load_model, save_model
from sweat_core.corpus.encoding import Document, encode
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding
from sweat_core.training.settings import TrainingSettings

Found = list[list[PaperFinding]]  # a row a sample, and a column a topic

_BUNDLED: dict[str, tuple[Callable[[], Sequence[Document]], str]] = {  # each with its demo
    "Reviews": (lambda: list(film_reviews()), "films"),
    "Snippets": (lambda: list(film_reviews("rotten_tomatoes")), "films"),
    "Addresses": (lambda: list(state_of_the_union("party")), "parties"),
    "Eras": (lambda: list(state_of_the_union("era")), "eras"),
}
# Tokens in all, and samples. The last two corpora are smaller, and so are used whole.
_REVIEWS = {20_000: 3, 100_000: 5, 250_000: 5, 2_000_000: 5}
_HELD_OUT = [("electronics", 250_000, 3), ("airline tweets", 250_000, 3)]
_LABELLED = [*(("Reviews", *one) for one in _REVIEWS.items()), ("Snippets", 180_000, 5), *_HELD_OUT]
_HALVED_ADDRESSES = "Addresses", 250_000, 10
_DEMO_TOPICS, _PLANTED_TOPICS = 240, 4


@cache
def documents(corpus: str, folder: Path) -> Sequence[Document]:
    if corpus in _BUNDLED:
        return _BUNDLED[corpus][0]()
    table = source(corpus, folder).table
    return list(map(Document, table.text, table.label))


def pairs(run: Run, corpus: str, tokens: int, samples: int, *, halved: bool = False) -> list[Pair]:
    """Train the corpus's own groups, or random halves, once for each sample."""

    def pair(seed: int) -> Pair:
        name = f"{corpus}-{tokens}-{seed}"
        paths = [run.folder / "models" / f"{name}-{halved}-{side}.npz" for side in (0, 1)]
        if not paths[1].exists():
            some = sampled(documents(corpus, run.folder), tokens, name)
            paths[0].parent.mkdir(exist_ok=True)
            made = trained(regrouped(some, name) if halved else some, seed=seed)
            for model, path in zip(made.models, paths, strict=True):
                save_model(model, path)
        return Pair(load_model(paths[0]), load_model(paths[1]))

    return [pair(seed) for seed, _ in run.samples(corpus, samples)]


def title(corpus: str, tokens: int) -> str:
    return f"{corpus}, {tokens:,}" if corpus in _BUNDLED else corpus.capitalize()


def neighbours(corpus: str, pair: Pair) -> Topics:
    """Choose topics in a demo's models or, where there is none, in the tested ones."""
    return neighbourhoods(pair, demo_pair(_BUNDLED[corpus][1]) if corpus in _BUNDLED else pair)


def random_words(pair: Pair, count: int) -> Topics:
    words, rng = pair.shared[50:1500], seeded(pair.first.checksum)
    return [rng.choice(words, TOPIC_WORDS, replace=False).tolist() for _ in range(count)]


def shares(found: Found, *signs: int) -> list[str]:
    """Count scores of these signs: with a low p, with a difference, and with a claimed topic."""

    def share(counts: Callable[[PaperFinding], bool]) -> str:
        def hit(one: PaperFinding) -> bool:
            return bool(one.statistics and np.sign(one.statistics.score) in signs and counts(one))

        return rate(np.array([list(map(hit, row)) for row in found], float))

    return [
        share(lambda one: one.has_gap),
        share(lambda one: one.verdict.finds_difference),
        share(lambda one: one.verdict.claims_topic),
    ]


def direction(run: Run) -> None:
    """Test that praised reviews are warmer about four aspects of what they review."""

    def rows() -> Rows:
        for corpus, tokens, samples in _LABELLED:
            some = pairs(run, corpus, tokens, samples)
            films = [words.split() for words in FILM_TOPICS]
            aspects = films if corpus in _BUNDLED else source(corpus, run.folder).aspects
            for typed in (False, True)[: 1 + (tokens in (180_000, 250_000))]:
                found = [tested(pair, aspects, typed=typed) for pair in some]
                poles = "typed" if typed else "default"
                yield [
                    title(corpus, tokens),
                    len(some),
                    poles,
                    *shares(found, 1),
                    *shares(found, -1)[:2],
                ]

    print_table(
        "Texts, Samples, Poles, Right by p, Right verdict, Tied to the topic, Wrong by p, "
        "Wrong verdict",
        rows(),
    )


def false_alarms(run: Run) -> None:
    """Test random halves, which differ on nothing."""

    def rows() -> Rows:
        for corpus, tokens, samples in *((c, n, 3) for c, n, _ in _LABELLED), _HALVED_ADDRESSES:
            some = pairs(run, corpus, tokens, samples, halved=True)
            found = [tested(pair, neighbours(corpus, pair), typed=False) for pair in some]
            yield [title(corpus, tokens), len(some), *shares(found, 1, -1)]

    print_table("Random halves, Samples, By p, Verdict, Tied to the topic", rows())


def claims(run: Run) -> None:
    """Test blindly chosen topics, between groups that do differ."""

    def row(name: str, some: list[Pair], near: Callable[[Pair], Topics]) -> list[object]:
        cells: list[object] = [name, len(some)]
        for topics in near, lambda pair: random_words(pair, len(near(pair))):
            by_p, _, claimed = shares([tested(p, topics(p), typed=False) for p in some], 1, -1)
            cells += [by_p, claimed]
        return cells

    def rows() -> Rows:
        for key in "films", "eras", "parties":
            yield row(
                f"Demo: {key}", [demo_pair(key)], lambda p: neighbourhoods(p, p, _DEMO_TOPICS)
            )
        for corpus, tokens, samples in *_LABELLED[1:], ("Eras", 250_000, 5):
            some = pairs(run, corpus, tokens, samples)
            yield row(title(corpus, tokens), some, partial(neighbours, corpus))

    heads = (
        "Texts, Samples, Neighbours by p, Tied to the topic, Random words by p, Tied to the topic"
    )
    print_table(heads, rows())


def planted(run: Run) -> None:
    """Test two camps of the addresses that disagree on four planted topics, and on nothing else."""

    def sample(tokens: int, seed: int) -> list[PaperFinding]:
        name, settings = f"Addresses-{tokens}-{seed}", TrainingSettings()
        some = regrouped(sampled(documents("Addresses", run.folder), tokens, name), name)
        real = Texts(name, encode(some), run.folder / "models", settings)
        real.cache.mkdir(exist_ok=True)
        made = Planted.into(real, range(200, 1000), _PLANTED_TOPICS)
        pair = replace(made.texts, settings=settings).models("camps", made.camps)
        return tested(pair, made.topics, typed=False)

    def rows() -> Rows:
        for tokens in 250_000, 2_000_000:
            found = [sample(tokens, seed) for seed, _ in run.samples("planted", 3)]
            yield [title("Addresses", tokens), len(found), *shares(found, 1, -1)]

    print_table("Planted in, Samples, By p, Verdict, Tied to the topic", rows())


if __name__ == "__main__":
    main(__doc__, [direction, false_alarms, claims, planted])
