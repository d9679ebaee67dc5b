"""Say where a topic's word may not mean what was typed, and how to mend that."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sweat_core.passages.mentions import in_original
from sweat_core.passages.near_misses import longer_names, with_particles
from sweat_core.reporting.doubt import Caution
from sweat_core.wording import counted, some
from sweat_core.words.terms import documents_at, in_other_case
from sweat_core.words.wordsets import Wordset

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding


class Misreading(NamedTuple):
    sentence: str
    step: str  # an imperative, which can stand on a button
    words: tuple[str, ...] = ()  # that the step adds
    places: frozenset[int] = frozenset()  # of the mentions that it leaves out
    aside: str = ""  # for the page alone, since it quotes what may be a person's name

    @property
    def caution(self) -> Caution:
        return Caution("misreading", self.sentence, f"{self.step}.")

    def mended(self, topic: Wordset) -> Wordset:
        return replace(topic.plus_words(self.words), left_out=topic.left_out | self.places)


def misreadings(finding: PassageFinding) -> list[Misreading]:
    return [*_particles(finding), *_longer_names(finding)]


def other_cases(finding: PassageFinding) -> Iterator[Caution]:
    """Say which uses are no mentions for the case of their letters."""
    prepared, terms = finding.passages.prepared, finding.topic.forms(0)
    for term in terms:
        other, places = term.swapcase(), in_other_case(prepared, term)
        count = np.count_nonzero(finding.design.group_of[documents_at(prepared, places)] >= 0)
        if count and other not in terms:
            yield Caution(
                "other_case",
                f"“{term}” is not “{other}” in these texts, so {counted(int(count), 'use')} of "
                f"“{other}” do not count.",
                "Add it, if you mean both.",
            )


def _particles(finding: PassageFinding) -> Iterator[Misreading]:
    matched = {one.forms[0] for one in finding.topic.candidates}
    for one in finding.topic.own:
        forms, wildcard = with_particles(finding.passages.counted, one.forms[0] or one.word)
        if not one.via and (missed := [form for form in forms if form not in matched]):
            yield Misreading(
                f"The texts also have “{one.word}” with a particle joined to it, which does not "
                f"count: {some(missed)}.",
                f"Add the wildcard “{wildcard}”",
                words=(wildcard,),
            )


def _longer_names(finding: PassageFinding) -> Iterator[Misreading]:
    if not (measured := finding.measured):
        return
    prepared, mentions = finding.passages.prepared, measured.mentions.population
    for word, name, places in longer_names(
        prepared, mentions, finding.passages.yardstick.word_counts(prepared)
    ):
        yield Misreading(
            f"In {len(places):,} of {counted(len(mentions), 'mention')}, “{word}” is only the "
            "start of a longer name, which may be something else.",
            "Leave those mentions out",
            places=frozenset(in_original(prepared, places).tolist()),
            aside=f"That name is “{name}”.",
        )
