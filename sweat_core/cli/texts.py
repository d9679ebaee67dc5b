"""Define the flags that the commands on texts share, and build a study from them."""

import argparse
import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from sweat_core.api.frames import grouping_by, open_study
from sweat_core.api.searching import NO_TOPICS
from sweat_core.cli.column_types import add_type_arguments, asking_for_flags, chosen_types
from sweat_core.cli.common import open_poles, open_words, print_notes
from sweat_core.cli.progress import progress_bar
from sweat_core.cli.reading import add_reading_arguments, print_language, text_files
from sweat_core.corpus.headings import GIVEN_AS, SPEAKER
from sweat_core.corpus.notes import Alert, Unread
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError, as_damaged
from sweat_core.formats.corpora.files import files_at
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.files import File
from sweat_core.passages.basis import Passages
from sweat_core.passages.design import MAX_COMPARED
from sweat_core.passages.sources import with_source
from sweat_core.stats.verdict import ALPHA
from sweat_core.study.value import Study, title_of
from sweat_core.study.withholding import is_hidden, with_files_found
from sweat_core.wording import listing, some
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.documents import has_turns
from sweat_core.workspace.project import free_name
from sweat_core.workspace.sources import relative_path
from sweat_core.yardsticks.kinds import built_in_names
from sweat_core.yardsticks.words import WINDOW

_READ_ANEW = (
    "This study was saved by an earlier version of SWEAT, and its files now give other "
    "words or columns. These are corrected numbers, which may differ from those that it gave."
)
_UNCHECKED = " That version kept no checksum of the files, so check that nobody has edited them."


def add_text_arguments(parser: argparse.ArgumentParser) -> None:
    add_reading_arguments(parser)
    for flag in "--pole-a", "--pole-b":
        parser.add_argument(
            flag, type=Path, metavar="FILE", help="a word list (default: good and bad, graded)"
        )
    parser.add_argument(
        "--yardstick",
        default="auto",
        metavar="|".join([*built_in_names(), "MODEL"]),
        help="what gives a mention its tone; reader (a model that reads each sentence) and general "
        "download 400 to 600 MB, once",
    )
    parser.add_argument(
        "--control-for", nargs="+", action="extend", default=[], metavar="COLUMN", help="covariates"
    )
    parser.add_argument(
        "--window",
        type=int,
        default=WINDOW,
        metavar="N",
        help="words a side (default: %(default)s)",
    )
    parser.add_argument("--alpha", type=float, default=ALPHA, help="default: %(default)s")
    parser.add_argument("--json", action="store_true", help="print JSON")
    add_type_arguments(parser)


@asking_for_flags()
def open_text_study(
    options: argparse.Namespace,
    topic_files: Sequence[File],
    *,
    needs_groups: bool = True,
    **settings: Any,
) -> tuple[Passages, Study]:
    texts, selection = _read(options, needs_groups)
    poles = open_poles(options, texts.prepared) if options.pole_a or options.pole_b else None
    topics = dict[str, Wordset]()
    for file in topic_files:
        name = free_name(title_of(file.name), topics)
        topics[name] = open_words(name, file, texts.prepared)
    group = selection.group or (GIVEN_AS if needs_groups or GIVEN_AS in texts.columns else "")
    is_guess = group and not (needs_groups or options.group_column or options.groups)
    if is_guess and len(texts.column(group).counts()) > MAX_COMPARED:
        print_notes([f"“{group}” has too many values for groups, so all the texts are one."])
        group = ""
    filters, types = (
        tuple(text_files(options).filters(texts, selection)),
        chosen_types(texts, options),
    )
    if options.equal_sizes:
        print_notes(["This test allows for unequal groups, so --equal-sizes leaves nothing out."])
    if not options.language:
        print_language(texts.prepared.language)
    with _naming_unread(texts):
        grouping = grouping_by(
            texts,
            group,
            options.groups,
            options.cluster_column,
            filters,
            types=types,
            needs_groups=needs_groups,
        )
    return open_study(
        texts,
        grouping,
        list(topics.values()) or NO_TOPICS,
        poles,
        yardstick=options.yardstick,
        control_for=options.control_for,
        window=options.window,
        progress=progress_bar,
        alpha=options.alpha,
        **settings,
    )


