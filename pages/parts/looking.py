"""Keep looking from changing anything: while a page is drawn, no project is saved or opened."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import streamlit as st

_is_looking = ContextVar("is_looking", default=False)


@contextmanager
def looking() -> Iterator[None]:
    token = _is_looking.set(True)
    try:
        yield
    finally:
        _is_looking.reset(token)


def only_looks(callback: Callable[..., None]) -> Callable[..., None]:
    """Mark the callback of a widget that is not bound. Streamlit may call it with a stale value."""
    return looking()(callback)


def check_asked() -> None:
    if _is_looking.get():
        raise RuntimeError("Only a bound widget or a button may change a project.")


def asked_earlier() -> None:
    """Let the rest of this run write, to take up the result of a job that this tab started."""
    _is_looking.set(False)


def pressed(label: str, *, button: Callable[..., bool] = st.button, **arguments: Any) -> bool:
    """Draw a button, or a form's. The run in which it was pressed may write."""
    if is_pressed := button(label, **arguments):
        _is_looking.set(False)
    return is_pressed
