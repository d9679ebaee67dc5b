"""Hold a topic's sample as it stands: which mentions are in it, and which codes they have.

The sample is all that was ever drawn and is still a mention, with what would be drawn now. The
draws share their lots, so a mention's chance is the largest that any of them gave it.
"""

from __future__ import annotations

import hashlib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil
from typing import TYPE_CHECKING, Any

from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.passages.coding.codes import (
    FIRST_CODER,
    MAX_SIZE,
    Answers,
    Code,
    Coder,
    Codings,
    Draw,
    Entry,
    overlapping,
)
from sweat_core.passages.coding.population import Passage, Population, population_of
from sweat_core.passages.coding.withholding import spelled_out
from sweat_core.passages.mentions import Query
from sweat_core.study.value import Study
from sweat_core.words.wordsets import Wordset

if TYPE_CHECKING:
    from sweat_core.passages.analysis import PassageFinding

SIZE = 100  # by default
FEWEST_CODES = 10  # in a group, for a verdict
ENOUGH = 0.8  # of the sample, for a verdict
GROWTH = 1.5  # at least, in an addition. Smaller steps would let a user creep up on a p.
LONGEST_INSTRUCTION = 1000

Entries = tuple[Entry, ...]
Poles = tuple[str, str]
CodesBy = dict[Coder, dict[int, Code]]  # by item


@dataclass
class _History:
    """Hold what a topic's entries add up to."""

    sizes: list[int]
    draws: list[tuple[int, dict[int, float]]] = field(default_factory=list)  # a size, and chances
    codes: dict[Poles, CodesBy] = field(default_factory=dict)
    instructions: dict[frozenset[str], str] = field(default_factory=dict)
    followed: dict[tuple[frozenset[str], str], None] = field(default_factory=dict)  # in their order

    def under(self, poles: Poles) -> CodesBy:
        """Return the codes for these poles, to read or to change, in this order of the poles."""
        if poles[::-1] in self.codes:
            self.codes[poles] = {
                coder: {item: code.mirrored for item, code in codes.items()}
                for coder, codes in self.codes.pop(poles[::-1]).items()
            }
        return self.codes.setdefault(poles, {})

    @property
    def is_begun(self) -> bool:
        return any(self.codes.values())


