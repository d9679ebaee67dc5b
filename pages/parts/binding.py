"""Draw widgets that write, and do so only when the user acts on them.

With each action the browser sends every widget's value, and does not say which one was touched.
Streamlit calls back wherever that differs from its own copy, which also happens when the browser
has missed a value that was set for it, or has built the widget anew from its default.

So nothing is ever set here. A widget has its value as its default, and once it is out of date,
another takes its place under a key that was never used. Only the user can then make it differ from
what it last reported, and only that difference is passed on.
"""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from pages.parts.visit import this_visit

T = TypeVar("T")
_UNDRAWN = object()


@dataclass(frozen=True)
class Binding(Generic[T]):
    """Tie a value to what is done with a new one. The widget is replaced when ``about`` changes."""

    name: str
    value: T
    on_change: Callable[[T], object]
    about: object = None

    def draw(
        self,
        widget: Callable[..., Any],
        label: str,
        options: Iterable[Any] | None = None,
        **arguments: Any,
    ) -> None:
        """Draw a widget such as `st.selectbox`, with any of its arguments but the default."""
        visit, show = this_visit(), arguments.get("format_func", str)
        listed = [] if options is None else list(options)
        labels = {one: show(one) for one in listed}
        limits = [arguments.get(name) for name in ("min_value", "max_value", "step")]
        subject = visit.page, visit.project.id, self.about, list(labels.items()), limits
        drawn = visit.widgets.get(self.name)
        if not (
            isinstance(drawn, _Drawn) and (drawn.subject, drawn.value) == (subject, self.value)
        ):
            key = f"{self.name}--{secrets.randbelow(10**12)}"
            drawn = _Drawn(self.name, key, subject, labels, self.value, self.on_change)
        drawn.on_change = self.on_change
        arguments |= _default(widget.__name__, self.value, listed)
        arguments |= {} if options is None else {"options": listed}
        reported = widget(label, key=drawn.key, on_change=listen(self.name, drawn), **arguments)
        if drawn.reported is _UNDRAWN:
            drawn.reported = reported


@dataclass
class _Drawn:
    """Stand for one widget in the browser. A call passes on what the user has done to it."""

    name: str
    key: str
    subject: object
    labels: dict[Any, str]
    value: Any
    on_change: Callable[[Any], object]
    reported: Any = _UNDRAWN  # at first the value, or as much of it as the widget can hold

    def __call__(self) -> None:
        if self.reported is _UNDRAWN or this_visit().widgets[self.name] is not self:
            return
        new = st.session_state.get(self.key, self.reported)
        if self._as_sent(new) != self._as_sent(self.reported):
            self.on_change(new)
            self.value = self.reported = new

    def _as_sent(self, value: Any) -> Any:
        """Return a value as the browser sends it: by labels, which two options may share."""
        if isinstance(value, list):
            return list(map(self._as_sent, value))
        return self.labels.get(value) if self.labels else value


def _default(kind: str, value: Any, options: list[Any]) -> dict[str, Any]:
    if kind in ("selectbox", "radio"):
        return {"index": options.index(value) if value in options else None}
    if kind in ("multiselect", "pills", "segmented_control"):
        return {"default": value}
    return {} if kind == "file_uploader" else {"value": value}


def listen(name: str, receive: Callable[[], None]) -> Callable[[], None]:
    """Make a widget's callback of ``receive``, which must pass on each action only once."""
    visit = this_visit()
    visit.widgets[name] = receive

    def callback() -> None:
        with visit.projects.lock:  # the run before this one may still be at it
            receive()

    return callback


def receive_missed() -> None:
    """Pass on any action whose callback the next one cut short, as Streamlit does not retry."""
    visit = this_visit()
    with visit.projects.lock:
        for receive in list(visit.widgets.values()):
            receive()
