"""Open a model, whatever its format. docs/formats.md lists the formats."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from sweat_core.errors import SweatError
from sweat_core.formats.compression import MAX_UNPACKED_BYTES, bare_name, unpack
from sweat_core.formats.files import File
from sweat_core.formats.models.counts import with_counts
from sweat_core.formats.models.gensim_models import SIDECAR, sidecar_names
from sweat_core.formats.models.histwords import partner_name
from sweat_core.formats.models.in_memory import as_embedding, is_keyed
from sweat_core.formats.models.limits import MAX_FILE_BYTES, MAX_FILES, check_limit
from sweat_core.formats.models.recognition import (
    Array,
    CountsFile,
    Main,
    Part,
    looks_like_model,
    recognise,
)
from sweat_core.formats.progress import watched
from sweat_core.models.embedding import Embedding
from sweat_core.wording import note, some

Location = str | os.PathLike[str]
Progress = Callable[[float], object]

_LOOKED_AT = 10
PAPERWORK = re.compile(r"(read_?me|licen[cs]e|copying|citation)(\.\w+)?|meta\.json", re.IGNORECASE)


def load_model(
    path: Location, *, counts: Location | None = None, progress: Progress | None = None
) -> Embedding:
    """Open a model, whatever its format. No code in the file is run.

    Parameters
    ----------
    path : str or path
        Vectors as text or CSV, or word2vec's, fastText's, gensim's, HistWords' or SWEAT's own
        file, compressed or not. A gensim model's ``.npy`` files, or the other file of a HistWords
        pair, are found beside it. gensim's ``KeyedVectors`` can stand for its file.
    counts : str or path, optional
        A file with a word and its count on each line.
    progress : callable, optional
        It is told the share that has been read, from 0 to 1.

    Returns
    -------
    Embedding
        Its ``notes`` say what was left out or repaired.

    Raises
    ------
    SweatError
        If a file is missing, damaged, too large or no model.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = Path(folder, "tiny.vec")
    ...     _ = path.write_text("2 3\\ntax 0.1 0.2 0.3\\nduty 0.3 0.2 0.1\\n")
    ...     model = load_model(path)
    >>> model.words, model.dimensions
    (('tax', 'duty'), 3)
    """
    if is_keyed(path) and counts is None:
        return as_embedding(path)
    for given in path, "" if counts is None else counts:
        if not isinstance(given, str | os.PathLike):
            raise SweatError(f"Give the path of a file, not {type(given).__name__}.")
    return read_model(
        [*with_sidecars(path), *([File.at(counts)] if counts else [])], progress=progress
    )


def with_sidecars(path: Location) -> list[File]:
    """Return a file together with those beside it that its model needs."""
    main = File.at(path)
    names = [*sidecar_names(main.name), *filter(None, [partner_name(main.name)])]
    beside = filter(os.path.isfile, (Path(path).with_name(name) for name in names))
    return [main, *map(File.at, beside)]


def read_model(files: Sequence[File], *, progress: Progress | None = None) -> Embedding:
    """Open one model from all the files that belong to it. ``progress`` is told the share read."""
    with _reading(files, progress) as given:
        return _assemble(*_recognised(given, None))


def read_models(
    files: Sequence[File], *, progress: Progress | None = None, unpacked_limit: int | None = None
) -> Iterator[tuple[str, Embedding]]:
    """Open every model among these files. Each comes with its main file's name, in their order."""

    def named(parts: list[Part], paperwork: list[File]) -> tuple[str, Embedding]:
        model = _assemble(parts, paperwork)
        return next(part.file.name for part in parts if isinstance(part, Main)), model

    with _reading(files, progress) as given:
        loose: list[Part] = []
        for file in sorted(given, key=lambda one: one.name):
            if len(given) > 1 and PAPERWORK.fullmatch(bare_name(file.name)):
                continue
            parts, paperwork = _recognised([file], unpacked_limit)
            if len(parts) > 1:  # a zip, whose names may come again in another
                yield from (named(own, paperwork) for own in _by_model(parts))
            else:
                loose += parts
        yield from (named(own, []) for own in _by_model(loose) if own)


