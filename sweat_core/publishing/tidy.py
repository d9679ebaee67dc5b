"""Give results as tidy tables: a row an observation, under names that Stata and SPSS accept."""

from collections.abc import Iterator, Mapping, Sequence

from sweat_core.paper.analysis import PaperFinding
from sweat_core.publishing.section import Cell, TidyTable
from sweat_core.reporting.finding import Finding
from sweat_core.stats.verdict import Verdict

# What each column means. A table has these columns, in this order.
STATISTICS = {
    "topic": "The topic's name",
    "corpus1": "The first corpus",
    "corpus2": "The second corpus",
    "pole_a": "The first pole",
    "pole_b": "The second pole",
    "n_topic": "Topic words used",
    "n_pole_a": "Words used in the first pole",
    "n_pole_b": "Words used in the second pole",
    "sum1": "The sum of the topic words' associations in the first corpus",
    "sum2": "The same in the second corpus",
    "score": "The SWEAT score, sum1 minus sum2",
    "effect_size": "Pooled d; empty where the associations do not vary",
    "weat_d": "The same difference over the standard deviation of all associations, as in WEAT",
    "p_value": "The permutation test's p",
    "holm_p": "p after Holm's adjustment; empty if only one topic was tested",
    "p_exact": "1 if every split was counted, 0 if splits were sampled",
    "splits": "How many splits were counted or sampled",
    "alternative": "two-sided; greater (score above 0); or less (score below 0)",
    "alpha": "The threshold for p",
    "verdict": f"One of: {', '.join(Verdict)}",
    "conclusion": "The same",
    "headline": "The verdict in words",
    "doubts": "Codes of the reasons why it is inconclusive, separated by spaces",
    "shuffled_p": "p of the shuffled null; empty if that was not run",
}
ASSOCIATIONS = {
    "topic": "The topic's name",
    "word": "The topic word, as it was given",
    "corpus": "The corpus's name",
    "corpus_no": "1 for the first corpus, 2 for the second",
    "model_word": "The word as this corpus's model spells it",
    "cos_a": "Its mean cosine to the words of the first pole",
    "cos_b": "Its mean cosine to the words of the second pole",
    "association": "cos_a minus cos_b",
    "zipf": "Its frequency in this corpus, on the Zipf scale",
    "zipf_source": "corpus, or wordfreq where general-language frequencies stand in",
}
OR_CODES = "; in codes from -1 to 1, for a topic that `statistics` marks as corrected"
CHECKS = {
    "topic": "The topic's name",
    "check": "The check's key",
    "question": "What it asks",
    "was_run": "1 if it was run, 0 if not",
    "answer": "Its outcome, which no codes correct, or why it was not run",
}


def statistics(findings: Sequence[PaperFinding]) -> TidyTable:
    """Tabulate the paper's statistics, with a row for each topic."""
    return TidyTable.of(STATISTICS, map(_statistics_row, findings))


def associations(findings: Sequence[PaperFinding]) -> TidyTable:
    """Give a row for each word of each tested topic, in each corpus."""
    return TidyTable.of(ASSOCIATIONS, (row for finding in findings for row in _word_rows(finding)))


def checks(findings: Sequence[Finding]) -> TidyTable:
    """Give a row for each check of each tested topic."""
    rows: Iterator[list[Cell]] = (
        [finding.name, check.key, check.question, int(check.was_run), check.answer]
        for finding in findings
        for check in finding.answers()
    )
    return TidyTable(CHECKS, rows)


def codebook(tables: Mapping[str, TidyTable], in_r: Mapping[str, str]) -> TidyTable:
    """Say what each column means, and then the lines of R that fit the model again."""
    rows = [[sheet, *entry] for sheet, table in tables.items() for entry in table.columns.items()]
    rows += [["to refit in R", why, line] for why in in_r for line in in_r[why].splitlines()]
    return TidyTable(dict.fromkeys(("sheet", "column", "meaning"), ""), rows)


def any_finding(finding: Finding) -> dict[str, Cell]:
    """Give the statistics that both tests have."""
    study, numbers = finding.study, finding.statistics
    return {
        "topic": finding.name,
        "pole_a": study.pole_names[0],
        "pole_b": study.pole_names[1],
        "n_topic": len(finding.topic.kept),
        "n_pole_a": len(finding.pole_a.kept),
        "n_pole_b": len(finding.pole_b.kept),
        "p_value": numbers.p_value if numbers else None,
        "holm_p": finding.holm_p,
        "alternative": study.alternative,
        "alpha": study.alpha,
        "verdict": finding.verdict.value,
        "conclusion": finding.verdict.value,
        "headline": finding.headline,
        "doubts": " ".join(doubt.code for doubt in finding.doubts) or None,
    }


def _statistics_row(finding: PaperFinding) -> dict[str, Cell]:
    row = any_finding(finding) | {
        "corpus1": finding.study.names[0],
        "corpus2": finding.study.names[1],
        "shuffled_p": finding.shuffles and finding.shuffles.p_value,
    }
    if (numbers := finding.statistics) is None:
        return row
    return row | {
        "sum1": numbers.sums[0],
        "sum2": numbers.sums[1],
        "score": numbers.score,
        "effect_size": numbers.effect_size,
        "weat_d": numbers.weat_effect_size,
        "p_exact": int(numbers.exact),
        "splits": numbers.splits,
    }


def _word_rows(finding: PaperFinding) -> Iterator[dict[str, Cell]]:
    if finding.statistics is None:
        return
    for side, model in enumerate(finding.pair.models):
        topic, *poles = finding.vectors(side)
        to_a, to_b = (topic @ pole.mean(axis=0) for pole in poles)
        for position, candidate in enumerate(finding.topic.kept):
            yield {
                "topic": finding.name,
                "word": candidate.word,
                "corpus": finding.study.names[side],
                "corpus_no": side + 1,
                "model_word": candidate.forms[side],
                "cos_a": float(to_a[position]),
                "cos_b": float(to_b[position]),
                "association": float(finding.statistics.associations[side, position]),
                "zipf": candidate.zipf[side] if candidate.zipf else None,
                "zipf_source": "corpus" if model.counts else "wordfreq",
            }
