"""Give each word a tone, and a passage the weighted mean of its words' tones."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.parallel import in_threads
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.stats.score import association
from sweat_core.words.terms import documents_at, places_of, word_rows
from sweat_core.yardsticks.interface import (
    About,
    Question,
    Scale,
    Scorer,
    Spans,
    Sums,
    WordVectors,
    Yardstick,
    mean_tones,
)

WINDOW, MAX_WINDOW = 12, 50  # tokens on either side
SMOOTHING = 0.001  # a word of this relative frequency weighs a half (Arora et al. 2017)
OWN_SHARE = 0.5  # in `own`, the spread of the associations, over that of the poles' own words
_BLOCK = 2**16  # tokens at a time,
_SPANS = 2**11  # and spans, so that their passages stay in the processor's cache


class Skipped(NamedTuple):
    """List the tokens of a topic that stand near some spans, with the row of the span for each."""

    rows: Codes
    places: Codes


@dataclass(frozen=True, eq=False)
class WindowScorer(Scorer):
    """Score the window of tokens on either side of a span, within its document."""

    window: int

    @abstractmethod
    def at(self, prepared: Prepared, places: Codes) -> Sums:
        """Give the weighted tone of the tokens at these places."""

    @abstractmethod
    def around_each(self, prepared: Prepared, start: int, stop: int) -> Values:
        """Score the passage around each token of a stretch, in one running pass."""

    @abstractmethod
    def score_skipping(self, prepared: Prepared, spans: Spans, skipped: Skipped) -> Values:
        """Score the passage around each span, without its own words and those that are skipped."""

    def score(self, prepared: Prepared, spans: Spans, topic: Spans | None = None) -> Values:
        own = np.sort((topic or spans.only(slice(0))).places())
        return self._scores(prepared, spans, own, np.zeros_like(spans.starts))

    def score_apart(self, prepared: Prepared, spans: Spans, term_of: Codes) -> Values:
        offsets = term_of * (len(prepared.corpus.tokens) + self.window)
        apart = Spans(spans.starts + offsets, spans.stops + offsets)  # as if each had its own texts
        is_near = apart.starts[1:] - apart.stops[:-1] < self.window
        crowded = np.flatnonzero(np.append(is_near, False) | np.append(False, is_near))
        scores, order = np.empty(len(term_of)), np.argsort(spans.starts)
        scores[order] = self.score(prepared, spans.only(order))
        own = apart.only(crowded).places()
        scores[crowded] = self._scores(prepared, spans.only(crowded), own, offsets[crowded])
        return scores

    def _scores(self, prepared: Prepared, spans: Spans, own: Codes, offsets: Codes) -> Values:
        """Score the spans without the ``own`` places, to which each span's offset was added."""

        def some_scores(first: int) -> Values:
            some, offset = spans.only(part := slice(first, first + _SPANS)), offsets[part]
            edges = some.starts - self.window, some.stops + self.window
            near = Spans(*(np.searchsorted(own, edge + offset) for edge in edges))
            rows = np.arange(len(offset)).repeat(near.stops - near.starts)
            places = own[near.places()] - offset[rows]
            beside = (places < some.starts[rows]) | (places >= some.stops[rows])
            return self.score_skipping(prepared, some, Skipped(rows[beside], places[beside]))

        return np.concatenate([[], *in_threads(some_scores, range(0, len(offsets), _SPANS))])

    def passages(self, prepared: Prepared, spans: Spans) -> Spans:
        documents = documents_at(prepared, spans.starts)
        first, last = prepared.ends[documents], prepared.ends[documents + 1]
        starts, stops = spans.starts - self.window, spans.stops + self.window
        return Spans(np.maximum(starts, first), np.minimum(stops, last))

    def scale(self, prepared: Prepared, documents: Codes) -> Scale:
        """Measure in standard deviations from the average passage around any token."""
        passages, total, squares = _moments(prepared, self)[:, documents].sum(axis=1)
        mean = total / max(passages, 1)
        deviation = np.sqrt(max(squares / max(passages, 1) - mean**2, 0))
        if deviation < 1e-7:
            raise SweatError(
                "No passage in these texts leans to either pole. Choose poles whose words they use."
            )
        return Scale(float(mean), float(deviation))

    def general_sums(self, prepared: Prepared, stretches: Spans) -> Sums:
        lengths = stretches.stops - stretches.starts
        first, stop = stretches.starts.min(initial=2**62), stretches.stops.max(initial=0)
        if 0 < stop - first < min(lengths.sum(), 8 * _BLOCK):  # they overlap, as in a search
            running = np.append(0, self.at(prepared, np.arange(first, stop)).cumsum())
            return np.asarray(running[stretches.stops - first] - running[stretches.starts - first])
        sums, filled = np.zeros(len(lengths), complex), np.flatnonzero(lengths > 0)
        blocks = lengths[filled].cumsum() // _BLOCK
        for block in np.split(filled, np.flatnonzero(np.diff(blocks)) + 1):
            tokens = self.at(prepared, stretches.only(block).places())
            sums[block] = np.add.reduceat(tokens, lengths[block].cumsum() - lengths[block])
        return sums


