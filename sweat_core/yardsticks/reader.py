"""Score by the reader: an entailment model says how far a sentence supports two statements."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.sentences import sentence_bounds, sentence_texts
from sweat_core.encoder.entailment import excerpt
from sweat_core.errors import SweatError
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.yardsticks.interface import (
    About,
    Question,
    Sampling,
    Scale,
    Scorer,
    Spans,
    Sums,
    Yardstick,
)
from sweat_core.yardsticks.scales import BOUNDED
from sweat_core.yardsticks.score_cache import ScoreCache, keys_of
from sweat_core.yardsticks.statements import Statements, statements_of

Pair = tuple[str, str]  # a sentence and a statement

_MOST_REMEMBERED = 200_000  # sentences of a corpus
_LONGEST_MENTION = 200  # characters


class UnreadError(SweatError):
    """A result needs these pairs, and the model has yet to read them."""

    def __init__(self, pairs: Iterable[Pair]) -> None:
        super().__init__("The reader has not read these sentences yet.")
        self.pairs = tuple(dict.fromkeys(pairs))


@dataclass(frozen=True, eq=False)
class Reader(Yardstick):
    """Look up the reader's scores, without its model. `workspace.reader` has them read."""

    kind, is_costly, is_multilingual = "reader", True, True
    uses_pole_words = uses_window = False
    about = About(
        title="The reader: a model that reads each sentence",
        source="the reader {name}",
        weighing="",  # its lessons are its own
        misses="",
        scale=BOUNDED,
        basis="A model read the sentences of {some} {mentions}.",
        if_none_found="",
    )
    statements = staticmethod(statements_of)

    cache: ScoreCache = field(repr=False, kw_only=True)

    def scorer(self, prepared: Prepared, question: Question) -> "SentenceScorer":
        assert question.statements
        return SentenceScorer(self, question.statements, question.sampling or Sampling())

    def support(self, pairs: Sequence[Pair]) -> Values:
        """Give how far each sentence supports its statement, or NaN if it has not been read."""
        return self.cache.get(keys_of(self.checksum, pairs))

    def unread(self, pairs: Sequence[Pair]) -> list[Pair]:
        return [pairs[at] for at in np.flatnonzero(np.isnan(self.support(pairs))).tolist()]

    def store(self, pairs: Sequence[Pair], support: Values) -> None:
        self.cache.add(keys_of(self.checksum, pairs), support)


@dataclass(frozen=True)  # equal ones share their cached results
class SentenceScorer(Scorer):
    """Score a sentence by its support for pole A's statement less that for pole B's."""

    reader: Reader
    statements: Statements
    sampling: Sampling = field(default_factory=Sampling)

    def passages(self, prepared: Prepared, spans: Spans) -> Spans:
        return Spans(*sentence_bounds(prepared, *spans))

    def score(self, prepared: Prepared, spans: Spans, topic: Spans | None = None) -> Values:
        first, second = self.supports(prepared, spans)
        return np.asarray(first - second)

    def score_sample(self, prepared: Prepared, spans: Spans, others: Spans) -> Values:
        """Look a sample's scores up, or raise `UnreadError` with all that one job must read."""
        pairs = self.pairs(prepared, spans) + self.pairs(prepared, others, on_topic=False)
        support = self.reader.support(pairs)
        if np.isnan(support).any():
            raise UnreadError(pairs[at] for at in np.flatnonzero(np.isnan(support)))
        return np.asarray(support[::2] - support[1::2])

    def supports(self, prepared: Prepared, spans: Spans) -> Values:
        """Give a row for each statement, with how far each span's sentence supports it."""
        return self.reader.support(self.pairs(prepared, spans)).reshape(-1, 2).T

    def pairs(self, prepared: Prepared, spans: Spans, *, on_topic: bool = True) -> list[Pair]:
        """List two pairs a span. If not ``on_topic``, the statements are about the span's word."""
        return [
            (sentence, statement)
            for sentence, word in sentences_at(prepared, spans)
            for statement in (self.statements.on_topic if on_topic else self.statements.about(word))
        ]

    def scale(self, prepared: Prepared, documents: Codes) -> Scale:
        """Leave the scores as they are: they run from -1 to 1, and 0 is neutral in any corpus."""
        return Scale()

    def general_sums(self, prepared: Prepared, stretches: Spans) -> Sums:
        """Give only the stretches' lengths, as general tone comes from a sample of sentences."""
        return (stretches.stops - stretches.starts) * 1j


def sentences_at(prepared: Prepared, spans: Spans) -> list[tuple[str, str]]:
    """Give the text that the model reads for each span, and the span's own, as they are written."""
    known, wanted = _remembered(prepared), list(zip(*(one.tolist() for one in spans), strict=True))
    found = {span: text for span in wanted if (text := known.get(span))}
    if new := [span for span in wanted if span not in found]:
        written = sentence_texts(prepared, *np.array(new, np.intp).T)
        for span, one in zip(new, written, strict=True):
            start, length = len(one.before), min(len(one.mention), _LONGEST_MENTION)
            found[span] = excerpt(one.text, start, start + length), one.mention
        if len(known) > _MOST_REMEMBERED:
            known.clear()
        known.update(found)
    return [found[span] for span in wanted]


@cached_while_alive(maxsize=1)
def _remembered(prepared: Prepared) -> dict[tuple[int, int], tuple[str, str]]:
    """Return a corpus's cache of sentences, since finding one tokenizes its document again."""
    return {}
