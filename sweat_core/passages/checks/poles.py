"""Try halves of the poles, and the built-in lexicons of the same dimension."""

from collections.abc import Iterator

import numpy as np

from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.passages.checks.alternatives import answer, apart
from sweat_core.passages.checks.trials import Poles, Subject, Trial
from sweat_core.passages.screening import screen_pole
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.phrases import OTHER_POLES, OWN_POLES, POLES
from sweat_core.reporting.doubt import FEW_POLE_WORDS
from sweat_core.reporting.other_poles import suitable_lexicons
from sweat_core.words.wordsets import Wordset

KEY, QUESTION = POLES
_HALVINGS = 2


def check(subject: Subject) -> Check:
    return Check(
        key=KEY,
        question=QUESTION,
        method="Each row is the test between other poles: random halves of yours, and any built-in "
        "lexicon that has most of your words. Half a pole sees less, so a modest difference can "
        "fall short with it. One that turns round is the real warning.",
        **answer(subject, [*_halves(subject), *_lexicons(subject)], OTHER_POLES, "other_poles"),
    )


def _halves(subject: Subject) -> Iterator[Trial]:
    """Try each distinct pair of random halves of the poles. A pole of one word stays whole."""
    rng, found = np.random.default_rng(subject.finding.study.seed), list[Poles]()
    for _ in range(_HALVINGS):
        mixed = [rng.permutation(sorted(pole)).tolist() for pole in subject.poles]
        for half in 0, 1:
            a, b = (tuple(sorted(pole[half::2] or pole)) for pole in mixed)
            found.append((a, b))
    different = [poles for poles in dict.fromkeys(found) if poles != subject.poles]
    for number, poles in enumerate(different, start=1):
        yield subject.with_tones(OWN_POLES, f"random half {number}", poles)


def _lexicons(subject: Subject) -> Iterator[Trial]:
    prepared, yardstick = subject.prepared, subject.finding.passages.yardstick
    counted = subject.finding.passages.counted
    seen = {tuple(map(frozenset, subject.poles))}
    # An encoder would take long over thousands of words that are new to it.
    known = yardstick.vectors.embed and {
        prepared.corpus.words[row] for row in yardstick.vectors.rows.tolist()
    }
    for key, order in suitable_lexicons(subject.finding):
        sides = [pole.words for pole in built_in(key).poles][order]
        words = (tuple(filter(known.__contains__, side)) if known else side for side in sides)
        poles = apart(subject, (screen_pole(counted, yardstick, Wordset(""), w) for w in words))
        if min(map(len, poles)) >= FEW_POLE_WORDS and tuple(map(frozenset, poles)) not in seen:
            seen.add(tuple(map(frozenset, poles)))
            yield subject.with_tones(BUILT_IN[key], BUILT_IN[key], poles, is_other_lexicon=True)
