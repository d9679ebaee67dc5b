"""Gather what the test by passages has to publish."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from sweat_core.bundled.samples import ADDRESSES_CREDIT
from sweat_core.corpus.assignment import assigned
from sweat_core.corpus.grouping import EMPTY, RowFilter
from sweat_core.corpus.headings import FILE_NAME, GIVEN_AS, LAST_NAME_PART, NAME_PARTS, SPEAKER
from sweat_core.corpus.speakers import likely_unheard
from sweat_core.corpus.turns import HEADING
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.coding.prose import who
from sweat_core.passages.design import design_of
from sweat_core.passages.reporting.mention_boxes import MOST_BOXES
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.passages.sizes import GroupSize, group_sizes
from sweat_core.publishing import tidy_mentions, tidy_passages
from sweat_core.publishing.account import Account
from sweat_core.publishing.covariates_section import covariates_section
from sweat_core.publishing.dimensions_section import dimensions_section
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.publishing.figures import Band, Block, Drawing, Point, forest_plot
from sweat_core.publishing.groups_section import groups_section, run_section
from sweat_core.publishing.paper_account import PaperBeside
from sweat_core.publishing.quotations import Quotation, picked, typical
from sweat_core.publishing.search_section import search_section
from sweat_core.publishing.section import Section, TidyTable
from sweat_core.publishing.time_section import time_section
from sweat_core.publishing.weat_section import weat_section
from sweat_core.study.starting import is_sample
from sweat_core.wording import counted, quote, some
from sweat_core.yardsticks.scales import CODED

_MOST_ROWS = 56  # of the figure, past which it has only the two compared groups


class PassageAccount(Account[PassageFinding]):
    packages = "numpy", "scipy"
    latex_label = "sweat-passages"

    def __init__(self, findings: Sequence[PassageFinding], disclosure: Disclosure) -> None:
        super().__init__(findings, disclosure)
        assert self.study.texts
        passages, self.grouping = findings[0].passages, self.study.texts.grouping
        self.texts, self.yardstick = passages.texts, passages.yardstick
        self.design = passages.design(self.study)  # whole, also where a topic is tested on a half
        self.unit, self.scale = unit_name(findings[0]), findings[0].uncorrected.scale
        self.coded = [one for one in findings if one.coded and one.coded.n]
        self.corrected = [one for one in findings if one.is_corrected]
        self.names_sources = self.grouping.cluster in disclosure.columns
        self.credit = ADDRESSES_CREDIT * is_sample(self.study)
        if paper := [one.paper for one in findings if one.paper]:
            self.beside = PaperBeside(paper, disclosure)

    def further_analyses(self) -> Iterator[Section]:
        yield from groups_section(self.findings)
        if self.beside:
            yield from (replace(one, place="appendix") for one in run_section(self.beside.findings))
        for source in time_section, covariates_section, search_section:
            yield from source(self.findings)
        yield from dimensions_section(self.findings)
        yield from weat_section(self.findings)

    def results(self) -> dict[str, TidyTable]:
        return tidy_passages.tables(self.findings)

    def observations(self) -> dict[str, TidyTable]:
        tables = {"mentions": tidy_mentions.mentions(self.findings, self.disclosure)}
        if self.coded:
            tables["coded_sample"] = tidy_mentions.coded_sample(self.findings)
        return tables

    def refit_in_r(self) -> dict[str, str]:
        return tidy_mentions.refit(self.findings)

    def observed_cells(self) -> int:
        rows = sum(len(one.measured.mentions) for one in self.findings if one.measured)
        return rows * len(self.observations()["mentions"].columns)

    @cached_property
    def figure(self) -> Drawing | None:
        blocks = []
        for scale in CODED, self.scale:
            alike = [one for one in self.findings if one.scale is scale]
            titles = [
                scale.measure.capitalize(),
                "Difference, {} minus {}".format(*self.study.names),
            ]
            if bands := [self._band(one) for one in alike if any(g.tone for g in one.groups)]:
                blocks.append(Block(titles[: 1 + any(one.contrasts for one in bands)], bands))
        return forest_plot(blocks) if blocks else None

    def _band(self, finding: PassageFinding) -> Band:
        groups, gap = finding.groups, finding.statistics.gap if finding.statistics else None
        tones = [(groups[at].name, Point.of(groups[at].tone)) for at in self.drawn_groups]
        beyond = Point.of(gap.beyond, is_hollow=True) if gap and gap.general else None
        contrasts = Point.of(gap.difference if gap else None), beyond
        return Band(finding.name, tones, list(filter(None, contrasts)))

    @property
    def drawn_groups(self) -> Sequence[int]:
        count = len(self.design.names)
        fit = count != 2 and count * len(self.findings) <= _MOST_ROWS
        return range(count) if fit else self.findings[0].compared

    @cached_property
    def sizes(self) -> list[GroupSize]:
        return group_sizes(self.texts.prepared, self.design)

    @property
    def is_compared(self) -> bool:
        """Tell whether any two groups were compared, if not the two that the study names."""
        return any(one.statistics or (one.fit and one.fit.pairs) for one in self.findings)

    @cached_property
    def differ_in_rate(self) -> list[PassageFinding]:
        """List the topics that the two compared groups were found to mention at different rates."""
        rates = ((one, one.frequency) for one in self.findings)
        tested = ((one, r.ratio) for one, r in rates if r and r.ratio and not r.is_everywhere)
        return [one for one, ratio in tested if ratio.p_value <= self.study.alpha]

    @cached_property
    def files(self) -> int:
        return len(self.texts.column(FILE_NAME).counts()) if FILE_NAME in self.texts.columns else 0

    @property
    def part(self) -> str:
        """Say what a document is, where it is a part of a file."""
        part = "a speaker's turn" if SPEAKER in self.texts.columns else "a paragraph or line"
        return part * (0 < self.files < len(self.texts))

    @cached_property
    def exclusions(self) -> list[str]:
        """Count the documents that were not analysed, by the first reason that each has."""
        texts, grouping = self.texts, self.grouping
        staying = [
            (self._failing(one), one.passes(grouping.variable(texts, one.column)))
            for one in grouping.filters
        ]
        counts = self.design.group_of >= 0
        staying += [
            ("in none of the groups", assigned(texts, grouping)[0] >= 0),
            ("for repeating another", counts | (design_of(texts, grouping).group_of >= 0)),
            ("for lack of a covariate's value", counts),
        ]
        left = np.ones(len(texts), bool)
        said: list[str] = []
        for reason, stays in staying:
            if count := int((left & ~stays).sum()):
                many = f"{count:,}" if said else counted(count, "document")
                said.append(f"{many} {reason}")
            left &= stays
        return said

    def _failing(self, one: RowFilter) -> str:
        """Give a filter as a reason, without its values, which may be people's names."""
        is_unheard = one.column == SPEAKER and not one.keep
        if is_unheard and set(one.values) == set(likely_unheard(self.texts)):
            return "as interviewers' turns" + " or headings" * (HEADING in one.values)
        return f"by {self.column_name(one.column)}"

    @staticmethod
    def column_name(column: str) -> str:
        """Name a column for a reader, who has not seen those that SWEAT adds."""
        if column == GIVEN_AS:
            return "the file or folder that held them"
        if column in (*NAME_PARTS, LAST_NAME_PART):
            return f"{'the ' * (column == LAST_NAME_PART)}{column} of each file"
        return f"“{column}”"

    @property
    def merged_groups(self) -> list[str]:
        return [
            f"{quote(group.title)} stands for {some([value or EMPTY for value in group.values])}."
            for group in self.grouping.groups
            if group.values != (group.title,)
        ]

    @property
    def coverage(self) -> tuple[int, int, float]:
        """Count the words that the yardstick knows and that the texts use, and their share."""
        counts, rows = self.yardstick.word_counts(self.texts.prepared), self.yardstick.vectors.rows
        known, used = (int(np.count_nonzero(some)) for some in (counts[rows], counts))
        return known, used, float(counts[rows].sum() / counts.sum())

    def word_rows(self, finding: PassageFinding) -> Iterator[tuple[str, list[tuple[int, float]]]]:
        """Give the most mentioned words, each with its mentions and mean tone in both groups."""
        counts, means = (table[[*finding.compared]] for table in tidy_passages.by_word(finding))
        for word in np.sort(np.argsort(-counts.sum(axis=0), kind="stable")[:MOST_BOXES]):
            yield finding.topic.words[word], [*zip(counts[:, word], means[:, word], strict=True)]

    @property
    def coded_alike(self) -> dict[tuple[str, int], list[PassageFinding]]:
        """Sort the coded topics by who coded them, without names, and how many mentions."""
        found: dict[tuple[str, int], list[PassageFinding]] = {}
        for one in self.coded:
            assert one.coded
            found.setdefault((who(one.coded.coders), one.coded.n), []).append(one)
        return found

    @property
    def is_census(self) -> bool:
        """Tell whether every mention of the coded topics has a code."""
        return all(one.coded and one.coded.n == one.coded.sample.population for one in self.coded)

    @property
    def instructions(self) -> list[str]:
        """List what the coders were asked, with one entry where only the topic's name differs."""
        samples = [one.coded.sample for one in self.coded if one.coded]
        subject = "[the topic]" if samples[1:] else ""
        asked = (text for one in samples for text in one.instructions_followed(subject))
        return list(dict.fromkeys(asked))

    @cached_property
    def quotations(self) -> list[Quotation]:
        return picked(self.findings)

    def typical(self, finding: PassageFinding) -> list[Quotation]:
        return typical(finding) if self.may_quote else []

    @staticmethod
    def is_opposed(finding: PassageFinding) -> bool:
        """Tell whether both tests find a difference, but in opposite directions."""
        found = [one for one in (finding, finding.paper) if one and one.verdict.finds_difference]
        return len({one.observed.score > 0 for one in found}) > 1