@dataclass(frozen=True, eq=False)
class WordScorer(WindowScorer):
    """Score a window by its words, each of which counts the same wherever it stands."""

    of_word: Sums = field(repr=False)
    phrase_places: Codes = field(repr=False)  # of the tokens inside a pole's phrases, sorted
    phrase_tones: Values = field(repr=False)

    def score_skipping(self, prepared: Prepared, spans: Spans, skipped: Skipped) -> Values:
        passages, (rows, places) = self.passages(prepared, spans), skipped
        sums = self.general_sums(prepared, passages) - self.general_sums(prepared, spans)
        inside = (places >= passages.starts[rows]) & (places < passages.stops[rows])
        np.subtract.at(sums, rows[inside], self.at(prepared, places[inside]))
        return mean_tones(sums)

    def around_each(self, prepared: Prepared, start: int, stop: int) -> Values:
        places, window = np.arange(start, stop), self.window
        first, last = documents_at(prepared, places[[0, -1]])
        edges, origin = prepared.ends[first : last + 2], start - window
        lengths = np.diff(edges.clip(start, stop))
        own = self.at(prepared, np.arange(origin, stop + window))
        running = np.append(0, own.cumsum())
        low = np.maximum(places - window, edges[:-1].repeat(lengths))
        high = np.minimum(places + window + 1, edges[1:].repeat(lengths))
        return mean_tones(running[high - origin] - running[low - origin] - own[window:-window])

    def word_sums(self) -> Sums:
        return self.of_word

    def contributions(self, prepared: Prepared, span: Spans, places: Codes) -> Sums:
        return self.at(prepared, places)

    def at(self, prepared: Prepared, places: Codes) -> Sums:
        sums = self.of_word[prepared.corpus.tokens.take(places, mode="clip")]
        if len(self.phrase_places):
            nearest = np.searchsorted(self.phrase_places[:-1], places)
            inside = self.phrase_places[nearest] == places
            sums.real[inside] = self.phrase_tones[nearest[inside]] * sums.imag[inside]
        return sums


@dataclass(frozen=True, eq=False)
class WordYardstick(Yardstick):
    """Score a pole's word +1 or -1 and, with vectors, any word by its nearness to the poles."""

    kind = "poles"
    about = About(
        title="The poles' words alone",
        source="the poles' words alone",
        weighing="very common words count less",
        misses="negation and irony, and does not know who or what a word is about",
    )

    def scorer(self, prepared: Prepared, question: Question) -> WordScorer:
        counts, rows, vectors = self.word_counts(prepared), word_rows(prepared), self.vectors
        weights = SMOOTHING / (SMOOTHING + counts / counts.sum())
        signs = dict.fromkeys(question.pole_a, 1.0)
        signs |= {term: signs.get(term, 0) - 1 for term in question.pole_b}
        phrases = {term: sign for term, sign in signs.items() if " " in term}
        tones = np.zeros(len(counts))
        if embed := vectors.embed:
            a, b = (embed(pole).mean(axis=0) for pole in (question.pole_a, question.pole_b))
            tones[vectors.rows] = association(vectors.matrix, a, b)
            weights *= np.isin(np.arange(len(counts)), vectors.rows)
            if phrases:
                leanings = association(embed(list(phrases)), a, b)
                phrases = dict(zip(phrases, leanings.tolist(), strict=True))
        else:
            for term in signs.keys() & rows.keys():
                tones[rows[term]] = signs[term]
            tones += _inferred(vectors, tones, weights * counts)
        return WordScorer(question.window, weights * (tones + 1j), *_in_phrases(prepared, phrases))


POLES = WordYardstick()


def _in_phrases(prepared: Prepared, phrases: dict[str, float]) -> tuple[Codes, Values]:
    """Give the place and the tone of each token in these phrases. Of two, the longer decides."""
    tones = {
        place + offset: phrases[term]
        for term in sorted(phrases, key=len)
        for place in places_of(prepared, term).tolist()
        for offset in range(term.count(" ") + 1)
    }
    places = sorted(tones)
    return np.array(places, np.intp), np.array([tones[place] for place in places], float)


def _inferred(vectors: WordVectors, signs: Values, mass: Values) -> Values:
    """Give the tones that the texts' own vectors add to those of the poles' words."""
    inferred, rows = np.zeros(len(signs)), vectors.rows
    a, b = vectors.matrix[signs[rows] > 0], vectors.matrix[signs[rows] < 0]
    if not (len(a) and len(b)):
        return inferred
    leanings = association(vectors.matrix, a.mean(axis=0), b.mean(axis=0))
    inferred[rows] = leanings - np.average(leanings, weights=mass[rows])
    stated, spread = (np.sqrt(np.cov(one, aweights=mass, ddof=0)) for one in (signs, inferred))
    return inferred * OWN_SHARE * stated / spread if spread > 1e-6 else inferred * 0


@cached_while_alive(maxsize=8)
def _moments(prepared: Prepared, scorer: WindowScorer) -> Values:
    """Count each document's passages, and sum their scores and squares."""
    ends, size = prepared.ends, len(prepared.corpus.tokens)
    found = np.zeros((3, len(ends) - 1))
    for start in range(0, size, _BLOCK):
        stop = min(start + _BLOCK, size)
        first, last = documents_at(prepared, np.array([start, stop - 1]))
        lengths = np.diff(ends[first : last + 2].clip(start, stop))
        passages = scorer.around_each(prepared, start, stop)
        known = ~np.isnan(passages)
        passages[~known] = 0
        document = np.arange(len(lengths)).repeat(lengths)
        for row, values in zip(found, (known, passages, passages**2), strict=True):
            row[first : last + 1] += np.bincount(document, values)
    return found
