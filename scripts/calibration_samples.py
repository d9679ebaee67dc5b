"""Draw samples of real texts, their topics and their random groups, for the test by passages."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from scripts.build_demos import film_reviews
from scripts.calibration_corpora import CORPORA, PANNED, PRAISED
from scripts.calibration_sizes import ALPHA, FILM_TOPICS, TYPED_POLES
from sweat_core.bundled.presets import evaluative_lexicon
from sweat_core.bundled.samples import addresses
from sweat_core.corpus.columns import Column
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.grouping import Grouping, GroupOf
from sweat_core.corpus.texts import Texts, gather
from sweat_core.corpus.tokens import tokenize
from sweat_core.encoder.library import fetch_encoder
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.passages.basis import Passages
from sweat_core.study.value import Study, TextsRef
from sweat_core.words.wordsets import Lexicon, Wordset
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.grades import grades_of, grammar_of
from sweat_core.yardsticks.interface import Yardstick
from sweat_core.yardsticks.vectors import automatic, from_encoder, own_yardstick
from sweat_core.yardsticks.words import POLES

Groups = NDArray[np.intp]  # for each document; -1 leaves it out
Topics = Sequence[Sequence[str]]

YARDSTICKS = "graded", "poles", "own", "general"
_OUTCOMES = "difference", "units", "headline", "claim", "copied"
# What praised reviews should be warmer about. Model-labelled, and fixed before any result was seen.
_ASPECTS = {
    "films": FILM_TOPICS,
    "snippets": FILM_TOPICS,
    "electronics": [
        "sound audio volume bass speakers speaker headphones music",
        "price cost money dollars purchase value paid",
        "install installation setup software instructions manual driver drivers",
        "product unit device item model design",
    ],
    "airline tweets": [
        "crew staff agent agents attendant attendants pilot employees",
        "service customer support response",
        "flight flights plane trip flying",
        "bag bags luggage baggage seat seats",
    ],
    "Chinese reviews": [
        "服务 服务员 前台 态度 员工",
        "房间 设施 卫生间 床 装修 环境",
        "内容 故事 作者 文字 情节",
        "屏幕 键盘 电池 系统 性能 外观",
    ],
    "French books": [
        "histoire intrigue récit scénario fin dénouement",
        "personnage personnages héros héroïne",
        "style écriture plume phrases dialogues langue",
        "auteur auteure écrivain romancier",
    ],
    "Dutch books": [
        "verhaal verhaallijn plot einde verhalen",
        "personage personages karakters hoofdpersoon hoofdpersonen",
        "stijl schrijfstijl geschreven taal taalgebruik zinnen",
        "schrijver schrijfster auteur",
    ],
}


class Source(NamedTuple):
    """Hold a corpus, whose table has ``text`` and may have ``label``, ``author`` and more."""

    table: pd.DataFrame
    language: str
    aspects: Topics


@cache
def source(name: str, folder: Path) -> Source:
    if name == "addresses":
        rows = ({"text": one.text, **(one.cells or {})} for one in addresses())
        return Source(pd.DataFrame(rows), "en", ())
    aspects = [words.split() for words in _ASPECTS.get(name, ())]
    if name in CORPORA:
        load, language = CORPORA[name]
        return Source(load(folder), language, aspects)
    reviews = film_reviews({"films": "imdb", "snippets": "rotten_tomatoes"}[name])
    labelled = [(one.text, PRAISED if "Praised" in one.group else PANNED) for one in reviews]
    return Source(pd.DataFrame(labelled, columns=["text", "label"]), "en", aspects)


def balanced(table: pd.DataFrame, documents: int, rng: Generator) -> pd.DataFrame:
    """Draw distinct texts, half of them praised and half panned."""
    return table.drop_duplicates("text").groupby("label").sample(documents // 2, random_state=rng)


def of_tokens(table: pd.DataFrame, tokens: int, rng: Generator) -> pd.DataFrame:
    shuffled, size = table.sample(frac=1, random_state=rng), 0
    for count, text in enumerate(shuffled.text):
        if size >= tokens:
            return shuffled[:count]
        size += len(tokenize(text))
    return shuffled


def of_clusters(
    table: pd.DataFrame, column: str, clusters: int, each: int, rng: Generator
) -> pd.DataFrame:
    """Draw clusters, which keep their unequal sizes, with ``each`` documents on average."""
    chosen = table[table[column].isin(rng.choice(table[column].unique(), clusters, replace=False))]
    return chosen.sample(min(clusters * each, len(chosen)), random_state=rng)


def dealt(lots: ArrayLike, shares: Sequence[int], rng: Generator) -> Groups:
    """Deal random groups of these relative sizes. Documents with the same lot stay together."""
    codes, distinct = pd.factorize(np.asarray(lots))
    ends = np.cumsum(shares) * len(distinct) / sum(shares)
    return np.searchsorted(ends, rng.permutation(len(distinct)), side="right")[codes]


@dataclass(frozen=True, eq=False)
class Sample:
    """Hold texts that are read once.

    No yardstick knows of any groups, so each serves all splits.
    """

    table: pd.DataFrame
    language: str = "en"
    cluster: str = ""

    @cached_property
    def texts(self) -> Texts:
        texts = gather((Document(text, "") for text in self.table.text), language=self.language)
        columns = {name: _column(self.table[name]) for name in self.table.columns.drop("text")}
        return replace(texts, columns=columns)

    @cached_property
    def labels(self) -> Groups:
        """Number the groups: 0 for a praised text, and 1 for a panned one."""
        return np.where(self.table.label == PANNED, 1, 0)

    @cached_property
    def lexicon(self) -> Lexicon:
        lexicon = evaluative_lexicon(self.language)
        assert lexicon
        return lexicon

    @cached_property
    def _general(self) -> Yardstick:
        return from_encoder(self.texts.prepared, fetch_encoder())

    def yardstick(self, kind: str) -> Yardstick:
        if kind == "general":
            return self._general
        if kind == "graded":
            return GRADED
        is_own = kind == "own" and automatic(self.texts.prepared) == "own"
        return own_yardstick(self.texts.prepared) if is_own else POLES

    def neighbourhoods(self, rng: Generator, sizes: Sequence[int] = (12, 3) * 5) -> Topics:
        """Draw words of frequency ranks 50 to 1,000 with their neighbours, none a pole's."""
        own, words = own_yardstick(self.texts.prepared), self.texts.prepared.corpus.words
        poles = {word for pole in (*self.lexicon.poles, *TYPED_POLES) for word in pole.words}
        free = np.array(
            [i for i, row in enumerate(own.vectors.rows[:1000]) if words[row] not in poles]
        )[50:]
        vectors, rows = own.vectors.matrix[free], own.vectors.rows[free]
        nearest = (np.argsort(-vectors @ rng.choice(vectors))[:size] for size in sizes)
        return [[words[row] for row in rows[some]] for some in nearest]

    def random_topics(self, rng: Generator, count: int) -> Topics:
        """Draw topics of four unrelated words of frequency ranks 50 to 1,000, none a pole's."""
        poles = {word for pole in self.lexicon.poles for word in pole.words}
        free = [word for word in self.texts.prepared.corpus.words[50:1000] if word not in poles]
        return [rng.choice(free, 4, replace=False).tolist() for _ in range(count)]

    def opened(
        self,
        kind: str,
        groups: Groups,
        topics: Topics,
        *,
        typed: bool = False,
        columns: Mapping[str, ArrayLike] | None = None,
        **method: Any,
    ) -> tuple[Passages, Study]:
        """Build a study with the default poles or the sixteen typed ones, and any more columns."""
        more = {name: _column(one) for name, one in {"group": groups, **(columns or {})}.items()}
        texts = replace(self.texts, columns=self.texts.columns | more)
        grouping = Grouping(cluster=self.cluster)
        if groups.any():
            named = tuple(GroupOf((str(group),)) for group in range(groups.max() + 1))
            grouping = replace(grouping, column="group", groups=named)
        study = Study(
            texts=TextsRef("Sample", "", grouping),
            topics=tuple(Wordset(str(i), tuple(words)) for i, words in enumerate(topics)),
            poles=TYPED_POLES if typed else (Wordset("A"), Wordset("B")),
            lexicon=None if typed else self.lexicon,
            alpha=ALPHA,
        )
        study = study.with_filters(language=self.language)
        return Passages(texts, self.yardstick(kind)), study.with_method(**method)

    def compared(
        self, kind: str, groups: Groups, topics: Topics, **options: Any
    ) -> list[PassageFinding]:
        return compare(*self.opened(kind, groups, topics, **options))

    def planted(self, leanings: ArrayLike, uses: int, rng: Generator) -> tuple[Self, Topics]:
        """Plant a made-up topic for each row of ``leanings``, which has a number a document.

        A use falls at a random place. With the leaning's size for a chance, it falls within three
        words of one of a pole instead: of pole A, if the leaning is positive. No word is taken
        away, so a group's general tone stays as it was.
        """
        prepared, rows = self.texts.prepared, np.asarray(leanings)
        tokens = np.array(prepared.corpus.words, object)[prepared.corpus.tokens]
        document = np.arange(len(self.table)).repeat(np.diff(prepared.ends))
        of_poles = [pd.Series(tokens).isin(pole.words).to_numpy() for pole in self.lexicon.poles]
        names = [f"zz{chr(ord('a') + number)}" for number in range(len(rows))]
        for name, row in zip(names, rows, strict=True):
            leaning = row[document]
            chances = 1 - abs(leaning)
            for sign, of_pole in zip((1, -1), of_poles, strict=True):
                chances += np.maximum(sign * leaning, 0) * of_pole / of_pole.mean()
            drawn = rng.choice(len(tokens), uses, p=chances / chances.sum())
            ends = prepared.ends[document[drawn]], prepared.ends[document[drawn] + 1] - 1
            np.add.at(tokens, (drawn + rng.integers(-3, 3, uses)).clip(*ends), f" {name}")
        return self._rewritten(tokens), [[name] for name in names]

    def respelled(
        self, documents: NDArray[np.bool_], share: float, topics: Topics, rng: Generator
    ) -> Self:
        """Let these documents spell a share of all words another way, with the same meaning."""
        prepared, poles = self.texts.prepared, [pole.words for pole in self.lexicon.poles]
        entries = chain(grades_of(self.language), *grammar_of(self.language))
        poles.append(tuple(" ".join(entries).split()))
        words = pd.Series(prepared.corpus.words, dtype=object)
        changed = (rng.random(len(words)) < share) & ~words.isin(set().union(*topics, *poles))
        spellings = np.array([words, words.mask(changed, words + "q")])
        tokens = spellings[documents.repeat(np.diff(prepared.ends)) * 1, prepared.corpus.tokens]
        return self._rewritten(tokens)

    def _rewritten(self, tokens: NDArray[np.object_]) -> Self:
        tokens = np.array(["", ", ", "! "], object)[self.texts.prepared.breaks] + tokens
        texts = [" ".join(part) for part in np.split(tokens, self.texts.prepared.ends[1:-1])]
        return replace(self, table=self.table.assign(text=texts))


