"""Change the disk atomically: write under a hidden name first, then rename.

A rename happens whole or not at all, so a kill or a full disk leaves what was there before.
"""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock

from sweat_core.errors import SweatError

_OURS = re.compile(r"\.(run-)?[0-9a-f]{12,16}\.partial")
_STALE_SECONDS = 600


class _UnwritableError(SweatError):
    pass


@contextmanager
def write_atomically(path: Path) -> Iterator[IO[bytes]]:
    """Write a file that is either whole or as it was before, even after a crash."""
    partial = _hidden_in(path.parent)
    try:
        with as_unwritable(f"“{path.name}”"):
            with partial.open("wb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            partial.replace(path)
    finally:
        with suppress(OSError):  # a read-only disk refuses even if there is no such file
            partial.unlink()


def write_file(path: Path, content: bytes) -> None:
    """Write these bytes with `write_atomically`."""
    with write_atomically(path) as stream:
        stream.write(content)


@contextmanager
def write_folder(folder: Path, what: str, setting: str = "") -> Iterator[Path]:
    """Yield an empty folder to fill with ordinary writes, and then `publish` it as ``folder``."""
    with staging(folder if folder.is_dir() else folder.parent, what, setting) as staged:
        yield staged
        publish(staged, folder)


@contextmanager
def staging(parent: Path, what: str, setting: str = "") -> Iterator[Path]:
    """Yield a hidden folder on the same disk, from which finished work can be published."""
    clear_leftovers(parent)
    staged = _hidden_in(parent)
    try:
        with as_unwritable(what, setting):
            staged.mkdir(parents=True)
            yield staged
    finally:
        shutil.rmtree(staged, ignore_errors=True)


def publish(staged: Path, folder: Path) -> None:
    """Move a finished folder into place. A new folder appears in one step.

    No system-independent call swaps two folders. So one that exists stays, with its other files,
    and each new file takes the place of its namesake in one step, those in subfolders first.
    """
    for path in filter(Path.is_file, staged.rglob("*")):
        with path.open("r+b") as stream:
            os.fsync(stream.fileno())
    folder.parent.mkdir(parents=True, exist_ok=True)
    _move(staged, folder)


def _move(staged: Path, folder: Path) -> None:
    if not folder.is_dir():
        try:
            staged.rename(folder)
            return
        except OSError:
            if not folder.is_dir():  # otherwise another process was quicker
                raise
    for path in sorted(staged.iterdir(), key=lambda path: (path.is_file(), path)):
        (_move if path.is_dir() else Path.replace)(path, folder / path.name)


def remove(path: Path) -> None:
    """Delete a file or a folder, if it is there. No half of a folder stays under its name."""
    try:
        with suppress(FileNotFoundError):
            if path.is_dir():
                shutil.rmtree(path.rename(_hidden_in(path.parent)))
            else:
                path.unlink()
    except OSError as error:
        raise SweatError(
            f"“{path}” could not be deleted: {error.strerror}. Close any program that uses it, "
            "then try again."
        ) from error


def clear_leftovers(folder: Path) -> None:
    """Delete what a crash left half written in a folder, but spare work in progress."""
    for left in folder.glob(".*.partial"):
        with suppress(OSError):
            touched = max(path.stat().st_mtime for path in [left, *left.rglob("*")])
            if _OURS.fullmatch(left.name) and time.time() - touched > _STALE_SECONDS:
                shutil.rmtree(left) if left.is_dir() else left.unlink()


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep out every other thread and process that locks this folder. The holder may lock again.

    The system frees the lock of a process that is killed.
    """
    with ExitStack() as stack:
        with suppress(OSError):  # such a folder can still be read, and a write says why it fails
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / ".lock", is_singleton=True, poll_interval=0.005))
        yield


@contextmanager
def as_unwritable(what: str, setting: str = "") -> Iterator[None]:
    """Turn whatever stops a write into one message, which starts with ``what``.

    ``setting`` is the environment variable that names the folder. The outermost use wins, since
    the inner ones speak of files that the user never sees.
    """
    try:
        yield
    except (OSError, _UnwritableError) as error:
        cause = error if isinstance(error, OSError) else error.__cause__
        reason = getattr(cause, "strerror", None) or "the disk took only a part"  # NumPy gives none
        instead = f"set {setting} to" if setting else "choose"
        raise _UnwritableError(
            f"{what} could not be written: {reason}. "
            f"Free some disk space or {instead} another folder, then try again."
        ) from cause


def _hidden_in(folder: Path) -> Path:
    return folder / f".{secrets.token_hex(8)}.partial"
