"""Define ``sweat run``, which replays a study file or a project's zip."""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from sweat_core.api.paper import Result
from sweat_core.cli.coding import add_coding_arguments, coding_of, codings_of
from sweat_core.cli.common import Commands, as_json, open_model, print_json
from sweat_core.cli.compare import print_comparison
from sweat_core.cli.disclosing import add_disclosure_arguments, disclosure_of, outgoing
from sweat_core.cli.output import check_outputs, write_export
from sweat_core.cli.paper_test import print_finding
from sweat_core.cli.progress import with_progress
from sweat_core.cli.texts import read_again
from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding
from sweat_core.passages.coding.codes import NO_CODES, Codings
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.reporting.finding import Finding
from sweat_core.run import GivenModels, GivenTexts, model_paths, open_passages, run_study
from sweat_core.storing import write_file
from sweat_core.study.files import read_study
from sweat_core.study.value import ModelRef, Study
from sweat_core.study.withholding import files_named, with_files_found, with_values
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.intake import has_texts, open_texts
from sweat_core.workspace.run_models import with_run_models
from sweat_core.workspace.sources import files_of, open_ref, original_of, verified
from sweat_core.workspace.tasks import with_trained_models
from sweat_core.workspace.unpacking import is_zip, unpacked
from sweat_core.yardsticks.vectors import from_model


