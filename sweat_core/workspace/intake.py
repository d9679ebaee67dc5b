"""Take in a person's files, as texts or as models, within the host's limits."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path

from sweat_core.bundled.demo_pairs import LANDING, demo_of, demos
from sweat_core.bundled.samples import ADDRESSES, ADDRESSES_CREDIT, addresses, by_era
from sweat_core.corpus.encoding import MAX_TOKENS, Document
from sweat_core.corpus.notes import unlabelled
from sweat_core.corpus.preparation import BYTES_PER_TOKEN, Prepared
from sweat_core.corpus.texts import Texts, gather
from sweat_core.corpus.tokens import Tokenizer
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.files import files_at
from sweat_core.formats.corpora.kinds import may_be_models
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import MAX_CORPUS_BYTES, Source
from sweat_core.formats.corpora.stored import read_corpus_header
from sweat_core.formats.files import File
from sweat_core.formats.headings import is_word_heading
from sweat_core.formats.models.loading import holds_models, read_models, with_sidecars
from sweat_core.formats.tables import TableOptions
from sweat_core.models.languages import guess_language
from sweat_core.passages.basis import Passages
from sweat_core.study.starting import demo_study, in_language_of, on_texts, switched
from sweat_core.study.value import ModelRef, Study, TextsRef, title_of
from sweat_core.wording import counted, listing, some
from sweat_core.workspace.documents import described, starting_grouping
from sweat_core.workspace.folder import Entry, Workspace
from sweat_core.workspace.hosting import check_room, host_limits
from sweat_core.workspace.jobs import Report
from sweat_core.workspace.memory import stored_model, stored_texts
from sweat_core.workspace.unpacking import is_project
from sweat_core.yardsticks.graded import GRADED


def texts_in(files: Sequence[File], options: TableOptions | None = None) -> Source | None:
    """Open the files as texts, or give None if they hold models."""
    if len(files) <= 2 and (empty := [f.name for f in files if not f.size and "/" not in f.name]):
        raise SweatError(f"{some(empty)} is empty. Save it again, or leave it out.")
    limits = host_limits()
    most = limits.tokens * BYTES_PER_TOKEN if limits else MAX_CORPUS_BYTES
    if project := next(filter(is_project, files), None):
        raise SweatError(f"“{project.name}” is a whole SWEAT project, not texts or a model.")
    if holds_models(may_be_models(files, most), unpacked_limit=most):
        if tables := [file.name for file in files if _names_texts(file)]:
            raise SweatError(f"{some(tables)} holds texts, and the rest a model. Open them apart.")
        return None
    source = Source(files, most, options=options or TableOptions())
    _ = source.is_table and source.table.first_rows  # so that a refusal comes here
    if source.is_table and not source.table.named_text and _lists_words(source):
        raise SweatError(
            "This looks like a lexicon or word counts, not texts. Give a lexicon where the poles "
            "are chosen, and counts together with their model."
        )
    return source


def check_comparable(source: Source) -> None:
    """Refuse a lone document without turns, which can only be added to other texts."""
    if (
        not source.is_table
        and len(source.collection.files) < 2
        and source.likely().document_per != "turn"
    ):
        raise SweatError(
            " ".join(unlabelled(note) + " " for note in source.contents.notes)
            + "That is one group of texts, and it takes two to compare. Add a file or zip for "
            "each further group."
        )


def _names_texts(file: File) -> bool:
    """Tell whether a file is a table with a column of texts under a usual name."""
    with suppress(SweatError):
        return (source := Source([file])).is_table and bool(source.table.named_text)
    return False


def _lists_words(source: Source) -> bool:
    first = source.table.columns[0]
    return is_word_heading(first) and first not in source.table.wordy


def files_by_path(paths: Sequence[Path]) -> list[File]:
    """Open the files at these paths, with all below a folder and the arrays beside a model."""
    folders = [path for path in paths if os.path.isdir(path)]  # noqa: PTH112 - Path's can raise
    loose = {  # each once, even if it is typed as well as brought along
        (os.path.realpath(path.parent), file.name): replace(
            file, name=name.removesuffix(path.name) + file.name
        )
        for path, name in _named([path for path in paths if path not in folders]).items()
        for file in with_sidecars(path)
    }
    return [*files_at(folders), *loose.values()]


def paths_by_name(paths: Sequence[Path]) -> dict[str, Path]:
    """Say where the files of `files_by_path` lie."""
    return {name: path for path, name in _named(paths).items()}


def _named(paths: Sequence[Path]) -> dict[Path, str]:
    """Name each path by its file, with as many folders as it takes to tell them all apart."""
    whole = {path: (*path.parent.resolve().parts[1:], path.name) for path in paths}
    depth = 1
    while len({parts[-depth:] for parts in whole.values()}) < len(set(whole.values())):
        depth += 1
    return {path: "/".join(parts[-depth:]) for path, parts in whole.items()}


def store_texts(
    source: Source, selection: Selection, workspace: Workspace, report: Report
) -> Entry:
    reading = source.reporting(report)
    documents = reading.documents(replace(selection, all_columns=True))
    texts = described(gathered(documents, reading.notes, workspace), source, selection)
    given = given_names(source)
    name = listing(list(map(title_of, given)), 3)
    if len(given) > 3 and not source.is_table:
        noun = "transcript" if selection.document_per == "turn" else "file"
        name = counted(len(source.collection.files), noun)
    return workspace.add_corpus(texts, name, some(given))


def given_names(source: Source) -> list[str]:
    """Name the files, folders and zips, as the user chose them."""
    return list(dict.fromkeys(file.name.partition("/")[0] for file in source.given))


def store_sample(workspace: Workspace, _: Report) -> Entry:
    texts = _as_sample(gathered(addresses(), (), workspace))
    return workspace.add_corpus(texts, ADDRESSES, ADDRESSES_CREDIT)


@cache
def sample_passages() -> tuple[Passages, Study]:
    """Open the demo with texts, for a preview. Nothing is stored."""
    texts = _as_sample(gather(addresses()))
    study = on_texts(demo_study(demos()[LANDING]), texts, ADDRESSES, by_era())
    return Passages(texts, GRADED), study


def _as_sample(texts: Texts) -> Texts:
    return replace(texts, likely_group="party", likely_cluster="president")


def gathered(
    documents: Iterable[Document],
    notes: Sequence[str],
    workspace: Workspace,
    tokenizer: Tokenizer | None = None,
) -> Texts:
    """Read documents within the host's limits."""
    limits = host_limits()
    most = limits.tokens if limits else MAX_TOKENS
    texts = gather(documents, notes, scratch=workspace.root, max_tokens=most)
    if tokenizer:
        texts = replace(texts, prepared=texts.prepared.split_by(tokenizer))
    cells = sum(one.codes.nbytes + sum(map(len, one.values)) for one in texts.columns.values())
    check_room(
        workspace, texts.prepared.corpus.tokens.nbytes + texts.prepared.text_ends[-1] + cells
    )
    return texts


