from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from sweat_core.passages.all_groups import compare_groups
from sweat_core.passages.analysis import compare
from sweat_core.passages.coding import prose
from sweat_core.passages.coding.agreement import by_yardstick
from sweat_core.passages.coding.codes import NO_CODES, Code, Coder
from sweat_core.passages.coding.finding import with_codes
from sweat_core.passages.coding.sample import sample_of
from sweat_core.passages.fit import Fit
from sweat_core.passages.over_time import timeline
from sweat_core.passages.overall_test import across_groups
from sweat_core.passages.reporting.trend_doubts import trend_conclusion
from sweat_core.passages.reporting.trend_prose import trend_verdict
from sweat_core.reporting.overview import dimension_grid
from sweat_core.reporting.side_by_side import all_groups_verdict
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import quoted
from sweat_core.workspace.folder import Workspace
from sweat_core.yardsticks.graded import GRADED
from tests.coders import coded, judged, sized
from tests.opinions import TAXES, changing, findings_on, opinions, texts_of
from tests.readers import install_reader, read, reader_study
from tests.warned import warned

ANN, MODEL = Coder("Ann", "sheet"), Coder("GPT", "model")


def corrected(finding, codings=None):
    return with_codes([finding], coded(finding) if codings is None else codings)[0]


def by_chance(before):
    """Code by the filler before the pole's word, which is the same in all groups."""
    return (Code.A, Code.B, Code.NEITHER)[sum(before.split()[-2].encode()) % 3]


def evenly():
    """Give a judge who calls half of the praise bad, and half of the blame good."""
    turns = {code: cycle([Code.A, Code.B]) for code in (Code.A, Code.B)}
    return lambda before: next(turns[judged(before)])


def codes_of(finding):
    return [one.code for one in finding.warnings]


@pytest.fixture(scope="module")
def findings():
    return findings_on(opinions(documents=150))


@pytest.fixture(scope="module")
def tax(findings):
    return findings[0]


def test_the_verdict_is_on_the_coders_scale_with_the_tone_beside_it(findings, tax):
    found, road = with_codes(findings, coded(tax))
    assert found.verdict is Verdict.POLARIZATION
    assert found.interval[0] < 1.6 < found.interval[1]  # 90% praise against 10%
    assert found.uncorrected.statistics is tax.statistics
    assert f"{tax.size:.2f}" in found.explanation
    assert (found.coded.n, found.coded.missing) == (100, 0)
    assert found.coded.agreement > 0.95
    assert found.observed.associations.sum(axis=1) == pytest.approx(found.observed.sums)
    assert found.row().keys() == road.row().keys()
    assert found.holm_p == pytest.approx(2 * found.observed.p_value)
    assert (road.coded, road.is_corrected) == (None, False)


def test_a_gap_that_only_the_tone_has_is_not_reported(tax):
    found = corrected(tax, coded(tax, judge=evenly()))
    assert (tax.verdict, found.verdict) == (Verdict.POLARIZATION, Verdict.NO_DIFFERENCE)
    worst = found.coded.disagreements(3)
    assert len(worst) == 3
    assert all(one.code == -int(judged(one.passage.before)) for one in worst)
    assert all(one.code * one.tone < 0 for one in worst)


def test_the_correction_stays_when_the_groups_are_renamed_for_sharing(tax):
    texts = tax.study.texts
    groups = tuple(replace(one, name=f"G{at}") for at, one in enumerate(texts.grouping.groups))
    study = tax.study.with_texts(replace(texts, grouping=replace(texts.grouping, groups=groups)))
    found = corrected(tax).renamed(study)
    assert (found.interval, [*found.coded.by_group]) == (corrected(tax).interval, ["G0", "G1"])


def test_the_overview_of_dimensions_is_the_tones_and_knows_it(tax):
    grid = dimension_grid([corrected(tax)])
    assert (grid.columns[0].cells[0].size, grid.ignores_codes) == (tax.size, True)


def test_poor_poles_cast_no_doubt_on_codes():
    [finding, _] = findings_on(opinions(documents=60), poles=(["good"], ["bad"]))
    assert (finding.verdict, corrected(finding).doubts) == (Verdict.INCONCLUSIVE, [])


