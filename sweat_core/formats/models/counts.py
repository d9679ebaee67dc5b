"""Read and write ``word count`` rows, which say how often each word occurs in a model's corpus.

They are read as vectors of one number are, and not as a table: each word must come out as its
model spells it, even a quotation mark, a no-break space or half a character.
"""

import re
from dataclasses import replace
from typing import IO

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.formats.cells import TOTALS
from sweat_core.formats.files import File
from sweat_core.formats.models.draft import MAX_COUNT, distrust
from sweat_core.formats.models.layout import Layout, is_blank, read_rows
from sweat_core.formats.models.limits import MAX_WORD_BYTES, MAX_WORDS, check_limit
from sweat_core.formats.models.word2vec import unspaced_words
from sweat_core.models.embedding import Counts, Embedding
from sweat_core.spelling import readable, word_from
from sweat_core.wording import note, quote, some

MAX_COUNTED_WORDS = 5 * MAX_WORDS  # a corpus has many more words than its model
MIN_OVERLAP = 0.5
# pandas writes 12.0 and R writes 1e+05. In 1.000 or 1,000 the mark could mean two things.
COUNT = re.compile(rb"\d+([.,]00?)?|\d([.,]\d+)?[eE]\+?\d\d?")
COUNTS_LAYOUT = (
    "A counts file has two columns, word and count, and no third. Write counts in plain digits, "
    "such as 1234567, with no comma, point or space between the thousands."
)
THOUSANDS = re.compile(r'"?\d{1,3}([, ]\d{3})*')


def with_counts(model: Embedding, file: File, layout: Layout) -> Embedding:
    table, skipped = _read_table(model, file, layout)
    lacking = [word for word in model.words if word not in table]
    shared = len(model) - len(lacking)
    if not shared or shared < MIN_OVERLAP * min(len(model), len(table)):
        cut = (word.partition((layout.separator or b" ").decode()) for word in table)
        if 2 * sum(bool(rest) and first in model for first, _, rest in cut) > len(table):
            raise SweatError(f"“{file.name}” has a column too many. {COUNTS_LAYOUT}")
        raise SweatError(
            f"“{file.name}” seems to belong to another model: it has counts for only {shared:,} "
            f"of this one's {len(model):,} words, and none for {some(lacking[:3])}. "
            "Give the counts of this model's corpus, or leave the file out."
        )
    corpus = np.fromiter(table.values(), np.int64)
    if reason := distrust(corpus):
        ignored = f"The counts in {quote(file.name)} were ignored, because {reason}."
        return replace(model, notes=(*model.notes, ignored))
    notes = [
        *([f"The counts in {quote(file.name)} replace the model's own."] if model.counts else []),
        *skipped,
        *note(f"Words that {quote(file.name)} lacks count as never seen", lacking),
    ]
    per_word = np.fromiter((table.get(word, 0) for word in model.words), np.int64)
    return replace(model, counts=Counts.of(per_word, corpus=corpus), notes=(*model.notes, *notes))


def _read_table(model: Embedding, file: File, layout: Layout) -> tuple[dict[str, int], list[str]]:
    """Return each word's first count, and notes on the rows that were skipped."""
    table: dict[str, int] = {}
    repeated: dict[str, None] = {}
    word, count, total = "", 0, 0
    for first, lines in read_rows(file, layout):
        check_limit(file.name, first, MAX_COUNTED_WORDS, "lines")
        for number, line in enumerate(lines, first):
            if is_blank(line):
                continue
            if not (row := _read_row(model, line, layout)):
                raise SweatError(
                    f"Line {number:,} of “{file.name}”, {some([word_from(line.strip())])}, is not "
                    f"a word and a whole count. {COUNTS_LAYOUT}"
                )
            word, count = row
            check_limit(file.name, len(word), MAX_WORD_BYTES, "bytes in one word")
            if word in table:
                repeated[word] = None
            table.setdefault(word, count)
            total += count
    notes = []
    if word.casefold() in TOTALS and 2 * count == total:
        del (repeated if word in repeated else table)[word]
        notes.append(f"The total in the last row of {quote(file.name)} was skipped.")
    notes += note(f"Where {quote(file.name)} has a word twice, its first count is used", repeated)
    return table, notes


def _read_row(model: Embedding, line: bytes, layout: Layout) -> tuple[str, int] | None:
    label, fields = layout.split(line)
    word, text = readable(layout.word(label)), b"".join(fields).strip(b'" ')
    count = float(text.replace(b",", b".")) if COUNT.fullmatch(text) else -1.0
    if len(text) == 3 and word not in model and not label.endswith(b'"'):
        # “the 1 234” is a count split at its thousands, and “apollo 13 250” is not.
        stem, _, rest = word.partition((layout.separator or b" ").decode())
        if stem in model and THOUSANDS.fullmatch(rest):
            return None
    return (word, int(count)) if 0 <= count <= MAX_COUNT and count.is_integer() else None


def write_counts(model: Embedding, stream: IO[bytes]) -> None:
    """Write ``word count`` rows for the model's words, spelled as `write_word2vec` spells them."""
    if not model.counts:
        raise SweatError("This model has no word counts to save. Save its vectors alone.")
    rows = zip(unspaced_words(model), model.counts.per_word.tolist(), strict=True)
    stream.writelines(b"%s %d\n" % row for row in rows)
