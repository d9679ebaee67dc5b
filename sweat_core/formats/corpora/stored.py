"""Write and read the folder in which a corpus is stored. docs/formats.md has the layout."""

import hashlib
import json
from dataclasses import asdict, dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.columns import Column
from sweat_core.corpus.encoding import Corpus
from sweat_core.corpus.notes import stored_note
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.tokens import Tokenizer
from sweat_core.errors import as_damaged
from sweat_core.stored_json import read_versioned, typed

FORMAT, VERSION = "sweat-corpus", 2
_HEADER, _ARRAYS, _TEXTS = "corpus.json", "arrays.npz", "texts.txt"
_DAMAGED = "The stored copy of these texts is damaged. Delete it, and open their files again."


@dataclass(frozen=True, kw_only=True)
class CorpusHeader:
    """Hold the content of corpus.json."""

    format: str
    version: int
    checksum: str  # of the tokens and columns, on which the numbers depend
    content: str = ""  # a checksum of the texts as they were written; version 1 stores none
    name: str
    origin: str
    documents: int
    tokens: int
    tokenizer: Tokenizer | None = None


@dataclass(frozen=True)
class _Names:
    """Hold the words and cells that the numbers in a corpus's arrays stand for."""

    words: tuple[str, ...]
    columns: dict[str, tuple[str, ...]]
    likely: tuple[str, str]  # the columns of the groups and of the sources
    notes: tuple[str, ...]
    value_labels: dict[str, dict[str, float]] = field(default_factory=dict)


def write_corpus(texts: Texts, folder: Path, *, name: str, origin: str) -> None:
    """Fill a folder that nobody reads yet."""
    prepared = texts.prepared
    names = _Names(
        prepared.corpus.words,
        {heading: column.values for heading, column in texts.columns.items()},
        (texts.likely_group, texts.likely_cluster),
        prepared.notes,
        texts.value_labels,
    )
    with (folder / _ARRAYS).open("wb") as stream:
        np.savez(
            stream,
            names=np.frombuffer(json.dumps(vars(names)).encode(), np.uint8),
            tokens=prepared.corpus.tokens,
            breaks=prepared.breaks,
            ends=prepared.corpus.ends,
            first_pieces=prepared.first_pieces.astype(np.int64),
            text_ends=prepared.text_ends,
            codes=np.array([column.codes for column in texts.columns.values()], np.int32),
        )
    with (folder / _TEXTS).open("wb") as stream:
        prepared.write_texts(stream)
    header = CorpusHeader(
        format=FORMAT,
        version=VERSION,
        checksum=texts.checksum,
        content=_content(folder),
        name=name,
        origin=origin,
        documents=len(texts),
        tokens=len(prepared.corpus.tokens),
        tokenizer=prepared.corpus.tokenizer,
    )
    (folder / _HEADER).write_bytes(json.dumps(asdict(header), indent=2).encode())


def read_corpus_header(folder: Path) -> CorpusHeader:
    with as_damaged(_DAMAGED):
        content = (folder / _HEADER).read_bytes()
        header = read_versioned(content, CorpusHeader, VERSION, "This corpus")
        if header.version > 1:
            return header
        stored_at = (folder / _TEXTS).stat().st_mtime_ns
        return replace(header, content=_remembered_content(folder, stored_at))


def read_corpus(folder: Path) -> Texts:
    header = read_corpus_header(folder)
    with as_damaged(_DAMAGED), (folder / _ARRAYS).open("rb") as stream, np.load(stream) as arrays:

        def array(name: str, kind: str) -> NDArray[Any]:
            return arrays[name].astype(kind, casting="equiv", copy=False)

        names, ends = typed(json.loads(array("names", "u1").tobytes()), _Names), array("ends", "i8")
        pieces, text_ends = np.zeros(len(ends) - 1, np.int32), array("text_ends", "i8")
        words, tokenizer = names.words, Tokenizer.stored(header.tokenizer, names.words)
        prepared = Prepared(
            Corpus(words, array("tokens", "u4"), ends, ("all",), pieces, pieces, tokenizer),
            array("first_pieces", "i8"),
            lambda: (folder / _TEXTS).open("rb"),
            np.column_stack([text_ends[:-1], text_ends[1:]]),
            tuple(map(stored_note, names.notes)),
            clustered_by="",
            stored_breaks=array("breaks", "u1") if "breaks" in arrays else None,
        )
        coded = zip(names.columns.items(), array("codes", "i4"), strict=True)
        columns = {heading: Column(values, codes) for (heading, values), codes in coded}
        texts = Texts(prepared, columns, *names.likely, names.value_labels)
        is_same = (texts.checksum, _content(folder)) == (header.checksum, header.content)
        if not (is_same and _fits(texts, (folder / _TEXTS).stat().st_size)):
            raise ValueError("the parts do not fit together")
    return texts


def _content(folder: Path) -> str:
    """Give the SHA-256 of what is stored of the documents beyond their tokens and columns."""
    with (folder / _ARRAYS).open("rb") as stream, np.load(stream) as arrays:
        text_ends = arrays["text_ends"].astype("<i8")
        labels = json.loads(arrays["names"].tobytes()).get("value_labels")
    with (folder / _TEXTS).open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256")
        if stream.tell() != text_ends[-1]:
            raise ValueError("the texts are cut short")
    digest.update(text_ends.tobytes() + (json.dumps(labels).encode() if labels else b""))
    return digest.hexdigest()


@lru_cache(maxsize=1024)
def _remembered_content(folder: Path, _stored_at: int) -> str:
    return _content(folder)


def _fits(texts: Texts, size: int) -> bool:
    """Tell whether a stored corpus's arrays fit together.

    Its checksum is not enough, since one can be made to match and the training kernel checks no
    bounds.
    """
    prepared, corpus = texts.prepared, texts.prepared.corpus
    return bool(
        corpus.is_sound()
        and (prepared.stored_breaks is None or prepared.breaks.shape == corpus.tokens.shape)
        and len(prepared.text_spans) == len(corpus.group_of)
        and prepared.text_spans[0, 0] == 0
        and prepared.text_spans[-1, 1] == size
        and (np.diff(prepared.text_spans) >= 0).all()
        and prepared.first_pieces[0] == 0
        and (np.diff(prepared.first_pieces, append=len(corpus.group_of)) > 0).all()
        and all(
            column.codes.shape == (len(texts),)
            and 0 <= column.codes.min() <= column.codes.max() < len(column.values)
            for column in texts.columns.values()
        )
    )
