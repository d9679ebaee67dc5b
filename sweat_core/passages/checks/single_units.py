"""Leave documents, or clusters of them, out one at a time."""

import numpy as np

from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.checks.omissions import answer, drawn, strongest
from sweat_core.passages.checks.trials import Subject
from sweat_core.passages.reporting.mention_rows import source_of
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.reporting.checks.check import Check

KEY, QUESTION = "leave_one_unit_out", "Does it hinge on one author or text?"
_UNITS = 40  # that are tried, at most
_OPENING = 5  # words
_UNSEEN = " An author of many documents shows here only if you make the author the source."


def check(subject: Subject) -> Check:
    finding, mentions = subject.finding, subject.measured.mentions
    regression = subject.measured.fit().regression
    estimate = regression.estimate(finding.design.contrast(*finding.compared))
    assert estimate.influence
    (units, influence), unit_of = estimate.influence, finding.design.unit_of[mentions.documents]
    is_compared = np.isin(finding.design.group_of[mentions.documents], finding.compared)
    own = np.isin(units, unit_of[is_compared])
    units, influence = units[own], influence[own]
    tried = units[strongest(influence, subject.affordable(_UNITS))].tolist()
    named = {_name(finding, unit): unit for unit in tried}
    trials = [
        subject.on("unit", name, subject.measured.fit(unit_of != named[name])) for name in named
    ]
    noun = unit_name(finding)
    fields, shown = answer(subject, trials, noun, len(units)), drawn(subject, trials)
    who = "; ".join(f"{one.name} is {_who(finding, named[one.name])}" for one in shown)
    return Check(
        key=KEY,
        question=QUESTION,
        method=f"Each row is the test without the mentions of one {noun}; those that matter most "
        "are drawn. One that is unlike the rest widens the interval, so it can hide a difference "
        "as well as make one. Read it, and report the result with and without it."
        + _UNSEEN
        * (not _cluster(finding)),
        sources=f"Here {who}.",
        **fields,
    )


def _cluster(finding: PassageFinding) -> str:
    return finding.study.texts.grouping.cluster if finding.study.texts else ""


def _name(finding: PassageFinding, unit: int) -> str:
    """Name a unit by its number in the table of mentions, which is safe to publish."""
    if unit < len(finding.passages.texts):
        return f"document {unit + 1:,}"
    return f"source {len(np.unique(finding.design.unit_of[finding.design.unit_of <= unit])):,}"


def _who(finding: PassageFinding, unit: int) -> str:
    """Say who or what a unit is, for the user's own screen.

    A unit is numbered as its document, or else after all documents as its cluster.
    """
    texts, prepared = finding.passages.texts, finding.passages.prepared
    if unit >= len(texts):
        return f"“{texts.column(_cluster(finding)).values[unit - len(texts)]}”"
    if _cluster(finding):
        return "of no known source"
    tokens = prepared.corpus.tokens[prepared.ends[unit] : prepared.ends[unit + 1]][:_OPENING]
    opening = " ".join(prepared.corpus.words[token] for token in tokens.tolist())
    return source_of(finding, unit) or f"“{opening}…”"
