"""Measure how often the test by passages is right, wrong or a false alarm, on real texts.

    python -m scripts.calibrate_passages FOLDER [PART ...]

Needs ``pip install ".[scripts]"``, and in FOLDER the corpora of scripts/calibration_corpora.py.
It downloads the general encoder, unless that is here.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

from scripts.calibration_data import seeded
from scripts.calibration_runs import Rows, Run, main
from scripts.calibration_samples import (
    Groups,
    Sample,
    Topics,
    balanced,
    by_yardstick,
    dealt,
    of_clusters,
    of_tokens,
    outcomes,
)
from scripts.calibration_tables import print_table, share
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.stats.regression import Estimate

Draw = Callable[[pd.DataFrame, Generator], pd.DataFrame]
SPLITS = 10  # of a sample
SIZES = {20_000: 20, 200_000: 8, 2_000_000: 3}  # tokens, and samples


class Null(NamedTuple):
    title: str
    source: str
    draw: Draw
    together: str = "text"  # the column whose equal values go to one group, if any
    cluster: str = ""  # the one that the test is told of
    shares: tuple[int, int] = (1, 1)


def some(documents: int) -> Draw:
    return lambda table, rng: table.sample(documents, random_state=rng)


def presidents(count: int) -> Draw:
    return lambda table, rng: of_clusters(table, "president", count, 1000 // count, rng)


def reposted(*, edited: bool) -> Draw:
    """Draw 200 texts, of which every 50th comes 30 times. An edited copy ends in its own number."""

    def draw(table: pd.DataFrame, rng: Generator) -> pd.DataFrame:
        texts = table.text.sample(200, random_state=rng).tolist()
        rows = [(text, text) for text in texts]
        rows += [(text + f" x{n}" * edited, text) for text in texts[::50] for n in range(29)]
        return pd.DataFrame(rows, columns=["text", "original"])

    return draw


def stock_answers(table: pd.DataFrame, rng: Generator) -> pd.DataFrame:
    """Draw 2,000 texts, half of which are copies of 50, with frequencies that fall as 1 / n."""
    texts, often = table[["text"]].sample(1050, random_state=rng), 1 / np.arange(1, 51)
    copies = texts.iloc[rng.choice(50, 1000, p=often / often.sum())]
    return pd.concat([texts[50:], copies])


NULLS = [
    Null("200 film reviews, halved", "films", some(200)),
    Null("200 film reviews, one to four", "films", some(200), shares=(1, 4)),
    Null("200 film reviews with reposts", "films", reposted(edited=False)),
    Null("The same, with copies in both groups", "films", reposted(edited=False), together=""),
    Null("Addresses, ten presidents a side", "addresses", presidents(20), "president", "president"),
    Null(
        "Addresses, five against twenty",
        "addresses",
        presidents(25),
        "president",
        "president",
        (1, 4),
    ),
    Null("2,000 film snippets", "snippets", some(2000)),
    Null("The same, half stock answers, one to nine", "snippets", stock_answers, "", shares=(1, 9)),
    Null("2,000 airline tweets, by author", "airline tweets", some(2000), "author", "author"),
    Null("2,000 election tweets, with retweets", "election tweets", some(2000)),
    Null("400 electronics reviews, one to four", "electronics", some(400), shares=(1, 4)),
    Null("400 Chinese reviews", "Chinese reviews", some(400)),
    Null("400 French reviews", "French books", some(400)),
]
MISLEADING = [
    Null("Ten presidents a side, with no cluster named", "addresses", presidents(20), "president"),
    Null("200 film reviews with edited reposts", "films", reposted(edited=True), "original"),
]


def null_trials(run: Run, null: Null, samples: int) -> pd.DataFrame:
    table, language, _ = run.source(null.source)
    rows = []
    for number, rng in run.samples(null.title, samples):
        sample = Sample(null.draw(table, rng), language, null.cluster)
        topics = sample.neighbourhoods(rng)
        lots = sample.table[null.together] if null.together else np.arange(len(sample.table))
        for _ in range(SPLITS):
            groups = dealt(lots, null.shares, rng)
            for kind in run.yardsticks:
                found = outcomes(sample.compared(kind, groups, topics))
                rows += [{"sample": number, "kind": kind} | one for one in found]
    return pd.DataFrame(rows).set_index("sample").dropna()


def alarm_row(title: str, trials: pd.DataFrame, *more: str) -> list[object]:
    each = [trials[trials.kind == kind] for kind in trials.kind.unique()]
    rates = (share(one[what] != 0) for what in ("difference", *more) for one in each)
    return [title, f"{min(map(len, each)):,}", *rates]


def nulls(run: Run) -> None:
    heads = f"Tests, {run.heads}"
    trials = cache(lambda null: null_trials(run, null, 10))
    print_table(f"No true difference, {heads}", (alarm_row(n.title, trials(n)) for n in NULLS))
    pooled = pd.concat(map(trials, NULLS))
    bands = {"5 to 9": (5, 9), "10 to 29": (10, 29), "30 or more": (30, np.inf)}
    rows = (alarm_row(name, pooled[pooled.units.between(*ends)]) for name, ends in bands.items())
    print_table(f"Units in the smaller group, {heads}", rows)
    rows = (alarm_row(null.title, trials(null), "headline") for null in MISLEADING)
    print_table(f"No true difference, {heads}, With no doubt: {run.heads}", rows)


class Survey(NamedTuple):
    """Describe small groups that are drawn from a corpus, whose own figures are the truth."""

    title: str
    source: str
    sizes: tuple[int, int]  # in units
    cluster: str = ""
    by_label: bool = False  # praised against panned; or else both from all


SURVEYS = [
    Survey("Film reviews, 100 and 100", "films", (100, 100)),
    Survey("Film reviews, 40 and 160", "films", (40, 160)),
    Survey("Film reviews, 100 praised and 100 panned", "films", (100, 100), by_label=True),
    Survey("Addresses, ten years a side", "addresses", (10, 10), "year"),
    Survey("Airline tweets, 300 authors a side", "airline tweets", (300, 300), "author"),
    Survey(
        "Chinese reviews, 150 praised and 150 panned", "Chinese reviews", (150, 150), by_label=True
    ),
]


def estimates(finding: PassageFinding) -> list[Estimate]:
    """Give the difference, and each group's tone."""
    found = finding.statistics
    return [found.gap.difference, *found.tones] if found else []


