"""Define the flags that say how texts are read, for every command that takes texts."""

import argparse
from dataclasses import fields
from pathlib import Path
from typing import Any, get_args

from sweat_core.api.text_files import TextFiles, separator_named
from sweat_core.cli.common import print_notes
from sweat_core.formats.corpora.selection import DocumentPer
from sweat_core.models.languages import LANGUAGE_NAMES, OTHER_LANGUAGE


def add_reading_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "corpora",
        nargs="+",
        type=Path,
        metavar="CORPUS",
        help="a file, zip or folder for each corpus; documents with a table of who is who; or "
        "tables with a column of groups",
    )
    parser.add_argument("--groups", nargs="+", default=(), metavar="NAME", help="default: all")
    parser.add_argument(
        "--skip-other-groups",
        action="store_true",
        help="for a huge file: do not even read them (train never does)",
    )
    parser.add_argument(
        "--document-per",
        choices=get_args(DocumentPer),
        help="default: turn for transcripts, captions and chats; paragraph for Word, PDF and the "
        "like; line for a corpus in one text file; else file",
    )
    parser.add_argument(
        "--skip-speakers",
        nargs="*",
        metavar="NAME",
        help="whose turns to leave out (default: those who ask the questions)",
    )
    parser.add_argument("--encoding", metavar="NAME", help="such as windows-1251")
    parser.add_argument("--language", help="a code such as tr (default: a guess)")
    parser.add_argument(
        "--equal-sizes", action="store_true", help="sample larger groups down to the smallest"
    )
    parser.add_argument(
        "--drop-repeats", action="store_true", help="count a group's identical texts once"
    )
    tables = parser.add_argument_group(
        "tables", "Columns with a usual name are found by themselves. Give '' for none."
    )
    tables.add_argument("--text-column", metavar="NAME")
    tables.add_argument(
        "--text-columns", nargs="+", default=(), metavar="NAME", help="each of them is a group"
    )
    tables.add_argument("--group-column", metavar="NAME", help="with none, each file is a group")
    tables.add_argument(
        "--cluster-column", metavar="NAME", help="the source, such as the author; else found"
    )
    tables.add_argument(
        "--separator", type=separator_named, metavar="CHARACTER", help="or tab, or none"
    )
    tables.add_argument("--header-row", type=int, metavar="N", help="counted from 1; 0 for none")
    tables.add_argument("--sheet", metavar="NAME", help="of a workbook; all, for a group each")
    tables.add_argument(
        "--skip-accounts", type=Path, metavar="FILE", help="sources to leave out, one a line"
    )


def print_language(guessed: str) -> None:
    if guessed == OTHER_LANGUAGE:
        print_notes(["The language was not recognised. If SWEAT knows it, add --language."])
    elif guessed != "en":
        print_notes([f"Taking {LANGUAGE_NAMES[guessed]} as the language; --language changes it."])


def text_files(options: argparse.Namespace) -> TextFiles:
    """Return the files that the flags name. Their notes go to stderr."""
    given: dict[str, Any] = vars(options) | {
        "tell": lambda note: print_notes([note]),
        "option": lambda name, value="": f"--{name.replace('_', '-')} {value}".strip(),
    }
    return TextFiles(**{field.name: given[field.name] for field in fields(TextFiles)})
