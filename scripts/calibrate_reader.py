"""Measure the reader's false alarms, its sample's coverage, and its false claims.

    python -m scripts.calibrate_reader FOLDER [PART ...]

SWEAT_READER chooses the model. Its scores are kept, so a second run reads nothing.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.random import Generator

from scripts.calibration_corpora import PANNED
from scripts.calibration_data import seeded
from scripts.calibration_runs import Rows, Run, main
from scripts.calibration_samples import Topics, dealt
from scripts.calibration_tables import print_table, share
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.grouping import Grouping, GroupOf
from sweat_core.corpus.texts import Texts, gather
from sweat_core.encoder.library import readers
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.design import Design
from sweat_core.passages.fit import Fit
from sweat_core.passages.reading import SAMPLE, sample
from sweat_core.passages.scores import Scores
from sweat_core.run import GivenTexts, run_study
from sweat_core.stats.regression import Estimate
from sweat_core.study.value import Method, Study, TextsRef
from sweat_core.words.terms import distinct_counts
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.reader import get_reader, open_reader
from sweat_core.yardsticks.reader import SentenceScorer

ALPHA, SPLITS, TOPICS, MENTIONS = 0.05, 1000, 10, 130
# A corpus, its rows, the column of its sources, and a topic.
CASES = [
    ("addresses", 25_000, "president", ["taxes", "tax"]),
    ("airline tweets", 4000, "author", ["flight", "flights"]),
]


def opened(
    run: Run, name: str, rows: int, cluster: str, topics: Topics | None
) -> tuple[Study, Texts]:
    """Build a study whose first group is the praised texts, or the addresses since 1945."""
    table = run.source(name).table
    table = table.sample(min(rows, len(table)), random_state=0)
    is_second = table.year.astype(int) < 1945 if "year" in table else table.label == PANNED
    sources = table[cluster] if cluster else [""] * len(table)
    documents = (
        Document(text, "", cells={"group": str(int(second)), "source": str(source)})
        for text, second, source in zip(table.text, is_second, sources, strict=True)
    )
    texts = gather(documents, language="en")
    groups = GroupOf(("0",)), GroupOf(("1",))
    grouping = Grouping(column="group", groups=groups, cluster="source" * bool(cluster))
    method = Method(yardstick=get_reader("en", None, None), read_all=True)
    counts, words = distinct_counts(texts.prepared), np.array(texts.prepared.corpus.words)
    study = Study(
        texts=TextsRef(name, texts.checksum, grouping, method=method),
        topics=tuple(Wordset(one[0], tuple(one)) for one in topics or _random(words, counts)),
        poles=(Wordset("positive"), Wordset("negative")),
        alpha=ALPHA,
    )
    return study, texts


def all_scores(run: Run, study: Study, texts: Texts) -> tuple[Design, Scores]:
    """Read every mention of the study's topic, without the words for general tone."""
    reader = open_reader(study.method.yardstick, texts, Workspace(run.folder / "reader"))
    [finding], prepared = compare(Passages(texts, reader), study), texts.prepared
    assert finding.statements
    scorer, spans = SentenceScorer(reader, finding.statements), finding.mentions.spans
    if unread := reader.unread(scorer.pairs(prepared, spans)):
        reader.store(unread, readers("en").fetch().support(unread))
    return finding.design, Scores(**vars(finding.mentions), tones=scorer.score(prepared, spans))


def _random(words: np.ndarray, counts: np.ndarray) -> Topics:
    """Draw topics of one word and of four unrelated ones, each with about `MENTIONS` mentions."""
    rng, topics = seeded("reader-topics"), []
    for size in 1, 4:
        free = words[(np.abs(counts * size / MENTIONS - 1) < 0.3) & np.char.isalpha(words)]
        topics += rng.choice(free, (TOPICS, size), replace=False).tolist()
    return topics


def sampled(design: Design, scores: Scores, size: int, rng: Generator) -> Estimate | None:
    """Test the groups on a new sample of mentions that were all read."""
    rows, chances = sample(design, scores.documents, rng.random(len(scores)), size)
    some = scores.only(np.isin(np.arange(len(scores)), rows))
    some = replace(some, chances=chances, full_weights=design.weights(scores.documents)[rows])
    gap = Fit(design, some).gap(0, 1)
    return gap.difference if gap else None


def sample_rows(run: Run) -> Rows:
    for name, rows, cluster, topic in CASES:
        design, scores = all_scores(run, *opened(run, name, rows, cluster, [topic]))
        whole = Fit(design, scores).gap(0, 1)
        assert whole
        truth, counts = whole.difference.value, design.group_of >= 0
        for size in SAMPLE, SAMPLE // 4:
            alarms: dict[Sequence[int], list[bool]] = {(1, 1): [], (1, 4): []}
            errors, covered = [], []
            for _, rng in run.samples(f"reader-{name}-{size}", SPLITS):
                for shares, found in alarms.items():
                    groups = np.where(counts, dealt(design.unit_of, shares, rng), -1)
                    if gap := sampled(replace(design, group_of=groups), scores, size, rng):
                        found.append(gap.p() <= ALPHA)
                if gap := sampled(design, scores, size, rng):
                    errors.append(gap.value - truth)
                    covered.append(gap.interval[0] <= truth <= gap.interval[1])
            rates = (share(pd.Series(one)) for one in (*alarms.values(), covered))
            bias = f"{np.mean(errors):+.3f} of {truth:.2f}"
            yield [name.capitalize(), f"{size} of {len(scores):,}", *rates, bias]


def samples(run: Run) -> None:
    heads = "Texts, Read, False alarms, At one to four, Holds the gap of all mentions, Bias"
    print_table(heads, sample_rows(run))


def claim_rows(run: Run) -> Rows:
    study, texts = opened(run, "snippets", 11_000, "", None)
    for one in run_study(study, Workspace(run.folder / "reader"), GivenTexts(texts)):
        gaps = (f"{gap.value:.2f} ± {gap.standard_error:.2f}" for gap in one.observed.gap if gap)
        yield [" ".join(one.topic.words), *gaps, one.verdict]


def claims(run: Run) -> None:
    print_table("Random topic, Difference, General, Beyond, Verdict", claim_rows(run))


if __name__ == "__main__":
    main(__doc__, [samples, claims])
