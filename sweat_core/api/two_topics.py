"""Run WEAT, the test from which the paper's derives, on one model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import get_args

from sweat_core.api.arguments import whole, wordset
from sweat_core.api.paper import NAMES, Dropped
from sweat_core.errors import SweatError
from sweat_core.formats.models.in_memory import as_embedding
from sweat_core.models.collapse import Health, health
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.paper.prose import reasons
from sweat_core.reporting.doubt import FEW_POLE_WORDS
from sweat_core.reporting.word_status import MUCH_LOST, other_spelling, why_empty
from sweat_core.stats.permutation import Alternative
from sweat_core.stats.score import Vectors
from sweat_core.stats.weat import measure_weat
from sweat_core.study.value import MAX_TOPIC_WORDS
from sweat_core.wording import counted, listing
from sweat_core.words.refinement import NO_FILTERS, Screened, Status, screen, set_aside_ambiguous

_SETS = {"topic_1": "topic 1", "topic_2": "topic 2", "pole_a": "pole A", "pole_b": "pole B"}


@dataclass(frozen=True, kw_only=True)
class WeatResult:
    """Hold the test of two topics against each other, as `weat` gives it. No number is rounded.

    Attributes
    ----------
    difference : float
        The first topic's mean association, minus the second's. Above 0, the first is nearer pole A.
    effect_size : float or None
        The difference over the sample SD of all the associations. None where they do not vary.
    p_value : float
        The share of splits of all topic words, into these two sizes, that differ at least as much.
    exact : bool
        False if the splits were sampled. Up to 40 topic words in all, they never are.
    topic_1, topic_2, pole_a, pole_b : tuple of str
        The words that were used, as you spelled them.
    associations : dict
        For each topic word, its mean cosine to pole A minus that to pole B.
    dropped : tuple
        Each other word's ``word``, ``set`` (such as "topic_1" or "pole_a") and ``reason``.
    warnings : tuple of str
        What a reader should know before believing the numbers, the gravest first.

    Examples
    --------
    >>> model = Embedding(["rose", "wasp", "good", "bad"], [[1, 0], [0, 1], [1, 0], [0, 1]])
    >>> result = weat(model, ["rose", "tulip"], ["wasp"], ["good"], ["bad"])
    >>> result.associations
    {'rose': 1.0, 'wasp': -1.0}
    >>> result.dropped
    (Dropped(word='tulip', set='topic_1', reason='missing from the model'),)
    """

    difference: float
    effect_size: float | None
    p_value: float
    exact: bool
    topic_1: tuple[str, ...] = field(repr=False)
    topic_2: tuple[str, ...] = field(repr=False)
    pole_a: tuple[str, ...] = field(repr=False)
    pole_b: tuple[str, ...] = field(repr=False)
    associations: dict[str, float] = field(repr=False)
    dropped: tuple[Dropped, ...] = field(repr=False)
    warnings: tuple[str, ...]


def weat(
    model: Embedding,
    topic_1: Iterable[str],
    topic_2: Iterable[str],
    pole_a: Iterable[str],
    pole_b: Iterable[str],
    *,
    alternative: Alternative = "two-sided",
    seed: int = 0,
) -> WeatResult:
    """Test whether two topics lie differently between two poles (Caliskan et al. 2017).

    A word that the model lacks is left out, as is one that is in two of the lists. A word is
    looked up as given, then ignoring case.

    Parameters
    ----------
    model : Embedding, or gensim's KeyedVectors
    topic_1, topic_2 : iterable of str
        Up to 500 words each. They may differ in length.
    pole_a, pole_b : iterable of str
        Two opposed lists of words.
    alternative : "two-sided", "greater" or "less"
        "greater", which Caliskan et al. report, is that ``topic_1`` is the nearer to ``pole_a``.
    seed : int
        It matters only where p is sampled.

    Returns
    -------
    WeatResult

    Raises
    ------
    SweatError
        If a list has no word left or holds anything but strings, or an option is out of range.

    Examples
    --------
    >>> words = ["rose", "lily", "wasp", "flea", "good", "bad"]
    >>> model = Embedding(words, [[1, 0], [4, 3], [3, 4], [0, 1], [1, 0], [0, 1]])
    >>> result = weat(model, ["rose", "lily"], ["wasp", "flea"], ["good"], ["bad"])
    >>> round(result.difference, 3), round(result.effect_size, 3), round(result.p_value, 3)
    (1.2, 1.441, 0.333)
    """
    if alternative not in get_args(Alternative):
        raise SweatError(f"The alternative must be one of: {', '.join(get_args(Alternative))}.")
    if (seed := whole("seed", seed)) < 0:
        raise SweatError("The seed cannot be negative. Choose 0 or more.")
    model = as_embedding(model)
    pair = Pair(model, model)  # so that words are matched just as `sweat` matches them
    wordsets = map(wordset, _SETS.values(), (topic_1, topic_2, pole_a, pole_b))
    sets = set_aside_ambiguous([screen(pair, wordset, NO_FILTERS) for wordset in wordsets])
    for one in sets[:2]:
        if len(one.kept) > MAX_TOPIC_WORDS:
            raise SweatError(
                f"“{one.wordset.name}” has {len(one.kept):,} words, and a topic can have "
                f"{MAX_TOPIC_WORDS}. Keep its most typical words."
            )
    for one in sets:
        if not one.kept:
            raise SweatError(str(why_empty(one, "list", "the model has")))
    *topics, a, b = (model.unit(one.forms(0)) for one in sets)
    first, second = (Vectors(topic, a, b).associations() for topic in topics)
    statistics = measure_weat(first, second, alternative=alternative, seed=seed)
    values = [*first.tolist(), *second.tolist()]
    return WeatResult(
        difference=statistics.difference,
        effect_size=statistics.effect_size,
        p_value=statistics.p_value,
        exact=statistics.exact,
        **{role: one.words for role, one in zip(_SETS, sets, strict=True)},
        associations=dict(zip(sets[0].words + sets[1].words, values, strict=True)),
        dropped=tuple(_dropped(sets, pair)),
        warnings=tuple(_warnings(sets, model)),
    )


def _dropped(sets: list[Screened], pair: Pair) -> Iterator[Dropped]:
    for role, one in zip(_SETS, sets, strict=True):
        for candidate, why in reasons(one, pair, NAMES):
            if candidate.status is Status.AMBIGUOUS:
                why = why._replace(detail="it is in two of the lists")
            elif candidate.status is Status.MISSING:
                why = why._replace(summary="missing from the model")
            if not candidate.kept:
                yield Dropped(candidate.word, role, str(why))


def _warnings(sets: list[Screened], model: Embedding) -> Iterator[str]:
    if health(model) is not Health.SOUND:
        yield (
            "The model's words point much the same way, as after too little training, which can "
            "turn a result the wrong way. Train it for longer."
        )
    for one in sets:
        name = f"“{one.wordset.name}”"
        if len(one.kept) < (least := FEW_POLE_WORDS):
            yield f"{name} has only {counted(len(one.kept), 'word')}. Give at least {least}."
        lost = [c.word for c in one.candidates if c.status not in (Status.KEPT, Status.REPEATED)]
        if len(lost) > MUCH_LOST * len(one.candidates):
            yield f"{name} lost {listing(lost)}. Check that the rest still mean what you intend."
        for candidate in one.kept:
            if other := other_spelling(candidate):
                yield f"“{candidate.word}” was matched to {other}. Check that it is the same word."
