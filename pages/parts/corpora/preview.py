"""Show how files would be read, and let the user say otherwise."""

from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.parts.corpora.column_types import preview_type_choice, previewed
from pages.parts.display import plain, show_error
from sweat_core.caching import cached_while_alive
from sweat_core.corpus.columns import Column
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.headings import SPEAKER
from sweat_core.corpus.notes import Alert
from sweat_core.corpus.variables import KIND_NAMES
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.formats.files import ChoiceError
from sweat_core.formats.separated import SEPARATORS
from sweat_core.formats.sheets import ALL_SHEETS
from sweat_core.formats.tables import TableOptions
from sweat_core.formats.text import ENCODINGS
from sweat_core.wording import counted, some

_DOCUMENT_PER = {
    "turn": "A speaker's turn or message",
    "paragraph": "A paragraph",
    "line": "A line",
    "file": "A whole file",
    None: "A file (a line, if a group has just one file)",
}
_FOUND = "Found from the file"
_SHOWN, _TYPED = 5, 1000  # rows; the whole column decides its type once it is read


def chosen_options(key: str) -> TableOptions:
    names = "separator", "header_row", "encoding", "sheet"
    chosen: dict[str, Any] = {name: st.session_state.get(f"{key}_{name}") for name in names}
    chosen["separator"] = SEPARATORS.get(chosen["separator"])
    compared = st.session_state.get(_compared_key(key, TableOptions(**chosen)), ())
    return TableOptions(**chosen, text_columns=tuple(compared) if compared[1:] else ())


def _compared_key(key: str, options: TableOptions) -> str:
    """Key the choice of columns by sheet and header, since another has other columns."""
    return f"{key}_compared_{hash(replace(options, text_columns=()))}"


def ask_about(
    source: Source, key: str, asking: DeltaGenerator, preview: DeltaGenerator
) -> Selection | None:
    """Ask how to read the files. Return None until they can be read."""
    selection, refusal = None, None
    with asking:
        try:
            selection = (_ask_of_table if source.is_table else _ask_of_files)(source, key, preview)
        except SweatError as error:
            show_error(refusal := error)
    reading_options(key, source, refusal)
    return selection


def reading_options(key: str, source: Source | None, refusal: SweatError | None) -> None:
    """Draw the options that the files have, or all of them if they could not be opened."""
    needed = refusal.option if isinstance(refusal, ChoiceError) else ""
    if isinstance(refusal, ChoiceError) and refusal.among:
        st.session_state[f"{key}_sheets"] = refusal.among
    elif source and source.is_table and not refusal and source.table.sheets[1:]:
        st.session_state[f"{key}_sheets"] = source.table.sheets
    if sheets := st.session_state.get(f"{key}_sheets"):
        names = {**{name: name for name in sheets}, ALL_SHEETS: "All, with each sheet as a group"}
        taken = source.table.options.sheet if source and not refusal else None
        hint = names[taken] if taken else "Choose a sheet"
        st.selectbox("Sheet", names, None, names.__getitem__, placeholder=hint, key=f"{key}_sheet")
    is_tabular = not source or source.is_table or source.contents.catalogue
    if source and source.collection.is_formatted and not (is_tabular or refusal):
        return
    encodings = sorted(source.contents.encodings) if source else []
    with st.expander("If the preview looks wrong", expanded=needed == "encoding", type="compact"):
        st.selectbox(
            "Encoding",
            ENCODINGS,
            None,
            format_func=lambda name: f"{ENCODINGS[name]} ({name})",
            placeholder=f"Found: {'; '.join(encodings)}" if encodings else _FOUND,
            help="How the file stores its letters. Change it if they look garbled.",
            key=f"{key}_encoding",
        )
        found = source.table.options if source and source.is_table and not refusal else None
        if found.separator if found else is_tabular:
            st.selectbox("Separator", SEPARATORS, None, placeholder=_FOUND, key=f"{key}_separator")
        if found.header_row is not None if found else is_tabular:
            st.number_input(
                "Row with the columns' names",
                0,
                1000,
                None,
                help="0 if the columns have no names.",
                placeholder=_FOUND,
                key=f"{key}_header_row",
            )


def show_warnings(notes: Sequence[str]) -> None:
    if warnings := [note.sentence for note in notes if isinstance(note, Alert)]:
        st.warning("\n\n".join(map(plain, warnings)), icon=":material/warning:")


