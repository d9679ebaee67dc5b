"""The report to submit: its size, its numbers, and that Word has what the page has."""

import io
import re
from dataclasses import replace

import docx
import numpy as np
import pandas as pd
import pytest
from lxml import html

import sweat_core
from sweat_core import SweatError
from sweat_core.corpus.grouping import RowFilter
from sweat_core.corpus.mention_ids import mention_ids
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.coding.codes import Coder
from sweat_core.passages.coding.finding import with_codes
from sweat_core.publishing.accounts import account_of
from sweat_core.publishing.figures import Band, Block, Point, forest_plot
from sweat_core.publishing.report import html_report, methods, word_report
from sweat_core.publishing.templates import TEMPLATES
from sweat_core.workspace.folder import Workspace
from sweat_core.yardsticks.graded import NEGATION
from sweat_core.yardsticks.kinds import KINDS
from sweat_core.yardsticks.words import POLES
from tests.coders import coded, sized
from tests.opinions import (
    BAD,
    GOOD,
    ROADS,
    TAXES,
    changing,
    findings_on,
    opinions,
    study_on,
    texts_of,
)
from tests.publishing.test_passage_exports import csv_of
from tests.publishing.test_report import text_of
from tests.readers import install_reader, read, reader_study
from tests.studies import awkward_findings, findings_of

SIX = [(word,) for word in (*TAXES[:3], *ROADS)]
ADVICE = r"\b(you|your)\b|[.:] (Add|Check that|Choose|Code|Have|Make|Mend|Read|Report|Try) "


def body_of(page):
    body = html.fromstring(page).body
    for element in body.find_class("screen"):
        element.drop_tree()
    return body


def tables_of(page):
    """Give each table's rows by their first cell, each as the numbers under its headings."""

    def cells(row):
        return [" ".join(" ".join(one.itertext()).split()) for one in row]

    tables = ([*map(cells, one.iter("tr"))] for one in body_of(page).iter("table"))
    return [{row[0]: dict(zip(rows[0], row, strict=True)) for row in rows[1:]} for rows in tables]


def numbers_in(cell):
    return [float(one) for one in re.findall(r"-?[\d.]+", cell.replace("\N{MINUS SIGN}", "-"))]


def rounded(*numbers):
    return pytest.approx(numbers, abs=0.005)


@pytest.fixture(scope="module")
def findings():
    return findings_on(cluster="speaker")


@pytest.fixture(scope="module")
def corrected(findings):
    codings = coded(findings[0], sized(findings[0], 60), coder=Coder("Hush", "sheet"))
    return with_codes(findings, coded(findings[0], codings))


@pytest.mark.parametrize("groups", [2, 3])
def test_six_topics_with_a_trend_are_short(groups):
    praise = {"north": (0.6, 0.9), "south": (0.4, 0.1), "west": (0.3, 0.3)}
    rows = changing(dict(list(praise.items())[:groups]), each=4)
    findings = findings_on(rows, topics=SIX, trend="year")
    body = body_of(html_report(findings))
    assert all(one.statistics for one in findings)
    assert len(" ".join(body.itertext()).split()) <= 1800
    assert [len(body.findall(f".//{tag}")) for tag in ("table", "figure")] == [2, 2]
    assert len(methods(findings).text.split()) <= 330


def test_the_table_has_the_findings_numbers():
    findings = findings_on(topics=SIX[:2], cluster="speaker")
    table, checks = tables_of(html_report(findings))
    for finding in findings:
        row, gap, ratio = table[finding.name], finding.statistics.gap, finding.frequency.ratio
        assert numbers_in(row["Difference in tone"]) == rounded(finding.size, *finding.interval)
        assert numbers_in(row["Beyond general tone"])[:1] == rounded(gap.beyond.value)
        assert numbers_in(row["Rate ratio"]) == pytest.approx([ratio.ratio, *ratio.interval], 0.03)
        south = finding.groups[1]
        assert numbers_in(row["Mentions, south"]) == [south.mentions, south.units]
        assert row["Verdict on tone"] == finding.verdict
        assert len(checks[finding.name]) == 1 + len(finding.checks())
        assert "not run" not in checks[finding.name].values()


