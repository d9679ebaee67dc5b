"""Write the files that a command was asked for, and never over one that it reads."""

import argparse
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from sweat_core.errors import SweatError
from sweat_core.formats.models.loading import with_sidecars
from sweat_core.storing import remove, write_folder
from sweat_core.wording import some
from sweat_core.yardsticks.kinds import built_in_names

_FILES, _FOLDERS = ("save", "report", "draw_sample"), ("export", "out")  # the flags that write


def check_outputs(options: argparse.Namespace, more_inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work, what could not be written or would cost the user a file.

    Every path on the command line that is no output is an input.
    """
    asked = {flag: path for flag in _FILES + _FOLDERS if (path := getattr(options, flag, None))}
    if not asked:
        return
    inputs = [*_with_parts([*_given(options), *more_inputs])]
    export, out = asked.get("export"), asked.get("out")
    files = [asked[flag] for flag in _FILES if flag in asked]
    for folder in filter(None, (export, out)):
        _check_outside(folder, inputs)
        if not (nearest := next(filter(os.path.lexists, [folder, *folder.parents]))).is_dir():
            raise SweatError(f"“{folder}” cannot be used: “{nearest}” is a file. Choose another.")
    for path in files:
        _check_file(path, export)
    tables = _tables_in(export) if export else []
    for path in [*files, *tables, *(out.glob("*.npz") if out else ())]:
        _check_no_input(path, inputs)
    if export:
        _check_export(export, tables, files)


def write_export(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Write the files into a folder, and only once all are written remove an earlier export."""
    from sweat_core.publishing.exports import is_exported

    with write_folder(folder, f"“{folder}”") as staged:
        for name, content in files:
            (staged / name).write_bytes(content)
        stale = [path for path in _tables_in(folder) if not (staged / path.name).exists()]
    for path in filter(is_exported, stale):
        remove(path)


def _given(options: argparse.Namespace) -> Iterator[Path]:
    for flag, value in vars(options).items():
        if flag == "yardstick" and value.lower() not in built_in_names():
            yield Path(value)
        elif flag not in _FILES + _FOLDERS:
            listed = value if isinstance(value, list) else [value]
            yield from (one for one in listed if isinstance(one, Path))


def _with_parts(inputs: Iterable[Path]) -> Iterator[Path]:
    """Yield the files and folders that the inputs bring along, such as a model's arrays and run."""
    for path in inputs:
        if os.path.isfile(path):  # noqa: PTH113 - unlike Path's, these never raise
            yield from (path.with_name(file.name) for file in with_sidecars(path))
            yield from path.parent.glob("run-" + "[0-9a-f]" * 12) if path.suffix == ".npz" else ()
        elif os.path.isdir(path):  # noqa: PTH112
            yield path


def _check_file(path: Path, export: Path | None) -> None:
    is_export = export and os.path.realpath(path) == os.path.realpath(export)
    if path.is_dir() or is_export:
        raise SweatError(f"“{path}” is a folder. Add a name for the file.")
    if path.exists() and not path.is_file():
        raise SweatError(f"“{path}” is not an ordinary file. Choose another name.")
    will_exist = export and os.path.realpath(path.parent) == os.path.realpath(export)
    if not (path.parent.is_dir() or will_exist):
        raise SweatError(f"The folder “{path.parent}” does not exist. Make it, or choose another.")


def _check_no_input(path: Path, inputs: list[Path]) -> None:
    """Refuse an output path that is one of the inputs, under any link or spelling."""
    below = (file for one in inputs for file in (one.rglob("*") if one.is_dir() else [one]))
    if path.exists() and any(file.exists() and path.samefile(file) for file in below):
        raise SweatError(f"“{path}” is an input, and would be overwritten. Choose another name.")
    _check_outside(path.parent, inputs)


def _check_outside(folder: Path, inputs: list[Path]) -> None:
    real = Path(os.path.realpath(folder))
    above = [one for one in (real, *real.parents) if one.is_dir()]
    for one in inputs:
        if one.is_dir() and any(map(one.samefile, above)):
            raise SweatError(
                f"All that is in “{one}” is read as input, so nothing can be written there. "
                "Choose a place outside it."
            )


def _tables_in(folder: Path) -> list[Path]:
    from sweat_core.publishing.exports import EXPORT_NAMES

    return [folder / name for name in sorted(EXPORT_NAMES) if os.path.lexists(folder / name)]


def _check_export(folder: Path, tables: list[Path], files: list[Path]) -> None:
    from sweat_core.publishing.exports import EXPORT_NAMES, is_exported

    if foreign := [path.name for path in tables if not is_exported(path)]:
        raise SweatError(
            f"“{folder}” holds {some(foreign)}, which SWEAT did not write or which was edited "
            "since, and an export needs such names. Move or rename it, or choose another folder."
        )
    for path in files:
        if path.name.lower() in EXPORT_NAMES and path.parent.resolve() == folder.resolve():
            raise SweatError(f"“{path}” is the name of an exported table. Choose another name.")
