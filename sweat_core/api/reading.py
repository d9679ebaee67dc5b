"""Read files of texts into the DataFrame that `compare` and `discover` take."""

import os
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, get_args

from sweat_core.api.arguments import as_cell, in_order, named, one_name, path_of, whole
from sweat_core.api.frames import NOTES, AsRead
from sweat_core.api.text_files import TextFiles, separator_named
from sweat_core.corpus.grouping import Grouping
from sweat_core.corpus.headings import GIVEN_AS
from sweat_core.corpus.notes import Alert
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.selection import DocumentPer

if TYPE_CHECKING:
    import pandas as pd

Location = str | os.PathLike[str]


def read_texts(
    paths: Location | Iterable[Location],
    *,
    text_column: str | int | None = None,
    text_columns: Sequence[str] = (),
    group_column: str | None = None,
    groups: Sequence[str] = (),
    skip_other_groups: bool = False,
    cluster_column: str | None = None,
    document_per: DocumentPer | None = None,
    skip_speakers: Sequence[str] | None = None,
    skip_accounts: Location | None = None,
    separator: str | None = None,
    header_row: int | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
    language: str | None = None,
) -> "pd.DataFrame":
    """Read documents, transcripts or tables as ``sweat compare`` does, a row a document.

    Parameters
    ----------
    paths : path, or list of paths
        A file, zip or folder for each group; documents with a table of who is who; or tables with
        a column of groups.
    text_column, group_column : str, optional
        They are found if they have a usual name. With no group column, each path is a group.
    text_columns : list of str
        Several columns of texts, each of which is a group.
    groups : list of str
        The groups to keep, in order.
    skip_other_groups : bool
        For a huge file: do not even read the rows of other groups.
    cluster_column, language : str, optional
        As in `compare`, which takes them over from the table.
    document_per : "line", "paragraph", "turn" or "file", optional
        By default a turn of a transcript, a paragraph of Word or PDF, and a line of a lone file.
    skip_speakers : list of str, optional
        Whose turns to leave out. By default, those who ask the questions; give [] to keep all.
    skip_accounts : path, optional
        A file that lists values of the cluster column to leave out.
    separator, header_row, sheet, encoding : optional
        For a file that is misread. Rows count from 1, and 0 is no header. ``sheet="all"`` makes
        each sheet a group.

    Returns
    -------
    DataFrame
        Its columns are ``text``, ``group`` if there are groups, and the files' own, all as
        strings. ``attrs["notes"]`` lists what was guessed, mended and left out.

    Raises
    ------
    SweatError
        If the files hold no texts, or an option does not fit them. One unreadable file among
        many gives a warning instead.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "posts.csv")
    ...     _ = path.write_text("party;body\\nleft;A fair tax.\\nright;A heavy tax.")
    ...     table = read_texts(path)
    >>> table
               text  group  party
    0   A fair tax.   left   left
    1  A heavy tax.  right  right
    >>> table.attrs["notes"]
    ['Taking “body” as the text column.', 'Taking “party” as the group column.']
    """
    if document_per not in (None, *get_args(DocumentPer)):
        raise SweatError(f"Give document_per as one of: {', '.join(get_args(DocumentPer))}.")
    notes, separator = list[str](), one_name("separator", separator)
    listed = [paths] if isinstance(paths, str | os.PathLike) else in_order("paths as a list", paths)
    if not listed:
        raise SweatError("The list of paths is empty. Give at least one file or folder.")
    files = TextFiles(
        corpora=[path_of("paths", path) for path in listed],
        groups=_names("groups", groups),
        skip_other_groups=skip_other_groups,
        document_per=document_per,
        skip_speakers=None if skip_speakers is None else _names("skip_speakers", skip_speakers),
        skip_accounts=None if skip_accounts is None else path_of("skip_accounts", skip_accounts),
        encoding=one_name("encoding", encoding),
        language=one_name("language", language),
        text_column=one_name("text_column", text_column),
        text_columns=_names("text_columns", text_columns),
        group_column=one_name("group_column", group_column),
        cluster_column=one_name("cluster_column", cluster_column),
        separator=separator and separator_named(separator),
        header_row=None if header_row is None else whole("header_row", header_row),
        sheet=one_name("sheet", sheet),
        tell=notes.append,
        option=lambda name, value="": f"{name}={value!r}" if value else name,
    )
    source, selection = files.open(needs_groups=bool(files.groups), finds_source=True)
    texts = files.read(source, selection, lambda _: None)
    kept = Grouping(filters=tuple(files.filters(texts, selection))).passes(texts)
    group = selection.group or (GIVEN_AS if GIVEN_AS in texts.columns else "")
    group = group and named(group, texts.columns)
    headings = _headings(texts, group)
    table = _table(texts, group, headings)[kept]
    if files.groups:
        table = _of_groups(table, files.groups)
    notes += texts.prepared.notes
    for note in notes:
        if isinstance(note, Alert):
            warnings.warn(note.sentence, stacklevel=2)
    cluster = files.cluster_column and headings[named(files.cluster_column, texts.columns)]
    table = table.reset_index(drop=True)
    table.attrs[NOTES] = list(map(str, notes))
    AsRead(
        notes=list(map(str, texts.prepared.notes)),
        language=files.language,
        cluster=cluster,
        likely_cluster=headings.get(texts.likely_cluster, ""),
        value_labels={headings[n]: own for n, own in texts.value_labels.items() if n in headings},
    ).attach_to(table)
    return table


def _names(argument: str, given: Any) -> list[str]:
    return [as_cell(one) for one in in_order(f"{argument} as a list of names", given)]


def _headings(texts: Texts, group: str) -> dict[str, str]:
    """Name each column in the table, where "text" and "group" may be taken by others."""
    taken = {"text", "group"} if group not in ("", "group") else {"text"}
    return {name: f"{name} in the file" if name in taken else name for name in texts.columns}


def _table(texts: Texts, group: str, headings: dict[str, str]) -> "pd.DataFrame":
    import pandas as pd  # slow to import

    prepared = texts.prepared
    pieces, sizes = (
        prepared.texts(),
        prepared.piece_counts,
    )
    columns: dict[str, Any] = {"text": [" ".join(islice(pieces, size)) for size in sizes]}
    columns |= {"group": texts.column(group).cells} if group else {}
    columns |= {heading: texts.column(name).cells for name, heading in headings.items()}
    table = pd.DataFrame(columns, dtype=str)
    return table.mask(table == "")


def _of_groups(table: "pd.DataFrame", groups: Sequence[str]) -> "pd.DataFrame":
    """Keep the rows of these groups, in their order, which is the order of the comparison."""
    if "group" not in table:
        raise SweatError("These groups are in no column. Name the group column too.")
    known = table["group"].dropna().unique()
    places = {named(group, known, "group"): place for place, group in enumerate(groups)}
    return table.loc[table["group"].map(places).dropna().sort_values(kind="stable").index]
