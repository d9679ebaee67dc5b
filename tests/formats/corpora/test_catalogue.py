from dataclasses import replace

import pytest

from sweat_core.corpus.notes import Alert
from sweat_core.errors import SweatError
from tests.document_files import source_of, web_page, word, zipped

FILES = {f"Interview P{n:02} v2.html": web_page([str(n)]) for n in (1, 2, 10, 11)}
SIDES = {"1": "north", "2": "south", "10": "south", "11": "north"}


def groups(files):
    source = source_of(files)
    found = {one.text: one.group for one in source.documents(source.likely())}
    return found, " ".join(source.notes)


def sheet(key, heading="id"):
    rows = (f"{40 + int(n)},{key.format(int(n))},{side}" for n, side in reversed(SIDES.items()))
    return "\n".join([f"age,{heading},region", *rows])


@pytest.mark.parametrize(
    ("key", "heading"),
    [
        ("Interview P{:02} v2.html", "which"),
        ("interview_p{}_v2", "which"),
        ("Interview P{:02} v2.docx", "File name"),
        ("C:\\Study\\Interview P{:02} v2.html", "path"),
        ("P{:02}", "Participant"),
        ("{}", "ID"),
    ],
)
def test_every_way_to_name_the_files_gives_the_same_groups(key, heading):
    files = FILES | {"who.csv": sheet(key, heading)}
    for given in (
        files,
        {"all.zip": zipped(files)},
        {"a.zip": zipped(FILES), "who.csv": files["who.csv"]},
    ):
        found, notes = groups(given)
        assert found == SIDES
        assert f"Joined “who.csv” to 4 files by its column “{heading}”" in notes


def test_numbers_that_are_no_ids_join_nothing():
    with pytest.raises(SweatError, match="none of its columns names the other files"):
        groups(FILES | {"who.csv": sheet("{}", "children")})


def test_files_without_a_row_and_rows_without_a_file_are_named():
    found, notes = groups(FILES | {"who.csv": sheet("P{}").replace("P10", "P12")})
    assert found == {"1": "north", "2": "south", "11": "north"}
    assert Alert("“who.csv” has no row for: “Interview P10 v2.html”.") in notes
    assert "No file was found for: “P12”." in notes


def test_what_the_table_took_for_missing_is_said():
    found, notes = groups(FILES | {"who.csv": sheet("P{}").replace("P10,south", "P10,NA")})
    assert "10" not in found
    assert "NA" in notes


def test_two_rows_for_one_file_are_refused():
    with pytest.raises(SweatError, match="2 different rows for “Interview P01"):
        groups(FILES | {"who.csv": sheet("P{}") + "\n30,P1,south"})


def test_names_that_differ_only_in_punctuation_keep_their_own_rows():
    files = {"1-12.txt": "a", "11-2.txt": "b", "1.1.txt": "c", "1_1.txt": "d"}
    table = "file,group\n1-12,x\n11-2,y\n1.1,x\n1_1,y"
    assert groups(files | {"who.csv": table})[0] == {"a": "x", "b": "y", "c": "x", "d": "y"}


def test_folders_stay_the_groups_and_their_namesakes_get_their_own_rows():
    files = {f"{g}/{n}.txt": g + n for g in "ab" for n in "12"}
    table = "path,party\na/1.txt,w\na/2.txt,x\nb/1.txt,y\nb/2.txt,z"
    source = source_of({"all.zip": zipped(files | {"index.csv": table})})
    found = [(one.group, one.cells["party"]) for one in source.documents(source.likely())]
    assert found == [("a", "w"), ("a", "x"), ("b", "y"), ("b", "z")]


def test_a_part_of_the_names_makes_the_groups():
    names = ["Ann Lee north", "Bo south", "Cy de Vries south", "Di north"]
    found, _ = groups({f"{name}.html": name for name in names})
    assert found == {name: name.split()[-1] for name in names}


def test_a_questionnaire_beside_a_table_of_texts_is_left_out():
    found, notes = groups({"data.csv": "text,group\nx,a\ny,b", "questions.docx": word(["Why?"])})
    assert found == {"x": "a", "y": "b"}
    assert "“questions.docx”" in notes


def test_a_note_beside_folders_of_tables_is_left_out():
    found, notes = groups(
        {"t.zip": zipped({"a/1.csv": "text\nx", "b/1.csv": "text\ny", "n.txt": "z"})}
    )
    assert found == {"x": "a", "y": "b"}
    assert "“n.txt”" in notes


