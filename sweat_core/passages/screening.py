"""Decide which of a topic's or a pole's entries the texts allow. No filter thins them out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.counts import uses_by_group
from sweat_core.passages.design import Design
from sweat_core.words.capitals import minds_capitals
from sweat_core.words.refinement import Candidate, Screened, Status, set_aside_ambiguous
from sweat_core.words.terms import cased_terms, terms_for
from sweat_core.words.wildcards import MAX_MATCHES, is_wildcard
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.interface import Yardstick


def screen_topic(
    prepared: Prepared, counted: Prepared, design: Design, wordset: Wordset
) -> Screened:
    """Give each of a topic's entries its status.

    A term is usable if the design's documents use it. Wildcards match in the ``counted``.
    """

    def usable(terms: Sequence[str]) -> list[bool]:
        return [bool(uses_by_group(prepared, design, term).any()) for term in terms]

    read = cased_terms if minds_capitals(wordset.words) else terms_for
    entries = {entry: read(counted, entry) for entry in wordset.words}
    return Screened(wordset, tuple(_judged(entries, wordset, usable)))


@cached_while_alive(maxsize=32)
def screen_pole(
    prepared: Prepared, yardstick: Yardstick, wordset: Wordset, more: tuple[str, ...]
) -> Screened:
    """Give each of a pole's entries its status.

    A yardstick from outside can use a word that the texts lack. ``more`` are a lexicon's.
    """
    usable = partial(yardstick.knows, prepared)
    entries = {entry: terms_for(prepared, entry) for entry in (*wordset.words, *more)}
    return Screened(wordset, tuple(_judged(entries, wordset, usable)))


def kept_apart(topic: Screened, poles: list[Screened]) -> tuple[Screened, Screened, Screened]:
    """Set aside a word that is in two sets. A lexicon takes none from the topic, however."""
    typed = {one.forms for pole in poles for one in pole.own}
    safe = frozenset(one.word for one in topic.kept if one.forms not in typed)
    insisting = replace(topic, wordset=replace(topic.wordset, keep=topic.wordset.keep | safe))
    judged, pole_a, pole_b = set_aside_ambiguous([insisting, *poles])
    return replace(judged, wordset=topic.wordset), pole_a, pole_b


def _judged(
    entries: dict[str, tuple[str, ...]],
    wordset: Wordset,
    usable: Callable[[Sequence[str]], list[bool]],
) -> Iterator[Candidate]:
    asked = [term for terms in entries.values() if len(terms) <= MAX_MATCHES for term in terms]
    known = {term for term, is_usable in zip(asked, usable(asked), strict=True) if is_usable}
    seen, listed = set[str](), set[str]()
    for entry, terms in entries.items():
        via = entry if any(map(is_wildcard, entry.split())) else ""
        if len(terms) > MAX_MATCHES:
            yield Candidate(entry, (None, None), Status.BROAD)
        elif not known.intersection(terms):
            yield Candidate(entry, (None, None), Status.MISSING)
        else:
            for term in filter(known.__contains__, terms):
                if (word := term if via else entry) in listed:
                    continue
                status = Status.REMOVED if word in wordset.drop else Status.KEPT
                yield Candidate(
                    word, (term, term), Status.REPEATED if term in seen else status, via=via
                )
                seen.add(term)
                listed.add(word)
