"""Keep the models, pairs and texts in use in memory, once each, within one budget of bytes."""

from functools import lru_cache
from pathlib import Path
from threading import Lock
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from sweat_core.corpus.texts import Texts
from sweat_core.formats.corpora.stored import read_corpus
from sweat_core.formats.models.loading import load_model
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair

BUDGET = 2 * 10**9
_BYTES_A_WORD = 1000  # its spelling and index, and its part of what is cached for a pair


def _size(held: Embedding | Pair) -> int:
    """Estimate the bytes held, capped at the budget so that whatever was used last stays."""
    models = held.models if isinstance(held, Pair) else [held]
    return min(sum(m.vectors.nbytes + _BYTES_A_WORD * len(m) for m in models), BUDGET)


_recent: LRUCache[object, Embedding | Pair] = LRUCache(BUDGET, getsizeof=_size)
_alive = WeakValueDictionary[Path, Embedding]()  # a pair may still hold what `_recent` let go
_lock = Lock()


def stored_model(path: Path) -> Embedding:
    if (model := _alive.get(path)) is None:
        model = _alive.setdefault(path, load_model(path))
        with _lock:
            _recent[path] = model
    return model


def stored_texts(folder: Path) -> Texts:
    return _texts(folder, folder.stat().st_mtime_ns)


def forget_texts() -> None:
    _texts.cache_clear()


@lru_cache(maxsize=2)
def _texts(folder: Path, _stored_at: int) -> Texts:
    return read_corpus(folder)


# The key may go by identity, since the cached pair keeps both models alive.
@cached(_recent, key=lambda first, second, align: (id(first), id(second), align), lock=_lock)
def pair_of(first: Embedding, second: Embedding, align: bool) -> Pair:
    return Pair.of(first, second, align=align)
