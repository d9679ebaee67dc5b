"""Build a study from documents with columns, for the functions and commands on texts."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from sweat_core.api.arguments import as_cell, in_order, listed_as, named, one_name, two, wordset
from sweat_core.corpus.assignment import DELETED, why_one_group
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.grouping import Grouping, GroupOf, RowFilter
from sweat_core.corpus.headings import CLUSTER_HEADINGS, usual
from sweat_core.corpus.mending import mended
from sweat_core.corpus.texts import Texts, gather
from sweat_core.corpus.times import times_of
from sweat_core.corpus.variables import ColumnType
from sweat_core.errors import SweatError
from sweat_core.formats.models.loading import load_model
from sweat_core.models.embedding import Embedding
from sweat_core.passages.basis import Passages
from sweat_core.passages.design import MAX_COMPARED, design_of
from sweat_core.passages.sources import with_source
from sweat_core.spelling import fold
from sweat_core.study.starting import in_language_of, with_default_poles
from sweat_core.study.value import Study, TextsRef, title_of
from sweat_core.wording import counted, quoted, some
from sweat_core.words.refinement import NEW_STUDY
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.reader import get_reader, holds_reader, open_reader
from sweat_core.workspace.yardsticks import get_encoder, open_yardstick, with_yardstick
from sweat_core.yardsticks.interface import Yardstick
from sweat_core.yardsticks.kinds import built_in_names, ready_yardsticks
from sweat_core.yardsticks.statements import TOPIC, evaluative_order
from sweat_core.yardsticks.vectors import from_model
from sweat_core.yardsticks.words import WINDOW

Progress = Callable[[float], None]

NOTES, _AS_READ = "notes", "sweat"  # keys of a DataFrame's attrs


@dataclass(frozen=True)
class AsRead:
    """Hold what `read_texts` knows of its files beyond their cells, for the table's ``attrs``."""

    notes: list[str] = field(default_factory=list)
    language: str | None = None
    cluster: str | None = None  # as the user chose it; "" is none
    likely_cluster: str = ""
    value_labels: dict[str, dict[str, float]] = field(default_factory=dict)

    @classmethod
    def of(cls, frame: Any) -> Self:
        return cls(**frame.attrs.get(_AS_READ, {}))

    def attach_to(self, frame: Any) -> None:
        frame.attrs[_AS_READ] = asdict(self)


def cluster_in(frame: Any, given: str | None) -> str | None:
    """Return the cluster column that is given, or else the one with which the table was read."""
    return AsRead.of(frame).cluster if given is None else given


def texts_in_frame(frame: Any, text_column: str | int, language: str | None) -> Texts:
    """Read a DataFrame as a table's file is read, with notes on what was left out or mended."""
    import pandas as pd  # slow to import

    if not isinstance(frame, pd.DataFrame):
        raise SweatError(f"Give the texts as a DataFrame, not as {type(frame).__name__}.")
    headings = list(map(str, frame.columns))
    if len(set(headings)) < len(headings):
        raise SweatError("Two columns of the DataFrame have one name. Rename one.")
    # Where pandas has numbered the columns from 0, a number is a name.
    places = {} if "0" in headings else {str(at): name for at, name in enumerate(headings, 1)}
    wanted = str(one_name("text_column", text_column))
    text = wanted if wanted in headings else places.get(wanted) or named(wanted, headings)
    read, others = AsRead.of(frame), [name for name in headings if name != text]
    notes, language = list(read.notes), read.language if language is None else language
    likely = read.likely_cluster if read.likely_cluster in others else None
    likely = likely or usual(CLUSTER_HEADINGS, others) or ""
    labels = read.value_labels | {
        name: {as_cell(label): float(at) for at, label in enumerate(kind.categories, 1)}
        for name, kind in zip(headings, frame.dtypes, strict=True)
        if isinstance(kind, pd.CategoricalDtype) and kind.ordered
    }

    def documents() -> Iterator[Document]:
        unused = Counter[str]()
        for row in frame.astype(object).where(frame.notna(), "").itertuples(False, None):
            cells = dict(zip(headings, map(as_cell, row), strict=True))
            if (written := cells.pop(text).strip()) and written not in DELETED:
                yield Document(written, text, cells=cells)
            else:
                unused["marked [removed] or [deleted]" if written else "without a text"] += 1
        notes.extend(f"Left out {counted(count, 'row')} {why}." for why, count in unused.items())

    texts = gather(mended(documents(), notes), notes, language=one_name("language", language))
    return replace(texts, likely_cluster=likely, value_labels=labels)


