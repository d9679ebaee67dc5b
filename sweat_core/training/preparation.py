"""Read documents once: their words as integers for training, their text on disk for passages."""

import tempfile
import weakref
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.errors import SweatError
from sweat_core.training.corpus import MAX_TOKENS, Corpus, Document, encode
from sweat_core.training.summary import Summary, summarize

MAX_GROUPS = 300  # the paper has 250 subreddits
BYTES_PER_TOKEN = 50  # bounds a text that has few words for its size
PIECE = 50_000  # characters: a longer document is trained in pieces of about this size
_LAST_SPACE = regex.compile(r"(?r)\s")
_LAST_PUNCTUATION = regex.compile(r"(?r)[^\w;#]")
_OPEN_TAG = regex.compile(r"<[^<>]*\Z")


@dataclass(frozen=True, eq=False)
class Prepared:
    corpus: Corpus
    texts: IO[bytes]  # a file without a name, so that not even a crash leaves it behind
    text_ends: NDArray[np.int64]  # document i is the UTF-8 from text_ends[i] to text_ends[i + 1]
    documents: Counter[str]  # by group; a document that was cut into pieces counts once
    notes: tuple[str, ...]  # what the reader left out
    _summaries: dict[int, Summary] = field(default_factory=dict)

    def summary(self, min_count: int) -> Summary:
        if min_count not in self._summaries:
            self._summaries[min_count] = summarize(self.corpus, self.documents, min_count)
        return self._summaries[min_count]


def prepare(
    documents: Iterable[Document],
    notes: Sequence[str] = (),
    *,
    scratch: Path | None = None,
    max_tokens: int = MAX_TOKENS,
) -> Prepared:
    """``notes`` may grow for as long as the documents are being read."""
    ends, counts = array("q", [0]), Counter[str]()

    def kept() -> Iterator[Document]:
        for document in in_pieces(documents):
            ends.append(ends[-1] + texts.write(document.text.encode(errors="replace")))
            counts[document.group] += not document.continues
            if ends[-1] > BYTES_PER_TOKEN * max_tokens:
                raise SweatError(
                    f"The texts take more than {BYTES_PER_TOKEN * max_tokens:,} bytes, which is "
                    "the limit here. Use fewer groups, or a sample of each."
                )
            if len(counts) > MAX_GROUPS:
                raise SweatError(
                    f"There are more than {MAX_GROUPS} groups, which is the limit. "
                    "Choose those that you want to compare."
                )
            yield document

    try:
        with ExitStack() as stack:
            texts = stack.enter_context(tempfile.TemporaryFile(dir=scratch))
            corpus = encode(kept(), max_tokens=max_tokens)
            prepared = Prepared(corpus, texts, np.asarray(ends), counts, tuple(notes))
            texts.flush()
            weakref.finalize(prepared, stack.pop_all().close)
    except OSError as error:
        raise SweatError(
            f"The texts could not be read and stored: {error.strerror}. "
            "Free some disk space, then try again."
        ) from error
    return prepared


def in_pieces(documents: Iterable[Document]) -> Iterator[Document]:
    for document in documents:
        if len(text := document.text) <= PIECE:
            yield document
            continue
        chunks = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
        for number, piece in enumerate(pieces(chunks)):
            yield document._replace(text=piece, continues=document.continues or number > 0)


def pieces(chunks: Iterable[str]) -> Iterator[str]:
    """A text of any length, cut between words and outside tags. Blank pieces are left out."""
    text = ""
    for chunk in chunks:
        text += chunk
        while len(text) > PIECE:
            gap = _LAST_SPACE.search(text, 1, PIECE) or _LAST_PUNCTUATION.search(text, 1, PIECE)
            cut = gap.start() if gap else PIECE
            if open_tag := _OPEN_TAG.search(text, max(cut - 502, 1), cut):
                cut = open_tag.start()
            piece, text = text[:cut].strip(), text[cut:]
            if piece:
                yield piece
    if text := text.strip():
        yield text
