"""``sweat compare``, the study that it saves, and the same from Python."""

import json
import shutil

import numpy as np
import pandas as pd
import pytest

import sweat_core
from sweat_core.cli import main
from tests.encoders import small_encoder_folder
from tests.opinions import BAD, GOOD, ROADS, TAXES, findings_on, opinions

WORDS = (
    "--topic",
    "taxes.txt",
    "--topic",
    "roads.txt",
    "--pole-a",
    "good.txt",
    "--pole-b",
    "bad.txt",
)
THREE = ("north", 0.9), ("south", 0.1), ("east", 0.9)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "study").mkdir()
    monkeypatch.chdir(folder)
    pd.DataFrame(opinions(THREE)).to_csv("posts.csv", index=False)
    for name, words in {"taxes": TAXES, "roads": ROADS, "good": GOOD, "bad": BAD}.items():
        (folder / f"{name}.txt").write_text("\n".join(words))
    return folder


@pytest.fixture
def sweat(folder, capsys):
    def run(*arguments, code=0):
        assert main(list(map(str, arguments))) == code
        out, err = capsys.readouterr()
        return err if code else json.loads(out) if "--json" in arguments else out

    return run


@pytest.fixture
def compared(sweat):
    def run(*flags, groups=("north", "south"), **options):
        return sweat(
            "compare", "posts.csv", *WORDS, "--groups", *groups, "--json", *flags, **options
        )

    return run


def test_the_json_has_the_numbers_of_the_core_and_of_python(compared):
    printed = compared("--yardstick", "poles", "--skip-other-groups")
    statistics = findings_on(cluster="speaker")[0].statistics
    taxes, roads = printed["results"]
    assert (printed["yardstick"], taxes["name"], roads["name"]) == ("poles", "taxes", "roads")
    assert (taxes["difference"], taxes["p_value"]) == pytest.approx(
        (statistics.score, statistics.p_value)
    )
    assert taxes["beyond_general_tone"]["interval"] == pytest.approx(statistics.gap.beyond.interval)
    assert [(g["name"], g["documents"], g["units"]) for g in taxes["groups"]] == [
        ("north", 30, 10),
        ("south", 30, 10),
    ]
    assert (taxes["verdict"], roads["verdict"]) == ("polarization", "no difference detected")
    assert taxes["doubts"] == taxes["dropped"] == []
    assert sum(taxes["words"].values()) == sum(group["mentions"] for group in taxes["groups"])

    topics, table = {"taxes": TAXES, "roads": ROADS}, pd.DataFrame(opinions())
    ours = sweat_core.compare(table, topics, GOOD, BAD, cluster_column="Speaker", yardstick="poles")
    assert [one.holm_p for one in ours] == pytest.approx([taxes["holm_p"], roads["holm_p"]])
    assert len(ours[0].mentions()) == sum(taxes["words"].values())
    assert ours[0].bars().data[-1].x == pytest.approx([group["tone"] for group in taxes["groups"]])
    assert list(ours[0].boxes().layout.yaxis.ticktext) == list(TAXES)


def test_poles_are_optional_but_come_as_a_pair(sweat):
    flags = "posts.csv", "--groups", "north", "south", "--json"
    [found] = sweat("compare", *flags, "--topic", "taxes.txt", "--save", "study.json")["results"]
    [same] = sweat_core.compare(pd.read_csv("posts.csv"), TAXES, groups=["north", "south"])
    assert found["difference"] == pytest.approx(same.difference)
    assert not found["dropped"]
    assert sweat("run", "study.json", "--json")["results"][0]["difference"] == found["difference"]
    assert sweat("discover", *flags)["words"]
    assert "or neither" in sweat("discover", *flags, "--pole-a", "good.txt", code=2)


def test_the_order_of_groups_decides_the_sign_and_nothing_else(compared):
    one, other = compared(), compared(groups=("SOUTH", "north"))
    assert one["yardstick"] == "graded"
    one, other = one["results"][0], other["results"][0]
    assert [group["name"].lower() for group in other["groups"]] == ["south", "north"]
    assert (other["difference"], other["p_value"]) == pytest.approx(
        (-one["difference"], one["p_value"])
    )


def test_a_file_a_group_gives_what_a_table_gives(sweat, compared, folder):
    for group, rows in pd.DataFrame(opinions(THREE)).groupby("group"):
        (folder / f"{group}.txt").write_text("\n".join(rows["text"]))
    given = "north.txt", "south.txt", "east.txt", "--groups", "north", "south"
    files = sweat("compare", *given, *WORDS, "--json")["results"][0]
    table = compared("--cluster-column", "")["results"][0]
    assert files["interval"] == pytest.approx(table["interval"])


def test_more_groups_get_one_test_and_their_pairs(compared, sweat):
    taxes, roads = compared(groups=("east", "north", "south"))["results"]
    assert taxes["difference"] is taxes["interval"] is taxes["beyond_general_tone"] is None
    assert taxes["p_value"] < 1e-4 < 0.01 < roads["p_value"]
    assert [(p["first"], p["second"], p["holm_p"] < 0.01) for p in taxes["pairs"]] == [
        ("east", "north", False), ("east", "south", True), ("north", "south", True),
    ]  # fmt: skip
    assert "The 3 groups are polarized on “taxes”" in sweat("compare", "posts.csv", *WORDS)


