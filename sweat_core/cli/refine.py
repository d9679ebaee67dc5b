"""Define ``sweat refine``, which filters a lexicon as the paper does."""

import argparse
from collections import Counter
from typing import cast

from sweat_core.api.paper import Why
from sweat_core.api.refinement import UnalignedError, load_lexicon, refine
from sweat_core.bundled.lexicons import BUILT_IN
from sweat_core.cli.common import (
    Commands,
    add_model_arguments,
    as_json,
    open_models,
    print_json,
    print_notes,
)
from sweat_core.cli.disclosing import add_disclosure_arguments, disclosure_of, outgoing
from sweat_core.errors import SweatError
from sweat_core.models.pair import Pair


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("refine", help="keep a lexicon's common and stable words")
    add_model_arguments(parser)
    parser.add_argument(
        "--lexicon",
        required=True,
        action="append",
        metavar="FILE_OR_NAME",
        help=f"twice, if each pole has a file; built in: {', '.join(BUILT_IN)}",
    )
    parser.add_argument("--min-zipf", type=float, default=5.0, help="default: %(default)s")
    parser.add_argument("--no-stability", action="store_true", help="filter by frequency alone")
    parser.add_argument("--language", default="en", help="for models without counts (default: en)")
    file = parser.add_argument_group("where a lexicon file is ambiguous")
    file.add_argument("--word-column", metavar="NAME_OR_NUMBER")
    file.add_argument("--valence-column", metavar="NAME_OR_NUMBER")
    file.add_argument("--neutral", type=float, help="the scale's midpoint, such as 5 on 1 to 9")
    file.add_argument("--margin", type=float, default=0, help="leave out valences nearer neutral")
    file.add_argument(
        "--missing", nargs="*", type=float, metavar="CODE", help="numbers that mean “not rated”"
    )
    file.add_argument(
        "--labels",
        nargs=2,
        action="append",
        metavar=("A", "B"),
        help="a label or category for each pole; repeat it to add more",
    )
    file.add_argument("--sheet", metavar="NAME")
    file.add_argument("--encoding", metavar="NAME")
    add_disclosure_arguments(parser, columns=False)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    lexicon = load_lexicon(
        options.lexicon if options.lexicon[1:] else options.lexicon[0],
        word_column=options.word_column,
        valence_column=options.valence_column,
        neutral=options.neutral,
        margin=options.margin,
        missing=options.missing,
        labels=options.labels and tuple(zip(*options.labels, strict=True)),
        sheet=options.sheet,
        encoding=options.encoding,
    )
    models, names = open_models(options)
    try:
        refined = refine(
            *models,
            lexicon,
            min_zipf=options.min_zipf,
            stability=not options.no_stability,
            align=options.align,
            language=options.language,
            names=names,
        )
    except UnalignedError as error:
        can_align = Pair(*models).same_dimensions and not options.align
        raise SweatError(f"{error} Add {'--align or ' * can_align}--no-stability.") from error
    print_notes(lexicon.notes)
    if options.json:
        print_json(outgoing(as_json(refined), disclosure_of(options)))
        return
    for pole, words in zip(lexicon.poles, (refined.pole_a, refined.pole_b), strict=True):
        print(f"{pole.name} ({len(words)}): {', '.join(words)}")
    statuses = Counter(cast(Why, one.reason).status for one in refined.dropped)
    if statuses:
        tally = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        print(f"dropped: {tally} (--json lists each)")
    for warning in refined.warnings:
        print(f"warning: {warning}")
