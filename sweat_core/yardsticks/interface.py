"""Define what every way of scoring a passage offers. A yardstick knows nothing of the groups."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import distinct_counts, occurs
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.scales import STANDARD, ToneScale
from sweat_core.yardsticks.statements import Framing, Statements

Matrix = NDArray[np.float32]
# A weighted tone is the real part and its weight the imaginary one, so one lookup serves both.
Sums = NDArray[np.complex128]


def mean_tones(sums: Sums) -> Values:
    """Divide each tone by its weight, giving NaN where the yardstick knows no word."""
    return sums.real / np.where(sums.imag > 1e-6, sums.imag, np.nan)


class Spans(NamedTuple):
    """Hold stretches of a corpus's tokens, in the order of the texts."""

    starts: Codes
    stops: Codes

    def only(self, kept: Codes | NDArray[np.bool_] | slice) -> "Spans":
        return Spans(self.starts[kept], self.stops[kept])

    def places(self) -> Codes:
        """List the place of every token in the spans."""
        lengths = self.stops - self.starts
        return (self.stops - lengths.cumsum()).repeat(lengths) + np.arange(lengths.sum())


class Scale(NamedTuple):
    """Hold the zero and the unit in which a yardstick's scores are reported as tones."""

    mean: float = 0
    deviation: float = 1

    def tones(self, scores: Values) -> Values:
        return (scores - self.mean) / self.deviation

    def scores(self, tones: Values) -> Values:
        return tones * self.deviation + self.mean


class Sampling(NamedTuple):
    """Say how a costly yardstick's sample of the mentions is drawn."""

    seed: int = 0
    read_all: bool = False


class Question(NamedTuple):
    """Hold what a study asks of a passage: which of two poles it leans to."""

    pole_a: tuple[str, ...]
    pole_b: tuple[str, ...]
    window: int
    language: str = "en"  # of the negators and the grades; these three concern only `graded`
    is_graded: bool = False  # whether the language's graded words extend the poles
    left_out: frozenset[str] = frozenset()  # words that get no tone
    statements: Statements | None = None  # if the yardstick words any
    sampling: Sampling | None = None  # if it is costly


class Scorer(ABC):
    """Score passages by a yardstick that is set to one corpus and one question.

    It is cached for as long as the corpus lives, so it is handed the corpus and never holds it.
    Only the abstract methods are needed. What takes one of the others says so where it is absent.
    """

    sampling: Sampling | None = None  # set if only a sample of the mentions can be scored

    @abstractmethod
    def passages(self, prepared: Prepared, spans: Spans) -> Spans:
        """Give the passage that is read around each span."""

    @abstractmethod
    def score(self, prepared: Prepared, spans: Spans, topic: Spans | None = None) -> Values:
        """Score the passage around each span, or give NaN where that cannot be done.

        A span's own words do not count, and neither do those of the ``topic`` that it is part of.
        """

    @abstractmethod
    def scale(self, prepared: Prepared, documents: Codes) -> Scale:
        """Give the scale of the tones in a study of these documents."""

    @abstractmethod
    def general_sums(self, prepared: Prepared, stretches: Spans) -> Sums:
        """Sum what the stretches would score around any word, from which general tone comes."""

    def score_apart(self, prepared: Prepared, spans: Spans, term_of: Codes) -> Values:
        """Score the mentions of many terms, sorted by term, with each term as its own topic."""
        bounds = np.flatnonzero(np.diff(term_of)) + 1
        each = map(Spans, *(np.split(edges, bounds) for edges in spans))
        return np.concatenate([self.score(prepared, own, own) for own in each])

    def score_sample(self, prepared: Prepared, spans: Spans, others: Spans) -> Values:
        """Score a sample of a topic's mentions, and then other words for general tone."""
        return np.append(self.score(prepared, spans), self.score(prepared, others))

    def word_sums(self) -> Sums | None:
        """Give the tone and weight of each word of the corpus, if words have tones."""
        return None

    def contributions(self, prepared: Prepared, span: Spans, places: Codes) -> Sums | None:
        """Give what the tokens at these places add to one span's score, if that can be said."""
        return None

    def term_grades(self) -> dict[str, float]:
        """Give the grade of each word and phrase that has one. Pole A lies above 0."""
        return {}

    def without_learning(self) -> Self | None:
        """Give the same scorer without the tones that it learnt, if those can be set apart."""
        return None

    def moved(self, prepared: Prepared, other: Prepared) -> Self | None:
        """Give the scorer of another text, if a word's tone depends on its neighbours there."""
        return None


