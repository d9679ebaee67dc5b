"""Read files of texts under the options that the command line and `read_texts` share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from pathlib import Path

from sweat_core.api.arguments import named
from sweat_core.corpus.grouping import RowFilter
from sweat_core.corpus.headings import SPEAKER
from sweat_core.corpus.notes import Alert
from sweat_core.corpus.speakers import account, account_names, likely_unheard, speaker_doubts
from sweat_core.corpus.texts import Texts, gather
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.files import files_at
from sweat_core.formats.corpora.selection import NO_ACCOUNTS, DocumentPer, Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.formats.files import File
from sweat_core.formats.separated import SEPARATORS
from sweat_core.formats.tables import TableOptions
from sweat_core.formats.text import read_plain_text
from sweat_core.wording import some
from sweat_core.workspace.documents import described, has_turns
from sweat_core.workspace.jobs import Report

_ROLES = "text", "group", "cluster"


def separator_named(typed: str) -> str:
    return (SEPARATORS | {"\\t": "\t"}).get(typed.lower(), typed)


@dataclass(frozen=True, kw_only=True)
class TextFiles:
    """Hold files of texts and the options for reading them. An option that is None is guessed."""

    corpora: Sequence[Path]
    groups: Sequence[str]
    skip_other_groups: bool
    document_per: DocumentPer | None
    skip_speakers: Sequence[str] | None
    skip_accounts: Path | None
    encoding: str | None
    language: str | None
    text_column: str | None
    text_columns: Sequence[str]
    group_column: str | None
    cluster_column: str | None
    separator: str | None
    header_row: int | None
    sheet: str | None

    tell: Callable[[str], object]  # takes a note on each guess
    option: Callable[..., str]  # spells an option's name, and any value, as the user types them

    def open(
        self, *, needs_groups: bool = True, finds_source: bool = False
    ) -> tuple[Source, Selection]:
        """Open the files and choose what to take from them, without reading them through.

        A caller that ``finds_source`` says later which column that is.
        """
        columns = {role: getattr(self, f"{role}_column") for role in _ROLES}
        given = {role: name for role, name in columns.items() if name is not None}
        layout = TableOptions(**{one.name: getattr(self, one.name) for one in fields(TableOptions)})
        source = Source(files_at(self.corpora), options=layout)
        of_files = {"", SPEAKER, *source.collection.columns}
        if (
            {*given.values()} - of_files
            or self.skip_accounts
            or self.separator
            or self.text_columns
        ):
            source = replace(source, force_table=True)
        if source.is_table:
            if self.skip_speakers:
                raise SweatError(
                    f"For a table, use {self.option('cluster_column')} and "
                    f"{self.option('skip_accounts')}."
                )
            if not given and (side_by_side := source.table.side_by_side):
                self.tell(f"Taking each of the columns {some(side_by_side)} as a group.")
                source = replace(source, options=replace(layout, text_columns=side_by_side))
            selection = self._of_table(source, given, needs_groups, finds_source)
        else:
            selection = self._of_documents(source, given)
        selection = replace(selection, groups=tuple(self.groups))
        if self.skip_accounts:
            accounts = account_names(read_plain_text(File.at(self.skip_accounts)))
            selection = replace(selection, skipped_accounts=accounts)
        return source, selection

    def read(self, source: Source, selection: Selection, progress: Report) -> Texts:
        """Read all the texts, as the dashboard does: a yardstick learns from those left out too."""
        for column in filter(None, (selection.group, selection.cluster) if source.is_table else ()):
            source.table.column(column)  # so that a refusal comes before any wait
        whole = Selection(
            text=selection.text, document_per=selection.document_per, all_columns=True
        )
        if self.skip_other_groups:
            whole = replace(whole, group=selection.group, groups=selection.groups)
        reading = source.reporting(progress)
        texts = gather(reading.documents(whole), reading.notes, language=self.language)
        return described(texts, source, selection)

    def filters(self, texts: Texts, selection: Selection) -> Iterator[RowFilter]:
        """Yield the filters that leave out interviewers and the listed accounts."""
        if has_turns(texts) and (skipped := self.skipped_speakers(texts)):
            yield RowFilter(SPEAKER, skipped, keep=False)
        if accounts := selection.skipped_accounts:
            if not selection.cluster:
                raise SweatError(NO_ACCOUNTS)
            column = named(selection.cluster, texts.columns)
            listed = (one for one in texts.column(column).values if account(one) in accounts)
            yield RowFilter(column, tuple(listed), keep=False)

    def skipped_speakers(self, texts: Texts) -> tuple[str, ...]:
        """Return whose turns to leave out, with the dashboard's default and its warnings."""
        if self.skip_speakers is None:
            skipped = likely_unheard(texts)
            whose = f"Leaving out {some(skipped)}" if skipped else "No interviewer was found"
            self.tell(
                f"These are transcripts. {whose}; {self.option('skip_speakers')} changes that."
            )
        else:
            speakers = list(filter(None, texts.column(SPEAKER).values))
            skipped = tuple(named(one, speakers, "speaker") for one in self.skip_speakers)
        if self.skip_speakers is None or skipped:
            for doubt in speaker_doubts(texts, skipped):
                self.tell(Alert(doubt))
        return skipped

    def _of_table(
        self, source: Source, given: dict[str, str], needs_groups: bool, finds_source: bool
    ) -> Selection:
        likely, table, option = source.likely(), source.table, self.option
        columns = {role: given.get(role, getattr(likely, role)) or None for role in _ROLES}
        if not columns["text"]:
            raise SweatError(
                f"“{table.name}” has texts in {some(table.wordy)}. Name the text column with "
                f"{option('text_column')}. To compare several columns, give "
                f"{option('text_columns')}."
                if table.wordy
                else f"{table.without_texts} If its texts are just very short, give "
                f"{option('text_column')}."
            )
        if needs_groups and len(source.files) == 1 and not columns["group"]:
            raise SweatError(
                f"Name the group column with {option('group_column')}. “{table.name}” has "
                f"{some(table.columns)}."
                + f" If each sheet is a group, give {option('sheet', 'all')}."
                * bool(table.sheets[1:])
            )
        for role, name in columns.items():
            if name and role not in given and not (finds_source and role == "cluster"):
                self.tell(f"Taking “{name}” as the {role} column.")
        return Selection(text=columns["text"], group=columns["group"], cluster=columns["cluster"])

    def _of_documents(self, source: Source, given: dict[str, str]) -> Selection:
        if given.get("text") or self.skip_accounts:
            raise SweatError(
                f"{self.option('text_column')} and {self.option('skip_accounts')} are for tables "
                "of texts. Remove them."
            )
        document_per: DocumentPer | None = self.document_per or (
            "turn" if self.skip_speakers else None
        )
        if self.skip_speakers and document_per == "line":
            raise SweatError(
                f"Speakers are known only in turns. Give {self.option('document_per', 'turn')}."
            )
        likely = source.likely(document_per)
        if source.collection.is_plain and likely.document_per not in ("paragraph", "turn"):
            likely = Selection(document_per=document_per)  # text files are taken as they come
            if not document_per and source.collection.may_hold_a_text_a_line:
                self.tell(
                    "Each text file is one document. If each line is a text of its own, as a post "
                    f"is, give {self.option('document_per', 'line')}."
                )
        group, cluster = (given.get(role, getattr(likely, role)) or None for role in _ROLES[1:])
        if group and "group" not in given:
            self.tell(f"Taking “{group}” as the group column.")
        elif not group and cluster and len(source.files) == len(source.collection.files) > 2:
            self.tell("Each file is a group. To join them, use folders, or a table of who is who.")
        return replace(likely, group=group, cluster=cluster)
