"""Locate and score the mentions of thousands of terms in one pass, and sum them by document."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.parallel import in_threads
from sweat_core.passages.baseline import Baseline
from sweat_core.passages.mentions import Mentions
from sweat_core.stats.regression import Codes
from sweat_core.words.terms import documents_at
from sweat_core.yardsticks.interface import Spans

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BLOCK = 2**18  # tokens, which stay in the processor's cache


class Tally(NamedTuple):
    """Hold what `measure` would find for each term, with a row a term and a column a document."""

    tones: csr_array  # the sum of the mentions' tones, with their number as the imaginary part
    lengths: csr_array  # of the passages, in the documents that general tone comes from
    sums: csr_array  # likewise, of the passages' `general_sums`
    mentions: Codes  # of each term, scored or not
    tokens: Codes  # in all its passages


def tally(
    prepared: Prepared, baseline: Baseline, terms: Sequence[str], uses: Sequence[Codes]
) -> Tally:
    """Tally the terms, which start at the places in ``uses``, a block of documents at a time."""
    from scipy.sparse import hstack  # slow to import

    size = len(prepared.corpus.tokens)
    firsts = documents_at(prepared, np.arange(_BLOCK, size, _BLOCK))
    edges = np.unique([0, *firsts, len(prepared.ends) - 1])
    cuts = np.array([np.searchsorted(places, prepared.ends[edges]) for places in uses]).T
    words = np.array([term.count(" ") + 1 for term in terms])

    def block(at: int) -> Tally:
        lows, highs = cuts[at : at + 2].tolist()
        starts = np.concatenate([one[a:b] for one, a, b in zip(uses, lows, highs, strict=True)])
        term_of = np.arange(len(terms)).repeat(np.subtract(highs, lows))
        documents = documents_at(prepared, starts)
        found = Mentions(tuple(terms), term_of, starts, starts + words[term_of], documents)
        counted = found.only(baseline.design.group_of[documents] >= 0)
        return _tallied(prepared, baseline, _merged(counted), range(*edges[at : at + 2]))

    *matrices, mentions, tokens = zip(*in_threads(block, range(len(edges) - 1)), strict=True)
    tones, lengths, sums = (hstack(parts, format="csr") for parts in matrices)
    return Tally(tones, lengths, sums, np.sum(mentions, axis=0), np.sum(tokens, axis=0))


def _merged(uses: Mentions) -> Mentions:
    """Make one mention of a phrase's uses that overlap, as those of “ha ha” can."""
    is_new = uses.places >= _reached(uses.stops, uses.term_of)
    merged = uses.only(is_new)
    merged.stops[:] = uses.stops[np.roll(is_new, -1)]
    return merged


def _reached(stops: Codes, term_of: Codes) -> Codes:
    """Give the stop of the same term's span before each, or 0 for a term's first."""
    return np.roll(stops, 1) * (np.diff(term_of, prepend=-1) == 0)


def _tallied(prepared: Prepared, baseline: Baseline, mentions: Mentions, block: range) -> Tally:
    from scipy.sparse import csr_array

    scorer, term_of, size = baseline.scorer, mentions.term_of, len(mentions.terms)

    def by_document(values: NDArray[Any], kept: NDArray[np.bool_]) -> csr_array:
        cells = np.array([term_of[kept], mentions.documents[kept] - block.start], np.int32)
        return csr_array((values, tuple(cells)), (size, len(block)))

    tones = baseline.scale.tones(scorer.score_apart(prepared, mentions.spans, term_of))
    starts, stops = scorer.passages(prepared, mentions.spans)
    starts = np.maximum(starts, _reached(stops, term_of))  # so that no two overlap
    is_scored, is_general = ~np.isnan(tones), baseline.row_of[mentions.documents] >= 0
    return Tally(
        by_document(tones[is_scored] + 1j, is_scored),
        by_document((stops - starts)[is_general], is_general),
        by_document(
            scorer.general_sums(prepared, Spans(starts, stops).only(is_general)), is_general
        ),
        np.bincount(term_of, minlength=size),
        np.bincount(term_of, stops - starts, size).astype(np.intp),
    )
