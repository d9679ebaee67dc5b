"""Run WEAT on two of a study's topics against each other, inside each corpus."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.reporting.finding import Finding
from sweat_core.stats.permutation import holm_of_tested
from sweat_core.stats.weat import WeatStatistics, measure_weat
from sweat_core.study.value import MAX_TOPIC_WORDS
from sweat_core.words.wordsets import Wordset


class Inside(NamedTuple):
    """Hold one corpus's WEAT."""

    name: str
    words: tuple[tuple[str, ...], tuple[str, ...]]  # of each topic, those that it uses
    unused: tuple[str, ...]
    statistics: WeatStatistics | None  # None unless each topic has a word
    holm_p: float = 1  # over the corpora


class Contrast(NamedTuple):
    topics: tuple[Finding, Finding]
    together: Finding  # both topics' words as one topic, so that all are measured alike
    shared: tuple[str, ...]  # the words that both have, which count for neither
    corpora: list[Inside]


def contrast(findings: Sequence[Finding]) -> Contrast | None:
    """Contrast the two topics that the study names, if it still has them. p is two-sided."""
    study, named = findings[0].study, {one.topic.wordset.name: one for one in findings}
    if len(chosen := [named[name] for name in study.contrasted if name in named]) != 2:
        return None
    first, second = ({one.forms: one.word for one in each.topic.kept} for each in chosen)
    own = [
        word for forms, word in (first | second).items() if (forms in first) != (forms in second)
    ]
    if len(own) > MAX_TOPIC_WORDS:
        raise SweatError(
            f"These two topics have {len(own):,} words, and can have {MAX_TOPIC_WORDS} together. "
            "Keep their most typical words."
        )
    is_half = any(one.topic.wordset.searched == "half" for one in chosen)
    both = Wordset(
        "both",
        tuple(own),
        frozenset(own),
        searched="half" if is_half else "",
        left_out=chosen[0].topic.wordset.left_out | chosen[1].topic.wordset.left_out,
    )
    [together] = findings[0].retest(replace(study, topics=(both,)))
    words = np.array(together.topic.words, object)
    is_first = np.array([one.forms in first for one in together.topic.kept], bool)
    corpora = []
    for name, values in together.word_associations():
        used = ~np.isnan(values)
        a, b = used & is_first, used & ~is_first
        found = measure_weat(values[a], values[b], seed=study.seed) if a.any() and b.any() else None
        corpora.append(Inside(name, (tuple(words[a]), tuple(words[b])), tuple(words[~used]), found))
    adjusted = holm_of_tested([c.statistics.p_value if c.statistics else None for c in corpora])
    corpora = [
        one if p is None else one._replace(holm_p=p)
        for one, p in zip(corpora, adjusted, strict=True)
    ]
    shared = tuple(word for forms, word in first.items() if forms in second)
    return Contrast((chosen[0], chosen[1]), together, shared, corpora)
