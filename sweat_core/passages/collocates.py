"""Find the words and phrases that one group uses more than another in a topic's sentences."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.sentences import sentence_bounds
from sweat_core.passages.design import FEWEST_UNITS, Design
from sweat_core.passages.frequency import rates_between
from sweat_core.passages.mentions import Mentions
from sweat_core.passages.search import FALSE_DISCOVERY_RATE
from sweat_core.stats.permutation import benjamini_hochberg
from sweat_core.stats.regression import Codes
from sweat_core.words.suggestions import has_content
from sweat_core.words.terms import documents_at
from sweat_core.yardsticks.interface import Spans

REACH = 20  # tokens on either side of a mention, within its sentence
MOST_MENTIONS = 50_000  # with more, those of some documents are read
_LONGEST = 3  # words in a phrase
_MOSTLY = 2 / 3  # a word that a phrase accounts for so far is shown only as that phrase


@dataclass(frozen=True, eq=False)
class Collocate:
    """Hold a word or phrase that one of two groups uses more around a topic."""

    term: str
    side: int  # 0 for the first of the groups, and 1 for the second
    uses: tuple[int, int]
    adjusted_p: float
    spans: Spans = field(repr=False)


class Collocates(NamedTuple):
    """Hold the finds, the strongest first, and how many words and phrases were ``tested``."""

    finds: list[Collocate]
    tested: int
    is_sample: bool


def collocates(
    prepared: Prepared, design: Design, mentions: Mentions, pair: tuple[int, ...], language: str
) -> Collocates:
    """Test each term's rate in the topic's sentences, and hold the false discovery rate."""
    mentions = mentions.only(np.isin(design.group_of[mentions.documents], pair))
    if is_sample := len(mentions) > MOST_MENTIONS:
        lots = np.random.default_rng(0).random(len(design.group_of))[mentions.documents]
        mentions = mentions.only(lots <= np.sort(lots)[MOST_MENTIONS])
    starts, stops = sentence_bounds(prepared, *mentions.spans, reach=REACH)
    places = np.unique(Spans(starts, stops).places())
    is_own = np.isin(places, mentions.spans.places())
    tokens = np.bincount(documents_at(prepared, places[~is_own]), minlength=len(design.group_of))
    rates = rates_between(design, tokens, pair[0], pair[1:])
    terms = dict(_terms(prepared, design, places, is_own, language)) if rates else {}
    if not (rates and terms):
        return Collocates([], 0, is_sample)

    documents = [documents_at(prepared, spans.starts) for spans in terms.values()]
    columns = np.arange(len(terms)).repeat(list(map(len, documents)))
    effects = rates.regression.effects(rates.counts(np.concatenate(documents), columns, len(terms)))
    p_values = [effect.p() for effect in effects]
    adjusted, listed, finds = benjamini_hochberg(p_values), list(terms), []
    for at in np.argsort(p_values, kind="stable").tolist():
        if adjusted[at] <= FALSE_DISCOVERY_RATE:
            first, second = (int(np.sum(design.group_of[documents[at]] == one)) for one in pair)
            term, side = listed[at], int(effects[at].value < 0)
            finds.append(Collocate(term, side, (first, second), adjusted[at], terms[term]))
    return Collocates(_without_parts(finds), len(terms), is_sample)


def _terms(
    prepared: Prepared, design: Design, places: Codes, is_own: NDArray[np.bool_], language: str
) -> Iterator[tuple[str, Spans]]:
    """Find the words and phrases that enough units use at these places, whatever their group.

    A phrase lies within a clause, starts and ends with a content word, and may hold the topic's.
    """
    words, tokens = prepared.corpus.words, prepared.corpus.tokens[places].astype(np.intp)
    rows, word_of = np.unique(tokens, return_inverse=True)
    is_content = np.array([has_content(words[row], language) for row in rows.tolist()])[word_of]
    runs = np.cumsum((prepared.breaks[places] > 0) | (np.diff(places, prepend=-2) > 1))
    unit_of, others = (
        design.unit_of[documents_at(prepared, places)],
        np.append(0, np.cumsum(~is_own)),
    )
    codes = np.zeros(len(places), np.intp)
    for length in range(1, min(_LONGEST, len(places)) + 1):
        first = np.arange(len(places) - length + 1)
        last = first + length - 1
        codes = np.unique(codes[first] * len(rows) + word_of[last], return_inverse=True)[1]
        is_phrase = (runs[first] == runs[last]) & is_content[first] & is_content[last]
        first = first[is_phrase & (others[last + 1] > others[first])]
        first = first[np.argsort(codes[first], kind="stable")]
        first = first[np.bincount(codes[first])[codes[first]] >= FEWEST_UNITS]
        for uses in np.split(first, np.flatnonzero(np.diff(codes[first])) + 1):
            if len(np.unique(unit_of[uses])) >= FEWEST_UNITS:
                term = " ".join(words[row] for row in tokens[uses[0] : uses[0] + length].tolist())
                yield term, Spans(places[uses], places[uses] + length)


def _without_parts(finds: list[Collocate]) -> list[Collocate]:
    """Show “wall street” once, and not “wall” and “street” besides."""
    within: dict[tuple[str, int], int] = {}
    for find in finds:
        words = find.term.split(" ")
        for length in range(1, len(words)):
            for part in (words[:length], words[-length:]):
                key = " ".join(part), find.side
                within[key] = max(within.get(key, 0), find.uses[find.side])
    return [
        one for one in finds if within.get((one.term, one.side), 0) < _MOSTLY * one.uses[one.side]
    ]
