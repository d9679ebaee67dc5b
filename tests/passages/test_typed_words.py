"""A topic's words mean what was typed."""

import json

import pandas as pd
import pytest

from sweat_core.cli import main
from sweat_core.passages.analysis import compare
from sweat_core.passages.reporting.mention_rows import MentionList, mention_table
from sweat_core.passages.reporting.typed_words import misreadings
from tests.opinions import BAD, GOOD, findings_on, opinions
from tests.warned import warned


def saying(*remarks):
    """Each remark is in ten texts of each group, among words of both poles."""
    return [
        {"group": group, "text": f"{(GOOD + BAD)[(n + len(group)) % 12]} {n} {remark} {group}"}
        for group in ("east", "north")
        for remark in remarks
        for n in range(10)
    ]


def on(rows, *words):
    return findings_on(rows, topics=[words])[0]


def written(finding):
    return mention_table(finding).mention.value_counts().to_dict()


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        (["US"], {"US": 20}),
        (["us"], {"us": 20, "Us": 20}),
        (["US", "us"], {"US": 20, "us": 20, "Us": 20}),
        (["NATO"], {"NATO": 20}),
        (["EU"], {"EU": 20}),
        (["eu"], {"EU": 20, "eu": 20}),  # no function word, so it may be the acronym
        (["TAX"], {"tax": 20}),  # the texts never write it so
        (["EU", "GOVERNMENT"], {"EU": 20, "eu": 20}),  # a list that is all in capitals
    ],
)
def test_capitals_count_where_the_texts_tell_them_apart(typed, wanted):
    rows = saying("the US is", "to us all", "Us too", "in NATO now", "the EU is", "eu tax")
    finding = on(rows, *typed)
    assert written(finding) == wanted
    assert sum(sum(finding.uses(one)) for one in finding.topic.kept) == sum(wanted.values())


def test_the_uses_in_the_other_case_are_named_and_shouting_is_no_acronym():
    rows = [*saying("the US is", "to us all"), {"group": "east", "text": "JOIN US NOW"}]
    finding = on(rows, "US")
    assert written(finding) == {"US": 20}
    assert {"21", "“us”"} <= set(warned(finding)["other_case"].split())
    assert "other_case" not in [one.code for one in on(rows, "US", "us").warnings]


@pytest.mark.parametrize(
    ("typed", "count"),
    [
        ("Mieter:innen", 40),
        ("Mieter*innen", 40),
        ("city_counc*", 20),
        ("city-counc*", 20),
        (":D", 0),
    ],
)
def test_signs_inside_a_word_match_as_the_texts_have_them(typed, count):
    finding = on(saying("Mieter:innen", "die Mieter*innen", "city council", "plan D"), typed)
    assert (len(finding.measured.mentions) if finding.measured else 0) == count


@pytest.mark.parametrize(
    ("typed", "forms", "stray"),
    [
        ("الهجرة", ["والهجرة", "للهجرة", "بالهجرة"], "تهجرة"),
        ("ממשלה", ["הממשלה", "ולממשלה"], "אממשלה"),
        ("정부", ["정부는", "정부에서도"], "정부미"),
    ],
)
def test_forms_with_a_particle_are_named_and_the_mend_finds_them(typed, forms, stray):
    finding = on(saying(typed, *forms, stray), typed)
    [found] = misreadings(finding)
    assert [form in found.sentence for form in [*forms, stray]] == [True] * len(forms) + [False]
    assert found.caution in finding.warnings
    [after] = compare(
        finding.passages, finding.study.with_topic(0, found.mended(finding.topic.wordset))
    )
    assert {typed, *forms} <= written(after).keys()
    assert not misreadings(after)


def test_a_word_that_starts_a_longer_name_is_named_and_the_mend_leaves_those_out():
    finding = on(saying("我们说印度尼西亚是美好的", "我们说印度是美好的", "人民是美好的"), "印度")
    [found] = misreadings(finding)
    assert len(found.places) == 20
    assert {"20", "40", "“印度”"} <= set(found.sentence.split())
    assert "“印度尼西亚”" in found.aside
    assert "尼西亚" not in " ".join(map(str, finding.warnings))  # which reports and JSON hold
    [after] = compare(
        finding.passages, finding.study.with_topic(0, found.mended(finding.topic.wordset))
    )
    assert not mention_table(after).query("not left_out").after.str.startswith("尼").any()
    assert (len(after.measured.mentions), misreadings(after)) == (20, [])


@pytest.mark.parametrize(
    ("line", "words"), [("middle class", ["middle class"]), ("tax levy", ["tax", "levy"])]
)
def test_a_file_of_one_line_is_a_phrase_if_the_texts_have_it(line, words, tmp_path, capsys):
    pd.DataFrame(opinions()).to_csv(tmp_path / "texts.csv", index=False)
    arguments = ["compare", str(tmp_path / "texts.csv"), "--json"]
    for flag, text in ("topic", line), ("pole-a", " ".join(GOOD)), ("pole-b", " ".join(BAD)):
        (tmp_path / flag).write_text(text)
        arguments += [f"--{flag}", str(tmp_path / flag)]
    assert main(arguments) == 0
    assert list(json.loads(capsys.readouterr().out)["results"][0]["words"]) == words


def test_a_search_of_the_mentions_takes_a_speakers_name_only_word_by_word():
    rows = [row | {"speaker": ("Joanna Ray", "Ann Lee")[n % 2]} for n, row in enumerate(opinions())]
    listed = MentionList(findings_on(rows, cluster="speaker")[0])
    assert {listed.source(row).split(" ·")[0] for row in listed.chosen(0, search="ann")} == {
        "Ann Lee"
    }


def test_groups_that_hold_the_same_texts_are_told_so():
    north = opinions([("north", 0.5)])
    finding = findings_on(north + [row | {"group": "south"} for row in north])[0]
    assert finding.untested.code == "same_texts"
    assert finding.explanation.startswith(finding.untested.why)
