"""Say what was read and what was asked, under the reader or a quick tone, in plain text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sweat_core.stats.verdict import Verdict
from sweat_core.wording import counted

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding

_NONE_FOUND = Verdict.NO_DIFFERENCE, Verdict.GENERAL_DIFFERENCE
LICENCE = "The model's licence is MIT, but some of its training data is non-commercial."
BY_QUICK_TONE = "This uses the quick tone, since the reader would take too long over it."


def what_was_read(finding: PassageFinding) -> str:
    """Say in one line what the verdict rests on. It is empty if nothing was measured."""
    if not finding.measured:
        return ""
    scores, about = finding.measured.mentions, finding.yardstick.about
    some = "all" if scores.chances is None else f"a random {len(scores):,} of"
    groups, mentions = len(finding.design.names), counted(len(scores.population), "mention")
    basis = about.basis.format(some=some, mentions=mentions + f" in {groups} groups" * (groups > 2))
    may_miss = about.if_none_found and finding.verdict in _NONE_FOUND
    return basis + f" {about.if_none_found}" * bool(may_miss)


def what_was_asked(finding: PassageFinding) -> str:
    if not finding.statements:
        return ""
    return "Each was weighed against “{}” and “{}”".format(*finding.statements.on_topic)


def share_cells(finding: PassageFinding, group: int) -> dict[str, str]:
    """Give a group's shares under the names of the poles, or nothing if it has none."""
    if not (shares := finding.shares[group]):
        return {}
    a, b = finding.study.pole_names
    names = a, "neither" if "neutral" in (a, b) else "neutral", b
    return {name: f"{share:.0%}" for name, share in zip(names, shares, strict=True)}


def shares_of(finding: PassageFinding, group: int) -> str:
    said = ", ".join(f"{cell} {name}" for name, cell in share_cells(finding, group).items())
    return said and said + " (by the reader alone)" * finding.is_corrected


def share_lines(finding: PassageFinding) -> list[str]:
    """Give a line for each of the two groups that the study compares."""
    shares = {finding.design.names[group]: shares_of(finding, group) for group in finding.compared}
    return [f"{name}: {own}" for name, own in shares.items() if own]


def reader_details(finding: PassageFinding) -> dict[str, str]:
    if not finding.statements:
        return {}
    names, poles = finding.design.names, finding.study.pole_names
    asked = zip(poles, finding.statements.on_topic, strict=True)
    return {
        **{f"Statement for “{pole}”": statement for pole, statement in asked},
        "Read": what_was_read(finding),
        **{f"Shares in {names[group]}": shares_of(finding, group) for group in finding.compared},
    }
