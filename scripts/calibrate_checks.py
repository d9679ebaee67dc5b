"""Measure the false alarms, power and coverage of the paper's test and its checks.

    python -m scripts.calibrate_checks CACHE [--full | --sizes]

Needs ``pip install ".[scripts]"``. It runs on one core, and resumes from the folder CACHE, which
must be emptied after any change to training or to the texts.
"""

import argparse
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from scripts.build_demos import film_reviews, state_of_the_union
from scripts.calibration_data import LEXICON, Planted, Texts, unclustered
from scripts.calibration_sizes import print_sizes
from scripts.calibration_tables import print_table, rate
from sweat_core.bundled.lexicons import built_in
from sweat_core.corpus.encoding import encode
from sweat_core.errors import SweatError
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding, analyse
from sweat_core.paper.checks.precision import intervals
from sweat_core.paper.checks.shuffled import ShuffledNull, shuffled_null
from sweat_core.paper.checks.splits import effective_clusters
from sweat_core.stats.permutation import Values
from sweat_core.study.value import MAX_TOPICS, ModelRef, Study
from sweat_core.words.wordsets import Wordset

ALPHA, TOPICS, RESAMPLES, BOOTSTRAPS = 0.05, 90, 5, 50
STRENGTHS = 0.25, 0.5, 0.75, 1
TOPIC_RANKS, PLANTED_RANKS = range(100, 4000), range(500, 2500)

T = TypeVar("T")


class Null(NamedTuple):
    """Describe random splits of a corpus, between which there is no true difference."""

    title: str
    texts: Texts
    name: str
    share: float
    splits: int
    shuffles: int
    resampled_splits: int


def findings(pair: Pair, topics: Sequence[Sequence[str]]) -> list[PaperFinding]:
    """Test topics as the dashboard does, with poles that are refined on this very pair."""
    wordsets = [Wordset(str(number), tuple(words)) for number, words in enumerate(topics)]
    blank = Study(
        models=(ModelRef("first"), ModelRef("second")),
        topics=(wordsets[0],),
        poles=(Wordset("A"), Wordset("B")),
    ).with_lexicon(built_in(LEXICON))
    batches = (wordsets[start : start + MAX_TOPICS] for start in range(0, len(topics), MAX_TOPICS))
    return [one for batch in batches for one in analyse(pair, replace(blank, topics=tuple(batch)))]


def answered(
    check: Callable[..., T], row: list[PaperFinding], *arguments: object
) -> list[T | None]:
    """Run a check on each topic, with None where the words are too rare for an answer."""

    def attempt(finding: PaperFinding) -> T | None:
        with suppress(SweatError):
            return check(finding, *arguments) if finding.statistics else None
        return None

    return list(map(attempt, row))


def tabulated(outcome: Callable[[T], object], rows: Sequence[Sequence[T | None]]) -> Values:
    """Tabulate an outcome by split and topic, with NaN where there is no answer."""
    return np.array([[None if one is None else outcome(one) for one in row] for row in rows], float)


def rejections(
    found: list[list[PaperFinding]], shuffled: list[list[ShuffledNull | None]]
) -> list[str]:
    """Return the rates of rejection by the paper's test and by the shuffled null.

    All splits meet the same shuffles, so the luck of those is bootstrapped and added to the error.
    """

    def hits(chosen: NDArray[np.int64]) -> Values:
        return tabulated(
            lambda c: c._replace(shuffles=c.shuffles[chosen]).outcome().p_value <= ALPHA, shuffled
        )

    paper = tabulated(lambda one: one.statistics and one.statistics.p_value <= ALPHA, found)
    count = next(len(one.shuffles) for one in shuffled[0] if one)
    again = np.random.default_rng(0).integers(count, size=(BOOTSTRAPS, count))
    luck = float(np.var([np.nanmean(hits(chosen)) for chosen in again], ddof=1))
    return [rate(paper), rate(hits(np.arange(count)), more_variance=luck)]


