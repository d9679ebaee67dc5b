"""Define ``sweat train``, which trains a model for each group of texts."""

import argparse
from collections.abc import Iterator
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path

from sweat_core.cli.common import Commands, print_notes
from sweat_core.cli.progress import progress_bar
from sweat_core.cli.reading import add_reading_arguments, print_language, text_files
from sweat_core.corpus.headings import SPEAKER
from sweat_core.corpus.sampling import Sample
from sweat_core.corpus.summary import summarize
from sweat_core.corpus.texts import Texts, gather
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.passages.sources import by_found_source
from sweat_core.training.runs import train_run
from sweat_core.training.settings import LIMITS, TrainingSettings
from sweat_core.wording import counted, some, veiled

_UNEVEN = 1.25  # times the smallest group's tokens


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("train", help="train aligned models from texts")
    add_reading_arguments(parser)
    parser.add_argument("--out", required=True, type=Path, metavar="DIR", help="for the models")
    settings = parser.add_argument_group("settings")
    for name, default in asdict(TrainingSettings()).items():
        flag, kind = f"--{name.replace('_', '-')}", type(LIMITS[name][0])
        shown = f"default: {'5 to 100, by the size of the texts' if default is None else default}"
        settings.add_argument(flag, type=kind, default=default, metavar="N", help=shown)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    names = asdict(TrainingSettings())
    settings = TrainingSettings(**{name: getattr(options, name) for name in names})
    files = text_files(options)
    source, selection = files.open()
    options.out.mkdir(parents=True, exist_ok=True)
    if not source.is_table and (turns := _turns(source, selection, options.language)):
        selection = replace(selection, skipped_speakers=files.skipped_speakers(turns))
    # With a usual name, a huge dump's other columns need not be held in memory.
    finds_source = options.cluster_column is None and not selection.cluster
    with progress_bar("Reading") as report:
        source = source.reporting(report)
        selection = replace(selection, all_columns=finds_source and source.is_table)
        documents = source.documents(selection)
        texts = gather(
            documents,
            source.notes,
            scratch=options.out,
            language=options.language,
            keeps_groups=True,
        )
    prepared = replace(texts.prepared, clustered_by=selection.cluster or "")
    if finds_source and (prepared := by_found_source(texts)).clustered_by:
        print_notes([f"Taking “{prepared.clustered_by}” as the cluster column."])
    if not options.language:
        print_language(prepared.language)
    remembered = replace(prepared, notes=tuple(map(veiled, prepared.notes)))  # by the models
    sample = Sample(remembered, options.drop_repeats, options.equal_sizes, settings.seed)
    summary = summarize(sample, settings.min_count)
    print_notes([*prepared.notes, *summary.notes, *_advice(sample)])
    with progress_bar("Training") as report:
        trained = train_run(sample, options.out, settings, progress=report)
    if trained.replaced.exists():
        print_notes([f"The earlier models of the same names are now in {trained.replaced}."])
    if others := sorted(set(options.out.glob("*.npz")).difference(trained.model_paths.values())):
        print_notes(
            [
                f"“{options.out}” now mixes runs: {some([path.name for path in others])} came from "
                "another, and cannot be checked against these. Give each run its own --out."
            ]
        )
    for group in summary.groups:
        print(
            f"{trained.model_paths[group.name]}: {counted(group.documents, 'document')}, "
            f"{counted(group.tokens, 'token')}, {counted(group.vocabulary, 'word')}"
        )
    print(f"{counted(summary.shared, 'word')} in every model")


def _turns(source: Source, selection: Selection, language: str | None) -> Texts | None:
    """Return the documents that have a speaker, if any do."""
    with progress_bar("Finding the speakers") as report:
        documents = source.reporting(report).documents(replace(selection, all_columns=True))
        turns = (one for one in documents if SPEAKER in (one.cells or ()))
        first = next(turns, None)
        return gather(chain([first], turns), language=language) if first else None


def _advice(sample: Sample) -> Iterator[str]:
    records = sample.records.values()
    if any(record.repeats for record in records):
        yield "Add --drop-repeats to count identical texts once."
    sizes = [record.tokens for record in records]
    if sizes and max(sizes) > _UNEVEN * min(sizes) and not sample.equal_sizes:
        yield "Add --equal-sizes to sample the larger groups down to the smallest."
