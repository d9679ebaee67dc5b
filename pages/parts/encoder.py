"""Download the general encoder or the reader, or point to one in a folder."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from pages.parts.binding import Binding
from pages.parts.job import job_progress
from pages.parts.looking import asked_earlier
from pages.parts.visit import this_visit, workspace
from sweat_core.encoder.library import ENCODERS, Library, readers
from sweat_core.errors import SweatError
from sweat_core.passages.reporting.reader_prose import LICENCE
from sweat_core.study.value import YardstickRef
from sweat_core.workspace.hosting import Mode, host_mode
from sweat_core.workspace.jobs import JobState, Report, find_job, forget_job, submit_job
from sweat_core.workspace.reader import get_reader
from sweat_core.workspace.yardsticks import get_encoder

Adopt = Callable[[YardstickRef], None]


class Download(NamedTuple):
    kind: str
    noun: str  # it also names the job
    title: str
    about: str
    library: Library[Any]
    get: Callable[[str | None, Report], YardstickRef]  # from a folder, or else from the hub


GENERAL = Download(
    "general",
    "encoder",
    "the general yardstick",
    "It knows words in some 50 languages, so English poles can serve for any of them.",
    ENCODERS,
    get_encoder,
)


def reader_download(language: str) -> Download:
    get = partial(get_reader, language)
    return Download("reader", "reader", "the reader", LICENCE, readers(language), get)


def is_getting(wanted: Download) -> bool:
    return bool(find_job(workspace().root, wanted.noun))


def download_offer(
    wanted: Download, on_arrival: Adopt, *, on_start: Adopt | None = None, checksum: str = ""
) -> None:
    """Offer a model's download, and follow it.

    Only the project for which it was asked, in this tab, hears of its arrival.

    A study can name a known release ``on_start`` instead, which outlasts a reload. With a
    ``checksum``, no other model that is at hand will do.
    """
    root, project_id, key = workspace().root, this_visit().project.id, wanted.noun
    doing = f"Getting the {wanted.noun}"
    if job := find_job(root, key):
        job_progress(job, doing, key=key)
        if job.active:
            return
        forget_job(root, key)
        if job.state is JobState.DONE:
            if st.session_state.pop(f"{key}_asked", None) == (job, project_id):
                asked_earlier()
                on_arrival(job.result)
            st.rerun()
    release = wanted.library.wanted

    def start(folder: str | None = None) -> None:
        try:
            job = submit_job(root, key, partial(wanted.get, folder), heavy=False, doing=doing)
        except SweatError as error:
            this_visit().messages.append(str(error))
            return
        if on_start and release.checksum and not folder:
            on_start(YardstickRef(wanted.kind, release.name, checksum=release.checksum))
        else:
            st.session_state[f"{key}_asked"] = job, project_id

    def typed(text: str) -> None:
        if folder := text.strip(" \"'"):
            start(folder)

    would_do = not checksum or release.checksum == checksum
    if host_mode() is not Mode.SHARED and would_do and not wanted.library.find(checksum or None):
        st.button(
            f"Download {wanted.title} ({release.size / 1e6:.0f} MB)",
            icon=":material/download:",
            on_click=start,
        )
        st.caption(
            f"{wanted.about} It comes from Hugging Face, once. None of your text leaves this "
            "computer."
        )
    if host_mode() is Mode.PERSONAL:
        label = f"Or the folder of {'an' if key == 'encoder' else 'a'} {key} that you have"
        Binding(f"{key}_folder", "", typed).draw(st.text_input, label)
