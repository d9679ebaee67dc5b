"""Define the flags that let exports hold more of the user's data than the analysis needs."""

import argparse
from collections.abc import Iterable
from typing import Any

from sweat_core.api.arguments import named
from sweat_core.api.paper import Why
from sweat_core.corpus.headings import FILE_NAME
from sweat_core.passages.basis import Passages
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.study.value import Study


def add_disclosure_arguments(
    parser: argparse.ArgumentParser, *, columns: bool = True, quotes: bool = True
) -> None:
    more = parser.add_argument_group(
        "what leaves", "JSON and written files hold only what the analysis needs, unless you add:"
    )
    if columns:
        more.add_argument(
            "--include-column",
            nargs="+",
            action="extend",
            metavar="COLUMN",
            help=f"its values, such as the speakers; '{FILE_NAME}' for the names of files",
        )
    if quotes:
        more.add_argument(
            "--quote", action="store_true", help="passages, and words that are in no topic or pole"
        )
    parser.set_defaults(include_column=[], quote=False)


def disclosure_of(options: argparse.Namespace, columns: Iterable[str] = ()) -> Disclosure:
    """Return what the flags allow an export to hold. ``columns`` are the texts' columns."""
    known = list(dict.fromkeys([*columns, FILE_NAME]))
    return Disclosure(frozenset(named(one, known) for one in options.include_column), options.quote)


def outgoing(
    entry: dict[str, Any],
    disclosure: Disclosure,
    study: Study | None = None,
    passages: Passages | None = None,
) -> dict[str, Any]:
    """Return a result's JSON without what its notes and reasons quote from the user's files."""
    warnings, dropped = entry["warnings"], entry["dropped"]
    if study and passages:
        notes = {*passages.prepared.notes, *passages.design(study).notes}
        veil = disclosure.veil(study, passages.texts)
        warnings = [veil(one) if one in notes else one for one in warnings]
    if dropped and not disclosure.may_quote(study):
        dropped = [
            one | {"reason": why.withheld} if isinstance(why := one["reason"], Why) else one
            for one in dropped
        ]
    return entry | {"warnings": warnings, "dropped": dropped}
