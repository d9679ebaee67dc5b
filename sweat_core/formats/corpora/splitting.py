"""Split one file into documents: its lines, its paragraphs, its speakers' turns, or all of it."""

import io
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple, TextIO

from sweat_core.corpus.mending import with_whole_words
from sweat_core.corpus.preparation import PIECE, pieces
from sweat_core.corpus.turns import turns_in
from sweat_core.formats.corpora import captions, chats
from sweat_core.formats.corpora.documents import paragraphs_of
from sweat_core.formats.corpora.kinds import FORMATTED, Kind
from sweat_core.formats.corpora.reading import MAX_CHARACTERS, Reading, UnreadableError
from sweat_core.formats.corpora.selection import DocumentPer
from sweat_core.formats.files import File
from sweat_core.formats.text import open_text


class Part(NamedTuple):
    text: str
    speaker: str | None = None  # None if it is no turn, and empty if its speaker has no name
    date: str = ""  # of a chat's message
    continues: bool = False  # a further piece of a very long one


def parts_of(
    file: File,
    kind: Kind,
    document_per: DocumentPer | None,
    reading: Reading,
    *,
    is_alone: bool = False,
) -> Iterator[Part]:
    """Yield a file's documents, or tell ``reading`` why it cannot be read.

    Transcripts give turns.
    """
    try:
        if kind in FORMATTED:
            paragraphs = with_whole_words(paragraphs_of(file, kind, reading), reading)
            turns = _turns("\n".join(paragraphs), paragraphs, file.name, document_per, reading)
            yield from _as_documents(turns, paragraphs, document_per)
        else:
            with open_text(file, reading.encoding) as stream:
                yield from _of_text(stream, file.name, document_per, reading, is_alone)
    except UnreadableError as error:
        reading.leave_out(file.name, str(error))


def _of_text(
    stream: TextIO, name: str, document_per: DocumentPer | None, reading: Reading, is_alone: bool
) -> Iterable[Part]:
    """Split a text file, and hold it in memory only for paragraphs and turns."""
    text = stream.read(PIECE)
    if (
        document_per == "paragraph"
        or _turns(text, _paragraphs(text), name, document_per, Reading()) is not None
    ):
        if len(text := text + stream.read(MAX_CHARACTERS)) > MAX_CHARACTERS:
            raise UnreadableError(f"too long to be split ({MAX_CHARACTERS:,} characters at most)")
        paragraphs = with_whole_words(_paragraphs(text), reading)
        turns = _turns(text, paragraphs, name, document_per, reading)
        if turns is not None or document_per == "paragraph":
            return _as_documents(turns, paragraphs, document_per)
    by_line = document_per == "line" or (is_alone and document_per != "file")
    return _streamed(text, stream, "line" if by_line else "file", reading)


def _as_documents(
    turns: list[Part] | None, paragraphs: list[str], document_per: DocumentPer | None
) -> list[Part]:
    """Return the turns or paragraphs. By whole files, each speaker's turns are joined."""
    if not (parts := list(map(Part, paragraphs)) if turns is None else turns):
        raise UnreadableError("without text")
    if document_per != "file":
        return parts
    by_speaker = groupby(sorted(parts, key=lambda part: part.speaker or ""), itemgetter(1))
    return [Part("\n\n".join(part.text for part in own), who) for who, own in by_speaker]


def _turns(
    text: str, paragraphs: list[str], name: str, document_per: DocumentPer | None, reading: Reading
) -> list[Part] | None:
    """Return a text's turns, or None if it has none.

    With a document per line, no transcript has any.
    """
    text = text.replace("\ufeff", "").lstrip()
    if (sent := chats.messages_in(text, reading)) is not None:
        return [Part(said, sender, date) for sender, date, said in sent]
    if start := captions.START.match(text):
        turns = captions.caption_turns(text, str(start.lastgroup), name, reading)
    elif document_per == "line" or not (
        turns := turns_in(paragraphs, expected=document_per == "turn")
    ):
        return None
    return [Part(said, who) for who, said in turns]


def _paragraphs(text: str) -> list[str]:
    blocks = re.split(r"\n\s*\n", text.lstrip("\ufeff").strip())
    # Without empty lines, a line ends a paragraph, unless it ends within a word.
    found = blocks if len(blocks) > 1 else re.split(r"(?<![-\xad])\n", blocks[0])
    return list(filter(None, map(str.strip, found)))


def _streamed(
    head: str, stream: TextIO, document_per: DocumentPer, reading: Reading
) -> Iterator[Part]:
    def line(chunk: str) -> Iterator[str]:
        yield chunk
        while not chunk.endswith("\n") and (chunk := next(rest, "")):
            yield chunk

    read = stream.readline if document_per == "line" else stream.read
    rest = chain(
        io.StringIO(head) if document_per == "line" else [head], iter(partial(read, PIECE), "")
    )
    for chunks in map(line, rest) if document_per == "line" else [rest]:
        number = -1
        for number, piece in enumerate(pieces(chunks)):
            [whole] = with_whole_words([piece], reading) if document_per == "file" else [piece]
            yield Part(whole, continues=number > 0)
        if number < 0:
            reading.count("Left out {}.", f"empty {document_per}")
