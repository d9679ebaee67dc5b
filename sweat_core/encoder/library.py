"""Keep track of the pretrained models on this computer, whether downloaded or opened by path.

In the cache folder, ``downloads/`` has the fetched files. ``encoders/`` and ``readers/`` have, for
each checksum, a note of where the files are. An encoder's database of word vectors lies beside it.
"""

import json
import os
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar
from urllib.parse import quote, unquote

import numpy as np
from platformdirs import user_cache_path

from sweat_core.encoder.download import (
    ENGLISH_READER,
    GENERAL,
    MULTILINGUAL_READER,
    RELEASES,
    Release,
    download,
)
from sweat_core.encoder.entailment import EntailmentModel
from sweat_core.encoder.files import FILES, Pretrained, Progress, checksum_of, stamp_of
from sweat_core.encoder.word_vectors import Encoder, forget, loaded
from sweat_core.errors import SweatError, as_damaged
from sweat_core.storing import as_unwritable, remove, write_file

Model = TypeVar("Model", bound=Pretrained)


@dataclass(frozen=True)
class Library(ABC, Generic[Model]):
    """Find, open and download the pretrained models of one kind. Only `fetch` goes online."""

    default: Release

    _notes: ClassVar[str]  # their folder in the cache
    _variable: ClassVar[str]  # names a model on the hub, or a folder, in place of the default
    _kind: ClassVar[str]

    @property
    def wanted(self) -> Release:
        """Return the release that `fetch` gets: the environment's choice, or the default."""
        name = os.environ.get(self._variable) or self.default.name
        return next((release for release in RELEASES if release.name == name), Release(name))

    def fetch(self, progress: Progress | None = None) -> Model:
        """Download the wanted model unless it is here. If ``progress`` raises, nothing is left."""
        if model := self._find_wanted():
            return model
        folder = _download_folder(self.wanted.name)
        download(self.wanted, folder, progress or (lambda _: None))
        try:
            return self.open(folder)
        except SweatError:
            remove(folder)
            raise

    def find(self, checksum: str | None = None) -> Model | None:
        """Find a model by its checksum or, without one, the wanted model or the last one opened."""
        if checksum is None:
            others = {release.checksum for release in RELEASES if release != self.default}
            opened = (
                found
                for found in self._known()
                if found.folder.parent != _downloads() and found.checksum not in others
            )
            return self._find_wanted() or next(opened, None)
        if found := next((found for found in self._known() if found.checksum == checksum), None):
            return found
        wanted = self._find_wanted()  # its note may be lost, or be that of a copy which is gone
        return wanted if wanted and wanted.checksum == checksum else None

    def open(self, folder: str | os.PathLike[str]) -> Model:
        """Open the model in a folder. Its files stay there, and `find` remembers the place."""
        from safetensors import SafetensorError

        folder = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (Path's raises on "~x")
        if not (stamp := stamp_of(folder)):
            raise SweatError(
                f"“{folder}” is not a folder with the files {', '.join(FILES)}. "
                f"Choose one that has all three, as those of “{self.default.name}” do."
            )
        name = unquote(folder.name) if folder.parent == _downloads() else folder.name
        message = (
            f"“{name}” is damaged, or is not {self._kind}. "
            f"Copy its files again, or use “{self.default.name}”."
        )
        try:
            with as_damaged(message):
                facts = self._tried(folder, stamp)
                checksum = checksum_of(folder)
        except SafetensorError as error:
            raise SweatError(message) from error
        name = next((release.name for release in RELEASES if release.checksum == checksum), name)
        path = _cache() / self._notes / f"{checksum}.json"
        note = {"name": name, "folder": str(folder), "stamp": stamp, **facts}
        with as_unwritable("The model", "SWEAT_CACHE"):
            path.parent.mkdir(parents=True, exist_ok=True)
            write_file(path, json.dumps(note).encode())
        return self._noted(path, note)

    @abstractmethod
    def _tried(self, folder: Path, stamp: str) -> dict[str, int]:
        """Run a model once, and return the facts about it that its note must keep."""

    @abstractmethod
    def _noted(self, path: Path, note: dict[str, Any]) -> Model:
        """Make the model that the note at this path describes."""

    def _find_wanted(self) -> Model | None:
        wanted = self.wanted
        given = os.path.isdir(wanted.name)  # noqa: PTH112 (Path's raises on a long name)
        folder = Path(wanted.name).absolute() if given else _download_folder(wanted.name)
        for found in self._known():
            if found.checksum == wanted.checksum or (
                found.folder == folder and not wanted.checksum
            ):
                return found
        if given:
            return self.open(folder)
        with suppress(SweatError):
            if wanted.checksum in ((found := self.open(folder)).checksum, None):
                return found
        return None

    def _known(self) -> Iterator[Model]:
        """Yield the remembered models whose files are unchanged, the last opened first."""
        notes = (_cache() / self._notes).glob("*.json")
        for path in sorted(notes, key=lambda path: -path.stat().st_mtime_ns):
            try:
                found = self._noted(path, json.loads(path.read_bytes()))
                if stamp_of(found.folder) != found.stamp:  # perhaps only touched, or restored
                    found = self.open(found.folder)
            except (OSError, ValueError, LookupError, TypeError):
                continue
            if found.checksum == path.stem:
                yield found
            else:
                path.unlink(missing_ok=True)


class _Encoders(Library[Encoder]):
    _notes, _variable, _kind = "encoders", "SWEAT_ENCODER", "a sentence encoder of the BERT kind"

    def _tried(self, folder: Path, stamp: str) -> dict[str, int]:
        ((_, vectors, _),) = loaded(folder, stamp).embed(["word"])
        return {"dimensions": np.asarray_chkfinite(vectors).shape[1]}

    def _noted(self, path: Path, note: dict[str, Any]) -> Encoder:
        folder, database = Path(note["folder"]), path.with_suffix(".sqlite")
        return Encoder(note["name"], path.stem, folder, note["stamp"], note["dimensions"], database)


class _Readers(Library[EntailmentModel]):
    _notes, _variable, _kind = (
        "readers",
        "SWEAT_READER",
        "an entailment model of the DeBERTa-v3 kind",
    )

    def _tried(self, folder: Path, stamp: str) -> dict[str, int]:
        np.asarray_chkfinite(EntailmentModel("", "", folder, stamp).support([("word", "word")]))
        return {}

    def _noted(self, path: Path, note: dict[str, Any]) -> EntailmentModel:
        return EntailmentModel(note["name"], path.stem, Path(note["folder"]), note["stamp"])


ENCODERS: Library[Encoder] = _Encoders(GENERAL)
fetch_encoder, find_encoder, open_encoder = ENCODERS.fetch, ENCODERS.find, ENCODERS.open


def readers(language: str) -> Library[EntailmentModel]:
    """Give the entailment models, with the best one for texts in this language as the default."""
    return _Readers(ENGLISH_READER if language == "en" else MULTILINGUAL_READER)


def forget_words(words: Collection[str]) -> None:
    """Remove these words from every encoder's cache, even if the encoder itself is gone."""
    for database in (_cache() / "encoders").glob("*.sqlite"):
        forget(database, words)


def _cache() -> Path:
    if cache := os.environ.get("SWEAT_CACHE"):
        return Path(cache).absolute()
    if home := os.environ.get("SWEAT_HOME"):
        return Path(home, "cache").absolute()
    return user_cache_path("sweat-dashboard", appauthor=False)


def _downloads() -> Path:
    return _cache() / "downloads"


def _download_folder(model: str) -> Path:
    return _downloads() / quote(model, safe="")
