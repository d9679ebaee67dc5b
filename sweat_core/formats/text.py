"""Bytes to text."""

import re
from contextlib import suppress

import ftfy

from sweat_core.errors import SweatError
from sweat_core.formats.files import File

_UNDECODED = re.compile("[\ud800-\udfff]")
_MARKUP = re.compile(r"\s*(%PDF|\{\\rtf|<!doctype|<html|<\?xml|version https://git-lfs)", re.I)


def decode(raw: bytes) -> str:
    """A model's word. `encode` gives the same bytes back, even if they are not UTF-8."""
    return raw.decode(errors="surrogateescape")


def encode(word: str) -> bytes:
    try:
        return word.encode(errors="surrogateescape")
    except UnicodeEncodeError:  # half an emoji, as Python 2 could store
        return word.encode(errors="surrogatepass")


def readable(word: str) -> str:
    """A word from `decode`, as Latin-1 if it was not UTF-8. One bad word then spoils no other."""
    return encode(word).decode("cp1252", "backslashreplace") if _UNDECODED.search(word) else word


def read_plain_text(file: File) -> str:
    """Like `read_text`, for files in which markup would be mistaken for words."""
    text = read_text(file)
    if _MARKUP.match(text):
        raise SweatError(
            f"“{file.name}” is a formatted document, a web page or a Git LFS pointer, not plain "
            "text. Download the file itself, or save its words as TXT or CSV."
        )
    return unfenced(text)


def unfenced(text: str) -> str:
    """Without the backticks that a chat or a README puts around a block."""
    return re.sub(r"(?m)^```\w*$\n?", "", text)


def read_text(file: File) -> str:
    """The file's text, from UTF-8, UTF-16, Windows-1252 or Mac Roman, with ``\\n`` line ends."""
    with file.open() as stream, suppress(UnicodeError):
        # Statistical detectors do worse on short lists: they read Italian as Czech.
        text, _ = ftfy.guess_bytes(stream.read())
        text.encode()  # half a surrogate pair could be neither shown nor saved
        if "\0" not in text:
            return ftfy.fixes.fix_line_breaks(text.replace("\ufeff", ""))
    raise SweatError(
        f"“{file.name}” is not plain text in an encoding that we know. "
        "Save it as UTF-8 text or CSV, then try again."
    )
