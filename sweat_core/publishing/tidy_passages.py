"""Give the results of the test by passages as tidy tables."""

from collections.abc import Iterator, Sequence
from math import isfinite

import numpy as np

from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.frequency import PER
from sweat_core.passages.general import UNEVENNESS, Gap
from sweat_core.passages.mentions import Mentions
from sweat_core.passages.reporting.prose import disagreement
from sweat_core.passages.shares import CLEAR
from sweat_core.publishing import tidy
from sweat_core.publishing.section import Cell, TidyTable
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes, Estimate

_ON_SCALE = "on the scale that `scale` names; above 0 is nearer the first pole"


def _of_paper(*columns: str) -> dict[str, str]:
    return {column: tidy.STATISTICS[column] for column in columns}


def uncertainty(prefix: str = "") -> dict[str, str]:
    return {
        f"{prefix}se": "Its standard error, clustered by source (CR2)",
        f"{prefix}df": "Its degrees of freedom",
        f"{prefix}ci_low": "The lower end of its 95% interval",
        f"{prefix}ci_high": "The upper end",
    }


BEYOND_UNCERTAINTY = uncertainty("beyond_") | {
    "beyond_se": f"Its standard error (CR2), with {UNEVENNESS:.1%} of general added in quadrature"
}
STATISTICS = {
    **_of_paper("topic"),
    "searched": "all if a search of these same texts found the topic, so that its p is too small; "
    "half if it was found in one half of the sources and tested on the other; else empty",
    "group1": "The first group",
    "group2": "The second group",
    **_of_paper("pole_a", "pole_b", "n_topic", "n_pole_a", "n_pole_b"),
    "yardstick": "What gives each mention its tone",
    "scale": "The scale of the tones and their differences",
    "window": "Tokens on either side of a mention; empty under the reader, which takes a sentence",
    "statement_a": "The reader's statement for the first pole; empty under other yardsticks",
    "statement_b": "Its statement for the second pole",
    "controls": "The covariates that were allowed for, separated by semicolons",
    "mentions1": "The topic's mentions in the first group",
    "mentions2": "The same in the second group",
    "units1": "The first group's sources that have any. A text without a source is its own",
    "units2": "The same in the second group",
    "tone1": f"The first group's tone, {_ON_SCALE}",
    "tone2": "The second group's tone",
    "difference": "tone1 minus tone2",
    **uncertainty(),
    "p_value": "p of the t test of that difference",
    **_of_paper("holm_p"),
    "general": "The groups' difference outside the topic's passages; empty if the texts are nearly "
    "all about the topic, or if it is corrected",
    "beyond": "The difference beyond general tone: difference minus general",
    **BEYOND_UNCERTAINTY,
    "beyond_p": "Its two-sided p, not adjusted",
    "alternative": "two-sided; greater (difference above 0); or less (difference below 0)",
    **_of_paper("alpha"),
    **_of_paper("verdict", "conclusion", "headline", "doubts"),
    "ratio": "How often the first group mentions the topic, over how often the second does, with "
    "the covariates; empty if that was not tested, or is infinite",
    "ratio_ci_low": "The lower end of its 95% interval",
    "ratio_ci_high": "The upper end; empty if there is none",
    "ratio_p": "Its two-sided p, not adjusted",
    "corrected": "1 if the tones, the difference and the verdict rest on a coded sample, else 0",
    "coded": "The mentions that have a code which counts",
    "agreement": "Of two mentions with different codes, the share that the tone orders alike",
    "coder_alpha": "Krippendorff's alpha; empty with one coder",
    "uncorrected": "If it is corrected, the difference by the tone alone, on the tone's own scale",
    **uncertainty("uncorrected_"),
    "uncorrected_p": "Its p",
    "paper_conclusion": "That of the paper's test; empty if its models were not trained",
    "disagreement": "Why the two tests differ; empty if they agree",
}
GROUPS = {
    **_of_paper("topic"),
    "group": "The group's name",
    "group_no": "Its number, from 1",
    "mentions": "The topic's mentions in it",
    "documents": "Its documents that have any",
    "units": "Its sources that have any. A text without a source is its own",
    "tone": "Its tone, on the scale of the statistics. It is adjusted to all groups' mix of words "
    "and covariates, and empty with too few sources",
    **uncertainty(),
    "rate": f"Its mentions in {PER:,} tokens, without covariates",
    "read": "Its mentions that the reader read; empty under other yardsticks, as are the shares",
    "share_a": f"The weighted share of its mentions with a tone above {CLEAR}",
    "share_neutral": "The share in between",
    "share_b": f"The share with a tone below {-CLEAR}",
}
ASSOCIATIONS = {
    **_of_paper("topic"),
    "word": "The word or phrase, as the texts have it",
    "given": "The entry or wildcard that matched it",
    "group": "The group's name",
    "group_no": "Its number, from 1",
    "mentions": "The word's mentions in that group that have a tone",
    "mean_tone": "The plain mean of their tones, or its estimate from the reader's sample, never "
    "corrected by codes; empty if there are none",
    "association": "What the word adds to the group's tone; empty outside the two compared groups",
}


def tables(findings: Sequence[PassageFinding]) -> dict[str, TidyTable]:
    return {
        "statistics": TidyTable.of(STATISTICS, map(_statistics_row, findings)),
        "groups": TidyTable.of(GROUPS, (row for one in findings for row in _group_rows(one))),
        "associations": TidyTable.of(
            ASSOCIATIONS, (row for one in findings for row in _word_rows(one))
        ),
    }


