"""A way of scoring needs a module, a place in `KINDS` and a template, and nothing more."""

import pandas as pd
import pytest

import sweat_core
from sweat_core import SweatError
from sweat_core.passages import reading
from sweat_core.passages.coding.finding import with_codes
from sweat_core.passages.discovery import discover
from sweat_core.passages.lessons import difference, general, passage, units, verdicts, word
from sweat_core.passages.lessons.subject import text_fields
from sweat_core.passages.reporting.mention_rows import mention_table
from sweat_core.publishing.accounts import account_of
from sweat_core.publishing.exports import exports_of
from sweat_core.publishing.report import html_report, methods, word_report
from sweat_core.run import GivenTexts, run_study
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import YardstickRef
from sweat_core.workspace.folder import Workspace, home
from sweat_core.yardsticks.scales import BOUNDED
from tests.coders import coded
from tests.opinions import BAD, GOOD, study_on, texts_of
from tests.votes import Vote, opinions_in_sentences, register


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    register(monkeypatch)


def found_by_vote():
    texts = texts_of(opinions_in_sentences())
    study = study_on(texts, [("tax", "levy"), ("road",)], yardstick=YardstickRef("vote"))
    return run_study(study.with_method(trend="year"), Workspace(home()), GivenTexts(texts))


@pytest.fixture
def findings():
    return found_by_vote()


def test_its_scores_are_fitted_and_put_into_words(findings):
    tax, road = findings
    assert tax.observed.sums == pytest.approx(((36 - 4) / 40, (8 - 32) / 40))
    assert tax.shares == [pytest.approx(one) for one in ((0.9, 0, 0.1), (0.2, 0, 0.8))]
    assert (tax.verdict, road.verdict) == (Verdict.POLARIZATION, Verdict.NO_DIFFERENCE)
    assert not tax.warnings
    assert all("1.40" in said for said in (tax.explanation, tax.brief, tax.row()["Difference"]))
    assert all(name in tax.headline for name in ("north", "south"))
    assert tax.details["Yardstick"] == "each sentence's vote"
    assert BOUNDED.unit in tax.glossary["Difference"]
    assert tax.bars().data
    assert tax.boxes().data
    first = mention_table(tax).iloc[0]
    assert (first.before, first.mention, first.tone) == ("To me the", "levy", 1)


def test_it_is_checked_without_word_tones_or_windows(findings):
    numbers = {check.key: check.numbers for check in findings[0].checks()}
    assert numbers["leave_one_out"]["tried"] == 2 + len(GOOD) + len(BAD)
    assert numbers["leave_one_unit_out"]["of"] == 80
    assert len(numbers["poles"]["other_poles"]) >= 4
    others = numbers["yardsticks_and_windows"]["other_settings"]
    assert {one["source"] for one in others} == {"yardstick"}
    assert "placebo_topics" in numbers


def test_lessons_use_its_numbers_or_say_what_it_lacks(findings):
    tax = findings[0]
    assert (text_fields(tax)["misses"], text_fields(tax)["zero"]) == ("degrees", "neutral")
    for step in (
        difference.sample(tax, difference.sizes(tax)[-1], seed=0),
        general.beyond(tax),
        verdicts.moved_tones(tax, shift=0, gap=0),
    ):
        assert "1.40" in step.reading
        assert step.figure().data
    assert units.repeated(tax, units.REPEATS[-1]).figure().data
    for by_word in (
        lambda: word.word_tone(tax, "good"),
        lambda: passage.passage(tax, pole=0, number=0),
        lambda: passage.sentence(tax, "A good tax."),
    ):
        with pytest.raises(SweatError, match="no word has"):
            by_word()


def test_it_is_published_with_its_own_methods(findings):
    assert "Each sentence cast one vote." in methods(findings).text
    page = html_report(findings, appendix=True)
    assert "A sentence voted for" in page
    assert "A vote has no degrees." in page
    assert word_report(findings).startswith(b"PK")
    assert all(export.write(findings) for export in exports_of(findings).values())
    table = account_of(findings).results()["statistics"]
    row = dict(zip(table.columns, table.rows[0], strict=True))
    assert (row["yardstick"], row["window"]) == ("each sentence's vote", None)
    assert row["difference"] == pytest.approx(1.4)


def test_it_can_search_and_be_corrected_by_codes(findings):
    found = discover(findings[0].passages, findings[0].study).words
    assert {one.term for one in found if one.is_find} >= {"tax", "levy"}
    tax, _ = with_codes(list(findings), coded(findings[0]))
    assert tax.is_corrected
    assert tax.uncorrected.size == pytest.approx(1.4)


def test_python_takes_its_name():
    [result] = sweat_core.compare(
        pd.DataFrame(opinions_in_sentences()), {"tax": ["tax", "levy"]}, yardstick="vote"
    )
    assert (result.yardstick, result.difference > 1) == ("vote", True)


def test_a_costly_one_scores_only_a_sample(monkeypatch):
    monkeypatch.setattr(Vote, "is_costly", True)
    monkeypatch.setattr(reading, "SAMPLE", 40)
    tax, _ = found_by_vote()
    assert 40 <= len(tax.measured.mentions) < len(tax.measured.mentions.population) == 80
    assert tax.interval[0] < 1.4 < tax.interval[1]
    assert tax.quick.yardstick.kind == "graded"