def has_texts(study: Study, workspace: Workspace) -> bool:
    return bool(study.texts and workspace.corpus_folder(study.texts).is_dir())


def open_texts(wanted: TextsRef, workspace: Workspace) -> Texts:
    if not (folder := workspace.corpus_folder(wanted)).is_dir():
        raise SweatError(
            f"The texts “{wanted.name}” are not stored here. Open their files in the dashboard, "
            "and add again any texts that you added later. Or open a project's zip that has them."
        )
    return stored_texts(folder)


def using_texts(study: Study, entry: Entry, workspace: Workspace) -> Study:
    """Move a study to stored texts.

    It keeps its grouping if these are its texts, or have the tokens of its missing ones.
    """
    if are_texts_of(study, entry, workspace):
        return study
    if study.texts and study.texts.checksum == entry.checksum and not has_texts(study, workspace):
        return replace(study, texts=replace(study.texts, content=entry.content))
    texts = stored_texts(entry.path)
    overlap = _may_overlap(study, workspace, lambda old: old.shares_texts_with(texts.prepared))
    is_demo = read_corpus_header(entry.path).origin == ADDRESSES_CREDIT
    grouping = by_era() if is_demo else starting_grouping(texts)
    new = on_texts(study, texts, entry.name, grouping, overlap=overlap)
    return replace(new, texts=new.texts and replace(new.texts, content=entry.content))


def are_texts_of(study: Study, entry: Entry, workspace: Workspace) -> bool:
    return bool(study.texts and workspace.corpus_folder(study.texts) == entry.path)


def _may_overlap(study: Study, workspace: Workspace, overlaps: Callable[[Prepared], bool]) -> bool:
    """Tell whether new corpora may overlap the texts in which a search found a topic."""
    if not any(topic.searched for topic in study.topics):
        return False
    with suppress(SweatError):
        return not study.texts or overlaps(open_texts(study.texts, workspace).prepared)
    return True


def store_models(
    files: Sequence[File], paths: Mapping[str, Path], workspace: Workspace, report: Report
) -> list[Entry]:
    """Read and store the models in these files.

    ``paths`` says, by file name, where any of them lie on this computer.
    """
    limits, entries = host_limits(), []
    most = limits.model_bytes if limits else None
    for file, model in read_models(files, progress=report, unpacked_limit=most):
        check_room(workspace, model.vectors.nbytes)
        name = str(model.provenance.get("name") or _title(file, files))
        entries.append(workspace.add(model, name, original=paths.get(file)))
    return entries


def _title(name: str, files: Sequence[File]) -> str:
    """Name a file, with its folder where another has the same name."""
    bare = name.rpartition("/")[2]
    namesakes = sum(file.name.rpartition("/")[2] == bare for file in files)
    return title_of(name if namesakes > 1 else bare)


def using_models(
    study: Study, entries: Sequence[Entry], workspace: Workspace, side: int | None = None
) -> Study:
    """Move a study to the first two entries.

    One alone goes to ``side`` or, without that, in place of a demo's.
    """
    refs = [ModelRef(e.name, e.source, stored_model(e.path).checksum) for e in entries[:2]]
    if {ref.checksum for ref in refs} <= {
        model.checksum for model in study.models
    } and side is None:
        return study  # they were missing, and are back
    if len(refs) == 1:
        # Untrained texts have no model to stay on the other side, which then waits for one.
        present = study.models or tuple(map(ModelRef, study.names))
        first = present[0]
        side = int(bool(first.checksum) and not demo_of(first.source)) if side is None else side
        refs.insert(1 - side, present[1 - side])

    def trained_on(old: Prepared) -> bool:
        words = set(old.corpus.words)
        return any(words.issuperset(stored_model(entry.path).words) for entry in entries[:2])

    new = switched(study, *refs, overlap=_may_overlap(study, workspace, trained_on))
    return in_language_of(new, guess_language(stored_model(entries[0].path).words))