def test_a_topic_that_cannot_be_tested_has_nulls_counts_and_the_reason(compared, folder, told):
    pd.DataFrame(opinions(documents=9)).to_csv("posts.csv", index=False)
    (folder / "roads.txt").write_text("brigde")
    taxes, roads = compared()["results"]
    for result in taxes, roads:
        assert result["verdict"] == "not tested"
        assert {result[key] for key in ("difference", "interval", "p_value", "holm_p")} == {None}
        assert {group["tone"] for group in result["groups"]} == {None}
    assert {"9", "3"} <= set(told(taxes["warnings"][:1])["few_units"].split())  # texts, sources
    assert roads["dropped"] == [
        {"word": "brigde", "set": "topic", "reason": "missing from the texts"}
    ]


@pytest.mark.parametrize("yardstick", ["auto", "model.npz"])
def test_a_saved_study_moves_with_its_files_and_notices_a_change(
    sweat, compared, folder, yardstick
):
    words = [*GOOD, *BAD, "the", "of", "and"]
    vectors = np.random.default_rng(0).normal(size=(len(words), 5))
    sweat_core.save_model(sweat_core.Embedding(words, vectors), "model.npz")
    printed = compared("--yardstick", yardstick, "--control-for", "Genre", "--save", "s.json")
    moved = shutil.copytree(folder, folder.parent / "elsewhere")
    (folder / "model.npz").unlink()
    assert sweat("run", moved / "s.json", "--json") == printed

    sweat("run", moved / "s.json", "--report", "r.html", "--export", "out")
    assert len(pd.read_csv("out/mentions.csv")) == sum(
        sum(r["words"].values()) for r in printed["results"]
    )
    (moved / "posts.csv").rename(moved / "other.csv")
    assert "--corpora" in sweat("run", moved / "s.json", code=2)
    assert sweat("run", moved / "s.json", "--json", "--corpora", moved / "other.csv") == printed
    (moved / "posts.csv").write_text((moved / "other.csv").read_text().replace("great", "grand"))
    assert "have changed" in sweat("run", moved / "s.json", code=2)


def test_the_general_yardstick_knows_pole_words_that_the_texts_lack(
    compared, sweat, folder, monkeypatch
):
    monkeypatch.setenv("SWEAT_ENCODER", str(small_encoder_folder()))
    (folder / "good.txt").write_text("superb, lovely, splendid, pleasant, terrific")
    (folder / "bad.txt").write_text("dreadful, lousy, nasty, poor, atrocious")
    assert compared()["results"][0]["verdict"] == "not tested"
    printed = compared("--yardstick", "general", "--save", "s.json")
    taxes = printed["results"][0]
    assert (printed["yardstick"], taxes["verdict"]) == ("general", "polarization")
    assert taxes["difference"] > 0
    assert (
        len(json.loads((folder / "s.json").read_text())["texts"]["method"]["yardstick"]["checksum"])
        == 64
    )
    assert sweat("run", "s.json", "--json") == printed


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--yardstick", "genral"], "neither auto, reader"),
        (["--control-for", "speaker"], "cannot be told from the group"),
        (["--control-for", "colour"], "no column “colour”"),
        (["--groups", "north", "west"], "west"),
        (["--groups", "north"], "2 to 30 groups to compare, and you named 1"),
        (["--groups", "north", "NORTH"], "“north” is named twice"),
        (["--window", "0"], "1 to 50 words"),
        (["--save", "posts.csv"], "would be overwritten"),
    ],
)
def test_bad_flags_get_a_message(compared, flags, message):
    assert message in compared(*flags, code=2)


@pytest.mark.parametrize(
    "changes",
    [
        {"texts": "posts.csv"}, {"topics": "tax"}, {"topics": {}}, {"pole_a": None},
        {"text_column": "body"}, {"groups": "north"}, {"groups": ["north", "north"]},
        {"yardstick": 3}, {"window": "wide"}, {"alpha": None}, {"control_for": 5},
        {"language": "klingon"}, {"alternative": "up"}, {"groups": {"north", "south"}},
        {"group_column": None, "groups": ["north"], "trend": "year"},
        *(
            {name: pd.Series(["year", "group"]), **more}
            for name in ("text_column", "group_column", "cluster_column", "trend", "date_order",
                         "alternative", "language")
            for more in [{} if name == "trend" else {"trend": "year"}]
        ),
    ],
)  # fmt: skip
def test_python_refuses_what_it_cannot_use(changes):
    given = {"texts": pd.DataFrame(opinions()), "topics": TAXES, "pole_a": GOOD, "pole_b": BAD}
    with pytest.raises(sweat_core.SweatError):
        sweat_core.compare(**given | changes)


def test_python_takes_numbered_groups_and_missing_cells():
    table = pd.DataFrame(opinions())
    table["group"] = table["group"].map({"north": 1, "south": 0}).where(table.index != 3)
    table.loc[40, "text"] = None
    [result] = sweat_core.compare(table, TAXES, GOOD, BAD, groups=[0, 1])
    assert [(group.name, group.documents) for group in result.groups] == [("0", 29), ("1", 29)]
    assert result.difference < 0
    assert "Left out 1 row without a text." in result.warnings
