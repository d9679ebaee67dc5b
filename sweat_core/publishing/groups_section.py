"""Add the comparison of all groups, or all of a run's models, to the report and the exports."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from sweat_core.paper.all_groups import compare_run
from sweat_core.paper.analysis import PaperFinding
from sweat_core.passages.all_groups import compare_groups
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.overall_test import across_groups
from sweat_core.publishing.section import Cell, Chart, Section, TidyTable
from sweat_core.publishing.tidy import OR_CODES, STATISTICS
from sweat_core.reporting.all_groups import AllGroups
from sweat_core.reporting.side_by_side import all_groups_chart, all_groups_verdict, pair_line
from sweat_core.wording import format_p

_PRINTED = 28  # pairs a topic: all those of eight groups
_OVERALL = {
    "topic": "The topic's name",
    "groups": "How many groups entered the test",
    "p_value": "Of any difference among them; empty if it was not tested",
    "verdict": STATISTICS["verdict"],
    "headline": STATISTICS["headline"],
}
_PAIRS = {
    "topic": "The topic's name",
    "first": "Of two groups, the one nearer the first pole",
    "second": "The other group",
    "difference": "The first group's tone less the second's" + OR_CODES,
    "ci_low": "The lower end of its 95% interval, which is not adjusted",
    "ci_high": "The upper end",
    "p_value": "Two-sided",
    "holm_p": "Adjusted for all the pairs of this topic (Holm)",
}
_MODEL_PAIRS = {name: meaning for name, meaning in _PAIRS.items() if "ci_" not in name} | {
    "difference": "The first model's mean association less the second's"
}
_MODELS = {
    "topic": "The topic's name",
    "group": "The group whose model it is",
    "association": "The mean over the topic's words; above 0 is nearer the first pole",
    "ci_low": "The lower end of its 95% interval over those words",
    "ci_high": "The upper end",
    "n_topic": "Topic words that serve in all the models",
    "n_pole_a": "The same for the first pole",
    "n_pole_b": "The same for the second pole",
}


def groups_section(findings: Sequence[PassageFinding]) -> Iterator[Section]:
    if len(findings[0].design.names) <= 2:
        return
    tests = across_groups(findings)
    comparisons = list(map(compare_groups, tests))
    overall = [
        _overall(one) | {"holm_p": t.holm_p} for one, t in zip(comparisons, tests, strict=True)
    ]
    adjusted = {"holm_p": "Adjusted for the topics (Holm); empty if only one was tested"}
    section = _section(
        "groups",
        "All groups at once",
        comparisons,
        {
            "all_groups": TidyTable.of(_OVERALL | adjusted, overall),
            "pairs": TidyTable.of(_PAIRS, _pairs(comparisons)),
        },
    )
    facts = {**section.facts, "holm": [one.holm_p for one in tests]}
    yield replace(section, facts=facts, place="inside")


def run_section(findings: Sequence[PaperFinding]) -> Iterator[Section]:
    comparisons = [compare_run(one.run_models, one.alone) for one in findings if one.run_models]
    if not comparisons:
        return
    yield _section(
        "run",
        "All the trained models, by the paper's test",
        comparisons,
        {
            "all_models": TidyTable.of(_OVERALL, map(_overall, comparisons)),
            "model_associations": TidyTable(_MODELS, list(_associations(comparisons))),
            "model_pairs": TidyTable.of(_MODEL_PAIRS, _pairs(comparisons)),
        },
    )


def _section(
    key: str, heading: str, comparisons: list[AllGroups], tables: dict[str, TidyTable]
) -> Section:
    tested = [one for one in comparisons if one.pairs]
    sentences = [one.allowed_for and f"“{one.finding.name}”. {one.allowed_for}" for one in tested]
    if any(len(one.pairs) > _PRINTED for one in tested):
        sentences.append(
            f"The table has a topic's {_PRINTED} clearest pairs; the exports have all."
        )
    return Section(
        key,
        heading,
        {"topics": [(one, all_groups_verdict(one)[0]) for one in comparisons], "tested": tested},
        place="first",
        sentences=list(filter(None, sentences)),
        charts=[
            Chart(
                partial(all_groups_chart, one),
                f"“{one.finding.name}”. {one.terms.legend}",
            )
            for one in tested
        ],
        printed=[row for one in tested for row in _printed(one)],
        tables=tables,
    )


def _printed(all_groups: AllGroups) -> Iterator[dict[str, str]]:
    alpha = all_groups.finding.study.alpha
    for pair in all_groups.pairs[:_PRINTED]:
        gap = f"{pair.difference:.3f}"
        if pair.interval:
            gap = "{:.2f} [{:z.2f}, {:z.2f}]".format(pair.difference, *pair.interval)
        yield {
            "Topic": all_groups.finding.name + ", coded" * all_groups.finding.is_corrected,
            "Pair": pair_line(all_groups, pair)[0],
            "Difference": gap,
            "p": format_p(pair.p_value, alpha),
            "Holm p, over the pairs": format_p(pair.holm_p, alpha),
        }


def _overall(all_groups: AllGroups) -> dict[str, Cell]:
    return {
        "topic": all_groups.finding.name,
        "groups": sum(map(bool, all_groups.tones)),
        "p_value": all_groups.p_value,
        "verdict": all_groups.verdict.value,
        "headline": all_groups_verdict(all_groups)[0],
    }


def _pairs(comparisons: list[AllGroups]) -> Iterator[dict[str, Cell]]:
    for one in comparisons:
        for first, second, difference, interval, *p_values, _ in one.pairs:
            names = one.finding.name, one.names[first], one.names[second]
            cells: list[Cell] = [*names, difference, *(interval or (None, None)), *p_values]
            yield dict(zip(_PAIRS, cells, strict=True))


def _associations(comparisons: list[AllGroups]) -> Iterator[list[Cell]]:
    for one in comparisons:
        for name, tone in zip(one.names, one.tones, strict=True):
            if tone:
                interval = tone.interval if tone.standard_error else (None, None)
                yield [one.finding.name, name, tone.value, *interval, *one.words]
