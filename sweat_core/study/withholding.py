"""Point at a study's speakers and files without naming them, and find the names again.

A value becomes the number of the first document that has it, and a file's name becomes a digest
of the name and the content. Unlike a hash of the name alone, neither lets anyone test a guess.
"""

import hashlib
import json
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path, PurePosixPath

import numpy as np

from sweat_core.corpus.grouping import Grouping
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError, as_damaged
from sweat_core.study.value import Study, TextsRef
from sweat_core.wording import some

UNNAMED_TEXTS = "(name withheld)"
_DOCUMENT, _FILE = "as in document ", "withheld-"
_HIDDEN = re.compile(rf"{_FILE}[0-9a-f]{{16}}")
_HEAD = 2**16  # bytes


def by_document(wanted: TextsRef, texts: Texts | None, shown: Collection[str]) -> TextsRef:
    """Replace the values that a grouping lists, in every column but those ``shown``."""
    grouping = wanted.grouping
    listing = [one.column for one in grouping.filters if one.values]
    are_unsaid = (one.values not in ((), (one.name,)) for one in grouping.groups)
    if grouping.column and not grouping.ranges and any(are_unsaid):
        listing.append(grouping.column)
    if not (columns := sorted({*listing} - {*shown, *wanted.withheld})):
        return wanted
    if texts is None:
        raise SweatError(
            f"The study lists values of {some(columns)}, which can become numbers only while its "
            "texts are here. Open the texts again, or choose to include those values."
        )

    def numbered(name: str, values: tuple[str, ...]) -> tuple[str, ...]:
        column = grouping.variable(texts, name).column
        codes, firsts = np.unique(column.codes, return_index=True)
        first = {column.values[code]: at for code, at in zip(codes, firsts, strict=True)}
        return tuple(f"{_DOCUMENT}{first[value] + 1}" for value in values if value in first)

    new = _mapped(grouping, columns, numbered)
    for before, after in zip(grouping.filters, new.filters, strict=True):
        if before.keep and before.values and not after.values:  # which would let all pass
            raise SweatError(f"No document passes the filter on “{before.column}”. Loosen it.")
    return replace(wanted, grouping=new, withheld=(*wanted.withheld, *columns))


def with_values(study: Study, texts: Texts, name: str = "") -> Study:
    """Undo `by_document`, for someone who has the texts and calls them by this ``name``."""
    if not (wanted := study.texts):
        return study

    def found(heading: str, values: tuple[str, ...]) -> tuple[str, ...]:
        column = wanted.grouping.variable(texts, heading).column
        numbers = [int(value.removeprefix(_DOCUMENT)) for value in values]
        if not all(1 <= number <= len(texts) for number in numbers):
            raise ValueError(numbers)
        return tuple(dict.fromkeys(column.values[column.codes[number - 1]] for number in numbers))

    with as_damaged("This study points at documents that its texts lack. Ask for a fresh copy."):
        grouping = _mapped(wanted.grouping, wanted.withheld, found)
    name = name if name and wanted.name == UNNAMED_TEXTS else wanted.name
    return replace(study, texts=replace(wanted, name=name, grouping=grouping, withheld=()))


def _mapped(
    grouping: Grouping,
    columns: Collection[str],
    new: Callable[[str, tuple[str, ...]], tuple[str, ...]],
) -> Grouping:
    filters = tuple(
        replace(one, values=new(one.column, one.values)) if one.column in columns else one
        for one in grouping.filters
    )
    groups = grouping.groups
    if grouping.column in columns and not grouping.ranges:
        groups = tuple(replace(one, values=new(grouping.column, one.values)) for one in groups)
    return replace(grouping, filters=filters, groups=groups)


def files_named(study: Study, folder: Path) -> list[Path]:
    """Return the files and folders of a study's texts, if it was saved in this folder."""
    listed: list[Path] = []

    def noted(location: str) -> str:
        listed.append(folder / location)
        return location

    _with_paths(study, noted)
    return listed


def with_files_hidden(study: Study, folder: Path | None = None) -> Study:
    """Put a digest for each file's name. Without its ``folder``, nothing will find the file."""

    def hidden(location: str) -> str:
        path = PurePosixPath(location)
        if folder is None:
            is_file = path.suffix and not is_hidden(path.name)
            return str(path.with_name(_FILE + "0" * 16)) if is_file else location
        is_file = (folder / path).is_file()
        return str(path.with_name(_digest(folder / path))) if is_file else location

    return _with_paths(study, hidden)


def with_files_found(study: Study, folder: Path) -> Study:
    """Undo `with_files_hidden`, for those files that are still in their folders."""

    @cache
    def names_in(parent: PurePosixPath) -> dict[str, str]:
        names = {}
        for path in filter(Path.is_file, (folder / parent).glob("*")):
            with suppress(OSError):
                names[_digest(path)] = path.name
        return names

    def found(location: str) -> str:
        if not is_hidden((path := PurePosixPath(location)).name):
            return location
        return str(path.with_name(names_in(path.parent).get(path.name, path.name)))

    return _with_paths(study, found)


def is_hidden(file_name: str) -> bool:
    return bool(_HIDDEN.fullmatch(file_name))


def without_speakers(reading: str) -> str:
    """Remove the speakers' names from reading options, and keep the split into turns.

    The grouping's filter is what leaves those speakers out.
    """
    options = json.loads(reading or "{}")
    if not options.get("skip_speakers"):
        return reading
    return json.dumps(options | {"skip_speakers": None, "document_per": "turn"})


def _with_paths(study: Study, change: Callable[[str], str]) -> Study:
    if not (study.texts and study.texts.reading):
        return study
    with as_damaged("This study's “reading” is damaged. Save the study again."):
        options = json.loads(study.texts.reading)
        options["corpora"] = list(map(change, options["corpora"]))
        if options.get("skip_accounts"):
            options["skip_accounts"] = change(options["skip_accounts"])
    return replace(study, texts=replace(study.texts, reading=json.dumps(options)))


def _digest(path: Path) -> str:
    with path.open("rb") as stream:
        content = path.name.encode(errors="replace") + stream.read(_HEAD)
    return _FILE + hashlib.sha256(content).hexdigest()[:16]
