from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from sweat_core.corpus.grouping import RowFilter
from sweat_core.errors import SweatError
from sweat_core.formats.corpora.stored import read_corpus
from sweat_core.formats.files import File
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.study.files import read_study
from sweat_core.study.value import Search
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.adding import account_of, add_texts, with_addition
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.intake import open_texts
from sweat_core.workspace.project import Project
from sweat_core.yardsticks.words import POLES
from tests.opinions import opinions, study_on
from tests.stored_projects import files_in
from tests.stored_texts import as_csv, read, study_of_files

FIRST, MORE = opinions(), opinions(documents=10, seed=1)
SAID = [row["text"] for row in opinions(documents=40, seed=2)]


@pytest.fixture
def workspace():
    return Workspace(home())


def add(study, files, workspace):
    """The new study, its texts, and what the page says."""
    addition = add_texts(study.texts, *read(files), workspace, lambda _: None)
    study = with_addition(study, addition)
    said = " ".join(account_of(addition, study.texts.grouping))
    return study, open_texts(study.texts, workspace), said


def cells(texts, name):
    return [texts.columns[name].values[code] for code in texts.columns[name].codes]


def first_finding(study, workspace):
    return compare(Passages(open_texts(study.texts, workspace), POLES), study)[0]


@pytest.fixture
def study(workspace):
    stored = study_of_files({"first.csv": as_csv(FIRST)}, workspace).texts
    study = study_on(open_texts(stored, workspace), cluster="speaker")
    return replace(study, texts=replace(study.texts, name="first", content=stored.content))


@pytest.mark.parametrize("seed", range(5))
def test_overlapping_parts_give_the_corpus_of_the_whole_table(workspace, tmp_path, seed):
    rng = np.random.default_rng(seed)
    rows = [row | {"id": str(n)} for n, row in enumerate(rng.permutation(FIRST).tolist())]
    for row in rng.choice(rows, 20):
        row["text"] = "No idea"
    start, stop = sorted(rng.choice(range(10, 50), 2))
    study = study_of_files({"first.csv": as_csv(rows[:stop])}, workspace)
    study, _, said = add(study, {"second.csv": as_csv(rows[start:])}, workspace)
    whole = study_of_files({"whole.csv": as_csv(rows)}, Workspace(tmp_path / "other")).texts
    assert (study.texts.checksum, study.texts.content) == (whole.checksum, whole.content)
    assert f"Added {60 - stop} documents from “second.csv”." in said
    assert (f"not added again: {stop - start} document" in said) == (start < stop)


def test_what_was_decided_stays_and_the_old_corpus_is_untouched(study, workspace):
    grouping = replace(study.texts.grouping, filters=(RowFilter("genre", ("a",)),))
    study = study.with_texts(replace(study.texts, grouping=grouping, compared=(1, 0)))
    places = first_finding(study, workspace).measured.mentions.places.tolist()
    study = study.with_topic(0, replace(study.topics[0], left_out=frozenset(places[:3])))
    before = files_in(workspace.corpus_folder(study.texts))

    rows = MORE + opinions([("east", 0.5)], 4, seed=3)
    new, _, said = add(study, {"more.csv": as_csv(rows)}, workspace)
    assert replace(new, texts=study.texts) == study
    assert (new.texts.grouping, new.texts.compared, new.method) == (grouping, (1, 0), study.method)
    old_places, new_places = (
        set(first_finding(one, workspace).measured.mentions.places.tolist()) for one in (study, new)
    )
    assert old_places < new_places
    assert not new_places & set(places[:3])
    assert files_in(workspace.corpus_folder(study.texts)) == before
    assert "“north” gained 5, “south” gained 5." in said
    assert "not counted: 2 documents with “east” in “group”." in said
    assert "filters on “genre”: 12 documents." in said


