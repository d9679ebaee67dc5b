"""Give every mention as a row, with what it takes to fit the regression again, and no text."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count, repeat

import numpy as np

from sweat_core.corpus.columns import Column
from sweat_core.corpus.texts import Texts
from sweat_core.passages.analysis import PassageFinding
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.publishing.section import Cell, TidyTable
from sweat_core.stats.permutation import Values
from sweat_core.stats.regression import Codes

MENTIONS = {
    "topic": "The topic's name",
    "topic_no": "Its number, from 1",
    "word": "The word or phrase that was used",
    "group": "The group's name",
    "group_no": "Its number, from 1",
    "unit": "The number of its source, by which errors are clustered. A lone text is its own",
    "document": "The document's number among the texts as they were read, from 1",
    "position": "The number of the mention's first token in its document, from 1",
    "tone": "The passage's tone, {}; above 0 is nearer the first pole",
    "weight": "1 over the square root of its source's mentions in the regression, times its "
    "group's share of the text's copies; 0 in a group that is left out for too few sources",
}
_CODED = {
    **{name: MENTIONS[name] for name in ("topic", "word", "group", "unit", "document", "position")},
    "chance": "Its chance of being in the sample",
    "code": "The coders' mean, from -1 to 1; empty if it has no code, or is in another sense",
    "other_sense": "1 if most coders found that it is not about the topic, else 0",
    "tone": "Its tone; empty if it has none",
}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?([eE][-+][0-9]{2})?")  # not 007, or an id
_KEYWORDS = (  # of R, Stata and SPSS
    "all and break by byte double else eq false float for function ge gt if in int le long lt na "
    "ne next not null or repeat to true using while with"
)
_LONGEST_NAME = 28  # Stata's is 32
_BLOCK = 10_000


def mentions(findings: Sequence[PassageFinding], disclosure: Disclosure) -> TidyTable:
    """Tabulate every mention. Rows are made only as they are read, since there may be millions."""
    columns, texts = dict(MENTIONS), findings[0].passages.texts
    columns["tone"] = columns["tone"].format(findings[0].uncorrected.scale.unit)
    if any(one.measured and one.measured.mentions.chances is not None for one in findings):
        columns["weight"] += ". Only the reader's sample is listed, and each weight is divided by "
        columns["weight"] += "the mention's chance of being in it"
    for number, covariate in enumerate(findings[0].design.covariates, 1):
        how = "the number of each value" if covariate.levels else "a number, less its median"
        columns[f"control{number}"] = f"“{covariate.name}” as the regression has it: {how}"
    shown = disclosure.table_columns(findings[0])
    for name in shown:
        columns[_free_name(name, [*columns])] = f"The document's “{name}”"
    return TidyTable(columns, _rows(findings, texts, shown))


def coded_sample(findings: Sequence[PassageFinding]) -> TidyTable:
    """Give a row for each mention in a topic's sample, with its code and no text."""
    return TidyTable(_CODED, (row for finding in findings for row in _coded_rows(finding)))


def _coded_rows(finding: PassageFinding) -> Iterator[Sequence[Cell]]:
    if not (finding.coded and finding.coded.n):
        return
    drawn, design = finding.coded.mentions.only(finding.coded.mentions.chances > 0), finding.design
    documents = drawn.documents
    columns = [
        np.array(drawn.terms, object)[drawn.term_of],
        np.array(design.names, object)[design.group_of[documents]],
        _numbered(design.unit_of)[documents],
        documents + 1,
        drawn.places - finding.passages.prepared.ends[documents] + 1,
        drawn.chances,
        _or_empty(drawn.codes),
        1 - drawn.belongs,
        _or_empty(drawn.tones),
    ]
    yield from zip(repeat(finding.name), *(column.tolist() for column in columns), strict=False)


def _or_empty(values: Values) -> np.ndarray[tuple[int], np.dtype[np.object_]]:
    return np.array([None if np.isnan(one) else one for one in values.tolist()], object)


