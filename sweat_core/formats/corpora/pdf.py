"""Recover the paragraphs of a PDF, which itself knows only lines."""

import re
import statistics
import threading
import zlib
from base64 import a85decode
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any

import regex

from sweat_core.formats.compression import most_unpacked
from sweat_core.formats.corpora.reading import MAX_CHARACTERS, Reading, UnreadableError

MAX_PAGES = 5000
MAX_STREAM_BYTES, MAX_STREAMS_BYTES = 50 * 10**6, 10**9  # unpacked, apart from pictures
_PDFIUM = threading.RLock()  # the library allows one caller at a time, even with several files
_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_FILTER = re.compile(rb"/(ASCIIHex|AHx|ASCII85|A85|Fl)(?:ate)?(?:Decode)?\b")
_PICTURE = re.compile(rb"/Subtype\s*/Image|/EmbeddedFile")
_STAMP = 200  # characters: a scanned page may have a footer or a stamp of real text
_EDGE_LINES = 2  # at the top and at the foot of a page
# Their lines end anywhere, even within a word. A justified one has a space after each character.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー]"
_UNSPACED_BREAK = regex.compile(rf"(?: |\n(?![^\n]{{1,6}}[:：]))(?<={_UNSPACED}\s)(?={_UNSPACED})")
_SIGN = regex.compile(r"[\p{S}\p{C}]")
_ARABIC = re.compile("[\u0620-\u06d3\ufb50-\ufdff\ufe70-\ufefc]{2}")
_NUMBER = re.compile("[0-9]+")
_PAGE_NUMBER = re.compile(r"\W*(page\s*)?#(\s*(of|/)\s*#)?\W*", re.IGNORECASE)
_ENDS_SENTENCE = re.compile(r"[.!?…。！？؟।][\"'”’»)\]]*$")


def pdf_paragraphs(content: bytes, name: str, reading: Reading) -> list[str]:
    """Return a PDF's paragraphs, each still with its line breaks."""
    _check_streams(content)
    pages, unread = _pages(content, reading)
    pages, removed = _without_running_lines(pages)
    if not any(pages):
        raise UnreadableError("scanned or without text (run it through OCR first)")
    sample = max(map("".join, pages), key=len)
    if len(_SIGN.findall(sample)) > max(20, 0.1 * len(sample)):  # its fonts name no letters
        reading.remark("The text looks garbled, and needs OCR, in", name, is_grave=True)
    if any(_ARABIC.search(line) for page in pages for line in page if not line.isascii()):
        reading.remark(
            "Arabic script often comes out of a PDF reversed or in pieces. Give the Word "
            "file, or a text file made by OCR, in place of",
            name,
            is_grave=True,
        )
    for what in sorted(unread):
        reading.remark(what, name, is_grave=True)
    reading.count("Left out {} of running headers, footers and page numbers.", "line", removed)
    found = _paragraphs([line for page in pages for line in page])
    return [one if one.isascii() else _UNSPACED_BREAK.sub("", one) for one in found]


def _check_streams(content: bytes) -> None:
    """Refuse oversized streams, as PDFium unpacks any size and cannot be stopped while it does."""
    left, position = MAX_STREAMS_BYTES, 0
    while found := _STREAM.search(content, position):
        start, end = found.end(), content.find(b"endstream", found.end())
        heading = content[max(start - 1000, position) : start].rpartition(b" obj")[2]
        data = content[start : (position := end if end > 0 else len(content))]
        most = min(most_unpacked(len(data)), MAX_STREAM_BYTES)
        for name in () if _PICTURE.search(heading) else _FILTER.findall(heading)[:5] or [b"Fl"]:
            with suppress(zlib.error, ValueError):
                if name == b"Fl":
                    data = zlib.decompressobj().decompress(data, most)
                elif b"85" in name:
                    data = a85decode(data.partition(b"~")[0])
                else:
                    data = bytes.fromhex(data.partition(b">")[0].decode())
            if len(data) >= most or (left := left - len(data)) < 0:
                raise UnreadableError.too_packed()


