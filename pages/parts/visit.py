"""Hold one tab's project, and keep it in step with the disk.

The address names the project, so that the tab finds it again after a reload or a restart.
"""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from pages.parts.looking import check_asked
from pages.server.cookie import COOKIE
from sweat_core.bundled.demo_pairs import LANDING, demos
from sweat_core.errors import SweatError
from sweat_core.passages.coding.codes import Codings
from sweat_core.study.starting import demo_study
from sweat_core.study.value import Study
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.hosting import TOKEN, arrive
from sweat_core.workspace.project import PROJECT_ID, Project, Step
from sweat_core.workspace.projects import Projects

_NOT_STORED = "new-"  # in the address, before the id that a first edit will give its project


@dataclass
class Visit:
    """Hold all of a tab's state.

    It is one object, since any use of st.session_state may end the run and leave an edit half made.
    """

    projects: Projects
    project: Project
    unsaved: bool = False  # the disk refused the last change
    before_edit: Study | None = None  # which the page may still show
    before_other_tab: Study | None = None  # likewise, until the page is drawn again
    left_behind: tuple[str, Study] | None = None  # the last project's name, and its words
    page: str = ""
    link: str = ""
    dialogs: dict[str, Any] = field(default_factory=dict)  # what the open ones show, on this page
    messages: list[str] = field(default_factory=list)
    refusal: str = ""  # stands until the next edit, topic or page
    refused_text: dict[str, Any] = field(default_factory=dict)  # by the widget's key
    widgets: dict[str, Callable[[], None]] = field(default_factory=dict)  # see binding.py

    @property
    def address(self) -> str:
        return self.project.id if self.project.revision else _NOT_STORED + self.project.id

    def forget_refusal(self) -> None:
        self.refusal, self.refused_text = "", {}

    def held(self) -> Project:
        """Return the project, with the study that the pages show."""
        study, project = st.session_state.study, self.project
        if study is project.study:
            return project
        return replace(project, current=Step(study)).showing(project.current.topic_index)

    def codings(self) -> Codings:
        """Read the project's codes, which any tab may have added to."""
        return self.projects.codings_of(self.project)

    def show_topic(self, index: int) -> None:
        """Store which topic is on show, but nothing else that the pages may hold."""
        self.project = self.project.showing(index)
        self.forget_refusal()
        if not self.unsaved:
            self.projects.save_shown_topic(self.project)

    def hold(self, project: Project) -> None:
        st.session_state.study = project.study
        self.project = project

    def open(self, project: Project) -> None:
        check_asked()
        self.hold(project)
        self.unsaved, self.before_edit, self.before_other_tab = False, None, None
        self.left_behind = None
        self.forget_refusal()

    def save(self, project: Project) -> None:
        check_asked()
        self.hold(project)
        self.store()

    def store(self) -> None:
        """Save the project. A change applies even where it cannot be stored."""
        project = self.project
        self.forget_refusal()
        try:
            self.project, self.unsaved = self.projects.save(project), False
        except SweatError as error:
            self.unsaved = True
            self.messages.append(f"Your change applies, but will not survive a reload. {error}")
        if self.project.id != project.id:
            self.messages.append(
                "Another tab has changed this project meanwhile, so yours goes on in a copy, "
                f"“{self.project.name}”."
            )

    def catch_up(self) -> bool:
        """Take in what other tabs have done, and say whether the study has changed by it."""
        if self.unsaved or not self.projects.is_behind(self.project):
            return False
        shown = self.held()
        try:
            self.hold(self.projects.open(shown.id).showing(shown.current.topic_index))
        except SweatError:
            self.project = shown.copied()
            self.messages.append(
                f"“{shown.name}” has been deleted or damaged. This tab still shows it, and your "
                "next change will store it again."
            )
        if changed := self.project.study != shown.study:
            self.before_edit, self.before_other_tab = None, shown.study
        return changed


def workspace() -> Workspace:
    if "workspace" not in st.session_state:
        token = str(st.context.cookies.get(COOKIE))
        known = TOKEN.fullmatch(token)
        st.session_state.workspace = arrive(token if known else secrets.token_hex(16))
    return st.session_state.workspace


def this_visit() -> Visit:
    if "visit" not in st.session_state:
        visit = _arrival(Projects(workspace()), st.query_params.get("project", ""))
        st.session_state.setdefault("study", visit.project.study)
        st.session_state.visit = visit
    return st.session_state.visit


def demo_project() -> Project:
    return Project.of(demo_study(demos()[LANDING]))


def _arrival(projects: Projects, address: str) -> Visit:
    """Start a visit at the project in the address, or else at the one that was edited last."""
    wanted = address.removeprefix(_NOT_STORED)
    try:
        if not PROJECT_ID.fullmatch(wanted):
            return Visit(projects, projects.latest() or demo_project())
        if wanted != address and not projects.exists(wanted):
            return Visit(projects, replace(projects.unmigrated() or demo_project(), id=wanted))
        return Visit(projects, projects.open(wanted))
    except SweatError as error:
        refusal = f"{error} You see the demo instead. The Save page lists your projects."
        return Visit(projects, demo_project(), refusal=refusal)
