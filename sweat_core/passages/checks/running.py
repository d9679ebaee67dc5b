"""Run the checks of the test by passages, and remember their answers."""

from functools import partial
from types import ModuleType
from weakref import WeakKeyDictionary

from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.checks import QUESTIONS
from sweat_core.passages.checks.by_reader import answer_by_reader, other_readings
from sweat_core.passages.checks.trials import Subject
from sweat_core.passages.fit import Comparison
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.running import attempt, heeding_doubts

# A comparison lives as long as its words and settings are in use. No check may refer to it.
_remembered = WeakKeyDictionary[Comparison, tuple[object, list[Check]]]()
_OWN_ANSWERS = {"reader": answer_by_reader}  # for a yardstick that has variants of its own


def run_checks(finding: PassageFinding) -> list[Check]:
    if not (checks := known_checks(finding)) and finding.statistics:
        answer = _OWN_ANSWERS.get(finding.yardstick.kind, _answer)
        checks = [attempt(one, partial(answer, one, finding)) for one in QUESTIONS]
        checks = heeding_doubts(finding, checks)
        _remembered[finding.statistics] = _circumstances(finding), list(checks)
    return checks


def _circumstances(finding: PassageFinding) -> object:
    """Give all that the checks depend on, besides the comparison itself."""
    return finding.alone, [*other_readings(finding)]


def _answer(question: ModuleType, finding: PassageFinding) -> Check:
    return question.check(Subject.of(finding))


def known_checks(finding: PassageFinding) -> list[Check]:
    """Give the checks that were run on these very words and settings, if any, at no cost."""
    finding = finding.uncorrected
    then, checks = (
        _remembered.get(finding.statistics, (None, [])) if finding.statistics else (None, [])
    )
    return list(checks) if checks and then == _circumstances(finding) else []
