"""Measure how often the paper's p is right, wrong or a false alarm, by the size of the corpus.

The truth is that praised reviews are warmer than panned ones about four aspects of a film, and
that random groups differ on nothing. Models and poles are made as the dashboard makes them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from scripts.build_demos import film_reviews
from scripts.calibration_data import Texts, seeded
from scripts.calibration_tables import print_table, rate
from sweat_core import train
from sweat_core.bundled.demo_pairs import demo_model, demos
from sweat_core.corpus.encoding import Document, encode
from sweat_core.corpus.tokens import tokenize
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding, analyse
from sweat_core.paper.checks.shuffled import shuffled_null
from sweat_core.paper.doubts import pair_doubts
from sweat_core.study.starting import new_study
from sweat_core.study.value import MAX_TOPICS, ModelRef
from sweat_core.training.settings import TrainingSettings
from sweat_core.words.refinement import NO_FILTERS
from sweat_core.words.wordsets import Wordset

ALPHA, TOPIC_WORDS = 0.05, 12
SAMPLES = {20_000: 20, 100_000: 30, 250_000: 30, 500_000: 20, 2_000_000: 10}  # by tokens in all
# Model-labelled, and fixed before any result was seen.
FILM_TOPICS = [
    "plot script story writing dialogue screenplay storyline ending writer premise narrative lines",
    "acting actor actors actress cast performance performances role roles character characters "
    "played",
    "music score soundtrack song songs sound musical singing theme dance",
    "camera cinematography photography shot shots editing lighting visual visuals effects "
    "direction scenes",
]
TYPED_POLES = (
    Wordset("good", tuple("good great excellent positive happy wonderful love best".split())),  # noqa: SIM905
    Wordset("bad", tuple("bad terrible awful negative sad horrible hate worst".split())),  # noqa: SIM905
)


def significant(rows: Sequence[Sequence[PaperFinding]], *signs: int) -> str:
    """Give the share of topics with p <= ALPHA and a score of these signs, a row a sample."""

    def sign(one: PaperFinding) -> float:
        found = one.statistics
        return np.sign(found.score) * (found.p_value <= ALPHA) if found else 0

    return rate(np.array([[sign(one) in signs for one in row] for row in rows], float))


def sampled(documents: Sequence[Document], tokens: int, name: str) -> list[Document]:
    chosen, size = [], 0
    for number in seeded(name).permutation(len(documents)):
        if size >= tokens:
            break
        chosen.append(documents[number])
        size += len(tokenize(documents[number].text))
    return chosen


def regrouped(documents: Sequence[Document], name: str, share: float = 0.5) -> list[Document]:
    """Deal documents into two groups at random, with the copies of a text together."""
    rng = seeded(f"{name}-groups")
    groups = {one.text: "first" if rng.random() < share else "second" for one in documents}
    return [one._replace(group=groups[one.text]) for one in documents]


def reposted(documents: Sequence[Document]) -> list[Document]:
    return [*documents, *list(documents[::50]) * 29]


def trained(documents: Sequence[Document], **options: Any) -> Pair:
    groups = sorted({one.group for one in documents}, reverse=True)  # the praised ones first
    corpora = {group: [one.text for one in documents if one.group == group] for group in groups}
    chosen: dict[str, Any] = {"equal_sizes": True, "drop_repeats": True} | options
    first, second = train(corpora, **chosen).values()
    return Pair(first, second)


@cache
def demo_pair(key: str) -> Pair:
    first, second = map(demo_model, demos()[key].sources.values())
    return Pair(first, second)


def neighbourhoods(pair: Pair, judge: Pair, count: int = MAX_TOPICS) -> list[list[str]]:
    """Draw topics of the pair's words that are neighbours in ``judge``.

    A researcher's topic owes nothing to the tested models' noise, so a demo's should judge.
    """
    words = [word for word in judge.shared[50:] if word in pair.first and word in pair.second][
        :1450
    ]
    vectors = np.hstack([model.unit(words) for model in judge.models])
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    centres = seeded(" ".join(words)).choice(vectors, count)
    return [[words[i] for i in np.argsort(-vectors @ one)[:TOPIC_WORDS]] for one in centres]


def findings(pair: Pair, judge: Pair | None, *, typed: bool = False) -> list[PaperFinding]:
    """Test the `neighbourhoods` or, without a judge, the film topics."""
    topics = neighbourhoods(pair, judge) if judge else [one.split() for one in FILM_TOPICS]
    return tested(pair, topics, typed=typed)


def tested(pair: Pair, topics: Sequence[Sequence[str]], *, typed: bool) -> list[PaperFinding]:
    if len(topics) > MAX_TOPICS:
        parts = topics[:MAX_TOPICS], topics[MAX_TOPICS:]
        return [one for part in parts for one in tested(pair, part, typed=typed)]
    wordsets = tuple(Wordset(str(number), tuple(words)) for number, words in enumerate(topics))
    study = replace(new_study((ModelRef("first"), ModelRef("second")), wordsets), alpha=ALPHA)
    if typed:
        study = replace(study, lexicon=None, poles=TYPED_POLES, filters=NO_FILTERS)
    return analyse(pair, study)


def size_rows(
    title: str, documents: Sequence[Document], tokens: int, samples: int, **options: Any
) -> Iterator[list[object]]:
    """Yield one size's rows, with the default poles and with the sixteen typed words."""
    true: list[list[list[PaperFinding]]] = [[], []]
    null: list[list[list[PaperFinding]]] = [[], []]
    for seed in range(samples):
        some = sampled(documents, tokens, name := f"{title}-{tokens}-{seed}")
        for found, grouped in (true, some), (null, regrouped(some, name)):
            pair = trained(grouped, seed=seed, **options)
            for typed in False, True:
                judge = None if found is true else demo_pair("films")
                found[typed].append(findings(pair, judge, typed=typed))
    for typed in False, True:
        sizes = np.mean([[len(p.kept) for p in row[0].sets[1:]] for row in true[typed]], axis=0)
        yield [
            f"{title}, {tokens:,}",
            samples,
            f"{'typed' if typed else 'default'}, {sizes[0]:.0f} + {sizes[1]:.0f}",
            *(significant(true[typed], sign) for sign in (1, -1)),
            significant(null[typed], 1, -1),
        ]


