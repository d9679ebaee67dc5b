"""``sweat test``"""

import argparse

from sweat_core import prose
from sweat_core.analysis import Finding, analyse
from sweat_core.api import Result
from sweat_core.cli.common import Commands, add_study_arguments, as_json, open_study, print_json


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("test", help="test a topic, with the words as given")
    add_study_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    [finding] = analyse(*open_study(options))
    result = Result._of(finding)
    if options.json:
        print_json(as_json(result))
    else:
        print_finding(finding)


def print_finding(finding: Finding) -> None:
    result = Result._of(finding)
    print(*prose.verdict(finding), "", sep="\n")
    for label, value in prose.table_row(finding).items():
        print(f"{label:<14}{value}")
    for screened in finding.sets:
        print(
            f"{screened.wordset.name} ({len(screened.kept)}): {prose.listing(screened.words, 50)}"
        )
        typed = prose.reasons(
            screened._replace(candidates=screened.own), finding.pair, finding.study.names
        )
        for candidate, why in typed:
            if not candidate.kept:
                print(f"  dropped {candidate.word}: {why}")
    for warning in result.warnings:
        print(f"warning: {warning}")
