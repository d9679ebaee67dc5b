"""Write and read a project's folder.

Studies and lexicons are files named after their content, so each is written once. `project.json`
says which of them count, and is replaced last: a crash leaves the project as it was.
"""

import hashlib
import json
import re
import weakref
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from sweat_core.errors import SweatError, as_damaged
from sweat_core.formats.files import File
from sweat_core.passages.coding.codes import NO_CODES, Codings, read_codings, write_codings
from sweat_core.stored_json import plain, read_versioned, typed
from sweat_core.storing import write_file
from sweat_core.study.files import read_study, write_study
from sweat_core.study.value import Study
from sweat_core.words.wordsets import Lexicon
from sweat_core.workspace.project import Project, Step
from sweat_core.workspace.zip_layout import CODES

VERSION = 1
_DIGEST = re.compile(r"[0-9a-f]{16}")
_lexicon_digests: dict[int, str] = {}


class ProjectSummary(NamedTuple):
    id: str
    name: str
    edited: datetime
    topics: tuple[str, ...] = ()
    problem: str = ""  # why it cannot be opened


@dataclass(frozen=True)
class _StoredStep:
    study: str  # a digest, as is the lexicon
    lexicon: str | None
    topic: int


@dataclass(frozen=True, kw_only=True)
class _Header:
    """Hold the content of project.json.

    Each step is checked by itself, so damage costs only that.
    """

    format: Literal["sweat-project"]
    version: int
    name: str
    named_by_user: bool
    revision: int
    edited: datetime
    current: Any
    history: list[Any]
    lexicons: list[Any]


@dataclass(frozen=True)
class ProjectFolder:
    path: Path

    def revision(self) -> int:
        """Read the project's revision, or give 0 if no readable project is here."""
        with suppress(SweatError):
            return self._header().revision
        return 0

    def summary(self) -> ProjectSummary:
        name, edited = f"Project {self.path.name}", datetime.fromtimestamp(0, UTC)
        with suppress(OSError):
            edited = datetime.fromtimestamp(self.path.stat().st_mtime, UTC)
        try:
            header = self._header()
            name, edited = header.name, header.edited
            with _reading():
                study = self._study("studies", typed(header.current, _StoredStep).study)
        except SweatError as error:
            return ProjectSummary(self.path.name, name, edited, problem=str(error))
        return ProjectSummary(self.path.name, name, edited, tuple(study.topic_labels.values()))

    def read(self) -> Project:
        """Read the project, without any damaged step of Undo or damaged lexicon not in use."""
        header, history = self._header(), []
        lexicons: dict[str, Lexicon] = {}
        for digest in header.lexicons:
            with suppress(SweatError), _reading():
                if lexicon := self._study("lexicons", digest).lexicon:
                    lexicons[digest] = lexicon
        for entry in header.history:
            with suppress(SweatError):
                history.append(self._step(entry, lexicons))
        return Project(
            self._step(header.current, lexicons),
            header.name,
            header.named_by_user,
            tuple(history),
            tuple(lexicons.values()),
            self.path.name,
            header.revision,
            header.edited,
        )

    def new_files(self, project: Project) -> dict[Path, bytes]:
        """Give the studies and lexicons that `write` would add."""
        files = {}
        for step in *project.history, project.current:
            if not (path := self._file("studies", _digest(step.small_file))).exists():
                files[path] = step.small_file
        for lexicon in project.lexicons:
            if not (path := self._file("lexicons", _lexicon_digest(lexicon))).exists():
                files[path] = write_study(replace(project.study, lexicon=lexicon))
        return files

    def write(self, project: Project) -> None:
        for path, content in self.new_files(project).items():
            _write(path, content)
        steps = [_stored(step) for step in (*project.history, project.current)]
        self._write_header(
            project.name,
            project.edited,
            steps[-1],
            named_by_user=project.named_by_user,
            revision=project.revision,
            history=steps[:-1],
            lexicons=[_lexicon_digest(lexicon) for lexicon in project.lexicons],
        )
        needed = {step.study for step in steps}
        with suppress(OSError):
            for path in self.path.glob("studies/*.json"):
                if path.stem not in needed:
                    path.unlink()

    def codings(self) -> Codings:
        """Read the codes. A damaged file is an error, so that nothing is ever written over it."""
        if not (path := self.path / CODES).exists():
            return NO_CODES
        step = "Put back a copy of it, or move it elsewhere to go on without its codes."
        with File.at(path).open() as stream:
            return read_codings(stream.read(), f"The file of codes “{path}”", step)

    def write_codings(self, codings: Codings) -> None:
        if codings:
            _write(self.path / CODES, write_codings(codings))

    def adopt(self, study_file: bytes, name: str, edited: datetime) -> None:
        """Make a project of a study file as it is, even of one that cannot be read."""
        _write(self._file("studies", digest := _digest(study_file)), study_file)
        self._write_header(name, edited, _StoredStep(digest, None, 0))

    def _write_header(self, name: str, edited: datetime, current: _StoredStep, **more: Any) -> None:
        new: dict[str, Any] = {"named_by_user": False, "revision": 1, "history": [], "lexicons": []}
        header = _Header(
            format="sweat-project",
            version=VERSION,
            name=name,
            edited=edited,
            current=current,
            **new | more,
        )
        _write(self.path / "project.json", json.dumps(plain(header)).encode() + b"\n")

    def _header(self) -> _Header:
        with _reading():
            content = (self.path / "project.json").read_bytes()
            header = read_versioned(content, _Header, VERSION, "It")
            header.name.encode()  # no page could show half a surrogate pair
            return replace(header, edited=header.edited.astimezone(UTC))

    def _step(self, entry: object, lexicons: dict[str, Lexicon]) -> Step:
        with _reading():
            stored = typed(entry, _StoredStep)
            study = self._study("studies", stored.study)
            if stored.lexicon is not None:
                study = replace(study, lexicon=lexicons[stored.lexicon])
            return Step(study, stored.topic if stored.topic in range(len(study.topics)) else 0)

    def _study(self, kind: str, digest: str) -> Study:
        if not _DIGEST.fullmatch(digest):
            raise ValueError("not a digest")
        return read_study(File.of("study.json", self._file(kind, digest).read_bytes()))

    def _file(self, kind: str, digest: str) -> Path:
        return self.path / kind / f"{digest}.json"


def _stored(step: Step) -> _StoredStep:
    lexicon = _lexicon_digest(step.listed_lexicon) if step.listed_lexicon else None
    return _StoredStep(_digest(step.small_file), lexicon, step.topic_index)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _lexicon_digest(lexicon: Lexicon) -> str:
    """Return a lexicon's digest, cached by identity since even hashing a large one is slow."""
    if id(lexicon) not in _lexicon_digests:
        poles = [(one.name, one.words, sorted(one.keep), sorted(one.drop)) for one in lexicon.poles]
        content = json.dumps([lexicon.name, lexicon.credit, lexicon.notes, poles]).encode()
        _lexicon_digests[id(lexicon)] = _digest(content)
        weakref.finalize(lexicon, _lexicon_digests.pop, id(lexicon), None)
    return _lexicon_digests[id(lexicon)]


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_file(path, content)


def _reading() -> AbstractContextManager[None]:
    return as_damaged(
        "Its files are damaged or missing. Open a copy that you downloaded, or delete it."
    )
