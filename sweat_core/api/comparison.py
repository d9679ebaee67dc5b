"""Run the test by passages on a table of texts."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from sweat_core.api.arguments import one_name, path_of, poles_of, real, whole
from sweat_core.api.coding import Coding, sheets_in
from sweat_core.api.column_types import asking_for_arguments, types_of
from sweat_core.api.frames import (
    cluster_in,
    grouping_by,
    has_groups,
    open_study,
    texts_in_frame,
    topics_of,
)
from sweat_core.api.topic_result import TopicResult, results_of
from sweat_core.corpus.dates import DateOrder
from sweat_core.corpus.grouping import RowFilter
from sweat_core.run import GivenTexts, run_study
from sweat_core.stats.permutation import Alternative
from sweat_core.stats.verdict import ALPHA
from sweat_core.workspace.folder import Workspace, home
from sweat_core.yardsticks.statements import Framing
from sweat_core.yardsticks.words import WINDOW

if TYPE_CHECKING:
    import pandas as pd


@asking_for_arguments()
def compare(
    texts: "pd.DataFrame",
    topics: Mapping[str, Iterable[str]] | Iterable[str],
    pole_a: Iterable[str] | None = None,
    pole_b: Iterable[str] | None = None,
    *,
    text_column: str | int = "text",
    group_column: str | None = "group",
    groups: Sequence[str] | None = None,
    cluster_column: str | None = None,
    control_for: Sequence[str] = (),
    trend: str | None = None,
    date_order: DateOrder | None = None,
    column_types: Mapping[str, str | Sequence[str]] | None = None,
    missing: Mapping[str, Sequence[object]] | None = None,
    yardstick: Any = "auto",
    framing: Framing = "feeling",
    statements: Sequence[str] | None = None,
    read_all: bool = False,
    draw_sample: str | os.PathLike[str] | None = None,
    sample_size: int | None = None,
    codes: Any = None,
    model_codes: Any = None,
    window: int = WINDOW,
    alpha: float = ALPHA,
    alternative: Alternative = "two-sided",
    language: str | None = None,
) -> list[TopicResult]:
    """Test whether groups of texts differ in the tone of the passages around a topic's words.

    The sample is the documents, or their sources. A group's identical texts count once.

    Parameters
    ----------
    texts : DataFrame
        A row a document, as from `read_texts`.
    topics : mapping, or iterable of str
        Each topic's name and words, or the words of one. Phrases and wildcards ("immigr*") work.
    pole_a, pole_b : iterable of str, optional
        Two opposed lists of words. By default, good and bad in the texts' language.
    text_column, group_column, cluster_column : str
        The first may be a position, from 1.
        The last names the author or another source of several documents. By default it is found:
        a column whose repeated values lie within the groups. Give "" for none.
    groups : list of str, optional
        Those to compare, in order. By default all, as they first appear.
    control_for : list of str
        Columns to allow for. One with over 20 numbers or years enters as a straight line.
    trend : str, optional
        A column of years, dates or numbers, along which to test a trend. It needs no groups.
    date_order : "dmy", "mdy" or "ymd", optional
        Needed only where the column leaves open which day "03/04/16" is.
    column_types : mapping, optional
        For a column that is misread: "number", "date", "scale", "category" or "text";
        "decimal-point" or "decimal-comma"; a date order; or a scale's words, from low to high.
    missing : mapping, optional
        For a column, the values that mean no answer. Clear codes such as 99999 are found.
    yardstick : "auto", "reader", "graded", "poles", "own", "general", a model or a path
        What gives a mention its tone. "reader" is a model that reads its sentence, which agrees
        best with people and takes minutes. It and "general" are downloaded, once.
    framing : "feeling" or "sides"
        Whether the reader asks if a text is positive about the topic, or its author in favor.
    statements : pair of str, optional
        Your own for the reader, one for each pole. "{topic}" stands for a topic's name.
    read_all : bool
        By default the reader takes a random sample of about 600 mentions a topic.
    draw_sample : path, optional
        A CSV to write, with a random sample of each topic's mentions. Fill its column "code" with
        1 for pole A, -1 for pole B, 0 for neither, or x for another sense.
    sample_size : int, optional
        Mentions a topic. By default 100, or as many as the sheets in ``codes`` were drawn with.
    codes, model_codes : path, DataFrame or a list of those, optional
        The filled sheet of each person, or of each model. The verdict then rests on the codes.
    window : int
        Words on either side of a mention.
    alpha : float
        The verdict's threshold for p.
    alternative : "two-sided", "greater" or "less"
        "greater" is the hypothesis that the first of two groups is nearer ``pole_a``. It is
        refused with more groups, or none; a trend's test is always two-sided.
    language : str, optional
        A code such as "tr". It is guessed unless given.

    Returns
    -------
    list of TopicResult
        One for each topic, in order.

    Raises
    ------
    SweatError
        If a column or group is missing, a control cannot be told from the group, or an option is
        out of range.

    Examples
    --------
    >>> import pandas as pd
    >>> rows = [(f"Note {n}: a {'good' if n % 8 else 'bad'} tax", "left") for n in range(40)]
    >>> rows += [(f"Post {n}: a {'bad' if n % 8 else 'good'} tax", "right") for n in range(40)]
    >>> table = pd.DataFrame(rows, columns=["text", "group"])
    >>> [result] = compare(table, {"Taxes": ["tax*"]}, ["good"], ["bad"])
    >>> result.verdict, result.difference > 0, result.words, result.doubts
    ('inconclusive', True, {'tax': 80}, ['few_pole_words'])
    """
    words, poles = topics_of(topics), poles_of(pole_a, pole_b)
    read = texts_in_frame(texts, text_column, language)
    cluster_column = cluster_in(texts, cluster_column)
    types = types_of(read, column_types, missing, date_order)
    trend, group_column = one_name("trend", trend), one_name("group_column", group_column)
    if trend and group_column == "group" and groups is None and not has_groups(read, group_column):
        group_column = None
    grouping = grouping_by(
        read, group_column, groups, cluster_column, types=types, needs_groups=not trend
    )
    if trend and groups is not None and grouping.column:  # so that pooling them adds no others
        chosen = tuple(value for group in grouping.groups for value in group.values)
        grouping = replace(grouping, filters=(RowFilter(grouping.column, chosen),))
    passages, study = open_study(
        read,
        grouping,
        words,
        poles,
        yardstick=yardstick,
        framing=framing,
        statements=statements,
        read_all=read_all,
        control_for=control_for,
        trend=trend,
        window=whole("window", window),
        alpha=real("alpha", alpha),
        alternative=one_name("alternative", alternative),
    )
    coding = Coding(
        sheets_in("codes", codes),
        sheets_in("model_codes", model_codes),
        None if sample_size is None else whole("sample_size", sample_size),
        None if draw_sample is None else path_of("draw_sample", draw_sample),
    )
    codings, _ = coding.apply(passages, study)
    given = GivenTexts(passages.texts, passages.yardstick)
    return results_of(run_study(study, Workspace(home()), given, codings=codings))
