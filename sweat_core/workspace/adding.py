"""Add files to a study's texts. That makes a further corpus, since projects share stored ones.

The stored documents come first and keep their tokens, so left-out mentions keep their places.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from sweat_core.corpus.columns import Column
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.grouping import EMPTY, Grouping, RowFilter
from sweat_core.corpus.headings import FILE_NAME, GIVEN_AS, SPEAKER
from sweat_core.corpus.notes import Alert, alert_if, unlabelled
from sweat_core.corpus.speakers import likely_unheard
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.catalogue import name_columns
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.formats.corpora.stored import read_corpus_header
from sweat_core.passages.sources import with_source
from sweat_core.spelling import fold
from sweat_core.study.value import Study, TextsRef, title_of
from sweat_core.wording import counted, listing, note, some
from sweat_core.workspace.documents import described, has_turns
from sweat_core.workspace.duplicates import Duplicates, duplicate_files, duplicate_rows
from sweat_core.workspace.folder import Entry, Workspace
from sweat_core.workspace.intake import gathered, given_names, open_texts
from sweat_core.workspace.jobs import Report
from sweat_core.workspace.memory import stored_texts
from sweat_core.workspace.project import free_name


@dataclass(frozen=True)
class Addition:
    base: TextsRef
    entry: Entry  # the stored and the new texts together
    added: int  # documents, which are its last
    origin: str
    interviewers: tuple[str, ...]  # among the new speakers
    notes: list[str]  # on duplicates and columns


def add_texts(
    base: TextsRef, source: Source, selection: Selection, workspace: Workspace, report: Report
) -> Addition:
    """Store the joined texts. `with_addition` then turns a study to them."""
    old, reading = open_texts(base, workspace), source.reporting(lambda share: report(share / 2))
    tokenizer = old.prepared.corpus.tokenizer
    documents = reading.documents(replace(_cut_like(old, source, selection), all_columns=True))
    new = described(gathered(documents, reading.notes, workspace, tokenizer), source, selection)
    new = _headed_like(old, new)
    new = replace(new, columns=_columns_like(old, new, source))
    are_files = FILE_NAME in old.columns and not source.is_table
    duplicates = (duplicate_files if are_files else duplicate_rows)(old, new)
    said = _on_duplicates(duplicates, new)
    if duplicates.documents.all():
        raise SweatError(f"Nothing was added to “{base.name}”. {' '.join(said)}")
    new = _renamed(old, new, duplicates.namesakes, are_sources=bool(base.grouping.cluster))

    fresh = np.flatnonzero(~duplicates.documents).tolist()

    def both() -> Iterator[Document]:
        documents = chain(_documents(old, range(len(old))), _documents(new, fresh))
        for number, document in enumerate(documents):
            if number % 1000 == 0:
                report(0.5 + number / (len(old) + len(fresh)) / 2)
            yield document

    notes = [*old.prepared.notes, *map(_of_the_added, new.prepared.notes)]
    joined = gathered(both(), notes, workspace, tokenizer)
    if not np.array_equal(joined.prepared.ends[: len(old) + 1], old.prepared.ends):
        raise SweatError(
            f"This computer splits “{base.name}” into other words than the one that stored it, so "
            "nothing can be added. Open all the files together."
        )
    labels = {
        name: new.value_labels.get(name, {}) | old.value_labels.get(name, {})
        for name in old.value_labels | new.value_labels
    }
    joined = replace(old, prepared=joined.prepared, columns=joined.columns, value_labels=labels)
    header, origin = read_corpus_header(workspace.corpus_folder(base)), some(given_names(source))
    name = f"{base.name[:40]} + {listing(list(map(title_of, given_names(source))), 1)}"
    name = free_name(name, [one.name for one in workspace.corpora()])
    entry = workspace.add_corpus(joined, name, f"{header.origin} and {origin}")
    known = set(map(fold, old.columns[SPEAKER].values)) if SPEAKER in old.columns else set()
    asking = likely_unheard(new) if has_turns(new) else ()
    asking = tuple(one for one in asking if fold(one) not in known)
    said += _on_columns(old, new) + _on_readings(base, old, joined)
    return Addition(base, entry, len(fresh), origin, asking, said)


def with_addition(study: Study, addition: Addition) -> Study:
    """Move a study to its enlarged texts.

    All that was decided stays, and new interviewers are left out.
    """
    old, base, entry = study.texts, addition.base, addition.entry
    if not old or (old.checksum, old.content) != (base.checksum, base.content):
        raise SweatError(
            f"The project has moved on to other texts. “{entry.name}” is among your stored ones."
        )
    grouping = _without(old.grouping, addition.interviewers)
    if not grouping.cluster:  # people who had one text each may now have several
        grouping = with_source(stored_texts(entry.path), grouping)
    wanted = replace(
        old,
        name=entry.name,
        checksum=entry.checksum,
        content=entry.content,
        grouping=grouping,
        reading="",
    )
    moved = study.with_texts(wanted).with_searches_of(study)
    pairs = zip(moved.topics, study.topics, strict=True)
    return replace(moved, topics=tuple(replace(new, left_out=was.left_out) for new, was in pairs))


def account_of(addition: Addition, grouping: Grouping) -> list[str]:
    """Say what was added, and where it stands in this grouping."""
    texts = stored_texts(addition.entry.path)
    is_new = np.arange(len(texts)) >= len(texts) - addition.added
    passing = is_new & grouping.passes(texts)
    said = [f"Added {counted(addition.added, 'document')} from {addition.origin}."]
    if grouping.column:
        counts = grouping.values(texts).counts(passing)
        sizes = [sum(counts.pop(value, 0) for value in one.values) for one in grouping.groups]
        gains = [(name, size) for name, size in zip(grouping.names, sizes, strict=True) if size]
        if gains:
            said.append(listing([f"“{name}” gained {size:,}" for name, size in gains]) + ".")
        if counts:
            values = some([value or EMPTY for value, _ in counts.most_common()])
            said.append(
                f"In no group yet, and so not counted: {counted(counts.total(), 'document')} with "
                f"{values} in “{grouping.column}”."
            )
    if failing := int(np.sum(is_new & ~passing)):
        columns = some(list(dict.fromkeys(one.column for one in grouping.filters)))
        said.append(f"Left out by the filters on {columns}: {counted(failing, 'document')}.")
    if grouping.cluster and not addition.base.grouping.cluster:
        said.append(f"Texts with the same “{grouping.cluster}” now count as one source.")
    return [
        *said,
        *note("Left out as further interviewers", addition.interviewers),
        *addition.notes,
    ]


def _cut_like(old: Texts, source: Source, selection: Selection) -> Selection:
    """Cut by turns or by whole files as the stored texts are, whatever the new files suggest."""
    if source.is_table or FILE_NAME not in old.columns:
        return selection
    if has_turns(old):
        return replace(selection, document_per="turn")
    is_one_each = len(old.columns[FILE_NAME].counts()) == len(old)
    return replace(selection, document_per="file") if is_one_each else selection


def _headed_like(old: Texts, new: Texts) -> Texts:
    """Give the new texts the stored spelling of each heading."""
    stored = {_loosely(name): name for name in old.columns if name not in new.columns}
    spelled = {name: stored.pop(_loosely(name), name) for name in new.columns}
    return replace(
        new,
        columns={spelled[name]: one for name, one in new.columns.items()},
        value_labels={spelled.get(name, name): one for name, one in new.value_labels.items()},
    )


def _columns_like(old: Texts, new: Texts, source: Source) -> dict[str, Column]:
    """Add the cells that files are given only when several are read together."""
    columns = dict(new.columns)

    def throughout(value: str) -> Column:
        return Column((value,), np.zeros(len(new), np.int32))

    if source.is_table:
        given_as = columns.pop(GIVEN_AS, throughout(next(iter(source.files))))
        return columns | ({GIVEN_AS: given_as} if GIVEN_AS in old.columns else {})
    if FILE_NAME not in old.columns:
        return columns
    stored, files = list(old.columns[FILE_NAME].counts()), columns[FILE_NAME]
    if any("/" in name for name in stored) and (folder := _lone_folder(source, files)):
        files = files.mapped({name: f"{folder}/{name}" for name in files.values})
        columns |= {GIVEN_AS: throughout(folder), FILE_NAME: files}
    parts = name_columns([*stored, *files.counts()])
    for heading in filter(old.columns.__contains__, parts[stored[0]]):
        columns[heading] = files.mapped({name: own[heading] for name, own in parts.items()})
    return columns


def _loosely(heading: str) -> str:
    return "".join(fold(heading).replace("_", " ").split())


def _lone_folder(source: Source, files: Column) -> str:
    """Return the name of a lone folder or zip without subfolders, which is not read as a group."""
    names, read = {file.name for file in source.given}, files.counts()
    if len(given_names(source)) > 1 or names & read.keys() or any("/" in name for name in read):
        return ""
    folder, _, file = max(names, key=len).rpartition("/")
    return folder.rpartition("/")[2] or title_of(file)


def _renamed(old: Texts, new: Texts, namesakes: list[str], *, are_sources: bool) -> Texts:
    """Number the new files that have a stored one's name, so that each is a source of its own."""
    columns = dict(new.columns)
    for heading in [FILE_NAME, GIVEN_AS][: bool(namesakes) * (1 + are_sources)]:
        taken = {*old.columns[heading].values, *columns[heading].values}
        chosen = columns[heading].counts(new.columns[FILE_NAME].has(namesakes))
        are_folders = heading == GIVEN_AS and any("/" in name for name in namesakes)
        free = {} if are_folders else {name: free_name(name, taken) for name in chosen}
        columns[heading] = columns[heading].mapped({v: free.get(v, v) for v in taken})
    return replace(new, columns=columns)


