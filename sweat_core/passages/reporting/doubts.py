"""Find the reasons not to believe a test by passages, whatever its p."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from sweat_core.models.languages import LANGUAGE_NAMES
from sweat_core.models.texts_record import SAME_TEXTS
from sweat_core.passages.general import Gap
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.passages.robustness import FEWEST_TONED
from sweat_core.passages.sizes import shared_texts
from sweat_core.reporting.doubt import Doubt, on_thin_poles
from sweat_core.wording import counted
from sweat_core.yardsticks.interface import Scorer, Yardstick

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding

FEWEST_DEGREES = 3  # of freedom; five units a group give four or more, unless one outweighs them
LITTLE_KNOWN = 0.5  # of the tokens


def passage_doubts(finding: PassageFinding) -> list[Doubt]:
    """List the doubts about the two groups that the study compares."""
    gaps = {finding.compared: finding.statistics.gap} if finding.statistics else {}
    return list(_doubts(finding, gaps))


def group_doubts(finding: PassageFinding) -> list[Doubt]:
    """List the doubts about the test of all groups at once."""
    if len(finding.design.names) <= 2 or not finding.fit:
        return passage_doubts(finding)
    return list(_doubts(finding, {pair: gap for pair, (gap, _) in finding.fit.pairs.items()}))


def _doubts(finding: PassageFinding, gaps: dict[tuple[int, ...], Gap]) -> Iterator[Doubt]:
    if by_words := finding.rests_on_word_tones:
        yield from _on_yardstick(finding)
    if not (gaps and finding.measured):
        return
    prepared, design = finding.passages.prepared, finding.design
    if copied := [pair for pair in gaps if shared_texts(prepared, design, pair) >= SAME_TEXTS]:
        yield Doubt(
            "same_texts",
            "both sides hold the same texts",
            f"{' and '.join(design.names[group] for group in copied[0])} hold wholly or mostly "
            "the same texts, so there is nothing to compare.",
            "Check the files and the groups.",
        )
    if by_words:
        yield from on_thin_poles(finding.sets[1:], "the texts use")
    is_counting = by_words and _counts_words(finding.yardstick, finding.measured.scorer)
    if is_counting and (toned := finding.robustness.toned) < FEWEST_TONED:
        yield Doubt(
            "few_toned_passages",
            "hardly any passage has a tone",
            f"A pole's word stands near only {counted(toned, 'mention')}.",
            "Add words to the poles or to the topic, or choose another yardstick.",
        )
    if max(gap.difference.degrees_of_freedom for gap in gaps.values()) < FEWEST_DEGREES:
        yield Doubt(
            "few_units",
            "it rests on very few sources",
            f"One or two {unit_name(finding)}s carry nearly all the comparison, so its interval "
            "and p are not reliable.",
            "Add words that more of them use, or more texts.",
        )
    yield from _on_near_duplicates(finding, gaps)


def _on_near_duplicates(
    finding: PassageFinding, gaps: dict[tuple[int, ...], Gap]
) -> Iterator[Doubt]:
    alpha = finding.study.alpha
    side = finding.study.alternative if len(gaps) == 1 else "two-sided"
    found = [pair for pair, gap in gaps.items() if gap.difference.p(side) <= alpha]
    if not (found and finding.measured and finding.robustness.copies):
        return
    mentions, (copies, fit) = finding.measured.mentions, finding.robustness.copies
    rest = (fit.gap(*pair) for pair in found)
    if not any(gap and gap.difference.p(side) <= max(alpha, 0.05) for gap in rest):
        yield Doubt(
            "copied_passages",
            "it rests on copied passages",
            f"{len(copies):,} of {counted(len(mentions), 'mention')} repeat the wording of another "
            f"{unit_name(finding)}, as edited reposts and quotations do. Without them, no "
            "difference is detected.",
            "Read the mentions. Leave out the copies, or give them all one source.",
        )


def _on_yardstick(finding: PassageFinding) -> Iterator[Doubt]:
    study, yardstick = finding.study, finding.yardstick
    language = study.filters.language
    if study.lexicon and study.lexicon.key and language != "en" and not yardstick.is_multilingual:
        yield Doubt(
            "pole_language",
            "the poles are in another language",
            f"The lexicon “{study.lexicon.name}” is English, and the language of these texts is "
            f"set to “{LANGUAGE_NAMES[language]}”, so the poles hold only chance matches.",
            "Give poles in their language, or choose the general yardstick, which knows many.",
        )
    if yardstick.vectors.collapsed:
        yield Doubt(
            "collapsed",
            "the yardstick has collapsed",
            f"In the model “{yardstick.name}” nearly all words point the same way.",
            "Choose another yardstick.",
        )
    if yardstick.vectors.has_vocabulary:
        counts = yardstick.word_counts(finding.passages.prepared)
        if (known := counts[yardstick.vectors.rows].sum() / counts.sum()) < LITTLE_KNOWN:
            yield Doubt(
                "yardstick_coverage",
                "the yardstick does not know these texts' words",
                f"The model “{yardstick.name}” knows only {known:.0%} of the running words.",
                "Choose one in the language of the texts.",
            )


def _counts_words(yardstick: Yardstick, scorer: Scorer) -> bool:
    """Tell whether tone is a sum over listed words, with no vectors that reach the others."""
    return not len(yardstick.vectors.rows) and scorer.word_sums() is not None
