"""Summarize each group before training, and warn of what could mislead the test."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.encoding import Corpus
from sweat_core.corpus.sampling import Sample
from sweat_core.models.texts_record import MANY_REPEATS, SAME_TEXTS, TINY, UNBALANCED
from sweat_core.wording import counted, listing, some

SMALL, FEW_CLUSTERS, LITTLE_SHARED = 125_000, 10, 0.5
_PREVIEW_TOKENS = 20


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
    warnings: tuple[str, ...]  # the gravest first
    repeats: str  # each is empty if there is nothing to say
    sampling: str

    @property
    def notes(self) -> tuple[str, ...]:
        return tuple(filter(None, [*self.warnings, self.repeats, self.sampling]))


def summarize(sample: Sample, min_count: int) -> Summary:
    corpus = sample.prepared.corpus
    groups, everywhere = [], np.ones(len(corpus.words), bool)
    for name, record in sample.records.items():
        own = corpus.documents(name)
        counts = corpus.counts(own)
        trained = counts >= min_count
        everywhere &= trained
        sizes = record.documents, record.clusters, record.tokens, int(trained.sum())
        groups.append(Group(name, *sizes, _preview(corpus, own)))
    shared = int(everywhere.sum())
    warnings = (*_on_the_texts(sample), *_on_sizes(groups, shared)) if groups else ()
    return Summary(tuple(groups), shared, warnings, _repeats(sample), _sampling(sample))


def _preview(corpus: Corpus, documents: NDArray[np.intp]) -> tuple[str, ...]:
    tokens: list[int] = []
    for document in documents[:1000]:
        start, stop = corpus.ends[document : document + 2]
        tokens += corpus.tokens[start:stop][: _PREVIEW_TOKENS - len(tokens)].tolist()
    return tuple(corpus.words[token][:60] for token in tokens)


def _repeats(sample: Sample) -> str:
    """Describe the texts that a group holds more than once, and those that several groups hold."""
    given, sentences = sample.given, []
    if given.is_repeat.any():
        totals, repeats = (np.bincount(given.group_of, w) for w in (None, given.is_repeat))
        tallies = [
            f"{int(count):,} of the {total:,} in {some([name])}"
            for name, count, total in zip(given.corpus.groups, repeats, totals, strict=True)
            if count
        ]
        commonest = np.bincount(given.original_of[given.is_repeat]).argmax()
        wording = " ".join(_preview(given.corpus, given.first_pieces[[commonest]]))
        sentences.append(
            f"Some documents repeat another of their group word for word: {listing(tallies)}. "
            f"The most repeated is {some([wording])}. "
            + ("Each text counts once." if sample.drop_repeats else "Every copy is trained.")
        )
    if overlaps := [
        f"{some([one])} and {some([other])} share {counted(texts, 'text')}"
        for (one, other), (texts, _) in sample.shared.items()
    ]:
        sentences.append(f"A text that is in two groups counts in each: {listing(overlaps, 3)}.")
    return " ".join(sentences)


def _sampling(sample: Sample) -> str:
    cut = [
        f"{record.sampled_out:,} of the {record.sampled_out + record.documents:,} in {some([name])}"
        for name, record in sample.records.items()
        if record.sampled_out
    ]
    if not cut:
        return ""
    whole = {name: one.tokens for name, one in sample.records.items() if not one.sampled_out}
    smallest = min(filter(whole.get, whole), key=whole.__getitem__)
    return (
        f"To match the {whole[smallest]:,} words of {some([smallest])}, documents were left out "
        f"at random: {listing(cut)}."
    )


def _on_the_texts(sample: Sample) -> Iterator[str]:
    records = sample.records
    for groups, (texts, tokens) in sample.shared.items():
        if tokens >= SAME_TEXTS * min(
            records[g].tokens - records[g].repeated_tokens for g in groups
        ):
            yield (
                f"{some(groups[:1])} and {some(groups[1:])} hold the same {counted(texts, 'text')}"
                ", which is most or all of one of them. Check that you chose the right files."
            )
    if copied := [n for n, r in records.items() if r.repeated_tokens > MANY_REPEATS * r.tokens]:
        yield (
            f"Over {MANY_REPEATS:.0%} of {some(copied)} is repeats, so a few texts can decide the "
            "result. Count each text once."
        )
    wordless = int(np.sum(np.diff(sample.given.ends) == 0))
    if wordless > 0.1 * len(sample.given.first_pieces):
        yield (
            f"{counted(wordless, 'document')} had only punctuation, emoji or tags. "
            "Check that these are the right texts."
        )


def _on_sizes(groups: list[Group], shared: int) -> Iterator[str]:
    least, *_, most = sorted(groups * 2, key=lambda group: group.tokens)
    if least.tokens < TINY:
        yield (
            f"Small: {some([least.name])} has {counted(least.tokens, 'word')}, and with under "
            f"{TINY:,} every result is inconclusive. Put more texts together with these, in one "
            "spreadsheet or zip, and open that."
        )
    elif small := [group.name for group in groups if group.tokens < SMALL]:
        yield (
            f"Small: under {SMALL:,} words in {some(small)}, so most real differences will go "
            "undetected. Use more texts if you have them."
        )
    if most.tokens > UNBALANCED * least.tokens > 0:
        yield (
            f"Unbalanced: {some([most.name])} has {most.tokens / least.tokens:,.1f} times the "
            f"words of {some([least.name])}. Size alone can pass for a difference, so results "
            "between them are inconclusive. Train on equal sizes."
        )
    if len(groups) == 2 and shared < LITTLE_SHARED * min(group.vocabulary for group in groups):
        yield (
            f"The groups share only {counted(shared, 'word')}, and a word counts only if both "
            "have it. Check that they are in the same language."
        )
    if few := [group.name for group in groups if group.clusters < FEW_CLUSTERS]:
        yield (
            f"Fewer than {FEW_CLUSTERS} independent sources in {some(few)}, so the "
            "checks that retrain are rough, or impossible."
        )
