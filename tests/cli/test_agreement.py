"""The command line, a saved study, Python and the dashboard give one answer on the same files."""

import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import sweat_core
from sweat_core.cli import main
from sweat_core.corpus.grouping import RowFilter
from sweat_core.formats.corpora.files import files_at
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.models.texts_record import TextsRecord
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.intake import open_texts, store_texts, using_texts
from sweat_core.workspace.yardsticks import open_yardstick
from tests.document_files import word
from tests.opinions import BAD, GOOD, TAXES, opinions, study_on, texts_of

POLES = "--pole-a", "good.txt", "--pole-b", "bad.txt"
TWO = "--groups", "north", "south"


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, words in {"taxes": TAXES, "good": GOOD, "bad": BAD}.items():
        Path(f"{name}.txt").write_text("\n".join(words))
    table = pd.DataFrame(opinions((("north", 0.7), ("south", 0.4), ("east", 0.1)), documents=45))
    table.loc[0, "text"], table.loc[1, "group"] = "[deleted]", ""
    table.loc[2, "text"] += " cafÃ© tax good"
    table.to_csv("posts.csv", index=False)
    return table


@pytest.fixture
def printed(table, capsys):
    def run(*arguments):
        assert main([*arguments, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    return run


@pytest.fixture
def compared(printed):
    def run(*arguments):
        first = printed("compare", *arguments, *POLES, "--topic", "taxes.txt", "--save", "s.json")
        assert printed("run", "s.json") == first
        return first["results"][0]

    return run


def in_the_dashboard(paths, selection, *filters):
    workspace = Workspace(Path("home"))
    workspace.check_writable()
    entry = store_texts(Source(files_at(list(map(Path, paths)))), selection, workspace, float)
    study = using_texts(study_on(texts_of(opinions())), entry, workspace)
    texts, grouping = open_texts(study.texts, workspace), study.texts.grouping
    two = study_on(texts_of(opinions())).texts.grouping.groups
    grouping = replace(grouping, groups=two, filters=(*grouping.filters, *filters))
    study = study.with_texts(replace(study.texts, grouping=grouping))
    yardstick = open_yardstick(study.method.yardstick, texts.prepared, workspace)
    statistics = compare(Passages(texts, yardstick), study)[0].statistics
    return pytest.approx((statistics.score, statistics.p_value), rel=1e-6)


def test_two_of_three_groups(table, compared):
    ours = compared("posts.csv", *TWO)
    [python] = sweat_core.compare(table, TAXES, GOOD, BAD, groups=["north", "south"])
    expected = in_the_dashboard(["posts.csv"], Selection(text="text"))
    assert (ours["difference"], ours["p_value"]) == expected
    assert (python.difference, python.p_value) == expected
    assert [group.units for group in python.groups] == [15, 15]
    assert any("We took “speaker” as the source" in warning for warning in python.warnings)


def test_other_groups_can_be_left_unread(table, compared):
    ours = compared("posts.csv", *TWO, "--skip-other-groups")
    part = Selection(text="text", group="group", groups=("north", "south"))
    assert (ours["difference"], ours["p_value"]) == in_the_dashboard(["posts.csv"], part)


def test_no_cluster_brings_the_dashboards_warning(table, compared, told):
    ours = compared("posts.csv", *TWO, "--cluster-column", "")
    [python] = sweat_core.compare(table, TAXES, GOOD, BAD, groups=TWO[1:], cluster_column="")
    assert python.p_value == pytest.approx(ours["p_value"])
    assert (warning := told(python.warnings)["unclustered"]) in ours["warnings"]
    assert "“speaker”" in warning


def test_skipped_accounts_are_a_filter(table, compared):
    Path("bots.txt").write_text("@North 4\nnobody")
    ours = compared("posts.csv", *TWO, "--skip-accounts", "bots.txt")
    bots = RowFilter("speaker", ("north 4",), keep=False)
    expected = in_the_dashboard(["posts.csv"], Selection(text="text"), bots)
    assert (ours["difference"], ours["p_value"]) == expected
    assert ours["groups"][0]["units"] == 14


@pytest.mark.parametrize("flags", [(), ("--skip-speakers", "INTERVIEWER")])
def test_skipped_speakers_are_a_filter(compared, flags):
    for (group, speaker), rows in pd.DataFrame(opinions(documents=45)).groupby(
        ["group", "speaker"]
    ):
        Path(group).mkdir(exist_ok=True)
        turns = [("Interviewer: Is the tax good or fine?", f"Ann: {text}") for text in rows.text]
        Path(group, f"{speaker}.docx").write_bytes(word([one for two in turns for one in two]))
    ours = compared("north", "south", *flags)
    expected = in_the_dashboard(["north", "south"], Selection(document_per="turn"))
    assert (ours["difference"], ours["p_value"]) == expected
    assert [group["documents"] for group in ours["groups"]] == [45, 45]


def test_the_trend_of_one_group_leaves_out_the_others(table, compared):
    ours = compared("posts.csv", "--groups", "south", "--trend", "year")
    [python] = sweat_core.compare(table, TAXES, GOOD, BAD, groups=["south"], trend="year")
    assert [group["documents"] for group in ours["groups"]] == [45]
    assert python.trend.slope == pytest.approx(ours["trend"]["slope"])


def test_a_search_of_two_of_three_groups(table, printed):
    ours = printed("discover", "posts.csv", *TWO, *POLES)["words"]
    python = sweat_core.discover(table, GOOD, BAD, groups=["north", "south"]).words
    assert len(python) > 10
    assert {one["word"]: one["difference"] for one in ours} == pytest.approx(
        {one.word: one.difference for one in python}
    )


@pytest.mark.parametrize(
    ("heading", "flags", "source", "count"),
    [
        ("v7", (), "v7", 15),
        ("speaker", (), "speaker", 15),
        ("v7", ("--cluster-column", ""), "", 45),
    ],
)
def test_training_takes_the_source_that_compare_takes(
    table, printed, heading, flags, source, count
):
    table.rename(columns={"speaker": heading}).to_csv("posts.csv", index=False)
    given = "posts.csv", *TWO, *flags
    printed("compare", *given, *POLES, "--topic", "taxes.txt", "--save", "s.json")
    assert json.loads(Path("s.json").read_text())["texts"]["grouping"]["cluster"] == source
    quick = "--dimensions", "10", "--compass-epochs", "1", "--slice-epochs", "1"
    assert main(["train", *given, "--out", "models", *quick]) == 0
    record = TextsRecord.of(sweat_core.load_model("models/south.npz"))
    assert (record.clustered_by, record.clusters) == (source, count)
