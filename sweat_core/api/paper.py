"""Run the paper's test on two models."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Self, cast

from sweat_core.api.arguments import embeddings, model_names, real, whole, wordset
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.word_status import Reason
from sweat_core.run import GivenModels, run_study
from sweat_core.stats.permutation import Alternative
from sweat_core.stats.verdict import ALPHA
from sweat_core.study.value import ModelRef, Study
from sweat_core.words.refinement import NO_FILTERS, Candidate, Screened, Status
from sweat_core.workspace.folder import Workspace, home

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

NAMES = ("model 1", "model 2")


class Why(str):
    """Say why a word was dropped, as a string that also carries the word's status."""

    status: Status
    withheld: str  # the same reason, without the other words of the texts that it names


class Dropped(NamedTuple):
    """Hold a word that was not used, with its set and the reason."""

    word: str
    set: str  # "topic", "pole_a" or "pole_b"
    reason: str


@dataclass(frozen=True, kw_only=True)
class Result:
    """Hold one topic's test, as `sweat` gives it. No number is rounded.

    Attributes
    ----------
    name : str
        The topic's name.
    score : float
        The sum of the topic's associations in the first model, minus that in the second. Above 0,
        the topic is nearer pole A in the first.
    effect_size : float or None
        d = (mean1 - mean2) / sqrt((var1 + var2) / 2), with population variances. None where the
        associations do not vary.
    p_value : float
        The share of splits of all associations into two halves that score at least as extremely.
    exact : bool
        False if the splits were sampled, as they are past 20 topic words.
    holm_p : float or None
        p adjusted for the other topics of a study. None if there are none, as from `sweat`.
    verdict : str
        What the dashboard says: "polarization", "difference", "general difference",
        "no difference detected" or "inconclusive".
    doubts : list of str
        Codes such as "few_pole_words". They say why the verdict is inconclusive.
    topic, pole_a, pole_b : tuple of str
        The words that were used, as you spelled them.
    associations : dict
        For each topic word, in each model, its mean cosine to pole A minus that to pole B.
    dropped : tuple
        Each other word's ``word``, ``set`` ("topic", "pole_a" or "pole_b") and ``reason``.
    warnings : tuple of str
        What a reader should know before believing the numbers, the gravest first.

    Examples
    --------
    >>> words = ["tax", "duty", "good", "bad"]
    >>> left = Embedding(words, [[4, 3], [1, 0], [1, 0], [0, 1]])
    >>> right = Embedding(words, [[3, 4], [0, 1], [1, 0], [0, 1]])
    >>> result = sweat(left, right, ["tax", "duty", "levy"], ["good"], ["bad"])
    >>> result.topic, result.associations["duty"]
    (('tax', 'duty'), (1.0, -1.0))
    >>> result.dropped
    (Dropped(word='levy', set='topic', reason='missing from both models'),)
    >>> result.doubts
    ['few_pole_words', 'few_topic_words']
    """

    name: str
    score: float
    effect_size: float | None
    p_value: float
    exact: bool
    holm_p: float | None
    verdict: str
    doubts: list[str] = field(default_factory=list)
    topic: tuple[str, ...] = field(repr=False)
    pole_a: tuple[str, ...] = field(repr=False)
    pole_b: tuple[str, ...] = field(repr=False)
    associations: dict[str, tuple[float, float]] = field(repr=False)
    dropped: tuple[Dropped, ...] = field(repr=False)
    warnings: tuple[str, ...]
    _finding: PaperFinding = field(repr=False, compare=False)

    @classmethod
    def _of(cls, finding: PaperFinding) -> Self:
        statistics = finding.observed
        sets = dict(zip(("topic", "pole_a", "pole_b"), finding.sets, strict=True))
        values = map(tuple, statistics.associations.T.tolist())
        return cls(
            name=finding.name,
            score=statistics.score,
            effect_size=statistics.effect_size,
            p_value=statistics.p_value,
            exact=statistics.exact,
            holm_p=finding.holm_p,
            verdict=finding.verdict.value,
            doubts=[doubt.code for doubt in finding.doubts],
            topic=finding.topic.words,
            pole_a=finding.pole_a.words,
            pole_b=finding.pole_b.words,
            associations=dict(zip(finding.topic.words, values, strict=True)),
            dropped=dropped_from(sets, finding.reasons),
            warnings=tuple(map(str, finding.warnings)),
            _finding=finding,
        )

    def bars(self) -> "Figure":
        """Draw the paper's cumulative bars: a bar a model, and a segment a topic word.

        Returns
        -------
        plotly.graph_objects.Figure
            A new one each time. The score is the distance between its two dots. Its axis adapts
            to the result, so do not compare bars between topics.

        Examples
        --------
        >>> words = ["tax", "duty", "good", "bad"]
        >>> left = Embedding(words, [[4, 3], [1, 0], [1, 0], [0, 1]])
        >>> right = Embedding(words, [[3, 4], [0, 1], [1, 0], [0, 1]])
        >>> result = sweat(left, right, ["tax", "duty"], ["good"], ["bad"])
        >>> figure = result.bars().update_layout(title="Taxes")  # then figure.show()
        >>> [round(total, 3) for total in figure.data[-1].x]
        [1.2, -1.2]
        """
        return editable(self._finding.bars())

    def boxes(self) -> "Figure":
        """Draw the paper's boxes: each topic word's cosines to both poles, in each model.

        Returns
        -------
        plotly.graph_objects.Figure
            A new one each time. Past 6,000 points it draws only each box's most extreme ones;
            the boxes and their means still use them all.

        Examples
        --------
        >>> words = ["tax", "duty", "good", "bad"]
        >>> left = Embedding(words, [[4, 3], [1, 0], [1, 0], [0, 1]])
        >>> right = Embedding(words, [[3, 4], [0, 1], [1, 0], [0, 1]])
        >>> result = sweat(left, right, ["tax", "duty"], ["good"], ["bad"])
        >>> list(result.boxes().layout.yaxis.ticktext)
        ['tax', 'duty']
        """
        return editable(self._finding.boxes())