def has_groups(texts: Texts, column: str) -> bool:
    alike = (name for name in texts.columns if fold(name.strip()) == fold(column))
    return any(sum(map(bool, texts.column(name).counts())) > 1 for name in alike)


def grouping_by(
    texts: Texts,
    column: str | None,
    groups: Any,
    cluster: str | None,
    filters: tuple[RowFilter, ...] = (),
    *,
    types: tuple[ColumnType, ...] = (),
    needs_groups: bool = True,
) -> Grouping:
    """Group the texts by a column. Without ``groups``, each value is a group, in order of use.

    A ``cluster`` of None is found. Where no groups are needed, one alone is a filter.
    """
    ungrouped = Grouping(filters=filters, types=types, finds_cluster=cluster is None)
    if cluster := one_name("cluster_column", cluster):
        ungrouped = replace(ungrouped, cluster=named(cluster, texts.columns))
    wanted = [] if groups is None else in_order("groups as a list of names", groups)
    if not (column := one_name("group_column", column)):
        if wanted:
            raise SweatError("These groups are in no column. Name the group column too.")
        return with_source(texts, ungrouped)
    column = named(column, texts.columns)
    values = list(
        filter(None, texts.variable(column, types).column.counts(ungrouped.passes(texts)))
    )
    values = [named(group, values, "group") for group in wanted] or values
    if repeated := [value for value, count in Counter(values).items() if count > 1]:
        raise SweatError(f"The group {some(repeated)} is named twice. Name each group once.")
    if len(values) < 2 and not needs_groups:
        only = [RowFilter(column, tuple(values))] if wanted else []
        return with_source(texts, replace(ungrouped, filters=(*filters, *only)))
    if len(values) < 2 and not wanted:
        raise SweatError(why_one_group(texts, replace(ungrouped, column=column)))
    if not 2 <= len(values) <= MAX_COMPARED:
        found = "you named" if wanted else f"“{column}” gives"
        raise SweatError(
            f"It takes 2 to {MAX_COMPARED} groups to compare, and {found} {len(values):,}. "
            "Choose other groups, or another column."
        )
    each = tuple(GroupOf((value,), value) for value in values)
    return with_source(texts, replace(ungrouped, column=column, groups=each))


def topics_of(given: Any) -> tuple[Wordset, ...]:
    listed = given.items() if isinstance(given, Mapping) else [("topic", given)]
    return tuple(wordset(str(name), words) for name, words in listed)


