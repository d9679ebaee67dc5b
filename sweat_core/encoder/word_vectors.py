"""Embed each word once, and keep its vector in a database that processes can share."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

import numpy as np

from sweat_core.encoder.bert import Bert
from sweat_core.encoder.files import Pretrained, Progress
from sweat_core.encoder.layers import Floats
from sweat_core.errors import SweatError
from sweat_core.storing import remove

_KEYS_AT_ONCE = 900  # old SQLites take 999 parameters


@dataclass(frozen=True, eq=False)
class Encoder(Pretrained):
    dimensions: int
    database: Path = field(repr=False)

    def vectors(self, words: Iterable[str], progress: Progress | None = None) -> Floats:
        """Give each word a row of length 1. If ``progress`` raises, the work so far is kept."""
        words, report = list(words), progress or (lambda _: None)
        keys = list(map(_key, words))
        with self._connection() as database:
            while True:
                if new := _uncached(database, words):
                    report(0)
                    for batch, vectors, share in self._bert().embed(new):
                        rows = zip(map(_key, batch), map(bytes, vectors.astype("<f4")), strict=True)
                        with database:
                            database.executemany("INSERT OR IGNORE INTO words VALUES (?, ?)", rows)
                        report(share)
                # New ones are read back too: where two processes raced, both get the winner's.
                found = dict(_selected(database, "key, vector", keys))
                if found.keys() == set(keys):  # or else some were forgotten meanwhile
                    break
        joined = bytearray().join(found[key] for key in keys)
        return np.frombuffer(joined, "<f4").reshape(len(words), self.dimensions)

    def missing(self, words: Iterable[str]) -> int:
        """Count the different words that `vectors` would have to embed."""
        with self._connection() as database:
            return len(_uncached(database, words))

    def _bert(self) -> Bert:
        self.require_unchanged()
        return loaded(self.folder, self.stamp)

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.database, timeout=60)) as database:
                database.execute("PRAGMA page_size = 8192")  # five vectors of 384 fill it
                database.execute("CREATE TABLE IF NOT EXISTS words (key INTEGER UNIQUE, vector)")
                yield database
        except sqlite3.DatabaseError as error:
            raise SweatError(
                f"The stored word vectors of “{self.name}” cannot be used: {error}. Free some "
                f"disk space, or delete {self.database}, which is then made anew."
            ) from error


def forget(path: Path, words: Iterable[str]) -> None:
    """Overwrite these words' rows in a database, since a guess at a word can be tried on them."""
    try:
        with closing(sqlite3.connect(path, timeout=60)) as database, database:
            database.execute("PRAGMA secure_delete = ON")
            database.executemany("DELETE FROM words WHERE key = ?", zip(map(_key, words)))
    except sqlite3.DatabaseError:  # as on a full disk. The database is only a cache.
        remove(path)


@lru_cache(maxsize=1)
def loaded(folder: Path, stamp: str) -> Bert:
    return Bert(folder)


def _key(word: str) -> int:
    """Hash a word, so that the database is no readable list of the words in anyone's texts."""
    digest = hashlib.blake2b(word.encode(errors="surrogatepass"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _uncached(database: sqlite3.Connection, words: Iterable[str]) -> list[str]:
    by_key = {_key(word): word for word in words}
    for key, _ in _selected(database, "key, NULL", list(by_key)):
        del by_key[key]
    return list(by_key.values())


def _selected(
    database: sqlite3.Connection, columns: str, keys: Sequence[int]
) -> Iterator[tuple[int, bytes]]:
    for start in range(0, len(keys), _KEYS_AT_ONCE):
        some = keys[start : start + _KEYS_AT_ONCE]
        marks = ",".join("?" * len(some))
        yield from database.execute(f"SELECT {columns} FROM words WHERE key IN ({marks})", some)
