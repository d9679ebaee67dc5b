"""Define ``sweat check``, which runs the paper's test with its robustness checks."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from sweat_core.api.paper import Result
from sweat_core.cli.common import (
    Commands,
    add_study_arguments,
    open_model_study,
    print_json,
    print_notes,
)
from sweat_core.cli.progress import progress_bar
from sweat_core.errors import SweatError
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import analyse


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("check", help="ask whether a topic's result can be trusted")
    add_study_arguments(parser)
    parser.add_argument(
        "--replicates",
        type=int,
        metavar="R",
        help="how often to retrain models from `sweat train`; 0 for never (default: 39)",
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    # Plotly and joblib are slow to import, and other commands need neither.
    from sweat_core.paper.checks.replicates import DEFAULT_REPLICATES, check_count
    from sweat_core.paper.checks.running import run_checks, with_shuffles
    from sweat_core.paper.checks.shuffled import shuffles_needed

    count = DEFAULT_REPLICATES if options.replicates is None else options.replicates
    if count:
        check_count(count)
    [finding] = analyse(*open_model_study(options))
    result, paths = Result._of(finding), (options.model1, options.model2)
    print_notes(f"dropped {dropped.word}: {dropped.reason}" for dropped in result.dropped)
    if count:
        _retrain(finding.pair, paths, count)
    [finding] = with_shuffles([finding], paths, most=count)
    print_notes(map(str, finding.warnings))
    if finding.shuffles and count < (needed := shuffles_needed(options.alpha)):
        print_notes([f"For the shuffles to reach {options.alpha:g}, give --replicates {needed}."])
    checks = run_checks(finding, paths, most=count)
    if options.json:
        print_notes(f"{check.key}: {check.answer}" for check in checks if not check.was_run)
        print_json({check.key: check.numbers for check in checks})
    else:
        print(finding.brief)
        for check in checks:
            print(f"\n{check.question}\n  {check.answer}")


def _retrain(pair: Pair, paths: Sequence[Path], count: int) -> None:
    from sweat_core.paper.checks.replicates import Replicates

    try:
        replicates = Replicates.of(pair, paths)
    except SweatError:
        return  # the two checks give the reason as their answer
    if (cost := replicates.cost(count)).trainings:
        print_notes([f"Retraining takes {cost}. If you stop it, it resumes next time."])
        with progress_bar("Retraining") as report:
            replicates.train(count, report)
