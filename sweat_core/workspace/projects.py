"""Store one person's projects, which several tabs and processes read and write at once."""

import os
from contextlib import AbstractContextManager, suppress
from dataclasses import replace

from sweat_core.errors import SweatError
from sweat_core.passages.coding.codes import NO_CODES, Codings, Entry, write_codings
from sweat_core.storing import as_unwritable, locked, publish, remove, staging
from sweat_core.workspace.folder import HOME, Workspace
from sweat_core.workspace.hosting import check_room
from sweat_core.workspace.migration import migrate, unmigrated_study
from sweat_core.workspace.project import PROJECT_ID, Project, free_name, name_after, now, tidy_name
from sweat_core.workspace.project_folder import ProjectFolder, ProjectSummary


class Projects:
    """Read and save one person's projects.

    Holding `lock` from a read to a save keeps anyone else from coming between.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._path = workspace, workspace.root / "projects"
        with self.lock, suppress(SweatError):  # `save` tries again, and says why it cannot
            migrate(workspace.root, self._path)

    @property
    def lock(self) -> AbstractContextManager[None]:
        return locked(self._workspace.root)

    def summaries(self) -> list[ProjectSummary]:
        """List the projects, starting with the one that was edited last."""
        with self.lock:
            ids = (path.name for path in self._path.glob("*/") if PROJECT_ID.fullmatch(path.name))
            found = [self._folder(one).summary() for one in ids]
        return sorted(found, key=lambda summary: summary.edited, reverse=True)

    def exists(self, project_id: str) -> bool:
        return os.path.isdir(self._folder(project_id).path)  # noqa: PTH112 - this never raises

    def open(self, project_id: str) -> Project:
        if not self.exists(project_id):
            raise SweatError("That project has been deleted, or was made somewhere else.")
        with self.lock:
            try:
                return self._folder(project_id).read()
            except SweatError as error:
                name = self._folder(project_id).summary().name
                raise SweatError(f"“{name}” cannot be opened. {error}") from error

    def latest(self) -> Project | None:
        summaries = self.summaries()
        return self.open(summaries[0].id) if summaries else self.unmigrated()

    def unmigrated(self) -> Project | None:
        """Open the last study from before projects, where the folder cannot be written to."""
        study = unmigrated_study(self._workspace.root, self._path)
        return Project.of(study) if study else None

    def is_behind(self, project: Project) -> bool:
        """Tell whether a project was changed or deleted since this value was read or saved."""
        return self._folder(project.id).revision() != project.revision

    def save(self, project: Project) -> Project:
        """Store a project and return it. One that is behind becomes a copy, so nothing is lost."""
        with self.lock, as_unwritable("The project", HOME):
            migrate(self._workspace.root, self._path)
            if self.is_behind(project) or (not project.revision and self.exists(project.id)):
                project = project.copied()
            if not (project.revision and project.name):
                name = free_name(project.name or name_after(project.study), self._taken(project))
                project = replace(project, name=name)
            folder = self._folder(project.id)
            added = folder.new_files(project)
            codings = NO_CODES if project.revision else self.codings_of(project)
            # A step takes the place of an older one. Only projects and lexicons add up.
            if not project.revision or any(path.parent.name == "lexicons" for path in added):
                check_room(
                    self._workspace, sum(map(len, [*added.values(), write_codings(codings)]))
                )
            saved = replace(project, revision=project.revision + 1, edited=now())
            if project.revision:
                folder.write(saved)
            else:
                with staging(self._workspace.root, "The project") as staged:
                    ProjectFolder(staged).write(saved)
                    ProjectFolder(staged).write_codings(codings)
                    publish(staged, folder.path)
            return saved

    def save_shown_topic(self, project: Project) -> None:
        """Store which topic is on show.

        That is no edit: it makes no project, and leaves no other tab behind.
        """
        with self.lock, suppress(SweatError, OSError):
            if project.revision and not self.is_behind(project):
                self._folder(project.id).write(project)

    def codings(self, project_id: str) -> Codings:
        """Read a stored project's codes."""
        with self.lock:
            return self._folder(project_id).codings()

    def codings_of(self, project: Project) -> Codings:
        """Read a project's codes, also if it is a copy or from a zip, and not stored yet."""
        stored = project.id if project.revision else project.origin
        return self.codings(stored) if stored else project.brought

    def add_codes(self, project_id: str, *entries: Entry) -> Codings:
        """Store entries after all others. That is no edit, so it leaves no other tab behind."""
        with self.lock, as_unwritable("The codes", HOME):
            if not self.exists(project_id):
                raise SweatError("This project is not stored, so it cannot keep codes. Save it.")
            check_room(self._workspace, len(write_codings(Codings(entries))))
            codings = self.codings(project_id).plus(*entries)
            self._folder(project_id).write_codings(codings)
            return codings

    def renamed(self, project: Project, name: str) -> Project:
        """Return the project under a name that no other has, ready to be saved."""
        if not (name := tidy_name(name)):
            raise SweatError("A project needs a name. Give it one.")
        if name in self._taken(project):
            raise SweatError(f"Another project is called “{name}”. Choose another name.")
        return replace(project, name=name, named_by_user=True)

    def delete(self, project_id: str) -> None:
        """Delete a project. Its models stay, since other projects may use them."""
        with self.lock:
            remove(self._folder(project_id).path)

    def _taken(self, project: Project) -> set[str]:
        return {other.name for other in self.summaries() if other.id != project.id}

    def _folder(self, project_id: str) -> ProjectFolder:
        if not PROJECT_ID.fullmatch(project_id):
            raise SweatError("That is not the address of a project.")
        return ProjectFolder(self._path / project_id)
