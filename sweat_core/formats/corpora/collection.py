"""Read a collection of documents and text files, each with what is known of its file."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

from sweat_core.corpus.encoding import Document
from sweat_core.corpus.headings import (
    CLUSTER_HEADINGS,
    FILE_NAME,
    GIVEN_AS,
    GROUP_HEADINGS,
    SENT,
    SPEAKER,
    usual,
)
from sweat_core.corpus.preparation import MAX_GROUPS
from sweat_core.corpus.quotes import unquoted
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.catalogue import Cells, name_columns
from sweat_core.formats.corpora.contents import Contents
from sweat_core.formats.corpora.kinds import FORMATTED
from sweat_core.formats.corpora.reading import Reading
from sweat_core.formats.corpora.selection import DocumentPer, GroupNames, Selection
from sweat_core.formats.corpora.splitting import Part, parts_of
from sweat_core.formats.files import File
from sweat_core.spelling import fold
from sweat_core.wording import some

_LOOKED_AT = 5  # files, to see whether they are transcripts
_MANY_LINES = 10
_MANY, _SHORT = 20, 300_000  # text files, and bytes in each: they are single texts, not corpora
_FEW_VALUES = 20


@dataclass(frozen=True, eq=False)
class Collection:
    contents: Contents
    encoding: str | None

    @cached_property
    def files(self) -> list[File]:
        return list(chain(*self.contents.groups.values()))

    @cached_property
    def is_plain(self) -> bool:
        """Tell whether there are only text files, and no table that describes them."""
        return not (FORMATTED & set(self.contents.kinds.values()) or self.contents.catalogue)

    @cached_property
    def is_formatted(self) -> bool:
        """Tell whether all files are such as Word and PDF, which need no choice of encoding."""
        return set(self.contents.kinds.values()) <= FORMATTED

    @cached_property
    def cells(self) -> Cells:
        catalogue, names = self.contents.catalogue, [file.name for file in self.files]
        parts, cells = name_columns(names), {}
        for group, files in self.contents.groups.items():
            for name in (file.name for file in files):
                # A file without a row is still one source.
                row = catalogue.cells.get(name, {catalogue.key: name}) if catalogue else {}
                cells[name] = {GIVEN_AS: group, FILE_NAME: name}
                cells[name] |= {_apart(heading): cell for heading, cell in row.items()}
                cells[name] |= parts[name]
        return cells

    @cached_property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(chain(*self.cells.values())))

    @cached_property
    def first_parts(self) -> list[Part]:
        """Return the start of a few files from all over the collection."""
        found: list[Part] = []
        for file in self.files[:: max(len(self.files) // _LOOKED_AT, 1)][:_LOOKED_AT]:
            kind = self.contents.kinds[file.name]
            document_per: DocumentPer | None = (
                "turn" if kind in FORMATTED else None
            )  # lines are seldom turns
            with suppress(SweatError):  # it is said when they are read
                found += islice(parts_of(file, kind, document_per, Reading(self.encoding)), 1)
        return found

    @property
    def are_transcripts(self) -> bool:
        votes = [part.speaker is not None for part in self.first_parts]
        return 2 * sum(votes) >= len(votes) > 0

    @property
    def may_hold_a_text_a_line(self) -> bool:
        """Tell whether files that would be read whole mostly have many lines, and no blank one."""
        lines = [part.text.strip().splitlines() for part in self.first_parts]
        votes = [len(own) >= _MANY_LINES and all(map(str.strip, own)) for own in lines]
        return len(self.files) > len(self.contents.groups) and 2 * sum(votes) > len(votes)

    def likely(self, document_per: DocumentPer | None) -> Selection:
        """Guess the groups: the folders, a column of the table, or a part of the files' names."""
        are_texts = not self.is_plain or document_per in ("paragraph", "turn")
        are_texts |= len(self.files) > _MANY and all(file.size < _SHORT for file in self.files)
        if not are_texts:
            return Selection(document_per=document_per)
        key = self.contents.catalogue and _apart(self.contents.catalogue.key)
        others = [name for name in self.columns if name not in (GIVEN_AS, FILE_NAME)]
        group = None
        if len(self.contents.groups) == len(self.files):
            groupings = [name for name in others if name != key and self._makes_groups(name)]
            group = usual(GROUP_HEADINGS, groupings) or next(iter(groupings), None)
        filled = [name for name in others if all(own.get(name) for own in self.cells.values())]
        are_chats = document_per == "turn" and any(part.date for part in self.first_parts)
        cluster = SPEAKER if are_chats else usual(CLUSTER_HEADINGS, filled) or key or FILE_NAME
        return Selection(group=group, cluster=cluster, document_per=document_per)

    def _makes_groups(self, column: str) -> bool:
        values = Counter(fold(cells.get(column, "")) for cells in self.cells.values())
        del values[""]
        most = min(_FEW_VALUES, max(len(self.files) - 1, 2))
        is_known = fold(column) in GROUP_HEADINGS
        is_worded = any(character.isalpha() for value in values for character in value)
        return len(values) > 1 and (is_known or (len(values) <= most and is_worded))

    def documents(
        self, selection: Selection, names: GroupNames, reading: Reading
    ) -> Iterator[Document]:
        cluster = selection.cluster and self._column(selection.cluster)
        skipped, heard = set(map(fold, selection.skipped_speakers)), set[str]()
        originals: dict[int, str] = {}  # the files' names, by a hash of their text
        for file, group in self._chosen(selection, names, reading):
            reading.pause()
            digest = 0
            for one in self._of_file(file, selection.document_per, reading):
                cells, digest = one.cells or {}, hash((digest, one.text))
                heard.add(speaker := fold(cells.get(SPEAKER, "")))
                if speaker in skipped:
                    reading.count(f"Left out {{}} of {some(selection.skipped_speakers)}.", "turn")
                    continue
                source = fold(cells.get(cluster) or file.name) if cluster else None
                yield Document(
                    reading.mend(one.text, file.name), group, source, one.continues, cells
                )
            if digest and originals.setdefault(digest, file.name) != file.name:
                for name in originals[digest], file.name:
                    reading.remark(
                        "These files hold the same text as another:", name, is_grave=True
                    )
        if absent := [name for name in selection.skipped_speakers if fold(name) not in heard]:
            raise SweatError(
                f"No turn starts with {some(absent)}. The speakers are "
                f"{some(sorted(heard - {''})) or 'not known, unless texts are split into turns'}."
            )

    def _of_file(
        self, file: File, document_per: DocumentPer | None, reading: Reading
    ) -> Iterator[Document]:
        kind, own = self.contents.kinds[file.name], self.cells[file.name]
        is_alone = len(self.contents.groups[own[GIVEN_AS]]) == 1

        def document(part: Part) -> Document:
            if part.speaker is None and document_per == "turn":
                reading.remark(
                    "No speakers were found, so all words count, in", file.name, is_grave=True
                )
            elif part.speaker is None:
                return Document(part.text, "", None, part.continues, own)
            cells = own | {SPEAKER: part.speaker or ""} | ({SENT: part.date} if part.date else {})
            return Document(part.text, "", None, part.continues, cells)

        found = map(document, parts_of(file, kind, document_per, reading, is_alone=is_alone))
        return found if kind in FORMATTED else unquoted(found, reading)  # where “>” is a bullet

    def _chosen(
        self, selection: Selection, names: GroupNames, reading: Reading
    ) -> list[tuple[File, str]]:
        """List the files that count, each with its group, in the order of the groups."""
        column = self._column(selection.group or GIVEN_AS)
        groups: dict[str, list[File]] = {name: [] for name in selection.groups}
        for file in self.files:
            if not (group := names[self.cells[file.name].get(column, "")]):
                reading.remark("Left out, as they have no group:", file.name)
            elif group in groups or not selection.groups:
                groups.setdefault(group, []).append(file)
        if len(groups) > MAX_GROUPS and not selection.all_columns:
            raise SweatError(
                f"These files would make {len(groups):,} groups, and the limit is {MAX_GROUPS}. "
                "Put the files of each group in one folder, or add a table that names them."
            )
        return [(file, group) for group, files in groups.items() for file in files]

    def _column(self, wanted: str) -> str:
        if found := usual([fold(wanted.strip())], [*self.columns, SPEAKER]):
            return found
        raise SweatError(
            f"These files have no column “{wanted}”. Choose among {some(self.columns)}, or add a "
            "table with a row for each file."
        )


def _apart(heading: str) -> str:
    """Rename a table's heading if it clashes with a column that SWEAT adds."""
    return f"{heading} (table)" if fold(heading) in (GIVEN_AS, FILE_NAME, SPEAKER) else heading
