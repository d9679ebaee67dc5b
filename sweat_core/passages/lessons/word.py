"""Teach step 1: how a word gets its tone."""

from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.lessons.drawing import word_bars
from sweat_core.passages.lessons.subject import everyday_words, tested, word_sums
from sweat_core.stats.permutation import Values
from sweat_core.words.terms import word_rows
from sweat_core.yardsticks.interface import mean_tones

_COMMON, _OF_A_POLE, _OTHERS = 1500, 2, 3  # words


@dataclass(frozen=True, eq=False)
class WordTone:
    finding: PassageFinding
    word: str
    tones: dict[str, float]  # of this word and some landmarks

    @property
    def reading(self) -> str:
        tone, word = self.tones[self.word], f"“{self.word}”"
        for pole in self.finding.sets[1:]:
            if self.word in pole.forms(0):
                return (
                    f"{word} is a word of the pole “{pole.wordset.name}”: its tone is {tone:+z.2f}."
                )
        if grade := tested(self.finding)[0].scorer.term_grades().get(self.word):
            name = self.finding.study.pole_names[grade < 0]
            return f"{word} is graded as “{name}”, unless negated: its tone is {tone:+z.2f}."
        if _only_listed_words_count(self.finding):
            return f"{word} is in neither pole, so like all such words it is near 0: {tone:+z.2f}."
        name = self.finding.study.pole_names[tone < 0]
        return f"{word} is in neither pole, but lies nearer “{name}”: its tone is {tone:+z.2f}."

    def figure(self) -> Figure:
        words = sorted(self.tones, key=lambda word: -self.tones[word])
        names = [f"▶ {word}" if word == self.word else word for word in words]
        return word_bars(self.finding.study, names, [self.tones[w] for w in words], "tone", 400)


def _only_listed_words_count(finding: PassageFinding) -> bool:
    words, graded = finding.passages.prepared.corpus.words, tested(finding)[0].scorer.term_grades()
    listed = {*graded, *finding.pole_a.forms(0), *finding.pole_b.forms(0)}
    return all(words[row] in listed for row in np.flatnonzero(word_sums(finding).real))


def word_tones(finding: PassageFinding) -> Values:
    """Give each word's tone on the scale of passages, or NaN if the yardstick lacks it."""
    measured, _ = tested(finding)
    return measured.baseline.scale.tones(mean_tones(word_sums(finding)))


def telling_words(finding: PassageFinding) -> list[str]:
    """List each pole's commonest words, other common ones that lean most, and an everyday one."""
    prepared, tones = finding.passages.prepared, word_tones(finding)
    rows, words = word_rows(prepared), prepared.corpus.words
    poles = [sorted(rows[w] for w in pole.forms(0) if w in rows) for pole in finding.sets[1:]]
    others = np.setdiff1d(np.flatnonzero(~np.isnan(tones[:_COMMON])), poles[0] + poles[1])
    ranked = (
        others[np.argsort(tones[others])].tolist() if len(set(tones[others].round(6))) > 1 else []
    )
    chosen = *poles[0][:_OF_A_POLE], *poles[1][:_OF_A_POLE], *ranked[-_OTHERS:], *ranked[:_OTHERS]
    everyday = (rows[word] for word in everyday_words(finding)[:1])
    return [words[row] for row in dict.fromkeys([*chosen, *everyday]) if not np.isnan(tones[row])]


def word_tone(finding: PassageFinding, typed: str) -> WordTone:
    prepared, tones = finding.passages.prepared, word_tones(finding)
    rows = word_rows(prepared)
    tokens = [typed] if typed in rows else prepared.tokenize(typed)
    if len(tokens) != 1:
        raise SweatError(f"“{typed}” is not one word. Type a single one.")
    if tokens[0] not in rows:
        raise SweatError(f"These texts never use “{typed}”, so it needs no tone. Try another word.")
    if np.isnan(tones[rows[tokens[0]]]):
        raise SweatError(f"The yardstick lacks “{typed}”, so passages skip it. Try another word.")
    shown = *telling_words(finding), tokens[0]
    return WordTone(finding, tokens[0], {word: float(tones[rows[word]]) for word in shown})
