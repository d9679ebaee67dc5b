"""Store a training run: a model for each group, and a folder with all that they came from.

docs/formats.md has the layout.
"""

import json
import re
import secrets
import shutil
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import asdict, dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.corpus.encoding import Corpus
from sweat_core.corpus.sampling import Sample
from sweat_core.corpus.tokens import Tokenizer
from sweat_core.errors import as_damaged
from sweat_core.formats.models.archive import pack_json, save_model
from sweat_core.models.embedding import Embedding
from sweat_core.spelling import fold
from sweat_core.stored_json import read_versioned, typed
from sweat_core.storing import staging, write_folder
from sweat_core.training.compass import Matrix, Trained, share_done, totalled, train_groups
from sweat_core.training.settings import TrainingSettings

FORMAT, VERSION = "sweat-run", 1
_ID = re.compile(r"run-[0-9a-f]{12}")
_CORPUS_ARRAYS = {"tokens": "u4", "ends": "i8", "group_of": "i4", "cluster_of": "i4"}
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", re.IGNORECASE)


@dataclass(frozen=True)
class _Header:
    """Hold the content of run.json."""

    format: str
    version: int
    settings: TrainingSettings
    checksums: dict[str, str]
    tokenizer: Tokenizer | None = None


@dataclass(frozen=True, eq=False)
class Run:
    folder: Path
    settings: TrainingSettings
    checksums: dict[str, str]  # of each group's model, in the corpus's order
    tokenizer: Tokenizer | None = None  # old runs name none

    @staticmethod
    def of(model: Embedding, model_path: Path | None) -> "Run | None":
        """Find the run beside a model's file, if it trained exactly this model."""
        name = model.provenance.get("run")  # from the file, so not yet fit for a path
        if not (model_path and isinstance(name, str) and _ID.fullmatch(name)):
            return None
        folder = model_path.parent / name
        if not (folder / "run.json").is_file():
            return None
        run = _open(folder)
        return run if model.checksum in run.checksums.values() else None

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def model_paths(self) -> dict[str, Path]:
        """Map each group to the file that its model was written to."""
        stems = file_stems(self.checksums)
        return {group: self.folder.with_name(f"{stem}.npz") for group, stem in stems.items()}

    @property
    def replaced(self) -> Path:
        """Return the folder for earlier models of the same names, which exists only if needed."""
        return self.folder / "replaced"

    def group(self, model: Embedding) -> str:
        """Say which of the corpus's groups one of this run's models was trained on."""
        return {checksum: group for group, checksum in self.checksums.items()}[model.checksum]

    @cached_property
    def corpus(self) -> Corpus:
        with _reading(self.folder):
            words = typed(json.loads(self._array("words", "u1").tobytes()), tuple[str, ...])
            corpus = Corpus(
                words=words,
                tokenizer=Tokenizer.stored(self.tokenizer, words),
                groups=tuple(self.checksums),
                **{name: self._array(name, kind) for name, kind in _CORPUS_ARRAYS.items()},
            )
            if not corpus.is_sound():
                raise ValueError("the arrays do not fit together")
        return corpus

    @cached_property
    def compass(self) -> Matrix:
        with _reading(self.folder):
            return self._array("compass", "f4").reshape(-1, self.settings.dimensions)

    def text(self, document: int) -> str:
        """Return a document as it was written."""
        with _reading(self.folder), (self.folder / "texts.txt").open("rb") as stream:
            start, stop = self._text_ends[document : document + 2]
            stream.seek(start)
            if len(data := stream.read(stop - start)) < stop - start:
                raise EOFError
            return data.decode()

    @cached_property
    def _text_ends(self) -> NDArray[np.int64]:
        return self._array("text_ends", "i8")

    def _array(self, name: str, kind: str) -> NDArray[Any]:
        with (self.folder / "arrays.npz").open("rb") as stream:
            return np.load(stream)[name].astype(kind, casting="equiv", copy=False).ravel()


@lru_cache(maxsize=2)  # a run is never rewritten, and its tokens are worth loading only once
def _open(folder: Path) -> Run:
    with _reading(folder):
        content = (folder / "run.json").read_bytes()
        header = read_versioned(content, _Header, VERSION, f"“{folder.name}”")
        return Run(folder, header.settings, header.checksums, header.tokenizer)


def train_run(
    sample: Sample,
    destination: Path,
    settings: TrainingSettings | None = None,
    *,
    progress: Callable[[float], object] | None = None,
) -> Run:
    """Train, and write the run into a folder, which is made if need be.

    Nothing shows there until everything is written. ``progress`` is told the share done.
    """
    corpus, name = sample.prepared.corpus, f"run-{secrets.token_hex(6)}"
    chosen = (settings or TrainingSettings()).settled(corpus)
    advance = totalled(progress, lambda read: share_done(read, corpus, chosen))

    parent = destination if destination.is_dir() else destination.parent
    with staging(parent, "The models"):
        pass  # so that a folder that cannot be written costs no training
    trained = train_groups(corpus, chosen, progress=advance)
    with write_folder(destination, "The models") as staged:
        checksums = {group: model.checksum for group, model in trained.models.items()}
        run = Run(staged / name, chosen, checksums, corpus.tokenizer)
        _write(run, sample, trained)
        _keep_replaced(run, destination)
    return replace(run, folder=destination / name)


def _keep_replaced(run: Run, destination: Path) -> None:
    """Copy aside the models that this run overwrites, since saved studies may need them."""
    for path in run.model_paths.values():
        if (earlier := destination / path.name).is_file():
            run.replaced.mkdir(exist_ok=True)
            shutil.copy2(earlier, run.replaced)


def file_stems(groups: Iterable[str]) -> dict[str, str]:
    """Make a file name for each group that any disk accepts, and tells from the others.

    >>> list(file_stems(["r/News", "R:news", "..", "NUL", "città 2.0"]).values())
    ['r_News', 'R_news-2', 'group', '_NUL', 'città 2.0']
    """
    stems: dict[str, str] = {}
    for group in groups:
        safe = regex.sub(r'[<>:"/\\|?*\p{C}]', "_", group).encode()[:200].decode(errors="ignore")
        safe = safe.strip(". ") or "group"
        stem = safe = f"_{safe}" if _WINDOWS_DEVICE.match(safe) else safe
        taken, number = set(map(fold, stems.values())), 1
        while fold(stem) in taken:
            stem = f"{safe}-{(number := number + 1)}"
        stems[group] = stem
    return stems


def _write(run: Run, sample: Sample, trained: Trained) -> None:
    prepared, models = sample.prepared, sample.recorded_in(trained.models)
    run.folder.mkdir()
    header = _Header(FORMAT, VERSION, run.settings, run.checksums, run.tokenizer)
    (run.folder / "run.json").write_bytes(json.dumps(asdict(header), indent=2).encode())
    with (run.folder / "arrays.npz").open("wb") as stream:
        np.savez(
            stream,
            words=pack_json(prepared.corpus.words),
            compass=trained.compass,
            text_ends=prepared.text_ends,
            **{name: getattr(prepared.corpus, name) for name in _CORPUS_ARRAYS},
        )
    with (run.folder / "texts.txt").open("wb") as stream:
        prepared.write_texts(stream)
    for group, path in run.model_paths.items():
        model = models[group]
        provenance = {**model.provenance, "run": run.id}
        save_model(replace(model, provenance=provenance), path)


def _reading(folder: Path) -> AbstractContextManager[None]:
    return as_damaged(
        f"The training data in “{folder.name}” is damaged or incomplete. "
        "Copy that folder again, or train the models anew."
    )
