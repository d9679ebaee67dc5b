"""Define ``sweat compare``, which runs the test by passages on files of texts."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from sweat_core.api.topic_result import TopicResult, results_of
from sweat_core.cli.coding import add_coding_arguments, codings_of, print_coded
from sweat_core.cli.common import Commands, as_json, print_json, print_notes
from sweat_core.cli.disclosing import add_disclosure_arguments, disclosure_of, outgoing
from sweat_core.cli.progress import with_progress
from sweat_core.cli.texts import add_text_arguments, as_saved, open_text_study
from sweat_core.formats.files import File
from sweat_core.passages.all_groups import compare_groups
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.over_time import timeline
from sweat_core.passages.overall_test import across_groups
from sweat_core.passages.reading import SAMPLE
from sweat_core.passages.reporting.how_often import how_often, how_often_in_time
from sweat_core.passages.reporting.prose import disagreement
from sweat_core.passages.reporting.reader_prose import (
    LICENCE,
    shares_of,
    what_was_asked,
    what_was_read,
)
from sweat_core.passages.reporting.trend_prose import slope_rows, trend_allowed_for, trend_verdict
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.reporting.side_by_side import all_groups_verdict
from sweat_core.reporting.verdicts import with_interval
from sweat_core.reporting.word_status import matches
from sweat_core.run import GivenTexts, run_study
from sweat_core.stats.permutation import Alternative
from sweat_core.storing import write_file
from sweat_core.study.files import write_study
from sweat_core.wording import counted, listing, p_equals, quoted
from sweat_core.workspace.folder import Workspace, home
from sweat_core.yardsticks.statements import Framing


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("compare", help="test topics in groups of texts, with no training")
    add_text_arguments(parser)
    parser.add_argument(
        "--topic", required=True, action="append", type=Path, metavar="FILE", help="may be repeated"
    )
    parser.add_argument(
        "--alternative",
        choices=get_args(Alternative),
        default="two-sided",
        help="greater: the first of two groups is nearer to pole A (default: %(default)s)",
    )
    parser.add_argument("--trend", metavar="COLUMN", help="of years or dates; needs no groups")
    reader = parser.add_argument_group("with --yardstick reader", LICENCE)
    reader.add_argument(
        "--framing",
        choices=get_args(Framing),
        default="feeling",
        help="is the text positive about the topic, or its author in favor? (default: %(default)s)",
    )
    reader.add_argument(
        "--statements", nargs=2, metavar=("A", "B"), help="your own; {topic} is a topic's name"
    )
    reader.add_argument("--read-all", action="store_true", help=f"not a sample of about {SAMPLE}")
    add_coding_arguments(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="write a study, for `sweat run`")
    add_disclosure_arguments(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    passages, study = open_text_study(
        options,
        list(map(File.at, options.topic)),
        needs_groups=not options.trend,
        alternative=options.alternative,
        trend=options.trend,
        framing=options.framing,
        statements=options.statements,
        read_all=options.read_all,
    )
    disclosure = disclosure_of(options, passages.texts.columns)
    given = GivenTexts(passages.texts, passages.yardstick)
    codings = codings_of(options, passages, study)
    findings = run_study(study, Workspace(home()), given, with_progress, codings=codings)
    if options.save:
        folder = options.save.parent.resolve()
        saved = disclosure.study(as_saved(study, options, folder), passages.texts, folder)
        write_file(options.save, write_study(saved))
        print_notes(["A study file holds no codes. Give them to `sweat run` too."] * bool(codings))
    print_comparison(findings, disclosure, in_json=options.json)


def print_comparison(
    findings: Sequence[PassageFinding], disclosure: Disclosure, *, in_json: bool
) -> None:
    """Print the findings as text or JSON. Only JSON, which is passed on, obeys ``disclosure``."""
    findings = disclosure.findings(findings) if in_json else findings
    first, results = findings[0], results_of(findings)
    for screened in *(finding.topic for finding in findings), first.pole_a, first.pole_b:
        owner = next(finding for finding in findings if screened in finding.sets)
        whose = f"In {quoted(owner.study.names)}: " * (len(owner.design.names) > 2)
        print_notes(whose + sentence for sentence in matches(owner, screened))
    shared = [*first.passages.prepared.notes, *first.design.notes]
    print_notes(shared)
    if in_json:
        entries = [outgoing(_entry(r), disclosure, first.study, first.passages) for r in results]
        print_json({"yardstick": results[0].yardstick, "results": entries})
        return
    print(f"Yardstick: {first.passages.yardstick.description}. {first.uncorrected.scale}")
    for finding, result in zip(findings, results, strict=True):
        print()
        _print_result(finding, result)
        for warning in result.warnings:
            if warning not in (*shared, finding.explanation):
                print(f"warning: {warning}")


def _entry(result: TopicResult) -> dict[str, Any]:
    """Return a result as JSON without the parts that do not apply, such as pairs of two groups."""
    unwanted = {
        "yardstick",
        *["pairs"] * (len(result.groups) <= 2),
        *["trend"] * (not result.trend),
        *["coded"] * (not result.coded),
        *["reader"] * (not result.reader),
    }
    return {key: value for key, value in as_json(result).items() if key not in unwanted}


def _print_result(finding: PassageFinding, result: TopicResult) -> None:
    alpha = finding.study.alpha
    if result.pairs:
        print(
            *all_groups_verdict(all_groups := compare_groups(across_groups([finding])[0])), sep="\n"
        )
        _say(all_groups.allowed_for)
    elif len(result.groups) > 1 or not result.trend:
        print(*(finding.headline, finding.explanation), sep="\n")
    if result.trend and result.trend.slope is not None:
        print(*trend_verdict(line := timeline(finding)), sep="\n")
        _say(trend_allowed_for(line))
        _say(how_often_in_time(line))
        for row in slope_rows(line)[:1]:
            print("  " + "; ".join(f"{name}: {cell}" for name, cell in list(row.items())[1:]))
    elif result.trend:
        print(f"The trend of “{result.name}” was not tested")
    if finding.measured and (asked := what_was_asked(finding)):
        print(f"  {what_was_read(finding)} {asked}")
    for at, group in enumerate(finding.groups):
        tone = f"{finding.scale.measure} {with_interval(group.tone)}, " if group.tone else ""
        uses = f"{counted(group.mentions, 'mention')} in {counted(group.documents, 'document')}"
        print("; ".join(filter(None, [f"  {group.name}: {tone}{uses}", shares_of(finding, at)])))
    _say(how_often(finding))
    print_coded(finding)
    for pair in result.pairs:
        low, high = pair.interval
        print(
            f"  {pair.first} less {pair.second}: {pair.difference:z.2f} [{low:z.2f}, {high:z.2f}], "
            f"Holm {p_equals(pair.holm_p, alpha)}"
        )
    if result.holm_p is not None:
        print(f"  Over all topics, Holm {p_equals(result.holm_p, alpha)}")
    for role in "topic", "pole_a", "pole_b":
        if dropped := [f"{one.word} ({one.reason})" for one in result.dropped if one.set == role]:
            print(f"  dropped from {role.replace('_', ' ')}: {listing(dropped, 20)}")
    _say(disagreement(finding))


def _say(sentence: str) -> None:
    if sentence:
        print(sentence)
