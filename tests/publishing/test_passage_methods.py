import re
from dataclasses import replace

import pytest

from sweat_core.bundled.contrasts import dimensions
from sweat_core.bundled.lexicons import built_in
from sweat_core.corpus.grouping import GroupOf, RowFilter
from sweat_core.encoder.download import GENERAL_MODEL
from sweat_core.passages.analysis import compare
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.publishing.report import html_report, methods
from sweat_core.yardsticks.vectors import EncoderYardstick, from_model
from tests.opinions import BAD, GOOD, findings_on, opinions
from tests.publishing.test_report import text_of
from tests.studies import passage_findings, random_model

ALWAYS = {"Arora", "Bell", "Bianchi", "Holm", "Khodak", "Rodriguez"}
OF_CHECKS = {"Hutto", "Stone"}


def cited(findings):
    return {one.split(",")[0] for one in methods(findings, full=True).references} - OF_CHECKS


def again(findings, **grouping):
    study = findings[0].study
    texts = replace(study.texts, grouping=replace(study.texts.grouping, **grouping))
    return compare(findings[0].passages, study.with_texts(texts))


def shown(findings, **options):
    """The report's words, without its charts."""
    return text_of(html_report(findings, appendix=True, **options))


def test_every_document_is_accounted_for():
    rows = opinions((("north", 0.9), ("south", 0.1), ("west", 0.5), ("east", 0.5)))
    findings = again(
        findings_on([*rows, rows[0]], cluster="speaker"),
        groups=(GroupOf(("north",)), GroupOf(("south", "west"), "rest")),
        filters=(RowFilter("year", between=(1990, 2013)),),
    )
    tokens = sum(len(row["text"].split()) for row in rows[:24])
    for said in (
        "had 121 documents",
        "“rest” stands for “south”, “west”",
        "24 documents whose “year” was not from 1990 to 2013",
        "24 documents whose “group” was “east”",
        "1 document for repeating",
        f"“north” had 24 documents from 8 sources, with {tokens:,} tokens; “rest” had 48 documents",
    ):
        assert said in methods(findings, full=True).text


def test_a_text_that_two_speakers_share_adds_no_speaker():
    rows = opinions()
    thanks = [row | {"text": "Thank you."} for row in (rows[0], rows[-1])]
    paragraph = methods(findings_on(rows + thanks, cluster="speaker"), full=True).text
    assert "“south” had 31 documents from 10 sources" in paragraph


def test_the_settings_are_the_studys():
    [first, _] = findings_on(window=7, controls=("genre", "year"))
    study = replace(first.alone, alpha=0.05, alternative="less")
    paragraph = methods(compare(first.passages, study), full=True).text
    assert "the 7 tokens on either side" in paragraph
    assert "for “genre” (a factor of 2 levels) and “year” (linear)" in paragraph
    assert "one-sided (hypothesis: nearer good in south) t test." in paragraph
    assert "We call p ≤ 0.05" in paragraph
    assert "Holm" not in paragraph


def test_mentions_left_out_by_hand_come_with_the_result_that_has_them():
    [whole, _] = findings_on()
    findings = findings_on(left_out=frozenset(whole.measured.mentions.places[:4].tolist()))
    said = f"by hand; with none left out, the difference is {whole.statistics.score:.2f}"
    assert (
        methods(findings, full=True).text.count("by hand")
        == methods(findings, full=True).text.count("4 other mentions")
        == 1
    )
    assert said in methods(findings, full=True).text
    assert f"4 mentions {said}" in text_of(html_report(findings))


def test_only_the_yardstick_in_use_is_described_and_cited():
    [first, _] = findings = findings_on()
    assert cited(findings) == ALWAYS
    assert cited(findings_on(own=True)) == ALWAYS | {"Deerwester"}

    model = random_model([*GOOD, *BAD, "the", "of"], 0)
    outside = from_model(first.passages.prepared, model, "news")
    findings = compare(first.passages._replace(yardstick=outside), first.study)
    assert (
        f"“news” (8 dimensions; checksum {model.checksum[:16]})"
        in methods(findings, full=True).text
    )
    assert "It covered 14 of the texts'" in methods(findings, full=True).text
    assert model.checksum in shown(findings)
    for name, years in (GENERAL_MODEL, ["2019", "2020"]), ("mine", ["2019"]):
        encoder = EncoderYardstick(name, outside.checksum, outside.vectors)
        written = methods(
            compare(first.passages._replace(yardstick=encoder), first.study), full=True
        )
        assert f"encoder {name} (checksum" in written.text
        assert re.findall(r"Gurevych, I\. \((\d+)", " ".join(written.references)) == years


