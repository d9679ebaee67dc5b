"""Find which yardstick agrees best with the codes."""

from contextlib import suppress

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.basis import Passages
from sweat_core.stats.reliability import concordance
from sweat_core.words.refinement import set_aside_ambiguous
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.words import POLES


def by_yardstick(finding: PassageFinding) -> dict[str, float]:
    """Give the agreement of the study's yardstick, and then of those that take no time to try."""
    if not (coded := finding.coded):
        return {}
    study, own, mentions = finding.study, finding.passages, coded.mentions
    found, rows = {own.yardstick.description: coded.agreement}, ~np.isnan(mentions.codes)
    for yardstick in GRADED, POLES:
        if yardstick.kind == own.yardstick.kind or not rows.any():
            continue
        with suppress(SweatError):  # it cannot work with these poles
            other = Passages(own.texts, yardstick).within(study)
            a, b = set_aside_ambiguous(other.poles(study))
            scorer = other.scorer(a, b, study)
            tones = scorer.score(own.prepared, mentions.spans.only(rows), mentions.spans)
            known = ~np.isnan(tones)
            found[yardstick.description] = concordance(tones[known], mentions.codes[rows][known])
    return {name: share for name, share in found.items() if share is not None}
