"""Hold the texts and the yardstick on which every topic of a study is tested."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.passages.design import Design, design_of
from sweat_core.passages.question import lexicon_words, question_of
from sweat_core.passages.screening import screen_pole
from sweat_core.study.value import Study, TextsRef, namesake
from sweat_core.words.refinement import Screened
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.interface import Question, Sampling, Scorer, Yardstick
from sweat_core.yardsticks.selection import fitted, selected
from sweat_core.yardsticks.statements import Statements


class Passages(NamedTuple):
    """Hold texts under a yardstick, which are to this test what two models are to the paper's."""

    texts: Texts
    yardstick: Yardstick
    part: Prepared | None = None  # the texts that count, once it is known which those are

    @property
    def prepared(self) -> Prepared:
        return self.texts.prepared

    @property
    def counted(self) -> Prepared:
        return self.part or self.prepared

    @property
    def quick(self) -> Passages:
        """Put the default tone in a costly one's place, for work that would take hours."""
        return self._replace(yardstick=GRADED) if self.yardstick.is_costly else self

    def within(self, study: Study) -> Passages:
        """Fit the yardstick to the study's documents, so that no other row moves a number."""
        documents = self.design(study).documents
        yardstick = fitted(self.prepared, documents, self.yardstick)
        return Passages(self.texts, yardstick, selected(self.prepared, documents))

    def design(self, study: Study) -> Design:
        return design_of(self.texts, texts_of(study).grouping, study.method.controls)

    def poles(self, study: Study) -> list[Screened]:
        """Give them before ambiguous words are set aside."""
        if not self.yardstick.uses_pole_words:
            return [Screened(pole, ()) for pole in study.poles]
        more = (lexicon_words(self.counted, self.yardstick, study, side) for side in (0, 1))
        return [
            screen_pole(self.counted, self.yardstick, pole, words)
            for pole, words in zip(study.poles, more, strict=True)
        ]

    def statements(self, topic: Screened, study: Study) -> Statements | None:
        """Give what the yardstick asks about a topic that has words, if it words anything."""
        word, language = topic.kept[0].word, self.prepared.language
        name = namesake(study.shown_name(topic.wordset, word))
        named = replace(topic.wordset, name=name)
        return self.yardstick.statements(named, word, study.poles, study.method.framing, language)

    def scorer(
        self, pole_a: Screened, pole_b: Screened, study: Study, statements: Statements | None = None
    ) -> Scorer:
        question = question_of(study, (pole_a, pole_b))._replace(statements=statements)
        if self.yardstick.is_costly:
            question = question._replace(sampling=Sampling(study.seed, study.method.read_all))
        return _scorer(self.prepared, self.yardstick, question)


@cached_while_alive(maxsize=8)
def _scorer(prepared: Prepared, yardstick: Yardstick, question: Question) -> Scorer:
    return yardstick.scorer(prepared, question)


def texts_of(study: Study) -> TextsRef:
    if not study.texts:
        raise SweatError("This study has no texts. Open some, or use the paper's test.")
    if study.texts.withheld:  # a filter would match nothing, and let the interviewer count
        raise SweatError("This study's values are still withheld. Open it again, with its texts.")
    return study.texts