@pytest.mark.parametrize("options", [{}, {"cluster": "speaker", "controls": ("genre",)}])
def test_a_census_is_the_plain_regression_of_the_codes(options):
    finding = findings_on(opinions([("a", 0.6), ("b", 0.4)]), **options)[0]

    def judge(before):
        return Code.OTHER_SENSE if before.split()[-2] == "of" else judged(before)

    found = corrected(finding, coded(finding, sized(finding, 5000), judge=judge))
    sample, mentions = found.coded.sample, finding.measured.mentions
    codes = np.array(
        [judge(p.before) for p in sample.frame.passages(sample.prepared, range(len(mentions)))]
    )
    kept = mentions.only(codes != "x")
    plain = Fit(finding.design, replace(kept, tones=codes[codes != "x"].astype(float)))
    assert found.interval == pytest.approx(plain.gap(0, 1).difference.interval)
    assert found.coded.other_sense == pytest.approx(np.mean(codes == "x"))
    assert found.coded.more_for_a_third is None


def test_it_waits_for_four_fifths_and_says_how_many_are_missing(tax):
    early, enough = (corrected(tax, coded(tax, most=most)) for most in (70, 80))
    assert (early.is_corrected, early.coded.needed, early.size) == (False, 10, tax.size)
    assert (enough.is_corrected, enough.coded.missing) == (True, 20)
    assert "codes_missing" in codes_of(early)
    assert "codes_missing" in codes_of(enough)


def test_codes_for_other_poles_give_no_verdict_and_are_named(tax):
    poles = tuple(replace(one, name=f"very {one.name}") for one in tax.study.poles)
    found = corrected(tax.retest(replace(tax.study, poles=poles))[0], coded(tax))
    assert (found.is_corrected, found.coded.n, found.coded.reliability) == (False, 0, None)
    assert found.coded.sample.other_poles == ("good", "bad")
    assert quoted(["good", "bad"]) in warned(found)["codes_missing"]


def test_a_sample_with_under_ten_a_group_is_too_small(tax):
    found = corrected(tax, coded(tax, sized(tax, 12)))
    assert (found.is_corrected, found.coded.needed) == (False, 8)


def test_skipping_what_does_not_fit_buys_no_finding():
    finding = findings_on(opinions([("a", 0.5), ("b", 0.5)], 150))[0]
    sample = sample_of(finding, NO_CODES)
    groups = sample.frame.group_of[[*sample.frame.items(sample.prepared, sample.ids).values()]]
    codes = {one.id: judged(one.before) for one in sample.passages}
    unwanted = [
        id_ for id_, group in zip(codes, groups, strict=True) if codes[id_] == ("-1", "1")[group]
    ]
    skipped = NO_CODES.plus(*sample.with_codes(codes | dict.fromkeys(unwanted[:20], Code.SKIP)))
    honest, rigged = corrected(finding), corrected(finding, skipped)
    assert rigged.size > honest.size + 0.2
    assert rigged.interval[0] < honest.size
    assert rigged.verdict is Verdict.NO_DIFFERENCE


def test_an_addition_is_reported_and_suspends_no_verdict(tax):
    first = coded(tax)
    begun = coded(tax, sized(tax, 200, first), most=10)
    assert corrected(tax, begun).interval == corrected(tax, first).interval
    done = corrected(tax, coded(tax, begun))
    assert (done.coded.n, done.coded.sizes) == (200, (100, 200))
    assert "sample_enlarged" in codes_of(done)


def test_so_many_more_codes_do_narrow_the_interval_by_a_third(tax):
    first = coded(tax, judge=by_chance)
    before = corrected(tax, first)
    more = sized(tax, 100 + before.coded.more_for_a_third, first)
    after = corrected(tax, coded(tax, more, judge=by_chance))
    assert np.ptp(after.interval) / np.ptp(before.interval) == pytest.approx(2 / 3, abs=0.06)


def test_two_people_are_averaged_and_compared(tax):
    first = coded(tax)
    same, other = (
        corrected(tax, coded(tax, first, coder=ANN, judge=j)) for j in (judged, evenly())
    )
    assert same.interval == pytest.approx(corrected(tax, first).interval)
    assert (same.coded.reliability.alpha, same.coded.reliability.items) == (1, 100)
    assert other.size == pytest.approx(same.size / 2, abs=0.2)
    assert "unreliable_codes" in codes_of(other)


