"""Run the ``sweat`` command, a thin layer over the core with a module for each subcommand."""

import argparse
import glob
import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from sweat_core.cli import check, compare, discover, paper_test, refine, run, serve, train
from sweat_core.cli.output import check_outputs
from sweat_core.errors import SweatError
from sweat_core.formats.files import ChoiceError
from sweat_core.version import VERSION

_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise SweatError(f"{message}. See: {self.prog} --help")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = _Parser(
        prog="sweat",
        description="Do two corpora hold opposite attitudes to a topic? "
        "With no command, this starts the dashboard.",
    )
    parser.add_argument("--version", action="version", version=VERSION)
    serve.configure(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in compare, discover, paper_test, check, run, refine, train:
        command.add_to(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows redirects to a code page otherwise
    arguments = sys.argv[1:] if arguments is None else arguments
    if not _SHELL_EXPANDS_WILDCARDS:
        arguments = [path for argument in arguments for path in _expanded(argument)]
    options = argparse.Namespace()
    try:
        try:
            check_outputs(parser.parse_args(arguments, options))
            options.run(options)
        finally:
            _flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        return 141
    except ChoiceError as error:
        flag = f" (--{error.option})" if error.option in options else ""
        print(f"sweat: {error}{flag}", file=sys.stderr)
        return 2
    except SweatError as error:
        print(f"sweat: {error}", file=sys.stderr)
        return 2
    except OSError as error:
        print(f"sweat: {_explained(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _flush() -> None:
    """Flush stdout now, since a full disk at Python's exit would print a traceback."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _expanded(argument: str) -> list[str]:
    """Expand * and ? to the paths that match, if any do. On Windows, brackets are no wildcard."""
    if "*" not in argument and "?" not in argument:
        return [argument]
    pattern = argument.replace("[", "[[]")
    return sorted(glob.glob(pattern)) or [argument]  # noqa: PTH207 - Path's takes no absolute one


def _explained(error: OSError) -> str:
    if not error.filename:
        return (
            f"The output could not be written: {error.strerror or error}. Free some disk space "
            "or send it elsewhere, then try again."
        )
    return f"“{error.filename}” cannot be used: {error.strerror}. Choose another file or folder."
