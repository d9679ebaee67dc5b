"""Define the arguments and output that several commands share."""

import argparse
import json
import math
import sys
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeAlias, get_args

from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.formats.models.loading import load_model
from sweat_core.formats.words.wordlists import read_words
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.stats.permutation import Alternative
from sweat_core.stats.verdict import ALPHA
from sweat_core.study.value import ModelRef, Study, distinct, title_of
from sweat_core.words.refinement import NO_FILTERS
from sweat_core.words.terms import is_phrase_of
from sweat_core.words.wordsets import Wordset

Commands: TypeAlias = "argparse._SubParsersAction[Any]"


def add_model_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model1", type=Path, metavar="MODEL1")
    parser.add_argument("model2", type=Path, metavar="MODEL2")
    parser.add_argument(
        "--counts", nargs=2, type=Path, metavar=("FILE1", "FILE2"), help="`word count` files"
    )
    parser.add_argument(
        "--align", action="store_true", help="rotate MODEL1 onto MODEL2; no score changes"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def add_study_arguments(parser: argparse.ArgumentParser) -> None:
    add_model_arguments(parser)
    for flag in "--topic", "--pole-a", "--pole-b":
        parser.add_argument(flag, required=True, type=Path, metavar="FILE", help="a word list")
    parser.add_argument("--alpha", type=float, default=ALPHA, help="default: %(default)s")
    parser.add_argument(
        "--alternative",
        choices=get_args(Alternative),
        default="two-sided",
        help="greater: the topic is nearer to pole A in MODEL1 (default: %(default)s)",
    )
    parser.add_argument("--seed", type=int, default=0, help="for whatever is sampled")


def open_models(options: argparse.Namespace) -> tuple[tuple[Embedding, Embedding], tuple[str, str]]:
    """Open the two models, and give each a name."""
    first, second = (open_model(path, counts) for path, counts in _files(options))
    return (first, second), distinct(title_of(options.model1.name), title_of(options.model2.name))


def open_model(path: Path, counts: Path | None) -> Embedding:
    model = load_model(path, counts=counts)
    print_notes(f"{path.name}: {note}" for note in model.notes)
    return model


def _files(options: argparse.Namespace) -> list[tuple[Path, Path | None]]:
    return list(zip((options.model1, options.model2), options.counts or (None, None), strict=True))


def open_model_study(options: argparse.Namespace) -> tuple[Pair, Study]:
    """Open the models, with a study of the words as they were given, unfiltered."""
    topic = File.at(options.topic)
    topics, poles = (open_words(title_of(topic.name), topic),), open_poles(options)
    models, names = open_models(options)
    first, second = (
        ModelRef(name, f"file:{path}", model.checksum, str(counts or ""))
        for name, model, (path, counts) in zip(names, models, _files(options), strict=True)
    )
    study = Study(
        models=(first, second),
        topics=topics,
        poles=poles,
        filters=NO_FILTERS,
        align=options.align,
        alpha=options.alpha,
        alternative=options.alternative,
        seed=options.seed,
    )
    return Pair.of(*models, align=study.align), study


def open_poles(
    options: argparse.Namespace, prepared: Prepared | None = None
) -> tuple[Wordset, Wordset]:
    if not (options.pole_a and options.pole_b):
        raise SweatError("Give both --pole-a and --pole-b, or neither for good and bad.")
    a, b = File.at(options.pole_a), File.at(options.pole_b)
    name_a, name_b = distinct(title_of(a.name), title_of(b.name))
    return open_words(name_a, a, prepared), open_words(name_b, b, prepared)


def open_words(name: str, file: File, prepared: Prepared | None = None) -> Wordset:
    """Read a file of words. The texts, if given, tell whether a lone line is a phrase or a list."""
    read = read_words(file).whole_if(lambda line: bool(prepared and is_phrase_of(prepared, line)))
    print_notes(f"{file.name}: {note}" for note in read.notes)
    return Wordset(name, read.words)


def print_notes(notes: Iterable[str]) -> None:
    """Print notes to stderr, so that stdout stays valid JSON."""
    for note in notes:
        print(f"note: {note}", file=sys.stderr)


def as_json(result: Any) -> dict[str, Any]:
    """Return a result's public fields as values that JSON can hold."""
    return {f.name: _plain(getattr(result, f.name)) for f in fields(result) if f.name[0] != "_"}


def _plain(value: Any) -> Any:
    if value == math.inf:  # which JSON cannot hold
        return None
    if hasattr(value, "_asdict"):
        return {name: _plain(part) for name, part in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False))
