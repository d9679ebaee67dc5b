"""Give spans of tokens stable ids, such as ``m3fa9c2d41b07-120-5``.

An id has a digest of the document as it was written, the character at which the span starts, and
its length in characters. So it outlasts regrouping, added documents and other token rules. Users
store ids: neither their form nor the cleaning that characters are counted after may change.

Such a digest confirms a guessed text. So an id that travels without its texts is `numbered`, as in
``d91c07be2a4f3-400-17-120-5``: a digest of all 400 documents together, and the 17th of them.

Copies of a text share the ids of the first. So give these functions the whole corpus, not a part.
"""

import hashlib
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.corpus.sentences import Places
from sweat_core.corpus.tokens import Tokenizer

_ID = re.compile(r"m([0-9a-f]{12})-([0-9]{1,15})-([1-9][0-9]{0,8})")  # no spreadsheet alters it
_NUMBERED = re.compile(r"d([0-9a-f]{12})-([0-9]{1,10})-([1-9][0-9]{0,9})(-[0-9]+-[0-9]+)")
_REFERENCE = Tokenizer(presplit=True, rules=2)
_PER_PIECE = 1_000_000  # characters are numbered on from a multiple of this in each piece


def mention_ids(prepared: Prepared, starts: Places, stops: Places) -> list[str]:
    """Give the id of the tokens from each start to its stop. Their documents are read."""
    documents, offsets = _in_originals(prepared, starts)
    digests, characters = _digests(prepared), lru_cache(1)(partial(_characters, prepared))
    ids = [""] * len(starts)
    for at in np.argsort(documents).tolist():
        spans = characters(documents[at])
        first, last = spans[offsets[at], 0], spans[offsets[at] + stops[at] - starts[at] - 1, 1]
        ids[at] = f"m{digests[documents[at]]:012x}-{first}-{max(last - first, 1)}"
    return ids


def spans_of(prepared: Prepared, ids: Sequence[str]) -> tuple[Places, Places]:
    """Find the tokens that each id names, in the first copy of their text.

    Start and stop are both -1 for what is no id, or names nothing in these texts.
    """
    parts = {at: one for at, id_ in enumerate(ids) if (one := _parts(prepared, id_))}
    digests, characters = _digests(prepared), lru_cache(1)(partial(_characters, prepared))
    named = np.flatnonzero(np.isin(digests, [int(one[1], 16) for one in parts.values()]))
    document_of = {f"{digests[document]:012x}": document for document in named.tolist()}
    found = np.full((len(ids), 2), -1)
    for at, one in sorted(parts.items(), key=lambda item: item[1][1]):
        if (document := document_of.get(one[1])) is not None:
            spans, first = characters(document), int(one[2])
            tokens = np.flatnonzero((spans[:, 1] > first) & (spans[:, 0] < first + int(one[3])))
            if len(tokens):
                origin = prepared.ends[prepared.original_of[document]]
                found[at] = origin + tokens[0], origin + tokens[-1] + 1
    return found[:, 0], found[:, 1]


def numbered(prepared: Prepared, id_: str) -> str:
    """Name an id's document by its number. The id is empty if these texts lack that document.

    An id that is numbered for other texts stays, since it holds again beside those.
    """
    parts, count = _parts(prepared, id_), len(prepared.first_pieces)
    if not (parts and (number := _numbers(prepared).get(int(parts[1], 16)))):
        return id_ if is_numbered(id_) else ""
    return f"d{_digest_of_first(prepared, count)}-{count}-{number}-{parts[2]}-{parts[3]}"


def is_numbered(id_: str) -> bool:
    """Tell whether an id names its document by number."""
    return bool(_NUMBERED.fullmatch(id_))


def is_for_other_texts(prepared: Prepared, id_: str) -> bool:
    """Tell whether an id is numbered, but not for these texts."""
    return is_numbered(id_) and not _parts(prepared, id_)


