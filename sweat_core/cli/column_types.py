"""Define the flags that say how a column is read, and the questions that name them."""

import argparse
import csv
import shlex
from functools import partial

from sweat_core.api.column_types import asking_for, types_of
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.variables import DATE_ORDERS, DECIMAL_MARKS, KIND_NAMES, ColumnType

_FLAGS = {"column_types": "--column-type", "missing": "--missing", "date_order": "--date-order"}


def add_type_arguments(parser: argparse.ArgumentParser) -> None:
    types = parser.add_argument_group("columns' types", "They are found. These say otherwise.")
    types.add_argument(
        "--column-type",
        action="append",
        default=[],
        type=_assignment,
        metavar="COLUMN=TYPE",
        help=f"{', '.join([*KIND_NAMES, *DECIMAL_MARKS, *DATE_ORDERS])}, or a scale's words from "
        "low to high, with commas",
    )
    types.add_argument(
        "--missing",
        action="append",
        default=[],
        type=_assignment,
        metavar="COLUMN=CODES",
        help="the values that mean no answer, with commas; or none",
    )
    types.add_argument(
        "--date-order", choices=DATE_ORDERS, help="where dates such as 03/04/16 leave it open"
    )


def _assignment(typed: str) -> tuple[str, list[str]]:
    column, sign, listed = typed.partition("=")
    if not sign:
        raise argparse.ArgumentTypeError("give a column, then =, as in income=number or age=99")
    return column, [one for one in next(csv.reader([listed], skipinitialspace=True), []) if one]


def chosen_types(texts: Texts, options: argparse.Namespace) -> tuple[ColumnType, ...]:
    types = {name: given[0] if len(given) == 1 else given for name, given in options.column_type}
    return types_of(texts, types, dict(options.missing), options.date_order)


def _as_flag(name: str, column: str, value: str | list[str]) -> str:
    if not isinstance(value, str):
        value = ",".join(f'"{one}"' if "," in one else one for one in value)
    return f"{_FLAGS[name]} {shlex.quote(value if name == 'date_order' else f'{column}={value}')}"


asking_for_flags = partial(asking_for, _as_flag, "Add")
