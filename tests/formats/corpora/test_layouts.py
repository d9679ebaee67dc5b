"""Texts that are not one to a row: in pieces, in lists, cut short, or by sheet or column."""

import json

import pytest
from openpyxl import load_workbook

from sweat_core.cli import main
from sweat_core.corpus.notes import Alert
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.files import ChoiceError
from sweat_core.formats.tables import TableOptions
from tests.document_files import saved as saved_book
from tests.document_files import source_of
from tests.word_files import content, workbook

LONG = "We talked on Monday for many hours about the house, and at last about the rent"
NORTH = ["the rent is far too high", "we cannot pay it any more", "it rose again this year"]
SOUTH = ["the rent is fair for us", "it pays for all the repairs"]
GROUPED = [(text, "North") for text in NORTH] + [(text, "South") for text in SOUTH]


def read(name, saved, text=None, **options):
    """Each document's text and cells, and the notes."""
    source = source_of({name: saved}, options=TableOptions(**options))
    selection = Selection(text=text or source.likely().text, all_columns=True)
    return [(one.text, one.cells) for one in source.documents(selection)], source.notes


def texts(whole, text=None):
    return [found for found, _ in read("t.json", json.dumps(whole), text)[0]]


def grouped(name, saved, **options):
    source = source_of({name: saved}, options=TableOptions(**options))
    return [(one.text, one.group) for one in source.documents(source.likely())]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_a_text_in_pieces_is_whole():
    bold, link = {"type": "bold", "text": "rent"}, {"type": "text_link", "text": "is", "href": "x"}
    written = [["the ", bold, "s ", link, " good"], [bold], "plain"]
    chat = {"name": "Town", "messages": [{"from": "Ann", "text": one} for one in written]}
    assert texts(chat) == ["the rents is good", "rent", "plain"]


@pytest.mark.parametrize(
    "item", [str, lambda text: {"by": "Ann", "body": text}, lambda text: {"said": text}, str.split]
)
def test_each_text_in_a_list_is_a_document_that_knows_its_row(item):
    parties = {"north": NORTH, "south": SOUTH}
    records = [{"party": name, "speeches": list(map(item, own))} for name, own in parties.items()]
    found, notes = read("t.json", json.dumps(records))
    assert found == [
        (text, {"party": name, "row number": str(number)})
        for number, (name, own) in enumerate(parties.items(), 1)
        for text in own
    ]
    assert notes == ["Took each text in the lists of 2 rows as a document."]


def test_tokens_are_one_text_and_sentences_without_spaces_are_several():
    assert texts([{"text": ["the", "rent", "."]}, {"text": []}]) == ["the rent ."]
    assert len(texts([{"text": ["房租太高了，我们付不起", "房租很公道，大家都满意"]}])) == 2


@pytest.mark.parametrize(
    ("start", "others"),
    [
        ("", {"extended_tweet": {"full_text": LONG}}),
        ("", {"note_tweet": {"text": LONG}}),
        ("", {"full_text": LONG}),
        ("RT @ann: ", {"retweeted_status": {"text": LONG}}),
        (
            "RT @ann: ",
            {
                "retweeted_status": {
                    "text": f"{LONG[:70]}… https://t.co/abcdefghij",
                    "extended_tweet": {"full_text": LONG},
                }
            },
        ),
    ],
)
@pytest.mark.parametrize("end", ["…", "… https://t.co/abc", "..."])
def test_a_text_that_is_cut_short_is_completed(start, others, end):
    records = [{"text": "short"}, {"text": start + LONG[:60] + end, **others}]
    found, notes = read("t.jsonl", lines(records))
    assert [text for text, _ in found] == ["short", start + LONG]
    assert notes == ["Completed 1 text that ended in “…” from a fuller field."]


def test_only_a_cut_text_is_completed_in_any_format():
    saved = f'text,summary,whole\n"{LONG[:60]}…","{LONG[:50]}…","{LONG}"\n'
    assert read("t.csv", saved)[0][0][0] == LONG
    assert read("t.csv", saved, "summary")[0][0][0] == f"{LONG[:50]}…"
    own = {"text": f"{LONG}…", "html": f"<p>{LONG}…</p>", "quoted": {"text": "No. " * 50}}
    assert texts([own]) == [f"{LONG}…"]


def test_a_nested_field_that_comes_late_is_read_or_named():
    plain, signed = {"text": "one", "user": {"id": 1}}, {"text": "two", "user": {"author": "bo"}}
    for name, saved in {
        "t.jsonl": lines([plain] * 300 + [signed]),
        "t.json": json.dumps([plain] * 5001 + [signed]),
    }.items():
        assert read(name, saved)[0][-1] == ("two", {"user.id": "", "user.author": "bo"})
    [warning] = read("t.jsonl", lines([plain] * 5000 + [signed]))[1]
    assert isinstance(warning, Alert)
    assert warning.endswith("to the top: “user.author”.")