@dataclass(frozen=True, eq=False)
class Sample:
    """Hold a topic's sample. The methods that change it return entries, for the caller to store."""

    prepared: Prepared = field(repr=False)
    frame: Population = field(repr=False)
    topic: Wordset = field(repr=False)
    name: str  # the topic's, as sentences have it
    poles: Poles
    seed: int
    entries: Entries = field(repr=False)
    study: Study = field(repr=False)

    @property
    def population(self) -> int:
        """Count the mentions that there are to draw from."""
        return self.frame.size

    @property
    def plans(self) -> list[int]:
        """List the size that was fixed before the first code, and then that after each addition."""
        return self._history.sizes

    @property
    def sizes(self) -> tuple[int, ...]:
        """Return the `plans`, as far as there are mentions for them."""
        return tuple(dict.fromkeys(min(size, self.population) for size in self.plans))

    @property
    def size(self) -> int:
        """Return the planned size. The sample has more mentions once it has been topped up."""
        return self.sizes[-1]

    @property
    def next_size(self) -> int:
        """Return the smallest size that an addition can lead to."""
        return min(ceil(self.size * GROWTH), self.population, MAX_SIZE)

    @property
    def is_begun(self) -> bool:
        return self._history.is_begun

    @property
    def instruction(self) -> str:
        """Return what the coders are asked."""
        return self._or_default(self._own_instruction)

    def instructions_followed(self, subject: str = "") -> list[str]:
        """List each wording under which codes were given, since it can change along the way.

        In the default wording, any ``subject`` takes the place of the topic's name.
        """
        own = [text for poles, text in self._history.followed if poles == set(self.poles)]
        return [self._or_default(text, subject) for text in own or [self._own_instruction]]

    @property
    def _own_instruction(self) -> str:
        return self._history.instructions.get(frozenset(self.poles), "")

    def _or_default(self, instruction: str, subject: str = "") -> str:
        (a, b), subject = self.poles, subject or f"“{self.name}”"
        return instruction or (
            f"Does the writer present the mention as “{a}”, as “{b}”, or as neither? Judge "
            f"only the attitude to {subject}, not the mood of the whole passage."
        )

    @cached_property
    def ids(self) -> list[str]:
        """List the mentions' ids in the order to show them, which gives nothing away."""
        return self.frame.ids(self.prepared, self._items)

    @property
    def passages(self) -> list[Passage]:
        return self.frame.passages(self.prepared, self._items)

    @cached_property
    def codes(self) -> CodesBy:
        """Return each coder's codes by item, also of mentions that are not in the sample."""
        return self._history.under(self.poles)

    @property
    def coders(self) -> list[Coder]:
        return list(self.codes)

    def codes_of(self, coder: Coder) -> dict[str, Code]:
        """Return a coder's codes of the sample, by id."""
        own = self.codes.get(coder, {})
        pairs = zip(self.ids, self._items, strict=True)
        return {id_: own[item] for id_, item in pairs if item in own}

    def next_for(self, coder: Coder) -> str | None:
        """Give the first id that a coder has not seen, or else the first that they skipped."""
        codes = self.codes_of(coder)
        unseen = (one for one in self.ids if one not in codes)
        return next(unseen, None) or next((one for one in codes if codes[one] is Code.SKIP), None)

    @property
    def missing(self) -> int:
        """Count the mentions of the sample that nobody has given a code."""
        return len(self.chances(self.plans[-1]).keys() - self.answered(self.coders))

    @property
    def other_poles(self) -> Poles | None:
        """Return the poles of codes that do not count, since the study's now have other names."""
        own = self.answered(self.coders)
        for poles, codes_by in self._history.codes.items():
            if any(_answered(codes) - own for codes in codes_by.values()):
                return poles
        return None

    def answered(self, coders: Collection[Coder]) -> set[int]:
        """Return the items that any of these coders gave a code."""
        return set().union(*(_answered(self.codes[one]) for one in coders))

    def chances(self, size: int) -> dict[int, float]:
        """Give the items of the sample at a planned size, with each one's chance of being in it."""
        return _largest(self._recorded(size), self.frame.draw(size))

    def with_codes(self, codes: Mapping[str, Code], coder: Coder = FIRST_CODER) -> Entries:
        """Record a coder's codes, with the draw that they were given for."""
        answers = Answers(coder, tuple((id_, Code(code)) for id_, code in codes.items()))
        return (*self.recorded(), self._entry(answers=answers))

    def with_size(self, size: int) -> Entries:
        """Plan the size. After the first code that is an addition, which is reported."""
        if self.is_begun and self.size == self.next_size:
            raise SweatError("The sample has all the mentions that it can have.")
        if self.is_begun and size < self.next_size:
            raise SweatError(
                "Coding has begun, so the sample can only grow, and by at least half. Choose "
                f"{self.next_size:,} or more."
            )
        return (self._entry(draw=Draw(size, self.seed)),)

    def with_instruction(self, text: str) -> Entries:
        """Reword the instruction. An empty one brings back the default."""
        if len(text := " ".join(text.split())) > LONGEST_INSTRUCTION:
            raise SweatError(f"Shorten the instruction to {LONGEST_INSTRUCTION:,} characters.")
        return (self._entry(instruction=text),)

    def without(self, coder: Coder) -> Entries:
        """Stop counting the codes that a coder has given so far."""
        return (self._entry(withdrawn=coder),)

    def with_other_poles(self) -> Entries:
        """Let the codes that were given for the `other_poles` hold for the present ones too."""
        return (self._entry(former_poles=self.other_poles),) if self.other_poles else ()

    def recorded(self) -> Entries:
        """Record the present draw, so that its mentions stay in the sample whatever changes."""
        drawn, known = self.frame.draw(size := self.plans[-1]), self._recorded(size)
        new = [item for item, chance in drawn.items() if chance > known.get(item, 0)]
        ids, terms = self.frame.ids(self.prepared, new), self.frame.mentions.terms
        chances = tuple(zip(ids, map(drawn.__getitem__, new), strict=True))
        return (self._entry(draw=Draw(size, self.seed, terms, chances)),) if new else ()

    def _entry(self, **deed: Any) -> Entry:
        beside = overlapping(self.topic, self.study) if "draw" in deed else ()
        return Entry(self.topic.name, self.topic.words, self.poles, **deed, beside=beside)

    def _recorded(self, size: int) -> dict[int, float]:
        return _largest(*(chances for planned, chances in self._history.draws if planned <= size))

    @cached_property
    def _items(self) -> list[int]:
        """Shuffle the sample, but put an addition after what came before it."""
        stages = [self.chances(size) for size in self.plans]
        ids = dict(zip(stages[-1], self.frame.ids(self.prepared, [*stages[-1]]), strict=True))

        def place(item: int) -> tuple[int, bytes]:
            return sum(item not in one for one in stages), hashlib.sha256(
                ids[item].encode()
            ).digest()

        return sorted(ids, key=place)

    @cached_property
    def _history(self) -> _History:
        history = _History([max(SIZE, FEWEST_CODES * len(self.frame.design.names))])
        for entry in self.entries:
            if entry.draw:
                self._replay_draw(history, entry.draw)
            if entry.answers and (codes := self._by_item(entry.answers.codes)):
                history.under(entry.poles).setdefault(entry.answers.coder, {}).update(codes)
                poles = frozenset(entry.poles)
                history.followed[poles, history.instructions.get(poles, "")] = None
            if entry.instruction is not None:
                history.instructions[frozenset(entry.poles)] = entry.instruction
            if entry.withdrawn:
                history.under(entry.poles).pop(entry.withdrawn, None)
            if entry.former_poles:
                for coder, former in history.under(entry.former_poles).items():
                    own = history.under(entry.poles)
                    own[coder] = former | own.get(coder, {})
        return history

    def _replay_draw(self, history: _History, draw: Draw) -> None:
        chances = self._by_item(draw.chances)
        if draw.chances and not chances:  # the topic had other words then, or other texts
            return
        if not history.is_begun:
            history.sizes = [draw.size]
        elif draw.size > history.sizes[-1]:
            history.sizes.append(draw.size)
        # A lot can change with the rules for tokens, and then the chance no longer describes it.
        kept = {item: chance for item, chance in chances.items() if self.frame.lots[item] <= chance}
        history.draws.append((draw.size, kept))

    def _by_item(self, pairs: tuple[tuple[str, Any], ...]) -> dict[int, Any]:
        items = self.frame.items(self.prepared, dict(pairs))
        return {items[id_]: value for id_, value in pairs if id_ in items}