def sweat(
    model1: Embedding,
    model2: Embedding,
    topic: Iterable[str],
    pole_a: Iterable[str],
    pole_b: Iterable[str],
    *,
    alternative: Alternative = "two-sided",
    alpha: float = ALPHA,
    seed: int = 0,
    names: tuple[str, str] = NAMES,
) -> Result:
    """Test whether a topic lies differently between two poles in two models (Bianchi et al. 2021).

    The words are not filtered; see `refine`. One that either model lacks is left out, as is one
    that is in two of the lists. A word is looked up as given, then ignoring case.

    Parameters
    ----------
    model1, model2 : Embedding, or gensim's KeyedVectors
        They need not be aligned, since every cosine is taken inside one of them.
    topic : iterable of str
        Up to 500 words. With fewer than five, a two-sided p cannot reach 0.01. A Series or a
        DataFrame of one column works too, here and for the poles.
    pole_a, pole_b : iterable of str
        Two opposed lists of words, which may differ in length.
    alternative : "two-sided", "greater" or "less"
        "greater" is the hypothesis that the topic is nearer ``pole_a`` in ``model1``.
    alpha : float
        The verdict's threshold for p.
    seed : int
        It matters only past 20 topic words, where p is sampled.
    names : pair of str
        What sentences and charts call the models.

    Returns
    -------
    Result

    Raises
    ------
    SweatError
        If a list has no word left or holds anything but strings, or an option is out of range.

    Examples
    --------
    In ``left``, “tax” has a cosine of 0.8 to “good” and 0.6 to “bad”: an association of 0.2. With
    “duty”, the score is (0.2 + 1) - (-0.2 - 1). Two of the six splits score as extremely.

    >>> words = ["tax", "duty", "good", "bad"]
    >>> left = Embedding(words, [[4, 3], [1, 0], [1, 0], [0, 1]])
    >>> right = Embedding(words, [[3, 4], [0, 1], [1, 0], [0, 1]])
    >>> result = sweat(left, right, ["tax", "duty"], ["good"], ["bad"])
    >>> round(result.score, 3), round(result.effect_size, 3), round(result.p_value, 3)
    (2.4, 3.0, 0.333)
    >>> result.verdict, result.doubts
    ('inconclusive', ['few_pole_words', 'few_topic_words'])
    """
    names = model_names(names)
    study = Study(
        models=(ModelRef(names[0]), ModelRef(names[1])),
        topics=(wordset("topic", topic),),
        poles=(wordset("pole A", pole_a), wordset("pole B", pole_b)),
        filters=NO_FILTERS,
        alpha=real("alpha", alpha),
        alternative=cast(Alternative, str(alternative)),
        seed=whole("seed", seed),
    )
    given = GivenModels(Pair(*embeddings(model1, model2)))
    return Result._of(run_study(study, Workspace(home()), given)[0])


def editable(figure: "Figure") -> "Figure":
    """Make a copy that Plotly validates, as a user who goes on to change it expects."""
    return type(figure)(figure)


def dropped_from(
    sets: dict[str, Screened],
    reasons: Callable[..., Iterable[tuple[Candidate, Reason]]],
    is_dropped: Callable[[Screened, Candidate], bool] = lambda _, one: not one.kept,
) -> tuple[Dropped, ...]:
    """List each set's dropped words. ``reasons`` is called as `Finding.reasons` is."""
    found = []
    for role, screened in sets.items():
        both = zip(reasons(screened), reasons(screened, quoting=False), strict=True)
        for (candidate, whole_reason), (_, withheld) in both:
            if is_dropped(screened, candidate):
                why = Why(whole_reason)
                why.status, why.withheld = candidate.status, str(withheld)
                found.append(Dropped(candidate.word, role, why))
    return tuple(found)
