"""Run the test by passages on a study's texts, with a finding for each topic."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, cast

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.paper.analysis import PaperFinding, RunModels
from sweat_core.passages.basis import Passages, texts_of
from sweat_core.passages.collocates import Collocates, collocates
from sweat_core.passages.counts import uses_by_group
from sweat_core.passages.design import Design
from sweat_core.passages.estimation import estimate
from sweat_core.passages.fit import Comparison, Fit, GroupTone
from sweat_core.passages.frequency import Frequency, frequency
from sweat_core.passages.measuring import Measured
from sweat_core.passages.mentions import Mentions, Query, counted_mentions
from sweat_core.passages.reporting import prose
from sweat_core.passages.reporting.cautions import cautions_on_pair, passage_cautions
from sweat_core.passages.reporting.doubts import passage_doubts
from sweat_core.passages.reporting.mention_boxes import mention_boxes
from sweat_core.passages.robustness import Robustness, backs
from sweat_core.passages.screening import kept_apart, screen_topic
from sweat_core.passages.shares import Shares, shares_by_group
from sweat_core.passages.word_level import in_yardstick, word_tones
from sweat_core.reporting.charts import cumulative_bars, ordered_words
from sweat_core.reporting.doubt import Caution, Doubt
from sweat_core.reporting.finding import Finding, Order, with_holm
from sweat_core.reporting.verdicts import Phrases
from sweat_core.reporting.word_status import Reason
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Estimate
from sweat_core.study.value import MAX_TOPICS, Study, YardstickRef
from sweat_core.words.refinement import Candidate, Screened
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.interface import Yardstick
from sweat_core.yardsticks.reader import Pair, UnreadError
from sweat_core.yardsticks.scales import BOUNDED, ToneScale
from sweat_core.yardsticks.statements import Statements

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from sweat_core.passages.coding.coded import Coded
    from sweat_core.passages.trend import Trend
    from sweat_core.reporting.checks.check import Check


@dataclass(frozen=True, eq=False)
class PassageFinding(Finding):
    """Hold one topic's result by passages. Its statistics are those of the two compared groups."""

    test = "passages"
    size_name = "difference in tone"
    used_by = "the texts use"
    word_place = "the mean tone of its mentions"

    passages: Passages = field(repr=False)
    design: Design = field(repr=False)
    measured: Measured | None = field(default=None, repr=False)  # None if a set has no word left
    problem: str = ""  # any other reason for that
    unread: tuple[Pair, ...] = field(default=(), repr=False, kw_only=True)  # what it waits for
    statistics: Comparison | None = field(default=None, kw_only=True)
    fit: Fit | None = field(default=None, repr=False, kw_only=True)  # of all the groups
    robustness: Robustness = field(default=Robustness(), repr=False, kw_only=True)
    frequency: Frequency | None = field(default=None, kw_only=True)  # None without any word
    # The same test without its covariates, and with the mentions left out, if it has either.
    without_covariates: PassageFinding | None = field(default=None, repr=False, kw_only=True)
    with_all_mentions: PassageFinding | None = field(default=None, repr=False, kw_only=True)
    paper: PaperFinding | None = None  # where the two groups' models are trained
    coded: Coded | None = field(default=None, repr=False, kw_only=True)  # once coding has begun
    stray_codes: int = field(default=0, kw_only=True)  # from a zip that was made on other texts

    @property
    def yardstick(self) -> Yardstick:
        return self.passages.yardstick

    @property
    def scale(self) -> ToneScale:
        """Return what the finding's numbers mean."""
        return self.yardstick.about.scale

    @property
    def compared(self) -> tuple[int, ...]:
        """Return the compared groups' positions in the design. Texts without groups have one."""
        return texts_of(self.study).compared if len(self.design.names) > 1 else (0,)

    @property
    def has_words(self) -> bool:
        return super().has_words if self.yardstick.uses_pole_words else bool(self.topic.kept)

    @cached_property
    def statements(self) -> Statements | None:
        """Return what the yardstick asks of each sentence, if it words anything."""
        return self.passages.statements(self.topic, self.study) if self.has_words else None

    @cached_property
    def shares(self) -> list[Shares | None]:
        """Give each group's shares near either pole and neutral, where tone has a true zero."""
        if self.measured and self.yardstick.about.scale is BOUNDED:
            return shares_by_group(self.design, self.measured.mentions)
        return [None] * len(self.design.names)

    @cached_property
    def mentions(self) -> Mentions:
        """Return the mentions that the user has not left out, whether or not they have a tone."""
        return counted_mentions(self.passages.prepared, self.query)

    @property
    def collocates(self) -> Collocates:
        """Find the words around the topic that one of the compared groups uses more."""
        language = self.study.filters.language
        return _collocates(self.passages.prepared, self.query, self.compared, language)

    @property
    def query(self) -> Query:
        return Query(self.design, tuple(self.topic.forms(0)), self.topic.wordset.left_out)

    def uses(self, candidate: Candidate) -> list[int]:
        """Count how often each of the compared groups uses a word of the topic or a pole."""
        if not (term := candidate.forms[0]):
            return [0] * len(self.compared)
        return uses_by_group(self.passages.prepared, self.design, term)[[*self.compared]].tolist()

    def is_tested(self, candidate: Candidate) -> bool:
        """Tell whether a word is kept and both groups use it, as it must be to compare them."""
        return candidate.kept and all(self.uses(candidate))

    @property
    def groups(self) -> tuple[GroupTone, ...]:
        """Give each group's counts and tone, or none if nothing was measured."""
        return self.measured.groups if self.measured else ()

    @property
    def uncorrected(self) -> PassageFinding:
        """Return the same finding by the tone alone, whatever codes there are."""
        return self

    def alike(self, other: PassageFinding) -> PassageFinding:
        """Apply this finding's correction, if any, to the same topic under another design."""
        return other

    def corrected_trend(self, by_tone: Trend) -> Trend:
        """Give the tone's trend any correction that this finding has."""
        return by_tone

    @property
    def rests_on_word_tones(self) -> bool:
        """Tell whether the verdict is only as good as the poles' words and their yardstick."""
        return self.yardstick.uses_pole_words

    @property
    def observed(self) -> Comparison:
        return cast(Comparison, super().observed)

    @property
    def untested(self) -> Caution:
        return prose.why_not_compared(self) if self.has_words else super().untested

    @cached_property
    def doubts(self) -> list[Doubt]:
        return passage_doubts(self)

    @cached_property
    def cautions(self) -> list[Caution]:
        return [*passage_cautions(self), *cautions_on_pair(self)]

    @cached_property
    def phrases(self) -> Phrases:
        return prose.phrases(self)

    @property
    def details(self) -> dict[str, str]:
        return prose.details(self)

    @property
    def glossary(self) -> dict[str, str]:
        return prose.glossary(self)

    @property
    def groups_legend(self) -> str:
        """Say how to read the chart of all the groups."""
        return f"A dot is the tone around the topic, and its line a 95% interval. {self.scale}"

    @property
    def size(self) -> float | None:
        return self.statistics.score if self.statistics else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return self.statistics.gap.difference.interval if self.statistics else None

    @property
    def beyond(self) -> Estimate | None:
        return self.statistics.gap.beyond if self.statistics else None

    @property
    def texts(self) -> Texts:
        return self.passages.texts

    @property
    def beside(self) -> PaperFinding | None:
        return self.paper

    @property
    def poles(self) -> list[Screened]:
        return self.passages.poles(self.study)

    def reasons(
        self, screened: Screened, *, quoting: bool = True
    ) -> Iterator[tuple[Candidate, Reason]]:
        return prose.reasons(self, screened, quoting)

    @property
    def set_aside(self) -> list[str]:
        return prose.set_aside(self)

    def bars(self, order: Order = "given") -> Figure:
        return cumulative_bars(self, order, self.scale.measure, self.observed.tones)

    def boxes(self, order: Order = "given") -> Figure:
        return mention_boxes(self, ordered_words(self, order)[0])

    def checks(self) -> list[Check]:
        from sweat_core.passages.checks.running import run_checks  # slow to import

        return run_checks(self)

    def retest(self, study: Study) -> list[PassageFinding]:
        return compare(self.passages, study)

    @property
    def quick(self) -> PassageFinding:
        if not self.yardstick.is_costly:
            return self
        study = self.study.with_method(yardstick=YardstickRef(GRADED.kind))
        return compare(self.passages.quick, study)[study.topics.index(self.topic.wordset)]

    def renamed(self, study: Study) -> PassageFinding:
        place = [one.name for one in study.topics].index(self.topic.wordset.name)
        paper = self.paper and self.paper.renamed(study)
        # Another topic's codes may have moved Holm's p, and `retest` knows nothing of those.
        return replace(self.retest(study)[place], paper=paper, holm_p=self.holm_p)

    def with_run_models(self, run_models: RunModels) -> PassageFinding:
        return replace(self, paper=self.paper.with_run_models(run_models)) if self.paper else self

    @property
    def basis(self) -> tuple[Hashable, ...]:
        return self.texts, self.yardstick

    def word_associations(self) -> Iterator[tuple[str, Values]]:
        return word_tones(self)

    def pole_vectors(self) -> list[list[Values]]:
        return [[in_yardstick(self.passages, pole) for pole in self.sets[1:]]]

    @property
    def rests_on_pole_vectors(self) -> bool:
        """Tell whether tones come from the poles' vectors, and not from their words as such."""
        return bool(self.yardstick.vectors.embed)


