"""Choose sentences that show a topic, chosen without regard to their tone."""

from typing import NamedTuple

import numpy as np

from sweat_core.corpus.sentences import Sentence, sentence_bounds, sentence_texts
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.reporting.mention_rows import source_of

SHOWN = 3  # in each group
_REACH = 30  # tokens on either side


class Example(NamedTuple):
    sentence: Sentence
    source: str


def examples(finding: PassageFinding, group: int, draw: int = 0) -> list[Example]:
    """Draw a few of a group's mentions, each as likely as any other, in different sentences."""
    assert finding.measured
    mentions, prepared = finding.measured.mentions.population, finding.passages.prepared
    own = np.flatnonzero(finding.design.group_of[mentions.documents] == group)
    # The coded sample has other random numbers, so these give away none of its groups by design.
    rng = np.random.default_rng([finding.study.seed, group, draw])
    rows = rng.choice(own, min(len(own), 3 * SHOWN), replace=False)
    starts, stops = mentions.spans.only(rows)
    firsts, _ = sentence_bounds(prepared, starts, stops)
    kept = np.sort(np.unique(firsts, return_index=True)[1])[:SHOWN]
    sentences = sentence_texts(prepared, starts[kept], stops[kept], reach=_REACH)
    return [
        Example(sentence, source_of(finding, document))
        for sentence, document in zip(sentences, mentions.documents[rows[kept]], strict=True)
    ]