def truth(finding: PassageFinding) -> list[float]:
    if finding.statistics:
        return [one.value for one in estimates(finding)]
    tone = finding.measured.groups[0].tone if finding.measured else None
    assert tone
    return [0, tone.value, tone.value]


def by_whole(whole: Sample, kind: str, groups: Groups, topics: Topics) -> list[PassageFinding]:
    """Test a draw with the whole corpus's yardstick, or each draw would have a truth of its own."""
    passages, study = whole.opened(kind, groups, topics)
    return compare(passages, study, passages.design(study))


def coverage_rows(run: Run) -> Rows:
    @cache
    def population(name: str, cluster: str) -> Sample:
        table, language, _ = run.source(name)
        table = table.drop_duplicates("text")
        size = min(len(table), 4000 if name == "films" else 10_000)
        return Sample(table.sample(size, random_state=seeded(name)), language, cluster)

    for title, name, sizes, cluster, by_label in SURVEYS:
        whole = population(name, cluster)
        unit_of = pd.factorize(whole.table[cluster or "text"])[0]
        camps = whole.labels if by_label else np.zeros(len(unit_of), np.intp)
        rows = []
        for number, rng in run.samples(title, 100):
            groups = np.full(len(unit_of), -1)
            for group, size in enumerate(sizes):
                free = np.unique(unit_of[(groups < 0) & (camps == group * by_label)])
                groups[np.isin(unit_of, rng.choice(free, size, replace=False))] = group
            topics = whole.neighbourhoods(rng, (12, 12, 3, 3))
            for kind in run.yardsticks:
                drawn, known = (by_whole(whole, kind, one, topics) for one in (groups, camps))
                for found, true in zip(map(estimates, drawn), known, strict=True):
                    if found:
                        pairs = zip((one.interval for one in found), truth(true), strict=True)
                        rows.append([number, kind, *(low <= v <= high for (low, high), v in pairs)])
        trials = pd.DataFrame(rows).set_index(0)
        for kind in run.yardsticks:
            own = trials[trials[1] == kind]
            yield [title, f"`{kind}`", len(own), *(share(own[column]) for column in (2, 3, 4))]


