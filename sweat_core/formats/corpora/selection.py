"""Say which columns, groups and speakers to take from the files."""

from dataclasses import dataclass
from typing import Literal

from sweat_core.corpus.columns import Spellings
from sweat_core.errors import SweatError
from sweat_core.wording import some

MAX_VALUES, MAX_NAME = 1_000_000, 200  # distinct values of a group column, and characters in one

DocumentPer = Literal["line", "paragraph", "turn", "file"]
NO_ACCOUNTS = "To leave out accounts, choose their column as the source (the cluster column)."


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Say which groups, columns and speakers to read from the files.

    ``text`` and accounts are for tables, ``document_per`` and speakers for the rest.
    """

    groups: tuple[str, ...] = ()  # all, if there are none
    text: str | None = None
    group: str | None = None  # without it, each file is a group
    cluster: str | None = None
    skipped_accounts: frozenset[str] = frozenset()  # of the cluster column
    # Without one: a formatted document's paragraph, a line of a group's only file, or else a file.
    document_per: DocumentPer | None = None
    skipped_speakers: tuple[str, ...] = ()
    all_columns: bool = False  # whether documents carry their cells


class GroupNames(Spellings):
    """Map each value to a group's name, and refuse more values than there can be groups."""

    def __missing__(self, value: str) -> str:
        if len(value) > MAX_NAME or len(self) >= MAX_VALUES:
            raise SweatError(
                f"The group column has very long or very many values, such as {some([value])}. "
                "Choose the column that says which corpus each text belongs to."
            )
        return super().__missing__(value)
