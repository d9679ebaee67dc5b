"""Store what the reader has said of a corpus's sentences, in a file that holds none of them."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sweat_core.errors import SweatError, as_damaged
from sweat_core.stats.permutation import Values
from sweat_core.storing import as_unwritable, locked, write_atomically

VERSION = 1

Keys = NDArray[np.uint64]


class _NewerError(SweatError):
    pass


def keys_of(checksum: str, pairs: Iterable[tuple[str, str]]) -> Keys:
    """Hash each sentence and statement, with the checksum of the model that reads them."""
    joined = ("\0".join((checksum, *pair)).encode(errors="surrogatepass") for pair in pairs)
    digests = b"".join(hashlib.blake2b(one, digest_size=8).digest() for one in joined)
    return np.frombuffer(digests, "<u8")


class Table(NamedTuple):
    """Hold how far each sentence supports its statement, from 0 to 1."""

    keys: Keys  # sorted
    support: NDArray[np.float32]

    def at(self, keys: Keys) -> Values:
        """Look up the support for these keys, with NaN for any that the table lacks."""
        if not len(self.keys):
            return np.full(len(keys), np.nan)
        rows = np.searchsorted(self.keys[:-1], keys)
        return np.where(self.keys[rows] == keys, self.support[rows].astype(float), np.nan)


def read_table(path: Path) -> Table:
    message = "The reader's scores are damaged. Ask for a fresh copy of them."
    with as_damaged(message), np.load(path) as arrays:
        if arrays["version"] > VERSION:
            raise _NewerError(
                "The reader's scores were saved by a newer version of SWEAT. Update SWEAT."
            )
        keys, support = arrays["keys"], arrays["support"]
        is_typed = (keys.dtype, support.dtype, keys.ndim) == ("<u8", "<f4", 1)
        if not (is_typed and keys.shape == support.shape and (keys[1:] > keys[:-1]).all()):
            raise SweatError(message)
        if not ((support >= 0) & (support <= 1)).all():
            raise SweatError(message)
    return Table(keys, support)


@dataclass(frozen=True)
class ScoreCache:
    """Keep one corpus's scores in a file, which threads and processes can share."""

    path: Path

    def get(self, keys: Keys) -> Values:
        """Look scores up, with NaN for those still to be read.

        What another corpus has of the same sentences is copied, so that added texts cost only
        their own reading, and either corpus can be deleted without the other.
        """
        found = _stored(self.path).at(keys)
        for other in sorted(self.path.parent.glob("*.npz")) if np.isnan(found).any() else ():
            theirs = _stored(other).at(keys)
            if (new := np.isnan(found) & ~np.isnan(theirs)).any():
                self.add(keys[new], theirs[new])
                found = _stored(self.path).at(keys)
        return found

    def add(self, keys: Keys, support: Values | NDArray[np.float32]) -> None:
        """Store scores. One that is stored already stays, so that no result ever moves."""
        with as_unwritable("The reader's scores", "SWEAT_HOME"), locked(self.path.parent):
            old = _stored(self.path)
            keys, first = np.unique(np.append(old.keys, keys), return_index=True)
            support = np.append(old.support, support)[first].astype("<f4")
            with write_atomically(self.path) as stream:
                np.savez(stream, version=VERSION, keys=keys.astype("<u8"), support=support)


def _stored(path: Path) -> Table:
    """Load a file of scores. A missing or damaged one is empty, as its sentences can be reread."""
    try:
        status = path.stat()
        return _loaded(path, status.st_mtime_ns, status.st_size)
    except _NewerError:
        raise
    except (OSError, SweatError):
        return Table(np.empty(0, np.uint64), np.empty(0, np.float32))


@lru_cache(maxsize=32)
def _loaded(path: Path, _changed_at: int, _size: int) -> Table:
    return read_table(path)
