"""The study that a person is working on, and those that it took the place of."""

import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from sweat_core.errors import SweatError
from sweat_core.formats.files import File, write_atomically
from sweat_core.formats.studies import read_study, write_study
from sweat_core.study import Study

KEPT = 20  # earlier studies


class Autosave:
    """One tab's access to a folder that other tabs write to as well."""

    def __init__(self, folder: Path) -> None:
        self._path, self._earlier = folder / "study.json", folder / "earlier-studies"
        self._seen = b""

    def load(self) -> Study | None:
        """One that cannot be read is left for the next `save` to set aside."""
        if not (content := self._stored()):
            return None
        study = read_study(File.of(self._path.name, content))
        self._seen = content
        return study

    def save(self, study: Study) -> None:
        if (stored := self._stored()) and stored != self._seen:  # another tab's work
            self._set_aside(stored)
        content = write_study(study)
        _write(self._path, content)
        self._seen = content

    def set_aside(self, study: Study) -> None:
        self._set_aside(write_study(study))

    def earlier(self) -> dict[datetime, Study]:
        """By when each was set aside, the latest first."""
        studies = {}
        for path in self._earlier_paths():
            with suppress(SweatError, OSError):
                studies[datetime.fromtimestamp(int(path.stem) / 1e9)] = read_study(File.at(path))
        return studies

    def _set_aside(self, content: bytes) -> None:
        others = self._earlier_paths()
        _write(self._earlier / f"{time.time_ns()}.json", content)
        with suppress(OSError):  # another tab may be tidying too
            different = [path for path in others if path.read_bytes() != content]
            for path in set(others).difference(different[: KEPT - 1]):
                path.unlink()

    def _earlier_paths(self) -> list[Path]:
        return sorted((p for p in self._earlier.glob("*.json") if p.stem.isdigit()), reverse=True)

    def _stored(self) -> bytes:
        try:
            return self._path.read_bytes()
        except OSError:
            return b""


def _write(path: Path, content: bytes) -> None:
    with suppress(OSError):  # writing then says why it cannot
        path.parent.mkdir(parents=True, exist_ok=True)
    with write_atomically(path) as stream:
        stream.write(content)
