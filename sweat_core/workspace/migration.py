"""Make projects of the studies that were stored before there were projects."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.storing import staging
from sweat_core.study.files import read_study
from sweat_core.study.value import Study
from sweat_core.workspace.project import free_name, name_after, new_id
from sweat_core.workspace.project_folder import ProjectFolder


def migrate(root: Path, projects: Path) -> None:
    """Turn the old studies into projects, and leave their files as they are.

    It happens once, since ``projects`` appears in one step.
    """
    if projects.is_dir() or not (studies := _old_studies(root)):
        return
    with staging(root, "The project") as staged:
        names: list[str] = []
        for content, edited in studies.items():
            study = _readable(content)
            names.append(free_name(name_after(study) if study else "An earlier study", names))
            ProjectFolder(staged / new_id()).adopt(content, names[-1], edited)
        try:
            staged.rename(projects)
        except OSError:
            if not projects.is_dir():  # or else another process was first
                raise


def unmigrated_study(root: Path, projects: Path) -> Study | None:
    return None if projects.is_dir() else next(map(_readable, _old_studies(root)), None)


def _old_studies(root: Path) -> dict[bytes, datetime]:
    """List each study once: the current one, then the earlier ones from the latest back."""
    dated = []
    for path in sorted(root.glob("earlier-studies/*.json")):
        with suppress(OSError, ValueError, OverflowError):
            dated.append((path.read_bytes(), datetime.fromtimestamp(int(path.stem) / 1e9, UTC)))
    with suppress(OSError):
        path = root / "study.json"
        # It was written just after the last one was set aside, which a coarse clock may not show.
        after = [edited + timedelta(milliseconds=1) for _, edited in dated]
        saved = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        dated.append((path.read_bytes(), max([saved, *after])))
    return dict(sorted(dict(dated).items(), key=lambda item: item[1], reverse=True))


def _readable(content: bytes) -> Study | None:
    with suppress(SweatError):
        return read_study(File.of("study.json", content))
    return None
