"""Check a result under the reader, by variants that need no further sentence read."""

from collections.abc import Sequence
from dataclasses import replace
from types import ModuleType
from typing import get_args

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.checks import placebo, poles, settings
from sweat_core.passages.checks.alternatives import answer
from sweat_core.passages.checks.trials import Subject, Trial
from sweat_core.passages.measuring import Measured
from sweat_core.passages.shares import sides
from sweat_core.reporting.checks.check import Check
from sweat_core.yardsticks.statements import Framing, evaluative_order

_FRAMINGS = {"feeling": "asking about feeling", "sides": "asking about sides"}


class _ReadSubject(Subject):
    def with_terms(self, source: str, name: str, terms: Sequence[str]) -> Trial:
        """Test these terms on the mentions already read, as a new sample would need reading."""
        scores = self.measured.mentions
        is_kept = np.isin(scores.terms, terms)[scores.term_of]
        return self.on(source, name, self.measured.fit(is_kept))


def answer_by_reader(question: ModuleType, finding: PassageFinding) -> Check:
    """Answer a question of the checks, in the reader's own way if it has one."""
    own = {poles: _other_statements, settings: _other_measures, placebo: _no_placebos}
    return own.get(question, question.check)(_ReadSubject.of(finding))


def _no_placebos(_: Subject) -> Check:
    raise SweatError(
        "Not run, since the reader would take hours over a hundred more topics. It measures "
        "general tone around random words, so the verdict already allows for those."
    )


def other_readings(finding: PassageFinding) -> dict[str, Measured]:
    """Name the usual statements that differ from a topic's own, and have been read as well."""
    if not finding.statements:
        return {}
    study = finding.alone
    usual = replace(study, topics=(replace(finding.topic.wordset, statements=()),))
    is_evaluative = evaluative_order(study.poles, finding.passages.prepared.language)
    found = {}
    for framing in get_args(Framing) if is_evaluative else ("feeling",):
        [other] = finding.retest(usual.with_method(framing=framing))
        if other.statements != finding.statements and other.measured:
            found[_FRAMINGS[framing] if is_evaluative else "the usual statements"] = other.measured
    return found


def _other_statements(subject: Subject) -> Check:
    readings = other_readings(subject.finding).items()
    trials = [subject.on("statements", name, measured.fit()) for name, measured in readings]
    if not trials:
        raise SweatError(
            "Not run, since the reader uses no pole words, and other statements take another "
            "reading."
        )
    return Check(
        key=poles.KEY,
        question=poles.QUESTION,
        method="Each row is the test with other statements that the reader has already read.",
        **answer(subject, trials, "other wording{}", "other_poles"),
    )


def _other_measures(subject: Subject) -> Check:
    measured, (scores, general) = subject.measured, subject.measured[1:3]
    rounded = measured._replace(
        mentions=replace(scores, tones=sides(scores.tones)),
        general=replace(general, tones=sides(general.tones)),
    )
    trials = [subject.on("yardstick", "tones rounded to -1, 0 or 1", rounded.fit())]
    quick = subject.finding.quick.measured
    if quick and (spread := np.std(quick.mentions.tones)):
        factor = np.std(scores.tones) / spread
        scaled = quick._replace(
            mentions=replace(quick.mentions, tones=quick.mentions.tones * factor),
            general=replace(quick.general, tones=quick.general.tones * factor),
        )
        trials.append(subject.on("yardstick", "the quick tone", scaled.fit()))
    return Check(
        key=settings.KEY,
        question=settings.QUESTION,
        method="One row counts each sentence only as for, against or neutral. The other is the "
        "quick tone, scaled to the reader's spread. That sees less, so it can miss what the reader "
        "finds.",
        **answer(subject, trials, "setting{}", "other_settings"),
    )