def null_row(
    title: str,
    documents: Sequence[Document],
    share: float = 0.5,
    *,
    reposts: bool = False,
    **options: Any,
) -> list[object]:
    """Test a null at 250,000 tokens, on a researcher's topics and on the models' own neighbours."""
    pairs = []
    for seed in range(10):
        some = sampled(documents, 250_000, name := f"null-{seed}")
        some = reposted(some) if reposts else some
        pairs.append(trained(regrouped(some, name, share), seed=seed, **options))
    found = [findings(pair, demo_pair("films")) for pair in pairs]
    own = [findings(pair, pair) for pair in pairs]
    doubted = np.mean([bool(pair_doubts(row[0].pair, row[0].study)) for row in found])
    return [title, significant(found, 1, -1), significant(own, 1, -1), f"{doubted:.0%}"]


def null_with_reposts(documents: Sequence[Document], folder: Path) -> str:
    some = reposted(sampled(documents, 250_000, "reposts"))
    texts, hits = Texts("reposts", encode(some), folder, TrainingSettings()), []
    splits = []
    for number in range(21):
        first = np.array([one.group == "first" for one in regrouped(some, f"reposts-{number}")])
        splits.append((np.flatnonzero(first), np.flatnonzero(~first)))
    draws = texts.shuffles("halves", splits.pop(), 39)
    for number, split in enumerate(splits):
        row = findings(texts.models(str(number), split), demo_pair("films"))
        hits.append([shuffled_null(one, draws).outcome().p_value <= ALPHA for one in row])
    return rate(np.array(hits, float))


def print_sizes(folder: Path) -> None:
    reviews = list(film_reviews())
    heads = "Tokens in all, Samples, Poles, Right, Wrong, False alarms"
    rows = (row for size, n in SAMPLES.items() for row in size_rows("Reviews", reviews, size, n))
    print_table(heads, rows)
    fixed = {"compass_epochs": 5, "slice_epochs": 5}
    sizes = 100_000, 250_000, 500_000, 1_000_000
    print_table(heads, (next(size_rows("5 epochs", reviews, n, 10, **fixed)) for n in sizes))
    nulls = [
        null_row("Reviews, one to two, as they are", reviews, 1 / 3, equal_sizes=False),
        null_row("Reviews, one to four, as they are", reviews, 0.2, equal_sizes=False),
        null_row("Reviews, one to four, made equal", reviews, 0.2),
        null_row("Reviews with reposts, as they are", reviews, reposts=True, drop_repeats=False),
        null_row("Reviews with reposts, counted once", reviews, reposts=True),
    ]
    print_table(
        "No true difference, False alarms, On own neighbours, Doubted for size or repeats", nulls
    )
    print("The shuffles, with reposts kept:", null_with_reposts(reviews, folder))
