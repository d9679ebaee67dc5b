"""Draw a progress bar in the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from sweat_core.workspace.jobs import Report
from sweat_core.workspace.yardsticks import Scoring

_BAR = 30  # characters


def with_progress(scoring: Scoring) -> None:
    print(f"{scoring.doing}. If you stop it, it resumes next time.", file=sys.stderr)
    with progress_bar("Scoring") as report:
        scoring.work(report)


@contextmanager
def progress_bar(doing: str) -> Iterator[Report]:
    """Draw a progress bar on stderr: each per cent on a terminal, and each quarter in a log."""
    live, shown, lock = sys.stderr.isatty(), 0, Lock()

    def report(share: float) -> None:
        nonlocal shown
        with lock:
            percent = int(100 * share) if live else int(4 * share) * 25
            if percent > shown:
                shown, done = percent, "#" * (percent * _BAR // 100)
                line = f"{doing:<9}[{done:<{_BAR}}] {percent:3}%"
                print(line, end="\r" if live else "\n", file=sys.stderr, flush=True)

    try:
        yield report
        report(1)
    finally:
        if live and shown:
            print(file=sys.stderr)