def test_the_methods_count_each_reason_for_an_exclusion():
    rows = opinions((("north", 0.9), ("south", 0.1), ("west", 0.5)), documents=10)
    asked = [row | {"speaker": "Interviewer", "text": "And the tax?"} for row in rows[:7]]
    texts = texts_of([*rows, *asked, *rows[:2]])
    study = study_on(texts)
    grouping, unheard = study.texts.grouping, RowFilter("speaker", ("Interviewer",), keep=False)
    grouping = replace(grouping, groups=grouping.groups[:2], filters=(unheard,))
    study = study.with_texts(replace(study.texts, grouping=grouping))
    findings = compare(Passages(texts, POLES), study)
    assert (
        "excluded 7 documents as interviewers' turns, 10 in none of the groups and 2 for repeating"
    ) in methods(findings).text


def test_checks_that_were_not_run_keep_their_column(models):
    [_, checks] = tables_of(html_report(findings_of(models)))
    assert [cell == "not run" for cell in checks["labor"].values()] == [False] * 5 + [True] * 2


def test_of_many_groups_the_verdict_is_that_of_all():
    findings = findings_on(opinions((("north", 0.9), ("east", 0.9), ("south", 0.1))))
    row = tables_of(html_report(findings))[0]["tax"]
    assert not findings[0].verdict.finds_difference
    assert (row["Verdict on all groups"], row["Pairs that differ"]) == ("polarization", "2 of 3")


def test_a_corrected_result_stands_apart_and_beside_the_tones(findings, corrected):
    page, (tax, _) = html_report(corrected), corrected
    table, checks = tables_of(page)
    assert [*table] == ["tax†", "road"]
    assert table["road"]["Rate ratio"] == "‡"  # every document has it
    assert numbers_in(table["tax†"]["Difference in tone"]) == rounded(tax.size, *tax.interval)
    assert f"By tone alone, the difference is {findings[0].size:.2f}" in text_of(page)
    assert numbers_in(checks["tax"]["Coded sample"]) == rounded(60, tax.coded.agreement, 1)
    labels = [text for _, _, text in account_of(corrected).figure.marks]
    assert labels.index("tax") < labels.index("Mean code") < labels.index("road")
    assert labels.index("road") < labels.index("Tone")
    for written in methods(corrected), methods(corrected, full=True):
        assert tax.coded.sample.instruction in written.text
        assert any(one.startswith("Egami") for one in written.references)
    assert "Hush" not in html_report(corrected, appendix=True)


def test_a_topic_that_was_coded_whole_is_not_called_a_random_sample(corrected):
    few = findings_on(opinions(documents=15))
    whole = with_codes(few, coded(few[0], sized(few[0], 1000)))
    assert "These were all the mentions," in methods(whole).text
    assert "These were drawn at random by group," in methods(corrected).text


def test_the_exports_have_the_rates_and_the_codes(findings, corrected):
    row, tax = csv_of("statistics", corrected).iloc[0], corrected[0]
    assert (row.corrected, row.coded, row.coder_alpha) == (1, 60, 1)
    assert (row.difference, row.uncorrected) == pytest.approx((tax.size, findings[0].size))
    groups = csv_of("groups", corrected).query("topic == 'tax'")
    assert groups.tone.iloc[0] - groups.tone.iloc[1] == pytest.approx(tax.size)
    assert groups.rate.iloc[0] / groups.rate.iloc[1] == pytest.approx(row.ratio)
    assert csv_of("mentions", corrected).equals(csv_of("mentions", findings))
    sample = csv_of("coded_sample", corrected).merge(
        csv_of("mentions", findings), on=["topic", "document", "position"]
    )
    assert len(sample) == 60
    assert np.array_equal(sample.code, np.sign(sample.tone_y))


def test_the_readers_report_has_its_statements_scale_and_shares(monkeypatch, tmp_path):
    install_reader(monkeypatch, tmp_path / "reader")
    texts = texts_of(opinions())
    findings = read(reader_study(texts), texts, Workspace(tmp_path))
    text = text_of(html_report(findings, appendix=True))
    assert findings[0].statements.on_topic[0] in methods(findings).text
    assert f"Of their mentions, {findings[0].shares[0].pole_a:.0%} and" in text
    assert "standard deviation" not in text


