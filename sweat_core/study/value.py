"""Hold everything that a user decides as one value. `run_study` turns it into findings."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import chain, count, islice
from typing import Any, Self, get_args

from sweat_core.bundled.contrasts import dimensions
from sweat_core.bundled.lexicons import EVALUATIVE, built_in
from sweat_core.corpus.encoding import MAX_TOKENS
from sweat_core.corpus.grouping import Grouping
from sweat_core.errors import SweatError
from sweat_core.stats.permutation import Alternative
from sweat_core.stats.verdict import ALPHA
from sweat_core.training.settings import TrainingSettings
from sweat_core.words.refinement import Filters
from sweat_core.words.wildcards import stands_for
from sweat_core.words.wordsets import Lexicon, Wordset
from sweat_core.yardsticks.kinds import KINDS
from sweat_core.yardsticks.statements import MAX_STATEMENT, Framing
from sweat_core.yardsticks.words import MAX_WINDOW, WINDOW

MAX_TOPICS, MAX_TOPIC_WORDS = 30, 500
UNNAMED = "My topic", "New topic"
_AND_RELATED = " and related words"  # stored studies have it, so it cannot change
_MIRRORED: dict[Alternative, Alternative] = {"greater": "less", "less": "greater"}


def distinct(first: str, second: str) -> tuple[str, str]:
    """Make two names differ, as those of files in different folders may not."""
    return (f"{first} 1", f"{second} 2") if first == second else (first, second)


def topic_name(finds: Sequence[str]) -> str:
    """Name a topic after the first of the finds that it is made of."""
    return finds[0] + _AND_RELATED * (len(finds) > 1)


def namesake(name: str) -> str:
    """Return the find that a topic is named after. A study stores only the editable name."""
    return name.removesuffix(_AND_RELATED)


def title_of(file_name: str) -> str:
    """Return a file's name without its endings.

    >>> title_of("u.s.-news.vec.gz"), title_of("good.txt"), title_of("corpus.1990")
    ('u.s.-news', 'good', 'corpus.1990')
    """
    return re.sub(r"(\.[a-z][a-z0-9]{1,4})+$", "", file_name, flags=re.I).strip() or "unnamed"


@dataclass(frozen=True)
class ModelRef:
    name: str  # the user's name for the corpus
    source: str = ""  # "demo:…", "library:…" or "file:…"; none for a model that is not stored
    checksum: str = ""
    counts: str = ""  # the path of a counts file, for a "file:" source


@dataclass(frozen=True)
class YardstickRef:
    """Name a study's yardstick. "auto" gives way to what it picks, once the texts are opened."""

    kind: str = "auto"
    name: str = ""  # these three are for an encoder or a model, as in `ModelRef`
    source: str = ""
    checksum: str = ""

    def __post_init__(self) -> None:
        if self.kind not in ("auto", *KINDS):
            raise SweatError(f"The yardstick must be auto or one of: {', '.join(KINDS)}.")

    @property
    def is_costly(self) -> bool:
        """Tell whether the default tone stands in for this one in a search and the overview."""
        return self.kind in KINDS and KINDS[self.kind].is_costly

    @property
    def model(self) -> ModelRef | None:
        """Return the user's own model, if the yardstick is one."""
        return ModelRef(self.name, self.source, self.checksum) if self.kind == "model" else None


@dataclass(frozen=True)
class Search:
    """Record a search for words on which a column's groups differ, in all units or in half."""

    column: str
    cluster: str
    half: bool
    finds: tuple[str, ...] = ()  # all that it has shown, under any poles or settings


@dataclass(frozen=True, kw_only=True)
class Method:
    """Hold the settings of the test by passages."""

    yardstick: YardstickRef = YardstickRef()
    window: int = WINDOW
    controls: tuple[str, ...] = ()  # columns that are covariates
    searches: tuple[Search, ...] = ()  # all that were made, the latest last
    trend: str = ""  # the column of times
    period: float = 0  # the width of a timeline's periods, in the column's units; 0 to fit it
    framing: Framing = "feeling"  # of the reader's statements
    read_all: bool = False  # or else the reader takes a sample of the mentions

    def __post_init__(self) -> None:
        if not 1 <= self.window <= MAX_WINDOW:
            raise SweatError(f"Set the window to 1 to {MAX_WINDOW} words. The default is {WINDOW}.")
        if not 0 <= self.period < float("inf"):
            raise SweatError("Give the periods a width above 0, or 0 to have one chosen.")
        if self.framing not in get_args(Framing):
            raise SweatError(f"The framing must be one of: {', '.join(get_args(Framing))}.")