def coverage(run: Run) -> None:
    heads = "Drawn, Yardstick, Tests, Difference, First tone, Second tone"
    print_table(heads, coverage_rows(run))


def true_trials(
    run: Run, samples: Iterator[tuple[int, Sample]], aspects: Sequence[Sequence[str]]
) -> pd.DataFrame:
    rows = [
        {"sample": number, "kind": kind, "typed": typed} | one
        for number, sample in samples
        for kind, typed in product(run.yardsticks, {False, sample.language == "en"})
        for one in outcomes(sample.compared(kind, sample.labels, aspects, typed=typed))
    ]
    return pd.DataFrame(rows).set_index("sample")


def power_rows(run: Run) -> Rows:
    sizes = [("films", 100), ("films", 200), ("films", 400), ("snippets", 2000)]
    sizes += [("airline tweets", 400)]
    sizes += product(["electronics", "Chinese reviews", "French books", "Dutch books"], (200, 400))
    for name, size in sizes:
        table, language, aspects = run.source(name)
        draws = run.samples(f"{name}-{size}", 40 if name == "films" else 10)
        trials = true_trials(
            run, ((n, Sample(balanced(table, size, r), language)) for n, r in draws), aspects
        )
        for typed, own in trials.groupby("typed"):
            each = [own.difference[own.kind == kind] for kind in run.yardsticks]
            yield [
                f"{name.capitalize()}, {size:,}",
                "typed" if typed else "default",
                len(each[0]),
                *(share(one > 0) for one in each),
                " / ".join(str((one < 0).sum()) for one in each),
                f"{(own.copied == 1).sum()} of {(own.difference > 0).sum()}",
            ]


def power(run: Run) -> None:
    heads = f"Texts, Poles, Tests, {run.heads}, Wrong, Put down to copies"
    print_table(heads, power_rows(run))


def size_rows(run: Run) -> Rows:
    table, _, aspects = run.source("films")
    for tokens, samples in SIZES.items():
        rows = []
        for number, rng in run.samples(f"sizes-{tokens}", samples):
            sample = Sample(of_tokens(table, tokens, rng))
            splits = [dealt(sample.table.text, (1, 1), rng) for _ in range(SPLITS)]
            tests = [
                (sample.labels, aspects),
                *((one, sample.neighbourhoods(rng)) for one in splits),
            ]
            rows += [
                {"sample": number, "kind": kind, "true": topics is aspects} | one
                for kind, (groups, topics) in product(run.yardsticks, tests)
                for one in outcomes(sample.compared(kind, groups, topics))
            ]
        for kind, own in by_yardstick(rows):
            true, null = own.difference[own.true], own.difference[~own.true].dropna()
            rates = share(true > 0), share(true < 0), f"{len(null):,}", share(null != 0)
            yield [f"{tokens:,}", f"`{kind}`", len(true), *rates]


def sizes(run: Run) -> None:
    print_table("Tokens, Yardstick, Tests, Right, Wrong, Null tests, False alarms", size_rows(run))


def vocabulary_rows(run: Run) -> Rows:
    """Let one random half respell some words, though none that is graded or a topic's."""
    table, _, aspects = run.source("films")
    for respelled in 0.05, 0.2:
        rows = []
        for number, rng in run.samples(f"vocabulary-{respelled}", 20):
            real = Sample(table.sample(400, random_state=rng))
            groups = dealt(real.table.text, (1, 1), rng)
            sample = real.respelled(groups == 1, respelled, aspects, rng)
            for kind in (one for one in run.yardsticks if one != "general"):
                findings = sample.compared(kind, groups, aspects)
                for finding, one in zip(findings, outcomes(findings), strict=True):
                    silent = bool(one["difference"]) and not finding.robustness.is_unbacked
                    rows.append({"sample": number, "kind": kind, "silent": silent} | one)
        for kind, own in by_yardstick(rows):
            rates = map(share, (own.difference != 0, own.silent, own.claim != 0))
            yield [f"{respelled:.0%}", f"`{kind}`", len(own), *rates]


def vocabulary(run: Run) -> None:
    heads = "Words respelled, Yardstick, Tests, False alarms, With no warning, Tied to the topic"
    print_table(heads, vocabulary_rows(run))


if __name__ == "__main__":
    main(__doc__, [nulls, coverage, power, sizes, vocabulary])
