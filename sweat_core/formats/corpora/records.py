"""Read the records of JSON Lines, which are streamed, or of a JSON array, which is read whole."""

import json
import re
from collections import Counter
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from itertools import islice, zip_longest
from typing import Any

from sweat_core.corpus.headings import CLUSTER_HEADINGS, GROUP_HEADINGS, TEXT_HEADINGS, usual
from sweat_core.corpus.notes import alert_if
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.fields import DEEPEST, Record, fields
from sweat_core.formats.files import STEP, File
from sweat_core.formats.headers import SAMPLE_ROWS
from sweat_core.formats.separated import MAX_ROW_CHARACTERS, bounded_lines
from sweat_core.formats.tables import KEPT_NA, Remarks
from sweat_core.formats.text import open_text
from sweat_core.wording import note, quote

MAX_JSON_BYTES = 300 * 10**6
KEYED_RECORDS = 5000  # lines that are searched for fields: a dump is too long to be read for that
_FIRST_LINES = 10  # of which two tell JSON Lines from an array
_BY_ID = re.compile(r"\.\D*\d")  # a nested field that may go by an id, ever new
_EXAMPLE = 'such as {"text": "…", "group": "…"}'

Records = Callable[[], Generator[Record, None, None]]  # gives them all anew


def json_table(
    file: File, encoding: str | None, max_bytes: int, max_columns: int
) -> tuple[tuple[str, ...], Records, Callable[[], list[str]]]:
    """Return the columns, the records, and a function that gives notes on those read so far."""
    source, searched = _records(file, encoding, min(max_bytes, MAX_JSON_BYTES))
    # A tweet has hundreds of deeper fields, which are of no use beside its text.
    columns = _columns(source, searched, depth := 2)
    if not usual(TEXT_HEADINGS, columns):
        columns = _columns(source, searched, depth := DEEPEST)
    known, late, remark = set(columns[:max_columns]), set[str](), Remarks()
    plain = known - {name.partition(".")[0] for name in known if "." in name}

    def records() -> Generator[Record, None, None]:
        for number, record in enumerate(source(), 1):
            if number > searched and len(late) < max_columns:
                others = fields({key: record[key] for key in record.keys() - plain}, depth)
                late.update(name for name, own in others if own and not _BY_ID.search(name))
            if "NA" in record.values():
                remark(KEPT_NA, number)
            yield record

    def notes() -> list[str]:
        names = sorted(late - known)
        ends = [name.rpartition(".")[2] for name in names]
        matter = usual((*TEXT_HEADINGS, *GROUP_HEADINGS, *CLUSTER_HEADINGS), ends)
        unread = (
            f"In {quote(file.name)}: Fields that the first {KEYED_RECORDS:,} "
            "records lack were not read. To use one, move a record that has it to the top"
        )
        return [
            *(alert_if(bool(matter), one) for one in note(unread, names)),
            *(f"In {quote(file.name)}: {one}" for one in remark.notes.values()),
        ]

    return tuple(columns[:max_columns]), records, notes


def _columns(records: Records, searched: int, depth: int) -> list[str]:
    with closing(records()) as stream:
        counts = Counter(name for one in islice(stream, searched) for name, _ in fields(one, depth))
    are_many = max(counts.values(), default=0) > SAMPLE_ROWS
    ids = {
        name for name, count in counts.items() if count == 1 and are_many and _BY_ID.search(name)
    }
    return [name for name in counts if name and name.isprintable() and name not in ids]


def _records(file: File, encoding: str | None, limit: int) -> tuple[Records, int]:
    """Return the records, and how many of them are searched for the names of fields."""
    with open_text(file, encoding) as stream:
        lines = iter(partial(stream.readline, MAX_ROW_CHARACTERS), "")
        first, second, *_ = *islice(filter(str.strip, islice(lines, _FIRST_LINES)), 2), "", ""
    if first.lstrip()[:1] not in ("[", "{") or (second and _record(first) is not None):
        return partial(_lines, file, encoding), KEYED_RECORDS
    records = _records_in(_whole(file, encoding, limit), file.name)
    return (lambda: (record for record in records)), len(records)


def _record(line: str) -> Record | None:
    try:
        record = json.loads(line.strip() or "{}", strict=False)
    except (ValueError, RecursionError):
        return None
    return record if isinstance(record, dict) else None


def _lines(file: File, encoding: str | None) -> Generator[Record, None, None]:
    with open_text(file, encoding) as stream:
        for number, line in enumerate(bounded_lines(file.name, stream), 1):
            if (record := _record(line)) is None:
                raise SweatError(
                    f"Line {number:,} of “{file.name}” is not one whole JSON object. JSON Lines "
                    f"has a record on each line, {_EXAMPLE}. Repair the line, or export the table "
                    "as JSON Lines or CSV."
                )
            yield record


def _whole(file: File, encoding: str | None, limit: int) -> Any:
    with open_text(file, encoding) as stream:
        blocks = islice(iter(partial(stream.read, STEP), ""), limit // STEP + 1)
        if file.size > limit or len(text := "".join(blocks)) > limit:
            raise SweatError(
                f"“{file.name}” is JSON of more than {limit // 10**6:,} MB, which is the limit. "
                "Export it as JSON Lines, CSV or Parquet, which may be larger."
            )
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise SweatError(
            f"“{file.name}” is not valid JSON from line {getattr(error, 'lineno', 1):,}. Repair "
            "it there, or export the table again."
        ) from error


def _records_in(whole: Any, name: str) -> list[Record]:
    """Find the records in JSON: arrays, alone or in an envelope, or the layouts of pandas."""
    if isinstance(whole, list):
        return [one if isinstance(one, dict) else {"text": one} for one in whole]
    values = list(whole.values())
    if isinstance(whole.get("text"), str):
        return [whole]
    if arrays := _arrays(whole, 1):
        return _joined(arrays, name)
    if values and _all(values, dict) and all(key.isdecimal() for key in values[0]):
        rows = dict.fromkeys(row for column in values for row in column)
        return [{heading: column.get(row) for heading, column in whole.items()} for row in rows]
    if len(values) > 1 and _all(values, dict) and values[0].keys() & values[1].keys():
        return [{"key": key} | record for key, record in whole.items()]
    if values and _all(values, list):
        return [dict(zip(whole, row, strict=True)) for row in zip_longest(*values)]
    return _joined(arrays, name) if (arrays := _arrays(whole, DEEPEST)) else [whole]


def _arrays(whole: Record, depth: int) -> dict[str, list[Record]]:
    found = fields(whole, depth)
    return {key: own for key, own in found if own and isinstance(own, list) and _all(own, dict)}


def _joined(arrays: dict[str, list[Record]], name: str) -> list[Record]:
    """Return the only array's records, or those of all arrays with texts, each with its key."""
    if len(arrays) > 1:
        arrays = {key: own for key, own in arrays.items() if usual(TEXT_HEADINGS, list(own[0]))}
    if not arrays:
        raise SweatError(
            f"It is unclear where the rows of “{name}” are. Save one array of records, {_EXAMPLE}."
        )
    several = len(arrays) > 1
    return [{"key": key} | one if several else one for key, own in arrays.items() for one in own]


def _all(values: list[Any], kind: type) -> bool:
    return all(isinstance(value, kind) for value in values)