def null_rows(null: Null) -> tuple[list[object], list[object]]:
    """Return a null design's rows in the tables of false alarms and of coverage."""
    texts, names = null.texts, [f"{null.name}-{n}" for n in range(null.splits)]
    topics = [[texts.corpus.words[row] for row in one] for one in texts.topics(TOPICS, TOPIC_RANKS)]
    splits = {name: texts.random_split(name, null.share) for name in names}
    found = [findings(texts.models(name, split), topics) for name, split in splits.items()]
    # A shuffle of one random split is a shuffle of any other of its size, and independent of it.
    shuffles = texts.shuffles(null.name, texts.random_split(null.name, null.share), null.shuffles)
    shuffled = [answered(shuffled_null, row, shuffles) for row in found]
    alarms = [null.title, null.splits, null.shuffles, *rejections(found, shuffled)]

    bounded = []
    for name, row in zip(names[: null.resampled_splits], found, strict=False):
        draws = texts.resamples(name, splits[name], RESAMPLES)
        bounded.append(
            answered(intervals, row, draws, effective_clusters(texts.corpus, splits[name]))
        )

    def coverage(part: str) -> str:
        return rate(tabulated(lambda one: np.mean(getattr(one, part).prod(-1) <= 0), bounded))

    claimed = tabulated(lambda one: one.standard_error**2, bounded)
    # Over random splits, the true standard error is the spread of the scores themselves.
    true = tabulated(lambda one: one.statistics and one.statistics.score, found).var(axis=0, ddof=1)
    width = np.sqrt(np.nanmean(claimed) / np.nanmean(true + 0 * claimed))
    parts = map(coverage, ("score", "effect_size", "words"))
    return alarms, [
        null.title,
        len(bounded),
        *parts,
        f"{width:.2f}",
        f"{np.isnan(claimed).mean():.0%}",
    ]


def power_rows(title: str, real: Texts, splits: int, shuffles: int) -> list[list[object]]:
    planted, rows = Planted.into(real, PLANTED_RANKS), list[list[object]]()
    draws = planted.texts.shuffles("halves", planted.camps, shuffles)
    for strength in STRENGTHS:
        names = (f"{strength}-{n}" for n in range(splits))
        pairs = (planted.texts.models(name, planted.split(name, strength)) for name in names)
        found = [findings(pair, planted.topics) for pair in pairs]
        shuffled = [answered(shuffled_null, row, draws) for row in found]
        rows.append([title, strength, splits, shuffles, *rejections(found, shuffled)])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--full", action="store_true", help="all reviews, and more of everything")
    parser.add_argument("--sizes", action="store_true", help="the verdict by corpus size instead")
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    if options.sizes:
        print_sizes(options.cache)
        return
    presidents = Texts("addresses", encode(state_of_the_union("party")), options.cache)
    addresses = replace(presidents, corpus=unclustered(presidents.corpus))
    name, step = ("films", 1) if options.full else ("films-third", 3)
    films = Texts(name, encode(islice(film_reviews(), 0, None, step)), options.cache)

    nulls = [
        Null("Film reviews, halved", films, "halves", 0.5, 12, 39, 4),
        Null("Addresses, halved by paragraph", addresses, "halves", 0.5, 12, 39, 6),
        Null("Addresses, halved by president", presidents, "presidents", 0.5, 24, 39, 4),
        Null("Addresses, a fifth against the rest", addresses, "unequal", 0.2, 8, 19, 3),
    ]
    if options.full:
        nulls = [null._replace(splits=60, shuffles=39, resampled_splits=20) for null in nulls]
    alarms, coverage = zip(*map(null_rows, nulls), strict=True)
    print_table("No true difference, Splits, Shuffles, The paper's test, The shuffles", alarms)
    heads = "No true difference, Splits, Score, Effect size, Single words, Width, Refused"
    print_table(heads, coverage)

    size = (8, 39) if options.full else (2, 19)
    power = power_rows("Film reviews", films, *size) + power_rows("Addresses", addresses, *size)
    print_table("Planted in, Strength, Splits, Shuffles, The paper's test, The shuffles", power)


if __name__ == "__main__":
    main()