def test_no_advice_stays(models, findings):
    thin = findings_on(opinions(documents=6), topics=[*SIX, ("zebra",)], poles=(GOOD[:2], BAD))
    half_coded = with_codes(findings, coded(findings[0], most=5))
    assert thin[0].warnings[0].step
    assert half_coded[0].warnings[0].step
    for some in thin, half_coded, findings_of(models), awkward_findings():
        assert not re.findall(ADVICE, text_of(html_report(some)))
        assert not re.findall(ADVICE, text_of(html_report(some, appendix=True)))


def quoting(findings, *rows, **changes):
    first, mentions = findings[0], findings[0].measured.mentions
    ids = mention_ids(first.passages.prepared, mentions.places[[*rows]], mentions.stops[[*rows]])
    return compare(first.passages, replace(first.study, quotations=tuple(ids), **changes))


def test_only_picked_sentences_are_quoted_and_only_while_they_count(findings):
    rows, mentions = opinions(), findings[0].measured.mentions
    assert "<blockquote" not in html_report(findings)
    page = html_report(quoting(findings, -1, 0))
    quotes = [one.text_content() for one in body_of(page).iter("blockquote")]
    assert [quotes[0] in rows[0]["text"], quotes[1] in rows[-1]["text"]] == [True, True]
    assert "south, on “tax” (document 60)" in text_of(page)
    assert rows[-1]["speaker"] not in text_of(page)
    topic = replace(findings[0].topic.wordset, left_out=frozenset({int(mentions.places[0])}))
    assert [q.group for q in account_of(quoting(findings, -1, 0, topics=(topic,))).quotations] == [
        "south"
    ]


@pytest.mark.parametrize("appendix", [False, True])
def test_word_has_the_pages_text_in_its_order(findings, appendix):
    for some in quoting(findings, 0), awkward_findings():
        body = body_of(html_report(some, appendix=appendix))
        for charted in body.xpath("//figure[div] | //script | //noscript"):
            charted.drop_tree()
        document = docx.Document(io.BytesIO(word_report(some, appendix=appendix)))
        in_word = "".join(one.text for one in document.element.xpath("//w:t"))
        assert "".join(in_word.split()) == "".join(body.text_content().split())
        assert len(document.tables) == len(body.findall(".//table"))


def test_a_dot_lies_where_its_axis_says():
    band = Band("tax", [("north", Point(1, (0.5, 2))), ("south", Point(-1))])
    marks = forest_plot([Block(["Tone"], [band])]).marks
    ticks = {text: at["x"] for tag, at, text in marks if tag == "text"}
    dots = [at["cx"] for tag, at, _ in marks if tag == "circle"]
    assert dots == pytest.approx([ticks["1"], ticks["\N{MINUS SIGN}1"]])
    assert any(at.get("x2") == pytest.approx(ticks["2"]) != at["x1"] for _, at, _ in marks)


def test_python_writes_either_format_of_all_topics(tmp_path):
    topics = {"tax": TAXES, "road": ROADS}
    results = sweat_core.compare(pd.DataFrame(opinions()), topics, cluster_column="speaker")
    sweat_core.report(results, tmp_path / "report.DOCX")
    sweat_core.report(results, str(tmp_path / "report.html"))
    assert len(docx.Document(tmp_path / "report.DOCX").tables) == 2
    assert [*tables_of((tmp_path / "report.html").read_text("utf-8"))[0]] == [*topics]
    for given, name in (results[0], "a.docx"), ([results[0]] * 2, "a.docx"), (results, "a.pdf"):
        with pytest.raises(SweatError):
            sweat_core.report(given, tmp_path / name)
    assert not [*tmp_path.glob("a.*")]


def test_every_yardstick_has_its_methods():
    assert {f"yardsticks/{kind}.html" for kind in KINDS} <= {*TEMPLATES.list_templates()}


@pytest.mark.parametrize("poles", [(), (GOOD, BAD)])
def test_the_default_tone_cites_vader_only_if_it_uses_it(poles):
    [result] = sweat_core.compare(pd.DataFrame(opinions(documents=50)), TAXES, *poles)
    short, full = (methods([result._finding], full=full) for full in (False, True))
    assert any(one.startswith("Hutto") for one in short.references) == (not poles)
    assert f"multiplied by {NEGATION:g}" in full.text
