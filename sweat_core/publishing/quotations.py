"""Choose the sentences that a report quotes. None says who spoke."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from sweat_core.corpus.mention_ids import match_ids, mention_ids
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.sentences import sentence_texts
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.mentions import Mentions
from sweat_core.passages.reporting.mention_rows import MentionList
from sweat_core.stats.regression import Codes
from sweat_core.study.value import Study
from sweat_core.yardsticks.interface import Spans

TYPICAL = 3  # passages a group


class Quotation(NamedTuple):
    before: str
    word: str
    after: str
    topic: str
    group: str
    document: int  # its number in the table of mentions


def picked(findings: Sequence[PassageFinding]) -> list[Quotation]:
    """Give the picked sentences that still count, each under the first topic that has it."""
    waiting, found = list(findings[0].study.quotations), []
    for finding in findings:
        if waiting and finding.measured:
            mentions = finding.mentions
            rows = match_ids(finding.passages.prepared, waiting, *mentions.spans)
            waiting = [one for one, row in zip(waiting, rows, strict=True) if row < 0]
            rows = np.unique(rows[rows >= 0])
            groups = finding.design.group_of[mentions.documents[rows]]
            found += _quoted(finding, mentions, rows[np.argsort(groups, kind="stable")])
    return found


def with_quotation(study: Study, prepared: Prepared, span: Spans, is_quoted: bool) -> Study:
    """Return the study with one mention picked, or no longer picked."""
    matches = match_ids(prepared, study.quotations, *span)
    others = (one for one, row in zip(study.quotations, matches, strict=True) if row < 0)
    return replace(study, quotations=(*others, *mention_ids(prepared, *span) * is_quoted))


def typical(finding: PassageFinding) -> list[Quotation]:
    """Quote each compared group's mentions nearest its mean tone, each from another source."""
    listed, found = MentionList(finding), []
    lengths = np.diff(finding.passages.prepared.ends)
    for group in finding.compared:
        rows = listed.chosen(group)
        rows = rows[~listed.is_left_out[rows]]
        # A heading says little, so documents that are longer than a window come first.
        is_short = lengths[listed.mentions.documents[rows]] <= finding.study.method.window
        rows = rows[np.argsort(is_short, kind="stable")]
        units = finding.design.unit_of[listed.mentions.documents[rows]]
        rows = rows[np.sort(np.unique(units, return_index=True)[1])[:TYPICAL]]
        found += _quoted(finding, listed.mentions, rows)
    return found


def _quoted(finding: PassageFinding, mentions: Mentions, rows: Codes) -> list[Quotation]:
    texts, design = (
        sentence_texts(finding.passages.prepared, *mentions.spans.only(rows)),
        finding.design,
    )
    return [
        Quotation(*text, finding.name, design.names[design.group_of[document]], document + 1)
        for document, text in zip(mentions.documents[rows].tolist(), texts, strict=True)
    ]