def estimated(name: str, estimate: Estimate | None, prefix: str = "") -> dict[str, Cell]:
    if estimate is None:
        return {}
    numbers = estimate.standard_error, estimate.degrees_of_freedom, *estimate.interval
    return dict(zip([name, *uncertainty(prefix)], [estimate.value, *numbers], strict=True))


def gap_cells(name: str, gap: Gap) -> dict[str, Cell]:
    general = {"general": gap.general.value if gap.general else None, "beyond_p": gap.beyond.p()}
    return estimated(name, gap.difference) | estimated("beyond", gap.beyond, "beyond_") | general


def _statistics_row(finding: PassageFinding) -> dict[str, Cell]:
    method, numbers = finding.study.method, finding.statistics
    row = tidy.any_finding(finding) | {
        "searched": finding.topic.wordset.searched or None,
        "yardstick": finding.yardstick.description,
        "scale": finding.scale.unit,
        "window": method.window if finding.yardstick.uses_window else None,
        "controls": "; ".join(method.controls) or None,
        "paper_conclusion": finding.paper.verdict.value if finding.paper else None,
        "disagreement": disagreement(finding) or None,
    }
    if finding.statements:
        row["statement_a"], row["statement_b"] = finding.statements.on_topic
    row |= _ratio_cells(finding) | _coded_cells(finding)
    for side, position in enumerate(finding.compared, 1):
        row[f"group{side}"] = finding.design.names[position]
        if finding.measured:
            group = finding.measured.groups[position]
            row |= {f"mentions{side}": group.mentions, f"units{side}": group.units}
    if numbers is None:
        return row
    tones = {"tone1": numbers.sums[0], "tone2": numbers.sums[1]}
    return row | tones | gap_cells("difference", numbers.gap)


def _ratio_cells(finding: PassageFinding) -> dict[str, Cell]:
    if not ((frequency := finding.frequency) and (ratio := frequency.ratio)):
        return {}
    numbers = (one if isfinite(one) else None for one in (ratio.ratio, *ratio.interval))
    names = "ratio", "ratio_ci_low", "ratio_ci_high", "ratio_p"
    return dict(zip(names, [*numbers, ratio.p_value], strict=True))


def _coded_cells(finding: PassageFinding) -> dict[str, Cell]:
    row: dict[str, Cell] = {"corrected": int(finding.is_corrected)}
    if coded := finding.coded:
        alpha = coded.reliability.alpha if coded.reliability else None
        row |= {"coded": coded.n, "agreement": coded.agreement, "coder_alpha": alpha}
    if finding.is_corrected and (before := finding.uncorrected.statistics):
        row |= estimated("uncorrected", before.gap.difference, "uncorrected_")
        row["uncorrected_p"] = before.p_value
    return row


def _group_rows(finding: PassageFinding) -> Iterator[dict[str, Cell]]:
    rates = finding.frequency.groups if finding.frequency else ()
    for number, group in enumerate(finding.groups, 1):
        yield {
            "topic": finding.name,
            "group": group.name,
            "group_no": number,
            "mentions": group.mentions,
            "documents": group.documents,
            "units": group.units,
            **estimated("tone", group.tone),
            "rate": rates[number - 1].rate if rates else None,
            **_read_cells(finding, number - 1),
        }


def _read_cells(finding: PassageFinding, group: int) -> dict[str, Cell]:
    if not (finding.measured and (shares := finding.shares[group])):
        return {}
    read = np.count_nonzero(finding.design.group_of[finding.measured.mentions.documents] == group)
    return dict(
        zip(("read", "share_a", "share_neutral", "share_b"), (int(read), *shares), strict=True)
    )


def _word_rows(finding: PassageFinding) -> Iterator[dict[str, Cell]]:
    if not finding.measured:
        return
    counts, means = by_word(finding)
    for group, name in enumerate(finding.design.names):
        for position, candidate in enumerate(finding.topic.kept):
            mentions = int(counts[group, position])
            row: dict[str, Cell] = {
                "topic": finding.name,
                "word": candidate.forms[0],
                "given": candidate.via or candidate.word,
                "group": name,
                "group_no": group + 1,
                "mentions": mentions,
                "mean_tone": None if np.isnan(mean := means[group, position]) else float(mean),
            }
            if finding.statistics and group in finding.compared:
                side = finding.compared.index(group)
                row["association"] = float(finding.statistics.associations[side, position])
            yield row


def by_word(finding: PassageFinding) -> tuple[Codes, Values]:
    """Give mentions and their mean tone or NaN, with a row a group and a column a topic word."""
    assert finding.measured
    found, shape = finding.measured.mentions, (len(finding.design.names), len(finding.topic.kept))

    def summed(mentions: Mentions, values: Values | None) -> Values:
        cells = finding.design.group_of[mentions.documents] * shape[1] + mentions.term_of
        return np.bincount(cells, values, shape[0] * shape[1]).reshape(shape).astype(float)

    sizes = np.ones(len(found)) if found.chances is None else 1 / found.chances
    mass, counts = summed(found, sizes), summed(found.population, None).astype(np.intp)
    return counts, summed(found, sizes * found.tones) / np.where(mass > 0, mass, np.nan)