@dataclass(frozen=True)
class TextsRef:
    """Name a stored corpus, with how it is grouped, tested by passages and trained into models."""

    name: str
    checksum: str
    grouping: Grouping
    compared: tuple[int, int] = (0, 1)  # of the groups, which are all trained together
    settings: TrainingSettings = field(default_factory=TrainingSettings)
    method: Method = Method()
    # For texts that are not stored: the command line's paths and reading options, as JSON.
    reading: str = ""
    # `checksum` covers the tokens and columns. This tells stored texts apart that share those.
    content: str = ""
    withheld: tuple[str, ...] = ()  # columns whose values the grouping gives by document number

    def __post_init__(self) -> None:
        if len(set(self.compared).intersection(range(len(self.grouping.groups)))) != 2:
            raise SweatError("Choose two different groups to compare.")

    @property
    def names(self) -> tuple[str, str]:
        """Return the names of the compared groups."""
        return self.grouping.names[self.compared[0]], self.grouping.names[self.compared[1]]

    def places_in(self, grouping: Grouping) -> tuple[int | None, ...]:
        """Say where the compared groups stand in another grouping, if they are in it."""
        old, new = self.grouping.groups, grouping.groups
        if self.grouping.column != grouping.column:
            return None, None
        if len(old) == len(new):  # they were edited in their places
            return self.compared

        def place(at: int) -> int | None:
            equals = (there for there, one in enumerate(new) if one == old[at])
            return next(islice(equals, old[:at].count(old[at]), None), None)  # empty ones are equal

        return tuple(map(place, self.compared))

    def regrouped(self, grouping: Grouping) -> Self:
        """Change the grouping, and keep comparing the same two groups wherever they now stand.

        If one is gone, the first or second group takes its place, or the first or last of periods.
        """
        places = self.places_in(grouping)
        ends = 0, len(grouping.groups) - 1 if grouping.ranges else 1
        free = (at for at in ends if at not in places)
        first, second = (next(free) if at is None else at for at in places)
        return replace(self, grouping=grouping, compared=(first, second))

    @property
    def halving(self) -> tuple[str, str]:
        """Return all that decides which half a document is in."""
        return self.checksum, self.grouping.cluster

    @property
    def recipe(self) -> str:
        """Return a digest of all that decides the trained models, which leaves out their names."""
        unnamed = [group.values for group in self.grouping.groups]
        active = tuple(one for one in self.grouping.filters if one.values or one.between)
        grouping = asdict(replace(self.grouping, filters=active)) | {"groups": unnamed}
        said = (replace(one, asks=True) for one in self.grouping.types)
        types = [asdict(one) for one in said if one.column in self.grouping.measured and one.is_set]
        grouping |= {"types": types or None, "finds_cluster": None}
        # What a first study could not hold counts only where it is set, so its models are found.
        grouping = {key: value for key, value in grouping.items() if value is not None}
        parts = self.checksum + self.content, grouping, asdict(self.settings)
        return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()[:16]


