"""Describe a search for words on which the groups differ, in plain text."""

from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.discovery import Discovery
from sweat_core.passages.frequency import PER
from sweat_core.passages.keyness import rate_gap
from sweat_core.passages.one_sided import OneSided
from sweat_core.passages.reporting.cautions import passage_cautions
from sweat_core.passages.reporting.doubts import passage_doubts
from sweat_core.passages.reporting.prose import unit_name
from sweat_core.passages.reporting.reader_prose import BY_QUICK_TONE
from sweat_core.passages.search import FALSE_DISCOVERY_RATE, Scanned
from sweat_core.reporting.doubt import Caution, Doubt
from sweat_core.reporting.verdicts import with_interval
from sweat_core.wording import counted, format_p, p_equals
from sweat_core.words.terms import places_of

_OF_ONE_WORD = "few_toned_passages", "few_units", "copied_passages"  # doubts


def search_verdict(discovery: Discovery) -> str:
    tested, finds, names = len(discovery.words), len(discovery.finds), discovery.design.names
    where = "the half that was searched" if discovery.half else "these texts"
    if not tested:
        return (
            f"No word could be tested in {where}: a word needs mentions from {FEWEST_UNITS} "
            "independent sources in each of two groups, with tones that vary."
        )
    if found := _search_doubts(discovery):
        return f"The search is inconclusive: {found[0].brief}."
    groups = " and ".join(names) if len(names) == 2 else f"the {len(names)} groups"
    among = f"the {tested:,} common words and phrases" if tested > 1 else "the one common word"
    if not finds:
        return (
            f"On none of {among} of {where} were {groups} found to differ more than they do in "
            "general."
        )
    return f"On {finds:,} of {among} of {where}, {groups} differ more than they do in general."


def search_reading(discovery: Discovery) -> str:
    if not discovery.words:
        return "Add texts, or merge groups."
    if _search_doubts(discovery):
        return "Mend that before you believe any word below."
    if discovery.finds:
        return f"On average, at most {FALSE_DISCOVERY_RATE:.0%} of such finds are chance."
    return (
        "That does not show that they agree: a search asks far more of each word than a test of "
        "one topic does."
    )


def search_cautions(discovery: Discovery) -> list[Caution]:
    """List the cautions that hold for all words, the gravest first."""
    if not discovery.words:
        return []
    finding = discovery.finding(discovery.words[0])
    cautions = [*(one.caution for one in _search_doubts(discovery)), *passage_cautions(finding)]
    is_stood_in_for = discovery.study.method.yardstick.is_costly
    return cautions + [Caution("quick_tone", BY_QUICK_TONE)] * is_stood_in_for


def _search_doubts(discovery: Discovery) -> list[Doubt]:
    found = passage_doubts(discovery.finding(discovery.words[0]))
    return [one for one in found if one.code not in _OF_ONE_WORD]


def find_doubts(discovery: Discovery, word: Scanned) -> list[str]:
    return [one.why for one in passage_doubts(discovery.finding(word)) if one.code in _OF_ONE_WORD]


def find_tone(discovery: Discovery, word: Scanned) -> str:
    numbers = (
        f"is {with_interval(word.gap.beyond)}, "
        f"adjusted {p_equals(word.adjusted_p, FALSE_DISCOVERY_RATE)}."
    )
    if word.is_find:
        return (
            f"“{word.term}” is {_leaning(discovery, word)}. Beyond general tone, the gap {numbers}"
        )
    pair = " less ".join(discovery.design.names[group] for group in word.pair)
    return f"“{word.term}” is not a find. Beyond general tone, the gap ({pair}) {numbers}"


def _leaning(discovery: Discovery, word: Scanned) -> str:
    first, second = (discovery.design.names[group] for group in word.pair)
    pole = discovery.study.pole_names[word.gap.beyond.value < 0]
    return f"nearer “{pole}” in {first} than in {second}"


def find_keyness(discovery: Discovery, word: Scanned) -> str:
    more, less = word.pair if word.keyness >= 0 else word.pair[::-1]
    names, prepared = discovery.design.names, discovery.passages.prepared
    rates = (
        f"{word.rates[more]:,.1f} times in {PER:,} words in {names[more]}, and "
        f"{word.rates[less]:,.1f} in {names[less]}"
    )
    places = places_of(prepared, word.term)
    is_clear = rate_gap(prepared, discovery.design, places, more, less).side
    unit = unit_name(discovery)
    return f"The average {unit} uses it {rates}{'' if is_clear else ', a gap that may be chance'}."


def one_sided_reading(discovery: Discovery) -> str:
    """Say what the words that one group alone uses are."""
    return (
        f"Fewer than {FEWEST_UNITS} {unit_name(discovery)}s of any other group use these, so no "
        "tone can be compared. That one group says them so much more often is beyond chance."
    )


def one_sided_line(discovery: Discovery, word: OneSided) -> str:
    (own, other), names = word.pair, discovery.design.names
    rest = names[other] if len(names) == 2 else "the other groups"
    return (
        f"“{word.term}” is used by {counted(word.units[own], unit_name(discovery))} in "
        f"{names[own]} and {sum(word.units) - word.units[own] or 'none'} in {rest}, "
        f"adjusted {p_equals(word.adjusted_p, FALSE_DISCOVERY_RATE)}."
    )


def term_cluster_line(discovery: Discovery, cluster: list[Scanned]) -> str:
    return f"{', '.join(one.term for one in cluster)}: {_leaning(discovery, cluster[0])}"


def find_row(discovery: Discovery, word: Scanned) -> dict[str, str]:
    return {
        "Word": word.term,
        "Groups": " less ".join(discovery.design.names[group] for group in word.pair),
        "Beyond general tone": with_interval(word.gap.beyond),
        "Adjusted p": format_p(word.adjusted_p, FALSE_DISCOVERY_RATE),
        "Mentions": " and ".join(f"{word.mentions[group]:,}" for group in word.pair),
    }


def finds_left_off(discovery: Discovery, shown: int) -> list[str]:
    rest = len(discovery.finds) - shown
    return [f"The table leaves off {counted(rest, 'weaker find')}."] * (rest > 0)
