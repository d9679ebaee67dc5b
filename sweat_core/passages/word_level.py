"""Give tones and vectors word by word, as WEAT and the check of other poles need them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from sweat_core.stats.permutation import Values
from sweat_core.words.refinement import Screened
from sweat_core.words.terms import word_rows

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding
    from sweat_core.passages.basis import Passages


def word_tones(finding: PassageFinding) -> Iterator[tuple[str, Values]]:
    """Name each group, with the mean tone of each word's mentions in it, or NaN without any."""
    if not (measured := finding.measured):
        return
    design, mentions = finding.design, measured.mentions
    for group, name in enumerate(design.names):
        own = mentions.only(design.group_of[mentions.documents] == group)
        cells = design.unit_of[own.documents] * len(own.terms) + own.term_of
        _, cell_of, sizes = np.unique(cells, return_inverse=True, return_counts=True)
        weights, tones = 1 / np.sqrt(sizes[cell_of]), own.tones
        weights = weights if own.chances is None else own.weights(design)
        totals, mass = (
            np.bincount(own.term_of, one, len(own.terms)) for one in (weights * tones, weights)
        )
        yield name, totals / np.where(mass > 0, mass, np.nan)


def in_yardstick(passages: Passages, pole: Screened) -> Values:
    """Give a pole's vectors, with zeros for a term that has none."""
    yardstick, rows, terms = passages.yardstick, word_rows(passages.prepared), pole.forms(0)
    if yardstick.vectors.embed:
        return np.asarray(yardstick.vectors.embed(terms), float)
    known = dict(zip(yardstick.vectors.rows.tolist(), yardstick.vectors.matrix, strict=True))
    blank = np.zeros(yardstick.vectors.matrix.shape[1])
    return np.array([known.get(rows.get(term, -1), blank) for term in terms], float)
