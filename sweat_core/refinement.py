"""Decide which words can be used, and why the others cannot (sections 3.2 and 4)."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from sweat_core.errors import SweatError
from sweat_core.frequency import LANGUAGES, zipf
from sweat_core.matching import Forms, match
from sweat_core.pair import Pair
from sweat_core.wordsets import Wordset


class Fate(StrEnum):
    KEPT = "kept"
    MISSING = "missing"
    REPEATED = "repeated"
    RARE = "too rare"
    UNSTABLE = "unstable"
    AMBIGUOUS = "ambiguous"
    REMOVED = "removed"


@dataclass(frozen=True, kw_only=True)
class Filters:
    """The defaults are the paper's."""

    min_zipf: float = 5.0  # 0 lets every word through
    stability: bool = True
    topics: bool = False  # topic words are expected to shift, so they are only flagged
    language: str = "en"  # for a model without counts

    def __post_init__(self) -> None:
        if not 0 <= self.min_zipf <= 8:
            raise SweatError("The Zipf threshold must be between 0 and 8. The paper uses 5.")
        if self.language not in LANGUAGES:
            raise SweatError(
                f"There are no word frequencies for the language “{self.language}”. Give counts "
                f"for the models, or choose one of: {', '.join(LANGUAGES)}."
            )

    def too_rare(self, values: tuple[float, float]) -> bool:
        return self.min_zipf > 0 and min(values) <= self.min_zipf


NO_FILTERS = Filters(min_zipf=0, stability=False)


class Candidate(NamedTuple):
    word: str  # as the user or the lexicon has it
    forms: Forms
    fate: Fate
    zipf: tuple[float, float] | None = None
    lands_on: tuple[str, str] | None = None  # from the first model in the second, and the reverse

    @property
    def kept(self) -> bool:
        return self.fate is Fate.KEPT

    @property
    def usable(self) -> bool:
        """Could the user overrule us and keep it?"""
        return self.fate not in (Fate.MISSING, Fate.REPEATED)


@dataclass(frozen=True)
class Screened:
    """A wordset, with the fate of each of its words."""

    wordset: Wordset
    candidates: tuple[Candidate, ...]

    @cached_property
    def kept(self) -> tuple[Candidate, ...]:
        return tuple(candidate for candidate in self.candidates if candidate.kept)

    @property
    def own(self) -> tuple[Candidate, ...]:
        """Those that the user gave, rather than a lexicon."""
        return self.candidates[: len(set(self.wordset.words))]

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(candidate.word for candidate in self.kept)

    def forms(self, side: int) -> list[str]:
        """The kept words as one model spells them."""
        return [str(candidate.forms[side]) for candidate in self.kept]


def screen(
    pair: Pair, wordset: Wordset, filters: Filters, *, more: Iterable[str] = (), apply: bool = True
) -> Screened:
    """Judge a wordset, and ``more`` words for it. Without ``apply``, only measure frequency.

    Frequency goes first, since it is cheap and leaves few words for the search for neighbours.
    Stability means nothing between models that are not aligned, and is then not judged.
    """
    judged: dict[str, Candidate] = {}
    found: dict[str, tuple[str, str]] = {}
    seen: tuple[set[str], set[str]] = (set(), set())
    words = dict.fromkeys([*wordset.words, *more])
    for word in words:
        here, there = forms = match(pair, word)
        if here is None or there is None:
            judged[word] = Candidate(word, forms, Fate.MISSING)
        elif here in seen[0] or there in seen[1]:
            judged[word] = Candidate(word, forms, Fate.REPEATED)
        else:
            found[word] = here, there
            seen[0].add(here)
            seen[1].add(there)

    zipfs = (
        zipf(model, [forms[side] for forms in found.values()], filters.language).tolist()
        for side, model in enumerate(pair.models)
    )
    undecided = []
    for (word, forms), values in zip(found.items(), zip(*zipfs, strict=True), strict=True):
        fate = Fate.REMOVED if word in wordset.drop else Fate.KEPT
        if apply and fate is Fate.KEPT and word not in wordset.keep:
            if filters.too_rare(values):
                fate = Fate.RARE
            else:
                undecided.append(word)
        judged[word] = Candidate(word, forms, fate, values)

    if undecided and filters.stability and pair.is_aligned:
        ways = (pair.landings(side, [found[word][side] for word in undecided]) for side in (0, 1))
        for word, lands_on in zip(undecided, zip(*ways, strict=True), strict=True):
            if lands_on != found[word][::-1]:
                judged[word] = judged[word]._replace(fate=Fate.UNSTABLE, lands_on=lands_on)
    return Screened(wordset, tuple(judged[word] for word in words))


def set_aside_ambiguous(sets: Sequence[Screened]) -> list[Screened]:
    """A word kept in two sets is set aside in each, except where the user insists on it."""
    uses = [Counter(form for one in sets for form in one.forms(side)) for side in (0, 1)]
    here, there = ({form for form, count in use.items() if count > 1} for use in uses)
    if not here and not there:
        return list(sets)

    def judge(candidate: Candidate, wordset: Wordset) -> Candidate:
        clash = candidate.forms[0] in here or candidate.forms[1] in there
        if clash and candidate.kept and candidate.word not in wordset.keep:
            return candidate._replace(fate=Fate.AMBIGUOUS)
        return candidate

    return [
        Screened(one.wordset, tuple(judge(candidate, one.wordset) for candidate in one.candidates))
        for one in sets
    ]