def _documents(texts: Texts, chosen: Iterable[int]) -> Iterator[Document]:
    prepared = texts.prepared
    starts = np.append(prepared.first_pieces, len(prepared.text_spans))
    for number in chosen:
        cells = {name: one.values[one.codes[number]] for name, one in texts.columns.items()}
        for piece in range(starts[number], starts[number + 1]):
            yield Document(prepared.text(piece), "", continues=piece > starts[number], cells=cells)


def _without(grouping: Grouping, speakers: tuple[str, ...]) -> Grouping:
    if not speakers:
        return grouping
    filters = list(grouping.filters)
    for at, one in enumerate(filters):
        if one.column == SPEAKER and not one.keep:
            filters[at] = replace(one, values=(*one.values, *speakers))
            break
    else:
        filters.append(RowFilter(SPEAKER, speakers, keep=False))
    return replace(grouping, filters=tuple(filters))


def _of_the_added(sentence: str) -> str:
    later = f"In files that were added later: {unlabelled(sentence)}"
    return alert_if(isinstance(sentence, Alert), later)


def _on_duplicates(duplicates: Duplicates, new: Texts) -> list[str]:
    whole = [*duplicates.files, *duplicates.edited]
    single = duplicates.documents & ~new.columns[FILE_NAME].has(whole) if whole else None
    count = int((duplicates.documents if single is None else single).sum())
    return [
        *note("Already there, and not added again", duplicates.files),
        *[f"Already there, and not added again: {counted(count, 'document')}."] * bool(count),
        *note("Not added, as an earlier version is there and stays", duplicates.edited),
        *note("Numbered, as other files have their names", duplicates.namesakes),
    ]


def _on_columns(old: Texts, new: Texts) -> list[str]:
    further = [name for name in new.columns if name not in old.columns]
    lacking = [name for name in old.columns if name not in new.columns]
    return [
        *note("New columns, which are empty for the earlier texts", further),
        *note("Columns that the new texts lack, and that are empty for them", lacking),
    ]


def _on_readings(base: TextsRef, old: Texts, joined: Texts) -> list[str]:
    """Warn of the columns in use whose stored cells are read differently after an addition.

    A column is typed as a whole, so further cells can turn 1.250 into 1.25.
    """
    grouping, method = base.grouping, base.method
    used = [grouping.column, *(f.column for f in grouping.filters), *method.controls, method.trend]
    changed = [
        name
        for name in filter(old.columns.__contains__, dict.fromkeys(used))
        if not np.array_equal(
            grouping.variable(old, name).moments,
            grouping.variable(joined, name).moments[: len(old)],
            equal_nan=True,
        )
    ]
    return note("Check the type of these columns, whose earlier cells now read otherwise", changed)