def refit(findings: Sequence[PassageFinding]) -> dict[str, str]:
    """Write the R that gives each topic's difference in tone, by what each line is for."""
    read = 'mentions <- read.csv("mentions.csv", fileEncoding = "UTF-8-BOM", na.strings = "")'
    lines = {"First, with your file's name": read}
    for number, corrected in enumerate(findings, 1):
        finding, which = corrected.uncorrected, ", uncorrected" * corrected.is_corrected
        if not (finding.statistics and finding.fit):
            continue
        first, second = (group + 1 for group in finding.compared)
        terms = [f"I(group_no == {first})"]
        terms += [
            f"I(group_no == {g + 1})" for g in finding.fit.tested if g not in finding.compared
        ]
        used = finding.fit.mentions
        terms += ["factor(word)"] * (np.ptp(used.term_of) > 0).item()
        for place, covariate in enumerate(finding.design.covariates, 1):
            if np.ptp(covariate.values[used.documents]):
                terms.append(f"factor(control{place})" if covariate.levels else f"control{place}")
        lines[f"“{finding.name}”, group {first} less group {second}{which}"] = (
            f"used <- subset(mentions, topic_no == {number} & weight > 0); "
            f"fit <- lm(tone ~ {' + '.join(terms)}, used, weights = weight)\n"
            'clubSandwich::coef_test(fit, "CR2", cluster = used$unit, '
            "inverse_var = TRUE, coefs = 2)"
        )
    return lines


def _rows(
    findings: Sequence[PassageFinding], texts: Texts, shown: list[str]
) -> Iterator[Sequence[Cell]]:
    typed = [(_typed(texts.columns[name]), texts.columns[name].codes) for name in shown]
    units = _numbered(findings[0].design.unit_of)
    for number, finding in enumerate((one.uncorrected for one in findings), 1):
        if not (finding.measured and finding.fit):
            continue
        found, design = finding.measured.mentions, finding.design
        weights = np.zeros(len(found))
        weights[np.isin(design.group_of[found.documents], finding.fit.tested)] = finding.fit.weights
        tones = found.tones
        for start in range(0, len(found), _BLOCK):
            block = slice(start, start + _BLOCK)
            documents = found.documents[block]
            groups = design.group_of[documents]
            columns = [
                np.array(found.terms, object)[found.term_of[block]],
                np.array(design.names, object)[groups],
                groups + 1,
                units[documents],
                documents + 1,
                found.places[block] - texts.prepared.ends[documents] + 1,
                tones[block],
                weights[block],
                *(one.values[documents] + bool(one.levels) for one in design.covariates),
                *(values[codes[documents]] for values, codes in typed),
            ]
            cells = (column.tolist() for column in columns)
            yield from zip(repeat(finding.name), repeat(number), *cells, strict=False)


def _numbered(units: Codes) -> Codes:
    return np.unique(units, return_inverse=True)[1] + 1


def _typed(column: Column) -> np.ndarray[tuple[int], np.dtype[np.object_]]:
    """Return a column's values, as numbers if all are, since a minus would pass for a formula."""
    if not all(map(_NUMBER.fullmatch, filter(None, column.values))):
        return np.array([value or None for value in column.values], object)
    kinds = (int if value.lstrip("-").isdigit() else float for value in column.values)
    return np.array(
        [k(v) if v else None for k, v in zip(kinds, column.values, strict=True)], object
    )


def _free_name(name: str, taken: list[str]) -> str:
    """Make a name that R, Stata and SPSS accept.

    >>> [_free_name(name, ["group"]) for name in ("year", "Date of birth", "Group", "2020")]
    ['year', 'Date_of_birth', 'doc_Group', 'doc_2020']
    """
    plain = re.sub(r"\W+", "_", name).strip("_")
    tries = chain([plain] * plain[:1].isalpha(), [f"doc_{plain}"])
    numbered = (f"doc_{plain}"[:_LONGEST_NAME] + str(number) for number in count(2))
    used = {one.casefold() for one in taken}.union(_KEYWORDS.split())
    names = chain((one[:_LONGEST_NAME] for one in tries), numbered)
    return next(one for one in names if one.casefold() not in used)
