"""`read_texts` gives `compare` what the command line would read from the same files."""

import json
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest

from sweat_core import SweatError, compare, read_texts
from sweat_core.cli import main
from tests.cli.test_turns import WORDS, write_interviews
from tests.document_files import word


@pytest.fixture(autouse=True)
def _interviews(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_interviews()


def in_python(table, **options):
    poles = ["good", "fair"], ["bad", "awful"]
    [result] = compare(table, ["rent"], *poles, yardstick="poles", **options)
    return [(one.name, one.mentions, one.units) for one in result.groups], result.p_value


def by_command(capsys, *arguments):
    assert main(["compare", *arguments, *WORDS, "--yardstick", "poles", "--json"]) == 0
    [result] = json.loads(capsys.readouterr().out)["results"]
    groups = [(one["name"], one["mentions"], one["units"]) for one in result["groups"]]
    return groups, pytest.approx(result["p_value"])


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"skip_speakers": []}, ["--skip-speakers"]),
        ({"groups": ["South", "north"]}, ["--groups", "South", "north"]),
        (
            {"skip_speakers": [], "cluster_column": ""},
            ["--skip-speakers", "--cluster-column", ""],
        ),
    ],
)
def test_transcripts_give_the_command_lines_result(capsys, options, flags):
    table = read_texts(["north", Path("south")], **options)
    assert in_python(table) == by_command(capsys, "north", "south", *flags)


def test_interviewers_are_left_out_and_that_is_said():
    table = read_texts(["north", "south"])
    assert len(table) == 80
    assert "Interviewer" not in set(table["speaker"])
    assert "Leaving out “Interviewer”; skip_speakers changes that" in table.attrs["notes"][0]


def test_word_files_are_read_and_a_broken_one_is_warned_of():
    for group in "ab":
        Path(group).mkdir()
        Path(group, "one.docx").write_bytes(word([f"First of {group}.", f"Second of {group}."]))
    Path("b", "two.docx").write_bytes(b"PK\x03\x04 cut short")
    with pytest.warns(UserWarning, match="two.docx"):
        table = read_texts(["a", "b"])
    assert list(table["text"]) == ["First of a.", "Second of a.", "First of b.", "Second of b."]
    assert list(table["group"]) == list("aabb")
    [result] = compare(table, ["first"], ["good"], ["bad"], yardstick="poles")
    assert any("two.docx" in warning for warning in result.warnings)


def test_a_very_long_document_is_one_row():
    Path("long.txt").write_text(text := " ".join(f"word{n}" for n in range(30_000)))
    assert list(read_texts("long.txt", document_per="file")["text"]) == [text]


def test_a_tables_own_columns_are_kept_beside_text_and_group():
    Path("t.csv").write_text(
        "said;text;group;party;author\nA fair rent;x;1;left;ann\nBad rent;y;;right;bo\n"
        "Buy now;z;2;right;SpamBot"
    )
    Path("bots.txt").write_text("spambot")
    table = read_texts("t.csv", text_column="said", group_column="party", skip_accounts="bots.txt")
    assert table.fillna("-").to_dict("list") == {
        "text": ["A fair rent", "Bad rent"],
        "group": ["left", "right"],
        "text in the file": ["x", "y"],
        "group in the file": ["1", "-"],
        "party": ["left", "right"],
        "author": ["ann", "bo"],
    }


def test_spss_labels_keep_their_codes(capsys):
    table = read_texts(["north", "south"], skip_speakers=[])[["text", "group"]]
    waves = {1: "spring", 2: "autumn", 7: "much later"}
    table = table.assign(wave=[[*waves][row % 3] for row in range(len(table))])
    pyreadstat.write_sav(table, "t.sav", variable_value_labels={"wave": waves})
    assert read_texts("t.sav").attrs["sweat"]["value_labels"]["wave"]["much later"] == 7
    flags = "--control-for", "wave"
    assert in_python(read_texts("t.sav"), control_for=["wave"]) == by_command(
        capsys, "t.sav", *flags
    )


@pytest.mark.parametrize(
    ("paths", "options", "message"),
    [
        ([], {}, "at least one"),
        (pd.DataFrame({0: [1]}), {}, "path of a file"),
        ("nowhere.csv", {}, "does not exist"),
        (["north", "south"], {"document_per": "page"}, "line, paragraph"),
        (["north", "south"], {"groups": ["north", "east"]}, "no group “east”"),
        (["north", "south"], {"skip_speakers": "Interviewer"}, "skip_speakers as a list"),
        (["north", "south"], {"skip_speakers": ["x"], "document_per": "line"}, "per='turn'"),
    ],
)
def test_bad_input_is_refused_in_pythons_own_words(paths, options, message):
    with pytest.raises(SweatError, match=message):
        read_texts(paths, **options)


@pytest.mark.parametrize(("between", "is_asked"), [("\n", True), ("\n\n", False), (" ", False)])
def test_files_that_may_hold_a_text_a_line_say_how_they_were_read(between, is_asked):
    for name in "north/a", "north/b", "south/c", "south/d":
        (path := Path("posts", f"{name}.txt")).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(between.join(f"Post {n} of {path.stem} on the rent" for n in range(12)))
    whole, by_line = read_texts("posts"), read_texts("posts", document_per="line")
    assert (len(whole), len(by_line) > 4) == (4, between != " ")
    assert any("document_per" in note for note in whole.attrs["notes"]) == is_asked
    assert not any("document_per" in note for note in by_line.attrs["notes"])
