"""What each group holds, and what should give its owner pause, before any training."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.formats.wording import some
from sweat_core.model_prose import UNBALANCED
from sweat_core.prose import counted
from sweat_core.training.corpus import Corpus

SMALL, FEW_CLUSTERS, LITTLE_SHARED = 1_000_000, 10, 0.5
_PREVIEW_TOKENS = 20
# Longer than almost any word of these scripts, or of any other.
_RUN_TOGETHER = regex.compile(
    r"[\p{Han}\p{Hiragana}]{5}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{16}|^.{40}"
)


class Group(NamedTuple):
    name: str
    documents: int
    clusters: int
    tokens: int
    vocabulary: int  # words that occur often enough to be trained
    preview: tuple[str, ...]  # its first tokens


class Summary(NamedTuple):
    groups: tuple[Group, ...]
    shared: int  # words in every group's vocabulary
    warnings: tuple[str, ...]


def summarize(corpus: Corpus, documents: Mapping[str, int], min_count: int) -> Summary:
    """``documents`` is by group, and counts one that was cut into pieces once."""
    lengths = np.fromiter(map(len, corpus.words), np.int64)
    glued = np.zeros(len(lengths), bool)
    long = np.flatnonzero(lengths > 4)
    glued[long] = [bool(_RUN_TOGETHER.search(corpus.words[word])) for word in long.tolist()]

    groups, unspaced, everywhere = [], [], np.ones(len(lengths), bool)
    for name in corpus.groups:
        own = corpus.documents(name)
        counts = corpus.counts(own)
        trained = counts >= min_count
        everywhere &= trained
        if counts @ (lengths * glued) > 0.4 * (counts @ lengths):
            unspaced.append(name)
        clusters, preview = len(np.unique(corpus.cluster_of[own])), _preview(corpus, own)
        groups.append(
            Group(name, documents[name], clusters, int(counts.sum()), int(trained.sum()), preview)
        )
    shared, wordless = int(everywhere.sum()), int(np.sum(np.diff(corpus.ends) == 0))
    warnings = tuple(_warnings(groups, shared, unspaced, wordless)) if groups else ()
    return Summary(tuple(groups), shared, warnings)


def _preview(corpus: Corpus, documents: NDArray[np.intp]) -> tuple[str, ...]:
    tokens: list[int] = []
    for document in documents[:1000]:
        start, stop = corpus.ends[document : document + 2]
        tokens += corpus.tokens[start:stop][: _PREVIEW_TOKENS - len(tokens)].tolist()
    return tuple(corpus.words[token][:60] for token in tokens)


def _warnings(
    groups: list[Group], shared: int, unspaced: list[str], wordless: int
) -> Iterator[str]:
    if unspaced:
        yield (
            f"The text of {some(unspaced)} is not split into words, so whole phrases would be "
            "trained as single words. SWEAT needs spaces between words: run Chinese, Japanese or "
            "Thai through a word segmenter first."
        )
    if small := [group.name for group in groups if group.tokens < SMALL]:
        yield (
            f"Small: under {SMALL:,} tokens in {some(small)}. Only common words will get reliable "
            "vectors, and real differences may go undetected. Add texts if you can."
        )
    least, *_, most = sorted(groups * 2, key=lambda group: group.tokens)
    if most.tokens > UNBALANCED * least.tokens > 0:
        yield (
            f"Unbalanced: {some([most.name])} has {most.tokens / least.tokens:,.1f} times the "
            f"tokens of {some([least.name])}. Size alone shifts cosines, and can pass for a "
            "difference. Train on a sample of the larger group too, and compare."
        )
    if len(groups) == 2 and shared < LITTLE_SHARED * min(group.vocabulary for group in groups):
        yield (
            f"The groups share only {counted(shared, 'word')}, and a word counts only if both "
            "have it. Check that they are in the same language."
        )
    if few := [group.name for group in groups if group.clusters < FEW_CLUSTERS]:
        yield (
            f"Fewer than {FEW_CLUSTERS} independent documents or clusters in {some(few)}. All of "
            "the text is trained, but the checks that retrain are then rough, or impossible."
        )
    if wordless > 0.1 * sum(group.documents for group in groups):
        yield (
            f"{counted(wordless, 'document')} had only punctuation, emoji or tags. "
            "Check that these are the right texts."
        )
