"""Score by the poles' and graded words alone, without the tones learnt from the texts."""

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.measuring import Measured
from sweat_core.stats.permutation import Values


@cached_while_alive(maxsize=32)
def stated_scores(prepared: Prepared, measured: Measured) -> Values:
    """Score the mentions under `graded` or `poles`, with 0 where no such word is near."""
    mentions = measured.mentions
    if plain := measured.scorer.without_learning():
        return plain.score(prepared, mentions.spans, mentions.spans)
    return measured.baseline.scale.scores(mentions.tones)