NUMBERED = {f"{n}.html": web_page([str(n)]) for n in (1, 2, 3, 4)}
SHUFFLED = {"3": "north", "4": "north", "1": "south", "2": "south"}


def counted_rows(header, key):
    rows = (f"{at},{key.format(n)},{side}" for at, (n, side) in enumerate(SHUFFLED.items(), 1))
    return NUMBERED | {"who.csv": "\n".join([header, *rows])}


@pytest.mark.parametrize(
    ("header", "key"),
    [(",file,region", "{}.html"), ("id,path,region", "{}.html"), (",id,region", "{}")],
)
def test_the_numbers_of_the_rows_do_not_override_the_column_that_names_the_files(header, key):
    found, notes = groups(counted_rows(header, key))
    assert found == SHUFFLED
    assert "Warning" not in notes


def test_a_mistyped_name_does_not_hand_the_join_to_the_numbers_of_the_rows():
    files = counted_rows("id,file,region", "{}.html")
    found, notes = groups(files | {"who.csv": files["who.csv"].replace("4.html", "44.html")})
    assert found == {n: side for n, side in SHUFFLED.items() if n != "4"}
    assert "has no row for: “4.html”" in notes


def test_two_columns_of_ids_that_disagree_are_a_warning():
    notes = groups(counted_rows("no,interview,region", "{}"))[1]
    assert Alert("The files were joined by “no”") in notes
    assert "theirs by: “interview”" in notes


def test_files_with_one_row_are_one_cluster_and_a_file_without_a_row_is_its_own():
    more = {"Interview P01 again.html": web_page(["again"]), "Pilot.html": web_page(["pilot"])}
    source = source_of(FILES | more | {"who.csv": sheet("P{:02}")})
    found = source.documents(replace(source.likely(), group=None))
    clusters = {one.text: one.cluster for one in found}
    assert clusters["1"] == clusters["again"]
    assert len(set(clusters.values())) == 5
    assert source.likely().cluster == "id"
    assert "2 files belong to “P01”." in source.notes


def test_a_copy_is_named_and_its_number_makes_no_column():
    files = {f"{name} talk.docx": word([name]) for name in ("ann", "bo", "cy", "di")}
    source = source_of(files | {"bo talk (1).docx": word(["bo"])})
    assert len(list(source.documents(source.likely()))) == 5
    assert source.collection.columns == ["file or folder", "file name"]
    assert source.notes == [
        Alert("These files hold the same text as another: “bo talk.docx”, “bo talk (1).docx”.")
    ]


def numbered(name, key, people=(3, 1, 4, 2, 5)):
    files = {name.format(at, n): web_page([str(n)]) for at, n in enumerate(people, 1)}
    rows = (f"{key.format(n)},{'north' if n < 3 else 'south'}" for n in range(1, 6))
    return files | {"who.csv": "\n".join(["participant,region", *rows])}


BY_PERSON = {"1": "north", "2": "north", "3": "south", "4": "south", "5": "south"}


@pytest.mark.parametrize("people", [(3, 1, 4, 2, 5), (3, 1, 4, 2, 55)])
@pytest.mark.parametrize("name", ["{:02}_P{:02}.html", "2021-05-{:02} p {}.html"])
def test_ids_that_fit_two_places_in_the_names_are_refused(name, people):
    with pytest.raises(SweatError, match=r"may be “1” or “3”\. Add a column"):
        groups(numbered(name, "{}", people))
    assert groups(numbered(name, "P{}"))[0] == BY_PERSON


def test_two_places_need_no_choice_where_they_agree_or_whole_names_settle_it():
    assert groups(numbered("{}_P{}.html", "{}", range(1, 6)))[0] == BY_PERSON
    files = numbered("{}_P{}.html", "{}")
    rows = (f"{n[3]},{n},{BY_PERSON[n[3]]}" for n in files if n != "who.csv")
    assert groups(files | {"who.csv": "\n".join(["id,file,region", *rows])})[0] == BY_PERSON


@pytest.mark.parametrize("name", ["{1}.html", "Interview {1:02}.html"])
def test_ids_may_be_written_with_decimals(name):
    assert groups(numbered(name, "{}.0"))[0] == BY_PERSON