def test_a_column_more_or_less_and_headings_spelled_otherwise(study, workspace):
    rows = [{"Group ": r["group"], "Text": r["text"], "YEAR": r["year"], "wave": "2"} for r in MORE]
    _, texts, said = add(study, {"more.csv": as_csv(rows)}, workspace)
    assert list(texts.columns) == ["group", "genre", "speaker", "year", "wave"]
    assert cells(texts, "group") == [row["group"] for row in FIRST + MORE]
    assert cells(texts, "wave") == [""] * 60 + ["2"] * 20
    assert "empty for the earlier texts: “wave”." in said
    assert "empty for them: “genre”, “speaker”." in said


@pytest.mark.parametrize(
    "change",
    [
        lambda row: row,
        lambda row: row | {"year": f"{row['year']}.0"},
        lambda row: row | {"text": f"{row['text']} https://example.org", "further": "x"},
        lambda row: row | {"genre": "corrected"} if row["year"] == "1999" else row,
    ],
    ids=["as it was", "another format", "with links and a column", "a few cells corrected"],
)
def test_the_same_table_again_adds_nothing(study, workspace, change):
    again = [change(row) for row in FIRST[::-1]]
    with pytest.raises(SweatError, match=r"Nothing was added .* 60 documents"):
        add(study, {"again.csv": as_csv(again)}, workspace)
    assert len(workspace.corpora()) == 1
    assert len(add(study, {"again.csv": as_csv(again + MORE)}, workspace)[1]) == 80


def test_another_person_may_say_the_same(study, workspace):
    copy = FIRST[0] | {"speaker": "someone else"}
    assert len(add(study, {"more.csv": as_csv([copy, *MORE])}, workspace)[1]) == 81


def test_people_who_answer_again_become_sources(workspace):
    def wave(seed):
        rows = enumerate(opinions(seed=seed))
        return as_csv([{"text": r["text"], "group": r["group"], "who": f"P{n}"} for n, r in rows])

    study = study_of_files({"first.csv": wave(0)}, workspace)
    new, _, said = add(study, {"second.csv": wave(1)}, workspace)
    assert (study.texts.grouping.cluster, new.texts.grouping.cluster) == ("", "who")
    assert "the same “who” now count as one source" in said


def test_cells_that_change_how_the_earlier_ones_read_are_pointed_out(workspace):
    def dated(rows, form):
        return as_csv([row | {"day": form.format(n % 9 + 1)} for n, row in enumerate(rows)])

    study = study_of_files({"first.csv": dated(FIRST, "2{}/03/2020")}, workspace)
    study = study.with_method(trend="day")
    assert "Check the type" not in add(study, {"b.csv": dated(MORE, "1{}/04/2021")}, workspace)[2]
    words = dated(opinions(documents=100, seed=1), "spring term {}")
    assert "now read otherwise: “day”" in add(study, {"c.csv": words}, workspace)[2]


def test_both_tables_value_labels_are_kept(workspace, tmp_path):
    def spss(rows, heading, labels):
        frame = pd.DataFrame(rows).assign(**{heading: [n % 11 for n in range(len(rows))]})
        pyreadstat.write_sav(frame, tmp_path / "a.sav", variable_value_labels={heading: labels})
        return {"a.sav": (tmp_path / "a.sav").read_bytes()}

    study = study_of_files(spss(FIRST, "lr", {0: "Left"}), workspace)
    texts = add(study, spss(MORE, "LR", {0: "Left", 10: "Right"}), workspace)[1]
    assert texts.value_labels == {"lr": {"Left": 0, "Right": 10}}


def test_a_further_table_among_tables_that_are_groups(workspace):
    files = {
        f"{name}.csv": as_csv([{"text": t} for t in SAID[n : n + 5]])
        for n, name in [(0, "a"), (5, "b")]
    }
    study = study_of_files(files, workspace)
    _, _, said = add(study, {"b.csv": as_csv([{"text": t} for t in SAID[5:13]])}, workspace)
    assert "“b” gained 3." in said


def interview(number, asking="Interviewer"):
    questions = [
        "What do you think of the taxes in this town of ours?",
        "And why?",
        "Anything else?",
    ]
    answers = SAID[3 * number : 3 * number + 3]
    return "\n".join(
        f"{asking}: {q}\nP{number}: {a}" for q, a in zip(questions, answers, strict=True)
    )


