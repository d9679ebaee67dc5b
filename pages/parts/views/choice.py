"""Choose a finding's view. Nothing else in the pages asks which test it has."""

from collections.abc import Callable
from typing import Any

from pages.parts.views.paper import PaperView
from pages.parts.views.passages import PassageView
from pages.parts.views.reader import ReaderView
from pages.parts.views.view import View
from sweat_core.passages.analysis import PassageFinding
from sweat_core.reporting.finding import Finding


def _on_texts(finding: PassageFinding) -> View:
    return _OWN_VIEWS.get(finding.yardstick.kind, PassageView)(finding)


_VIEWS: dict[str, Callable[[Any], View]] = {"paper": PaperView, "passages": _on_texts}
_OWN_VIEWS: dict[str, type[PassageView]] = {"reader": ReaderView}  # with widgets of their own


def view_of(finding: Finding) -> View:
    return _VIEWS[finding.test](finding)
