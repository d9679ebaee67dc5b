"""Spread work on large arrays over the processor's cores."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
_THREADS = min(os.cpu_count() or 1, 4)  # more would only wait for the interpreter's lock
_NAME = "in_threads"


def in_threads(function: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Map the items in threads, keeping their order. NumPy lets go of the interpreter's lock."""
    if len(items) < 2 or threading.current_thread().name.startswith(_NAME):
        return list(map(function, items))
    with ThreadPoolExecutor(_THREADS, _NAME) as pool:
        return list(pool.map(function, items))
