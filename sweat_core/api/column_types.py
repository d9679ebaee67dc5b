"""Read the column types that a caller gives, and say how to answer a question on a column."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from sweat_core.api.arguments import listed_as, named, one_name
from sweat_core.corpus.numbers import number
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.variables import DATE_ORDERS, DECIMAL_MARKS, AmbiguousColumnError, ColumnType
from sweat_core.errors import SweatError


def types_of(
    texts: Texts, column_types: Any = None, missing: Any = None, date_order: Any = None
) -> tuple[ColumnType, ...]:
    """Give the columns' types. ``date_order`` settles dates that are given no other order."""
    chosen: dict[str, ColumnType] = {}
    for column, given in _by_column("column_types", column_types, texts):
        if not isinstance(given, str):
            words = listed_as("a scale's words as a list", given)
            chosen[column] = ColumnType(column, order=_values(texts, column, words))
        elif given in (*DECIMAL_MARKS, *DATE_ORDERS):
            kind = "date" if given in DATE_ORDERS else "number"
            is_found = texts.variable(column).kind == kind
            chosen[column] = ColumnType(column, None if is_found else kind, given)  # type: ignore[arg-type]
        else:
            chosen[column] = ColumnType(column, given)  # type: ignore[arg-type]  # it checks it
    for column, given in _by_column("missing", missing, texts):
        codes = (
            [given]
            if isinstance(given, str | int | float)
            else listed_as("missing as lists", given)
        )
        old = chosen.get(column, ColumnType(column))
        chosen[column] = replace(old, missing=_values(texts, column, codes))
    if order := one_name("date_order", date_order):
        if order not in DATE_ORDERS:
            raise SweatError(f"The date order must be one of: {', '.join(DATE_ORDERS)}.")
        for column in texts.columns:
            variable = texts.variable(column, tuple(chosen.values()))
            if variable.kind == "date" and variable.question and not variable.chosen.form:
                chosen[column] = replace(variable.chosen, form=order)
    return tuple(chosen.values())


def _by_column(argument: str, given: Any, texts: Texts) -> list[tuple[str, Any]]:
    if not isinstance(given, Mapping | None):
        raise SweatError(f"Give {argument} as a dictionary, with a column's name for each key.")
    return [(named(column, texts.columns), value) for column, value in (given or {}).items()]


def _values(texts: Texts, column: str, given: Any) -> tuple[str, ...]:
    """Spell values as the column does. A code need not occur, since a codebook lists them all."""
    values, found = texts.column(column).values, list[str]()
    for one in given:
        if (code := number(str(one))) is None:
            found.append(named(one, values, "value"))
        else:
            found += [value for value in values if number(value) == code]
    return tuple(found)


@contextmanager
def asking_for(way: Callable[[str, str, str | list[str]], str], verb: str) -> Iterator[None]:
    """Name, in a question about a column, how to give each answer.

    ``way`` spells that out from the argument's name, the column and the value.
    """
    try:
        yield
    except AmbiguousColumnError as error:
        question, ways = error.question, []
        for label, answer in question.answers.items():
            name, value = _argument(answer, question.asked)
            ways.append(f"{way(name, answer.column, value)} for {label}")
        raise SweatError(f"{question.text} {verb} {', or '.join(ways)}.") from None


def _argument(answer: ColumnType, asked: ColumnType) -> tuple[str, str | list[str]]:
    if answer.form and answer.form != asked.form:
        return "date_order" if answer.form in DATE_ORDERS else "column_types", answer.form
    if answer.kind and answer.kind != asked.kind:
        return "column_types", answer.kind
    if answer.order != asked.order:
        return "column_types", list(answer.order)
    return "missing", list(answer.missing or ())


def _in_python(name: str, column: str, value: str | list[str]) -> str:
    return f"{name}={value if name == 'date_order' else {column: value}!r}"


asking_for_arguments = partial(asking_for, _in_python, "Give")
