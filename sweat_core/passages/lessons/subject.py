"""Prepare the finding that the steps are taught on."""

from dataclasses import replace

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.passages.counts import counts_by_group
from sweat_core.passages.fit import Comparison
from sweat_core.passages.measuring import Measured
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.stats.regression import Codes
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.interface import Sums

_GRAMMAR, _OFFERED = 100, 30  # words: about so many of the commonest say little


def tested(finding: PassageFinding) -> tuple[Measured, Comparison]:
    assert finding.measured
    assert finding.statistics
    return finding.measured, finding.statistics


def word_sums(finding: PassageFinding) -> Sums:
    """Give each word's tone and weight, for the steps that take a passage apart."""
    if (sums := tested(finding)[0].scorer.word_sums()) is None:
        raise SweatError("This yardstick reads whole sentences, so no word has a tone of its own.")
    return sums


def everyday_words(finding: PassageFinding) -> list[str]:
    """List words that are common in both groups, and in neither the topic nor a pole."""
    prepared, taken = finding.passages.prepared, {w for one in finding.sets for w in one.forms(0)}
    uses = counts_by_group(prepared, finding.design)[[*finding.compared]].min(axis=0)
    rows = np.argsort(-uses, kind="stable")[: min(np.count_nonzero(uses), 1000)].tolist()
    words = [w for row in rows if (w := prepared.corpus.words[row]).isalpha() and w not in taken]
    return words[min(_GRAMMAR, len(words) // 10) :][:_OFFERED]


def on_word(finding: PassageFinding, word: str) -> PassageFinding:
    """Run the same test with this word as the topic."""
    topic = Wordset(word.strip() or "nothing", (word,))
    return compare(finding.passages.quick, replace(finding.study, topics=(topic,)))[0]


def stand_in(finding: PassageFinding) -> PassageFinding | None:
    """Find an everyday word that can be tested, for a topic that cannot."""
    others = (on_word(finding, word) for word in everyday_words(finding)[:5])
    return next((one for one in others if one.statistics), None)


def compared_units(finding: PassageFinding) -> Codes:
    """List the units with a mention in either of the two groups."""
    design, documents = finding.design, tested(finding)[0].mentions.documents
    own = documents[np.isin(design.group_of[documents], finding.compared)]
    return np.unique(design.unit_of[own])


def text_fields(finding: PassageFinding) -> dict[str, str]:
    """Fill the fields that only these steps' texts have."""
    about = finding.yardstick.about
    statements = finding.statements.on_topic if finding.statements else ("", "")
    return {
        "statement_a": statements[0],
        "statement_b": statements[1],
        "zero": finding.uncorrected.scale.zero,
        "weighing": about.weighing,
        "misses": about.misses,
        "unit": unit_name(finding),
        "yardstick": finding.yardstick.description,
        "window": str(finding.study.method.window),
    }