def _pages(content: bytes, reading: Reading) -> tuple[list[list[str]], set[str]]:
    """Return each page's lines, and warnings about what else the pages hold."""
    pages, characters, unread = [], 0, set[str]()
    with _opened(content) as (pdf, count):
        for number in range(count):
            reading.pause()
            with _PDFIUM, closing(pdf[number]) as page:
                text = page.get_textpage().get_text_range().strip()
                unread.update(_unread(page, text))
            if (characters := characters + len(text)) > MAX_CHARACTERS:
                raise UnreadableError.too_long()
            # PDFium marks a hyphen at a line's end, and drops the break.
            lines = text.replace("\ufffe", "-\n").replace("\x02", "-\n").splitlines()
            pages.append(list(filter(None, map(str.strip, lines))))
    return pages, unread


def _unread(page: Any, text: str) -> Iterator[str]:
    from pypdfium2 import raw

    pictures = page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]) if len(text) < _STAMP else ()
    area = sum((x1 - x0) * (y1 - y0) for x0, y0, x1, y1 in (one.get_bounds() for one in pictures))
    if area > bool(text) * page.get_width() * page.get_height() / 3:
        yield "Some pages are only pictures, and need OCR to be read, in"
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        kind = raw.FPDFAnnot_GetSubtype(annotation := raw.FPDFPage_GetAnnot(page, number))
        raw.FPDFPage_CloseAnnot(annotation)
        if kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT):
            yield "Form fields and typed-on text were not read. To count them, print to a new PDF:"


@contextmanager
def _opened(content: bytes) -> Iterator[tuple[Any, int]]:
    import pypdfium2 as pdfium

    try:
        with _PDFIUM:
            count = len(pdf := pdfium.PdfDocument(content))
        try:
            if count > MAX_PAGES:
                raise UnreadableError(f"longer than the limit of {MAX_PAGES:,} pages")
            yield pdf, count
        finally:
            with _PDFIUM:
                pdf.close()
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise UnreadableError.locked() from error
        raise UnreadableError("damaged, or no PDF file") from error


def _without_running_lines(pages: list[list[str]]) -> tuple[list[list[str]], int]:
    """Remove running headers and page numbers, and count them.

    They are the lines that, but for their numbers, stand at the edge of many pages and hardly
    anywhere else.
    """
    edges = [
        {
            at: _NUMBER.sub("#", page[at])
            for at in {*range(len(page))[:_EDGE_LINES], *range(len(page))[-_EDGE_LINES:]}
        }
        for page in pages
    ]
    seen = Counter(line for edge in edges for line in set(edge.values()))
    middles = [line for page in pages for line in page[_EDGE_LINES:-_EDGE_LINES]]

    @cache
    def is_running(line: str) -> bool:
        if seen[line] < max(3, 0.4 * len(pages)):  # left and right pages may differ
            return seen[line] >= min(len(pages), 2) and bool(_PAGE_NUMBER.fullmatch(line))
        words = max(line.split("#"), key=len)
        inside = (_NUMBER.sub("#", other) for other in middles if words in other)
        return bool(_PAGE_NUMBER.fullmatch(line)) or line not in inside

    kept = []
    for page, edge in zip(pages, edges, strict=True):
        running = {at for at, line in edge.items() if is_running(line)}
        kept.append([line for at, line in enumerate(page) if at not in running])
    return kept, sum(map(len, pages)) - sum(map(len, kept))


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Join lines into paragraphs, which end where a sentence or heading leaves a line short."""
    full, start = statistics.median_high(sorted(map(len, lines))[len(lines) // 2 :]), 0
    unfilled = int(0.85 * full)
    for end, line in enumerate(lines[:-1], 1):
        if len(line) <= unfilled and not lines[end][0].islower():
            is_heading = len(line) < 0.4 * full and line[-1] not in ",-"
            if is_heading or _ENDS_SENTENCE.search(line[-4:]):
                yield "\n".join(lines[start:end])
                start = end
    yield "\n".join(lines[start:])
