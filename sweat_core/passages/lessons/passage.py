"""Teach steps 2 and 7: what each word adds to the tone of a real passage, and of a typed one."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from plotly.graph_objects import Figure

from sweat_core.corpus.encoding import Document
from sweat_core.corpus.preparation import Prepared, prepare
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.kwic import KwicLine
from sweat_core.passages.lessons.drawing import word_bars
from sweat_core.passages.lessons.subject import tested, word_sums
from sweat_core.passages.lessons.word import word_tones
from sweat_core.passages.reporting.mention_rows import MentionList
from sweat_core.words.terms import places_of, word_rows
from sweat_core.yardsticks.interface import Scorer, Spans

_DRAWN = 6  # words
_LONGEST = 100  # words of a typed sentence
_NO_TONE = "No word here has a tone in these texts. Try another sentence."


@dataclass(frozen=True, eq=False)
class Parts:
    finding: PassageFinding
    of_word: dict[str, float]  # they add up to the tone

    @property
    def tone(self) -> float:
        return sum(self.of_word.values())

    @property
    def leaning(self) -> str:
        word = max(self.of_word, key=lambda word: self.of_word[word] * self.tone)
        return f"leans “{self.finding.study.pole_names[self.tone < 0]}”, most of all for “{word}”"

    def figure(self) -> Figure:
        words = sorted(self.of_word, key=lambda word: -abs(self.of_word[word]))
        shown = sorted(words[:_DRAWN], key=lambda word: -self.of_word[word])
        values = [self.of_word[word] for word in shown]
        if words[_DRAWN:]:
            shown, values = [*shown, "all the others"], [*values, self.tone - sum(values)]
        return word_bars(self.finding.study, shown, values, "what each word adds", 280)


@dataclass(frozen=True, eq=False)
class Passage(Parts):
    context: KwicLine
    source: str

    @property
    def reading(self) -> str:
        return f"This passage has a tone of {self.tone:+z.2f}. It {self.leaning}."


@dataclass(frozen=True, eq=False)
class Sentence(Parts):
    skipped: list[str]

    @property
    def reading(self) -> str:
        return f"To the test, this sentence {self.leaning}."


def picked(finding: PassageFinding, pole: int | None, number: int) -> tuple[MentionList, int, str]:
    """Pick the ``number``th mention nearest a pole or, without one, in a random order.

    Return the list, the mention's row in it, and a line that says where it is from.
    """
    listed = MentionList(finding)
    rows = np.flatnonzero(np.isin(listed.group_of, finding.compared) & ~listed.is_left_out)
    lots = np.random.default_rng(finding.study.seed).random(len(rows))
    key = lots if pole is None else listed.tones[rows] * (1 if pole else -1)
    row = int(rows[np.argsort(key)[number % len(rows)]])
    return listed, row, f"{finding.design.names[listed.group_of[row]]} · {listed.source(row)}"


def passage(finding: PassageFinding, *, pole: int | None, number: int) -> Passage:
    """Take apart the passage of the mention that is `picked`."""
    (measured, _), prepared = tested(finding), finding.passages.prepared
    listed, row, source = picked(finding, pole, number)
    mentions = listed.mentions
    span = mentions.spans.only(slice(row, row + 1))
    (low,), (high,) = measured.scorer.passages(prepared, span)
    places = np.arange(low, high)
    for term in mentions.terms:
        uses, length = places_of(prepared, term), term.count(" ") + 1
        near = uses[slice(*np.searchsorted(uses, [low - length, high]))]
        places = np.setdiff1d(places, near[:, None] + np.arange(length))
    words = [prepared.corpus.words[token] for token in prepared.corpus.tokens[places].tolist()]
    if (sums := measured.scorer.contributions(prepared, span, places)) is None:
        raise SweatError("This yardstick reads whole sentences, so no word has a share of its own.")
    parts = _parts(finding, words, sums)
    return Passage(finding, parts, listed.concordance(np.array([row]))[0], source)


def sentences(finding: PassageFinding) -> list[str]:
    """Suggest a negation, irony, and a warm word that is about something else."""
    rows, tones = word_rows(finding.passages.prepared), word_tones(finding)
    topic, used = finding.topic.words[0], [w for w in finding.pole_a.forms(0) if w in rows]
    warm = next((w for w in used if tones[rows[w]] > 0), finding.pole_a.words[0])
    return [
        f"The {topic}? It is not {warm} at all.",
        f"Oh {warm}, the {topic} again.",
        f"Forget the {topic}: my dog is {warm}.",
    ]


def sentence(finding: PassageFinding, text: str) -> Sentence:
    """Score a sentence as if it stood in the texts, as one passage."""
    (measured, _), prepared = tested(finding), finding.passages.prepared
    words, rows = np.array(prepared.tokenize(text)[:_LONGEST], object), word_rows(prepared)
    of_word = word_sums(finding)
    if not len(words):
        raise SweatError(_NO_TONE)
    typed = prepare([Document(text, "")], language=prepared.language)
    if moved := measured.scorer.moved(prepared, typed):
        return _sentence_in_order(finding, moved, typed)
    sums = np.array([of_word[rows[w]] if w in rows else 0 for w in words], complex)
    phrases = (term for pole in finding.sets[1:] for term in pole.forms(0) if " " in term)
    for term in sorted(phrases, key=len):
        if len(uses := places_of(prepared, term)):
            for at in _matches(words, term):
                places = uses[0] + np.arange(len(at))
                sums[at] = measured.scorer.general_sums(prepared, Spans(places, places + 1))
    skipped = list(dict.fromkeys(words[sums.imag == 0]))
    for term in measured.mentions.terms:
        sums[_matches(words, term)] = 0
    return Sentence(finding, _parts(finding, words.tolist(), sums), skipped)


def _sentence_in_order(finding: PassageFinding, scorer: Scorer, typed: Prepared) -> Sentence:
    """Score a text around its first mention of the topic, or else with all words weighed alike."""
    words = np.array(typed.corpus.words, object)[typed.corpus.tokens[:_LONGEST]]
    terms, places = tested(finding)[0].mentions.terms, np.arange(len(words))
    uses = sorted(use for term in terms for use in _matches(words, term).tolist())
    if uses:
        span = Spans(np.array(uses[0][:1]), np.array(uses[0][-1:]) + 1)
        sums = scorer.contributions(typed, span, places)
        assert sums is not None
        sums[np.concatenate(uses)] = 0
    else:
        sums = scorer.general_sums(typed, Spans(places, places + 1))
    return Sentence(finding, _parts(finding, words.tolist(), sums), [])


def _matches(words: NDArray[np.object_], term: str) -> NDArray[np.intp]:
    """Find a term among these words, with a row of places for each use."""
    parts = term.split(" ")
    starts = [at for at in range(len(words)) if words[at : at + len(parts)].tolist() == parts]
    return np.array(starts, np.intp)[:, None] + np.arange(len(parts))


def _parts(
    finding: PassageFinding, words: Sequence[str], sums: NDArray[np.complex128]
) -> dict[str, float]:
    if not sums.imag.any():
        raise SweatError(_NO_TONE)
    scale, parts = tested(finding)[0].baseline.scale, defaultdict[str, float](float)
    shares = (sums.real - scale.mean * sums.imag) / scale.deviation / sums.imag.sum()
    for word, share, weight in zip(words, shares.tolist(), sums.imag, strict=True):
        if weight:
            parts[word] += share
    return dict(parts)
