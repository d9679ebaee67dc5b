"""Try the other yardsticks that are at hand, and shorter and longer passages."""

from collections.abc import Iterator
from contextlib import suppress

from sweat_core.encoder.library import find_encoder
from sweat_core.errors import SweatError
from sweat_core.passages.basis import Passages
from sweat_core.passages.checks.alternatives import answer, apart
from sweat_core.passages.checks.trials import Subject, Trial
from sweat_core.reporting.checks.check import Check
from sweat_core.yardsticks.interface import Yardstick
from sweat_core.yardsticks.kinds import ready_yardsticks
from sweat_core.yardsticks.vectors import MOST_WORDS, from_encoder
from sweat_core.yardsticks.words import WINDOW

KEY, QUESTION = "yardsticks_and_windows", "Does it hinge on how tone is measured?"
WINDOWS = 6, WINDOW, 25
_NEW_WORDS = 500  # that an encoder gets through in a second or so
_NAMES = {
    "graded": "the default yardstick",
    "poles": "the pole words alone",
    "own": "yardstick from the texts",
    "general": "the general yardstick",
}


def check(subject: Subject) -> Check:
    window, has_window = subject.finding.study.method.window, subject.finding.yardstick.uses_window
    trials = [
        subject.with_tones("window", f"{other} words on either side", subject.poles, window=other)
        for other in WINDOWS
        if has_window and other != window
    ]
    trials += _other_yardsticks(subject)
    return Check(
        key=KEY,
        question=QUESTION,
        method=f"Your passages have {window} words on either side of a mention. Shorter ones keep "
        "closer to the topic, and longer ones drift toward the document's general tone. "
        * has_window
        + "The yardstick gives each word its tone; only those that need no download or long wait "
        "are tried. The pole words alone see least.",
        **answer(subject, trials, "setting{}", "other_settings"),
    )


def _other_yardsticks(subject: Subject) -> Iterator[Trial]:
    finding = subject.finding
    for kind, name in _NAMES.items():
        with suppress(SweatError):  # too few texts to learn from, or a damaged encoder
            if kind != finding.passages.yardstick.kind and (other := _at_hand(subject, kind)):
                passages = Passages(finding.passages.texts, other).within(finding.study)
                poles = apart(subject, passages.poles(finding.study))
                yield (
                    subject.with_tones("yardstick", name, poles, yardstick=passages.yardstick)
                    if all(poles)
                    else Trial("yardstick", name)
                )


def _at_hand(subject: Subject, kind: str) -> Yardstick | None:
    prepared, study = subject.prepared, subject.finding.study
    if ready := ready_yardsticks().get(kind):
        return ready if ready.suits(subject.finding.passages.counted) else None
    poles = *study.poles, *(study.lexicon.poles if study.lexicon else ())
    words = *prepared.corpus.words[:MOST_WORDS], *(word for pole in poles for word in pole.words)
    encoder = find_encoder()
    is_quick = encoder and encoder.missing(words) <= _NEW_WORDS
    return from_encoder(prepared, encoder) if encoder and is_quick else None
