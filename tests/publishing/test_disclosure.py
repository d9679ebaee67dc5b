import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sweat_core import SweatError
from sweat_core.corpus.assignment import assigned
from sweat_core.corpus.grouping import Grouping, GroupOf, RowFilter, either
from sweat_core.formats.corpora.stored import read_corpus
from sweat_core.formats.files import File
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.publishing.disclosure import NEEDED_ONLY, Disclosure
from sweat_core.study.files import read_study, write_study
from sweat_core.study.withholding import with_values
from sweat_core.wording import note, some, veiled
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.tasks import with_trained_models
from sweat_core.workspace.unpacking import unpacked
from sweat_core.yardsticks.words import POLES
from tests.document_files import source_of
from tests.opinions import opinions, study_on, texts_of

DATA = Path(__file__).parents[1] / "data"
TEXTS = texts_of([row | {"speaker": f"Hush {row['speaker']}"} for row in opinions()])
SPEAKERS = [one for one in TEXTS.column("speaker").values if one]


def grouped_by(**fields):
    study = study_on(TEXTS)
    return study.with_texts(replace(study.texts, grouping=replace(study.texts.grouping, **fields)))


def sent(study, disclosure=NEEDED_ONLY):
    content = write_study(disclosure.study(study, TEXTS))
    return content, read_study(File.of("sent.json", content))


@pytest.mark.parametrize("seed", range(30))
def test_any_grouping_puts_each_document_where_it_was(seed):
    rng = np.random.default_rng(seed)
    people = [str(one) for one in rng.permutation(SPEAKERS)]
    kept = RowFilter("speaker", (*people[1:], "Hush, who is absent"))
    dropped = RowFilter("speaker", (people[0], "Hush, who is absent"), keep=False)
    filters = [kept, dropped][seed % 2], RowFilter("genre", ("a",), keep=seed % 3 > 0)
    cut = rng.integers(2, 15)
    groups = (
        GroupOf(tuple(people[1:cut]), "Group 2" * (seed % 5 == 0)),
        GroupOf(tuple(people[cut:])),
    )
    study = grouped_by(
        filters=filters, **{"column": "speaker", "groups": groups} if seed > 9 else {}
    )

    content, arrived = sent(study)
    assert b"Hush" not in content
    assert sent(arrived)[1] == arrived  # so that it can be passed on
    before, after = (one.texts.grouping for one in (study, with_values(arrived, TEXTS)))
    assert assigned(TEXTS, after)[0].tolist() == assigned(TEXTS, before)[0].tolist()


def test_a_split_scale_keeps_its_two_sides():
    study = study_on(TEXTS)
    grouping = Grouping(column="year", cluster="speaker").split_at(TEXTS, 2005)
    study = study.with_texts(replace(study.texts, grouping=grouping))
    assert sent(study)[1].texts.grouping == grouping


LEAVING_OUT = grouped_by(filters=(RowFilter("speaker", (SPEAKERS[0],), keep=False),))


def test_no_number_comes_of_a_study_whose_values_are_still_withheld():
    with pytest.raises(SweatError, match="still withheld"):
        compare(Passages(TEXTS, POLES), sent(LEAVING_OUT)[1])


@pytest.mark.parametrize("number", ["0", "61", "x"])
def test_a_document_that_the_texts_lack_is_refused(number):
    edited = sent(LEAVING_OUT)[0].replace(b"document 1", f"document {number}".encode())
    with pytest.raises(SweatError, match="that its texts lack"):
        with_values(read_study(File.of("s.json", edited)), TEXTS)


def test_a_filter_that_nothing_passes_does_not_become_one_that_all_pass():
    with pytest.raises(SweatError, match="No document passes"):
        sent(grouped_by(filters=(RowFilter("speaker", ("Nobody",)),)))


def test_without_its_texts_a_study_leaves_only_with_the_values_asked_for():
    with pytest.raises(SweatError, match="Open the texts again"):
        NEEDED_ONLY.study(LEAVING_OUT, None)
    asked = Disclosure(frozenset({"speaker"})).study(LEAVING_OUT, None)
    assert asked.texts.grouping == LEAVING_OUT.texts.grouping


def marked_names():
    rng = np.random.default_rng(0)
    parts = ["“", "”", "hush", "hush", " ", ", ", ".", "\n", "x" * 50]
    return [["".join(rng.choice(parts, 5)) for _ in range(rng.integers(1, 4))] for _ in range(3000)]


def test_quotation_marks_in_a_name_let_no_part_of_it_out():
    for names in marked_names():
        for sentence in *note("Left out", names), f"In {either(names)}: a row was short.":
            assert "hush" not in veiled(sentence), sentence


def test_a_stored_note_whose_names_kept_their_own_marks_lets_none_out():
    for names in marked_names():
        if not any(re.search("(?s)”.*“", name) for name in names):  # no different from two names
            sentence = "Left out: " + ", ".join(f"“{name}”" for name in names) + "."
            assert "hush" not in veiled(sentence), sentence


def test_the_notes_of_a_reading_let_out_no_name_with_marks_in_it():
    source = source_of({"a” hush “b.csv": "group,text\na,one\nshort\nb,NA\n"})
    list(source.documents(source.likely()))
    said = " ".join(source.notes)
    assert said.count("hush") == 2
    assert "hush" not in veiled(said)


def test_a_column_that_may_leave_does_so_with_marks_in_its_name():
    veil = Disclosure(frozenset({"Q1 “Why?”"})).veil(study_on(TEXTS), TEXTS)
    assert veil(some(["Q1 “Why?”"])) == "“Q1 ‘Why?’”"
    assert veil(some(["Q1 “Why?”", "Q2"])) == "[2 withheld]"


def test_the_second_versions_zip_gets_its_values_back_from_the_texts(tmp_path):
    path, workspace = DATA / "project-v2.zip", Workspace(tmp_path)
    assert json.loads(zipfile.Path(path, "sweat-project.json").read_text())["version"] == 2
    with unpacked(File.at(path), workspace) as project:
        assert with_trained_models(project.study, workspace) == project.study
    with unpacked(File.at(DATA / "project-v1-texts.zip"), workspace) as whole:
        texts = read_corpus(workspace.corpus_folder(whole.study.texts))
    [left_out] = with_trained_models(project.study, workspace).texts.grouping.filters
    president = texts.column("president")
    assert left_out == RowFilter("president", (president.values[president.codes[0]],), keep=False)
