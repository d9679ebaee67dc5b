"""Open a project's zip or a study file, as a new project."""

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.parts import state
from pages.parts.binding import Binding
from pages.parts.display import plain, show_error
from pages.parts.links import link_to
from pages.parts.visit import this_visit
from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.study.files import read_study
from sweat_core.study.value import Study
from sweat_core.workspace.hosting import host_limits
from sweat_core.workspace.intake import has_texts
from sweat_core.workspace.project import Project
from sweat_core.workspace.sources import problems
from sweat_core.workspace.tasks import with_trained_models
from sweat_core.workspace.unpacking import is_zip, unpacked
from sweat_core.workspace.zip_layout import MAX_ZIP_BYTES

_STRANDED = "stranded_study"


def project_upload() -> None:
    limits = host_limits()
    Binding("project_file", None, _open).draw(
        st.file_uploader,
        "Open a project (.zip) or a study file (.json), as a new project",
        max_upload_size=limits.upload_megabytes if limits else MAX_ZIP_BYTES // 10**6,
    )
    if refused := this_visit().refused_text.get(_STRANDED):
        _offer_words(*refused)


def _open(upload: UploadedFile | None) -> None:
    if not upload:
        return
    visit, file = this_visit(), File.of(upload.name, upload.getvalue())
    visit.forget_refusal()
    try:
        if project := _from_zip(file) if is_zip(file) else _from_study(file):
            state.start_project(project)
    except SweatError as error:
        visit.refusal = str(error)


def _from_zip(file: File) -> Project:
    projects = this_visit().projects
    with unpacked(file, state.workspace()) as project:
        return projects.save(project)


def _from_study(file: File) -> Project | None:
    study = read_study(file)
    if has_texts(study, state.workspace()):  # they give the verdict, with or without models
        return Project.of(with_trained_models(study, state.workspace()))
    found = problems(study, state.workspace())
    if study.texts and (found or not study.models):
        again = "Open the same files as before, and add again any texts that you added later."
        found = [f"The texts “{study.texts.name}” are missing. {again}"]
    if found:
        this_visit().refused_text[_STRANDED] = study, " ".join(found)
        return None
    return Project.of(study)


def _offer_words(study: Study, problem: str) -> None:
    """Offer the words of a study file whose corpora are not here."""
    current = state.study()
    show_error(f"{problem} Then open the study again. Your work is as it was.")
    link_to("corpora", "Go to Corpora")
    st.button(
        plain(f"Use its words on {' and '.join(current.names)} instead"),
        on_click=lambda: state.start_project(
            Project.of(study.with_corpora(current.models, current.texts))
        ),
    )
