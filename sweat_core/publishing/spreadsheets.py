"""Write tables as CSV and XLSX, in which a word can never become a formula."""

import csv
import io
import re
import tempfile
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import IO

from lxml.etree import LxmlError, SerialisationError
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from sweat_core.errors import SweatError
from sweat_core.publishing.section import Cell, TidyTable

# Apostrophes before the sign count too, so that taking one off always restores the text.
_FORMULA = re.compile(r"'*\s*[=+\-@]")
# XML cannot hold these characters. A workbook writes them as _x0001_, and so escapes that too.
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_CELL = r'(?:"(?:[^"]|"")*"|[-+.\de]+|nan|-?inf)'
_OUR_CSV = re.compile(rf"\ufeff\w+(?:,\w+)+\r\n(?:\Z|{_CELL}(?:,{_CELL})+\r\n)")
_WIDTHS = 10, 90  # of a column, in characters


def to_csv(table: TidyTable) -> bytes:
    """Write UTF-8 with Excel's byte order mark. Text is quoted, and numbers are exact."""
    text = io.TextIOWrapper(content := io.BytesIO(), "utf-8-sig", newline="")
    csv.writer(text).writerow(table.columns)
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([f"'{cell}" if _is_formula(cell) else cell for cell in r] for r in table.rows)
    text.flush()
    return content.getvalue()


def is_our_csv(stream: IO[bytes]) -> bool:
    """Tell whether `to_csv` wrote this file.

    Spreadsheets, R and pandas never write a bare header above texts that are all quoted.
    """
    return bool(_OUR_CSV.match(stream.read(2**20).decode(errors="replace")))


def is_our_xlsx(stream: IO[bytes]) -> bool:
    """Tell whether `to_xlsx` wrote this file: it has a codebook, and nothing has saved it since."""
    with suppress(zipfile.BadZipFile, KeyError), zipfile.ZipFile(stream) as parts:
        is_resaved = b"lastModifiedBy" in parts.read("docProps/core.xml")
        return b'name="codebook"' in parts.read("xl/workbook.xml") and not is_resaved
    return False


def guarded(tables: Iterable[TidyTable]) -> list[str]:
    """List the texts that `to_csv` writes with an apostrophe in front."""
    cells = (cell for table in tables for row in table.rows for cell in row)
    return list(dict.fromkeys(str(cell) for cell in cells if _is_formula(cell)))


def _is_formula(cell: Cell) -> bool:
    """Tell whether a spreadsheet would run a CSV's cell, as it does even in quotes."""
    return isinstance(cell, str) and bool(_FORMULA.match(cell))


def to_xlsx(tables: Mapping[str, TidyTable]) -> bytes:
    """Write a sheet a table. Its cells have types, so every text is written exactly."""
    workbook = Workbook(write_only=True)
    try:
        return _filled(workbook, tables)
    except (OSError, SerialisationError) as error:  # each sheet passes through a temporary file
        for sheet in workbook.worksheets:  # or else they fail again, aloud, when they are let go
            for part in filter(None, (sheet._rows, sheet._writer)):
                with suppress(OSError, LxmlError):
                    part.close()
        raise SweatError(
            f"The workbook could not be built in “{tempfile.gettempdir()}”. Free some disk space "
            "there, then try again."
        ) from error


def _filled(workbook: Workbook, tables: Mapping[str, TidyTable]) -> bytes:
    for title, table in tables.items():
        columns, rows = table.columns, list(table.rows)
        sheet = workbook.create_sheet(title)
        sheet.freeze_panes = "A2"
        for number, cells in enumerate(zip(columns, *rows, strict=True), start=1):
            longest = max(len(cell) for cell in cells if isinstance(cell, str))
            width = min(max(longest + 2, _WIDTHS[0]), _WIDTHS[1])
            sheet.column_dimensions[get_column_letter(number)].width = width
        sheet.append([_text_cell(sheet, column, bold=True) for column in columns])
        for row in rows:
            sheet.append([_text_cell(sheet, c) if isinstance(c, str) else c for c in row])
    content = io.BytesIO()
    workbook.save(content)
    with zipfile.ZipFile(content) as parts:  # lxml loses a sheet's end in silence on a full disk
        sheets = (name for name in parts.namelist() if name.startswith("xl/worksheets/sheet"))
        if not all(parts.read(name).endswith(b"</worksheet>") for name in sheets):
            raise OSError("a sheet is cut short")
    return content.getvalue()


def _text_cell(sheet: object, text: str, *, bold: bool = False) -> object:
    cell = WriteOnlyCell(sheet, _NOT_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", text))
    cell.data_type = "s"  # openpyxl takes "=1+1" for a formula, and "#N/A" for an error
    cell.quotePrefix = True  # so does Excel, once the cell is edited
    if bold:
        cell.font = Font(name="Calibri", size=11, bold=True)
    return cell
