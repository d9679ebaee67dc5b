"""Turn the files that a user gave into documents, each with its group."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from typing import Self

from sweat_core.corpus.encoding import Document
from sweat_core.corpus.headings import CLUSTER_HEADINGS, GROUP_HEADINGS, usual
from sweat_core.corpus.quotes import unquoted
from sweat_core.errors import SweatError
from sweat_core.formats.compression import ZIP
from sweat_core.formats.corpora.collection import Collection
from sweat_core.formats.corpora.contents import TOO_FEW, Contents, are_tables, contents_of
from sweat_core.formats.corpora.files import stem
from sweat_core.formats.corpora.reading import Reading
from sweat_core.formats.corpora.rows import row_documents
from sweat_core.formats.corpora.selection import DocumentPer, GroupNames, Selection
from sweat_core.formats.corpora.tables import COLUMN, ROW, SHEET, CorpusTable, open_corpus_table
from sweat_core.formats.files import File
from sweat_core.formats.progress import watched
from sweat_core.formats.tables import AUTOMATIC, TableOptions
from sweat_core.wording import counted, some

MAX_CORPUS_BYTES = 10**12  # of one file, unpacked: a month of Reddit in 2015 is 30 GB


@dataclass(frozen=True, eq=False)
class Source:
    """Hold files as the user gave them. Reading them adds to ``notes`` whatever was left out."""

    given: Sequence[File]
    max_bytes: int = MAX_CORPUS_BYTES
    force_table: bool = False  # for text files that are all there is
    progress: Callable[[float], object] = lambda _: None
    options: TableOptions = AUTOMATIC  # its encoding holds for plain text too
    notes: list[str] = field(default_factory=list, init=False)

    def reporting(self, progress: Callable[[float], object]) -> Self:
        """Return the same files for one reading, with notes of its own.

        ``progress`` is told the share read or, just to give it a chance to cancel, 0.
        """
        return replace(self, progress=progress, force_table=self.is_table)

    @cached_property
    def contents(self) -> Contents:
        # A zip is read with many jumps, but knows its members' sizes. Other packed files do not.
        if not any(file.head(4) in ZIP for file in self.given):
            return contents_of(watched(self.given, self.progress), self.options, self.max_bytes)
        found = contents_of(self.given, self.options, self.max_bytes)
        members = iter(watched(list(chain(*found.groups.values())), self.progress))
        groups = {name: list(islice(members, len(own))) for name, own in found.groups.items()}
        return replace(found, groups=groups)

    @property
    def files(self) -> dict[str, list[File]]:
        """Map each file, folder or zip that was given to the files in it."""
        return self.contents.groups

    @cached_property
    def collection(self) -> Collection:
        """Return the files as a collection, for when they are not tables."""
        return Collection(self.contents, self.options.encoding)

    @cached_property
    def is_table(self) -> bool:
        is_forced = self.force_table and self.collection.is_plain
        return is_forced or are_tables(self.contents, self.options.encoding)

    @cached_property
    def table(self) -> CorpusTable:
        """Return the table, or the first if there are several."""
        return next(self._tables())[1]

    def likely(self, document_per: DocumentPer | None = None) -> Selection:
        """Guess a selection from the columns' usual names.

        Without a ``document_per``, transcripts go by turns.
        """
        if not self.is_table:
            document_per = document_per or ("turn" if self.collection.are_transcripts else None)
            return self.collection.likely(document_per)
        columns = self.table.columns
        group, cluster = usual(GROUP_HEADINGS, columns), usual((*CLUSTER_HEADINGS, ROW), columns)
        if len(self.files) > 1 and group not in ("subreddit", "Speaker_party"):
            group = None  # several tables are more often several corpora than parts of one
        group = usual((COLUMN, SHEET), columns) or group
        return Selection(text=self.table.text_column, group=group, cluster=cluster)

    def documents(self, selection: Selection) -> Iterator[Document]:
        names, found = GroupNames(selection.groups), set()
        reading = Reading(self.options.encoding, lambda: self.progress(0))
        for document in self._read(selection, names, reading):
            found.add(document.group)
            yield document
        unread = set(reading.unread)
        if len(found) < 2 and any(unread >= {f.name for f in own} for own in self.files.values()):
            raise SweatError(" ".join([TOO_FEW, *reading.left_out]))
        self.notes.extend([*self.contents.notes, *reading.notes])
        told = found | set(map(stem, unread))  # a file may be a group by itself
        if empty := [g for g in selection.groups or names.groups if g not in told]:
            self.notes.append(f"Left out {counted(len(empty), 'empty group')}: {some(empty)}.")
        if joined := names.variants(found):
            self.notes.append(f"Joined groups that differ only in case or spacing: {some(joined)}.")

    def preview(self, selection: Selection, count: int) -> tuple[list[Document], list[str]]:
        """Return the first documents with their cells, and the notes on them and on the files."""
        reading = Reading(self.options.encoding)
        found = self._read(replace(selection, all_columns=True), GroupNames(), reading)
        with closing(found):
            return list(islice(found, count)), [*self.contents.notes, *reading.notes]

    def _read(
        self, selection: Selection, names: GroupNames, reading: Reading
    ) -> Generator[Document, None, None]:
        if self.is_table:
            several = len(self.files) > 1
            rows = row_documents(self._tables(), selection, names, reading, several=several)
            yield from unquoted(rows, reading)
        else:
            yield from self.collection.documents(selection, names, reading)

    def _tables(self) -> Iterator[tuple[str, CorpusTable]]:
        for name, files in self.files.items():
            for file in files:
                yield name, open_corpus_table(file, self.options, self.max_bytes)
