"""CSV, TSV and XLSX as rows of strings. ``null``, ``NA`` and ``1984`` stay as they are written."""

import csv
import io
import math
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from sweat_core.errors import SweatError
from sweat_core.formats.files import File

Row = list[str]

SEPARATORS = "\t;,|"  # on a tie the earlier wins, since “good;1,5” has a decimal comma
TOTALS = frozenset({"total", "grand total"})
_SAMPLE_LINES = 200
_EXCEL_HINT = re.compile(r'"?sep=([\t;,|])"?\n')
_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?|[0-9]*[.,][0-9]+)([eE][-+]?[0-9]{1,2})?")
_COVER_SHEET = re.compile(r"read[ _]?me|about|licen[cs]e|legend|codebook", re.IGNORECASE)
_BYTES_PER_CELL = 10  # less than the XML of any cell takes

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole document


def number(cell: str) -> float | None:
    """The value of a cell that is a number, with a decimal point or comma.

    >>> number("−1,5"), number("infinity")
    (-1.5, None)
    """
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-").replace("–", "-")
    return float(cell.replace(",", ".")) if len(cell) < 40 and _NUMBER.fullmatch(cell) else None


def ends_in_total(rows: list[Row]) -> bool:
    """Whether the last row is called a total, and does add up a column."""
    if len(rows) < 3 or not TOTALS & set(map(str.casefold, rows[-1])):
        return False
    return any(
        math.isclose(total, sum(number(row[at]) or 0 for row in rows[:-1] if at < len(row)))
        for at, total in enumerate(map(number, rows[-1]))
        if total is not None
    )


def check_size(file: File, max_bytes: int, what: str) -> None:
    if file.size > max_bytes:
        raise SweatError(
            f"“{file.name}” is larger than {max_bytes // 10**6:,} MB, the limit for {what}. "
            "Check that it is the right file, or remove what you do not need from it."
        )


def find_separator(text: str, candidates: str = SEPARATORS) -> str:
    """The candidate that cuts the first lines into the most rows of one width."""
    if hint := _EXCEL_HINT.match(text):
        return hint[1]
    lines = list(islice(filter(str.strip, io.StringIO(text)), _SAMPLE_LINES))

    def regular_rows(separator: str) -> int:
        widths = Counter(len(row) for row in _reader(lines, separator) if len(row) > 1)
        return max(widths.values(), default=0)

    counts = {separator: regular_rows(separator) for separator in candidates}
    # A title with a comma in it must not outvote the table below.
    return next(each for each in candidates if counts[each] >= 0.7 * max(counts.values()))


def text_rows(text: str, separator: str, *, strict: bool = True) -> Iterator[Row]:
    """The rows of a text from `read_text`, empty ones too, with each cell trimmed.

    If ``strict``, a stray quote that would swallow the rows after it is an error.
    """
    sound = _quotes_pair_up(text, separator)
    # Many tab-separated files know no quoting, and a quote in them is just a character.
    reader = _reader(io.StringIO(text), separator, quoted=sound or separator != "\t")
    if _EXCEL_HINT.match(text):
        next(reader)
    line = reader.line_num + 1
    for row in reader:
        if strict and not sound and reader.line_num > line:
            raise SweatError(
                f"A quotation mark at line {line:,} or later is never closed, so the rows cannot "
                "be told apart. Remove or close it, then try again."
            )
        line = reader.line_num + 1
        yield [cell.strip() for cell in row]


def _reader(
    lines: Iterable[str], separator: str, *, quoted: bool = True, strict: bool = False
) -> Any:
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return csv.reader(
        lines, delimiter=separator, quoting=quoting, skipinitialspace=True, strict=strict
    )


def _quotes_pair_up(text: str, separator: str) -> bool:
    try:
        for _ in _reader(io.StringIO(text), separator, strict=True) if '"' in text else ():
            pass
    except csv.Error:
        return False
    return True


def is_workbook(file: File) -> bool:
    """Whether this is an office document, and so a job for `workbook_rows`."""
    with file.open() as stream:
        return stream.read(4) in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def workbook_rows(file: File, *, max_unpacked_bytes: int) -> Iterator[Row]:
    """The rows of the one visible sheet that holds anything, without their empty last cells."""
    import openpyxl  # slow to import, and the landing page needs none of it

    too_large = SweatError(
        f"“{file.name}” unpacks to more than {max_unpacked_bytes // 10**6:,} MB of cells. "
        "Copy the columns that you need into a new workbook, or save them as CSV."
    )
    try:
        with file.open() as stream:
            # zipfile never unpacks more than the size that a member declares.
            members = zipfile.ZipFile(stream).infolist()
            if sum(member.file_size for member in members) > max_unpacked_bytes:
                raise too_large
            with warnings.catch_warnings(action="ignore"):  # about styles, which we do not read
                book = openpyxl.load_workbook(
                    stream, read_only=True, data_only=True, keep_links=False
                )
            cells_left = max_unpacked_bytes // _BYTES_PER_CELL

            def rows(sheet: Any) -> Iterator[Row]:
                nonlocal cells_left
                sheet.reset_dimensions()  # some programs declare a wrong size
                for values in sheet.iter_rows(values_only=True):
                    cells_left -= len(values) + 1  # gaps take no bytes, but they do take time
                    if cells_left < 0:
                        raise too_large
                    row = [_cell_text(value) for value in values]
                    while row and not row[-1]:
                        row.pop()
                    yield row

            visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            filled = [sheet for sheet in visible if any(rows(sheet))]
            filled = [s for s in filled if not _COVER_SHEET.fullmatch(s.title)] or filled
            if len(filled) > 1:
                raise SweatError(
                    f"“{file.name}” has {len(filled)} sheets with content, starting with "
                    f"“{filled[0].title}” and “{filled[1].title}”. "
                    "Save the one that you need as a file of its own."
                )
            for sheet in filled:
                yield from rows(sheet)
    except SweatError:
        raise
    except Exception as error:  # a damaged workbook raises errors of a dozen kinds
        raise SweatError(
            f"“{file.name}” is not an XLSX workbook that we can read. It may be damaged, locked "
            "with a password, or of another kind, such as XLS, ODS, DOCX or ZIP. "
            "Open it, and save it as XLSX or CSV."
        ) from error


def _cell_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):  # what Excel makes of the words “true” and “false”
        return str(value).lower()
    return str(value).strip()