def holds_models(files: Sequence[File], *, unpacked_limit: int | None = None) -> bool:
    """Tell whether the files hold models rather than texts, by a few files of each archive."""
    limit = unpacked_limit or MAX_UNPACKED_BYTES
    return any(
        looks_like_model(inner)
        for file in files[:MAX_FILES]
        for inner in unpack(file, limit=limit)[:_LOOKED_AT]
    )


@contextmanager
def _reading(files: Sequence[File], progress: Progress | None) -> Iterator[Sequence[File]]:
    if not files:
        raise SweatError("No file was given. Choose a model's file.")
    for file in files:
        check_limit(file.name, file.size, MAX_FILE_BYTES, "bytes")
    try:
        yield watched(files, progress) if progress else files
    except MemoryError:
        raise SweatError(
            f"There is not enough memory to open {some([file.name for file in files])}. "
            "Close other programs, or use a smaller model."
        ) from None
    except OSError as error:
        raise SweatError(
            f"{some([file.name for file in files])} could not be read: {error.strerror}. "
            "Check the disk or the connection to it, then try again."
        ) from error
    if progress:
        progress(1.0)


def _by_model(parts: list[Part]) -> list[list[Part]]:
    """Sort parts by model: arrays and counts go with the file of the most similar name."""
    mains = [part for part in parts if isinstance(part, Main)]
    if len(mains) < 2:
        return [parts]
    models: list[list[Part]] = [[main] for main in mains]
    for part in (part for part in parts if not isinstance(part, Main)):
        likeness = [len(os.path.commonprefix([part.file.name, main.file.name])) for main in mains]  # noqa: RUF071
        owners = [isinstance(part, Array) and main.owns(part.file) for main in mains]
        ranks = list(zip(owners, likeness, strict=True))
        if ranks.count(max(ranks)) > 1:
            raise SweatError(
                f"It is unclear which model “{part.file.name}” belongs to. Start its name as that "
                "model's starts, or open one model at a time."
            )
        models[ranks.index(max(ranks))].append(part)
    return models


def _recognised(given: Sequence[File], limit: int | None) -> tuple[list[Part], list[File]]:
    """Return the parts of models among these files, and the paperwork beside them."""
    files = [inner for file in given for inner in unpack(file, limit=limit or MAX_UNPACKED_BYTES)]
    if len(files) > MAX_FILES:
        raise SweatError(
            f"There are {len(files):,} files here, far more than one model has. "
            "Give only the files of one model."
        )
    paperwork = [file for file in files if PAPERWORK.fullmatch(bare_name(file.name))]
    if len(paperwork) == len(files):
        paperwork = []
    return [recognise(file) for file in files if file not in paperwork], paperwork


def _assemble(parts: list[Part], paperwork: list[File]) -> Embedding:
    mains = [part for part in parts if isinstance(part, Main)]
    arrays = [part.file for part in parts if isinstance(part, Array)]
    tables = [part for part in parts if isinstance(part, CountsFile)]
    if not mains:
        raise _main_is_missing(arrays, tables)
    if len(mains) > 1:
        raise SweatError(
            f"These files hold {len(mains)} models: {some([main.file.name for main in mains])}. "
            "Give one model at a time. A counts file has only two columns, word and count."
        )
    if len(tables) > 1:
        raise SweatError(
            f"{some([table.file.name for table in tables])} all hold word counts. "
            "Give only the one that belongs to this model."
        )
    (main,) = mains
    model = main.read(arrays)
    if strays := [array.name for array in arrays if not main.owns(array)]:
        raise SweatError(
            f"The model in “{main.file.name}” has no use for {some(strays)}. "
            "Give only the files of one model."
        )
    for table in tables:
        model = with_counts(model, table.file, table.layout)
    unread = note("These files were not read", [file.name for file in paperwork])
    return replace(model, notes=(*model.notes, *unread)) if unread else model


def _main_is_missing(arrays: list[File], tables: list[CountsFile]) -> SweatError:
    if not arrays:
        return SweatError(
            f"“{tables[0].file.name}” has one number a word, like a file of counts or a lexicon, "
            "and no vectors. Give the model's file as well."
        )
    name = arrays[0].name
    sidecar = SIDECAR.fullmatch(bare_name(name))
    missing = sidecar[1] if sidecar else partner_name(name)
    where = f"“{missing}”" if missing else "a gensim model's main file or a HistWords “-vocab.pkl”"
    return SweatError(
        f"“{name}” has vectors but not their words, which are in {where}. Give both files together."
    )
