"""List the warnings of the test by passages that fall short of a doubt."""

from __future__ import annotations

from collections.abc import Iterator
from math import comb
from typing import TYPE_CHECKING

from sweat_core.passages.coding import prose as coding
from sweat_core.passages.reporting.typed_words import misreadings, other_cases
from sweat_core.passages.sources import coarser_source, find_source
from sweat_core.reporting.doubt import Caution
from sweat_core.wording import counted, p_equals, some
from sweat_core.yardsticks.statements import evaluative_order

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding

_WORTH_SAYING = 0.1  # of a topic's mentions


def passage_cautions(finding: PassageFinding) -> Iterator[Caution]:
    """Give the cautions that hold for any groups."""
    if finding.coded:
        yield from coding.cautions(finding.coded)
    if finding.stray_codes:
        yield Caution(
            "stray_codes",
            f"This result is by the tone alone. Its {counted(finding.stray_codes, 'code')} came "
            "in a zip without texts, and these texts differ from those that were coded.",
            "Open the very same files, or a zip that has the texts.",
        )
    yield from (one.caution for one in misreadings(finding))
    yield from other_cases(finding)
    if finding.topic.wordset.searched == "all":
        yield Caution(
            "searched",
            "This topic came from a search of these same texts, so its p is too small to believe.",
            "Report it as exploratory, or confirm it on other texts.",
        )
    language = finding.passages.prepared.language
    is_untried = language != "en" and not evaluative_order(finding.study.poles, language)
    if is_untried and finding.statements and not finding.is_corrected:
        yield Caution(
            "reader_on_other_poles",
            "Outside English, the reader often misses poles other than good and bad.",
            "Code a sample before you report this.",
        )
    assert finding.study.texts
    texts, grouping = finding.passages.texts, finding.study.texts.grouping
    if not grouping.cluster and (likely := find_source(texts, grouping)):
        yield Caution(
            "unclustered",
            f"Every document counts as independent, although there is a column “{likely}”. If "
            "several come from one source, p is too small.",
            "Make that column the source.",
        )
    elif grouping.finds_cluster and (coarser := coarser_source(texts, grouping)):
        yield Caution(
            "few_sources",
            f"Each group has only a few values of “{coarser}”, too few to be a test's sources. "
            "If they are people or outlets, the result holds for these alone.",
        )


def cautions_on_pair(finding: PassageFinding) -> Iterator[Caution]:
    """Give the cautions that concern the two groups that the study compares."""
    if not finding.statistics:
        return
    if finding.robustness.is_unbacked:
        yield Caution(
            "unbacked",
            "The poles' own words do not show this gap. It comes from words that go with them in "
            "these texts, and may be only a difference in vocabulary.",
            "Read the marked words in the mentions before you report it.",
        )
    if among := among_pairs(finding):
        yield among
    uses = {one.word: finding.uses(one) for one in finding.topic.kept}
    lopsided = {word: sum(counts) for word, counts in uses.items() if counts.count(0) == 1}
    if sum(lopsided.values()) > _WORTH_SAYING * sum(map(sum, uses.values())):
        yield Caution(
            "one_sided_words",
            f"Only one of the two groups uses {some(lopsided)}, so "
            f"{'that says' if len(lopsided) == 1 else 'those say'} nothing of their difference.",
        )


def among_pairs(finding: PassageFinding) -> Caution | None:
    """Warn if the difference is lost once the other pairs of groups are allowed for."""
    alpha, fit, adjusted = finding.study.alpha, finding.fit, finding.robustness.among_pairs
    if not fit or adjusted is None or adjusted <= alpha:
        return None
    return Caution(
        "among_pairs",
        f"This is one of {comb(len(fit.tested), 2)} pairs of groups. Its difference on "
        f"“{finding.name}” holds only if the pair was chosen beforehand: allowing for them all "
        f"(Holm), {p_equals(adjusted, alpha)}, which is above {alpha:g}.",
    )