@dataclass(frozen=True, eq=False)
class WordVectors:
    """Hold the ``rows`` of the corpus's words that have a vector, and those vectors at length 1."""

    rows: Codes = field(default_factory=lambda: np.empty(0, np.intp))
    matrix: Matrix = field(default_factory=lambda: np.empty((0, 1), np.float32))
    # Vectors from outside the texts give a row for any term, with zeros for an unknown one.
    embed: Callable[[Sequence[str]], Matrix] | None = None
    collapsed: bool = False
    has_vocabulary: bool = False  # a model lacks some words, whereas an encoder takes any


class About(NamedTuple):
    """Hold how a yardstick describes itself. Its methods are in `assets/report/yardsticks/`."""

    title: str  # in the list to choose from; here and in `source`, {name} is its model's
    source: str  # completes "Their tone comes from …"
    weighing: str  # completes "A passage's tone is an average in which …"
    misses: str  # completes "It misses …"
    scale: ToneScale = STANDARD
    basis: str = "A quick tone, from the words near {mentions}."  # {some} is "all", or how many of
    if_none_found: str = "That can miss a stance."


@dataclass(frozen=True, eq=False)
class Yardstick(ABC):
    """Define a way to score passages.

    It needs a `kind`, an `about`, a `scorer` and a place in `KINDS`.
    """

    kind: ClassVar[str]  # names it in a study, and names its template
    about: ClassVar[About]
    uses_pole_words: ClassVar[bool] = True  # or else only the poles' names
    uses_grades: ClassVar[bool] = False  # to extend the default poles
    uses_window: ClassVar[bool] = True  # or else a passage is a sentence
    is_multilingual: ClassVar[bool] = False  # so that English poles serve in any language
    is_costly: ClassVar[bool] = False  # so it takes a sample, and the default tone does a search

    name: str = ""  # of its model, if it has one
    checksum: str = ""
    vectors: WordVectors = field(default=WordVectors(), repr=False)
    # Once it is fitted to a part of the texts: which, each word's uses there, and what it was.
    documents: NDArray[np.bool_] | None = field(default=None, repr=False, kw_only=True)
    counts: NDArray[np.int64] | None = field(default=None, repr=False)
    source: Self | None = field(default=None, repr=False)

    @abstractmethod
    def scorer(self, prepared: Prepared, question: Question) -> Scorer:
        """Set the yardstick to a corpus and a question."""

    @property
    def description(self) -> str:
        return self.about.source.format(name=self.name)

    def suits(self, prepared: Prepared) -> bool:
        """Tell whether this yardstick is worth offering for these texts."""
        return True

    def statements(
        self,
        topic: Wordset,
        word: str,
        poles: tuple[Wordset, Wordset],
        framing: Framing,
        language: str,
    ) -> Statements | None:
        """Word what this yardstick asks about a topic, if that differs from topic to topic."""
        return None

    def vectors_in(self, prepared: Prepared) -> WordVectors | None:
        """Give this yardstick's vectors for these texts, if they depend on which texts count."""
        return None

    def without_learning(self) -> "Yardstick | None":
        """Give the yardstick that is left without the vectors that it learnt from the texts."""
        return None

    def knows(self, prepared: Prepared, terms: Sequence[str]) -> list[bool]:
        """Say which terms can stand in a pole. Outside vectors know some that the texts lack."""
        if self.vectors.embed and terms:
            return [bool(vector.any()) for vector in self.vectors.embed(terms)]
        return [occurs(prepared, term) for term in terms]

    def word_counts(self, prepared: Prepared) -> NDArray[np.int64]:
        """Count each word in the texts that count, with every text taken once."""
        return distinct_counts(prepared) if self.counts is None else self.counts