def match_ids(prepared: Prepared, ids: Sequence[str], starts: Places, stops: Places) -> Places:
    """Find for each id the index of the span that it names, or -1. The spans must not overlap.

    A shared token is enough, since a topic's new word can turn “Obama” into “Barack Obama”. Where
    the spans lie in several copies of a text, the first of those is given.
    """
    if not len(starts):
        return np.full(len(ids), -1)
    lows, highs = spans_of(prepared, ids)
    documents, offsets = _in_originals(prepared, starts)
    firsts, index = np.unique(prepared.ends[documents] + offsets, return_index=True)
    lasts = firsts + (stops - starts)[index]
    nearest = np.searchsorted(lasts[:-1], lows, side="right")
    return np.where((lasts[nearest] > lows) & (firsts[nearest] < highs), index[nearest], -1)


def lots(prepared: Prepared, starts: Places, seed: int = 0) -> NDArray[np.float64]:
    """Draw a permanent random number from [0, 1) for each place, quickly and without its id.

    The places with the lowest numbers are a random sample, which changes as little as it can when
    texts are regrouped or added. Copies of a text get the same numbers.
    """
    documents, offsets = _in_originals(prepared, starts)
    mixed = _digests(prepared)[documents].astype(np.uint64)
    for part in np.uint64(seed % 2**64), offsets.astype(np.uint64):
        mixed += part  # and then the finalizer of SplitMix64
        mixed = (mixed ^ mixed >> 30) * np.uint64(0xBF58476D1CE4E5B9)
        mixed = (mixed ^ mixed >> 27) * np.uint64(0x94D049BB133111EB)
        mixed ^= mixed >> 31
    return (mixed >> 11) / 2**53


def _parts(prepared: Prepared, id_: str) -> re.Match[str] | None:
    """Split an id. A numbered one holds for texts that start with its own, as added-to ones do."""
    if one := _NUMBERED.fullmatch(id_):
        digests, count, number = _digests(prepared), int(one[2]), int(one[3])
        if number <= count <= len(digests) and one[1] == _digest_of_first(prepared, count):
            id_ = f"m{digests[number - 1]:012x}{one[4]}"
    return _ID.fullmatch(id_.strip().lower())


@cached_while_alive(maxsize=8)
def _digest_of_first(prepared: Prepared, count: int) -> str:
    return hashlib.sha256(_digests(prepared)[:count].astype("<i8").data).hexdigest()[:12]


@cached_while_alive(maxsize=1)
def _numbers(prepared: Prepared) -> dict[int, int]:
    return {digest: number for number, digest in enumerate(_digests(prepared).tolist(), 1)}


def _in_originals(prepared: Prepared, places: Places) -> tuple[Places, Places]:
    """Give the first copy of each place's text, and how many tokens into the text it lies."""
    documents = np.searchsorted(prepared.ends, places, side="right") - 1
    return prepared.original_of[documents], places - prepared.ends[documents]


@cached_while_alive(maxsize=1)
def _digests(prepared: Prepared) -> NDArray[np.int64]:
    """Give the first 48 bits of each document's SHA-256."""
    texts, digests = prepared.texts(), []
    for pieces in prepared.piece_counts.tolist():
        digest = hashlib.sha256()
        for _ in range(pieces):
            digest.update(next(texts).encode())
        digests.append(int(digest.hexdigest()[:12], 16))
    return np.array(digests, np.int64)


def _characters(prepared: Prepared, document: int) -> NDArray[np.int64]:
    """Give a row for each token of a document, with the characters at which it starts and stops."""
    first, *following = prepared.first_pieces[document : document + 2].tolist()
    rows = []
    for piece in range(first, following[0] if following else len(prepared.text_spans)):
        spans = _in_reference(prepared.corpus.tokenizer, prepared.text(piece))
        rows.append(np.array(spans, np.int64).reshape(-1, 2) + (piece - first) * _PER_PIECE)
    return np.concatenate(rows)


def _in_reference(tokenizer: Tokenizer, text: str) -> list[tuple[int, int]]:
    """Locate tokens in the text as the reference cleans it. What that drops lies past its end."""
    plain, spans = tokenizer.located(text)
    if tokenizer.rules == _REFERENCE.rules:
        return spans
    reference, known = _REFERENCE.located(text)
    ours, theirs = [plain[a:b] for a, b in spans], [reference[a:b] for a, b in known]
    moved = [(len(reference) + at, len(reference) + at + 1) for at in range(len(spans))]
    for at, there, size in SequenceMatcher(None, ours, theirs).get_matching_blocks():
        moved[at : at + size] = known[there : there + size]
    return moved