def test_a_models_codes_are_called_that_and_give_way_to_a_persons(tax):
    by_model = coded(tax, coder=MODEL, judge=by_chance)
    found = corrected(tax, coded(tax, by_model, most=5))
    assert found.coded.by_model
    assert "model_codes" in codes_of(found)
    assert "coded by a model" in found.explanation
    both = corrected(tax, coded(tax, by_model))
    assert both.interval == corrected(tax).interval
    assert "one person and a model" in prose.reliability(both.coded)


def test_if_all_is_another_sense_the_tones_verdict_does_not_stand(tax):
    found = corrected(tax, coded(tax, judge=lambda _: Code.OTHER_SENSE))
    assert (found.verdict, found.untested.code) == (Verdict.NOT_TESTED, "few_codes")
    assert (found.coded.agreement, found.coded.disagreements(3)) == (None, [])
    assert "100%" in prose.agreement(found.coded)


@pytest.mark.parametrize("count", [2, 3])
def test_all_groups_say_once_what_their_result_rests_on(count):
    found = corrected(findings_on(opinions([("a", 0.9), ("b", 0.5), ("c", 0.1)][:count]))[0])
    shown = compare_groups(across_groups([found])[0])
    said = " ".join([*all_groups_verdict(shown), shown.terms.legend])
    assert (said.count(prose.basis(found.coded)), said.count("Uncorrected")) == (1, 1)


def test_many_groups_are_tested_on_the_codes():
    finding = findings_on(opinions([("a", 0.9), ("b", 0.5), ("c", 0.1)], 60))[0]
    true, null = (
        compare_groups(across_groups([corrected(finding, coded(finding, judge=judge))])[0])
        for judge in (judged, by_chance)
    )
    assert [tone.value for tone in true.tones] == pytest.approx([0.8, 0, -0.8], abs=0.25)
    assert (true.verdict, null.verdict) == (Verdict.POLARIZATION, Verdict.NO_DIFFERENCE)


@pytest.mark.parametrize("by_period", [False, True])
def test_a_trend_is_that_of_the_codes(by_period):
    rows = changing({"a": (0.1, 0.9), "b": (0.1, 0.9)})
    if by_period:  # then the trend pools the groups
        rows = [row | {"group": row["year"]} for row in rows]
    finding = findings_on(rows, trend="group" if by_period else "year")[0]
    true, null = (
        timeline(corrected(finding, coded(finding, judge=j))) for j in (judged, by_chance)
    )
    low, high = true.trend.slope.difference.interval
    assert low < 1.6 / 9 < high < 0.25
    assert [*map(trend_conclusion, (true, null))] == [Verdict.DIFFERENCE, Verdict.NO_DIFFERENCE]
    assert "Uncorrected" in trend_verdict(true)[1]
    assert true.periods is not None


@pytest.mark.parametrize("seed", [0, 1])
def test_the_readers_own_sample_helps_unless_it_has_other_lots(monkeypatch, tmp_path, seed):
    install_reader(monkeypatch, tmp_path / "reader")
    texts, workspace = texts_of(opinions([("a", 0.7), ("b", 0.3)], 400)), Workspace(tmp_path)
    study = reader_study(texts, topics=[TAXES])
    codings = coded(read(study, texts, workspace)[0])
    finding = read(replace(study, seed=seed), texts, workspace)[0]
    found = corrected(finding, codings)
    assert len(finding.measured.mentions) < found.coded.sample.population
    assert found.interval[0] < 0.8 < found.interval[1]
    assert len(found.fit.corrected.slopes) == 1 - seed


def test_another_yardsticks_agreement_is_what_it_has_when_chosen(tax):
    codings = coded(tax, judge=by_chance)
    graded = compare(tax.passages._replace(yardstick=GRADED), tax.study)[0]
    by_poles, by_grades = (corrected(one, codings) for one in (tax, graded))
    shares = [by_poles.coded.agreement, by_grades.coded.agreement]
    assert [*by_yardstick(by_poles).values()] == pytest.approx(shares, abs=0.002)
    assert [*by_yardstick(by_grades).values()] == pytest.approx(shares[::-1], abs=0.002)
