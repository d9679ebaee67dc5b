"""Search a table of texts for the words on which its groups differ."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from sweat_core.api.arguments import poles_of, whole
from sweat_core.api.coding import Interval
from sweat_core.api.column_types import asking_for_arguments, types_of
from sweat_core.api.frames import cluster_in, grouping_by, open_study, texts_in_frame
from sweat_core.api.paper import Dropped, editable
from sweat_core.corpus.dates import DateOrder
from sweat_core.passages.discovery import Discovery
from sweat_core.passages.discovery import discover as search
from sweat_core.passages.reporting.finds import search_cautions, search_verdict
from sweat_core.passages.reporting.finds_chart import word_map
from sweat_core.passages.search import Scanned
from sweat_core.study.value import UNNAMED
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.words import WINDOW

if TYPE_CHECKING:
    import pandas as pd
    from plotly.graph_objects import Figure

NO_TOPICS = (Wordset(UNNAMED[0]),)


class Use(NamedTuple):
    name: str  # of the group
    mentions: int
    units: int
    rate: float


class Word(NamedTuple):
    word: str
    difference: float
    interval: Interval
    p_value: float
    adjusted_p: float
    found: bool
    plain_difference: float
    keyness: float
    first: str
    second: str
    groups: tuple[Use, ...]


class OneSidedWord(NamedTuple):
    word: str
    group: str
    units: dict[str, int]
    adjusted_p: float


@dataclass(frozen=True, kw_only=True)
class SearchResult:
    """Hold every word that `discover` tested. No number is rounded.

    Attributes
    ----------
    words : tuple
        The strongest first. Each has these fields.

        - ``word``, which may be a phrase.
        - ``difference`` and its 95% ``interval``: the tone in the group ``first`` less that in
          ``second``, beyond their difference in general tone. Above 0 is nearer pole A.
        - ``plain_difference``: the same with general tone left in, as `compare` gives it.
        - ``p_value``: that the groups differ, and in that direction more than they do in general.
        - ``adjusted_p``, for all the words, and ``found``: whether that is at most 0.05.
        - ``keyness``: the base-2 logarithm of the first group's rate over the second's.
        - ``groups``: each one's ``name``, ``mentions``, ``units`` and ``rate``, which is its
          units' mean number of mentions in 10,000 words.
    one_sided : tuple
        The words that one group alone uses, which have no gap in tone. Each has its ``word``, its
        ``group``, the ``units`` of each group that use it, and an ``adjusted_p`` of its rate.
    topics : tuple of tuple of str
        The finds, with related ones together.
    dropped : tuple
        Each unused pole word's ``word``, ``set`` ("pole_a" or "pole_b") and ``reason``.
    warnings : tuple of str
        What a reader should know before believing the numbers, the gravest first.
    yardstick : str
        "graded", "poles", "own", "general" or "model".

    Examples
    --------
    >>> import pandas as pd
    >>> table = pd.DataFrame({"text": ["A good tax", "A bad tax"], "group": ["left", "right"]})
    >>> result = discover(table, ["good"], ["bad"])
    >>> result.words, result.warnings[0][:23]
    ((), 'No word could be tested')
    """

    words: tuple[Word, ...] = field(repr=False)
    one_sided: tuple[OneSidedWord, ...] = field(repr=False)
    topics: tuple[tuple[str, ...], ...]
    dropped: tuple[Dropped, ...] = field(repr=False)
    warnings: tuple[str, ...]
    yardstick: str
    _discovery: Discovery = field(repr=False, compare=False)

    def chart(self) -> "Figure":
        """Draw every word's keyness against its difference, as a Plotly figure."""
        return editable(word_map(self._discovery))


