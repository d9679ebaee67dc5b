"""Search a study's texts for the words on which its groups differ, and make topics of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.design import Design
from sweat_core.passages.one_sided import OneSided, one_sided_words
from sweat_core.passages.search import Scanned, common_terms, scan
from sweat_core.passages.term_clusters import term_clusters
from sweat_core.study.value import Search, Study, topic_name
from sweat_core.words.refinement import Screened, set_aside_ambiguous
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.interface import Scorer
from sweat_core.yardsticks.selection import selected

Word = Scanned | OneSided


@dataclass(frozen=True, eq=False)
class Discovery:
    study: Study = field(repr=False)
    passages: Passages = field(repr=False)
    design: Design = field(repr=False)  # of the documents that were searched
    poles: list[Screened] = field(repr=False)
    half: bool
    words: list[Scanned] = field(repr=False)  # all that were tested, the strongest first

    @cached_property
    def finds(self) -> list[Scanned]:
        return [one for one in self.words if one.is_find]

    @property
    def one_sided(self) -> list[OneSided]:
        """Find the words that one group alone uses."""
        poles = frozenset(term for pole in self.poles for term in pole.forms(0))
        return _one_sided(self.passages.prepared, self.design, poles, self.study.filters.language)

    @cached_property
    def term_clusters(self) -> list[list[Scanned]]:
        """Gather the finds into clusters of related terms."""
        return term_clusters(self.passages.counted, self.finds)

    @property
    def is_recorded(self) -> bool:
        """Tell whether the study records all these finds, so that a typed one keeps its mark."""
        search = last_search(self.study)
        return search is not None and {one.term for one in self.finds} <= set(search.finds)

    def topic(self, words: Sequence[Word]) -> Wordset:
        terms = tuple(one.term for one in words)
        is_confirmable = self.half and self.study.can_confirm
        return Wordset(
            topic_name(terms),
            terms,
            searched="half" if is_confirmable else "all",
        )

    def finding(self, word: Word) -> PassageFinding:
        """Test a word on the documents that were searched, so that no other is given away."""
        alone = _comparing(replace(self.study, topics=(Wordset(word.term, (word.term,)),)), word)
        return compare(self.passages, alone, self.design)[0]


def discover(passages: Passages, study: Study, *, half: bool = False) -> Discovery:
    """Search a study's texts for the words on which its groups differ.

    The study's topics play no part, and every test is two-sided.
    """
    passages = passages.quick.within(study)
    design, typed = passages.design(study), passages.poles(study)
    if not study.texts or len(design.names) < 2:
        raise SweatError("A search needs groups. Choose the column that says which a text is in.")
    poles = set_aside_ambiguous(typed)
    if empty := [pole.wordset.name for pole in poles if not pole.kept]:
        raise SweatError(
            f"The pole “{empty[0]}” has no word of its own in these texts. Add words that they use."
        )
    words = _scanned(
        passages.prepared,
        passages.scorer(poles[0], poles[1], study),
        design,
        half,
        frozenset(term for pole in typed for term in pole.forms(0)),
        study.filters.language,
        study.texts.compared if len(design.names) == 2 else None,
    )
    return Discovery(study, passages, design.halves[0] if half else design, poles, half, words)


@cached_while_alive(maxsize=4)
def _scanned(
    prepared: Prepared,
    scorer: Scorer,
    whole: Design,
    half: bool,
    poles: frozenset[str],
    language: str,
    pair: tuple[int, int] | None,
) -> list[Scanned]:
    design = whole.halves[0] if half else whole
    terms = common_terms(prepared, selected(prepared, whole.documents), design, poles, language)
    return scan(prepared, scorer, design, terms, pair)


_one_sided = cached_while_alive(maxsize=4)(one_sided_words)


def with_find(study: Study, topic: Wordset, strongest: Word) -> Study:
    """Add a topic made from a find to the study, and compare the two groups that differ on it."""
    if search := last_search(study):  # the user may choose a word that fell short
        study = _recording(study, search, topic.words)
    filled = tuple(one for one in study.topics if one.words)
    added = replace(study, topics=filled).plus_topic(topic) if filled else None
    return _comparing(added or replace(study, topics=(topic,)), strongest)


def _comparing(study: Study, word: Word) -> Study:
    if not study.texts or set(study.texts.compared) == set(word.pair):
        return study
    return study.with_texts(replace(study.texts, compared=word.pair))


def with_search(passages: Passages, study: Study, *, half: bool) -> Study:
    """Run a search, and return the study with a record of it."""
    finds = [one.term for one in discover(passages, study, half=half).finds]
    assert study.texts
    grouping = study.texts.grouping
    return _recording(study, Search(grouping.column, grouping.cluster, half), finds)


def _recording(study: Study, made: Search, finds: Sequence[str]) -> Study:
    """Record a search in place of any earlier one of the same kind, whose finds it keeps."""
    same = [one for one in study.method.searches if replace(one, finds=made.finds) == made]
    others = (one for one in study.method.searches if one not in same)
    found = tuple(sorted({*finds, *(find for one in same for find in one.finds)}))
    return study.with_method(searches=(*others, replace(made, finds=found)))


def last_search(study: Study) -> Search | None:
    """Give the latest search with the present groups and units."""
    cluster = study.texts and study.texts.grouping.cluster
    own = [one for one in study.own_searches if one.cluster == cluster]
    return own[-1] if own else None
