"""The ``sweat`` command: a thin layer over the core, with one module a subcommand."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from sweat_core.cli import check, compare, refine, run, serve, train
from sweat_core.errors import SweatError
from sweat_core.version import VERSION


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
    for command in compare, check, run, refine, train:
        command.add_to(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows redirects to a code page otherwise
    try:
        options = parser.parse_args(arguments)
        options.run(options)
    except (SweatError, OSError) as error:
        print(f"sweat: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
