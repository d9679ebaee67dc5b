"""Manage one person's folder, with their texts and the models that they opened or trained."""

import os
import re
import secrets
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from platformdirs import user_data_path

from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.stored import read_corpus, read_corpus_header, write_corpus
from sweat_core.formats.models.archive import read_provenance, save_model
from sweat_core.formats.models.loading import load_model
from sweat_core.models.embedding import Embedding
from sweat_core.models.texts_record import TextsRecord
from sweat_core.storing import (
    clear_leftovers,
    locked,
    publish,
    remove,
    staging,
    write_file,
    write_folder,
)
from sweat_core.study.value import ModelRef, TextsRef
from sweat_core.wording import counted

HOME = "SWEAT_HOME"
_ORIGINAL = "original-path.txt"


def home() -> Path:
    return Path(os.environ.get(HOME) or user_data_path("sweat-dashboard", appauthor=False))


@dataclass(frozen=True)
class Entry:
    """Describe a stored model or corpus. Its content never changes, so its path identifies it."""

    path: Path
    name: str
    origin: str  # in words
    added: datetime
    size: int
    damaged: bool = False
    checksum: str = ""  # of a corpus; a model's takes a full reading
    content: str = ""  # of a corpus, as in `TextsRef`
    record: TextsRecord | None = field(
        default=None, compare=False
    )  # of a model that was trained here
    group: str = ""  # its name in that run

    @property
    def source(self) -> str:
        return f"library:{self.path.parent.name}/{self.path.name}"

    @property
    def original(self) -> Path:
        """Return the file that a model was copied from, or else its own. A run lies beside it."""
        note = self.path.with_name(_ORIGINAL)
        return Path(os.fsdecode(note.read_bytes())) if note.exists() else self.path


@dataclass(frozen=True)
class Workspace:
    """Store one person's models under ``models/`` and their texts under ``corpora/``."""

    root: Path

    def entries(self, *, damaged: bool = False) -> list[Entry]:
        """List the models, the newest first."""
        found = _listed(self.root.glob("models/[!.]*/*.npz"), _model_entry)
        return [entry for entry in found if damaged or not entry.damaged]

    def corpora(self) -> list[Entry]:
        """List the corpora, the newest first, with any damaged ones."""
        return _listed(self.root.glob("corpora/[!.]*/"), _corpus_entry)

    def find(self, source: str) -> Entry | None:
        """Look a model up by its source, which may be an upload's and so is never a path."""
        return next((entry for entry in self.entries() if entry.source == source), None)

    def locate(self, wanted: ModelRef) -> Entry | None:
        """Find the model that a study names: where it was stored, or else by its checksum."""
        identical = (entry for entry in self.entries() if _checksum(entry) == wanted.checksum)
        return self.find(wanted.source) or next(identical, None)

    def check_writable(self) -> None:
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.root).close()
        except OSError as error:
            raise SweatError(
                f"Work cannot be kept, because its folder cannot be written: {error.strerror}. "
                "The demos still work. Set SWEAT_HOME to another folder, then start again."
            ) from error

    def unused_folder(self) -> Path:
        """Name a folder for a training run. It does not exist yet."""
        return self.root / "models" / secrets.token_hex(6)

    def add(self, model: Embedding, name: str, *, original: Path | None = None) -> Entry:
        """Store a model under a name. One that is opened twice is stored once."""
        path = self.root / "models" / model.checksum[:16] / "model.npz"
        named = replace(model, provenance={**model.provenance, "name": name})
        with write_folder(path.parent, "The model", HOME) as staged:
            save_model(named, staged / path.name)
            if original:
                (staged / _ORIGINAL).write_bytes(os.fsencode(original.absolute()))
        return _listed([path], _model_entry)[0]

    def corpus_folder(self, wanted: TextsRef) -> Path:
        """Say where these texts are stored, or would be."""
        return self._corpus_folder(wanted.checksum, wanted.content)

    def scores_file(self, checksum: str) -> Path:
        """Say where the reader's scores of these texts are kept, whether or not the texts are."""
        return self.root / "scores" / f"{_digits(checksum)}.npz"

    def _corpus_folder(self, checksum: str, content: str) -> Path:
        """Return the folder for the texts with these tokens and this content.

        The first texts with these tokens have the short name. A study that does not name their
        content means those, so that later texts never take their place.
        """
        first = self.root / "corpora" / _digits(checksum)
        further = first.with_name(f"{first.name}-{_digits(content)}")
        if further.is_dir():
            return further
        with suppress(SweatError):  # there is none, or it is damaged
            if content and read_corpus_header(first).content != content:
                return further
        return first

    def add_corpus(self, texts: Texts, name: str, origin: str) -> Entry:
        with staging(self.root / "corpora", "The texts", HOME) as staged:
            write_corpus(texts, staged, name=name, origin=origin)
            return self.adopt_corpus(staged)

    def adopt_corpus(self, staged: Path) -> Entry:
        """Move a staged corpus into place, unless an undamaged copy is stored already."""
        header = read_corpus_header(staged)
        with locked(self.root):
            folder = self._corpus_folder(header.checksum, header.content)
            if not _is_whole(folder):
                publish(staged, folder)
            return _listed([folder], _corpus_entry)[0]

    def rename(self, entry: Entry, name: str) -> None:
        if not name.strip():
            raise SweatError("A name cannot be empty. Type one.")
        write_file(_name_file(entry.path), name.strip().encode(errors="replace"))

    def delete(self, entry: Entry) -> None:
        """Delete a stored model or corpus.

        A run goes with its last model. `Deletion` also finds the copies of a corpus.
        """
        with locked(self.root):
            remove(entry.path)
            remove(_name_file(entry.path))
            if entry.path.suffix == ".npz" and not any(entry.path.parent.glob("*.npz")):
                remove(entry.path.parent)

    def clear_leftovers(self) -> None:
        """Delete what a crash left half written."""
        for folder in self.root, *self.root.glob("*/"), *self.root.glob("*/[!.]*/"):
            clear_leftovers(folder)

    def size(self) -> int:
        return _size(self.root.rglob("*"))