@asking_for_arguments()
def discover(
    texts: "pd.DataFrame",
    pole_a: Iterable[str] | None = None,
    pole_b: Iterable[str] | None = None,
    *,
    text_column: str | int = "text",
    group_column: str = "group",
    groups: Sequence[str] | None = None,
    cluster_column: str | None = None,
    control_for: Sequence[str] = (),
    date_order: DateOrder | None = None,
    column_types: Mapping[str, str | Sequence[str]] | None = None,
    missing: Mapping[str, Sequence[object]] | None = None,
    yardstick: Any = "auto",
    window: int = WINDOW,
    language: str | None = None,
) -> SearchResult:
    """Find the common words and phrases on which groups differ more than they do in general.

    Each is tested as `compare` tests a topic, and the false discovery rate is held at 5%. With more
    than two groups, a word's two most different ones are compared, allowing for all the pairs.

    Parameters
    ----------
    texts : DataFrame
        A row a document.
    pole_a, pole_b : iterable of str, optional
        Two opposed lists of words. By default, good and bad in the texts' language.
    text_column, group_column, cluster_column : str
        The first may be a position, from 1.
        The last names the author or another source of several documents. By default it is found:
        a column whose repeated values lie within the groups. Give "" for none.
    groups : list of str, optional
        Those to compare, in order. By default all, as they first appear.
    control_for : list of str
        Columns to allow for.
    date_order, column_types, missing : optional
        As for `compare`.
    yardstick : "auto", "graded", "poles", "own", "general", a model or a path
        What says how near a word lies to the poles. "general" downloads an encoder, once.
    window : int
        Words on either side of a mention.
    language : str, optional
        A code such as "tr", which decides the stop words. It is guessed unless given.

    Returns
    -------
    SearchResult

    Raises
    ------
    SweatError
        As `compare` does, and if a pole has no word that the texts use.

    Examples
    --------
    >>> import pandas as pd
    >>> rows = [
    ...     (f"Item {n}: {a} tax {'or so ' * 9} {b} roads {'or so ' * (n % 3)} good bad", group)
    ...     for n in range(40)
    ...     for a, b, group in [("good", "bad", "left"), ("bad", "good", "right")]
    ... ]
    >>> table = pd.DataFrame(rows, columns=["text", "group"])
    >>> result = discover(table, ["good"], ["bad"])
    >>> {one.word: one.difference > 0 for one in result.words if one.found}["roads"]
    False
    """
    poles = poles_of(pole_a, pole_b)
    read = texts_in_frame(texts, text_column, language)
    cluster_column = cluster_in(texts, cluster_column)
    types = types_of(read, column_types, missing, date_order)
    passages, study = open_study(
        read,
        grouping_by(read, group_column, groups, cluster_column, types=types),
        NO_TOPICS,
        poles,
        yardstick=yardstick,
        control_for=control_for,
        window=whole("window", window),
    )
    return search_result(search(passages, study))


def search_result(discovery: Discovery) -> SearchResult:
    passages, design = discovery.passages, discovery.design
    untested = [] if discovery.words else [search_verdict(discovery)]
    cautions = *untested, *map(str, search_cautions(discovery))
    return SearchResult(
        words=tuple(_word(one, design.names) for one in discovery.words),
        one_sided=tuple(
            OneSidedWord(
                term, design.names[pair[0]], dict(zip(design.names, units, strict=True)), p
            )
            for term, pair, units, p in discovery.one_sided
        ),
        topics=tuple(tuple(one.term for one in cluster) for cluster in discovery.term_clusters),
        dropped=tuple(
            Dropped(one.word, role, str(one.status))
            for role, pole in zip(("pole_a", "pole_b"), discovery.poles, strict=True)
            for one in pole.candidates
            if pole.was_dropped(one)
        ),
        warnings=(*cautions, *passages.prepared.notes, *design.notes),
        yardstick=passages.yardstick.kind,
        _discovery=discovery,
    )


def _word(one: Scanned, names: tuple[str, ...]) -> Word:
    return Word(
        one.term,
        one.gap.beyond.value,
        one.gap.beyond.interval,
        one.p_value,
        one.adjusted_p,
        one.is_find,
        one.gap.difference.value,
        one.keyness,
        names[one.pair[0]],
        names[one.pair[1]],
        tuple(map(Use, names, one.mentions, one.units, one.rates)),
    )