@pytest.mark.parametrize("key", ["class", "gender", "warmth", "threat", dimensions()[-1].key])
def test_a_dimensions_credit_has_its_reference(key):
    [first, _] = findings_on()
    findings = compare(first.passages, first.study.with_lexicon(built_in(key)))
    [author] = cited(findings) - ALWAYS
    assert author in built_in(key).credit


def test_a_search_is_said_in_the_methods_and_the_report():
    findings = passage_findings(searched=("all", "half"))
    for text in methods(findings, full=True).text, text_of(html_report(findings)):
        assert "came from a search of these same texts" in text
        assert "“road” came from a search of a random half" in text


def test_an_unnamed_topic_has_one_name_throughout():
    [first, _] = findings_on()
    topic = replace(first.topic.wordset, name="My topic", searched="all")
    findings = compare(
        first.passages, replace(first.study, topics=(topic.keep_or_leave_out("taxes", False),))
    )
    paragraph = methods(findings, full=True).text
    assert f"We removed “taxes” from {topic.words[0]}." in paragraph
    assert f"The topic “{topic.words[0]}” came from a search" in paragraph
    assert "My topic" not in paragraph + shown(findings)


def test_the_papers_test_stands_beside():
    findings = passage_findings(topics=[("tax", "taxes", "levy", "middle", "class"), ("road",)])
    assert f"“tax”, {findings[0].paper.verdict}" in text_of(html_report(findings))
    assert f"{findings[0].paper.statistics.score:.6f}" in shown(findings)
    assert "original form" in methods(findings, full=True).text
    assert "original form" not in shown(findings_on())


def test_the_report_names_no_speaker_on_whom_the_verdict_hinges():
    rows = opinions((("north", 1), ("south", 0)), 18)
    rows = [row | {"speaker": f"Person {row['speaker']}"} for row in rows[3:]]
    findings = findings_on(rows, cluster="speaker")  # five in the north: one fewer gives no test
    assert "6 of 11" in text_of(html_report(findings))
    assert "Person" not in shown(findings)


def test_the_report_quotes_only_when_asked_and_as_text():
    rows = opinions()
    findings = findings_on([row | {"text": row["text"].replace(" tax", " <3 tax")} for row in rows])
    assert "<blockquote" not in html_report(findings, appendix=True)
    quotes = re.findall(
        r"(?s)<blockquote.*?</blockquote>",
        html_report(findings, Disclosure(quotes=True), appendix=True),
    )
    assert len(quotes) == 12
    assert "&lt;3" in "".join(quotes)
    whole = " ".join(row["text"] for row in rows).lower()
    for quote in quotes:
        words = re.sub(r"<[^>]*>|&lt;3|…", "", quote).lower().split()
        assert " ".join(words) in whole


def test_topics_that_cannot_be_tested_are_reported_as_such():
    findings = findings_on(opinions(documents=4), topics=[("levy",), ("zebra",)])
    paragraph = methods(findings, full=True).text
    assert "did not allow a test" in paragraph
    assert "“zebra” could not be tested" in paragraph
    assert "regressed" not in paragraph
    assert "at least 5" in shown(findings)


def test_texts_without_groups_get_a_report():
    assert "We measured tone" in shown(again(findings_on(), column=""))


def test_names_stay_text_in_the_report():
    rows = opinions((("<i>north", 0.9), ("</script>south", 0.1)))
    findings = findings_on([row | {"<u>": row["genre"]} for row in rows], controls=("<u>",))
    page = html_report(findings, Disclosure(quotes=True), appendix=True).split("<noscript>")[0]
    assert "&lt;/script&gt;south" in page
    assert not re.search("<i>north|</script>south|<u>", page)