def test_fields_that_go_by_ids_are_no_columns():
    records = [{"text": "one", "media": {f"a{n}": 1}} for n in range(300)]
    assert source_of({"t.jsonl": lines(records)}).table.columns == ("text",)


def test_texts_are_found_deep_in_a_record_or_an_envelope():
    comments = [{"snippet": {"top": {"snippet": {"shown": text}}}} for text in NORTH]
    assert texts({"kind": "list", "items": comments}) == NORTH
    posts = [{"kind": "t1", "data": {"body": text}} for text in NORTH]
    assert texts({"kind": "Listing", "data": {"after": None, "children": posts}}) == NORTH
    by_key = {"North": [{"text": t} for t in NORTH], "South": [{"text": t} for t in SOUTH]}
    assert [(t, cells["key"]) for t, cells in read("t.json", json.dumps(by_key))[0]] == GROUPED


def book(**sheets):
    with workbook(*sheets.values()).open() as stream:
        made = load_workbook(stream)
    for sheet, name in zip(made, sheets, strict=True):
        sheet.title = name
    return saved_book(made)


def test_sheets_with_the_same_columns_are_groups():
    north = [["id", "Answer"], *enumerate(NORTH)]
    south = [["Our survey"], [], [None, "answer", "ID"], *((None, text, 1) for text in SOUTH)]
    assert grouped("t.xlsx", book(README=[["By Ann"]], North=north, South=south)) == GROUPED


def test_sheets_that_differ_are_a_question_until_all_are_chosen():
    saved = book(North=[["text"], *zip(NORTH)], South=[["text", "age"], *zip(SOUTH)])
    with pytest.raises(ChoiceError, match="Or choose “all”, for a group each"):
        grouped("t.xlsx", saved)
    assert grouped("t.xlsx", saved, sheet="all") == GROUPED
    assert grouped("t.xlsx", saved, sheet="South") == [(text, "t") for text in SOUTH]


def test_columns_are_groups_and_a_row_is_their_source():
    saved = "id,North,South\n" + "".join(
        f"p{n},{north},{south}\n"
        for n, (north, south) in enumerate(zip(NORTH, [*SOUTH, ""], strict=True))
    )
    options = {"text_columns": ["north", "South"]}
    assert sorted(grouped("t.csv", saved, **options)) == sorted(GROUPED)
    found, _ = read("t.csv", saved, **options)
    assert found[1] == (SOUTH[0], {"column name": "South", "row number": "1", "id": "p0"})
    likely = source_of({"t.csv": saved}, options=TableOptions(**options)).likely()
    assert likely.cluster == "row number"


@pytest.fixture
def compare(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for name, word in {"topic": "rent", "a": "fair", "b": "high"}.items():
        (tmp_path / name).write_text(word)

    def run(name, saved, flags=""):
        (tmp_path / name).write_bytes(saved if isinstance(saved, bytes) else saved.encode())
        main(f"compare {name} --topic topic --pole-a a --pole-b b {flags}".split())
        return " ".join("".join(capsys.readouterr()).split())

    return run


def test_the_command_line_takes_lists_side_by_side_as_groups(compare):
    output = compare("t.json", json.dumps({"North": NORTH, "South": SOUTH}))
    assert "Taking each of the columns “North”, “South” as a group" in output
    assert "Name the" not in output


def test_a_table_without_a_column_of_texts_gets_the_right_advice(compare):
    people = [["file", "party", "age"], *([f"p{n}.docx", "Left", n] for n in range(99))]
    output = compare("t.xlsx", content(workbook(people, [["text"], ["It rose"]])))
    assert "No column of “t.xlsx” seems to hold texts" in output
    assert "on another sheet, choose it: “Sheet1”" in output
    assert "If this table describes documents, give it together with them" in output
    output = compare("t.csv", f"party,why,how\nleft,{NORTH[0]},{NORTH[1]}\n")
    assert "“t.csv” has texts in “why”, “how”. Name the text column with --text-column" in output


def test_the_only_column_with_texts_is_taken_whatever_the_others_are_called():
    label = "Neither agree nor disagree with it"
    saved = "comment,view,Q7\n" + "".join(f"{n},{label},{t}\n" for n, t in enumerate(NORTH))
    assert source_of({"t.csv": saved}).likely().text == "Q7"
