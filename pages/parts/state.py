"""Hold the visitor's `Study`. Pages change it only through this module."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

import streamlit as st

from pages.parts.binding import Binding, receive_missed
from pages.parts.browser_guards import browser_guards
from pages.parts.display import plain, show_error
from pages.parts.links import path_of
from pages.parts.visit import Visit, this_visit
from pages.parts.visit import workspace as workspace
from sweat_core.errors import SweatError
from sweat_core.study.files import from_link
from sweat_core.study.starting import afresh, switched, with_words_of
from sweat_core.study.value import Study
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.project import Project
from sweat_core.workspace.tasks import with_trained_models

T = TypeVar("T")
Edit = Callable[[Wordset], Wordset]
Change = Callable[[str, Edit], Study]  # `with_topic` or `with_pole`
_Among = Callable[[Study], tuple[Wordset, ...]]


def start(page: str) -> None:
    """Take up this tab's project, or make one of the link that the visitor followed."""
    visit = this_visit()
    receive_missed()
    if visit.page not in ("", page):
        visit.forget_refusal()
        visit.dialogs.clear()
    visit.page = page
    with visit.projects.lock:
        visit.catch_up()
        # They follow from the study, so they are only stored along with its next edit.
        st.session_state.study = with_trained_models(study(), workspace())
    visit.before_other_tab = None
    _open_link(visit)
    # Always there: a container that shifts is built anew, and loses what is being typed in it.
    with st.container(key="notices"):
        if visit.refusal:
            show_error(visit.refusal)
    _show_name(visit)
    browser_guards(visit.address, visit.project.id, visit.project.revision)
    while visit.messages:
        st.toast(plain(visit.messages.pop(0)), duration="long")


def _open_link(visit: Visit) -> None:
    """Start a project from the link in the address, once.

    The browser takes the link out of the address, since removing it here would leave it to Back.
    """
    link = st.query_params.get("study")
    if not link or link == visit.link:
        return
    try:
        start_project(Project.of(from_link(link)))
    except SweatError as error:
        visit.refusal = str(error)
    visit.link = link


def _show_name(visit: Visit) -> None:
    """Draw the project's name, which assets/guards.css puts in the navigation bar."""
    name = visit.project.name or "Demo"
    if visit.unsaved or (visit.project.name and not visit.project.revision):
        name = f"Not saved: {visit.project.name or 'your changes'}"
    with st.container(key="open_project"):
        st.page_link(path_of("save"), label=plain(name), icon=":material/folder_open:")


def study() -> Study:
    return st.session_state.study


def project() -> Project:
    return this_visit().held()


def edit(changed: Study) -> None:
    """Change the study, as nothing else may. It is saved at once, so a reload loses nothing."""
    visit = this_visit()
    before = visit.held()
    if changed == before.study:
        visit.forget_refusal()
        return
    visit.save(before.with_study(changed))
    visit.before_edit = before.study


def can_undo() -> bool:
    return bool(this_visit().project.history)


def undo() -> None:
    visit = this_visit()
    with visit.projects.lock:
        if visit.catch_up():
            tell("Another tab has changed this project, so nothing was undone. This is the latest.")
        elif (before := visit.held()).history:
            visit.save(before.undone())
            visit.before_edit = before.study


def turn_to(other: Callable[[], Study]) -> None:
    """Start afresh on other corpora: in a new project, unless this one has no name and no work.

    ``other`` gives this study on those corpora. Its words are kept on offer, and no more.
    """
    visit = this_visit()
    with visit.projects.lock:
        visit.catch_up()
        left, offer = visit.held(), words_on_offer()
        try:
            moved = other()
        except SweatError as error:
            visit.refusal = str(error)
            return
        if moved == left.study:
            return
        if offer:  # two models are chosen one at a time, and a first choice may be wrong
            offer = offer[0], switched(offer[1], *moved.models, texts=moved.texts, overlap=True)
        elif _has_own_words(left.study):
            offer = left.name, moved
        if not (left.named_by_user or left.study.texts or left.study != afresh(left.study)):
            edit(afresh(moved))
        elif visit.unsaved or not left.revision:  # only Undo can lead back to it
            start_project(replace(Project.of(afresh(moved)), history=(*left.history, left.current)))
        else:
            start_project(Project.of(afresh(moved)), f" “{left.name}” is kept on Save.")
        visit.left_behind = offer
        show_topic(0)


