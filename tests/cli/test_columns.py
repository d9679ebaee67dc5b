"""Columns as people save them give the numbers of clean ones, in commands and in Python."""

import json

import numpy as np
import pandas as pd
import pyreadstat
import pytest

import sweat_core
from sweat_core.cli import main
from tests.opinions import BAD, GOOD, TAXES, opinions

POLES = "--pole-a", "good.txt", "--pole-b", "bad.txt", "--yardstick", "poles"
RNG = np.random.default_rng(0)
STEP = RNG.integers(11, size=120)  # the higher, the warmer, and the likelier in the second group
TABLE = pd.DataFrame(
    {
        "text": [opinions([("", step / 10)], 1, at)[0]["text"] for at, step in enumerate(STEP)],
        "group": np.where(STEP + RNG.normal(0, 2, 120) > 5, "b", "a"),
    }
)
INCOME = pd.Series(500 + 230 * STEP + RNG.integers(200, size=120))
DAYS = pd.Series(pd.Timestamp("1985-01-01") + pd.to_timedelta(400 * STEP + np.arange(120), "D"))


@pytest.fixture
def sweat(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, words in {"taxes": TAXES, "good": GOOD, "bad": BAD}.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(words))

    def run(given, *flags, code=0, command=("compare", "--topic", "taxes.txt")):
        if isinstance(given, pd.DataFrame):
            given.to_csv("table.csv", index=False)
            given = "table.csv"
        arguments = [command[0], given, *command[1:], *POLES, "--json", *flags]
        assert main(arguments) == code
        out, run.notes = capsys.readouterr()
        return run.notes if code else json.loads(out).get("results", [None])[0]

    return run


def from_python(table, **options):
    return sweat_core.compare(table, TAXES, GOOD, BAD, yardstick="poles", **options)[0]


@pytest.mark.parametrize("mark", ".,' ")
def test_thousands_marks_change_no_control(sweat, mark):
    marked = TABLE.assign(income=[f"{one:,}".replace(",", mark) for one in INCOME])
    plain = from_python(TABLE.assign(income=INCOME), control_for=["income"]).p_value
    assert from_python(TABLE).p_value < 1e-4 < 0.05 < plain
    assert sweat(marked, "--control-for", "income")["p_value"] == pytest.approx(plain)


def test_a_code_is_no_income(sweat):
    coded, blank = (TABLE.assign(income=INCOME.mask(INCOME.index < 10, v)) for v in (99999, None))
    right = from_python(blank, control_for=["income"]).p_value
    assert sweat(coded, "--control-for", "income")["p_value"] == pytest.approx(right)
    assert "we read “99999” as no answer" in sweat.notes
    assert sweat(coded, "--control-for", "income", "--missing", "income=")["p_value"] < 1e-3


