"""Open a project's zip, which may come from anyone."""

import hashlib
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from sweat_core.errors import SweatError
from sweat_core.formats.corpora.stored import read_corpus, read_corpus_header
from sweat_core.formats.files import File
from sweat_core.formats.models.archive import read_provenance
from sweat_core.formats.models.loading import load_model
from sweat_core.passages.coding.codes import MAX_CODES_BYTES, NO_CODES, Codings, read_codings
from sweat_core.stored_json import read_versioned
from sweat_core.storing import publish, remove, staging
from sweat_core.study.files import MAX_STUDY_BYTES, read_study
from sweat_core.study.value import ModelRef, Study
from sweat_core.training.runs import Run
from sweat_core.workspace.folder import HOME, Workspace
from sweat_core.workspace.hosting import check_room, host_limits
from sweat_core.workspace.project import Project
from sweat_core.workspace.sources import open_ref
from sweat_core.workspace.zip_layout import (
    CODES,
    CORPUS,
    FORMAT,
    MANIFEST,
    MAX_GROWTH,
    MAX_MEMBERS,
    MAX_ZIP_BYTES,
    MEMBER,
    MODELS,
    SCORES,
    STUDY,
    VERSION,
    YARDSTICK,
    Manifest,
    copy_summing,
    is_own,
    models_of,
)
from sweat_core.yardsticks.score_cache import ScoreCache, read_table


def is_zip(file: File) -> bool:
    return file.head(2) == b"PK"


def is_project(file: File) -> bool:
    with suppress(zipfile.BadZipFile), file.open() as stream, zipfile.ZipFile(stream) as archive:
        return any(name.rpartition("/")[2] == MANIFEST for name in archive.namelist())
    return False


@contextmanager
def unpacked(file: File, workspace: Workspace) -> Iterator[Project]:
    """Yield the project in a zip, with its models stored. They go again if the block fails."""
    file.check_size(MAX_ZIP_BYTES, "a project")
    with staging(workspace.root, "The project", HOME) as staged:
        name, checksums = _extract(file, staged, workspace)
        study = read_study(File.at(staged / STUDY))
        _verify(study, staged, workspace, file)
        codings = _codings(staged / CODES, file)
        scores = read_table(staged / SCORES) if (staged / SCORES).exists() else None
        if scores and not (staged / CORPUS).exists():
            raise _damaged(file, "it has scores without their texts")
        study, added = _store_models(study, staged, checksums, workspace)
        study, corpora = _store_corpus(study, staged, workspace)
    try:
        if scores and study.texts:
            path = workspace.scores_file(study.texts.checksum)
            added += [path] * (not path.exists())
            ScoreCache(path).add(*scores)
        yield replace(Project.of(study, name), brought=codings)
    except SweatError:
        for folder in added + corpora:
            remove(folder)
        raise


def _codings(path: Path, file: File) -> Codings:
    if not path.exists():
        return NO_CODES
    content = File.at(path).whole(MAX_CODES_BYTES, _damaged(file, "it has too many codes"))
    return read_codings(content, f"The file of codes in “{file.name}”", "Ask for a fresh copy.")