def _digits(checksum: str) -> str:
    """Return a checksum's first hexadecimal digits, which are safe as a folder's name."""
    return re.sub("[^0-9a-f]", "", checksum)[:16] or "none"


def _is_whole(corpus: Path) -> bool:
    try:
        read_corpus(corpus)
    except SweatError:
        return False
    return True


def _listed(paths: Iterable[Path], describe: Callable[[Entry], Entry]) -> list[Entry]:
    found = []
    for path in sorted(paths):
        with suppress(OSError):  # another tab may be deleting it
            files = list(path.iterdir()) if path.is_dir() else [path]
            added, size = datetime.fromtimestamp(path.stat().st_mtime), _size(files)
            entry = Entry(path, path.stem, "damaged", added, size, damaged=True)
            with suppress(SweatError):
                entry = describe(entry)
            if (given := _name_file(path)).exists():
                entry = replace(entry, name=given.read_text("utf-8", "replace") or entry.name)
            found.append(entry)
    return sorted(found, key=lambda entry: entry.added, reverse=True)


def _size(files: Iterable[Path]) -> int:
    size = 0
    for file in files:
        with suppress(OSError):  # another tab may be deleting it
            size += file.stat().st_size * file.is_file()
    return size


def _name_file(path: Path) -> Path:
    return path.with_name(f"{path.name}.name")


@lru_cache(maxsize=1024)  # an entry's date and size tell that its file is the same
def _model_entry(bare: Entry) -> Entry:
    known = read_provenance(bare.path)
    name = str(known.get("name", bare.name))
    origin = f"opened from “{known['file']}”" if "file" in known else "opened"
    if "run" in known and bare.original == bare.path:
        origin = "trained"
    record = TextsRecord.read(known)
    if record and record.definition:
        origin += f" on {record.definition}"
    return replace(bare, name=name, origin=origin, damaged=False, record=record, group=name)


def _corpus_entry(bare: Entry) -> Entry:
    header = read_corpus_header(bare.path)
    size = f"{counted(header.documents, 'document')} and {counted(header.tokens, 'word')}"
    return replace(
        bare,
        name=header.name,
        origin=f"{size}, from {header.origin}",
        damaged=False,
        checksum=header.checksum,
        content=header.content,
    )


@lru_cache(maxsize=1024)
def _checksum(entry: Entry) -> str | None:
    try:
        return load_model(entry.path).checksum
    except SweatError:  # so that a damaged model hides no other
        return None
