"""Sort what a user gave into texts, a table that describes them, and strays."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from sweat_core.corpus.notes import Alert, Unread, unlabelled
from sweat_core.corpus.preparation import PIECE
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.catalogue import Catalogue, catalogue_in
from sweat_core.formats.corpora.files import Located, grouped, located, outside, without_ending
from sweat_core.formats.corpora.kinds import FORMATTED, STRAYS, Kind, kind_of
from sweat_core.formats.corpora.speeches import speech_tables
from sweat_core.formats.corpora.tables import TEXTS, is_json, open_corpus_table
from sweat_core.formats.files import STEP, File
from sweat_core.formats.tables import TableOptions, holds_text
from sweat_core.formats.text import encoding_name, encoding_notes, found_encoding, open_text
from sweat_core.spelling import fold
from sweat_core.wording import counted, note, some

TOO_FEW = "Too few of these files can be read: mend them, or give others."
_MOST_CATALOGUES = 5  # tables that are tried
_LOST = Kind.OLD_WORD, Kind.ODD_TEXT  # texts, but none that can be read


@dataclass(frozen=True)
class Contents:
    groups: dict[str, list[File]]
    kinds: dict[str, Kind]  # by the files' names
    catalogue: Catalogue | None
    notes: list[str]  # on what was left out or joined
    encodings: set[str]  # the names of those that were found


def contents_of(given: Sequence[File], options: TableOptions, limit: int) -> Contents:
    found, about = located(given, limit)
    kinds = {path: kind_of(file, options.encoding) for path, file in found}
    by_kind = {kind: [one for one in found if kinds[one[0]] is kind] for kind in Kind}
    notes = [line for kind in STRAYS for line in _strays(by_kind[kind], kind)]
    tables = by_kind[Kind.TABLE]
    texts = [one for one in found if kinds[one[0]] not in (*STRAYS, Kind.TABLE)]
    told = " ".join(map(unlabelled, notes))
    if not (tables or texts):
        raise SweatError(f"There are no texts in these files. {told or 'Choose others.'}")
    if not tables and (lost := [one for kind in _LOST for one in by_kind[kind]]):
        meant, unread = grouped(texts + lost)[0].values(), {file.open for _, file in lost}
        if len(meant) > 1 >= sum(any(file.open not in unread for file in own) for own in meant):
            raise SweatError(f"{TOO_FEW} {told}")
    if speeches := speech_tables(texts, tables):
        about += _names([one for one in texts if one[0] not in speeches])
        about += [name for name in _names(tables) if "-meta" not in name]
        found = tables = list(speeches.items())
        kinds, texts = dict.fromkeys(speeches, Kind.TABLE), []
    catalogue = None
    if tables and outside(tables + texts) >= {path for path, _ in texts}:
        about, texts = about + _names(texts), []
    if tables and texts:
        catalogue, unused = _catalogue(tables, texts, options, limit)
        if not catalogue and not by_kind[Kind.TEXT] and _hold_texts(tables, texts, options, limit):
            notes += note("Left out, as the texts are in a table", _names(texts))
            texts = []
        elif not catalogue and not _have_groups(texts):
            raise SweatError(
                f"“{unused[0]}” is a table, but none of its columns names the other files. To say "
                f"who is who, add a column of names such as {some(_names(texts)[:2])}. Otherwise "
                "give either tables or text files."
            )
        else:
            notes += note("Left out, as no column names the files", unused)
    groups, beside = grouped(texts or tables)
    notes += note("Left out, as part of no group", about + beside)
    by_content = {file.open: kinds[path] for path, file in found}
    named = {file.name: by_content[file.open] for file in chain(*groups.values())}
    copies = _namesakes([name for name, kind in named.items() if kind is not Kind.TABLE])
    twice = "A text that is saved in two formats counts twice. Remove any copy among"
    notes += map(Alert, note(twice, copies))
    encodings: dict[str, list[File]] = {}
    for path, file in tables + texts:
        if kinds[path] not in FORMATTED - {Kind.HTML} and holds_text(file):
            encodings.setdefault(found_encoding(file.head(STEP)), []).append(file)
    notes += encoding_notes(encodings, options.encoding) + (catalogue.notes if catalogue else [])
    return Contents(groups, named, catalogue, notes, set(map(encoding_name, encodings)))


def _names(files: Sequence[Located]) -> list[str]:
    return [path[-1] for path, _ in files]


def _namesakes(names: list[str]) -> list[str]:
    """List the names that differ only in their ending, as a Word file and its PDF do."""
    bare = {name: fold(without_ending(name)) for name in names}
    counts = Counter(bare.values())
    return [name for name in names if counts[bare[name]] > 1]


def _strays(files: list[Located], kind: Kind) -> list[str]:
    said = note(f"Left out {counted(len(files), 'file')} as {kind}", _names(files))
    return [*map(Unread, said)] if kind in _LOST else said


def _catalogue(
    tables: list[Located], texts: list[Located], options: TableOptions, limit: int
) -> tuple[Catalogue | None, list[str]]:
    """Return the first table that names the files, and the names of the other tables."""
    names = [file.name for file in chain(*grouped(texts)[0].values())]
    for one in tables[:_MOST_CATALOGUES]:
        try:
            found = catalogue_in(open_corpus_table(one[1], options, limit), names)
        except SweatError:
            if len(tables) == 1 and not _have_groups(texts):
                raise
            continue
        if found:
            return found, _names([other for other in tables if other is not one])
    return None, _names(tables)


def _have_groups(texts: list[Located]) -> bool:
    """Tell whether the files lie in several folders or zips."""
    return len({path[:-1] for path, _ in texts}) > 1


def _hold_texts(
    tables: list[Located], documents: list[Located], options: TableOptions, limit: int
) -> bool:
    """Tell whether the tables hold the texts, and documents such as a codebook only came along."""
    if len(documents) > 2 * len(tables):
        return False
    table = open_corpus_table(tables[0][1], options, limit)
    return len(documents) <= len(tables) or any(map(TEXTS.names, table.columns))


def are_tables(contents: Contents, encoding: str | None) -> bool:
    """Tell whether the files are tables, by their kind or else by their first lines."""
    kinds, files = set(contents.kinds.values()), list(chain(*contents.groups.values()))
    if kinds == {Kind.TABLE} or kinds & FORMATTED or contents.catalogue:
        return kinds == {Kind.TABLE}

    def first_lines(file: File) -> list[str]:
        with open_text(file, encoding) as stream:
            return stream.read(PIECE).split("\n")[:10]

    if is_json(files[0], encoding):
        return True
    # Excel gives tab-separated tables the ending of a text file.
    if len(files) > 1:
        return all(_names_texts(first_lines(file)[0], "\t") for file in files)
    lines = first_lines(files[0])  # one text file would be too few to compare
    return "\t" in lines[0] or any(_names_texts(line, TEXTS.separators) for line in lines)


def _names_texts(line: str, separators: str) -> bool:
    cells = re.split(f"[{separators}]", line)
    return len(cells) > 1 and any(map(TEXTS.names, cells))
