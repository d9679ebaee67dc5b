"""Draw the one uploader for texts and models. What it is given is stored for the study."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from pages.parts import state
from pages.parts.corpora.adding import take_up_addition, texts_to_add_to
from pages.parts.corpora.column_types import previewed_types, with_types
from pages.parts.corpora.preview import ask_about, chosen_options, reading_options
from pages.parts.display import plain, show_error
from pages.parts.job import job_progress
from pages.parts.links import go_to, link_to
from pages.parts.looking import asked_earlier
from pages.parts.widget_keys import key_while
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.files import uploaded
from sweat_core.formats.corpora.source import Source
from sweat_core.formats.files import File
from sweat_core.workspace.adding import Addition, add_texts
from sweat_core.workspace.folder import Entry
from sweat_core.workspace.hosting import Mode, host_limits, host_mode
from sweat_core.workspace.intake import (
    check_comparable,
    files_by_path,
    paths_by_name,
    store_models,
    store_texts,
    texts_in,
    using_models,
    using_texts,
)
from sweat_core.workspace.jobs import JobState, Work, find_job, forget_job, submit_job
from sweat_core.workspace.unpacking import is_project

_READING, _ROUND, _LOOKED_AT = "reading", "intake_round", "intake_files"
_FOLDERS, _LEAVING = "intake_folders", "intake_leaving"
_HINT = (
    "Word or PDF files, with a spreadsheet of who is who if you have one. Or a spreadsheet with a "
    "text in each row. Or two trained models."
)
_ON_TEXTS = """
**Documents:** Word, PDF, RTF, ODT, HTML or text files. To say their groups, put each group in a
folder or zip, or add a spreadsheet with a row for each file. You can also pick the groups by hand.

**Transcripts, captions (SRT, VTT) and WhatsApp chats** are split by speaker. Names and times are
not counted, and the interviewer is left out.

**A table** with a text in each row: Excel, CSV, SPSS, Stata, R, Parquet, ODS or JSON.

