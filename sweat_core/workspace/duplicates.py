"""Find which of the texts that a user adds are in the stored corpus already.

Texts are compared by their tokens, so another format or a removed link hides no duplicate.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from sweat_core.corpus.headings import FILE_NAME, GIVEN_AS
from sweat_core.corpus.texts import Texts
from sweat_core.spelling import fold

_LONG = 10  # tokens. Two people may well give the same shorter answer.

Hashes = NDArray[np.int64]
Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Duplicates:
    documents: Mask  # among the new ones
    files: list[str] = field(default_factory=list)  # that are there as a whole
    edited: list[str] = field(default_factory=list)  # that are there in another version
    namesakes: list[str] = field(default_factory=list)  # that share only a stored file's name


def duplicate_rows(old: Texts, new: Texts) -> Duplicates:
    """Find the new rows whose text and shared columns are those of a stored row.

    If the new table is mostly the old one again, cells may have been corrected or saved in another
    format. Then a column that differs throughout is passed over, and a long text is enough.
    """
    old_texts, new_texts = _texts(old), _texts(new)
    lengths = np.diff(new.prepared.ends)
    values, first, counts = np.unique(old_texts, return_index=True, return_counts=True)
    paired = np.isin(new_texts, values[counts == 1])
    partners = first[np.searchsorted(values, new_texts[paired])]
    is_again = 2 * lengths[paired].sum() > min(lengths.sum(), old.prepared.ends[-1])

    old_rows, new_rows = old_texts, new_texts
    for name in sorted(old.columns.keys() & new.columns.keys() - {GIVEN_AS}):
        ours, theirs = _cells(old, name), _cells(new, name)
        if not is_again or np.mean(ours[partners] == theirs[paired]) > 0.5:
            old_rows, new_rows = old_rows * 31 + ours, new_rows * 31 + theirs
    found = _among(new_rows, old_rows)
    if is_again:
        unclaimed = old_texts[~_among(old_rows, new_rows)]
        left = ~found & (lengths >= _LONG)
        found[left] = _among(new_texts[left], unclaimed)
    return Duplicates(found)


def duplicate_files(old: Texts, new: Texts) -> Duplicates:
    """Find the new files whose text is stored already. Of one that has grown, the rest is new."""
    old_texts, new_texts = _texts(old), _texts(new)
    stored, given = _files(old), _files(new)
    wholes = dict(zip(stored, _wholes(old, stored), strict=True))
    known, result = set(wholes.values()), Duplicates(np.zeros(len(new), bool))
    # An interviewer's set questions do not show that two files are one interview.
    values, counts = np.unique(old_texts, return_counts=True)
    old_words, new_words = (
        np.diff(texts.prepared.ends) * ~np.isin(hashes, values[counts > 1])
        for texts, hashes in [(old, old_texts), (new, new_texts)]
    )
    lengths = np.diff(new.prepared.ends)
    for (name, own), whole in zip(given.items(), _wholes(new, given), strict=True):
        if whole == wholes.get(name) or (whole in known and lengths[own].sum() >= _LONG):
            result.documents[own] = True
            result.files.append(name)
        elif theirs := stored.get(name):
            found = _among(new_texts[own], old_texts[theirs])
            smaller = min(new_words[own].sum(), old_words[theirs].sum())
            if found.sum() == len(theirs):
                result.documents[own] = found
            elif 2 * new_words[own][found].sum() > smaller:
                result.documents[own] = True
                result.edited.append(name)
            else:
                result.namesakes.append(name)
    return result


def _among(wanted: Hashes, stock: Hashes) -> Mask:
    """Tell which wanted hashes are in the stock, where each stocked one serves once.

    >>> _among(np.array([7, 7, 8]), np.array([7, 9])).tolist()
    [True, False, False]
    """
    left, found = Counter(stock.tolist()), np.zeros(len(wanted), bool)
    for at, one in enumerate(wanted.tolist()):
        found[at] = left[one] > 0
        left[one] -= 1
    return found


def _texts(texts: Texts) -> Hashes:
    return _spans(texts, list(pairwise(texts.prepared.ends)))


def _wholes(texts: Texts, files: dict[str, list[int]]) -> list[int]:
    ends = texts.prepared.ends
    return _spans(texts, [(ends[own[0]], ends[own[-1] + 1]) for own in files.values()]).tolist()


def _spans(texts: Texts, spans: Sequence[tuple[int, int]]) -> Hashes:
    corpus = texts.prepared.corpus
    words = np.array(list(map(hash, corpus.words)))
    return np.array([hash(words[corpus.tokens[start:stop]].tobytes()) for start, stop in spans])


def _cells(texts: Texts, name: str) -> Hashes:
    column = texts.columns[name]
    return np.array([hash(tuple(fold(value).split())) for value in column.values])[column.codes]


def _files(texts: Texts) -> dict[str, list[int]]:
    """List each file's documents."""
    column, files = texts.columns[FILE_NAME], defaultdict(list)
    for document, code in enumerate(column.codes.tolist()):
        files[column.values[code]].append(document)
    return dict(files)
