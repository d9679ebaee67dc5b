"""Read documents once, keeping their tokens in memory and their text on disk."""

import tempfile
import weakref
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, Self
from zlib import crc32

import numpy as np
import regex
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sweat_core.corpus.encoding import MAX_TOKENS, Corpus, Document, encode, originals
from sweat_core.corpus.punctuation import SENTENCE, Breaks, breaks_in
from sweat_core.corpus.tokens import Span, Tokenizer, is_presplit
from sweat_core.errors import SweatError
from sweat_core.models.languages import guess_language, language_code

MAX_GROUPS = 300  # the paper has 250 subreddits
BYTES_PER_TOKEN = 50  # bounds a text that has few words for its size
PIECE = 50_000  # characters: a longer document is trained in pieces of about this size
_LAST_SPACE = regex.compile(r"(?r)\s")
_LAST_PUNCTUATION = regex.compile(r"(?r)[^\w;#]")
_OPEN_TAG = regex.compile(r"<[^<>]*\Z")
_LAST_BLOCK = regex.compile(r"(?ri)(<script|<style|<!--)|</script|</style|-->")
_SAMPLED, _SAMPLED_LENGTH = 200, 500  # pieces, and characters of each
_BATCH = 2**20  # bytes of text whose breaks are found at a time
_RUN, _ONE_IN, _AT_ONCE = 7, 61, 1_000_000  # words in a row; runs for each that is kept; tokens


