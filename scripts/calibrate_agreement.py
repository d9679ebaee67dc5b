"""Measure how well each tone agrees with people's labels of attitude to a target.

    python -m scripts.calibrate_agreement FOLDER [PART ...] [--tones NAME ...] [--most N]

FOLDER holds the sets of scripts/labelled_attitudes.py. The figure is the AUC: the chance that a
mention which people labelled favourable scores above one that they labelled unfavourable.

The reader is slow, so it must be named: `--tones reader --most 75`. Its scores are kept in the
user's cache folder, under ``sweat-calibration``.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from platformdirs import user_cache_path
from scipy.stats import rankdata
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from scripts.calibration_sizes import TYPED_POLES
from scripts.calibration_tables import print_table
from scripts.labelled_attitudes import HELD_OUT, LANGUAGES, TUNING, load
from sweat_core.bundled.presets import evaluative_poles
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.preparation import Prepared, prepare
from sweat_core.encoder.library import readers
from sweat_core.stats.permutation import Values
from sweat_core.words.terms import terms_for
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.interface import Question, Spans
from sweat_core.yardsticks.reader import Reader, sentences_at
from sweat_core.yardsticks.score_cache import ScoreCache
from sweat_core.yardsticks.statements import Framing, statements_of
from sweat_core.yardsticks.vectors import own_yardstick
from sweat_core.yardsticks.words import WINDOW

# From a table of mentions and its language to their scores, or None if it lacks that language.
Tone = Callable[[pd.DataFrame, str], Values | None]
Case = tuple[str, pd.DataFrame, str, "pd.Series[bool] | None"]  # the last picks the rows to rank

_HARD = {
    "with a negator": r"(?i)\b(?:not|no|never)\b|n['’]t\b",
    "with a quotation": r"[\"“][^\"”]{10,}[\"”]",
}


def located(table: pd.DataFrame, language: str) -> tuple[Prepared, Spans]:
    """Prepare the texts as a study does, and find each mention's tokens."""
    document, texts = pd.factorize(table.text)
    prepared = prepare((Document(text, "") for text in texts), language=language)
    starts, stops = prepared.ends[document] + np.array(
        [
            [len(prepared.tokenize(text[:end])) for text, end in zip(table.text, ends, strict=True)]
            for ends in (table.start, table.stop)
        ],
        np.intp,
    )
    return prepared, Spans(np.minimum(starts, stops - 1), stops)  # a target may be part of a word


def by_words(table: pd.DataFrame, language: str, kind: str, typed: bool = False) -> Values | None:
    """Score as a study of these texts does, with the default poles or with sixteen typed words."""
    poles = TYPED_POLES if typed else evaluative_poles(language)
    if not poles or (typed and language != "en"):
        return None
    prepared, spans = located(table, language)
    a, b = (tuple(t for word in pole.words for t in terms_for(prepared, word)) for pole in poles)
    question = Question(a, b, WINDOW, language=language, is_graded=not typed)
    yardstick = GRADED if kind == "graded" else own_yardstick(prepared)
    scores = yardstick.scorer(prepared, question).score(prepared, spans)
    return np.nan_to_num(scores, nan=float(np.nanmean(scores)))


def by_vader(table: pd.DataFrame, language: str) -> Values | None:
    """Score each whole text with VADER's own rules (Hutto and Gilbert 2014)."""
    rate = SentimentIntensityAnalyzer().polarity_scores
    return np.array([rate(text)["compound"] for text in table.text]) if language == "en" else None


def by_reader(table: pd.DataFrame, language: str, framing: Framing = "feeling") -> Values:
    """Score as a study does whose topic is named after the target, with the default statements."""
    model, poles = readers(language).fetch(), (Wordset("positive"), Wordset("negative"))
    cache = ScoreCache(user_cache_path("sweat-calibration", ensure_exists=True) / "scores.npz")
    reader = Reader(model.name, model.checksum, cache=cache)
    sentences = sentences_at(*located(table, language))
    pairs = [
        (sentence, statement)
        for (sentence, word), topic in zip(sentences, table.topic, strict=True)
        for statement in statements_of(Wordset(topic), word, poles, framing, language).on_topic
    ]
    if unread := reader.unread(pairs):
        reader.store(unread, model.support(unread))
    support = reader.support(pairs)
    return support[::2] - support[1::2]


