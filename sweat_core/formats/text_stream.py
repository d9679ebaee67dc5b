"""Bytes to text, for files too large to hold in memory."""

import codecs
import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

import ftfy

from sweat_core.errors import SweatError
from sweat_core.formats.compression import STEP
from sweat_core.formats.files import File

LEGACY = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}
_NOT_ASCII = bytes(range(128, 256))


@contextmanager
def open_text(file: File) -> Iterator[TextIO]:
    """In the encoding of the file's first megabyte, and with ``\\n`` line ends."""
    with io.BufferedReader(file.open(), STEP) as stream:  # type: ignore[type-var]
        head = stream.peek(STEP)
        wide = head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        binary = head.count(0) > 2 + len(head) // 1000  # scraped text has the odd NUL
        if (binary and not wide) or head.startswith((b"%PDF", b"{\\rtf", b"\xff\xfe\0\0")):
            raise SweatError(
                f"“{file.name}” is not plain text. It may be a Word, PDF, tar or statistics file. "
                "Save its texts as UTF-8 TXT or CSV, then try again."
            )
        # A full head may end within a character.
        sample = head[:2] if wide else head.rstrip(_NOT_ASCII) if len(head) == STEP else head
        try:
            _, encoding = ftfy.guess_bytes(sample)
            yield io.TextIOWrapper(stream, "utf-8-sig" if "utf-8" in encoding else encoding)
        except UnicodeDecodeError as error:
            near = error.object[max(error.start - 30, 0) : error.end + 10].decode("ascii", "ignore")
            near = " ".join(near.split())
            raise SweatError(
                f"“{file.name}” is damaged or changes its encoding, near “{near}”. "
                "Save it as UTF-8, then try again."
            ) from error
