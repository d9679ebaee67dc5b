"""Score a large topic after an edit, which leaves most of its passages as they were."""

from collections import deque

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.stats.permutation import Values
from sweat_core.yardsticks.interface import Scorer, Spans

_MANY = 10_000  # mentions; fewer are scored anew in a few milliseconds


def topic_scores(prepared: Prepared, scorer: Scorer, topic: Spans) -> Values:
    """Score all of a topic's mentions, with what still holds of the last large topic's scores."""
    if len(topic.starts) < _MANY:
        return scorer.score(prepared, topic, topic)
    if latest := _latest(prepared, scorer):
        scores = _rescored(prepared, scorer, topic, *latest[0])
    else:
        scores = scorer.score(prepared, topic, topic)
    latest.append((topic, scores))
    return scores


@cached_while_alive(maxsize=2)
def _latest(prepared: Prepared, scorer: Scorer) -> deque[tuple[Spans, Values]]:
    return deque(maxlen=1)


def _rescored(
    prepared: Prepared, scorer: Scorer, topic: Spans, old: Spans, old_scores: Values
) -> Values:
    """Keep a mention's score unless a word of its passage has joined or left the topic."""
    changed = np.setxor1d(old.places(), topic.places(), assume_unique=True)
    low, high = np.searchsorted(changed, scorer.passages(prepared, topic))
    same = np.searchsorted(old.starts[:-1], topic.starts)
    is_new = (low < high) | (old.starts[same] != topic.starts) | (old.stops[same] != topic.stops)
    scores = old_scores[same]
    scores[is_new] = scorer.score(prepared, topic.only(is_new), topic)
    return scores
