"""The further fits on which a finding's doubts and cautions rest."""

from __future__ import annotations

from dataclasses import replace
from math import copysign
from typing import TYPE_CHECKING, NamedTuple

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.fit import Fit
from sweat_core.passages.measuring import Measured
from sweat_core.passages.mentions import Mentions
from sweat_core.passages.near_duplicates import are_near_duplicates
from sweat_core.passages.stated import stated_scores

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding

MANY_NEAR_DUPLICATES = 0.05  # of the mentions


class Copies(NamedTuple):
    """The mentions that repeat another source's wording, and the fit without them."""

    mentions: Mentions
    without: Fit


@cached_while_alive(maxsize=32)
def copies_in(prepared: Prepared, measured: Measured) -> Copies | None:
    """Find a topic's near duplicates, or give None if they are too few to matter."""
    are_copies = are_near_duplicates(prepared, measured.baseline.design, measured.mentions)
    if are_copies.mean() < MANY_NEAR_DUPLICATES:
        return None
    return Copies(measured.mentions.only(are_copies), measured.fit(~are_copies))


def is_unbacked(finding: PassageFinding) -> bool:
    """Tell whether a gap is under a standard error wide without the tones learnt from the texts."""
    if not (finding.statistics and (measured := finding.measured)):
        return False
    if measured.scorer.without_learning():
        mentions = replace(
            measured.mentions, tones=stated_scores(finding.passages.prepared, measured)
        )
        gap = measured._replace(mentions=mentions).fit().gap(*finding.compared)
    elif unlearnt := finding.passages.yardstick.without_learning():
        counting = finding.passages._replace(yardstick=unlearnt)
        plain = replace(finding, passages=counting).retest(finding.alone)[0].statistics
        gap = plain.gap if plain else None
    else:
        return False
    sign = copysign(1, finding.statistics.score)
    return not gap or gap.difference.value * sign <= gap.difference.standard_error
