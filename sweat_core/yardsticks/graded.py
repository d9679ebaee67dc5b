"""Score by the default yardstick: graded words, reversed by negation and weighed by nearness."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.punctuation import CLAUSE, SENTENCE
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import places_of, word_rows
from sweat_core.yardsticks.grades import graded_terms
from sweat_core.yardsticks.interface import About, Question, Spans, Sums, Yardstick
from sweat_core.yardsticks.marks import (
    BREAK,
    CONTRAST,
    DOCUMENT,
    NEGATED,
    NEGATOR,
    Marks,
    marks_of,
    uses_of,
)
from sweat_core.yardsticks.vectors import FEWEST_TOKENS, learning_stretches
from sweat_core.yardsticks.words import Skipped, WindowScorer

# These were chosen on film reviews, and on the sets for tuning in `scripts/labelled_attitudes.py`.
POLE_GRADE = 2.0  # of a pole's word that has no grade of its own
NEGATION = -0.75  # times the tone of a graded word that is negated
NEGATOR_GRADE = -0.5  # beside the graded words, since “it does not start” is a complaint
DECAY = 0.95  # a word's weight is multiplied by this for each token on the way to the mention,
AT_CLAUSE, AT_SENTENCE, AT_CONTRAST = 0.5, 0.4, 0.3  # and by one of these at each break
FED_BACK = 0.5  # the spread at which one round's learnt tones join the grades in the next


class Learning(NamedTuple):
    """Set how far words take a tone from their company."""

    rounds: int
    prior_uses: int  # of average tone, which keep a rare word's learnt tone near 0
    share: float  # the spread of the learnt tones, over that of the grades


# A few typed words touch few passages, so they need more help than thousands of graded ones.
BESIDE_GRADES, BESIDE_POLES = Learning(1, 20, 0.75), Learning(3, 5, 1.25)

_MARKS = np.arange(2 * NEGATOR)
_AT_BREAK = {CLAUSE: AT_CLAUSE, SENTENCE: AT_SENTENCE, CONTRAST: AT_CONTRAST, DOCUMENT: 0}
_PASSES = DECAY * np.array([_AT_BREAK.get(mark & BREAK, 1) for mark in _MARKS.tolist()])
_SIGNS = np.where(_MARKS & NEGATED, NEGATION, 1)
Floats = NDArray[np.floating[Any]]


@dataclass(frozen=True, eq=False)
class GradedScorer(WindowScorer):
    """Score each token by its grade plus its learnt tone.

    Negation reverses both if it is graded.
    """

    question: Question = field(repr=False)
    terms: dict[str, float] = field(repr=False)  # the grade of each word and phrase
    marks: Marks = field(repr=False)
    grades: Values = field(repr=False)  # of each word
    learnt: Values = field(repr=False)  # likewise
    phrase_places: Codes = field(repr=False)  # of the tokens inside graded phrases, sorted
    phrase_grades: Values = field(repr=False)

    @classmethod
    def of(cls, prepared: Prepared, question: Question) -> Self:
        """Make a scorer of the grades alone, with nothing learnt."""
        rows, marks = word_rows(prepared), marks_of(prepared, question.language)
        terms, grades, phrases = _grades_for(prepared, question), np.zeros(len(rows)), {}
        for term, grade in terms.items():
            if " " in term:
                phrases[term] = grade
            else:
                grades[rows[term]] = grade
        listed = _graded_phrases(prepared, question.language) if question.is_graded else {}
        places, values = [np.empty(0, np.intp)], [np.empty(0)]
        for term in sorted(phrases, key=lambda term: (-len(term), term)):  # the longer decides
            starts = listed[term] if term in listed else places_of(prepared, term)
            length = term.count(" ") + 1
            places += [starts + offset for offset in range(length)]
            values += [phrases[term] / length * _SIGNS[marks[starts]]] * length
        inside, first = np.unique(np.concatenate(places), return_index=True)
        in_phrases = inside, np.concatenate(values)[first]
        return cls(question.window, question, terms, marks, grades, grades * 0, *in_phrases)

    @property
    def learning(self) -> Learning:
        return BESIDE_GRADES if self.question.is_graded else BESIDE_POLES

    def score_skipping(self, prepared: Prepared, spans: Spans, skipped: Skipped) -> Values:
        (tones, weights), (rows, places) = self._near(prepared, spans), skipped
        steps = np.maximum(spans.starts[rows] - 1 - places, places - spans.stops[rows])
        weights[(places > spans.starts[rows]).astype(np.intp), steps, rows] = 0
        weight = weights.sum(axis=(0, 1))
        return np.asarray(
            np.einsum("sdn,sdn->n", tones, weights) / np.where(weight > 0, weight, np.nan)
        )

    def around_each(self, prepared: Prepared, start: int, stop: int) -> Values:
        window, size = self.window, stop - start
        places = np.arange(start - window, stop + window)
        tones, passes = (
            one.astype(np.float32) for one in (self._tones(prepared, places), self._passes(places))
        )

        def around(values: Floats) -> Floats:
            """Sum values by their nearness, with Horner's rule, from the far ends inward."""
            left, right = np.zeros((2, size), np.float32)
            for distance in range(window, 0, -1):
                left += values[window - distance :][:size]
                left *= passes[window - distance + 1 :][:size]
                right += values[window + distance :][:size]
                right *= passes[window + distance :][:size]
            return left + right

        weight = around(np.ones_like(tones))
        return (around(tones) / np.where(weight > 0, weight, np.nan)).astype(float)

    def word_sums(self) -> Sums:
        return np.asarray(self._plain + 1j)

    def contributions(self, prepared: Prepared, span: Spans, places: Codes) -> Sums:
        (start,), (stop,), (tones, weights) = *span, self._near(prepared, span)
        weights /= weights[weights > 0].mean() if weights.any() else 1  # so a typical one is 1
        before, after = (weights * (tones + 1j))[..., 0]
        sums = np.concatenate([[0], before[::-1], np.zeros(stop - start), after, [0]])
        return sums.take(places - start + self.window + 1, mode="clip")  # farther ones get 0

    def at(self, prepared: Prepared, places: Codes) -> Sums:
        return np.asarray(self._tones(prepared, places) + 1j)

    def term_grades(self) -> dict[str, float]:
        return self.terms

    def without_learning(self) -> Self:
        return replace(self, learnt=self.learnt * 0)

    def moved(self, prepared: Prepared, other: Prepared) -> Self:
        """Give the scorer of another text, with the tones that this one learnt from its corpus."""
        rows = word_rows(prepared)
        learnt = [self.learnt[rows[word]] if word in rows else 0.0 for word in other.corpus.words]
        return replace(self.of(other, self.question), learnt=np.array(learnt))

    def _near(self, prepared: Prepared, spans: Spans) -> tuple[Values, Values]:
        """Give the tones and weights of the tokens near spans, by side, distance and span."""
        steps = np.arange(self.window)[:, None]
        places = np.array([spans.starts - steps, spans.stops + steps])
        weights = _looked_up(self._passes, places)
        for step in range(1, self.window):  # thrice as quick as `cumprod`
            weights[:, step] *= weights[:, step - 1]
        places[0] -= 1
        return _looked_up(partial(self._tones, prepared), places), weights

    def _passes(self, places: Codes) -> Values:
        """Give the share of a weight that passes the break before each of these tokens."""
        return _PASSES.take(self.marks.take(places, mode="clip"))

    def _tones(self, prepared: Prepared, places: Codes) -> Values:
        words = prepared.corpus.tokens.take(places.ravel(), mode="clip").astype(np.intp)
        marks, tones = self.marks.take(places.ravel(), mode="clip"), self._plain.take(words)
        marked = np.flatnonzero(marks >= NEGATED)
        marks, is_graded = marks[marked], self.grades[words[marked]] != 0
        tones[marked] *= np.where(is_graded, _SIGNS[marks], 1)
        tones[marked[marks >= NEGATOR]] += NEGATOR_GRADE * self.question.is_graded
        if len(self.phrase_places):
            near = np.flatnonzero(self._has_phrase.take(places.ravel() >> 3, mode="clip"))
            nearest = np.searchsorted(self.phrase_places[:-1], places.flat[near])
            inside = self.phrase_places[nearest] == places.flat[near]
            tones[near[inside]] = self.phrase_grades[nearest[inside]]
        return tones.reshape(places.shape)

    @cached_property
    def _has_phrase(self) -> NDArray[np.bool_]:
        """Mark each eight tokens that hold part of a phrase, so that few need looking up."""
        marked = np.zeros(len(self.marks) // 8 + 1, bool)
        marked[self.phrase_places >> 3] = True
        return marked

    @cached_property
    def _plain(self) -> Values:
        return self.grades + self.learnt


@dataclass(frozen=True, eq=False)
class GradedYardstick(Yardstick):
    """Score by graded words, and learn more from the ``documents`` that count, or from all."""

    kind, uses_grades = "graded", True
    about = About(
        title="Default: with negation and nearness",
        source="the poles' words and their company in these texts, with negation and nearness",
        weighing="near words count more, and a negated one is reversed",
        misses="irony and quotation, and takes a word to be about whatever is near",
    )

    def scorer(self, prepared: Prepared, question: Question) -> GradedScorer:
        scorer = GradedScorer.of(prepared, question)
        if not self.learns(prepared):
            return scorer
        learnt = _learnt(prepared, scorer, _stretches(prepared, self))
        rows = word_rows(prepared)
        learnt[[rows[term] for term in question.left_out if term in rows]] = 0
        return replace(scorer, learnt=learnt)

    def learns(self, prepared: Prepared) -> bool:
        """Tell whether there is enough text to learn the tones of further words from."""
        return bool(self.word_counts(prepared).sum() >= FEWEST_TOKENS)


GRADED = GradedYardstick()


def _looked_up(values_at: Callable[[Codes], Values], places: Codes) -> Values:
    """Give the values in windows. If those overlap, as in a search, each is worked out once."""
    first, last = places[0, -1].min(), places[1, -1].max()
    if 2 * (last - first) > places.size:
        return values_at(places)
    return values_at(np.arange(first, last + 1)).take(places - first)


def _grades_for(prepared: Prepared, question: Question) -> dict[str, float]:
    """Return the grade of each term that the corpus may use, with pole A above 0."""
    rows, listed = word_rows(prepared), _listed(prepared, question.language, question.is_graded)
    grades = {term: grade for term, grade in listed.items() if term not in question.left_out}
    for sign, pole, other in (1, *question[:2]), (-1, *question[1::-1]):
        for term in set(pole).difference(other):
            if grades.get(term, 0) * sign <= 0 and (" " in term or term in rows):
                grades[term] = sign * POLE_GRADE
    return grades


@cached_while_alive(maxsize=4)
def _listed(prepared: Prepared, language: str, is_graded: bool) -> dict[str, float]:
    if not is_graded:
        return {}
    rows, phrases = word_rows(prepared), _graded_phrases(prepared, language)
    grades = graded_terms(prepared, language).items()
    return {term: grade for term, grade in grades if term in rows or len(phrases.get(term, ()))}


@cached_while_alive(maxsize=1)
def _graded_phrases(prepared: Prepared, language: str) -> dict[str, Codes]:
    return uses_of(prepared, (term for term in graded_terms(prepared, language) if " " in term))


@cached_while_alive(maxsize=4)
def _stretches(prepared: Prepared, yardstick: GradedYardstick) -> Spans:
    stretches = learning_stretches(prepared, yardstick.documents)
    return stretches.only(np.argsort(stretches.starts))


def _learnt(prepared: Prepared, scorer: GradedScorer, stretches: Spans) -> Values:
    """Give each word the tone of the company that it keeps: the other words of its stretches."""
    places, sizes = stretches.places(), stretches.stops - stretches.starts
    words, grades = prepared.corpus.tokens[places].astype(np.intp), scorer.at(prepared, places).real
    grades -= grades.mean()
    uses, learnt = np.bincount(words, minlength=len(scorer.grades)), scorer.learnt
    for _ in range(scorer.learning.rounds):
        tones = grades + FED_BACK * learnt[words]
        totals = np.add.reduceat(tones, sizes.cumsum() - sizes)
        company = (totals.repeat(sizes) - tones) / np.sqrt(sizes).repeat(sizes)
        learnt = np.bincount(words, company, len(uses)) / (uses + scorer.learning.prior_uses)
        learnt -= np.average(learnt, weights=uses)
        spread = np.sqrt(np.average(learnt**2, weights=uses))
        learnt *= grades.std() / spread if spread > 1e-9 else 0
    return learnt * scorer.learning.share
