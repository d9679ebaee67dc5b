"""Build the finding whose verdict rests on a coded sample."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from sweat_core.corpus.mention_ids import is_for_other_texts
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.coding import prose
from sweat_core.passages.coding.coded import Coded
from sweat_core.passages.coding.codes import Codings
from sweat_core.passages.coding.correction import CodedFit
from sweat_core.passages.coding.sample import Entries, sample_from
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.fit import GroupTone
from sweat_core.passages.reporting.prose import allowed_for, phrases, unit_name
from sweat_core.passages.robustness import Copies, Robustness, among_pairs
from sweat_core.passages.trend import Trend
from sweat_core.reporting.doubt import Caution
from sweat_core.reporting.finding import with_holm
from sweat_core.reporting.printed_number import PrintedNumber
from sweat_core.reporting.verdicts import Phrases, in_words, with_interval
from sweat_core.study.value import Study
from sweat_core.wording import p_equals
from sweat_core.yardsticks.scales import CODED

if TYPE_CHECKING:
    from sweat_core.reporting.checks.check import Check


@dataclass(frozen=True, eq=False, kw_only=True)
class CodedFinding(PassageFinding):
    """Hold a finding whose sample is being coded. Until enough is, its verdict is the tone's."""

    coded: Coded = field(repr=False)

    def renamed(self, study: Study) -> CodedFinding:
        return cast(CodedFinding, _with_entries(super().renamed(study), self.coded.sample.entries))


@dataclass(frozen=True, eq=False, kw_only=True)
class CorrectedFinding(CodedFinding):
    """Hold a finding whose statistics and fit are on the coders' scale, from -1 to 1.

    What it measured is still tone.
    """

    is_corrected, scale = True, CODED
    rests_on_word_tones = False  # codes need no good tone

    by_tone: PassageFinding = field(repr=False)
    fit: CodedFit = field(repr=False)

    @cached_property
    def uncorrected(self) -> PassageFinding:
        return replace(self.by_tone, paper=self.paper)

    @property
    def groups(self) -> tuple[GroupTone, ...]:
        pairs = zip(self.by_tone.groups, self.fit.groups, strict=True)
        return tuple(counts._replace(tone=own.tone) for counts, own in pairs)

    def alike(self, other: PassageFinding) -> PassageFinding:
        """Correct another finding by this sample, within the documents that it was drawn from."""
        return _alike(other, self.coded)

    def corrected_trend(self, by_tone: Trend) -> Trend:
        return self.coded.trend(by_tone)

    @property
    def untested(self) -> Caution:
        if not self.by_tone.statistics:
            return self.by_tone.untested
        return Caution(
            "few_codes",
            f"A test needs codes from {FEWEST_UNITS} {unit_name(self)}s in each group, of mentions "
            "that are about the topic and use words in common. The sample has too few, or they "
            "cannot be told from what is allowed for.",
            "Add to the sample, or take out the topic's words that have another sense.",
        )

    @cached_property
    def phrases(self) -> Phrases:
        said, coded = phrases(self), self.coded
        basis = f"{prose.basis(coded)} Uncorrected, the tone gave {self._by_tone_alone}."
        cells = {"Difference": said.cells["Difference"]._replace(remark=", coded")}
        return said._replace(
            subject=f"By {'a model' if coded.by_model else 'the sample'}'s codes, passages",
            context=[basis, allowed_for(self)],
            cells=said.cells | cells | {"Beyond general tone": PrintedNumber("not needed")},
        )

    @property
    def details(self) -> dict[str, str]:
        coded, of_tone = self.coded, ("Beyond general tone", "Difference in the rest of the texts")
        own = {name: value for name, value in super().details.items() if name not in of_tone}
        return own | {
            "Codes": prose.progress(coded),
            "Uncorrected": self._by_tone_alone,
            "Agreement of the tone": prose.agreement(coded),
            "Agreement of the coders": prose.reliability(coded),
        }

    @property
    def glossary(self) -> dict[str, str]:
        known = super().glossary
        coded = " If it says “coded”, it is one of mean codes, which run from -1 to 1."
        return known | {"Difference": known["Difference"] + coded}

    @property
    def groups_legend(self) -> str:
        legend = "A dot is the mean code, and its line a 95% interval."
        if len(self.design.names) > 2:  # the verdict on two says this itself
            legend += f" {prose.basis(self.coded)}"
            if (by_tone := self.by_tone.fit) and by_tone.overall_p is not None:
                legend += f" Uncorrected, the test of the tone gave {p_equals(by_tone.overall_p)}."
        return legend

    def checks(self) -> list[Check]:
        """Run the checks on the uncorrected finding, since they try what nobody has coded."""
        return self.uncorrected.checks()

    @property
    def _by_tone_alone(self) -> str:
        if not (statistics := self.by_tone.statistics):
            return "no result"
        unit = self.by_tone.scale.suffix
        p = p_equals(statistics.p_value, self.study.alpha)
        verdict = in_words(self.by_tone.verdict, statistics.p_value)
        return f"{with_interval(statistics.gap.difference)}{unit}, {p} ({verdict})"


def with_codes(findings: list[PassageFinding], codings: Codings) -> list[PassageFinding]:
    """Give each of a study's findings its coded sample, and correct those with enough codes."""
    codings = codings.in_study(findings[0].study)
    found = [_with_entries(one, codings.on(one.topic.wordset.name)) for one in findings]
    return with_holm(found) if any(one.is_corrected for one in found) else found


def _with_entries(finding: PassageFinding, entries: Entries) -> PassageFinding:
    sample = sample_from(finding, entries) if entries and finding.measured else None
    if not (finding.measured and sample and sample.is_begun):
        ids = {id_ for one in entries if one.answers for id_, _ in one.answers.codes}
        strays = sum(is_for_other_texts(finding.passages.prepared, id_) for id_ in ids)
        return replace(finding, stray_codes=strays) if strays else finding
    coded = Coded(sample, finding.measured.mentions, finding.compared)
    if not coded.is_enough:
        return CodedFinding(**_fields_of(finding, coded=coded))
    return _corrected(finding, coded, coded.fit)


def _alike(other: PassageFinding, coded: Coded) -> CorrectedFinding:
    return _corrected(other, coded, CodedFit(other.design, coded.mentions))


def _corrected(finding: PassageFinding, coded: Coded, fit: CodedFit) -> CorrectedFinding:
    groups, alternative = finding.compared, finding.study.alternative
    statistics = fit.comparison(groups[0], groups[1], alternative) if groups[1:] else None
    if copies := finding.robustness.copies:
        copies = Copies.fitted(copies.places, coded.fit_without(copies.places), groups)
    is_found = statistics and statistics.p_value <= finding.study.alpha
    robustness = Robustness(copies, among_pairs=among_pairs(fit, groups) if is_found else None)
    if plain := finding.without_covariates:
        plain = _alike(plain, coded)
    if whole := finding.with_all_mentions:
        whole = _with_entries(whole, coded.sample.entries)
        # Without enough codes it has no statistics, since the tone's would be on another scale.
        whole = whole if whole.is_corrected else replace(whole, statistics=None)
    own = _fields_of(finding, statistics=statistics, fit=fit, robustness=robustness, coded=coded)
    own.update(without_covariates=plain, with_all_mentions=whole)
    return CorrectedFinding(**own, by_tone=finding)


def _fields_of(finding: PassageFinding, **changes: Any) -> dict[str, Any]:
    return {one.name: getattr(finding, one.name) for one in fields(PassageFinding)} | changes