def compare(passages: Passages, study: Study, among: Design | None = None) -> list[PassageFinding]:
    """Test every topic. No topic's words affect another's difference or unadjusted p.

    ``among`` is another design on the documents to which the passages are fitted already.
    """
    return with_holm([_completed(one) for one in _findings(passages, study, among)])


def _findings(passages: Passages, study: Study, among: Design | None) -> Iterator[PassageFinding]:
    passages = passages if among else passages.within(study)
    poles = passages.poles(study)
    for wordset in study.topics:
        design = among or passages.design(study)
        design = design.halves[1] if wordset.searched == "half" else design
        topic = screen_topic(passages.prepared, passages.counted, design, wordset)
        yield PassageFinding(study, *kept_apart(topic, poles), passages, design)


def _completed(blank: PassageFinding) -> PassageFinding:
    """Test a topic, and make every further estimate that its sentences will need."""
    finding, study, topic = _tested(blank), blank.alone, blank.topic
    if topic.kept:
        rates = _frequency(finding.passages.prepared, finding.query, finding.compared)
        finding = replace(finding, frequency=rates)
    if study.method.controls:
        plain = replace(
            blank, study=study.with_method(controls=()), design=blank.design.without_covariates
        )
        finding = replace(finding, without_covariates=_tested(plain))
    if topic.wordset.left_out:
        whole = study.with_all_mentions()
        restored = replace(blank, study=whole, topic=replace(topic, wordset=whole.topics[0]))
        finding = replace(finding, with_all_mentions=_tested(restored))
    found, unlearnt = finding.statistics, finding.yardstick.without_learning()
    if unlearnt and found and found.p_value <= study.alpha:
        [counting] = _findings(blank.passages._replace(yardstick=unlearnt), study, None)
        stated = _tested(replace(counting, design=blank.design)).statistics
        is_unbacked = not backs(stated.gap if stated else None, found)
        finding = replace(finding, robustness=finding.robustness._replace(is_unbacked=is_unbacked))
    return finding


