"""Decode bytes to text."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

import chardet

from sweat_core.corpus.notes import Alert
from sweat_core.errors import SweatError
from sweat_core.formats.files import STEP, ChoiceError, File
from sweat_core.wording import some

ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode, from Excel",
    "windows-1252": "Western European",
    "macroman": "Western European, from an old Mac",
    "windows-1250": "Central European",
    "iso-8859-2": "Central European, from Unix",
    "windows-1251": "Cyrillic",
    "iso-8859-5": "Cyrillic, from Unix",
    "koi8-r": "Russian, from Unix",
    "windows-1253": "Greek",
    "iso-8859-7": "Greek, from Unix",
    "windows-1254": "Turkish",
    "iso-8859-9": "Turkish, from Unix",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "iso-8859-6": "Arabic, from Unix",
    "windows-1257": "Baltic",
    "iso8859-4": "Baltic, from Unix",
    "cp874": "Thai",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
    "cp932": "Japanese",
    "euc-jp": "Japanese, from Unix",
    "iso-2022-jp": "Japanese, from e-mail",
    "cp949": "Korean",
    "iso-2022-kr": "Korean, from e-mail",
}
_CANDIDATES = {*ENCODINGS, "ascii", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32"}
_WESTERN = "windows-1252"
_OTHER_LETTER = re.compile(rb"[\x80-\xbf\xd0\xdd\xde\xf0\xfd\xfe]")  # as Western: signs, or ð ý þ
_MARKUP = re.compile(r"\s*(%PDF|\{\\rtf|<!doctype|<html|<\?xml|version https://git-lfs)", re.I)


def found_encoding(head: bytes) -> str:
    """Guess the encoding of a file's first bytes.

    >>> found_encoding("река течёт".encode("cp1251")), found_encoding(b"river")
    ('windows-1251', 'ascii')
    """
    # chardet rules UTF-8 out for one stray byte, such as a cut emoji, and would garble the rest.
    text = head.decode(errors="replace")
    sound = len(text) - len(text.encode("ascii", "ignore")) - text.count("\ufffd")
    if sound > 2 * len(re.findall("\ufffd+", text)) and not head.startswith((b"\xff", b"\xfe")):
        return "utf-8"
    is_short = len(head) < 5000
    among = _CANDIDATES - {"iso8859-4"} if is_short else _CANDIDATES  # “città” would pass for it
    ranked = chardet.detect_all(
        head, ignore_threshold=True, max_bytes=len(head) + 1, include_encodings=among
    )
    scores = {(one["encoding"] or "ascii").lower(): one["confidence"] for one in ranked}
    best = next(iter(scores))
    # A few words fit many encodings, and chardet has no setting by which the commonest wins.
    is_close = scores[best] <= min(chardet.MINIMUM_THRESHOLD, 2 * scores.get(_WESTERN, -1))
    return _WESTERN if is_short and is_close and not _OTHER_LETTER.search(head) else best


def encoding_of(head: bytes, chosen: str | None = None) -> str:
    """Return the encoding to read with. One choice serves many files, so it spares Unicode ones."""
    chosen, found = known(chosen), found_encoding(head)
    if chosen and not found.startswith("utf"):
        return chosen
    return "utf-8-sig" if found in ("ascii", "utf-8") else found


def is_old(encoding: str) -> bool:
    return not encoding.lower().startswith(("utf", "ascii"))


def encoding_name(encoding: str) -> str:
    if not is_old(encoding):
        return "Unicode"
    return f"{ENCODINGS[encoding]} ({encoding})" if encoding in ENCODINGS else encoding


def read_as(files: Sequence[File], encoding: str) -> str:
    """Write a note on how these files were decoded, with some words by which to judge that."""
    found = re.findall(r"[^\s!-@|]{1,20}", files[0].head(STEP).decode(encoding, "replace"))
    words = [word for word in found if not word.isascii()][:1000]
    # One wrong letter spoils a word, so each letter gets an example.
    examples = {sign: word for word in reversed(words) for sign in word if not sign.isascii()}
    shown = some(sorted(set(examples.values()), key=words.index))
    names = some([file.name for file in files])
    return f"Read {names} as {encoding_name(encoding)}{f', with {shown}' * bool(shown)}."


def encoding_notes(found: dict[str, list[File]], chosen: str | None) -> list[str]:
    """Write notes on the files that are not in Unicode, given by the encoding that was found."""
    old = {encoding: files for encoding, files in found.items() if is_old(encoding)}
    if not (chosen := known(chosen)):
        advice = "If that looks wrong, choose another encoding."
        return [f"{read_as(files, encoding)} {advice}" for encoding, files in old.items()]
    return [  # a choice that mends one file may spoil another
        Alert(
            f"{read_as(files, chosen)} That is your choice, but it seems to be "
            f"{encoding_name(encoding)}. Save files that differ in their encoding as UTF-8."
        )
        for encoding, files in old.items()
        if len(old) > 1
        and len({files[0].head(STEP).decode(one, "replace") for one in (encoding, chosen)}) > 1
    ]


def known(encoding: str | None) -> str | None:
    try:
        return encoding and io.TextIOWrapper(io.BytesIO(), encoding).encoding
    except (LookupError, ValueError):
        raise ChoiceError(
            f"No encoding is called “{encoding}”. Give one such as utf-8 or windows-1251.",
            "encoding",
        ) from None


def is_binary(head: bytes) -> bool:
    """Tell whether a file's start is binary. Scraped text has the odd NUL, but not many."""
    nuls = head.count(0) > 2 + len(head) // 1000
    is_wide = nuls and found_encoding(head).startswith(("utf-16", "utf-32"))
    return (nuls and not is_wide) or head.startswith((b"%PDF", b"{\\rtf"))


