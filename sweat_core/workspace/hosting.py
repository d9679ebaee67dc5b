"""Decide who the dashboard serves, and what each of them may use."""

import os
import re
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum

from sweat_core.errors import SweatError
from sweat_core.workspace.folder import Workspace, home

TOKEN = re.compile(r"[0-9a-f]{32}")
_GB = 10**9


class Mode(StrEnum):
    PERSONAL = "personal"  # `sweat`: one person, on their own computer
    VISITORS = "visitors"  # `streamlit run app.py`: whoever it is, keep them to their own folder
    SHARED = "shared"  # `sweat --shared`: a class, with limits


@dataclass(frozen=True)
class Limits:
    upload_megabytes: int
    held_upload_bytes: int  # in memory, of all visitors together
    model_bytes: int  # a compressed model, unpacked
    visitor_bytes: int
    total_bytes: int
    tokens: int  # in one training run
    idle_days: int  # until a visitor's folder is deleted


SHARED_LIMITS = Limits(
    upload_megabytes=100,
    held_upload_bytes=2 * _GB,
    model_bytes=250_000_000,
    visitor_bytes=_GB,
    total_bytes=20 * _GB,
    tokens=10_000_000,
    idle_days=2,
)


def host_mode() -> Mode:
    return Mode(os.environ.get("SWEAT_MODE", Mode.VISITORS))


def host_limits() -> Limits | None:
    return SHARED_LIMITS if host_mode() is Mode.SHARED else None


def arrive(token: str) -> Workspace:
    """Open the workspace of whoever has this random value in their cookie."""
    if not TOKEN.fullmatch(token):
        raise ValueError("not a visitor's token")
    root = home() if host_mode() is Mode.PERSONAL else home() / host_mode() / token
    with suppress(OSError):  # a folder that cannot be written is reported when work is saved
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
        os.utime(root)
        _expire_idle()
        Workspace(root).clear_leftovers()
    return Workspace(root)


def check_room(workspace: Workspace, needed: int) -> None:
    """Refuse to store ``needed`` more bytes where that would pass a limit."""
    if not (allowed := host_limits()):
        return
    if workspace.size() + needed > allowed.visitor_bytes:
        raise SweatError(
            f"Each visitor can keep {allowed.visitor_bytes / _GB:g} GB here, and this would pass "
            "that. Delete some stored texts or models, then try again."
        )
    if Workspace(workspace.root.parent).size() + needed > allowed.total_bytes:
        raise SweatError("This server's storage is full. Use a demo pair, or tell its host.")


def _expire_idle() -> None:
    """Delete the folders of shared visitors who have not been back."""
    if allowed := host_limits():
        for folder in (home() / host_mode()).glob("*/"):
            if time.time() - folder.stat().st_mtime > allowed.idle_days * 86_400:
                shutil.rmtree(folder, ignore_errors=True)