def by_yardstick(rows: Sequence[Mapping[str, object]]) -> Iterator[tuple[str, pd.DataFrame]]:
    trials = pd.DataFrame(rows).set_index("sample")
    return ((kind, trials[trials.kind == kind]) for kind in trials.kind.unique())


def outcomes(findings: Sequence[PassageFinding]) -> Iterator[dict[str, float]]:
    """Give for each topic the sign of what is found: 0 for nothing, and NaN if it was not tested.

    ``headline`` is a difference without a doubt, ``claim`` one that the verdict ties to the topic,
    and ``copied`` one that is put down to copies.
    """
    for finding in findings:
        if not (finding.statistics and finding.measured):
            yield dict.fromkeys(_OUTCOMES, np.nan)
            continue
        gap = finding.statistics.gap
        codes = {doubt.code for doubt in finding.doubts} if gap.difference.side else set()
        yield {
            "difference": gap.difference.side,
            "units": min(group.comparable for group in finding.measured.groups),
            "headline": 0 if codes else gap.difference.side,
            "claim": gap.difference.side * finding.verdict.claims_topic,
            "copied": "copied_passages" in codes,
        }


def _column(cells: ArrayLike) -> Column:
    codes, values = pd.factorize(np.asarray(cells))
    return Column(tuple(map(str, values)), codes.astype(np.int32))
