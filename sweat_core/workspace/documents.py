"""Choose how texts that were just read are grouped to start with."""

from dataclasses import replace
from itertools import chain

from sweat_core.corpus.assignment import likely_grouping
from sweat_core.corpus.grouping import Grouping, GroupOf, RowFilter
from sweat_core.corpus.headings import FILE_NAME, GIVEN_AS, SPEAKER
from sweat_core.corpus.speakers import likely_unheard
from sweat_core.corpus.texts import Texts
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.formats.datasets import value_labels
from sweat_core.passages.sources import with_source

_FEW_FILES = 6  # a group of one or two can go by their names


def described(texts: Texts, source: Source, selection: Selection) -> Texts:
    """Add what the files say of the columns: the likely ones, and the codes of their labels."""
    likely, labels = source.likely(selection.document_per), dict[str, dict[str, float]]()
    for file in chain(*source.files.values()) if source.is_table else ():
        sheet = source.table.options.sheet
        labels |= value_labels(file, source.options.encoding, sheet, source.max_bytes)
    group, cluster = (
        name if name and name in texts.columns else ""
        for name in (likely.group or GIVEN_AS, likely.cluster)
    )
    return replace(texts, likely_group=group, likely_cluster=cluster, value_labels=labels)


def starting_grouping(texts: Texts) -> Grouping:
    """Choose the first grouping of new texts.

    Interviewers are left out, and of several loose documents no two are picked at random.
    """
    grouping = likely_grouping(texts)
    if has_turns(texts):
        unheard = RowFilter(SPEAKER, likely_unheard(texts), keep=False)
        grouping = replace(grouping, filters=(unheard,))
    if grouping.column == GIVEN_AS and grouping.cluster and FILE_NAME in texts.columns:
        files, given = (len(texts.column(name).counts()) for name in (FILE_NAME, GIVEN_AS))
        if files == given > 2:
            names = ("Group 1", "Group 2") if files > _FEW_FILES else ("", "")
            return replace(grouping, groups=tuple(GroupOf(name=name) for name in names))
    return with_source(texts, grouping)


def has_turns(texts: Texts) -> bool:
    """Tell whether the texts are transcripts that were split by speaker."""
    return {GIVEN_AS, FILE_NAME, SPEAKER} <= texts.columns.keys()
