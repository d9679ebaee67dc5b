"""Add what the covariates changed to the report and the exports. The methods name them anyway."""

from collections.abc import Iterator, Sequence

from sweat_core.passages.analysis import PassageFinding
from sweat_core.publishing.section import Cell, Section, TidyTable
from sweat_core.publishing.tidy import OR_CODES
from sweat_core.publishing.tidy_passages import estimated, uncertainty
from sweat_core.reporting.verdicts import with_interval
from sweat_core.stats.regression import Estimate
from sweat_core.wording import quoted

_PRINTED = 10  # pairs a topic
_COLUMNS = {
    "topic": "The topic's name",
    "first": "A group",
    "second": "Another group",
    "controls": "The covariates that were allowed for, separated by semicolons",
    "difference": "The first group's tone less the second's, with the covariates" + OR_CODES,
    **uncertainty(),
    "p_value": "Two-sided, not adjusted",
    "plain_difference": "The same without the covariates",
    **uncertainty("plain_"),
    "plain_p_value": "Two-sided, not adjusted",
}


def covariates_section(findings: Sequence[PassageFinding]) -> Iterator[Section]:
    if not (controls := findings[0].study.method.controls):
        return
    printed: list[dict[str, str]] = []
    rows: list[dict[str, Cell]] = []
    for finding in findings:
        for place, (first, second, before, after) in enumerate(_changes(finding)):
            row = estimated("difference", after) | estimated("plain_difference", before, "plain_")
            row |= {"topic": finding.name, "first": first, "second": second}
            row |= {"p_value": after.p(), "plain_p_value": before.p()}
            rows.append(row | {"controls": "; ".join(controls)})
            if place < _PRINTED:
                printed.append(
                    {"Topic": finding.name + ", coded" * finding.is_corrected}
                    | {"Pair": f"{first} less {second}"}
                    | {"Without": with_interval(before)}
                    | {"With": with_interval(after)}
                )
    if rows:
        only_some = f" These are a topic's {_PRINTED} largest changes; the exports have all."
        yield Section(
            "controls",
            "What the covariates changed",
            place="appendix",
            sentences=[
                f"Each difference in tone, without and with allowing for {quoted(controls)}."
                + only_some * (len(printed) < len(rows))
            ],
            printed=printed,
            tables={"controls": TidyTable.of(_COLUMNS, rows)},
        )


def _changes(finding: PassageFinding) -> list[tuple[str, str, Estimate, Estimate]]:
    """Give each pair's difference without and with covariates, the largest change first."""
    plain = finding.without_covariates
    if not (finding.fit and plain and plain.fit):
        return []
    names, changes = finding.design.names, []
    for pair in finding.fit.pairs:
        first, second = finding.compared if {*pair} == {*finding.compared} else pair
        before, after = plain.fit.gap(first, second), finding.fit.gap(first, second)
        if before and after:
            changes.append((names[first], names[second], before.difference, after.difference))
    return sorted(changes, key=lambda one: -abs(one[2].value - one[3].value))
