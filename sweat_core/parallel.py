"""Spread work on large arrays over the processor's cores."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item, Result = TypeVar("Item"), TypeVar("Result")
_MOST_THREADS = 4  # more would only wait for the interpreter's lock


def in_threads(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Map the items in order. Threads are enough, since NumPy lets go of the interpreter's lock."""
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        return list(pool.map(function, items))
