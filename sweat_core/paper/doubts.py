"""Find the reasons not to believe the paper's test, whatever its p."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from sweat_core.models.collapse import Health, health
from sweat_core.models.frequency import looks_like
from sweat_core.models.pair import Pair
from sweat_core.models.texts_record import (
    MANY_REPEATS,
    SAME_TEXTS,
    TINY,
    UNBALANCED,
    TextsRecord,
    tokens_of,
)
from sweat_core.paper.pole_doubts import pole_doubts
from sweat_core.reporting.doubt import Doubt, on_thin_poles
from sweat_core.stats.permutation import EXACT_UP_TO, smallest_p
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import Study
from sweat_core.wording import counted, p_equals

if TYPE_CHECKING:
    from sweat_core.paper.analysis import PaperFinding

_TRAIN_LONGER = "Train again with SWEAT's default epochs, which follow the size of the texts."


def doubts_of(finding: PaperFinding) -> list[Doubt]:
    questions = _on_words, _on_shuffles, pole_doubts
    found = [doubt for question in questions for doubt in question(finding)]
    return [*pair_doubts(finding.pair, finding.study), *found]


def pair_doubts(pair: Pair, study: Study) -> list[Doubt]:
    """List the doubts that hold for any topic."""
    questions = _on_overlap, _on_smallness, _on_training, _on_balance, _on_repeats
    found = [doubt for question in questions for doubt in question(pair, study.names)]
    return [*found, *_on_language(pair, study)]


def _on_overlap(pair: Pair, names: tuple[str, str]) -> Iterator[Doubt]:
    if _same_texts(pair):
        yield Doubt(
            "same_texts",
            "both sides hold the same texts",
            f"{' and '.join(names)} come wholly or mostly from the same texts, so there is "
            "nothing to compare.",
            "Choose another corpus for one side.",
        )


def _same_texts(pair: Pair) -> bool:
    first, second = pair.models
    one, other = map(TextsRecord.of, pair.models)
    if one and other and (shared := one.shared_tokens.get(second.checksum)):
        return shared >= SAME_TEXTS * min(r.tokens - r.repeated_tokens for r in (one, other))
    if first.words != second.words:
        return False
    # Counts tell only for our own models: one file of counts may be given to any two others.
    if "settings" in first.provenance and first.counts and second.counts:
        return np.array_equal(first.counts.per_word, second.counts.per_word)
    return first.checksum == second.checksum


def _on_smallness(pair: Pair, names: tuple[str, str]) -> Iterator[Doubt]:
    sizes = zip(names, map(tokens_of, pair.models), strict=True)
    if tiny := [f"{name} has {size:,}" for name, size in sizes if size and size < TINY]:
        yield Doubt(
            "tiny",
            "there is too little text",
            f"A corpus needs at least {TINY:,} words of text for a usable model, and "
            f"{' and '.join(tiny)}.",
            "Put more texts together with these, in one spreadsheet or zip, and open that.",
        )


def _on_training(pair: Pair, names: tuple[str, str]) -> Iterator[Doubt]:
    def those(state: Health) -> list[str]:
        return [name for name, m in zip(names, pair.models, strict=True) if health(m) is state]

    if collapsed := those(Health.COLLAPSED):
        yield Doubt(
            "collapsed",
            "a model has collapsed" if len(collapsed) == 1 else "the models have collapsed",
            f"In {' and '.join(collapsed)} nearly all words point the same way, as happens when a "
            "small corpus gets too few epochs. A slight offset then passes for a huge effect, "
            "often in the wrong direction.",
            _TRAIN_LONGER,
        )
    if unfinished := those(Health.UNDERTRAINED):
        yield Doubt(
            "undertrained",
            "training stopped too early",
            f"In {' and '.join(unfinished)} the words have only half moved apart, which can turn "
            "a result the wrong way.",
            _TRAIN_LONGER,
        )


def _on_balance(pair: Pair, names: tuple[str, str]) -> Iterator[Doubt]:
    if pair.size_ratio > UNBALANCED:
        first, second = (tokens_of(model) or 0 for model in pair.models)
        yield Doubt(
            "unequal",
            "the corpora are very unequal",
            f"{names[second > first]} has {pair.size_ratio:,.1f} times the text of the other "
            "corpus, and size alone often passes for a difference.",
            "Train again on equal sizes.",
        )


def _on_repeats(pair: Pair, names: tuple[str, str]) -> Iterator[Doubt]:
    if copied := [
        f"{record.repeated_tokens / record.tokens:.0%} of {name}"
        for name, record in zip(names, map(TextsRecord.of, pair.models), strict=True)
        if record and record.repeated_tokens > MANY_REPEATS * record.tokens > 0
    ]:
        yield Doubt(
            "repeats",
            "much of the text is repeats",
            f"Copies of other documents make up {' and '.join(copied)}, so a few texts can decide "
            "the result.",
            "Train again, counting each text once.",
        )


def _on_language(pair: Pair, study: Study) -> Iterator[Doubt]:
    if study.lexicon and study.lexicon.key and not looks_like(pair, "en"):
        yield Doubt(
            "pole_language",
            "the poles are in another language",
            f"The lexicon “{study.lexicon.name}” is English, and these corpora do not seem to be, "
            "so the poles hold only chance matches.",
            "Type or upload poles in their language, in its place.",
        )


def _on_words(finding: PaperFinding) -> Iterator[Doubt]:
    study, size = finding.study, len(finding.topic.kept)
    if finding.statistics is None:  # which has its own explanation
        return
    yield from on_thin_poles(finding.sets[1:], "both corpora use")
    if (floor := smallest_p(size, study.alternative)) > study.alpha:
        sizes = range(size, EXACT_UP_TO + 2)
        needed = next((n for n in sizes if smallest_p(n, study.alternative) <= study.alpha), None)
        yield Doubt(
            "few_topic_words",
            "the topic has too few words",
            f"With {counted(size, 'topic word')}, p cannot go below {min(floor, 1):.2g}, so it "
            f"can never reach {study.alpha:g}.",
            f"Use at least {needed} words." if needed else "Choose a larger alpha.",
        )


def _on_shuffles(finding: PaperFinding) -> Iterator[Doubt]:
    """Doubt a verdict with which the shuffled null disagrees.

    A score beyond all shuffles is no disagreement, even if they are too few to reach alpha.
    """
    statistics, shuffles, alpha = finding.statistics, finding.shuffles, finding.study.alpha
    if not (statistics and shuffles):
        return
    found = statistics.verdict(alpha) is not Verdict.NO_DIFFERENCE
    brief, p = "the shuffled null disagrees", f"shuffled {p_equals(shuffles.p_value, alpha)}"
    if found and shuffles.as_extreme and shuffles.p_value > alpha:
        yield Doubt(
            "shuffled_control",
            brief,
            f"The paper's test finds a difference, but dealing the documents into two groups at "
            f"random gave as large a one in {shuffles.as_extreme} of {shuffles.replicates} tries "
            f"({p}).",
            "Add documents, or report it as not confirmed.",
        )
    elif not found and shuffles.p_value <= alpha:
        yield Doubt(
            "shuffled_control",
            brief,
            "The paper's test finds no difference, but the score is larger than dealing the "
            f"documents into two groups at random gives ({p}).",
            "Report both p-values, and see whether the topic stands out among the placebo topics.",
        )