@contextmanager
def open_text(file: File, encoding: str | None = None) -> Iterator[TextIO]:
    """Open a text stream with plain line feeds, in which an undecodable byte becomes U+FFFD."""
    with io.BufferedReader(file.open(), STEP) as raw, _decoding(file):  # type: ignore[type-var]
        if is_binary(head := raw.peek(STEP)) and not encoding:
            raise _not_text(file)
        yield io.TextIOWrapper(raw, encoding_of(head, encoding), "replace")


def read_text(file: File, encoding: str | None = None) -> tuple[str, list[str]]:
    """Read all of a small file without losing a letter, with a note if it is not in Unicode."""
    content = file.head(file.size)
    with _decoding(file):
        encoding = encoding_of(content, encoding)
        if "\0" in content.decode(encoding, "replace"):
            raise _not_text(file)
        text = content.decode(encoding)
    text = re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text.replace("\ufeff", ""))
    if not is_old(encoding):
        return text, []
    return text, [f"{read_as([file], encoding)} If that looks wrong, save it as UTF-8."]


def plain(name: str, text: str) -> str:
    """Return a file's plain text, and refuse markup, which would be mistaken for words."""
    if _MARKUP.match(text):
        raise SweatError(
            f"“{name}” is a formatted document, a web page or a Git LFS pointer, not plain "
            "text. Download the file itself, or save its words as TXT or CSV."
        )
    return unfenced(text)


def read_plain_text(file: File) -> str:
    return plain(file.name, read_text(file)[0])


def unfenced(text: str) -> str:
    """Remove the backticks that a chat or a README puts around a block."""
    return re.sub(r"(?m)^```\w*$\n?", "", text)


@contextmanager
def _decoding(file: File) -> Iterator[None]:
    try:
        yield
    except UnicodeError as error:
        raise ChoiceError(
            f"“{file.name}” is not plain text in one encoding, or not in the chosen one. Choose "
            "the encoding that it was saved in, or save it as UTF-8.",
            "encoding",
        ) from error


def _not_text(file: File) -> SweatError:
    return SweatError(
        f"“{file.name}” is not plain text. It may be a formatted document, such as Word or PDF, "
        "or a tar file. Save it as UTF-8 TXT or CSV, then try again."
    )