@pytest.fixture
def interviews(workspace):
    names = [f"{group}/{n}.txt" for group in ("north", "south") for n in range(3)]
    return study_of_files({name: interview(n) for n, name in enumerate(names)}, workspace)


def test_one_folder_joins_its_group_without_its_interviewer(interviews, workspace):
    study, texts, said = add(interviews, {"south/7.txt": interview(7, "Moderator")}, workspace)
    assert cells(texts, "file name")[-1] == "south/7.txt"
    assert "“south” gained 3." in said
    assert "further interviewers: “Moderator”" in said
    assert set(study.texts.grouping.filters[0].values) == {"Interviewer", "Moderator"}


def test_a_file_counts_once_under_any_name_and_a_namesake_is_another_source(interviews, workspace):
    files = {
        "north/copy.txt": interview(0),
        "north/1.txt": interview(1).replace("And why?", "Why?"),
        "south/0.txt": interview(8),
    }
    _, texts, said = add(interviews, files, workspace)
    assert cells(texts, "file name")[36:] == ["south/0.txt (2)"] * 6
    assert "“south” gained 3." in said
    assert "not added again: “north/copy.txt”." in said
    assert "earlier version is there and stays: “north/1.txt”." in said


def test_one_loose_file_is_read_whole_and_grouped_by_its_name(workspace):
    names = [f"{group}_{n:02}.txt" for group in ("north", "south") for n in range(11)]
    study = study_of_files(dict(zip(names, SAID, strict=False)), workspace)
    _, texts, said = add(study, {"south_11.txt": "\n".join(SAID[30:33])}, workspace)
    assert len(texts) == 23
    assert "“south” gained 1." in said


def test_a_groups_file_that_has_grown_gives_its_new_lines(workspace):
    study = study_of_files({"a.txt": "\n".join(SAID[:5]), "b.txt": "\n".join(SAID[5:9])}, workspace)
    assert "“b” gained 11." in add(study, {"b.txt": "\n".join(SAID[5:20])}, workspace)[2]


def test_a_corpus_of_the_first_release_keeps_its_tokens(workspace):
    frozen = Path(__file__).parents[1] / "data" / "corpus-v1"
    workspace.check_writable()
    workspace.add_corpus(old := read_corpus(frozen), "Old", "a table")
    study = read_study(File.at(frozen / "study.json"))
    new = add(study, {"more.csv": "text,author\nIt's the café,di\nMore rain,ed"}, workspace)[1]
    before, after = (
        [one.prepared.corpus.words[token] for token in one.prepared.corpus.tokens]
        for one in (old, new)
    )
    assert after[: len(before)] == before
    assert new.prepared.corpus.tokenizer == old.prepared.corpus.tokenizer


def test_undo_leads_back_but_does_not_forget_a_search(study, workspace):
    searches = (Search("group", "speaker", half=False),)
    more = add(study, {"more.csv": as_csv(MORE)}, workspace)[0]
    project = Project.of(study).with_study(more).with_study(more.with_method(searches=searches))
    assert project.undone().study == study.with_method(searches=searches)


def test_a_project_that_moved_on_meanwhile_is_not_changed(study, workspace):
    addition = add_texts(study.texts, *read({"more.csv": as_csv(MORE)}), workspace, lambda _: None)
    with pytest.raises(SweatError, match="moved on"):
        with_addition(study_of_files({"more.csv": as_csv(MORE)}, workspace), addition)


def test_added_texts_leave_no_half_that_an_earlier_search_never_saw(study, workspace):
    study = study.with_method(searches=(Search("group", "speaker", half=True, finds=("bridge",)),))
    more, *_ = add(study, {"more.csv": as_csv(MORE[1:])}, workspace)
    seen, tested = (
        set(first_finding(one, workspace).design.halves[half].documents)
        for half, one in enumerate((study, more))
    )
    assert seen & tested
    typed = [one.plus_topic(Wordset("new", ("bridge",))).topics[-1] for one in (study, more)]
    assert [topic.searched for topic in typed] == ["half", "all"]
