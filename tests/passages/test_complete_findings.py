"""A finding is complete when it is made: no sentence, table or chart estimates anything."""

import numpy as np
import pytest

from sweat_core.passages import robustness
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.coding.finding import with_codes
from sweat_core.passages.over_time import timeline
from sweat_core.passages.reporting.how_often import how_often, how_often_in_time
from sweat_core.passages.reporting.trend_doubts import trend_cautions
from sweat_core.passages.reporting.trend_prose import slope_rows, trend_allowed_for, trend_verdict
from sweat_core.publishing.covariates_section import covariates_section
from sweat_core.study.value import YardstickRef
from sweat_core.yardsticks.graded import GRADED
from tests.coders import coded
from tests.opinions import BAD, GOOD, findings_on, opinions, study_on, texts_of

THREE = ("north", 0.9), ("south", 0.1), ("west", 0.5)
ESTIMATORS = (
    "sweat_core.stats.regression.Regression.__init__",
    "sweat_core.stats.regression.Regression.estimate",
    "sweat_core.stats.rates.RateRegression.effects",
    "sweat_core.stats.means.gaps_of_means",
    "sweat_core.passages.fit.Fit.__init__",
    "sweat_core.yardsticks.words.WindowScorer.score",
)


def with_reposts(rows):
    return [*rows, *(row | {"text": f"{row['text']} Agreed."} for row in rows[::4])]


def by_default(rows, **options):
    texts = texts_of(rows)
    study = study_on(texts, yardstick=YardstickRef(GRADED.kind), **options)
    return compare(Passages(texts, GRADED), study)


@pytest.mark.parametrize("is_coded", [False, True])
@pytest.mark.parametrize("groups", [2, 3])
@pytest.mark.parametrize("run", [by_default, lambda *a, **k: findings_on(*a, own=True, **k)])
def test_wording_fits_nothing(monkeypatch, run, groups, is_coded):
    rows = with_reposts(opinions(THREE[:groups], 40))
    first = int(run(rows)[0].mentions.places[0])
    findings = run(rows, controls=("genre",), trend="year", left_out=[first])
    if is_coded:
        findings = with_codes(findings, coded(findings[0]))
    tax, lines = findings[0], list(map(timeline, findings))
    assert (tax.is_corrected, tax.verdict.finds_difference) == (is_coded, True)
    assert all(
        [
            tax.robustness.copies,
            tax.without_covariates.statistics,
            lines[0].without_covariates.slope,
        ]
    )
    assert len(tax.with_all_mentions.mentions) == len(tax.mentions) + 1
    assert (tax.robustness.among_pairs is None) == (groups == 2)

    for name in ESTIMATORS:
        monkeypatch.setattr(name, None)
    assert tax.fit.gap(1, 0).difference.value == -tax.statistics.score
    assert groups > 2 or list(covariates_section(findings))
    for one, line in zip(findings, lines, strict=True):
        assert all([one.headline, one.explanation, one.brief, one.row(), one.details])
        assert all([how_often(one), one.bars().data, one.boxes().data])
        assert all([trend_verdict(line), trend_allowed_for(line), slope_rows(line)])
        assert how_often_in_time(line)
        assert "unbacked" not in [note.code for note in (*one.warnings, *trend_cautions(line))]


@pytest.mark.parametrize("leanings", [(0.9, 0.1), (0.6, 0.4), (0.5, 0.5)])
def test_a_first_look_at_some_units_changes_no_answer(monkeypatch, leanings):
    rows = opinions(zip(("north", "south"), leanings, strict=True), 150)
    whole = [one.robustness for one in by_default(rows)]
    for some in 3, 100:
        monkeypatch.setattr(robustness, "_SOME", some)
        assert [one.robustness[1:] for one in by_default(rows)] == [one[1:] for one in whole]


def test_the_first_look_is_not_fooled_by_rows_that_alternate(monkeypatch):
    """Odd and even rows lean opposite ways, and only a learnt word differs between the groups."""
    monkeypatch.setattr(robustness, "_SOME", 500)
    rng, rows = np.random.default_rng(0), []

    def filler():
        return " ".join(f"f{number}" for number in rng.integers(0, 100, 6))

    for number in range(800):
        group, near = ("a", "kitten") if number < 400 else ("b", "mud")
        stated = "good" if (group == "a") ^ (number % 2) ^ (number % 20 < 2) else "bad"
        rows.append({"group": group, "text": f"{filler()} {near} {stated} tax {filler()}"})
    for number in range(300):
        company = ["kitten", "kitten", *GOOD] if number // 2 % 2 else ["mud", "mud", *BAD]
        rows.append({"group": "ab"[number % 2], "text": " ".join([filler(), *company])})
    [tax] = by_default(rows, topics=[("tax",)])
    assert "unbacked" in [one.code for one in tax.warnings]


def test_a_released_fit_gives_the_same_numbers_again():
    fit = findings_on(opinions(THREE, 20))[0].fit
    coefficients = fit.regression.coefficients
    fit.release()
    assert "regression" not in vars(fit)
    np.testing.assert_array_equal(fit.regression.coefficients, coefficients)