@dataclass(frozen=True, kw_only=True)
class Study:
    """Hold all that a user decides: the corpora, topics, poles and settings.

    A pole's candidates are its own words, then those of its side of the lexicon.
    """

    models: tuple[ModelRef, ...] = ()  # two, or none while its texts are not trained
    topics: tuple[Wordset, ...]
    poles: tuple[Wordset, Wordset]
    lexicon: Lexicon | None = None
    filters: Filters = field(default_factory=Filters)
    align: bool = False
    alpha: float = ALPHA
    alternative: Alternative = "two-sided"
    seed: int = 0
    texts: TextsRef | None = None  # with these, the test by passages gives the verdict
    dimensions: tuple[str, ...] = ()  # built-in lexicons, for the overview
    contrasted: tuple[str, ...] = ()  # the names of two topics, for WEAT
    quotations: tuple[str, ...] = ()  # the ids of the mentions that the report quotes

    def __post_init__(self) -> None:
        if len(self.models) != 2 and (self.models or not self.texts):
            raise SweatError("A study compares texts, or two models. Give it one or the other.")
        if not 0 < self.alpha < 1:
            raise SweatError("Alpha must be between 0 and 1. The paper uses 0.01.")
        if self.alternative not in get_args(Alternative):
            raise SweatError(f"The alternative must be one of: {', '.join(get_args(Alternative))}.")
        if self.seed < 0:
            raise SweatError("The seed cannot be negative. Choose 0 or more.")
        if not 1 <= len(self.topics) <= MAX_TOPICS:
            raise SweatError(f"A study needs between 1 and {MAX_TOPICS} topics.")
        for topic in self.topics:
            if not all(0 <= place < MAX_TOKENS for place in topic.left_out):
                raise SweatError("A mention that is left out lies outside any text. Remove it.")
            if not all(0 < len(text.strip()) <= MAX_STATEMENT for _, text in topic.statements):
                raise SweatError(f"A statement needs 1 to {MAX_STATEMENT} characters. Reword it.")
            if len({text.strip() for _, text in topic.statements}) < len(topic.statements):
                raise SweatError("The two statements are the same. Reword one as its opposite.")
            if len(topic.words) > MAX_TOPIC_WORDS:
                raise SweatError(
                    f"“{topic.name}” has {len(topic.words):,} words, and a topic can have "
                    f"{MAX_TOPIC_WORDS}. Keep its most typical words; the paper uses 12."
                )
        for kind, named in ("corpus", self.models), ("topic", self.topics), ("pole", self.poles):
            names = [one.name.strip() for one in named]
            if not all(names):
                raise SweatError(f"Each {kind} needs a name of its own. Give it one.")
            if taken := [name for name in names if names.count(name) > 1]:
                raise SweatError(
                    f"Each {kind} needs a name of its own, and “{taken[0]}” is taken. "
                    "Choose another name."
                )

    @property
    def names(self) -> tuple[str, str]:
        """Return the names of the two corpora that are compared."""
        if self.texts and not self.models:
            return self.texts.names
        return self.models[0].name, self.models[1].name

    @property
    def pole_names(self) -> tuple[str, str]:
        return self.poles[0].name, self.poles[1].name

    def swapped(self) -> Self:
        """Put the models in the other order. A one-sided hypothesis keeps its meaning."""
        alternative = _MIRRORED.get(self.alternative, self.alternative)
        texts = self.texts and replace(self.texts, compared=self.texts.compared[::-1])
        return replace(self, models=self.models[::-1], alternative=alternative, texts=texts)

    def with_models(self, first: ModelRef, second: ModelRef) -> Self:
        """Put the same words on other models. Whether to align them is a new decision."""
        one, other = distinct(first.name, second.name)
        return self.with_corpora((replace(first, name=one), replace(second, name=other)), None)

    def with_corpora(self, models: tuple[ModelRef, ...], texts: TextsRef | None) -> Self:
        """Put the same words on other models or texts, without what held only for the old."""
        study = self._unconfirmed().with_all_mentions()
        return replace(study, models=models, align=False, texts=texts, quotations=())

    def with_texts(self, texts: TextsRef) -> Self:
        """Replace the study's texts, and drop its models unless only names have changed."""
        old = self.texts and (self.texts.recipe, self.texts.compared)
        kept = self.models if old == (texts.recipe, texts.compared) else ()
        models = (replace(one, name=name) for one, name in zip(kept, texts.names, strict=False))
        before = self.texts and self.texts.places_in(texts.grouping)
        is_turned = before and before[::-1] == texts.compared
        study = self.swapped() if is_turned else self  # so that a hypothesis keeps its meaning
        if before and {*before} != {*texts.compared}:  # it was about another pair
            study = replace(study, alternative="two-sided")
        if self.texts and self.texts.halving != texts.halving:
            study = study._unconfirmed()
        if self.texts and self.texts.checksum != texts.checksum:  # so the places have moved
            study = study.with_all_mentions()
        return replace(study, models=tuple(models), align=False, texts=texts)

    def _unconfirmed(self) -> Self:
        """Mark searched topics as unconfirmed, since a search may have seen both new halves."""
        topics = (replace(one, searched="all") if one.searched else one for one in self.topics)
        return replace(self, topics=tuple(topics))

    def with_all_mentions(self) -> Self:
        topics = (replace(one, left_out=frozenset()) for one in self.topics)
        return replace(self, topics=tuple(topics))

    def with_searches_of(self, other: "Study") -> Self:
        """Take over another study's searches, since what a search has shown cannot be undone.

        Those are halved anew, so a search of one half has then seen part of both.
        """
        if not ((own := self.texts) and (theirs := other.texts)):
            return self
        is_same = own.checksum == theirs.checksum or own.content == theirs.content
        searches = (replace(one, half=one.half and is_same) for one in other.method.searches)
        return self.with_method(searches=tuple(searches))

    @property
    def method(self) -> Method:
        return self.texts.method if self.texts else Method()

    def with_method(self, **changes: Any) -> Self:
        if not self.texts:
            raise SweatError("This study has no texts any more, so nothing was changed.")
        return replace(self, texts=replace(self.texts, method=replace(self.method, **changes)))

    def with_name(self, side: int, name: str) -> Self:
        first, second = self.models
        named = replace(self.models[side], name=name.strip())
        return replace(self, models=(first, named) if side else (named, second))

    def with_filters(self, **changes: Any) -> Self:
        return replace(self, filters=replace(self.filters, **changes))

    def shown_name(self, topic: Wordset, entry: str = "") -> str:
        """Return the name to show for a topic: the user's, or else ``entry`` or its first word."""
        stem = topic.name.rstrip("0123456789 ")
        if not topic.words:
            return stem if stem in UNNAMED else topic.name
        entry, find = entry or topic.words[0], namesake(topic.name)
        is_found = topic.searched and any(find in one.finds for one in self.method.searches)
        return entry if stem in UNNAMED or (is_found and find != entry) else topic.name

    @property
    def topic_labels(self) -> dict[str, str]:
        """Map each topic's stored name to what a list of choices calls it. No two are the same."""
        labels: dict[str, str] = {}
        for topic in self.topics:
            shown = self.shown_name(topic)
            tries = chain([shown], (f"{shown} ({number})" for number in count(2)))
            labels[topic.name] = next(one for one in tries if one not in labels.values())
        return labels

    def plus_topic(self, topic: Wordset) -> Self:
        """Add a topic, numbering it if its name is taken."""
        taken = {one.name for one in self.topics}
        names = chain([topic.name], (f"{topic.name} {number}" for number in count(2)))
        free = next(name for name in names if name not in taken)
        return replace(self, topics=(*self.topics, self._marked(replace(topic, name=free), ())))

    def with_topic(self, index: int, topic: Wordset) -> Self:
        topic = self._marked(topic, self.topics[index].words)
        return replace(self, topics=(*self.topics[:index], topic, *self.topics[index + 1 :]))

    def _marked(self, topic: Wordset, before: tuple[str, ...]) -> Wordset:
        """Mark a topic as found by search if it gains, even by typing, a word so found."""
        new = [entry for entry in topic.words if entry not in before]
        finders = [
            search
            for search in self.method.searches
            if any(stands_for(entry, find) for entry in new for find in search.finds)
        ]
        if not finders or topic.searched == "all":
            return topic
        is_unseen = self.can_confirm and all(one in self.own_searches for one in finders)
        return replace(topic, searched="half" if is_unseen else "all")

    @property
    def own_searches(self) -> list[Search]:
        """List the searches that were made on the present groups' column, in any units."""
        column = self.texts and self.texts.grouping.column
        return [one for one in self.method.searches if one.column == column]

    @property
    def can_confirm(self) -> bool:
        """Tell whether no search of these groups has seen the second half of the units."""
        cluster = self.texts and self.texts.grouping.cluster
        return all(one.half and one.cluster == cluster for one in self.own_searches)

    def without_topic(self, index: int) -> Self:
        return replace(self, topics=(*self.topics[:index], *self.topics[index + 1 :]))

    def with_pole(self, index: int, pole: Wordset) -> Self:
        return replace(self, poles=(self.poles[0], pole) if index else (pole, self.poles[1]))

    def with_lexicon(self, lexicon: Lexicon | None) -> Self:
        """Change the lexicon, and forget which of the old one's words were kept or left out.

        Poles keep the user's own words and, with those, any names that the user gave them.
        """
        a, b = self.poles
        if lexicon != self.lexicon:
            a, b = a.without_lexicon_choices(), b.without_lexicon_choices()
        if lexicon:
            has_words = bool(a.words or b.words)
            a, b = (
                pole if has_words and self._is_own_name(pole.name) else replace(pole, name=new.name)
                for pole, new in zip((a, b), lexicon.poles, strict=True)
            )
        return replace(self, lexicon=lexicon, poles=(a, b))

    def _is_own_name(self, name: str) -> bool:
        """Tell whether the user chose a pole's name, which may instead be left from a lexicon."""
        left = (one for one in dimensions() if self.pole_names == tuple(p.name for p in one.poles))
        lexicons = filter(None, (*left, built_in(EVALUATIVE), self.lexicon))
        return name not in {"A", "B", *(pole.name for one in lexicons for pole in one.poles)}