@pytest.mark.parametrize(
    ("cells", "flag", "argument", "right"),
    [
        (
            [f"{one + 1000:,}" for one in INCOME],
            ("--column-type", "x=decimal-point"),
            {"column_types": {"x": "decimal-point"}},
            INCOME,
        ),
        (
            np.where(STEP == 5, 9, STEP // 2),
            ("--missing", "x=9"),
            {"missing": {"x": ["9"]}},
            np.where(STEP == 5, np.nan, STEP // 2),
        ),
        (
            pd.Series(STEP).replace({0: "Left", 10: "Right"}),
            ("--column-type", "x=Left,Right"),
            {"column_types": {"x": ["Left", "Right"]}},
            STEP,
        ),
    ],
)
def test_a_question_names_what_answers_it(sweat, capsys, cells, flag, argument, right):
    table, slope = TABLE.assign(x=cells), from_python(TABLE.assign(x=right), trend="x").trend.slope
    assert " ".join(flag) in sweat(table, "--trend", "x", code=2)
    with pytest.raises(sweat_core.SweatError, match="in “x”") as asked:
        from_python(table, trend="x")
    assert all(f"{name}={value}" in str(asked.value) for name, value in argument.items())

    assert from_python(table, trend="x", **argument).trend.slope == pytest.approx(slope)
    printed = sweat(table, "--trend", "x", *flag, "--save", "study.json")
    assert printed["trend"]["slope"] == pytest.approx(slope)
    assert main(["run", "study.json", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["results"][0] == printed


def test_labelled_ends_keep_their_codes(sweat):
    labels = {"lr": {0: "Left", 10: "Right", 11: "Don't know", 99: "Not at home"}}
    codes = np.concatenate([[11, 99], STEP[2:]])
    pyreadstat.write_sav(TABLE.assign(lr=codes), "t.sav", variable_value_labels=labels)
    right = from_python(TABLE.assign(lr=np.where(codes > 10, np.nan, codes)), trend="lr").trend
    assert sweat("t.sav", "--trend", "lr")["trend"]["slope"] == pytest.approx(right.slope)


def test_an_ordered_categorical_is_a_scale():
    steps = pd.Categorical.from_codes(STEP // 4, ["School", "BA", "PhD"], ordered=True)
    with pytest.raises(sweat_core.SweatError, match=r"from “School” to “PhD”.*'x': 'scale'"):
        from_python(TABLE.assign(x=steps), trend="x")
    options = {"trend": "x", "column_types": {"x": "scale"}}
    found, right = (from_python(TABLE.assign(x=x), **options).trend for x in (steps, STEP // 4))
    assert found.slope == pytest.approx(right.slope)


@pytest.mark.parametrize("unit", ["tc", "td", "tw", "tm", "tq", "th", "ty", "json"])
def test_dates_of_stata_and_pandas_give_the_slope_of_plain_ones(sweat, unit):
    table, name = TABLE.assign(date=DAYS), "t.json" if unit == "json" else "t.dta"
    if unit == "json":
        table.assign(date=DAYS.dt.as_unit("ms").astype("int64")).to_json(name)
    else:
        table.to_stata(name, convert_dates={"date": unit}, write_index=False, version=118)
    right = from_python(table, trend="date", cluster_column="").trend.slope
    found = sweat(name, "--trend", "date", "--cluster-column", "")["trend"]["slope"]
    assert found == pytest.approx(right, rel=0.05)


def test_the_1900s_are_a_decade_among_decades():
    decades = pd.Series(1860 + 10 * STEP)
    found, right = (
        from_python(TABLE.assign(x=x), trend="x") for x in (decades.astype(str) + "s", decades)
    )
    assert found.trend.slope == pytest.approx(right.trend.slope)


def test_a_search_takes_the_order_of_dates(sweat):
    table = TABLE.assign(day=[f"0{at % 9 + 1}/0{at % 7 + 1}/2016" for at in TABLE.index])
    flags = table, "--control-for", "day"
    assert "Add --date-order dmy for" in sweat(*flags, code=2, command=["discover"])
    sweat(*flags, "--date-order", "dmy", command=["discover"])


PEOPLE = pd.DataFrame(opinions([("a", 0.5), ("b", 0.5)])).rename(columns={"speaker": "v1"})


def test_commands_and_python_find_the_same_source_and_say_so(sweat, told):
    named, none = (from_python(PEOPLE, cluster_column=name) for name in ("v1", ""))
    found = from_python(PEOPLE)
    assert sweat(PEOPLE)["p_value"] == found.p_value == named.p_value != none.p_value
    [said] = set(found.warnings) - set(named.warnings)
    assert "“v1” as the source" in said
    assert said in sweat.notes
    assert "“v1”" in told(none.warnings)["unclustered"]


@pytest.mark.parametrize(("files", "is_tested"), [(2, False), (5, True)])
def test_files_in_one_folder_are_sources(sweat, tmp_path, files, is_tested):
    (tmp_path / "all").mkdir()
    for (group, part), own in PEOPLE.groupby([PEOPLE.group, PEOPLE.index % files]):
        (tmp_path / "all" / f"{group}_{part}.txt").write_text("\n".join(own.text))
    found = sweat("all", "--group-column", "part 1 of the name")
    assert (found["p_value"] is not None) == is_tested
    assert "“file name” as the source" in sweat.notes


def test_one_group_gets_the_columns_that_have_more(sweat):
    said = sweat(PEOPLE.assign(group="a"), code=2)
    assert "All the texts have “a” in “group”, so there is only one group" in said
    assert "“genre”" in said
    assert "over time" in said


YEARS = TABLE.assign(year=1960 + 4 * STEP + TABLE.index % 4)
YEARS = YEARS.assign(period=[f"p{year // 10}" for year in YEARS.year], since=YEARS.year - 1900)


@pytest.mark.parametrize("control", ["period", "since", "year"])
def test_a_control_that_restates_time_is_left_out_of_the_trend_and_named(control, told):
    found = from_python(YEARS, trend="year", control_for=[control])
    assert found.trend == from_python(YEARS, trend="year").trend
    assert f"“{control}”" in told(found.warnings)["restates_time"]


def test_a_control_that_restates_the_groups_own_time_says_so():
    table = YEARS.assign(decade=YEARS.year // 10 * 10)
    options = {"group_column": "decade", "groups": ["1970", "1980"], "cluster_column": ""}
    with pytest.raises(sweat_core.SweatError, match="“period” only restates the time"):
        from_python(table, control_for=["period"], **options)
    found = from_python(table, control_for=["year"], **options | {"groups": None})
    assert any("only whether the tone jumps" in one for one in found.warnings)