About 100 texts are enough to start with, from at least five people or sources a group.
"""
_ON_MODELS = """
**Models:** one or two from gensim, TWEC, CADE, word2vec, GloVe, fastText or HistWords, with their
.npy files and word counts, if they have any.
"""
_TEXTS_TOO = """
If you also have the texts behind them, upload those instead. Their test needs far less text, and
shows the passages behind every number.
"""


def reading() -> bool:
    """Show the reading of files, and tell whether it goes on. The study then takes them up."""
    root = state.workspace().root
    if not (job := find_job(root, _READING)):
        return False
    job_progress(job, "Reading", key=_READING)
    if job.active:
        return True
    is_own = st.session_state.pop(_READING, None) is job
    if job.state is not JobState.DONE:
        forget_job(root, _READING)
    elif is_own or _is_wanted():
        asked_earlier()
        forget_job(root, _READING)
        _start_again()
        _take_up(job.result)
    return False


def _is_wanted() -> bool:
    """Ask whether to go on with files that another tab has read, or this one before a reload."""
    with st.container(border=True):
        st.markdown("The files have been read.")
        with st.container(horizontal=True):
            is_wanted = st.button("Go on with them", type="primary")
            st.button("Not now", on_click=forget_job, args=[state.workspace().root, _READING])
    return is_wanted


def is_own_reading() -> bool:
    return _READING in st.session_state


def _start_again() -> None:
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1  # empties the uploader
    st.session_state.pop(_LOOKED_AT, None)


def _take_up(stored: Addition | Entry | list[Entry]) -> None:
    types = previewed_types()
    if isinstance(stored, Addition):
        take_up_addition(stored, types)
    elif isinstance(stored, Entry):
        st.session_state.corpora_tab = "My texts"
        state.turn_to(
            lambda: with_types(using_texts(state.study(), stored, state.workspace()), types)
        )
    else:
        st.session_state.corpora_tab = "My models"
        state.turn_to(lambda: using_models(state.study(), stored, state.workspace()))
    st.rerun()  # so that the navigation bar names the project


def start_reading(work: Work) -> None:
    root = state.workspace().root
    try:
        if (job := find_job(root, _READING)) and job.active:
            raise SweatError("Other files are still being read. Wait for those, then try again.")
        job = submit_job(root, _READING, work, heavy=False, doing="Reading files")
        st.session_state[_READING] = job
        job.wait(1)  # small files then need no progress bar
    except SweatError as error:
        state.tell(str(error))


def file_choice(preview: DeltaGenerator) -> bool:
    """Draw the uploader, and tell whether files are waiting to be used."""
    limits, turn = host_limits(), st.session_state.get(_ROUND, 0)
    uploads = st.file_uploader(
        "Your texts, or your models",
        accept_multiple_files="directory" if st.session_state.get(_FOLDERS) else True,
        help=_ON_TEXTS + _ON_MODELS,
        key=f"uploads_{turn}",
        max_upload_size=limits.upload_megabytes if limits else None,
    )
    asking = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        st.toggle("Upload whole folders", key=_FOLDERS, help="One for each group, one by one.")
        if uploads:
            st.button("Remove all files", type="tertiary", on_click=_start_again)
    paths = _paths(turn) if host_mode() is Mode.PERSONAL else []
    with asking:
        if uploads:
            # A browser sends many files in any order, and the order changes the samples drawn.
            ordered = sorted(uploads, key=lambda one: one.name) if len(uploads) > 2 else uploads
            files = (uploaded(one.name, one.getvalue()) for one in ordered)
            _offer([one.file_id for one in uploads], lambda: list(filter(None, files)), [], preview)
        elif paths:
            _offer(paths, partial(files_by_path, paths), paths, preview)
        else:
            st.session_state.pop(_LOOKED_AT, None)
            base = texts_to_add_to()
            st.caption(plain(f"{_HINT} Or more files to add to “{base.name}”.") if base else _HINT)
    return bool(uploads or paths)


def _paths(turn: int) -> list[Path]:
    with st.expander("Open large files or folders by path", type="compact"):
        typed = st.text_area("One path a line", key=f"paths_{turn}")
    # File managers copy a path with quotes around it.
    lines = filter(None, (line.strip().strip("\"'") for line in typed.splitlines()))
    return list(map(Path, map(os.path.expanduser, lines)))


def _offer(
    identity: list[Any], given: Callable[[], list[File]], paths: list[Path], preview: DeltaGenerator
) -> None:
    """Preview the files, and offer to use them.

    Those of one drop arrive one by one, so only the user knows when they are all there.
    """
    key = key_while("intake", identity)
    options, base = chosen_options(key), texts_to_add_to()
    if st.session_state.get(_LOOKED_AT, [None])[0] != (key, options):
        files: list[File] = []
        try:
            files = given()
            if (source := texts_in(files, options)) and not base:
                check_comparable(source)
            st.session_state[_LOOKED_AT] = (key, options), files, source
        except SweatError as error:
            show_error(error)
            if any(map(is_project, files)):
                link_to("save", "Open it on Save")
            elif files:
                reading_options(key, None, error)
            return
    _, files, source = st.session_state[_LOOKED_AT]
    work: Work | None = partial(store_models, files, paths_by_name(paths), state.workspace())
    asking, going_on = st.container(), st.container(horizontal=True)
    adding = None
    if source:
        selection = ask_about(source, key, asking, preview)
        work = partial(store_texts, source, selection, state.workspace()) if selection else None
        if base and selection:
            adding = partial(add_texts, base, source, selection, state.workspace())
            work = work if _is_comparable(source) else None
    with going_on:
        st.button(
            "Use these texts" if source else "Open these models",
            type="primary",
            disabled=not work,
            on_click=start_reading,
            args=[work],
        )
        if base and adding:
            st.button(plain(f"Add to “{base.name}”"), on_click=start_reading, args=[adding])
    if adding:
        going_on.caption("Using them starts a new project. Adding keeps your groups and topics.")


def _is_comparable(source: Source) -> bool:
    try:
        check_comparable(source)
    except SweatError:
        return False
    return True


def bring_own(kind: Literal["texts", "models"]) -> None:
    """Go to Corpora, where a guide to the files then stands in the place of the open study."""
    st.session_state.update({"corpora_tab": f"My {kind}", _LEAVING: state.study()})
    go_to("corpora")


def guide_to_files() -> bool:
    """Draw the guide for a visitor who came by `bring_own`, until they have opened something."""
    tab = st.session_state.get("corpora_tab")
    if tab == "A demo" or st.session_state.get(_LEAVING) != state.study():
        st.session_state.pop(_LEAVING, None)
        return False
    is_texts = tab == "My texts"
    st.subheader(f"Upload your {'texts' if is_texts else 'two models'}", anchor=False)
    st.markdown(_ON_TEXTS if is_texts else _ON_MODELS + _TEXTS_TOO)
    return True