@contextmanager
def _naming_unread(texts: Texts) -> Iterator[None]:
    """Add the files that could not be read to any error, as they may explain a missing group."""
    try:
        yield
    except SweatError as error:
        if unread := [one.sentence for one in texts.prepared.notes if isinstance(one, Unread)]:
            advice = "If a group is missing for that reason, mend its files."
            raise SweatError(" ".join([*unread, advice, str(error)])) from error
        raise


def _read(options: argparse.Namespace, needs_groups: bool) -> tuple[Texts, Selection]:
    files = text_files(options)
    source, selection = files.open(needs_groups=needs_groups, finds_source=True)
    with progress_bar("Reading") as report:
        return files.read(source, selection, report), selection


def as_saved(study: Study, options: argparse.Namespace, folder: Path) -> Study:
    """Return the study with the way to read its texts again, by paths from its own folder."""
    assert study.texts

    def portable(value: object) -> object:
        if isinstance(value, list):
            return list(map(portable, value))
        return relative_path(str(value), folder) if isinstance(value, Path) else value

    reading = {name: portable(getattr(options, name)) for name in vars(_default_reading())}
    reading["files"] = _checksum(options.corpora)
    name = listing([title_of(path.name) for path in options.corpora], 3)
    saved = replace(study, texts=replace(study.texts, name=name, reading=json.dumps(reading)))
    if not (yardstick := study.method.yardstick).model:
        return saved
    source = f"file:{relative_path(options.yardstick, folder)}"
    return saved.with_method(yardstick=replace(yardstick, source=source))


def read_again(study: Study, folder: Path, moved: list[Path] | None) -> tuple[Texts, Study]:
    """Read the texts of a study that `as_saved` made, and fit the study to them."""
    wanted, located = study.texts, with_files_found(study, folder).texts
    assert wanted
    assert located
    with as_damaged("This study's “reading” is damaged. Save the study again."):
        options = argparse.Namespace(**vars(_default_reading()) | json.loads(located.reading))
        options.corpora = moved or [folder / path for path in options.corpora]
        options.skip_accounts = options.skip_accounts and folder / options.skip_accounts
        needed = filter(None, [*options.corpora, options.skip_accounts])
        if lost := [path.parent for path in needed if is_hidden(path.name)]:
            raise SweatError(
                f"Files of this study that were in “{lost[0]}” are gone, renamed or have changed. "
                "Restore them, or say where the texts are, with --corpora."
            )
        if missing := [str(path) for path in options.corpora if not path.exists()]:
            raise SweatError(
                f"{some(missing)} is missing. Say where the texts are, with --corpora."
            )
        texts, selection = _read(options, needs_groups=False)
    if texts.checksum == wanted.checksum:
        return texts, study
    files = getattr(options, "files", None)
    if wanted.withheld or (files and files != _checksum(options.corpora)):
        raise SweatError(
            f"The texts “{wanted.name}” are not those that this study was made with: their words "
            "or columns have changed. Restore the originals."
        )
    grouping = wanted.grouping
    if has_turns(texts):  # the readers have been mended since, and may find other speakers
        others = (one for one in grouping.filters if one.column != SPEAKER or one.keep)
        filters = *text_files(options).filters(texts, selection), *others
        finds = options.cluster_column is None
        grouping = with_source(texts, replace(grouping, filters=filters, finds_cluster=finds))
    notes = Alert(_READ_ANEW + _UNCHECKED * (not files)), *texts.prepared.notes
    texts = replace(texts, prepared=replace(texts.prepared, notes=notes))
    return texts, study.with_texts(replace(wanted, checksum=texts.checksum, grouping=grouping))


def _checksum(paths: Sequence[Path]) -> str:
    """Hash the files, to tell a change in them from a change in the readers."""
    digests = []
    for file in files_at(paths):
        with file.open() as stream:
            digests.append((file.name, hashlib.file_digest(stream, "sha256").hexdigest()))  # type: ignore[call-overload]
    return hashlib.sha256(json.dumps(digests).encode()).hexdigest()


def _default_reading() -> argparse.Namespace:
    add_reading_arguments(parser := argparse.ArgumentParser())
    return parser.parse_args(["."])
