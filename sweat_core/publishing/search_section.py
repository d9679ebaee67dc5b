"""Add a study's search for words to the report, the methods and the exports."""

from collections.abc import Iterator, Sequence
from functools import partial

from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.discovery import Discovery, discover, last_search
from sweat_core.passages.frequency import PER
from sweat_core.passages.reporting.finds import (
    find_row,
    finds_left_off,
    search_cautions,
    search_verdict,
)
from sweat_core.passages.reporting.finds_chart import map_reading, word_map
from sweat_core.passages.search import FALSE_DISCOVERY_RATE
from sweat_core.publishing.section import Cell, Chart, Section, TidyTable

_PRINTED = 30
_COLUMNS = {
    "word": "A common word or phrase that the search tested",
    "first": "A group; of more than two, one of the two that differ most on this word",
    "second": "The other group",
    "difference": "The first group's tone less the second's, beyond their general difference",
    "low": "The lower end of its 95% interval",
    "high": "The upper end",
    "plain_difference": "The difference with general tone left in",
    "p_value": "That they differ, and in that direction more than in general",
    "adjusted_p": "Adjusted for all the words (Benjamini and Hochberg)",
    "found": f"1 if that is at most {FALSE_DISCOVERY_RATE}",
    "keyness": "The base-2 logarithm of the first group's rate over the second's",
    "mentions_first": "Mentions in the first group",
    "mentions_second": "Mentions in the second group",
    "rate_first": f"Mentions in {PER:,} words, as the mean over the first group's sources",
    "rate_second": "The same for the second group",
}


def search_section(findings: Sequence[PassageFinding]) -> Iterator[Section]:
    finding = findings[0]
    if not (made := last_search(finding.study)):
        return
    if not (
        finding.measured or (finding.pole_a.kept and finding.pole_b.kept and not finding.problem)
    ):
        return
    found = discover(finding.passages, finding.study, half=made.half)
    chart = partial(word_map, found)
    yield Section(
        "search",
        "Words on which the groups differ",
        {"found": found, "verdict": search_verdict(found)},
        sentences=[
            search_verdict(found),
            *(one.why for one in search_cautions(found)),
            *finds_left_off(found, _PRINTED),
        ],
        charts=[Chart(chart, map_reading(found))] if found.words else [],
        printed=[find_row(found, one) for one in found.finds[:_PRINTED]],
        tables={"searched_words": TidyTable(_COLUMNS, list(_rows(found)))},
        quotes=bool(found.words),
    )


def _rows(found: Discovery) -> Iterator[list[Cell]]:
    for one in found.words:
        yield [
            one.term,
            *(found.design.names[group] for group in one.pair),
            one.gap.beyond.value,
            *one.gap.beyond.interval,
            one.gap.difference.value,
            one.p_value,
            one.adjusted_p,
            int(one.is_find),
            one.keyness,
            *(one.mentions[group] for group in one.pair),
            *(one.rates[group] for group in one.pair),
        ]