def sample_of(finding: PassageFinding, codings: Codings) -> Sample | None:
    """Give a topic's sample under a project's codes, or None if it has no mentions."""
    return sample_from(finding, codings.in_study(finding.study).on(finding.topic.wordset.name))


def sample_from(finding: PassageFinding, entries: Entries) -> Sample | None:
    """Give the sample that a topic's own entries lead to, or None if it has no mentions."""
    prepared, topic, study = finding.passages.prepared, finding.topic, finding.study
    if not (terms := tuple(topic.forms(0))):
        return None
    draws = [one.draw for one in entries if one.draw and one.draw.chances]
    seed = draws[0].seed if draws else study.seed  # or a new seed would be a new try
    earlier = tuple(dict.fromkeys(spelled_out(prepared, one.terms) for one in draws))
    earlier = () if earlier == (terms,) else earlier
    query = Query(finding.design, terms, topic.wordset.left_out)
    try:
        frame = population_of(prepared, query, seed, earlier)
    except SweatError:  # it has too many to test, which the finding says
        return None
    name = finding.name_of(topic)
    sample = Sample(prepared, frame, topic.wordset, name, study.pole_names, seed, entries, study)
    return sample if frame.size else None


def _answered(codes: dict[int, Code]) -> set[int]:
    return {item for item, code in codes.items() if code is not Code.SKIP}


def _largest(*draws: dict[int, float]) -> dict[int, float]:
    chances: dict[int, float] = {}
    for draw in draws:
        for item, chance in draw.items():
            chances[item] = max(chance, chances.get(item, 0))
    return chances