READERS: dict[str, Tone] = {
    "reader": by_reader,
    "reader sides": partial(by_reader, framing="sides"),
}
TONES: dict[str, Tone] = {
    "graded": partial(by_words, kind="graded"),
    "VADER": by_vader,
    "own": partial(by_words, kind="own"),
    "graded typed": partial(by_words, kind="graded", typed=True),
    "own typed": partial(by_words, kind="own", typed=True),
    **READERS,
}


def auc(scores: Values, labels: Values) -> float:
    """Give the AUC between the labels 1 and -1. A tie counts as a half."""
    ranks, favourable = rankdata(scores[labels != 0].round(9)), labels[labels != 0] > 0
    return float((ranks[favourable].mean() - (favourable.sum() + 1) / 2) / (~favourable).sum())


def some(table: pd.DataFrame, most: int) -> pd.DataFrame:
    """Draw up to ``most`` mentions of each label. A larger draw holds every smaller one."""
    return table.sample(frac=1, random_state=0).groupby("label").head(most)


def tuning(folder: Path) -> Iterator[Case]:
    return ((name, load(name, folder), "en", None) for name in TUNING)


def held_out(folder: Path) -> Iterator[Case]:
    return ((name, load(name, folder), "en", None) for name in HELD_OUT)


def languages(folder: Path) -> Iterator[Case]:
    for language in LANGUAGES:
        for name in "hotels", "courses":
            yield f"{name}, {language}", load(name, folder, language), language, None


def hard(folder: Path) -> Iterator[Case]:
    """Pick out negation, quotation, two targets with opposite labels, and each cause."""
    for name in "restaurants", "political news", "news, several targets":
        table = load(name, folder)
        for title, pattern in _HARD.items():
            if (rows := table.text.str.contains(pattern) & (table.label != 0)).sum() >= 100:
                yield f"{name}, {title}", table, "en", rows
        labels = table.groupby("text").label
        if (rows := labels.transform("max") - labels.transform("min") == 2).sum() >= 100:
            yield f"{name}, with opposite targets", table, "en", rows
    for topic in (table := load("stance", folder)).topic.unique():
        yield f"stance on {topic}", table, "en", table.topic == topic


def rows_of(cases: Iterator[Case], tones: list[str], most: int | None) -> Iterator[list[object]]:
    """Give a row of AUCs for each case, and then their means."""
    found = []
    for title, table, language, picked in cases:
        table = table.assign(label=table.label if picked is None else table.label.where(picked, 0))
        if most:
            table = some(table, most).query("label != 0")
        labels, scores = table.label.to_numpy(), (TONES[one](table, language) for one in tones)
        found.append([np.nan if one is None else auc(one, labels) for one in scores])
        yield [title, f"{np.count_nonzero(labels):,}", *map(_shown, found[-1])]
    yield ["Mean", "", *map(_shown, np.mean(found, axis=0))]


def _shown(value: float) -> str:
    return "" if np.isnan(value) else f"{value:.3f}"


def main() -> None:
    parts = {part.__name__: part for part in (tuning, held_out, languages, hard)}
    quick = [name for name in TONES if name not in READERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"default: {' '.join(parts)}")
    parser.add_argument("--tones", nargs="+", choices=TONES, default=quick)
    parser.add_argument("--most", type=int, help="mentions of each label, drawn at random")
    options = parser.parse_intermixed_args()
    for part in options.parts or parts:
        rows = rows_of(parts[part](options.folder), options.tones, options.most)
        print_table(", ".join([part, "Mentions", *options.tones]), rows)


if __name__ == "__main__":
    main()
