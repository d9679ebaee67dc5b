"""A table of texts as a stream of rows: CSV, TSV, XLSX or JSON Lines."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from typing import Any, TextIO

from sweat_core.embedding import fold
from sweat_core.errors import SweatError
from sweat_core.formats.compression import STEP, bare_name
from sweat_core.formats.files import File
from sweat_core.formats.tables import SEPARATORS, Row, is_workbook, workbook_rows
from sweat_core.formats.text_stream import open_text
from sweat_core.formats.wording import some

MAX_ROW_CHARACTERS, MAX_COLUMNS, MAX_WORKBOOK_BYTES = 20_000_000, 2000, 10**9
TEXT_HEADINGS = (
    "text", "body", "full_text", "content", "document", "comment", "review", "tweet", "speech",
    "article", "message", "post", "selftext", "testo", "texte", "texto",
)  # fmt: skip
_SAMPLE_ROWS = 200
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"')
_JSON_NAME = re.compile(r"\.(jsonl?|ndjson)$", re.IGNORECASE)
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n')

Rows = Generator[tuple[int, Row], None, None]  # each with its number in the file


@dataclass(frozen=True)
class Table:
    name: str
    columns: tuple[str, ...]
    cells: Callable[[Sequence[str]], Generator[Row, None, None]]  # of these columns, row by row
    titles: int = 0  # rows above the header
    encoding: str = ""

    def column(self, wanted: str) -> str:
        """As this table spells it."""
        alike = (name for name in self.columns if fold(name) == fold(wanted.strip()))
        if found := wanted if wanted in self.columns else next(alike, None):
            return found
        raise SweatError(
            f"“{self.name}” has no column “{wanted}”. Choose one of its columns: "
            f"{some(self.columns)}."
        )

    @cached_property
    def first_rows(self) -> list[Row]:
        with closing(self.cells(self.columns)) as rows:
            return list(islice(filter(any, rows), 5))


def is_json(file: File) -> bool:
    with open_text(file) as stream:
        return bool(_JSON.match(stream.read(1000)))


def open_table(file: File, max_bytes: int) -> Table:
    """Only the first rows are read."""
    if is_workbook(file):
        limit = min(max_bytes, MAX_WORKBOOK_BYTES)  # its texts are all held in memory
        return _below_header(file, partial(_workbook_rows, file, limit), "")
    with open_text(file) as stream:
        head, encoding = stream.read(STEP), stream.encoding
    if not (_JSON.match(head) or _JSON_NAME.search(bare_name(file.name))):
        return _below_header(file, partial(_separated_rows, file, _separator(head)), encoding)
    with closing(_records(file)) as records:
        keys = (key for record in islice(records, _SAMPLE_ROWS) for key in _keys(record))
        columns = tuple(islice(dict.fromkeys(keys), MAX_COLUMNS))
    if not columns:
        raise _empty(file)
    return Table(file.name, columns, partial(_json_cells, file), encoding=encoding)


def _below_header(file: File, read: Callable[[], Rows], encoding: str) -> Table:
    with closing(read()) as rows:
        sample = list(islice(((number, row) for number, row in rows if row), _SAMPLE_ROWS))
    if not sample:
        raise _empty(file)
    titles = _header_position([row for _, row in sample])
    header_number, header = sample[titles]
    width = len(header)
    if width > MAX_COLUMNS:
        raise SweatError(
            f"“{file.name}” has {width:,} columns, and a table can have {MAX_COLUMNS:,}. "
            "Give each text a row, and keep only the columns that you need."
        )
    columns: dict[str, int] = {}
    for position, cell in enumerate(header):
        name = " ".join(cell.split())[:80] or f"column {position + 1}"
        columns[f"{name} (column {position + 1})" if name in columns else name] = position

    def cells(wanted: Sequence[str]) -> Generator[Row, None, None]:
        positions = [columns[name] for name in wanted]
        for number, row in read():
            if number <= header_number or row == header:  # joined files repeat their header
                continue
            if len(row) > width:
                raise SweatError(
                    f"Row {number:,} of “{file.name}” has {len(row)} cells, but its header names "
                    f"{width} columns. Name every column, and put quotation marks around any text "
                    "that contains the separator."
                )
            yield [row[position] if position < len(row) else "" for position in positions]

    return Table(file.name, tuple(columns), cells, titles, encoding)


def _header_position(rows: list[Row]) -> int:
    """The first row that names a text column, or else the first that is as wide as most are."""
    [(width, _)] = Counter(map(len, rows)).most_common(1)
    filled = [at for at, row in enumerate(rows) if sum(map(bool, row)) >= min(width, 2)]
    for at in filled[:10]:
        below = {fold(cell) for row in rows[at:] if row != rows[at] for cell in row}
        # A word such as “review” that comes again further down is a value, not a heading.
        if set(map(fold, rows[at])) & set(TEXT_HEADINGS) - below:
            return at
        if sum(len(row) >= width for row in rows[: at + 1]) > 1:
            break  # two full rows: the table has begun
    return next((at for at in filled if len(rows[at]) >= width), 0)


def _separator(head: str) -> str:
    """The one that cuts the most rows to one width."""
    if hint := _EXCEL_HINT.match(head):
        return hint[1] if hint[1] in SEPARATORS else ","

    def regular_rows(separator: str) -> int:
        reader = csv.reader(io.StringIO(head), delimiter=separator, skipinitialspace=True)
        widths = Counter(map(len, islice(filter(any, reader), _SAMPLE_ROWS)))
        width, count = max(widths.items(), key=lambda item: item[::-1], default=(0, 0))
        return count if width > 1 else 0

    best = max(SEPARATORS, key=regular_rows)
    return best if regular_rows(best) else ","


def _separated_rows(file: File, separator: str) -> Rows:
    lines: list[str] = []  # of the row being read
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)

    def remembered(stream: TextIO) -> Iterator[str]:
        size = 0
        for line in _lines(file, stream):
            size = len(line) + (size if lines else 0)
            if size > MAX_ROW_CHARACTERS:
                raise _stray_quote(file, number + 1)
            lines.append(line)
            yield line

    number = 0
    with open_text(file) as stream:
        for row in reader(remembered(stream)):
            found = [row]
            if len(lines) > 1 and not _is_sound(reader(lines, strict=True)):
                if separator != "\t":
                    raise _stray_quote(file, number + 1)
                found = [line.split("\t") for line in lines]  # many TSV files know no quoting
            elif number == 0 and _EXCEL_HINT.match(lines[0]):
                found = [[]]
            lines.clear()
            for cells in found:
                yield (number := number + 1), _trimmed(cells)


def _is_sound(reader: Iterable[Row]) -> bool:
    try:
        return bool(list(reader))
    except csv.Error:
        return False


def _empty(file: File) -> SweatError:
    return SweatError(f"“{file.name}” is empty. Choose another file.")


def _stray_quote(file: File, number: int) -> SweatError:
    return SweatError(
        f"A quotation mark in row {number:,} of “{file.name}” is never closed, so the rows cannot "
        "be told apart. Remove or close it, then try again."
    )


def _trimmed(cells: Row) -> Row:
    row = [cell.strip() for cell in cells]
    while row and not row[-1]:
        row.pop()
    return row


def _workbook_rows(file: File, limit: int) -> Rows:
    yield from enumerate(workbook_rows(file, max_unpacked_bytes=limit), 1)


def _lines(file: File, stream: TextIO) -> Iterator[str]:
    while line := stream.readline(MAX_ROW_CHARACTERS + 1):
        if len(line) > MAX_ROW_CHARACTERS:
            raise SweatError(
                f"“{file.name}” has a row of more than {MAX_ROW_CHARACTERS:,} characters, which is "
                "the limit. Give each text a row of its own."
            )
        yield line.lstrip("\ufeff")  # joined files repeat their byte-order mark


def _records(file: File) -> Generator[dict[str, Any], None, None]:
    with open_text(file) as stream:
        for number, line in enumerate(_lines(file, stream), 1):
            try:
                record = json.loads(line.strip() or "{}", strict=False)
            except (ValueError, RecursionError):
                record = None
            if not isinstance(record, dict):
                raise SweatError(
                    f"Line {number:,} of “{file.name}” is not one whole JSON object. JSON Lines "
                    'has a record on each line, such as {"text": "…", "group": "…"}. Repair the '
                    "line, or export the table as JSON Lines or CSV."
                )
            yield record


def _keys(record: dict[str, Any]) -> Iterator[str]:
    """Those of a nested object too, as in ``user.name``."""
    for key, value in record.items():
        names = (f"{key}.{inner}" for inner in value) if isinstance(value, dict) else [key]
        yield from (name for name in names if name.isprintable() and name)


def _json_cells(file: File, columns: Sequence[str]) -> Generator[Row, None, None]:
    def value(record: dict[str, Any], column: str) -> Any:
        if column in record:
            return record[column]
        outer, _, inner = column.partition(".")
        return record[outer].get(inner) if isinstance(record.get(outer), dict) else None

    for record in _records(file):
        yield [_json_text(value(record, column)) for column in columns]


def _json_text(value: Any) -> str:
    match value:
        case str():  # a text that was cut short may end in half an emoji
            return value.encode(errors="replace").decode().strip()
        case list():
            return " ".join(_json_text(item) for item in value if not isinstance(item, list))
        case float() if value.is_integer():  # pandas writes the group 1 as 1.0
            return str(int(value))
        case int() | float() if value == value:  # NaN is a missing value
            return str(value).lower()
    return ""
