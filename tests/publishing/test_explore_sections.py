"""All groups, the timeline and the controls, in the report, the methods and the exports."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.multitest import multipletests

from sweat_core.corpus.variables import ColumnType
from sweat_core.passages.analysis import compare
from sweat_core.publishing.accounts import has_results
from sweat_core.publishing.exports import exports_of
from sweat_core.publishing.report import html_report, methods
from tests.opinions import changing, findings_on, opinions
from tests.publishing.test_passage_exports import cr2_error, csv_of

PARTIES = changing({"north": (0.2, 0.9), "south": (0.8, 0.2), "west": (0.3, 0.3)}, each=6)


@pytest.fixture(scope="module")
def findings():
    return findings_on(PARTIES, trend="year", controls=("genre",))


def refitted(formula, findings):
    """From the exported mentions of the first topic."""
    used = csv_of("mentions", findings).query("topic_no == 1 and weight > 0")
    fit = smf.wls(f"tone ~ {formula} + C(word)", used, weights=used.weight).fit()
    return fit, cr2_error(fit, used.unit.to_numpy())


def test_the_pairs_are_those_of_statsmodels_and_of_holm(findings):
    pairs = csv_of("pairs", findings).query("topic == 'tax'")
    fit, _ = refitted("0 + group + genre", findings)
    assert {frozenset(pair) for pair in zip(pairs["first"], pairs.second, strict=True)} == set(
        map(frozenset, combinations(["north", "south", "west"], 2))
    )
    for row in pairs.itertuples():
        gap = fit.params[f"group[{row.first}]"] - fit.params[f"group[{row.second}]"]
        assert 0 < row.difference == pytest.approx(gap)
    assert [*pairs.holm_p] == pytest.approx(multipletests(pairs.p_value, method="holm")[1])
    overall = csv_of("all_groups", findings)
    assert overall.p_value[0] < 0.01 < overall.p_value[1]
    assert [*overall.holm_p] == pytest.approx(multipletests(overall.p_value, method="holm")[1])


def test_the_slopes_are_those_of_statsmodels(findings):
    trend = csv_of("trends", findings).iloc[0]
    fit, errors = refitted("group + genre + I(year - 2015)", findings)
    assert (trend.slope, trend.se) == pytest.approx((fit.params.iloc[-1], errors.iloc[-1]))
    assert trend.gap_p_value < 0.001

    fit, errors = refitted("genre + group * I(year - 2015)", findings)
    slopes = csv_of("slopes", findings).query("topic == 'tax' and first == 'north'")
    gap, term = slopes[slopes.second == "south"].iloc[0], "group[T.south]:I(year - 2015)"
    assert (gap.slope, gap.se) == pytest.approx((-fit.params[term], errors[term]))
    assert slopes.slope.iloc[0] == pytest.approx(fit.params["I(year - 2015)"])


def test_the_controls_table_has_both_regressions(findings):
    row = csv_of("controls", findings).query("topic == 'tax' and second == 'south'").iloc[0]
    for prefix, formula in ("", "group + genre"), ("plain_", "group"):
        fit, errors = refitted(formula, findings)
        assert row[f"{prefix}difference"] == pytest.approx(-fit.params["group[T.south]"])
        assert row[f"{prefix}se"] == pytest.approx(errors["group[T.south]"])


def test_a_thin_period_is_an_empty_cell():
    rows = [row for at, row in enumerate(PARTIES) if row["year"] != "2013" or at % 6 < 2]
    periods = csv_of("periods", findings_on(rows, trend="year", period=1))
    assert [*periods.tone.isna()] == [*(periods.period == 2013)]
    assert periods.mentions.min() > 0


def test_the_report_and_the_methods_have_each_analysis_and_its_sources(findings):
    page, written = html_report(findings, appendix=True), methods(findings, full=True)
    for heading in "All groups at once", "Over time", "What the covariates changed":
        assert f"<h3>{heading}</h3>" in page
    assert "The groups take different paths on “tax”" in page
    for said in "compared 3 groups", "among the groups", "a trend", "gaps widen", "for “genre”":
        assert said in written.text
    assert {"Tipton", "Holm", "Bell"} <= {line.split(",")[0] for line in written.references}


def test_two_groups_alone_have_none_of_it():
    findings = findings_on()
    assert not {"pairs.csv", "trends.csv", "controls.csv"} & exports_of(findings).keys()
    assert "trend" not in methods(findings, full=True).text


def assert_all_is_written(findings):
    assert has_results(findings)
    assert not any(finding.statistics for finding in findings)
    assert all(export.write(findings) for export in exports_of(findings).values())
    return html_report(findings, appendix=True), methods(findings, full=True).text


def test_other_groups_are_published_though_the_compared_pair_is_untested():
    page, paragraph = assert_all_is_written(findings_on(opinions([("few", 0.5)], 3) + opinions()))
    assert "north above south" in page
    assert "we regressed the mentions' tones on the group" in paragraph
    assert not has_results(findings_on(opinions(documents=3)))


def test_a_trend_without_groups_is_published():
    [first, _] = findings_on(changing({"a": (0.1, 0.9), "b": (0.1, 0.9)}), trend="year")
    texts = first.study.texts
    study = first.study.with_texts(replace(texts, grouping=replace(texts.grouping, column="")))
    page, paragraph = assert_all_is_written(compare(first.passages, study))
    assert "<h1>Tone toward “tax” and “road”</h1>" in page
    assert "moves toward “good” over time" in page
    assert "no groups to compare" not in page
    assert "as a straight line, with a fixed effect" in paragraph


def test_an_open_question_on_the_dates_is_reported_and_stops_nothing():
    rows = [row | {"date": f"0{at % 9 + 1}/03/{row['year']}"} for at, row in enumerate(PARTIES)]
    assert "No trend was tested" in html_report(findings_on(rows, trend="date"))
    [asked, _] = findings_on(rows, trend="date")
    texts = asked.study.texts
    texts = texts.regrouped(texts.grouping.with_type(ColumnType("date", form="dmy")))
    answered = compare(asked.passages, asked.study.with_texts(texts))
    assert "read in the order day, month, year" in methods(answered, full=True).text
    assert np.floor(csv_of("trends", answered).start[0]) == 2010
