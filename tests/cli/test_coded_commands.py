"""A coded sample on the command line, and the same from Python."""

import json
from pathlib import Path

import pandas as pd
import pytest

import sweat_core
from sweat_core.cli import main
from sweat_core.errors import SweatError
from sweat_core.run import run_study
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.packing import Packing
from tests.coders import coded, filled, rows_of
from tests.opinions import BAD, GOOD, TAXES, opinions
from tests.stored_projects import projects, store
from tests.stored_texts import as_csv, study_of_files

ROWS = opinions(documents=90)
COMPARE = ("compare", "posts.csv", "--topic", "taxes.txt", "--pole-a", "good.txt")
COMPARE += ("--pole-b", "bad.txt")


@pytest.fixture
def sweat(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("posts.csv").write_bytes(as_csv(ROWS))
    for name, words in {"taxes": TAXES, "good": GOOD, "bad": BAD}.items():
        Path(f"{name}.txt").write_text("\n".join(words))

    def run(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        out, err = capsys.readouterr()
        return err if code else json.loads(out)["results"][0] if "--json" in arguments else out

    return run


@pytest.fixture
def sheet(sweat):
    sweat(*COMPARE, "--draw-sample", "ann.csv", "--sample-size", 60)
    (path := Path("ann.csv")).write_bytes(as_csv(filled(path.read_bytes())))
    return path


def in_python(**options):
    return sweat_core.compare(pd.DataFrame(ROWS), {"taxes": TAXES}, GOOD, BAD, **options)[0]


def test_the_codes_give_the_verdict_and_python_gives_the_same(sweat, sheet):
    plain, result = sweat(*COMPARE, "--json"), sweat(*COMPARE, "--codes", sheet, "--json")
    found = result["coded"]
    assert "coded" not in plain
    assert (found["n"], found["sizes"], found["by_model"]) == (60, [60], False)
    assert found["agreement"] > 0.95
    assert found["interval"][0] < 1.6 < found["interval"][1]
    for name in "difference", "interval", "p_value":
        assert (found[name], found["uncorrected"][name]) == (result[name], plain[name])
    assert result["groups"][0]["tone"] - result["groups"][1]["tone"] == pytest.approx(
        found["difference"]
    )
    for given in sheet, [pd.read_csv(sheet)], pd.read_csv(sheet, index_col="id"):
        assert in_python(codes=given).coded.interval == pytest.approx(found["interval"])
    assert in_python(codes=sheet).mentions().equals(in_python().mentions())
    assert "Uncorrected" in sweat(*COMPARE, "--codes", sheet)


def test_python_draws_the_same_sheet(sweat, sheet):
    assert in_python(draw_sample="own.csv", sample_size=60).coded is None
    assert [*pd.read_csv("own.csv").id] == [*pd.read_csv(sheet).id]
    for wrong in {"codes": 3}, {"draw_sample": True}, {"sample_size": 60}:
        with pytest.raises(SweatError):
            in_python(**wrong)


def test_each_file_is_a_coder_and_a_model_is_called_one(sweat, sheet, told):
    second = pd.read_csv(sheet)[:30]
    second.loc[:2, "code"] = 0
    second.to_csv("bo.csv")
    found = sweat(*COMPARE, "--codes", sheet, "bo.csv", "--json")["coded"]
    assert (found["n"], found["coders"], found["reliability"]["n"]) == (60, 2, 30)
    assert 0.7 < found["reliability"]["alpha"] < 1
    result = sweat(*COMPARE, "--model-codes", sheet, "--json")
    assert result["coded"]["by_model"]
    assert "model_codes" in told(result["warnings"])


def test_too_few_codes_give_no_corrected_numbers(sweat, sheet):
    rows = rows_of(sheet.read_bytes())
    sheet.write_bytes(as_csv(rows[:20] + [row | {"code": ""} for row in rows[20:]]))
    found = sweat(*COMPARE, "--codes", sheet, "--json")["coded"]
    assert (found["n"], found["needed"], found["difference"]) == (20, 28, None)


def test_a_larger_sheet_keeps_the_codes_and_none_is_written_over(sweat, sheet):
    before = sheet.read_bytes()
    flags = "--codes", sheet, "--draw-sample", "more.csv", "--sample-size", 120, "--json"
    assert sweat(*COMPARE, *flags)["coded"]["sizes"] == [60, 120]
    more = pd.read_csv("more.csv")
    assert (len(more), [*more.code[:60]]) == (120, [*pd.read_csv(sheet).code])
    assert "may hold codes" in sweat(*COMPARE, "--draw-sample", sheet, code=2)
    assert sheet.read_bytes() == before


def test_codes_for_other_mentions_are_refused(sweat, sheet):
    Path("taxes.txt").write_text("road")
    assert "60 codes cannot be matched" in sweat(*COMPARE, "--codes", sheet, code=2)


def test_a_saved_study_takes_codes_and_a_zip_brings_its_own(sweat, sheet):
    direct = sweat(*COMPARE, "--codes", sheet, "--save", "study.json", "--json")
    assert sweat("run", "study.json", "--codes", sheet, "--json")["coded"] == direct["coded"]

    workspace = Workspace(home())
    study = study_of_files({"posts.csv": as_csv(ROWS)}, workspace)
    project = store(study := study.with_topic(0, Wordset("taxes", TAXES)))
    finding = run_study(study, workspace)[0]
    codings = projects().add_codes(project.id, *coded(finding).entries)
    Path("p.zip").write_bytes(Packing.of(project, workspace).write())
    shown = run_study(study, workspace, codings=codings)[0]
    assert sweat("run", "p.zip", "--json")["coded"]["difference"] == shown.size != finding.size
