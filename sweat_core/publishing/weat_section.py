"""Add WEAT to the report, the methods and the exports."""

from collections.abc import Iterator, Sequence
from functools import partial

from sweat_core.publishing.section import Cell, Chart, Section, TidyTable
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.topic_contrast import Contrast, contrast
from sweat_core.reporting.weat_view import (
    weat_cautions,
    weat_chart,
    weat_reading,
    weat_row,
    weat_sentence,
)

_TESTS = {
    "corpus": "The corpus or group inside which two topics are compared (WEAT)",
    "topic_1": "The first topic",
    "topic_2": "The second topic",
    "difference": "The first topic's mean association less the second's",
    "effect_size": "That over the sample SD of all the associations",
    "p_value": "Two-sided, from splits of the two topics' words",
    "exact": "1 if every split was counted, and 0 if they were sampled",
    "holm_p": "Adjusted for the corpora (Holm)",
}
_WORDS = {
    "corpus": "The corpus or group",
    "topic": "One of WEAT's two topics",
    "word": "A word of it",
    "association": "In the model or, for texts, the mean tone of its mentions",
}


def weat_section(findings: Sequence[Finding]) -> Iterator[Section]:
    if not (found := contrast(findings)):
        return
    chart = Chart(partial(weat_chart, found), weat_reading(found))
    sentences = [weat_sentence(found, one) for one in found.corpora]
    sentences += (one.why for one in weat_cautions(found))
    tested = [one.statistics for one in found.corpora if one.statistics]
    yield Section(
        "weat",
        "Two topics inside each corpus (WEAT)",
        {"contrast": found, "sentences": sentences, "tested": tested},
        charts=[chart] * bool(tested),
        printed=list(map(weat_row, found.corpora)),
        tables={
            "weat": TidyTable(_TESTS, list(_tests(found))),
            "weat_words": TidyTable(_WORDS, list(_words(found))),
        },
    )


def _tests(found: Contrast) -> Iterator[list[Cell]]:
    for name, _, _, one, holm_p in found.corpora:
        if one:
            numbers = one.difference, one.effect_size, one.p_value, int(one.exact), holm_p
            yield [name, *(topic.name for topic in found.topics), *numbers]


def _words(found: Contrast) -> Iterator[list[Cell]]:
    for name, words, _, one, _ in found.corpora:
        for side, values in enumerate(one.associations if one else ()):
            for word, value in zip(words[side], values.tolist(), strict=True):
                yield [name, found.topics[side].name, word, value]