@dataclass(frozen=True, eq=False)
class Prepared:
    """Hold tokenized documents with their text.

    Each is whole here, though the corpus has it in pieces.
    """

    corpus: Corpus
    first_pieces: NDArray[np.intp]  # of each document
    open_texts: Callable[[], AbstractContextManager[IO[bytes]]]
    text_spans: NDArray[np.int64]  # where each piece's UTF-8 starts and stops in the texts
    notes: tuple[str, ...]  # what the reader left out
    clustered_by: str
    # For texts that were grouped by a study: what was left out, and which values make each group.
    selection_notes: tuple[str, ...] = ()
    definitions: tuple[str, ...] = ()
    stored_breaks: Breaks | None = None  # which spare reading all the texts again

    @cached_property
    def ends(self) -> NDArray[np.int64]:
        """Return the documents' bounds: document i is ``corpus.tokens[ends[i]:ends[i + 1]]``."""
        return np.append(self.corpus.ends[self.first_pieces], len(self.corpus.tokens))

    @cached_property
    def breaks(self) -> Breaks:
        """Return for each token whether a clause or a sentence starts with it."""
        if self.stored_breaks is not None:
            return self.stored_breaks
        ends, texts = self.corpus.ends, self.texts()
        breaks, batches = np.zeros(ends[-1], np.uint8), self.text_ends[:-1] // _BATCH
        _, firsts, counts = np.unique(batches, return_index=True, return_counts=True)
        for first, count in zip(firsts, counts, strict=True):
            own = ends[first : first + count + 1]
            batch = list(islice(texts, count))
            breaks[own[0] : own[-1]] = breaks_in(batch, np.diff(own), self.corpus.tokenizer)
        # A long document was cut into pieces between any two words.
        for piece in np.flatnonzero(~np.isin(ends[:-1], self.ends)).tolist():
            breaks[ends[piece]] = SENTENCE * self.text(piece - 1).endswith(tuple(".!?。"))
        return breaks

    @cached_property
    def group_of(self) -> NDArray[np.int32]:
        return self.corpus.group_of[self.first_pieces]

    @cached_property
    def original_of(self) -> NDArray[np.intp]:
        return originals(self.corpus.tokens, self.ends)

    @cached_property
    def is_repeat(self) -> NDArray[np.bool_]:
        """Tell for each document whether an earlier one of the same group has the same words."""
        in_group = self.original_of * len(self.corpus.groups) + self.group_of
        repeats = np.ones(len(in_group), bool)
        repeats[np.unique(in_group, return_index=True)[1]] = False
        return repeats

    @property
    def piece_counts(self) -> NDArray[np.int64]:
        """Count each document's pieces."""
        return np.diff(self.first_pieces, append=len(self.text_spans))

    @property
    def text_ends(self) -> NDArray[np.int64]:
        """Return the bounds of each piece among the bytes that `write_texts` writes."""
        return np.append(0, np.cumsum(np.diff(self.text_spans)))

    def text(self, piece: int) -> str:
        start, stop = self.text_spans[piece]
        with self.open_texts() as texts:
            texts.seek(start)
            return texts.read(stop - start).decode(errors="replace")

    def texts(self) -> Iterator[str]:
        """Read every piece in turn."""
        with self.open_texts() as texts:
            for start, stop in self.text_spans:
                texts.seek(start)
                yield texts.read(stop - start).decode(errors="replace")

    def some_texts(self) -> Iterator[str]:
        """Yield a sample of pieces from all over the corpus."""
        size = len(self.text_spans)
        return map(self.text, range(0, size, size // _SAMPLED + 1))

    def shares_texts_with(self, other: Self) -> bool:
        """Tell whether a tenth of either corpus's text is in the other, however it was cut up."""
        ours, theirs = self._passages(), other._passages()
        return len(ours & theirs) > min(len(ours), len(theirs)) / 10

    def _passages(self) -> set[int]:
        """Hash a sample of the runs of words.

        The hashes choose the sample, so two corpora choose alike.
        """
        codes = np.array([crc32(word.encode()) for word in self.corpus.words], np.uint64)
        tokens, found = self.corpus.tokens, set[int]()
        for start in range(0, len(tokens) - _RUN + 1, _AT_ONCE):
            runs = sliding_window_view(codes[tokens[start : start + _AT_ONCE + _RUN - 1]], _RUN)
            hashes = runs @ np.uint64(1_000_003) ** np.arange(_RUN, dtype=np.uint64)
            found.update(hashes[hashes % _ONE_IN == 0].tolist())
        return found

    @property
    def language(self) -> str:
        return self.corpus.tokenizer.language

    def tokenize(self, text: str) -> list[str]:
        """Split any text into tokens, by the rules that split this corpus."""
        return self.corpus.tokenizer.tokenize(text)

    def located(self, piece: int) -> tuple[str, list[Span]]:
        """Return a piece without its markup and links, and the span of each token in it."""
        return self.corpus.tokenizer.located(self.text(piece))

    def in_language(self, language: str) -> Self:
        """Change the texts' language, and split them anew only if it has other rules."""
        return self.split_by(replace(self.corpus.tokenizer, language=language_code(language)))

    def split_by(self, tokenizer: Tokenizer) -> Self:
        corpus = replace(self.corpus, tokenizer=tokenizer)
        if tokenizer.splits_like(self.corpus.tokenizer):
            return replace(self, corpus=corpus)
        anew = encode((Document(text, "") for text in self.texts()), tokenizer)
        corpus = replace(corpus, words=anew.words, tokens=anew.tokens, ends=anew.ends)
        return replace(self, corpus=corpus, stored_breaks=None)

    def write_texts(self, stream: IO[bytes]) -> None:
        with self.open_texts() as texts:
            for start, stop in self.text_spans:
                texts.seek(start)
                stream.write(texts.read(stop - start))

    def only(self, kept: NDArray[np.bool_]) -> Self:
        """Return only the documents that are kept."""
        if kept.all():
            return self
        sizes = self.piece_counts
        chosen = np.flatnonzero(kept.repeat(sizes))
        return replace(
            self,
            corpus=self.corpus.subset(chosen),
            first_pieces=np.cumsum(sizes[kept]) - sizes[kept],
            text_spans=self.text_spans[chosen],
            stored_breaks=None,
        )


class _Scratch:
    """Hold texts in a temporary file without a name, so that not even a crash leaves it behind."""

    def __init__(self, folder: Path | None) -> None:
        self.file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 - closed with its last user
        weakref.finalize(self, self._close, self.file)

    @staticmethod
    def _close(file: IO[bytes]) -> None:
        with suppress(OSError):  # a full disk refuses the last bytes, which nobody will read
            file.close()

    def open(self) -> AbstractContextManager[IO[bytes]]:
        return nullcontext(self.file)


def prepare(
    documents: Iterable[Document],
    notes: Sequence[str] = (),
    *,
    clustered_by: str | None = None,
    language: str | None = None,
    scratch: Path | None = None,
    max_tokens: int = MAX_TOKENS,
) -> Prepared:
    """Tokenize documents and keep their text. Without a ``language``, it is guessed.

    ``notes`` may grow while the documents are being read.
    """
    tokenizer = Tokenizer(language_code(language or "en"))
    ends, first_pieces, groups = array("q", [0]), array("q"), set[str]()

    def kept() -> Iterator[Document]:
        for document in in_pieces(documents):
            if not document.continues:
                first_pieces.append(len(ends) - 1)
            ends.append(ends[-1] + texts.file.write(document.text.encode(errors="replace")))
            groups.add(document.group)
            if ends[-1] > BYTES_PER_TOKEN * max_tokens:
                raise SweatError(
                    f"The texts take more than {BYTES_PER_TOKEN * max_tokens:,} bytes, which is "
                    "the limit here. Use fewer groups, or a sample of each."
                )
            if len(groups) > MAX_GROUPS:
                raise SweatError(
                    f"There are more than {MAX_GROUPS} groups, which is the limit. "
                    "Choose those that you want to compare."
                )
            yield document

    try:
        texts = _Scratch(scratch)
        corpus = encode(kept(), tokenizer, max_tokens=max_tokens)
        texts.file.flush()
    except OSError as error:
        raise SweatError(
            f"The texts could not be read and stored: {error.strerror}. "
            "Free some disk space, then try again."
        ) from error
    spans = np.column_stack([ends[:-1], ends[1:]])
    prepared = Prepared(
        corpus, np.asarray(first_pieces), texts.open, spans, tuple(notes), clustered_by or ""
    )
    presplit = is_presplit(text[:_SAMPLED_LENGTH] for text in prepared.some_texts())
    code = tokenizer.language if language else guess_language(corpus.words)
    return prepared.split_by(Tokenizer(code, presplit))


def in_pieces(documents: Iterable[Document]) -> Iterator[Document]:
    for document in documents:
        if len(text := document.text) <= PIECE:
            yield document
            continue
        chunks = (text[start : start + PIECE] for start in range(0, len(text), PIECE))
        for number, piece in enumerate(pieces(chunks)):
            yield document._replace(text=piece, continues=document.continues or number > 0)


def pieces(chunks: Iterable[str]) -> Iterator[str]:
    """Cut a text of any length into non-blank pieces, between words and outside markup."""
    text = ""
    for chunk in chunks:
        text += chunk
        while len(text) > PIECE:
            gap = _LAST_SPACE.search(text, 1, PIECE) or _LAST_PUNCTUATION.search(text, 1, PIECE)
            cut = gap.start() if gap else PIECE
            if open_tag := _OPEN_TAG.search(text, max(cut - 502, 1), cut):
                cut = open_tag.start()
            if (block := _LAST_BLOCK.search(text, 1, cut)) and block[1]:
                cut = block.start()
            piece, text = text[:cut].strip(), text[cut:]
            if piece:
                yield piece
    if text := text.strip():
        yield text
