"""Define ``sweat discover``, which searches for the words on which groups differ."""

import argparse

from sweat_core.api.searching import search_result
from sweat_core.cli.common import Commands, as_json, print_json, print_notes
from sweat_core.cli.disclosing import add_disclosure_arguments, disclosure_of, outgoing
from sweat_core.cli.texts import add_text_arguments, open_text_study
from sweat_core.errors import SweatError
from sweat_core.passages.discovery import discover
from sweat_core.passages.reporting.finds import (
    find_tone,
    one_sided_line,
    one_sided_reading,
    search_reading,
    search_verdict,
    term_cluster_line,
)
from sweat_core.passages.reporting.prose import TONE
from sweat_core.stats.verdict import ALPHA
from sweat_core.wording import listing


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("discover", help="find the words on which groups of texts differ")
    add_text_arguments(parser)
    for flag in "--trend", "--topic":  # so that `run` can explain
        parser.add_argument(flag, help=argparse.SUPPRESS)
    add_disclosure_arguments(parser, quotes=False)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    if options.trend or options.topic:
        raise SweatError(
            "A search compares groups on all their words, and takes no topic or trend. Leave out "
            "--topic and --trend, or give them to “sweat compare”."
        )
    passages, study = open_text_study(options, [])
    disclosure = disclosure_of(options, passages.texts.columns)
    discovery = discover(passages, study)
    result = search_result(discovery)
    if options.alpha != ALPHA:
        print_notes(["A search holds the false discovery rate at 5%, so --alpha changes nothing."])
    if dropped := [f"{one.word} ({one.reason})" for one in result.dropped]:
        print_notes([f"Dropped from the poles: {listing(dropped, 20)}."])
    if options.json:
        print_notes(result.warnings)
        print_json(outgoing(as_json(result), disclosure, study, passages))
        return
    verdict = search_verdict(discovery)
    print(f"Yardstick: {discovery.passages.yardstick.description}. {TONE}")
    print(verdict, search_reading(discovery))
    for find in discovery.finds:
        print(f"  {find_tone(discovery, find)}")
    for cluster in discovery.term_clusters:
        if cluster[1:]:
            print(f"Related: {term_cluster_line(discovery, cluster)}")
    if discovery.one_sided:
        print(f"Words that one group alone uses. {one_sided_reading(discovery)}")
    for word in discovery.one_sided:
        print(f"  {one_sided_line(discovery, word)}")
    for warning in result.warnings:
        if warning != verdict:
            print(f"warning: {warning}")