def _extract(file: File, staged: Path, workspace: Workspace) -> tuple[str, dict[str, str]]:
    """Give the project's name and its files' checksums. Sizes are judged before any is written."""
    with file.open() as stream, _reading(file), zipfile.ZipFile(stream) as archive:
        members = archive.infolist()
        size = sum(member.file_size for member in members)
        if len(members) > MAX_MEMBERS:
            raise _damaged(file, f"it has more than {MAX_MEMBERS:,} files")
        if size > (most := min(MAX_GROWTH * file.size + MAX_STUDY_BYTES, MAX_ZIP_BYTES)):
            raise _damaged(file, f"it unpacks to more than {most / 1e6:,.0f} MB, its limit")
        # The other methods unpack without a bound, whatever size a member declares.
        if {one.compress_type for one in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise _damaged(file, "it is compressed in an unusual way")
        folder, name, checksums = _manifest(archive, file)
        check_room(workspace, size)
        for member, checksum in checksums.items():
            (path := staged / member).parent.mkdir(parents=True, exist_ok=True)
            with archive.open(folder + member) as source, path.open("wb") as target:
                if copy_summing(source, target) != checksum:
                    raise _damaged(file, f"“{member}” has been changed")
    return name, checksums


def _manifest(archive: zipfile.ZipFile, file: File) -> tuple[str, str, dict[str, str]]:
    """Read a zip's manifest, which lies in a folder if the zip was unpacked and packed again."""
    found = [name for name in archive.namelist() if name.rpartition("/")[2] == MANIFEST]
    if len(found) != 1:
        raise SweatError(
            f"“{file.name}” is not a SWEAT project, or is cut short. Choose a whole zip that "
            "SWEAT made of one project."
        )
    with archive.open(found[0]) as stream:
        content = stream.read(200 * MAX_MEMBERS)
    manifest = read_versioned(content, Manifest, VERSION, f"“{file.name}”")
    is_whole = manifest.format == FORMAT and STUDY in manifest.files
    if not (is_whole and all(map(MEMBER.fullmatch, manifest.files))):
        raise _damaged(file, "its list of files is not that of a project")
    name = manifest.name.encode(errors="replace").decode()
    return found[0].removesuffix(MANIFEST), name, manifest.files


def _verify(study: Study, staged: Path, workspace: Workspace, file: File) -> None:
    """Read all that was unpacked once, so that damage shows before anything is stored."""
    with _reading(file):
        for path in staged.rglob("*.npz"):
            with zipfile.ZipFile(path) as arrays:
                if sum(one.file_size for one in arrays.infolist()) > path.stat().st_size:
                    raise _damaged(file, "its arrays unpack to more than a project's do")
        expected = set()
        for member, wanted in models_of(study).items():
            if is_own(wanted) and (staged / member).exists():
                expected |= _verified_model(staged / member, wanted, file)
            elif wanted.source and not is_own(wanted):
                open_ref(wanted, workspace)
        if set(staged.glob("models/*")) - expected:
            raise _damaged(file, "it has models or texts that are not its study's")
    if (staged / CORPUS).exists():
        texts = read_corpus(staged / CORPUS)
        named, content = study.texts, read_corpus_header(staged / CORPUS).content
        if not named or named.checksum != texts.checksum or named.content not in ("", content):
            raise _damaged(file, "its corpus is not its study's")
        _check_words(len(texts.prepared.corpus.tokens))


def _verified_model(path: Path, wanted: ModelRef, file: File) -> set[Path]:
    """Give a model's file, and the folder of its run if that came too."""
    try:
        read_provenance(path)  # refuses any format but our own
        run = Run.of(model := load_model(path), path)
        whole = not run or _is_whole(run)
    except SweatError as error:
        raise SweatError(f"“{file.name}” cannot be opened. {error}") from None
    if not whole or model.checksum != wanted.checksum:
        raise _damaged(file, f"the model “{wanted.name}” or its texts are not its study's")
    if not run:
        return {path}
    _check_words(len(run.corpus.tokens))
    return {path, run.folder}


def _check_words(tokens: int) -> None:
    if (limits := host_limits()) and tokens > limits.tokens:
        raise SweatError(
            f"This server takes texts of up to {limits.tokens:,} words. Ask for the project "
            "without its texts, or run SWEAT on your own computer."
        )


def _is_whole(run: Run) -> bool:
    corpus = run.corpus
    run.text(len(corpus.group_of) - 1)
    grouped = 0 <= corpus.group_of.min() <= corpus.group_of.max() < len(corpus.groups)
    return bool(grouped) and 0 < len(run.compass) <= len(corpus.words)


def _store_models(
    study: Study, staged: Path, checksums: dict[str, str], workspace: Workspace
) -> tuple[Study, list[Path]]:
    """Store the models, none twice. Give the study on them, and the folders that were added."""
    brought = {member: one for member, one in checksums.items() if member.startswith("models/")}
    own = {member: one for member, one in models_of(study).items() if member in brought}
    has_texts = bool(brought.keys() - own.keys())
    if not has_texts and all(_is_stored(one, workspace) for one in own.values()):
        return study, []
    digest = hashlib.sha256(json.dumps(brought, sort_keys=True).encode()).hexdigest()
    folder, added = workspace.root / "models" / digest[:12], []
    if not all((folder / member.removeprefix("models/")).exists() for member in brought):
        folder = workspace.unused_folder() if folder.exists() else folder
        publish(staged / "models", folder)
        added.append(folder)
    sources = {entry.path: entry.source for entry in workspace.entries()}
    stored = models_of(study) | {
        member: replace(one, source=sources[folder / Path(member).name], counts="")
        for member, one in own.items()
    }
    if YARDSTICK in own:
        yardstick = replace(study.method.yardstick, source=stored[YARDSTICK].source)
        study = study.with_method(yardstick=yardstick)
    return replace(study, models=tuple(stored[one] for one in MODELS if one in stored)), added


def _store_corpus(study: Study, staged: Path, workspace: Workspace) -> tuple[Study, list[Path]]:
    """Store the corpus. Give the study on it, and the folder that was added, if any was."""
    if not (study.texts and (staged / CORPUS).exists()):
        return study, []
    before = {one.path for one in workspace.corpora()}
    entry = workspace.adopt_corpus(staged / CORPUS)
    if workspace.corpus_folder(study.texts) != entry.path:  # other texts here have these tokens
        study = replace(study, texts=replace(study.texts, content=entry.content))
    return study, list({entry.path} - before)


def _is_stored(wanted: ModelRef, workspace: Workspace) -> bool:
    try:
        open_ref(wanted, workspace)
    except SweatError:
        return False
    return True


@contextmanager
def _reading(file: File) -> Iterator[None]:
    unreadable = zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError
    try:
        yield
    except SweatError:
        raise
    except (*unreadable, ValueError, LookupError, TypeError) as error:
        raise _damaged(file, "it is damaged or cut short") from error


def _damaged(file: File, sign: str) -> SweatError:
    return SweatError(f"“{file.name}” cannot be opened: {sign}. Ask for a fresh copy of it.")
