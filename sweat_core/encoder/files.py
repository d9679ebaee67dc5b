"""Identify a pretrained model by its three files, and tell whether they have changed."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from sweat_core.errors import SweatError

CONFIG, TOKENIZER, WEIGHTS = FILES = "config.json", "tokenizer.json", "model.safetensors"

Progress = Callable[[float], object]  # told the share done; what it raises stops the work


@dataclass(frozen=True)
class Pretrained:
    """Name a pretrained model on this computer. It equals any other with the same files."""

    name: str = field(compare=False)
    checksum: str
    folder: Path = field(compare=False)
    stamp: str = field(compare=False, repr=False)  # of the files, when the checksum was taken

    def require_unchanged(self) -> None:
        if stamp_of(self.folder) != self.stamp:
            raise SweatError(
                f"The files of “{self.name}” were changed or moved. Fetch or open it again."
            )


def checksum_of(folder: Path) -> str:
    """Give the SHA-256 of the files' SHA-256s."""
    digest = hashlib.sha256()
    for name in FILES:
        with (folder / name).open("rb") as stream:
            digest.update(hashlib.file_digest(stream, "sha256").digest())
    return digest.hexdigest()


def stamp_of(folder: Path) -> str | None:
    """Give a quick stamp that changes when the checksum may have, or None if a file is gone."""
    try:
        statuses = [(folder / name).stat() for name in FILES]
    except (OSError, ValueError):
        return None
    return " ".join(f"{status.st_size}:{status.st_mtime_ns}" for status in statuses)
