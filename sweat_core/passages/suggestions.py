"""Suggest words and phrases for a topic. No suggestion looks at the groups or poles."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from math import log

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.stats.regression import Codes
from sweat_core.words.matching import slips_of
from sweat_core.words.suggestions import content_words, stop_words
from sweat_core.words.terms import distinct_counts, terms_for, word_rows
from sweat_core.yardsticks.interface import Spans
from sweat_core.yardsticks.vectors import automatic, own_yardstick

_PHRASE_TOKENS = 500_000  # that phrases are learnt from
_FEWEST_USES, _COHESION = 5, 0.3  # the second is normalized pointwise mutual information
_COMMON_ENOUGH = 5000  # words
_JOINING = frozenset(  # as in “waste of time”
    {
        "a",
        "an",
        "the",
        "and",
        "or",
        "at",
        "by",
        "for",
        "from",
        "in",
        "of",
        "on",
        "to",
        "with",
        "without",
    }
)


@cached_while_alive(maxsize=2)
def common_phrases(prepared: Prepared, language: str = "") -> list[str]:
    """List words that go together far more than by chance, the commonest first."""
    words, language = prepared.corpus.words, language or prepared.language
    stopped, joining = stop_words(language), _JOINING if language == "en" else ()
    tokens, stretch_of = _stretches(prepared)
    uses = np.bincount(tokens, minlength=len(words))
    is_end, is_joining = np.zeros((2, len(words)), bool)
    for row in np.flatnonzero(uses).tolist():
        word = words[row]
        is_joining[row] = word in joining
        is_end[row] = (
            uses[row] >= _FEWEST_USES and len(word) > word.isascii() and word not in stopped
        )
    places = np.flatnonzero(~is_joining[tokens])
    firsts, lasts = places[:-1], places[1:]
    kept = (
        is_end[tokens[firsts]] & is_end[tokens[lasts]] & (stretch_of[firsts] == stretch_of[lasts])
    )
    firsts, lasts, total = firsts[kept], lasts[kept], len(tokens)
    ends = tokens[firsts] * len(words) + tokens[lasts]
    _, pair_of, counts = np.unique(ends, return_inverse=True, return_counts=True)
    edges = np.column_stack([firsts, lasts + 1])[counts[pair_of] >= _FEWEST_USES].tolist()
    runs = Counter(tuple(tokens[start:stop].tolist()) for start, stop in edges)
    return [
        " ".join(words[row] for row in run)
        for run, count in runs.most_common()
        if count >= _FEWEST_USES
        and log(count * total / uses[run[0]] / uses[run[-1]]) > _COHESION * log(total / count)
    ]


def _stretches(prepared: Prepared) -> tuple[Codes, Codes]:
    """Take stretches of tokens from all over the distinct documents, and number them."""
    distinct = np.unique(prepared.original_of)
    firsts, lasts = prepared.ends[distinct].tolist(), prepared.ends[distinct + 1].tolist()
    step = -(-(sum(lasts) - sum(firsts)) // _PHRASE_TOKENS)
    stretches = [
        (at, min(at + 1000, stop))
        for start, stop in zip(firsts, lasts, strict=True)
        for at in range(start, stop, 1000)
    ]
    spans = Spans(*np.array(stretches[::step]).T)
    tokens = prepared.corpus.tokens[spans.places()].astype(np.intp)
    return tokens, np.arange(len(spans.starts)).repeat(spans.stops - spans.starts)


def phrases_with(prepared: Prepared, terms: Sequence[str], language: str) -> list[str]:
    wanted = set(terms)
    fitting = (one for one in common_phrases(prepared, language) if wanted & set(one.split(" ")))
    return [phrase for phrase in fitting if phrase not in wanted][:15]


def other_forms(prepared: Prepared, terms: Sequence[str]) -> list[str]:
    """List words that differ from one of these only in their ending."""
    found = {
        other
        for term in terms
        if term.isalpha() and len(term) > 2
        for other in terms_for(prepared, term[: max(len(term) - 3, 4)] + "*")
        if len(other) <= len(term) + 5
    }
    return sorted(found.difference(terms), key=word_rows(prepared).__getitem__)[:20]


def near_words(prepared: Prepared, terms: Sequence[str], language: str) -> list[str]:
    """List the common words that these texts use in the same stretches."""
    if automatic(prepared) != "own":
        return []
    yardstick, rows, words = own_yardstick(prepared), word_rows(prepared), prepared.corpus.words
    own = np.isin(
        yardstick.vectors.rows, [rows.get(word, -1) for t in terms for word in t.split(" ")]
    )
    if not own.any():
        return []
    common = np.flatnonzero(distinct_counts(prepared)[yardstick.vectors.rows] >= _FEWEST_USES)
    common = common[~own[common]][:_COMMON_ENOUGH]
    nearness = yardstick.vectors.matrix[common] @ yardstick.vectors.matrix[own].mean(axis=0)
    nearest = (words[row] for row in yardstick.vectors.rows[common[np.argsort(-nearness)]])
    return list(islice(content_words(nearest, language), 15))


def commonest_words(prepared: Prepared, language: str, count: int = 100) -> list[str]:
    order = np.argsort(-distinct_counts(prepared), kind="stable")
    return list(islice(content_words((prepared.corpus.words[r] for r in order), language), count))


@cached_while_alive(maxsize=512)
def spelled_like(prepared: Prepared, word: str) -> list[str]:
    """List the texts' words that are one slip or one ending away, the most frequent first."""
    rows = word_rows(prepared)
    found = slips_of(word, prepared.corpus.words[:2000]) & rows.keys()
    return sorted(found - {word}, key=rows.__getitem__)[:3]