def words_on_offer() -> tuple[str, Study] | None:
    """Return the words of the project that was left for this one, until this one has its own."""
    offer, current = this_visit().left_behind, study()
    is_open = offer and not _has_own_words(current) and with_words_of(current, offer[1]) != current
    return offer if is_open else None


def _has_own_words(one: Study) -> bool:
    return with_words_of(afresh(one), one) != afresh(one)


def start_project(new: Project, also: str = "") -> None:
    visit = this_visit()
    visit.open(new)
    if not new.revision:
        visit.store()
    if not visit.unsaved:
        tell(f"You are now in a new project, “{visit.project.name}”.{also}")


def tell(message: str) -> None:
    """Show a message on the next run, from a callback or before a rerun."""
    this_visit().messages.append(message)


def attempt(change: Callable[[], Study]) -> None:
    """Edit the study from a callback, or show why that cannot be done."""
    accepts(change)


def accepts(change: Callable[[], Study]) -> bool:
    """Edit the study as `attempt` does, on top of other tabs' edits, and tell whether it worked."""
    visit = this_visit()
    try:
        with visit.projects.lock:
            if visit.catch_up():
                tell("Another tab has changed this project too. You now see both tabs' changes.")
            edit(change())
    except SweatError as error:
        visit.refusal = str(error)
        return False
    return True


def bind(
    key: str,
    value: T,
    change: Callable[[T], Study],
    *,
    about: object = None,
    keep_refused: bool = False,
) -> Binding[T]:
    """Tie a widget to a part of the study, which it edits through ``change``.

    ``change`` starts from `study()`, which may be newer than the widget. A refused value gives way
    to the study's, unless it is worth keeping for the user to mend.
    """
    visit = this_visit()
    shown_in = visit.project.id

    def changed(new: T) -> None:
        if visit.project.id != shown_in:
            tell("Another project was opened meanwhile, so your last change was not made.")
        elif not accepts(lambda: change(new)) and keep_refused:
            visit.refused_text[key] = new

    return Binding(key, visit.refused_text.get(key, value), changed, about)


def with_topic(name: str, change: Edit) -> Study:
    """Return the study with a change to the topic that a widget showed, whichever is chosen now."""
    return study().with_topic(*_changed(name, change, lambda one: one.topics))


def with_pole(name: str, change: Edit) -> Study:
    return study().with_pole(*_changed(name, change, lambda one: one.poles))


def _changed(name: str, change: Edit, among: _Among) -> tuple[int, Wordset]:
    """Change the named wordset, and keep the words that another tab added to it unseen."""
    index, shown = _position(name, among), this_visit().before_other_tab
    current = among(study())[index]
    seen = next((one for one in among(shown) if one.name == name), current) if shown else current
    known, changed = set(seen.words), change(current)
    unseen = [word for word in current.words if word not in known]
    return index, changed.plus_words(unseen) if unseen else changed


def topic_position(name: str) -> int:
    return _position(name, lambda one: one.topics)


def _position(name: str, among: _Among) -> int:
    """Find a wordset by its name, which on a page may still be that from before the last edit."""
    for version in filter(None, [study(), this_visit().before_edit]):
        names = [wordset.name for wordset in among(version)]
        if name in names and len(names) == len(among(study())):
            return names.index(name)
    raise SweatError(f"“{name}” is gone, so nothing was changed. Make the change again if need be.")


def topic_index() -> int:
    """Return the position of the topic that the pages show in detail."""
    return project().current.topic_index


def show_topic(index: int) -> None:
    visit = this_visit()
    with visit.projects.lock:  # an edit that is still being stored would bring its topic back
        visit.show_topic(index)