class Place(NamedTuple):
    model: Path | None = None  # None for a demo or a stored model
    counts: Path | None = None


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("run", help="replay a saved study, or a project's zip")
    parser.add_argument("study", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument("--report", type=Path, metavar="FILE", help="write a .docx or .html report")
    parser.add_argument("--appendix", action="store_true", help="add every detail to the report")
    parser.add_argument("--export", type=Path, metavar="FOLDER", help="write CSV, XLSX and LaTeX")
    moved = parser.add_argument_group("where files have moved to, in the study's order")
    moved.add_argument("--models", nargs=2, type=Path, metavar=("MODEL1", "MODEL2"))
    moved.add_argument("--counts", nargs=2, type=Path, metavar=("FILE1", "FILE2"))
    moved.add_argument("--corpora", nargs="+", type=Path, metavar="CORPUS")
    add_coding_arguments(parser)
    add_disclosure_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.report:
        from sweat_core.publishing.report import report_format

        report_format(options.report.name)  # to refuse it before any work
    elif options.appendix:
        raise SweatError("--appendix is a part of the report. Add --report FILE.docx.")
    file = File.at(options.study)
    if not is_zip(file):
        _replay(read_study(file), Workspace(home()), options)
        return
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        workspace = Workspace(Path(folder))
        with unpacked(file, workspace) as project:
            study = project.study
            if not (workspace.entries() or workspace.corpora()):  # they may be on this computer
                study = with_trained_models(study, workspace := Workspace(home()))
            _replay(study, workspace, options, project.brought)


def _replay(
    study: Study, workspace: Workspace, options: argparse.Namespace, codings: Codings = NO_CODES
) -> None:
    """Run a study by passages or, if it has only its models at hand, by the paper's test."""
    check_outputs(options, _inputs(study, options.study.resolve().parent))
    store = workspace if has_texts(study, workspace) else Workspace(home())  # a zip may lack them
    if study.texts and (study.texts.reading or has_texts(study, store) or not study.models):
        _replay_passages(study, store, workspace, options, codings)
    elif any(coding_of(options)):
        raise SweatError("A coded sample needs texts, and this study has only models.")
    else:
        _replay_paper(study, workspace, options)


def _inputs(study: Study, folder: Path) -> Iterator[Path]:
    """Yield all that a replay may read beyond its arguments."""
    yield from files_named(with_files_found(study, folder), folder)
    for model in (*study.models, _yardstick_model(study)):
        yield from (folder / path for path in files_of(model))
        yield from filter(None, [original_of(model, Workspace(home()))])
    yield from (home() / name for name in ("corpora", "models", "projects"))


def _yardstick_model(study: Study) -> ModelRef:
    return study.method.yardstick.model or ModelRef(study.method.yardstick.name)


def _replay_passages(
    study: Study,
    store: Workspace,
    workspace: Workspace,
    options: argparse.Namespace,
    codings: Codings,
) -> None:
    folder, wanted = options.study.resolve().parent, study.texts
    assert wanted
    if wanted.reading:
        texts, study = read_again(study, folder, options.corpora)
    else:
        texts = open_texts(wanted, store)
    study, model = with_values(study, texts), _yardstick_model(study)
    disclosure = disclosure_of(options, texts.columns)
    given = GivenTexts(texts)
    if files := [folder / path for path in files_of(model)]:
        vectors = _model(model, Place(*files), workspace)
        given = GivenTexts(texts, from_model(texts.prepared, vectors, model.name))
    passages = open_passages(study, workspace, given, with_progress)
    codings, given = (
        codings_of(options, passages, study, codings),
        GivenTexts(texts, passages.yardstick),
    )
    findings = run_study(study, workspace, given, with_progress, codings=codings)
    _publish(findings, disclosure, workspace, options)
    print_comparison(findings, disclosure, in_json=options.json)


def _replay_paper(study: Study, workspace: Workspace, options: argparse.Namespace) -> None:
    disclosure, places = disclosure_of(options), [_place(study, side, options) for side in (0, 1)]
    pair = Pair.of(*_models(study, places, workspace), align=study.align)
    located = zip(places, model_paths(study, workspace), strict=True)
    paths = [place.model or stored for place, stored in located]
    findings = run_study(study, workspace, GivenModels(pair, paths))
    if not any(finding.statistics for finding in findings):
        raise SweatError(str(findings[0].untested))
    _publish(findings, disclosure, workspace, options)
    if options.json:
        entries = map(_as_json, disclosure.findings(findings))
        print_json({"results": [outgoing(entry, disclosure, study) for entry in entries]})
        return
    for position, finding in enumerate(findings):
        if position:
            print()
        if finding.statistics:
            print_finding(finding)
        else:
            print(*(finding.headline, finding.explanation), sep="\n")


def _place(study: Study, side: int, options: argparse.Namespace) -> Place:
    wanted, folder = study.models[side], options.study.resolve().parent
    place = Place(*(folder / path for path in files_of(wanted)))
    return Place(
        options.models[side] if options.models else place.model,
        options.counts[side] if options.counts else place.counts,
    )


def _models(study: Study, places: list[Place], workspace: Workspace) -> tuple[Embedding, Embedding]:
    models, problems = [], []
    for wanted, place in zip(study.models, places, strict=True):
        try:
            models.append(_model(wanted, place, workspace))
        except SweatError as error:
            problems.append(str(error))
    if problems:
        first, second = study.names
        raise SweatError(
            f"{' '.join(problems)} To say where files are, give --models, and --counts if they had "
            f"any: first for “{first}”, then for “{second}”."
        )
    return models[0], models[1]


def _model(wanted: ModelRef, place: Place, workspace: Workspace) -> Embedding:
    if place.model is None:
        return open_ref(wanted, workspace)
    for needed in filter(None, place):
        if not needed.exists():
            raise SweatError(f"“{needed}”, which the model “{wanted.name}” needs, is missing.")
    return verified(open_model(place.model, place.counts), wanted)


def _publish(
    findings: Sequence[Finding],
    disclosure: Disclosure,
    workspace: Workspace,
    options: argparse.Namespace,
) -> None:
    if options.report or options.export:
        findings = with_run_models(findings, workspace)
    # Plotly and openpyxl are slow to import, so they wait until they are needed.
    if options.export:
        from sweat_core.publishing.exports import exports_of

        exports = exports_of(findings, disclosure).items()
        files = ((name, export.write(findings, disclosure)) for name, export in exports)
        write_export(options.export, files)
    if options.report:
        from sweat_core.publishing.report import report_file

        content = report_file(options.report.name, findings, disclosure, appendix=options.appendix)
        write_file(options.report, content)


def _as_json(finding: PaperFinding) -> dict[str, Any]:
    """Return a finding as JSON. A topic that was not tested has its reason and no numbers."""
    if finding.statistics:
        return as_json(Result._of(finding))
    blank = dict.fromkeys(field.name for field in fields(Result) if field.name[0] != "_")
    return blank | {
        "name": finding.name,
        "verdict": finding.verdict,
        "doubts": [doubt.code for doubt in finding.doubts],
        "warnings": [str(finding.untested)],
    }
