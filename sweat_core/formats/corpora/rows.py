"""Stream documents from tables: one for each row, or for each item of a row's list."""

from collections import Counter
from collections.abc import Iterable, Iterator

from sweat_core.corpus.assignment import DELETED
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.headings import GIVEN_AS
from sweat_core.corpus.speakers import account
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.fields import field, texts_in, uncut
from sweat_core.formats.corpora.reading import Reading
from sweat_core.formats.corpora.selection import NO_ACCOUNTS, GroupNames, Selection
from sweat_core.formats.corpora.tables import ROW, TEXTS, CorpusTable
from sweat_core.spelling import fold


def row_documents(
    tables: Iterable[tuple[str, CorpusTable]],
    selection: Selection,
    names: GroupNames,
    reading: Reading,
    *,
    several: bool,
) -> Iterator[Document]:
    """Yield the documents of tables, each of which comes with the group that it was given as."""
    if not selection.text or fold(selection.text) == fold(selection.group or ""):
        raise SweatError("Choose one column for the texts, and another for their groups.")
    if selection.skipped_accounts and not selection.cluster:
        raise SweatError(NO_ACCOUNTS)
    columns = [name or selection.text for name in (selection.group, selection.cluster)]
    left_out, spellings = Counter[str](), dict[str, str]()
    number = 0
    for default, table in tables:
        reading.sentences.extend(said := table.notes())  # in time for a preview
        left_out["above the header"] += table.titles
        column = table.column(selection.text)
        may_be_cut = TEXTS.names(column.rpartition(".")[2])  # unlike a summary, it should be whole
        others = [name for name in table.columns if name != column and selection.all_columns]
        # Tables that are read together may spell a heading differently.
        kept = [spellings.setdefault(fold(name), name) for name in others]
        kept = kept if len(set(kept)) == len(kept) else others
        origin, wanted = {GIVEN_AS: default} if several else {}, [*map(table.column, columns)]
        for record in table.records():
            if number % 1000 == 0:  # one per cent of a dump can take minutes
                reading.pause()
            number += 1
            label, cluster = table.row(record, wanted)
            group = names[label if selection.group else default]
            cluster = fold(cluster) if selection.cluster and cluster not in DELETED else ""
            texts, own = texts_in(field(record, column)), None
            for text in texts:
                if why := _why_left_out(text, group, cluster, selection):
                    left_out[why] += 1
                    continue
                if selection.all_columns and own is None:
                    own = origin | dict(zip(kept, table.row(record, others), strict=True))
                    own |= {ROW: str(number)} if texts[1:] and ROW not in own else {}
                if may_be_cut and (whole := uncut(text, record)) != text:
                    reading.count("Completed {} that ended in “…” from a fuller field.", "text")
                    text = whole
                yield Document(reading.mend(text, table.name), group, cluster, cells=own)
            if texts[1:]:
                reading.count("Took each text in the lists of {} as a document.", "row")
        reading.sentences.extend(note for note in table.notes() if note not in said)
    for why, count in left_out.items():
        reading.count(f"Left out {{}} {why}.", "row", count)


def _why_left_out(text: str, group: str, cluster: str, selection: Selection) -> str | None:
    if group and selection.groups and group not in selection.groups:
        return "of groups that were not chosen"
    if not text:
        return "without text"
    if not group:
        return "without a group"
    if text in DELETED:
        return "marked [removed] or [deleted]"
    if account(cluster) in selection.skipped_accounts:
        return "by the listed accounts"
    return None
