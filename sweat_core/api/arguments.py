"""Take what people pass to the public functions, or say what to pass instead."""

import os
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from pathlib import Path
from typing import Any

from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.formats.models.in_memory import as_embedding
from sweat_core.formats.words.lexicon_table import Labels
from sweat_core.models.embedding import Embedding
from sweat_core.spelling import fold
from sweat_core.wording import some
from sweat_core.words.wordsets import Wordset


def wordset(name: str, words: Any) -> Wordset:
    """Make a wordset from any iterable of strings, or a table or array with one column of them."""
    if isinstance(words, str):
        raise SweatError(f"Give {name} as a list of words, not as one string.")
    if isinstance(words, Mapping) and any(map(_lists_words, words.values())):
        raise SweatError(
            f"Give {name} as one list of words, not as a dict of lists: its keys would be taken "
            "for the words."
        )
    if getattr(words, "ndim", 1) != 1:
        if words.shape[1:] != (1,):
            raise SweatError(f"Give {name} as one column of words, such as table['word'].")
        words = words.iloc[:, 0] if hasattr(words, "iloc") else words[:, 0]
    listed = tuple(listed_as(f"{name} as a list of words", words))
    if odd := [word for word in listed if not isinstance(word, str)]:
        raise SweatError(
            f"{odd[0]!r} in {name} is not a word. Give strings, and no missing values."
        )
    return Wordset(name, tuple(map(str, listed)))


def _lists_words(value: object) -> bool:
    """Tell a list of words from a word's count, label, vector or record."""
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        return False
    return getattr(value, "ndim", 1) > 0 and any(isinstance(one, str) for one in value)


def listed_as(what: str, given: Any) -> list[Any]:
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        raise _not_as(what, given)
    return list(given)


def in_order(what: str, given: Any) -> list[Any]:
    """Return the items as a list, and refuse a set or mapping, whose order is not the caller's."""
    if isinstance(given, set | frozenset | Mapping):
        raise _not_as(what, given)
    return listed_as(what, given)


def two(what: str, given: Any) -> tuple[Any, Any]:
    if len(listed := in_order(what, given)) != 2:
        raise SweatError(f"Give {what}: that is two, not {len(listed):,}.")
    return listed[0], listed[1]


def one_name(name: str, given: Any) -> str | None:
    """Read a name, such as a column's. It may be a number, but not the column itself."""
    if not isinstance(given, str | Real | None):
        raise _not_as(f"{name} as a name", given)
    return None if given is None else str(given)


def path_of(name: str, given: Any) -> Path:
    if not isinstance(given, str | os.PathLike):
        raise _not_as(f"{name} as the path of a file", given)
    return Path(given).expanduser()


def real(name: str, given: Any) -> float:
    if not isinstance(given, Real):
        raise _not_as(f"{name} as a number", given)
    return float(given)


def whole(name: str, given: Any) -> int:
    if not real(name, given).is_integer():
        raise SweatError(f"Give {name} as a whole number.")
    return int(given)


def embeddings(model1: object, model2: object) -> tuple[Embedding, Embedding]:
    first = as_embedding(model1, "model1")
    return first, first if model2 is model1 else as_embedding(model2, "model2")


def model_names(given: Any) -> tuple[str, str]:
    first, second = two("names as a name for each model", given)
    if not (isinstance(first, str) and isinstance(second, str)):
        raise SweatError("Give names as two strings, one for each model.")
    return first, second


def pole_labels(given: Any) -> Labels | None:
    """Read each pole's labels as strings. A label may be a number, as in a column of 0 and 1."""
    if given is None or (isinstance(given, Sequence) and not given):
        return None
    first, second = (
        [str(side)] if isinstance(side, str | Real) else list(map(str, listed_as("labels", side)))
        for side in two("labels as the label, or list of labels, of each pole", given)
    )
    return first, second


def lexicon_files(source: Any) -> list[File]:
    """Read the files from a path, several paths or a DataFrame."""
    if hasattr(source, "to_csv") and hasattr(source, "index"):
        has_words = source.index.inferred_type == "string"
        table = source.to_frame() if source.ndim == 1 else source
        if has_words and list(table.columns) == [0]:  # pandas' name for a column that has none
            table = table.set_axis(["valence"], axis="columns")
        is_named = list(table.columns) != list(range(table.shape[1]))
        written = table.to_csv(index=has_words, header=is_named)
        return [File.of("table", written.encode(errors="replace"))]
    paths = source if isinstance(source, list | tuple) else [source]
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise _not_as("a lexicon as a name, a path, a list of paths or a DataFrame", path)
    return list(map(File.at, paths))


def _not_as(what: str, given: object) -> SweatError:
    return SweatError(f"Give {what}, not as {type(given).__name__}.")


def as_cell(value: object) -> str:
    """Spell a value as a cell, with 2016.0 as "2016": pandas makes floats of years with a gap."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def named(wanted: object, names: Iterable[str], kind: str = "column") -> str:
    """Return the name as it is spelled among ``names``, whatever its case."""
    typed, known = " ".join(as_cell(wanted).split()), list(names)
    alike = [name for name in known if fold(" ".join(name.split())) == fold(typed)]
    if not alike:
        raise SweatError(f"There is no {kind} {some([typed])}. Choose among {some(known)}.")
    return typed if typed in alike else alike[0]


def poles_of(pole_a: Any, pole_b: Any) -> tuple[Wordset, Wordset] | None:
    """Return the two poles, or None for the default ones if neither is given."""
    if pole_a is None and pole_b is None:
        return None
    if pole_a is None or pole_b is None:
        raise SweatError("Give both pole_a and pole_b, or neither for good and bad.")
    return wordset("pole A", pole_a), wordset("pole B", pole_b)
