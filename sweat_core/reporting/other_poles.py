"""Set a study's topics between other dimensions' poles, and judge how well poles hold together."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.reporting.finding import Finding
from sweat_core.spelling import fold
from sweat_core.stats.coherence import pole_coherence
from sweat_core.stats.permutation import Values
from sweat_core.study.value import Study
from sweat_core.words.refinement import Screened
from sweat_core.words.wordsets import Wordset


class Holding(NamedTuple):
    """Hold how many pole words have a vector, and which of them lie nearer the other pole."""

    words: int
    strays: tuple[str, ...]

    @property
    def share(self) -> float:
        """Return the share of words on their own side. Unrelated words give about a half."""
        return 1 - len(self.strays) / self.words


def on_dimension(study: Study, key: str) -> Study:
    """Give the study a built-in lexicon's poles in place of its own."""
    bare = replace(study, poles=(Wordset("A"), Wordset("B")), lexicon=None)
    return bare.with_lexicon(built_in(key))


def holding(finding: Finding) -> Holding | None:
    """Measure how well the poles hold together, in the worst of the test's spaces.

    Return None unless each pole has two vectors.
    """
    poles = finding.sets[1:]
    spaces = finding.pole_vectors() if all(pole.kept for pole in poles) else []
    found = filter(None, (_holding(poles, vectors) for vectors in spaces))
    return min(found, key=lambda one: one.share, default=None)


def _holding(poles: Sequence[Screened], vectors: list[Values]) -> Holding | None:
    known = [np.flatnonzero(one.any(axis=1)) for one in vectors]
    if not (coherence := pole_coherence(vectors[0][known[0]], vectors[1][known[1]])):
        return None
    strays = (
        pole.words[rows[stray]]
        for pole, rows, own in zip(poles, known, coherence.strays, strict=True)
        for stray in own
    )
    return Holding(sum(map(len, known)), tuple(strays))


def suitable_lexicons(finding: Finding) -> Iterator[tuple[str, slice]]:
    """Yield the key of each lexicon with enough of each pole's words, and its sides' order."""
    poles = [set(map(fold, pole.words)) for pole in (finding.pole_a, finding.pole_b)]
    # Half of “rich” and “poor” are also positive and negative, but they mean something else.
    enough = 0.5 if finding.study.lexicon else 0.9
    for key in BUILT_IN:
        for order in slice(None), slice(None, None, -1):
            sides = zip(poles, _sides(key)[order], strict=True)
            if all(len(pole & side) >= enough * len(pole) for pole, side in sides):
                yield key, order


@cache
def _sides(key: str) -> list[frozenset[str]]:
    return [frozenset(map(fold, pole.words)) for pole in built_in(key).poles]
