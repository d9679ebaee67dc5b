"""Pack a project as one zip, for another computer."""

import io
import json
import zipfile
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from sweat_core.bundled.demo_pairs import demo_of
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.formats.models.archive import write_archive
from sweat_core.formats.models.loading import load_model
from sweat_core.passages.coding.codes import NO_CODES, Codings, write_codings
from sweat_core.passages.coding.withholding import withheld_codes
from sweat_core.publishing.disclosure import NEEDED_ONLY, Disclosure
from sweat_core.study.files import MAX_STUDY_BYTES, write_study
from sweat_core.study.value import ModelRef, Study
from sweat_core.training.runs import Run
from sweat_core.wording import counted, quoted, some
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.intake import has_texts, open_texts
from sweat_core.workspace.project import Project, name_after
from sweat_core.workspace.projects import Projects
from sweat_core.workspace.sources import open_ref, problems
from sweat_core.workspace.zip_layout import (
    CODES,
    CORPUS,
    FORMAT,
    MANIFEST,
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

_BY_SUM = "library:"  # names no stored model, so that the checksum decides


@dataclass(frozen=True)
class Packing:
    """Hold what a project's zip would contain."""

    project: Project
    study: Study  # as it travels
    models: dict[str, Path]  # by their names in the zip
    texts: dict[str, Path]
    workspace: Workspace
    disclosure: Disclosure | None = None  # None while it holds everything
    codings: Codings = NO_CODES

    @classmethod
    def of(cls, project: Project, workspace: Workspace) -> Self:
        """Pack a project with all its texts and models."""
        models, texts = dict[str, Path](), dict[str, Path]()
        study = _portable(project.study, workspace)
        for member, wanted in models_of(study).items():
            if not is_own(wanted):
                continue
            model = open_ref(wanted, workspace)
            if entry := workspace.locate(wanted):
                models[member] = entry.path
                with suppress(SweatError):  # a damaged run need not hold back its models
                    if member in MODELS and (run := Run.of(model, entry.original)):
                        texts |= _files_in(run.folder, f"models/{run.id}")
        if study.texts:
            texts |= _files_in(workspace.corpus_folder(study.texts), CORPUS)
            # They go only with the texts, since a score's key confirms a sentence that is guessed.
            scores = workspace.scores_file(study.texts.checksum)
            if study.method.yardstick.kind == "reader" and has_texts(study, workspace):
                texts |= {SCORES: scores} if scores.exists() else {}
        codings = Projects(workspace).codings_of(project)
        return cls(project, study, models, texts, workspace, codings=codings)

    def without_texts(self, disclosure: Disclosure = NEEDED_ONLY, *, models: bool = False) -> Self:
        """Leave out the texts and, unless asked for, the models, which list the texts' words."""
        corpus = self._corpus()
        study = disclosure.study(self.study, corpus)
        codings = withheld_codes(self.codings, study, corpus.prepared if corpus else None)
        packing = replace(self, study=study, texts={}, disclosure=disclosure, codings=codings)
        return packing if models else replace(packing, study=_without_models(study), models={})

    def _corpus(self) -> Texts | None:
        if self.study.texts and has_texts(self.study, self.workspace):
            return open_texts(self.study.texts, self.workspace)
        return None

    @property
    def name(self) -> str:
        """Return the project's name, or a new one if it would give away withheld groups' names."""
        name, names = self.project.name, self.project.study.names
        is_telling = self.study.names != names and any(one[:20] in name for one in names)
        return name if name and not is_telling else name_after(self.study)

    @property
    def size(self) -> int:
        """Return the bytes of the models and texts, before compression."""
        return sum(path.stat().st_size for path in (self.models | self.texts).values())

    def check_size(self) -> None:
        if self.size > MAX_ZIP_BYTES - MAX_STUDY_BYTES or len(self.texts) > MAX_MEMBERS - 10:
            instead = "Leave out the texts"
            if replace(self, texts={}).size > MAX_ZIP_BYTES - MAX_STUDY_BYTES:
                instead = "Leave out the models, and send their files beside it"
            raise SweatError(
                f"One zip holds at most {MAX_ZIP_BYTES / 1e9:g} GB in {MAX_MEMBERS:,} files, and "
                f"this project is larger. {instead}."
            )

    def __str__(self) -> str:
        models, yardstick = models_of(self.study), self.study.method.yardstick
        own = [one.name for one in models.values() if is_own(one)]
        named = f"the model{'s' * (len(own) > 1)} {quoted(own)}"
        said = ["It holds the words and settings."]
        if self.models:
            said = [f"It holds the words and settings, and {named}."]
            said += ["A model lists the words that its texts repeat, names and numbers too."] * (
                not self.texts
            )
        elif own:
            said.append(f"The other computer needs {named}.")
        if self.codings:
            coders = "coders and documents by number" if self.disclosure else "the coders' names"
            said.append(f"It holds the coded samples' codes, with {coders}.")
        if any(demo_of(one.source) for one in models.values()):
            said.append("The demo's models come with SWEAT.")
        if SCORES in self.texts:
            said.append("It holds the reader's scores, so what was read needs no model there.")
        elif yardstick.kind == "reader":
            said.append(f"The other computer needs the same reader, “{yardstick.name}”.")
        if yardstick.kind == "general":
            said.append(f"The other computer needs the same encoder, “{yardstick.name}”.")
        return " ".join(filter(None, [*said, self._on_texts(), self._on_their_lack()]))

    @property
    def _has_corpus(self) -> bool:
        return any(member.startswith(CORPUS) for member in self.texts)

    def _on_texts(self) -> str:
        if not self.texts:
            return ""
        which = "every group that was trained with them"
        if self._has_corpus and (corpus := self._corpus()):
            columns = f" ({some(corpus.columns)})" * bool(corpus.columns)
            which = (
                f"the whole corpus, with all its columns{columns}, its files' names, and the "
                "speakers and rows that you left out"
            )
        if replicates := sum(member.endswith(".npy") for member in self.texts):
            which += f", and {counted(replicates, 'retrained replicate')}"
        return f"It also holds the full texts of {which}. Whoever gets it can read the texts."

    def _on_their_lack(self) -> str:
        has_models = MODELS[0] in self.models or MODELS[1] in self.models
        if self.study.texts and not self._has_corpus:
            return "It has no texts, and gives the same numbers once they are opened there." + (
                " Until then it gives only the paper's test." * has_models
            )
        if has_models and not self.texts:
            return (
                "There are no texts in it: the test gives the same numbers, but the checks that "
                "retrain cannot be run or weigh on the verdict, and there are no passages."
            )
        return ""

    def write(self) -> bytes:
        files = {STUDY: File.of(STUDY, write_study(self.study))}
        if self.codings:
            files[CODES] = File.of(CODES, write_codings(self.codings))
        files |= {member: File.at(path) for member, path in (self.models | self.texts).items()}
        if self.disclosure:
            outgoing = partial(
                self.disclosure.model, study=self.project.study, texts=self._corpus()
            )
            for member, path in self.models.items():
                write_archive(outgoing(load_model(path)), stream := io.BytesIO())
                files[member] = File.of(member, stream.getvalue())
        checksums = {}
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for member, file in files.items():
                with file.open() as source, archive.open(_info(member), "w") as target:
                    checksums[member] = copy_summing(source, target)
            manifest = Manifest(FORMAT, VERSION, self.name, checksums)
            archive.writestr(_info(MANIFEST), json.dumps(asdict(manifest), indent=1))
            about = f"This zip is a SWEAT project. Open it whole, without unpacking it.\n{self}\n"
            archive.writestr(_info("README.txt"), about)
        return packed.getvalue()


def _portable(study: Study, workspace: Workspace) -> Study:
    """Drop from a study on stored texts its paths, and any models that were deleted."""
    if not (study.texts and has_texts(study, workspace)):
        return study
    models = () if problems(study, workspace) else study.models
    return replace(study, models=models, texts=replace(study.texts, reading=""))


def _without_models(study: Study) -> Study:
    """Detach a study from the user's models.

    Its texts can train its two again, and any other is named by its checksum alone.
    """

    def absent(model: ModelRef) -> ModelRef:
        return ModelRef(model.name, _BY_SUM, model.checksum) if is_own(model) else model

    study = replace(study, models=() if study.texts else tuple(map(absent, study.models)))
    if (yardstick := models_of(study).get(YARDSTICK)) and is_own(yardstick):
        return study.with_method(yardstick=replace(study.method.yardstick, source=_BY_SUM))
    return study


def _files_in(folder: Path, prefix: str) -> dict[str, Path]:
    named = {f"{prefix}/{p.relative_to(folder).as_posix()}": p for p in sorted(folder.rglob("*"))}
    return {member: path for member, path in named.items() if MEMBER.fullmatch(member)}


def _info(member: str) -> zipfile.ZipInfo:
    info = zipfile.ZipInfo(member)
    info.external_attr = 0o644 << 16
    if member.endswith(".txt"):
        info.compress_type = zipfile.ZIP_DEFLATED
    return info
