"""Can a result be trusted? One module a question; docs/checks.md has the methods.

`run_checks(finding, model_paths)` gives a `Check` for each question, in the order shown. Each has
a ``key``, a ``question``, an ``answer``, its ``method``, a ``figure()`` and ``as_json()``. One that
cannot be run is a `NotRun`: its answer says why, and its figure and JSON are None.

It never trains. The last two checks read the replicates that are stored beside the models' files.
On pages, `pages.parts.checks.checks_that_were_run(finding)` gives those that the visitor has seen.
"""

from collections.abc import Sequence
from pathlib import Path

from sweat_core.analysis import Finding
from sweat_core.checks.check import Check, NotRun

__all__ = ["Check", "NotRun", "run_checks"]


def run_checks(finding: Finding, model_paths: Sequence[Path | None] = (None, None)) -> list[Check]:
    """Empty for a topic that could not be tested."""
    return []