def open_study(
    texts: Texts,
    grouping: Grouping,
    topics: Sequence[Wordset],
    poles: tuple[Wordset, Wordset] | None,
    *,
    yardstick: Any = "auto",
    control_for: Any = (),
    trend: str | None = None,
    window: int = WINDOW,
    framing: Any = "feeling",
    statements: Any = None,
    read_all: bool = False,
    progress: Callable[[str], AbstractContextManager[Progress | None]] = lambda _: nullcontext(),
    **settings: Any,
) -> tuple[Passages, Study]:
    """Build a study of these texts, and open them under its yardstick.

    ``settings`` are further fields of the `Study`. ``progress`` gives a bar for each long step.
    """
    columns = [control_for] if isinstance(control_for, str) else control_for
    controls = (named(one, texts.columns) for one in listed_as("control_for as a list", columns))
    wanted = TextsRef("texts", texts.checksum, grouping)
    typed = poles or (Wordset("A"), Wordset("B"))
    study = Study(texts=wanted, topics=tuple(topics), poles=typed, filters=NEW_STUDY, **settings)
    if study.alternative != "two-sided" and not (grouping.column and len(grouping.groups) == 2):
        raise SweatError(
            "A one-sided alternative needs exactly two groups. Choose two, or test two-sided."
        )
    study = in_language_of(study, texts.prepared.language)
    if not poles:
        is_general = isinstance(yardstick, str) and yardstick.lower() == "general"
        study = with_default_poles(study, is_multilingual=is_general or _is_reader(yardstick))
    study = study.with_method(window=window, controls=tuple(dict.fromkeys(controls)))
    design_of(texts, grouping, study.method.controls)  # a refusal, before any wait
    if trend := one_name("trend", trend):
        study = study.with_method(trend=named(trend, texts.columns))
        times_of(grouping.variable(texts, study.method.trend))  # likewise
    study = _asking(study.with_method(framing=framing, read_all=bool(read_all)), statements)
    if _is_reader(yardstick):
        if not any(topic.words for topic in topics):
            raise SweatError(
                "The reader needs a topic with words, and would take days over a search. Search "
                "with the default yardstick, and have the reader test what that finds."
            )
        opened: Yardstick = _reader(yardstick, texts, progress)
    elif framing != "feeling" or statements is not None or read_all:
        raise SweatError(
            "A framing, statements and reading all are for the yardstick “reader”. Choose that "
            "one, or leave them out."
        )
    else:
        opened = _yardstick(yardstick, texts, progress)
    return Passages(texts, opened), with_yardstick(study, opened)


def _asking(study: Study, statements: Any) -> Study:
    """Give every topic the caller's own statements, if there are any."""
    if statements is None:
        is_sided = study.method.framing == "sides"
        if is_sided and not evaluative_order(study.poles, study.filters.language):
            raise SweatError(
                f"One can take sides only between good and bad, not {quoted(study.pole_names)}. "
                "Leave out the framing, or give statements of your own."
            )
        return study
    given = two("statements as one for each pole", statements)
    if not all(isinstance(one, str) for one in given):
        raise SweatError("Give each statement as a string.")
    if study.topics[1:] and not all(TOPIC in one for one in given):
        raise SweatError(f"With several topics, write {TOPIC} in each statement for their names.")
    own = tuple(zip(study.pole_names, given, strict=True))
    return replace(study, topics=tuple(replace(one, statements=own) for one in study.topics))


def _is_reader(given: Any) -> bool:
    if isinstance(given, str) and given.lower() == "reader":
        return True
    return isinstance(given, str | os.PathLike) and holds_reader(Path(given))


def _reader(
    given: Any, texts: Texts, progress: Callable[[str], AbstractContextManager[Progress | None]]
) -> Yardstick:
    folder = None if str(given).lower() == "reader" else os.fspath(given)
    with nullcontext() if folder else progress("Download") as report:
        wanted = get_reader(texts.prepared.language, folder, report)
    return open_reader(wanted, texts, Workspace(home()))


def _yardstick(
    given: Any, texts: Texts, progress: Callable[[str], AbstractContextManager[Progress | None]]
) -> Yardstick:
    prepared, kind = texts.prepared, given.lower() if isinstance(given, str) else ""
    if ready := ready_yardsticks().get("graded" if kind == "auto" else kind):
        return ready
    if isinstance(given, Embedding):
        return from_model(prepared, given, str(given.provenance.get("name", "yardstick")))
    if not isinstance(given, str | os.PathLike):
        return from_model(prepared, load_model(given), "yardstick")
    if kind == "general" or os.path.isfile(os.path.join(given, "tokenizer.json")):  # noqa: PTH113, PTH118 - unlike Path's, these never raise
        with progress("Download") if kind == "general" else nullcontext() as report:
            wanted = get_encoder(None if kind == "general" else os.fspath(given), report)
        with progress("Encoding") as report:
            return open_yardstick(wanted, prepared, Workspace(home()), report)
    if not os.path.exists(given):  # noqa: PTH110 - likewise
        *names, last = built_in_names()
        raise SweatError(
            f"The yardstick “{given}” is neither {', '.join(names)} or {last}, nor a model's file. "
            "Check its spelling."
        )
    return from_model(prepared, load_model(given), title_of(Path(given).name))
