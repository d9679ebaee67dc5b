"""Define the flags that draw a sample to code, and read the codes back."""

import argparse
from pathlib import Path

from sweat_core.api.coding import Coding
from sweat_core.cli.common import print_notes
from sweat_core.formats.files import File
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.basis import Passages
from sweat_core.passages.coding import prose
from sweat_core.passages.coding.codes import NO_CODES, Codings
from sweat_core.passages.coding.sample import SIZE
from sweat_core.study.value import Study


def add_coding_arguments(parser: argparse.ArgumentParser) -> None:
    coding = parser.add_argument_group("a coded sample", "puts the verdict on your own judgement")
    coding.add_argument(
        "--draw-sample", type=Path, metavar="FILE.csv", help="write passages for you to code"
    )
    coding.add_argument(
        "--sample-size", type=int, metavar="N", help=f"mentions a topic (default: {SIZE})"
    )
    for flag, whose in ("--codes", "person"), ("--model-codes", "model"):
        coding.add_argument(
            flag,
            nargs="+",
            action="extend",
            default=[],
            type=Path,
            metavar="FILE",
            help=f"the filled sheet of each {whose}",
        )


def coding_of(options: argparse.Namespace) -> Coding:
    people, models = ([*map(File.at, paths)] for paths in (options.codes, options.model_codes))
    return Coding(people, models, options.sample_size, options.draw_sample)


def codings_of(
    options: argparse.Namespace, passages: Passages, study: Study, stored: Codings = NO_CODES
) -> Codings:
    """Read and draw the sheets that the flags name, and return all the codes."""
    codings, notes = coding_of(options).apply(passages, study, stored)
    print_notes(notes)
    return codings


def print_coded(finding: PassageFinding) -> None:
    if coded := finding.coded:
        print(f"  {prose.progress(coded)} {prose.precision(coded)}".rstrip())
        print(f"  {prose.agreement(coded)}\n  {prose.reliability(coded)}")
