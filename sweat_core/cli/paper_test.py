"""Define ``sweat test``, which runs the paper's test on two models."""

import argparse
from dataclasses import replace
from pathlib import Path

from sweat_core.api.paper import Result
from sweat_core.cli.common import (
    Commands,
    add_study_arguments,
    as_json,
    open_model_study,
    print_json,
    print_notes,
)
from sweat_core.cli.disclosing import add_disclosure_arguments, disclosure_of, outgoing
from sweat_core.paper.analysis import PaperFinding
from sweat_core.paper.prose import reasons
from sweat_core.reporting.word_status import matches
from sweat_core.run import GivenModels, run_study
from sweat_core.storing import write_file
from sweat_core.study.files import write_study
from sweat_core.wording import listing
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.sources import relative_to


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("test", help="test a topic, with the words as given")
    add_study_arguments(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="write a study, for `sweat run`")
    add_disclosure_arguments(parser, columns=False)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    pair, study = open_model_study(options)
    given = GivenModels(pair, (options.model1, options.model2))
    [finding] = run_study(study, Workspace(home()), given)
    result = Result._of(finding)
    print_notes(note for one in finding.sets for note in matches(finding, one))
    if options.save:
        study = relative_to(finding.study, options.save.parent)
        write_file(options.save, write_study(study))
    if options.json:
        print_json(outgoing(as_json(result), disclosure_of(options), finding.study))
    else:
        print_finding(finding)


def print_finding(finding: PaperFinding) -> None:
    print(*(finding.headline, finding.explanation), "", sep="\n")
    for label, value in finding.row().items():
        print(f"{label:<14}{value}")
    for screened in finding.sets:
        print(f"{screened.wordset.name} ({len(screened.kept)}): {listing(screened.words, 50)}")
        typed = reasons(
            replace(screened, candidates=screened.own), finding.pair, finding.study.names
        )
        for candidate, why in typed:
            if not candidate.kept:
                print(f"  dropped {candidate.word}: {why}")
    for warning in finding.notes:
        print(f"warning: {warning}")
