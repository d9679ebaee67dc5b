"""Measure false alarms on real clustered texts, where nobody names the source.

    python -m scripts.calibrate_sources FOLDER

FOLDER holds ``brown/`` and ``switchboard/`` of NLTK's data, as scripts/calibration_corpora.py says.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from numpy.random import Generator

from scripts.calibration_corpora import brown_sentences, telephone_turns
from scripts.calibration_runs import Run, main
from scripts.calibration_samples import Sample, dealt, of_clusters
from scripts.calibration_tables import print_table, share
from sweat_core.corpus.headings import FILE_NAME
from sweat_core.formats.corpora.files import files_at
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.passages.analysis import compare
from sweat_core.passages.sources import with_source

SPLITS = 20  # of a sample
Draw = Callable[[Generator], pd.DataFrame]


def in_files(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """Return the table that SWEAT reads from a text file for each value of a column."""
    with TemporaryDirectory() as folder:
        for number, (_, own) in enumerate(table.groupby(column)):
            lines = (" ".join(text.split()) for text in own.text)
            Path(folder, f"{number}.txt").write_text("\n".join(lines), "utf-8")
        read = Source(files_at([Path(folder)])).documents(
            Selection(document_per="line", all_columns=True)
        )
        return pd.DataFrame({"text": one.text, **(one.cells or {})} for one in read)


def trials(run: Run, title: str, draw: Draw, source: str, samples: int) -> pd.DataFrame:
    """Deal sources into two groups at random, beside three decoy columns, and test them."""
    rows = []
    for number, rng in run.samples(title, samples):
        sample = Sample(draw(rng).reset_index(drop=True))
        topics, lots = sample.neighbourhoods(rng), sample.table[source]
        for _ in range(SPLITS):
            groups = dealt(lots, (1, 1), rng)
            columns = {
                "v2": dealt(lots, (1, 1), rng),  # as sex is
                "v3": 1 + 5 * groups + rng.integers(5, size=len(groups)),  # a rating, cut in two
                "v4": np.array(["in", "out"])[groups],
            }
            passages, unclustered = sample.opened(
                run.yardsticks[0], groups, topics, columns=columns
            )
            assert unclustered.texts
            found = with_source(
                passages.texts, replace(unclustered.texts.grouping, finds_cluster=True)
            )
            study = unclustered.with_texts(replace(unclustered.texts, grouping=found))
            for way, one in ("found", study), ("none", unclustered):
                rows += [
                    (number, way, finding.statistics.p_value <= 0.05, found.cluster == source)
                    for finding in compare(passages, one)
                    if finding.statistics
                ]
    return pd.DataFrame(rows, columns=["sample", "way", "alarm", "is_right"]).set_index("sample")


def sources(run: Run) -> None:
    speeches = run.source("addresses").table.rename(columns={"president": "v1"})
    brown = brown_sentences(run.folder).rename(columns={"author": "v1"})
    calls = telephone_turns(run.folder).rename(columns={"author": "v1"})

    def some(table: pd.DataFrame, clusters: int, each: int) -> Draw:
        return lambda rng: of_clusters(table, "v1", clusters, each, rng)

    def filed(draw: Draw) -> Draw:
        return lambda rng: in_files(draw(rng), "v1")

    cases = [
        ("Addresses, 20 presidents in a column `v1`", some(speeches, 20, 12), "v1", 12),
        ("The same", some(speeches, 20, 100), "v1", 8),
        ("The same, 40 presidents", some(speeches, 40, 600), "v1", 3),
        (
            "Addresses, a file for each of 12 presidents",
            filed(some(speeches, 12, 150)),
            FILE_NAME,
            8,
        ),
        ("Brown corpus, 12 texts in a column `v1`", some(brown, 12, 100), "v1", 12),
        ("Brown corpus, 100 files", filed(some(brown, 100, 110)), FILE_NAME, 6),
        ("Telephone calls, 24 calls in a column `v1`", some(calls, 24, 140), "v1", 12),
    ]

    def rows() -> Iterator[list[object]]:
        for title, draw, source, samples in cases:
            tokens = sum(len(text.split()) for text in draw(np.random.default_rng(0)).text)
            all_trials = trials(run, f"{title} {samples}", draw, source, samples)
            found, none = (all_trials[all_trials.way == way] for way in ("found", "none"))
            rates = f"{found.is_right.mean():.0%}", share(found.alarm), share(none.alarm)
            yield [title, f"{round(tokens, -3):,}", f"{len(found):,}", *rates]

    print_table("No true difference, Words, Tests, Source found, False alarms, With none", rows())


if __name__ == "__main__":
    main(__doc__, [sources])