def _ask_of_files(source: Source, key: str, preview: DeltaGenerator) -> Selection:
    likely = source.likely()
    st.markdown(plain(_found(source, likely)))
    unfit = (None, "line") if source.collection.is_formatted else ()
    choices: list[Any] = [
        document_per for document_per in _DOCUMENT_PER if document_per not in unfit
    ]
    document_per = st.selectbox(
        "Count as one document",
        choices,
        choices.index(likely.document_per or ("paragraph" if unfit else None)),
        format_func=_DOCUMENT_PER.__getitem__,
        help="Turns let you leave out the interviewer. A file's turns or paragraphs stay together "
        "in the statistics, as one source.",
        key=f"{key}_unit_{likely.document_per}",
    )
    documents, notes = _preview(source, Selection(document_per=document_per))
    show_warnings(notes)
    rows = [[(one.cells or {}).get(SPEAKER, ""), one.text] for one in documents]
    frame = pd.DataFrame(_shortened(rows, 200), columns=["Speaker", "Text"])
    if frame["Speaker"].any():
        notes = ["Any interviewer is left out in the next step, where you can change that.", *notes]
    with preview:
        _show(frame if frame["Speaker"].any() else frame[["Text"]], notes)
    return Selection(document_per=document_per)


def _found(source: Source, likely: Selection) -> str:
    kinds = Counter(source.contents.kinds.values()).most_common()
    found = ", ".join(counted(count, f"{kind} file") for kind, count in kinds)
    if likely.group:
        return f"{found}, to be grouped by {some([likely.group])}."
    if likely.cluster and len(source.files) == len(source.collection.files) > 2:
        return (
            f"{found}. To say their groups, drop in a spreadsheet with a row for each file. Or go "
            "on, and pick them by hand."
        )
    return f"{found}: {some(source.files)}."


def _ask_of_table(source: Source, key: str, preview: DeltaGenerator) -> Selection | None:
    table, columns = source.table, source.table.columns
    text = _ask_for_texts(source, key)
    key = f"{key}_{hash(columns)}"
    notes = _preview(source, Selection(text=text))[1] if text else source.contents.notes
    show_warnings(notes)
    if not table.named_text and (row := table.options.header_row):
        notes = [f"Row {row} is taken as the columns' names.", *notes]
    frame = pd.DataFrame(_shortened(table.first_rows[:_SHOWN], 60), columns=columns)
    with preview:
        variables = previewed(_first_columns(source), text, key)
        headings = {one.name: f"{one.name} ({KIND_NAMES[one.kind]})" for one in variables}
        _show(frame[sorted(columns, key=lambda name: name != text)], notes, headings)
        preview_type_choice(variables)
        with st.expander("Keep only a part of a huge file", type="compact"):
            column = st.selectbox("Keep the rows whose", columns, None, key=f"{key}_column")
            typed = st.text_area("is one of these, one a line", key=f"{key}_values")
    values = tuple(filter(None, map(str.strip, typed.splitlines()))) if column else ()
    return Selection(text=text, group=column if values else None, groups=values) if text else None


def _ask_for_texts(source: Source, key: str) -> str | None:
    """Ask for the column of texts. Several columns that are compared have been made into one."""
    table = source.table.unstacked or source.table
    text, asking = source.table.text_column, st.container()
    if not source.table.unstacked:
        likely = text or next(iter(table.wordy), None)
        text = asking.selectbox(
            "Which column has the texts?",
            table.columns,
            table.columns.index(likely) if likely else None,
            key=f"{key}_{hash(table.columns)}",
        )
        if not (text or table.wordy):
            asking.info(plain(f"{table.without_texts} For very short texts, choose their column."))
    if table.wordy[1:] or source.table.unstacked:
        if (
            key := _compared_key(key, source.options)
        ) not in st.session_state and table.side_by_side:
            st.session_state[key] = list(table.side_by_side)
            st.rerun()
        label = "Columns to compare" if source.table.unstacked else "Or compare columns"
        st.multiselect(
            f"{label}, each as a group", table.columns, placeholder="Choose two or more", key=key
        )
    return text


@cached_while_alive(maxsize=4)  # a long PDF takes seconds
def _preview(source: Source, selection: Selection) -> tuple[list[Document], list[str]]:
    return source.preview(selection, _SHOWN)


@cached_while_alive(maxsize=1)
def _first_columns(source: Source) -> dict[str, Column]:
    with closing(source.table.cells(source.table.columns)) as rows:
        cells = zip(*islice(filter(any, rows), _TYPED), strict=True)
        return dict(zip(source.table.columns, map(Column.of, cells), strict=False))


def _show(
    frame: pd.DataFrame, notes: Sequence[str], headings: dict[str, str] | None = None
) -> None:
    st.markdown("**Preview**")
    st.dataframe(frame, hide_index=True, column_config=headings, alt="The first texts")
    if others := [note for note in notes if not isinstance(note, Alert)]:
        st.caption("  \n".join(map(plain, others)))


def _shortened(rows: list[list[str]], most: int) -> list[list[str]]:
    return [[cell[:most] + "…" * (len(cell) > most) for cell in row] for row in rows]
