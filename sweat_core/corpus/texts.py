"""Hold documents with all their columns, before anyone has said which of them to compare."""

import hashlib
import json
from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.columns import Column
from sweat_core.corpus.encoding import MAX_TOKENS, Document
from sweat_core.corpus.preparation import BYTES_PER_TOKEN, Prepared, prepare
from sweat_core.corpus.variables import ColumnType, Variable, type_of
from sweat_core.errors import SweatError
from sweat_core.wording import some

MAX_CELLS = 500_000_000  # rows times columns, at four bytes of memory each
_CELLS_A_TOKEN = 5  # where the tokens are limited, so are the cells


@dataclass(frozen=True, eq=False)
class Texts:
    prepared: Prepared  # as one group
    columns: dict[str, Column]
    # Columns that go by a usual name, where the files have any.
    likely_group: str = ""
    likely_cluster: str = ""
    value_labels: dict[str, dict[str, float]] = field(default_factory=dict)  # with their codes

    def __len__(self) -> int:
        return len(self.prepared.first_pieces)

    def column(self, name: str) -> Column:
        return self.variable(name).column

    def variable(self, name: str, types: Sequence[ColumnType] = ()) -> Variable:
        """Return a column under its type, as far as the user has chosen one among ``types``."""
        if name not in self.columns:
            raise SweatError(
                f"These texts have no column {some([name])}. Choose among {some(self.columns)}."
            )
        return _variable(self, type_of(types, name))

    @cached_property
    def checksum(self) -> str:
        """Return the SHA-256 of all that a grouping and its models depend on."""
        corpus, columns = self.prepared.corpus, self.columns
        names = corpus.words, {name: column.values for name, column in columns.items()}
        digest = hashlib.sha256(json.dumps(names).encode())
        digest.update(corpus.tokens.astype("<u4", copy=False).data)
        for part in [corpus.ends, self.prepared.first_pieces, *(c.codes for c in columns.values())]:
            digest.update(np.asarray(part, "<i8").data)
        return digest.hexdigest()


@cached_while_alive(maxsize=4096)  # twice the columns that a table can have
def _variable(texts: Texts, chosen: ColumnType) -> Variable:
    labels = texts.value_labels.get(chosen.column, {})
    return Variable(chosen, texts.columns[chosen.column].tidied, labels)


def gather(
    documents: Iterable[Document],
    notes: Sequence[str] = (),
    *,
    language: str | None = None,
    scratch: Path | None = None,
    max_tokens: int = MAX_TOKENS,
    keeps_groups: bool = False,
) -> Texts:
    """Read documents once, with their cells, and by default without groups or clusters."""
    numbers: dict[str, dict[str, int]] = {}
    codes: dict[str, array[int]] = {}
    rows = characters = 0

    def noted() -> Iterator[Document]:
        nonlocal rows, characters
        for document in documents:
            if not (continues := document.continues):
                cells = document.cells or {}
                for name in (name for name in cells if name not in codes):
                    numbers[name], codes[name] = {"": 0}, array("i", bytes(4 * rows))
                for name, known in numbers.items():
                    cell = cells.get(name, "")
                    characters += len(cell) * (cell not in known)
                    codes[name].append(known.setdefault(cell, len(known)))
                rows += 1
                _check_size(rows * len(codes), characters, max_tokens)
            yield document if keeps_groups else Document(document.text, "all", None, continues)

    prepared = prepare(noted(), notes, language=language, scratch=scratch, max_tokens=max_tokens)
    if not len(prepared.corpus.tokens):
        raise SweatError("There are no words in these texts. Check the files and the text column.")
    return Texts(prepared, {n: Column(tuple(numbers[n]), np.asarray(codes[n])) for n in codes})


def _check_size(cells: int, characters: int, max_tokens: int) -> None:
    most = min(MAX_CELLS, _CELLS_A_TOKEN * max_tokens)
    if cells > most or characters > min(MAX_CELLS * 2, BYTES_PER_TOKEN * max_tokens):
        raise SweatError(
            f"Beside its texts, this table holds more than can be kept here: the limit is {most:,} "
            "cells. Keep only the rows and columns that you need."
        )