def _tested(finding: PassageFinding) -> PassageFinding:
    passages, study = finding.passages, finding.study
    if not finding.has_words:
        return finding
    try:
        scorer = passages.scorer(finding.pole_a, finding.pole_b, study, finding.statements)
        asked = finding.query, finding.compared, study.alternative, study.alpha
        return replace(finding, **estimate(passages.prepared, scorer, *asked)._asdict())
    except UnreadError as error:
        return replace(finding, problem=str(error), unread=error.pairs)
    except SweatError as error:
        return replace(finding, problem=str(error))


@cached_while_alive(maxsize=4 * MAX_TOPICS)
def _frequency(prepared: Prepared, query: Query, compared: tuple[int, ...]) -> Frequency | None:
    try:
        return frequency(prepared, query.design, counted_mentions(prepared, query), compared)
    except SweatError:  # it has far too many words, as its `problem` says
        return None


@cached_while_alive(maxsize=2)
def _collocates(
    prepared: Prepared, query: Query, compared: tuple[int, ...], language: str
) -> Collocates:
    return collocates(prepared, query.design, counted_mentions(prepared, query), compared, language)


def beside(findings: list[PassageFinding], paper: list[PaperFinding]) -> list[PassageFinding]:
    """Attach the paper's test to each finding, unless its topic came from a search of one half.

    The models have seen that half, so they could not confirm it.
    """
    kept = [at for at, one in enumerate(findings) if one.topic.wordset.searched != "half"]
    papers = dict(
        zip(kept, with_holm([replace(paper[at], holm_p=None) for at in kept]), strict=True)
    )
    return [replace(finding, paper=papers.get(at)) for at, finding in enumerate(findings)]
