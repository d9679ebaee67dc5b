"""Test for any difference among all of a study's groups at once."""

from collections.abc import Sequence
from typing import NamedTuple

from sweat_core.passages.analysis import PassageFinding
from sweat_core.stats.permutation import holm_of_tested
from sweat_core.stats.verdict import Verdict


class AcrossGroups(NamedTuple):
    finding: PassageFinding
    p_value: float | None  # None if it could not be tested
    holm_p: float | None = None  # over the topics; None if it is the only one tested

    @property
    def verdict(self) -> Verdict:
        """Give the verdict, which claims the topic only if a pair's gap exceeds general tone."""
        fit, alpha = self.finding.fit, self.finding.study.alpha
        if self.p_value is None or not fit:
            return Verdict.NOT_TESTED
        of_pairs = fit.pair_verdicts(alpha).values()
        is_all_about_it = not any(gap.general for gap, _ in fit.pairs.values())
        is_special = is_all_about_it or any(one.claims_topic for one in of_pairs)
        is_opposed = Verdict.POLARIZATION in of_pairs
        return Verdict.of(self.p_value, 0 if is_special else 1, alpha, is_opposed=is_opposed)


def across_groups(findings: Sequence[PassageFinding]) -> list[AcrossGroups]:
    p_values = [finding.fit.overall_p if finding.fit else None for finding in findings]
    return list(map(AcrossGroups, findings, p_values, holm_of_tested(p_values, fewest=2)))
