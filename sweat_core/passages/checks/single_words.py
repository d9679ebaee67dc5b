"""Leave topic and pole words out, one at a time."""

from collections.abc import Iterator

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.passages.checks.omissions import answer, strongest
from sweat_core.passages.checks.trials import Subject, Trial
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.phrases import NONE_TO_LEAVE_OUT, ONE_WORD, REPORT_A_WORD, ROLES
from sweat_core.stats.permutation import Values
from sweat_core.words.terms import word_rows
from sweat_core.yardsticks.interface import Spans, Sums

KEY, QUESTION = ONE_WORD
_TOPIC_WORDS, _POLE_WORDS = 40, 24  # that are tried, at most
_READ = 50_000  # mentions, to see which pole words pull hardest


def check(subject: Subject) -> Check:
    sizes = [len(subject.finding.topic.kept), *map(len, subject.poles)]
    if max(sizes) == 1:
        raise SweatError(NONE_TO_LEAVE_OUT if any(subject.poles) else "The topic has one word.")
    trials = [*_without_topic_words(subject), *_without_pole_words(subject)]
    return Check(
        key=KEY,
        question=QUESTION,
        method="Each row is the test without one word of the topic or the poles; those that "
        f"matter most are drawn. {REPORT_A_WORD}",
        **answer(subject, trials, "word", sum(size for size in sizes if size > 1)),
    )


def _without_topic_words(subject: Subject) -> Iterator[Trial]:
    terms, words = subject.measured.mentions.terms, subject.finding.topic.words
    first, second = subject.statistics.associations
    for at in strongest(first - second, subject.affordable(_TOPIC_WORDS)) if terms[1:] else ():
        yield subject.with_terms(ROLES[0], f"“{words[at]}”", terms[:at] + terms[at + 1 :])


def _without_pole_words(subject: Subject) -> Iterator[Trial]:
    if not any(subject.poles):
        return
    poles, screened = subject.poles, subject.finding.sets[1:]
    sides = [side for side in (0, 1) if poles[side][1:]]
    places = [(side, at) for side in sides for at in range(len(poles[side]))]
    strengths = np.ones(len(places))  # where words have no tones, the first ones are tried
    if (of_word := subject.measured.scorer.word_sums()) is not None:
        influence = _word_influence(subject, of_word)
        strengths = np.concatenate(
            [[], *(_pole_influence(subject, poles[side], influence) for side in sides)]
        )
    for chosen in strongest(strengths, subject.affordable(_POLE_WORDS)):
        side, at = places[chosen]
        rest = poles[side][:at] + poles[side][at + 1 :]
        typed = screened[side].words
        name = f"“{typed[at] if at < len(typed) else poles[side][at]}”"
        yield subject.with_tones(
            ROLES[side + 1], name, (poles[0], rest) if side else (rest, poles[1])
        )


def _word_influence(subject: Subject, of_word: Sums) -> Values:
    """Estimate what a tone of 1 would add to the difference, for each word of the texts."""
    prepared, design = subject.prepared, subject.finding.design
    scorer, mentions = subject.measured.scorer, subject.measured.mentions
    window = subject.finding.study.method.window
    weights, groups = design.weights(mentions.documents), design.group_of[mentions.documents]
    first, second = (weights * (groups == group) for group in subject.finding.compared)
    every = slice(None, None, len(mentions) // _READ + 1)
    shares, starts = (first / first.sum() - second / second.sum())[every], mentions.places[every]
    low, high = scorer.passages(prepared, Spans(starts, starts + 1))
    places = starts[:, None] + np.setdiff1d(np.arange(-window, window + 1), 0)
    words = prepared.corpus.tokens.take(places, mode="clip")
    mass = of_word.imag[words] * ((low[:, None] <= places) & (places < high[:, None]))
    mass *= (shares / np.maximum(mass.sum(axis=1), 1e-6))[:, None]
    return np.bincount(words.ravel(), mass.ravel(), len(of_word)).astype(float)


def _pole_influence(subject: Subject, pole: tuple[str, ...], word_influence: Values) -> Values:
    """Estimate how far each word of a pole moves the difference.

    Under a yardstick from outside a word moves its pole's centre; otherwise it counts itself.
    """
    yardstick, rows = subject.finding.passages.yardstick, word_rows(subject.prepared)
    if yardstick.vectors.embed is None:
        grades = subject.measured.scorer.term_grades()
        sizes = [abs(grades.get(term, 1)) for term in pole]
        rarest = [max(rows[word] for word in term.split(" ")) for term in pole]
        return word_influence[rarest] * sizes
    vectors = yardstick.vectors.embed(pole)
    direction = word_influence[yardstick.vectors.rows].astype(np.float32) @ yardstick.vectors.matrix
    return ((vectors - vectors.mean(axis=0)) @ direction / (len(pole) - 1)).astype(float)
