"""Draw a costly yardstick's samples: of a topic's mentions, and of words for general tone.

Both are drawn by permanent lots, so that an edit or another grouping keeps most of what was read.
"""

from typing import NamedTuple

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.mention_ids import lots
from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.passages.design import Design
from sweat_core.passages.general import General
from sweat_core.passages.mentions import Mentions, are_left_out
from sweat_core.passages.scores import Scores
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes
from sweat_core.stats.sampling import Drawn, Queue
from sweat_core.yardsticks.interface import Sampling, Scorer, Spans

SAMPLE = 600  # mentions of a topic
MAX_READ = 50_000  # of a topic's mentions, which takes a laptop some hours
BY_GROUP = 2 / 3  # of a sample's size is shared out evenly among the groups, as their floor
_FEWEST_WORDS, _MOST_WORDS = 200, 2000  # for general tone, which otherwise has as many as the topic
_BLOCK, _CHOICE = 32, 4  # tokens: a block offers the longest of some neighbours, seldom a "the"


class _Words(NamedTuple):
    spans: Spans
    documents: Codes
    tokens: Values  # that each stands for


def read(
    prepared: Prepared,
    scorer: Scorer,
    sampling: Sampling,
    design: Design,
    mentions: Mentions,
    left_out: frozenset[int],
) -> tuple[Scores, General]:
    """Give the tones of the mentions in the sample, and general tone, or raise `UnreadError`."""
    if sampling.read_all and len(mentions) > MAX_READ:
        raise SweatError(
            f"The reader takes at most {MAX_READ:,} mentions of a topic, and this one has "
            f"{len(mentions):,}. Let it read a sample."
        )
    size = len(mentions) if sampling.read_all else min(len(mentions), SAMPLE)
    drawn = lots(prepared, mentions.places, sampling.seed)
    rows, chances = sample(design, mentions.documents, drawn, size)
    chance_of = np.zeros(len(mentions))
    chance_of[rows] = chances
    is_kept = ~are_left_out(prepared, mentions, left_out)
    kept, chance_of = mentions.only(is_kept), chance_of[is_kept]

    covered = scorer.passages(prepared, mentions.spans)
    count = min(max(round(size, -2), _FEWEST_WORDS), _MOST_WORDS)  # rounded, to outlast an edit
    words = _random_words(prepared, design, sampling.seed, count)
    words = _away_from(words, scorer.passages(prepared, words.spans), covered)
    # Those that are left out are read too, so that to leave one out or bring it back is instant.
    scored = scorer.score_sample(prepared, mentions.spans.only(rows), words.spans)
    tones = scorer.scale(prepared, design.documents).tones(scored)

    is_read = chance_of > 0
    is_sample = not is_read.all()
    scores = Scores(
        **vars(kept.only(is_read)),
        tones=tones[: len(rows)][is_kept[rows]],
        chances=chance_of[is_read] if is_sample else None,
        full_weights=design.weights(kept.documents)[is_read] if is_sample else None,
        among=kept if is_sample else None,
        left_out=len(mentions) - len(kept),
    )
    return scores, _general(prepared, design, mentions, covered, words, tones[len(rows) :])


def sample(
    design: Design, documents: Codes, drawn: Values, size: int, tokens: Values | float = 1
) -> Drawn:
    """Draw about so many rows, in their own order, with chances in proportion to their weights.

    One draw ignores the groups, so that it outlasts them. A smaller one tops up the small groups.
    """
    if size >= len(documents):
        return Drawn(np.arange(len(documents)), np.ones(len(documents)))
    weights, groups = design.weights(documents, tokens), design.group_of[documents]
    chances = np.zeros(len(documents))
    for strata, count in (np.zeros_like(groups), size), (groups, round(size * BY_GROUP)):
        rows, own = Queue(drawn, weights, strata).draw(count)
        chances[rows] = np.maximum(chances[rows], own)
    return Drawn(np.flatnonzero(chances), chances[chances > 0])


@cached_while_alive(maxsize=8)
def _random_words(prepared: Prepared, design: Design, seed: int, size: int) -> _Words:
    """Draw blocks of the texts, and a word from each, whatever the topic."""
    ends, counted = prepared.ends, design.documents
    blocks = -(-np.diff(ends)[counted] // _BLOCK)
    documents = counted.repeat(blocks)
    within = np.arange(len(documents)) - (blocks.cumsum() - blocks).repeat(blocks)
    starts = ends[documents] + within * _BLOCK
    lengths = np.minimum(ends[documents + 1] - starts, _BLOCK).astype(float)
    rows, chances = sample(design, documents, lots(prepared, starts, seed + 1), size, lengths)
    starts, lengths = starts[rows], lengths[rows]
    first = (lots(prepared, starts, seed + 2) * lengths)[:, None]
    places = starts[:, None] + ((first + np.arange(_CHOICE)) % lengths[:, None]).astype(np.intp)
    words, tokens = prepared.corpus.words, prepared.corpus.tokens[places]
    letters = np.array([len(words[token]) for token in tokens.flat]).reshape(tokens.shape)
    chosen = places[np.arange(len(places)), letters.argmax(axis=1)]
    return _Words(Spans(chosen, chosen + 1), documents[rows], lengths / chances)


def _away_from(words: _Words, sentences: Spans, covered: Spans) -> _Words:
    """Keep the words whose sentences share no token with those of the topic."""
    begun = np.searchsorted(covered.starts, sentences.stops)
    kept = begun == np.searchsorted(covered.stops, sentences.starts, side="right")
    return _Words(words.spans.only(kept), words.documents[kept], words.tokens[kept])


def _general(
    prepared: Prepared,
    design: Design,
    mentions: Mentions,
    covered: Spans,
    words: _Words,
    tones: Values,
) -> General:
    """Build general tone from the sampled words.

    Documents weigh as in `General.of`, and a word takes its share of its document's weight.
    """
    documents, lengths = design.documents, np.diff(prepared.ends)
    starts = np.maximum(covered.starts, np.append(0, covered.stops)[:-1])  # so that none overlap
    left = lengths - np.bincount(mentions.documents, covered.stops - starts, len(lengths))
    rest, total = (
        np.bincount(design.group_of[documents], one[documents], len(design.names)).astype(float)
        for one in (left, lengths)
    )
    of_token, rate = np.zeros(len(lengths)), max(len(mentions), 1) / max(rest.sum(), 1)
    of_token[documents] = design.weights(documents, np.asarray(left[documents] * rate), besides=1)
    weights = of_token[words.documents] / left[words.documents] * words.tokens
    return General(design, words.documents, tones, weights, rest, total)
