"""Hold what `compare` returns for a topic, in plain values."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sweat_core.api.coding import CodedResult, Interval, coded_result
from sweat_core.api.paper import Dropped, dropped_from, editable
from sweat_core.errors import SweatError
from sweat_core.passages.all_groups import compare_groups
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.fit import GroupTone
from sweat_core.passages.general import Gap
from sweat_core.passages.over_time import timeline
from sweat_core.passages.overall_test import AcrossGroups, across_groups
from sweat_core.passages.reporting.doubts import group_doubts
from sweat_core.passages.reporting.mention_rows import mention_table
from sweat_core.passages.reporting.trend_doubts import (
    trend_cautions,
    trend_conclusion,
    trend_doubts,
    why_no_trend,
)
from sweat_core.passages.shares import Shares
from sweat_core.reporting.doubt import Caution
from sweat_core.stats.regression import Estimate
from sweat_core.stats.verdict import Verdict
from sweat_core.words.refinement import Screened

if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure


class Group(NamedTuple):
    name: str
    documents: int  # that mention the topic
    mentions: int
    units: int
    tone: float | None
    interval: Interval | None


class Difference(NamedTuple):
    difference: float
    interval: Interval
    p_value: float


class GroupPair(NamedTuple):
    first: str
    second: str
    difference: float
    interval: Interval
    p_value: float
    holm_p: float  # over the pairs
    beyond_general_tone: Difference


class Slope(NamedTuple):
    slope: float | None = None
    interval: Interval | None = None
    p_value: float | None = None
    gap_p_value: float | None = None  # that any gap between the groups widens or narrows
    verdict: str = Verdict.NOT_TESTED.value
    beyond_general_tone: Difference | None = None
    frequency: Difference | None = None  # the slope of the mentions in 10,000 words


class Frequency(NamedTuple):
    ratio: float | None
    interval: Interval | None
    p_value: float | None
    rates: dict[str, float]


class Reading(NamedTuple):
    model: str
    statements: tuple[str, str]
    read: int  # of the mentions
    shares: tuple[Shares | None, ...]  # in the order of the groups


@dataclass(frozen=True, kw_only=True)
class TopicResult:
    """Hold one topic's test by passages, as `compare` gives it. No number is rounded.

    Tones are in standard deviations from the average passage or, under the reader, run from -1 to
    1. Above 0 is nearer pole A. Intervals are 95% ones. A topic that was not tested has None for
    its numbers, and ``warnings`` says why.

    Attributes
    ----------
    name : str
        The topic's name.
    groups : tuple
        Each group's ``name``, ``documents``, ``mentions``, ``units``, ``tone`` and ``interval``.
        Documents and units are those that mention the topic.
    difference, interval : float and pair, or None
        The first group's tone less the second's. None with more than two groups.
    p_value : float or None
        Of that difference or, with more than two groups, of any difference.
    holm_p : float or None
        p adjusted for the other topics. None if no other was tested.
    verdict : str
        What the dashboard says: "polarization", "difference", "general difference" (not clearly
        more than in the rest of the texts), "no difference detected", "inconclusive" or
        "not tested".
    beyond_general_tone : tuple or None
        The ``difference`` less that in the rest of the texts, with its ``interval``
        and ``p_value``. None with more than two groups.
    frequency : tuple or None
        How often the topic is mentioned: each group's ``rates`` in 10,000 words, and the ``ratio``
        of the first rate to the second, with its ``interval`` and two-sided ``p_value``.
        The ratio allows for the controls. It, or its interval's end, can be infinite.
    pairs : tuple
        With more than two groups, each two's ``first``, ``second``, ``difference``, ``interval``,
        ``p_value``, ``holm_p`` (over the pairs) and ``beyond_general_tone``.
    trend : tuple or None
        If asked for: the ``slope`` of the tone for each unit of the column, or each year of dates,
        with its ``interval`` and ``p_value``, and ``gap_p_value`` for whether any gap changes.
        It has its own ``verdict`` and ``beyond_general_tone``, and ``frequency`` for the slope of
        the mentions in 10,000 words.
    doubts : list of str
        Codes such as "few_pole_words". They say why a verdict is inconclusive.
    words : dict
        How many mentions each word, phrase or match of a wildcard has.
    dropped : tuple
        Each unused word's ``word``, ``set`` ("topic", "pole_a" or "pole_b") and ``reason``.
    warnings : tuple of str
        What a reader should know before believing the numbers, the gravest first.
    yardstick : str
        "graded", "poles", "own", "general", "model" or "reader".
    reader : tuple or None
        Under the reader: its ``model``, the two ``statements``, how many mentions it ``read``, and
        ``shares``, which has each group's ``pole_a``, ``neutral`` and ``pole_b``.
    coded : tuple or None
        With codes: their number ``n``, the tone's ``agreement`` with them (0.5 is a coin), and the
        corrected ``difference``, ``interval`` and ``p_value``, which are None while codes are
        ``needed``. Once none is, the verdict and all tones, gaps and slopes are corrected: mean
        codes from -1 to 1. It also has the ``uncorrected`` result, the sample's ``missing`` codes,
        ``sizes`` and share in an ``other_sense``, ``more_for_a_third`` (codes that would narrow the
        interval by a third), ``coders``, ``by_model`` and ``reliability`` (Krippendorff's alpha).

    Examples
    --------
    >>> import pandas as pd
    >>> from sweat_core import compare
    >>> table = pd.DataFrame({"text": ["A good tax", "A bad tax"], "group": ["left", "right"]})
    >>> [result] = compare(table, ["tax"], ["good"], ["bad"])
    >>> result.verdict, result.groups[0]
    ('not tested', Group(name='left', documents=1, mentions=1, units=1, tone=None, interval=None))
    """

    name: str
    groups: tuple[Group, ...] = field(repr=False)
    difference: float | None = None
    interval: Interval | None = None
    p_value: float | None = None
    holm_p: float | None = None
    verdict: str = Verdict.NOT_TESTED.value
    beyond_general_tone: Difference | None = field(default=None, repr=False)
    frequency: Frequency | None = field(default=None, repr=False)
    pairs: tuple[GroupPair, ...] = field(default=(), repr=False)
    trend: Slope | None = field(default=None, repr=False)
    doubts: list[str]
    words: dict[str, int] = field(repr=False)
    dropped: tuple[Dropped, ...] = field(repr=False)
    warnings: tuple[str, ...]
    yardstick: str
    reader: Reading | None = field(default=None, repr=False)
    coded: CodedResult | None = field(default=None, repr=False)
    _finding: PassageFinding = field(repr=False, compare=False)

    def mentions(self) -> "pd.DataFrame":
        """List each mention with its word, group, unit, tone, weight, context and columns.

        Examples
        --------
        >>> import pandas as pd
        >>> from sweat_core import compare
        >>> table = pd.DataFrame({"text": ["A good tax", "A bad tax"], "group": ["left", "right"]})
        >>> compare(table, ["tax"], ["good"], ["bad"])[0].mentions()[["group", "before", "mention"]]
           group  before mention
        0   left  A good     tax
        1  right   A bad     tax
        """
        return mention_table(self._finding)

    def collocates(self) -> "pd.DataFrame":
        """List the words and phrases that one of the first two groups uses more around the topic.

        The false discovery rate is held at 5%, and the clearest come first.
        """
        import pandas as pd  # slow to import

        finding = self._finding
        names = [finding.design.names[group] for group in finding.compared]
        finds = finding.collocates.finds if finding.frequency and names[1:] else []
        rows = [(one.term, names[one.side], *one.uses, one.adjusted_p) for one in finds]
        return pd.DataFrame(rows, columns=["term", "more_in", "first", "second", "adjusted_p"])

    def bars(self) -> "Figure":
        """Draw the first two groups' tones as bars, with a segment a word.

        Examples
        --------
        >>> result.bars().show()  # doctest: +SKIP
        """
        return editable(self._finding.bars())

    def boxes(self) -> "Figure":
        """Draw a box of its mentions' tones for each word, in the first two groups.

        Examples
        --------
        >>> result.boxes().show()  # doctest: +SKIP
        """
        return editable(self._finding.boxes())


def results_of(findings: Sequence[PassageFinding]) -> list[TopicResult]:
    if len(findings[0].design.names) > 2:
        return [_result(one.finding, _of_all(one)) for one in across_groups(findings)]
    return [_result(finding, _of_two(finding)) for finding in findings]


def _outcome(finding: PassageFinding) -> dict[str, Any]:
    return _of_all(across_groups([finding])[0]) if finding.design.names[2:] else _of_two(finding)


def _of_two(finding: PassageFinding) -> dict[str, Any]:
    if not (statistics := finding.statistics):
        return {"warnings": [finding.untested, *finding.warnings]}
    return {
        "difference": statistics.score,
        "interval": statistics.gap.difference.interval,
        "p_value": statistics.p_value,
        "holm_p": finding.holm_p,
        "verdict": finding.verdict.value,
        "beyond_general_tone": _difference(statistics.gap.beyond),
        "warnings": finding.warnings,
    }


def _of_all(across: AcrossGroups) -> dict[str, Any]:
    finding, fit, names = across.finding, across.finding.fit, across.finding.design.names
    if not (fit and fit.pairs):
        return {"warnings": [finding.untested, *finding.warnings]}
    groups = compare_groups(across)
    return {
        "p_value": across.p_value,
        "holm_p": across.holm_p,
        "verdict": groups.verdict.value,
        "pairs": tuple(_pair(names[a], names[b], *one) for (a, b), one in fit.pairs.items()),
        "warnings": groups.cautions,
    }


def _pair(first: str, second: str, gap: Gap, holm_p: float) -> GroupPair:
    return GroupPair(first, second, *_difference(gap.difference), holm_p, _difference(gap.beyond))


def _difference(estimate: Estimate) -> Difference:
    return Difference(estimate.value, estimate.interval, estimate.p())


def _result(finding: PassageFinding, outcome: dict[str, Any]) -> TopicResult:
    measured, names = finding.measured, finding.design.names
    groups = finding.groups or [GroupTone(name, 0, 0, 0, 0) for name in names]
    order = finding.compared if len(names) == 2 else range(len(names))
    is_tested = "verdict" in outcome or len(names) == 1
    uses = (
        np.bincount(measured.mentions.population.term_of, minlength=len(finding.topic.kept))
        if measured
        else ()
    )
    notes = *finding.passages.prepared.notes, *finding.design.notes
    doubts = [doubt.code for doubt in group_doubts(finding)]
    if finding.study.method.trend:
        outcome["trend"], more, codes = _trend(finding)
        doubts = list(dict.fromkeys(doubts + codes))
        outcome["warnings"] = dict.fromkeys([*outcome["warnings"][len(names) == 1 :], *more])
    outcome["warnings"] = *map(str, outcome["warnings"]), *notes
    return TopicResult(
        name=finding.name,
        groups=tuple(_group(groups[group], is_tested) for group in order),
        frequency=_frequency(finding, order),
        doubts=doubts,
        words=dict(zip(finding.topic.words, map(int, uses), strict=False)),
        dropped=dropped_from(
            dict(zip(("topic", "pole_a", "pole_b"), finding.sets, strict=True)),
            finding.reasons,
            Screened.was_dropped,
        ),
        yardstick=finding.passages.yardstick.kind,
        reader=_reading(finding, order),
        coded=coded_result(
            finding, outcome, _outcome(finding.uncorrected) if finding.coded else {}
        ),
        _finding=finding,
        **outcome,
    )


def _frequency(finding: PassageFinding, order: Iterable[int]) -> Frequency | None:
    if not (found := finding.frequency):
        return None
    order = dict.fromkeys([*finding.compared, *order])  # the ratio is that of the first two
    rates = {finding.design.names[group]: found.groups[group].rate for group in order}
    ratio, interval, p = found.ratio or (None, None, None)
    return Frequency(ratio, interval, p, rates)


def _reading(finding: PassageFinding, order: Iterable[int]) -> Reading | None:
    if not (finding.statements and finding.measured):
        return None
    name, read = finding.passages.yardstick.name, len(finding.measured.mentions)
    return Reading(name, finding.statements.on_topic, read, (*(finding.shares[g] for g in order),))


def _trend(finding: PassageFinding) -> tuple[Slope, list[Caution], list[str]]:
    """Return the topic's slope, its warnings, and the codes of its doubts."""
    try:
        line = timeline(finding)
    except SweatError as error:  # a saved study may have left the question on its dates open
        return Slope(), [Caution("no_trend", "No trend was tested.", str(error))], []
    warnings = trend_cautions(line)
    rate = _difference(line.rate_slope) if line.rate_slope else None
    if not (line.trend and (slope := line.trend.slope)):
        return Slope(frequency=rate), [why_no_trend(line), *warnings], []
    has_more = len(line.finding.design.documents) > len(finding.design.documents)
    if has_more and line.is_pooled and not finding.is_corrected:
        why = "The groups are themselves times, so the trend takes in all the texts."
        warnings.append(Caution("pooled", why))
    codes = [doubt.code for doubt in trend_doubts(line)]
    verdict, beyond = trend_conclusion(line).value, _difference(slope.beyond)
    found = Slope(*_difference(slope.difference), line.trend.drift_p, verdict, beyond, rate)
    return found, warnings, codes


def _group(group: GroupTone, is_tested: bool) -> Group:
    tone = (group.tone.value, group.tone.interval) if group.tone and is_tested else (None, None)
    return Group(group.name, group.documents, group.mentions, group.units, *tone)
