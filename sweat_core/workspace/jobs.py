"""Run work in the background. The process holds a job, so it outlives a page and a reload."""

import atexit
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sweat_core.errors import SweatError

Report = Callable[[float], None]  # told the share done, from any thread; raises once cancelled
Work = Callable[[Report], Any]
T = TypeVar("T")

MAX_UNFINISHED, MAX_UNFINISHED_EACH = 40, 3
KEPT_SECONDS = 3600  # for a finished job that nobody asks about


class JobState(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


class _CancelledError(Exception):
    pass


@dataclass(eq=False)
class Job:
    owner: Path
    line: str | None  # jobs in one line run one after another
    _work: Work | None
    about: object = None  # tells the work apart from other work under the same key
    doing: str = ""  # for the user, such as "Training"
    state: JobState = JobState.QUEUED
    share: float = 0
    result: Any = None  # what the work returned
    error: str = ""  # why it failed, for the user
    cancelling: bool = False
    _first_report: tuple[float, float] | None = None
    _last_used: float = field(default_factory=time.monotonic)
    _ended: threading.Event = field(default_factory=threading.Event)

    @property
    def active(self) -> bool:
        return self.state in (JobState.QUEUED, JobState.RUNNING)

    @property
    def place(self) -> int:
        """Count how many jobs must end before this one starts."""
        with _lock:
            line = _line(self.line)
            return line.index(self) if self in line else 0

    @property
    def seconds_left(self) -> float | None:
        """Estimate the time left from the pace since the first report, which omits the start."""
        then, share_then = self._first_report or (0, 1)
        if self.state is not JobState.RUNNING or self.share <= share_then:
            return None
        return (time.monotonic() - then) * (1 - self.share) / (self.share - share_then)

    def cancel(self) -> None:
        """Cancel the job. Running work stops at its next report."""
        with _lock:
            self.cancelling = True
            if self.state is JobState.QUEUED:
                self._end(JobState.CANCELLED)

    def wait(self, seconds: float) -> bool:
        """Wait for the job, and tell whether it ended within that time."""
        return self._ended.wait(seconds)

    def _report(self, share: float) -> None:
        if self.cancelling:
            raise _CancelledError
        self.share = min(max(share, self.share), 1)
        self._first_report = self._first_report or (time.monotonic(), self.share)

    def _run(self, work: Work) -> None:
        try:
            self.result = work(self._report)
        except Exception as error:
            self.error = "" if self.cancelling else _explain(error)
            self._end(JobState.FAILED if self.error else JobState.CANCELLED)
        else:
            self._end(JobState.DONE)

    def _end(self, state: JobState) -> None:
        with _lock:
            self.state, self._work, self._last_used = state, None, time.monotonic()
            _unfinished.remove(self)
            _start_next(self.line)
        self._ended.set()

    def _start(self) -> None:
        self.state = JobState.RUNNING
        threading.Thread(target=self._run, args=[self._work], daemon=True).start()


_lock = threading.RLock()
_jobs: dict[tuple[Path, str], Job] = {}
_unfinished: list[Job] = []  # in order of arrival
_turns = ThreadPoolExecutor(1)  # first come, first served
_own_turns = WeakValueDictionary[Path, Any]()  # a lock an owner, who so has one place in that queue


def submit_job(
    owner: Path,
    key: str,
    work: Work,
    *,
    heavy: bool = True,
    at_once: bool = False,
    about: object = None,
    doing: str = "Working",
) -> Job:
    """Queue ``work`` for a workspace's root. While its job under ``key`` is active, give that one.

    One heavy job runs at a time, since it takes every core, and beside it one light job. Work that
    starts ``at_once`` waits in no line, so it must do its costly steps `in_turn`.
    """
    with _lock:
        if (known := find_job(owner, key)) and known.active:
            return known
        own = (job for job in _unfinished if job.owner == owner)
        if sum(not (job.cancelling and job.line is None) for job in own) >= MAX_UNFINISHED_EACH:
            raise SweatError(
                f"You already have {MAX_UNFINISHED_EACH} tasks running or waiting. "
                "Let one finish or cancel it, then try again."
            )
        if len(_unfinished) >= MAX_UNFINISHED:
            raise SweatError(
                f"The queue is full, with {MAX_UNFINISHED} tasks. Try again in a few minutes."
            )
        line = None if at_once else "heavy" if heavy else "light"
        _jobs[owner, key] = job = Job(owner, line, work, about, doing)
        _unfinished.append(job)
        job._start() if at_once else _start_next(line)
        return job


def in_turn(owner: Path, step: Callable[[], T]) -> T:
    """Take one short step of long work. Owners take turns, so none waits for another's end."""
    with _lock:
        own = _own_turns.setdefault(owner, threading.Lock())
    with own:
        return _turns.submit(step).result()


def find_job(owner: Path, key: str) -> Job | None:
    with _lock:
        now = time.monotonic()
        for name, old in list(_jobs.items()):
            if not old.active and now - old._last_used > KEPT_SECONDS:
                del _jobs[name]
        if job := _jobs.get((owner, key)):
            job._last_used = now
        return job


def active_jobs(owner: Path) -> list[Job]:
    """List an owner's jobs that are running or waiting, in order of arrival."""
    with _lock:
        return [job for job in _unfinished if job.owner == owner and not job.cancelling]


def forget_job(owner: Path, key: str) -> None:
    """Cancel a job, and let go of its result."""
    with _lock:
        if job := _jobs.pop((owner, key), None):
            job.cancel()


def _line(name: str | None) -> list[Job]:
    return [job for job in _unfinished if name and job.line == name]


def _start_next(name: str | None) -> None:
    for job in _line(name)[:1]:
        if job.state is JobState.QUEUED:
            job._start()


def _explain(error: Exception) -> str:
    if isinstance(error, SweatError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this. Close other programs, or use less text."
    logging.getLogger(__name__).error("A background job failed", exc_info=error)
    return "An unexpected error stopped this. The terminal that runs SWEAT has the details."


@atexit.register
def _stop_all() -> None:
    """Give running work a moment to remove its scratch files."""
    with _lock:
        stopping = _unfinished[::-1]
        for job in stopping:
            job.cancel()
    for job in stopping:
        job.wait(3)
