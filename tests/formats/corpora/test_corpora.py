import bz2
import csv
import gzip
import io
import json
import random
import tracemalloc
from dataclasses import replace

import openpyxl
import pytest
from backports import zstd

from sweat_core.corpus.preparation import MAX_GROUPS, prepare
from sweat_core.corpus.sampling import Sample
from sweat_core.corpus.speakers import account_names
from sweat_core.corpus.summary import summarize
from sweat_core.corpus.tokens import tokenize
from sweat_core.errors import SweatError
from sweat_core.formats import separated as separated_text
from sweat_core.formats.corpora.files import files_at
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.corpora.source import Source
from sweat_core.formats.tables import TableOptions
from tests.document_files import source_of, zipped

HEADER = ["id", "text", "party", "author"]
ROWS = [
    ["1", "La città, è bella; sì", "Left", "ann"],
    ["2", 'He said "no"\nand left', "Right", "bob"],
    ["3", "null", "Left", ""],
]
EXPECTED = [(text, party, author) for _, text, party, author in ROWS]


def separated(rows=(HEADER, *ROWS), **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def workbook(rows):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(stream)
    return stream.getvalue()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def read(files, **choices):
    source = source_of(files)
    selection = replace(source.likely() if source.is_table else Selection(), **choices)
    source = source.reporting(lambda _: None)
    return [document[:3] for document in source.documents(selection)], " ".join(source.notes)


def texts(files, **choices):
    return [(group, text) for text, group, _ in read(files, **choices)[0]]


JSON_LINES = json_lines(dict(zip(HEADER, row, strict=True)) for row in ROWS)
TABLES = {
    "plain.csv": separated(),
    "semicolons.csv": separated(delimiter=";").encode("cp1252"),
    "mac.csv": separated().replace("\r\n", "\r").replace("\n", "\r").encode("macroman"),
    "bom.CSV": separated(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "hint.csv": "sep=|\n" + separated(delimiter="|"),
    "excel-unicode.txt": separated(delimiter="\t").encode("utf-16"),
    "title.csv": "Speeches, 1990\n\n" + separated(),
    "padded.csv": separated([["Title", "", "", "", ""], *([*r, ""] for r in [HEADER, [], *ROWS])]),
    "capitals.tsv": separated([[f" {c.upper()} " for c in HEADER], *ROWS], delimiter="\t"),
    "pandas.csv": separated([["", *HEADER[1:]], *ROWS]),
    "joined.csv": separated([HEADER, ROWS[0]]) + "\ufeff" + separated([HEADER, *ROWS[1:]]),
    "packed.csv.gz": gzip.compress(separated().encode()),
    "packed.zip": zipped({"data/texts.csv": separated(), "README.md": "About"}),
    "book.xlsx": workbook([["Title"], [], HEADER, *ROWS]),
    "records.jsonl": JSON_LINES,
    "RC_2015-01.bz2": bz2.compress(JSON_LINES),
    "RC_2015-02.zst": zstd.compress(JSON_LINES),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_way_to_save_a_table_gives_the_same_documents(name):
    assert read({name: TABLES[name]})[0] == EXPECTED


def test_a_value_that_looks_like_a_heading_is_a_value():
    table = "kind,words\nreview,one\npost,two\nreview,three\n"
    assert texts({"t.csv": table}, text="words", group="KIND")[0] == ("review", "one")


def test_a_tsv_without_quoting_keeps_its_rows_apart():
    table = 'text\tgroup\n"Open\ta\nsaid "so" then\tb\nlast\tb\n'
    assert texts({"t.tsv": table}) == [("a", '"Open'), ("b", 'said "so" then'), ("b", "last")]


def test_quotation_marks_that_pair_up_by_chance_merge_no_rows_of_a_tsv_unsaid():
    table = 'group\ttext\na\t"one\na\ttwo\nb\tnine 1/2"\nb\tfour\n'
    documents, notes = read({"t.tsv": table})
    assert [text for text, *_ in documents] == ['"one', "two", 'nine 1/2"', "four"]
    assert notes.startswith("Warning: ")
    assert "look like rows. They were kept apart, from row: “2”" in notes
    assert "read as one, in row: “2”" in read({"t.tsv": table.replace("a\ttwo\n", "")})[1]
    table = 'group\ttitle\ttext\na\t"Oh\tone\nb\tSo\ttwo"\n'
    assert texts({"t.tsv": table}) == [("a", "one"), ("b", 'two"')]


@pytest.mark.parametrize(
    "text",
    [
        "Well, the rent is too high.\nWe will cut it, and soon.",
        "Well, as I said, the rent, sadly, is high.\nWe will, if we win, cut it, too.",
        "Sizes\n1,5 l,a\n2,5 l",
        "well,one\nyes,two,three\nno,four",
    ],
)
def test_paragraphs_in_a_cell_stay_whole_without_a_warning(text):
    rows = [["speaker", "text", "party"], ["moss", "So.", "a"], ["reed", text, "b"]]
    assert read({"t.csv": separated(rows)}) == ([("So.", "a", "moss"), (text, "b", "reed")], "")


@pytest.mark.parametrize("separator", ",;\t|")
def test_a_valid_csv_is_read_as_pythons_csv_module_reads_it(separator):
    rng = random.Random(separator)
    marks = [" ", " ", ", ", ",", "; ", ";", "|", '"', "\n", "\n\n", ".\n", "'", "\\"]
    words = ["rent", "città", "post", "1,5", "12", "#so", "Ж", "the rent is high"]
    headings = ["id", "Q1", "answer", "kind", "who said it", "text", "body", "2020", "why, if so"]

    def cell(length, own):
        return "".join(rng.choice(words) + rng.choice(own) for _ in range(length)) + "x"

    for _ in range(150):
        header = rng.sample(headings, rng.randint(1 if separator == "," else 2, 5))
        # One column with a bare semicolon in each cell would be a table below a title.
        own = [mark for mark in marks if header[1:] or mark not in ";|"]
        kinds = [(rng.choice([0, 1, 3, 9]), rng.sample(own, rng.randint(1, 4))) for _ in header]
        rows = [
            [
                rng.choices([cell(*kind), "", "review"], [12, 1, len(header) > 1])[0]
                for kind in kinds
            ]
            for _ in range(rng.randint(2, 8))
        ]
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        saved = separated([header, *rows], delimiter=separator, quoting=quoting)
        first, *expected = csv.reader(io.StringIO(saved, newline=""), delimiter=separator)
        table = source_of({"t.csv": saved}).table
        assert [table.columns, *table.cells(table.columns)] == [tuple(first), *expected], saved
        assert table.notes() == [], saved


def test_a_column_needs_no_name_and_a_label_is_no_heading():
    table = source_of({"t.csv": "kind,words,\npost,one,a\nreply,two,\n"}).table
    assert table.columns == ("kind", "words", "column 3")
    assert table.first_rows == [["post", "one", "a"], ["reply", "two", ""]]


@pytest.mark.parametrize("separator", ";\t|")
@pytest.mark.parametrize("column", ["text", "answer"])
def test_commas_in_paragraphs_are_no_separators(separator, column):
    rows = [("a", "Yes, one.\n\nNo, two.\n\nWell, three."), ("b", "So, four.\n\nOh, five.")]
    table = separated([["group", column], *rows], delimiter=separator)
    assert texts({"t.csv": table}, text=column) == rows


def test_semicolons_in_a_title_and_in_notes_are_no_separators():
    table = "Poll; May\ngroup,text,note\na,one,seen; kept\nb,two,seen; cut\n"
    assert texts({"t.csv": table}) == [("a", "one"), ("b", "two")]


@pytest.mark.parametrize("lines", [["Ja, gern", "Nein, nie", "So"], ["Ja", "1,5 l", "a; b", "So"]])
def test_a_table_of_one_column_has_no_separator(lines):
    assert texts({"t.csv": "\n".join(["text", *lines])}) == [("t", line) for line in lines]


def test_excels_unicode_texts_are_tables():
    files = {f"{group}.txt": f"id\ttext\n1\t{group} é\n".encode("utf-16") for group in "ab"}
    assert texts(files) == [("a", "a é"), ("b", "b é")]
    assert texts({"a.txt": "so, text, no", "b.txt": "x"})[0] == ("a", "so, text, no")


def test_r_writes_row_names_without_a_heading_and_missing_values_without_quotes():
    table = '"group" "text" "author"\n"1" "a" "NA" NA\n"4" NA "x" "bo"\n"5" "NA" "y,NA,z" NA\n'
    documents, notes = read({"t.tsv": table.replace(" ", "\t")})
    assert documents == [("NA", "a", ""), ("y,NA,z", "NA", "")]
    assert "as missing. If it is a value, such as Namibia" in notes
    assert "as a value. If it means missing, empty those cells. It is in row: “2”, “4”." in notes
    assert notes.endswith("Left out 1 row without a group.")


@pytest.mark.parametrize("separator", ",;\t")
def test_a_bare_na_is_no_group_cluster_or_text(separator):
    table = 'group,author,text\na,NA,one\nNA,bo,two\nb,cy,NA\nb,NA,"Oh" he said\n'
    documents, notes = read({"t.csv": table.replace(",", separator)})
    assert [one[1:] for one in documents] == [("a", ""), ("b", "")]
    assert "write it another way. It is in row: “2”, “3”, “4”, “5”." in notes


def test_na_is_a_value_where_a_format_has_its_own_empty_cell():
    book = workbook([["group", "text"], ["NA", "one"]])
    for files in {"t.xlsx": book}, {"t.jsonl": json_lines([{"group": "NA", "text": "one"}])}:
        documents, notes = read(files)
        assert documents == [("one", "NA", "")]
        assert "Read “NA” as a value" in notes


def test_the_errors_of_a_spreadsheet_are_empty_cells():
    rows = [["group", "text"], ["a", "#NAME?"], ["#N/A", "two"], ["b", "#WOW!"], ["b", "#VALUE!"]]
    for files in {"t.xlsx": workbook(rows)}, {"t.csv": separated(rows)}:
        documents, notes = read(files)
        assert documents == [("#WOW!", "b", "")]
        assert "as empty in row: “2”, “3”, “5”." in notes


def test_rows_that_a_line_break_cut_short_get_a_warning():
    notes = read({"t.csv": "group,text\na,first half\nand the rest\n\nb,whole\n"})[1]
    assert notes.startswith("Warning: In “t.csv”: Some rows have fewer cells")
    assert "invent a group. Check row: “3”." in notes
    assert not read({"t.xlsx": workbook([["group", "text", "author"], ["a", "one"]])})[1]


def test_a_key_that_comes_late_is_read_or_named():
    plain, signed = {"group": "a", "text": "one"}, {"group": "a", "text": "two", "author": "bo"}
    assert read({"t.jsonl": json_lines([plain] * 300 + [signed])})[0][-1] == ("two", "a", "bo")
    notes = read({"t.jsonl": json_lines([plain] * 5000 + [signed])})[1]
    assert notes.startswith("Warning: ")
    assert notes.endswith("move a record that has it to the top: “author”.")


def test_a_web_page_with_the_name_of_a_workbook_is_called_so():
    with pytest.raises(SweatError, match=r"really a web page.*save it as XLSX"):
        read({"t.xls": "<html><body><table><tr><td>text</td></tr></table></body></html>"})


def test_r_escapes_quotation_marks_with_a_backslash():
    table = '"group"\t"text"\n"a"\t"said \\"no\\" twice"\n"a"\t"left"\n'
    assert texts({"t.tsv": table}) == [("a", 'said "no" twice'), ("a", "left")]


def test_a_comma_in_every_text_is_no_column_of_row_names():
    with pytest.raises(SweatError, match=r"Row 2 .* has 3 cells"):
        read({"t.csv": "id,text\n1,so, yes\n2,oh, no\n"})


def test_the_further_header_rows_of_qualtrics_are_no_texts():
    rows = [["Q1", "Q2"], ["Where?", "Why?"], ['{"ImportId":"QID1"}'] * 2, ["a", "x"], ["b", "y"]]
    documents, notes = read({"t.csv": separated(rows)}, group="Q1", text="Q2")
    assert documents == [("x", "a", ""), ("y", "b", "")]
    assert "Qualtrics export in row: “2”, “3”" in notes


@pytest.mark.parametrize(
    ("header", "below", "count"),
    [
        (["StartDate", "Q1", "Q2"], ["Start Date", "Party", "Say why"], 1),
        (["StartDate", "EndDate", "Q2"], ["Startdatum", "Enddatum", "Warum"], 1),
        (["id", "Q1", "Q2"], ["id", "Which party?", "Why?"], 1),
        (["StartDate", "Q1", "Q2"], ["2020-01-01", "left", "Why not?"], 2),
    ],
)
def test_the_questions_in_a_workbook_from_qualtrics_are_no_texts(header, below, count):
    book = workbook([header, below, ["2020", "a", "x"]])
    documents, notes = read({"t.xlsx": book}, text="Q2")
    assert len(documents) == count
    assert ("Qualtrics" in notes) == (count == 1)


def test_a_line_break_in_a_workbook_leaves_no_escape():
    book = workbook([["group", "text"], ["a", "one_x000D_\ntwo"]])
    assert texts({"t.xlsx": book}) == [("a", "one\ntwo")]


@pytest.mark.parametrize(
    "files",
    [{"a.txt": "река", "b.txt": "река"}, {"t.csv": "text\nрека"}, {"t.jsonl": '{"text": "река"}'}],
)
def test_a_chosen_encoding_holds_for_every_kind_of_file(files):
    encoded = {name: text.encode("cp1251") for name, text in files.items()}
    source = source_of(encoded, options=TableOptions(encoding="cp1251"))
    selection = source.likely() if source.is_table else Selection()
    assert {document.text for document in source.documents(selection)} == {"река"}
    assert [note for note in source.notes if "the same text" not in note] == []


def test_a_stray_nul_does_not_make_a_file_binary():
    assert texts({"t.csv": "text,group\nx\0y,a\n"}) == [("a", "x\0y")]


def test_each_table_can_be_a_group():
    files = {"a.csv": 'text\n"x, y"\nz; w\n', "b.csv": "label,Text\n1,v\n"}
    assert texts(files) == [("a", "x, y"), ("a", "z; w"), ("b", "v")]


def test_json_values_of_other_kinds():
    records = [
        {"text": ["x", "y"], "group": 1.0, "user": {"name": "Ann"}},
        {"text": "cut \ud83d", "group": 1, "user": None},
        {"text": "z", "group": float("nan")},
    ]
    documents, notes = read({"t.jsonl": json_lines(records)}, cluster="user.name")
    assert documents == [("x y", "1", "ann"), ("cut ?", "1", "")]
    assert notes == "Left out 1 row without a group."


def test_reddit_dumps_lose_deleted_posts_and_listed_accounts_and_say_so():
    posts = [
        ("Frugal", "kept", "Ann"),
        ("Frugal", "[removed]", "Bob"),
        ("Frugal", "[deleted]", "[deleted]"),
        ("Frugal", "I am a bot", "AutoModerator"),
        ("frugal", "its author left", "[deleted]"),
        ("Frugal", "", "Ann"),
        ("pics", "elsewhere", "Ann"),
        ("childfree", "[removed]", "Cy"),
    ]
    records = [dict(zip(["subreddit", "body", "author"], post, strict=True)) for post in posts]
    files = {"RC_1.bz2": bz2.compress(json_lines(records[:3])), "RC_2": json_lines(records[3:])}
    documents, notes = read(
        files, groups=("Frugal", "childfree"), skipped_accounts=account_names("u/automoderator")
    )
    assert documents == [("kept", "Frugal", "ann"), ("its author left", "Frugal", "")]
    assert notes == (
        "Left out 3 rows marked [removed] or [deleted]. Left out 1 row by the listed accounts. "
        "Left out 1 row without text. Left out 1 row of groups that were not chosen. "
        "Left out 1 empty group: “childfree”. "
        "Joined groups that differ only in case or spacing: “Frugal”, “frugal”."
    )


def test_text_files_have_a_document_a_line():
    files = {"b.2020.txt": "x\r\n\r\n y \r\n", "a.txt.gz": gzip.compress(b"citt\xe0"), "c.txt": ""}
    documents, notes = read(files)
    assert documents == [("x", "b.2020", None), ("y", "b.2020", None), ("città", "a", None)]
    assert "1 empty line" in notes
    assert "1 empty group: “c”" in notes
    assert "“a.txt.gz” as Western European" in notes
    assert texts(files, document_per="file", groups=("B.2020",)) == [("B.2020", "x\n\n y")]


def test_zips_and_folders_have_a_document_a_file(tmp_path):
    members = {"a/2.txt": "z", "a/1.txt": "x\ny", "b/old/1.txt": "v", "b/2.txt": "w"}
    expected = [("a", "x\ny"), ("a", "z"), ("b", "w"), ("b", "v")]
    litter = {"__MACOSX/._a": "\0\0\0", "a/.DS_Store": "\0\0\0", "index.csv": "name"}
    together = {"t.zip": zipped({f"top/{name}": c for name, c in (members | litter).items()})}
    assert texts(together) == expected
    assert "“index.csv”" in read(together)[1]
    apart = {f"{g}.zip": zipped({n: c for n, c in members.items() if n[0] == g}) for g in "ab"}
    assert texts(apart) == expected
    for name, content in (members | litter).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    for paths in [tmp_path], [tmp_path / "a", tmp_path / "b"]:
        documents = Source(files_at(paths)).documents(Selection())
        assert [(one.group, one.text) for one in documents] == expected


def test_progress_through_a_zip_follows_its_files():
    shares = [0]
    source = source_of({"t.zip": zipped({f"{n % 2}/{n}.txt": "x y" for n in range(200)})})
    for number, _ in enumerate(source.reporting(shares.append).documents(Selection())):
        assert max(shares) == pytest.approx(number / 200, abs=0.03)
    assert max(shares) == 0.99


def test_a_zip_of_two_files_is_two_groups():
    assert texts({"t.zip": zipped({"a.txt": "x\ny", "b.txt": "z"})}) == [
        ("a", "x"),
        ("a", "y"),
        ("b", "z"),
    ]


def test_one_very_long_line_is_streamed_whole():
    line = "perché città " * 1_000_000
    source = source_of({"a.txt": f"{line}\nlast", "b.txt": "x"})
    tracemalloc.start()
    pieces = [(one.continues, one.text.count("città")) for one in source.documents(Selection())]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sum(count for _, count in pieces) == 1_000_000
    assert sum(not continues for continues, _ in pieces) == 3
    assert peak < len(line) / 2


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"t.csv": ""}, "is empty"),
        ({"t.csv": 'text,group\nx,a\n"open,b\ny,a\n'}, "quotation mark in row 3"),
        ({"t.csv": "group,text\na,x\nb,y, z\na,w\n"}, "Row 3 of “t.csv” has 3 cells"),
        ({"t.csv": "words,group\nx,a\n"}, "Choose one column for the texts"),
        ({"t.csv": f"text,group\nx,{'long ' * 50}\n"}, "very long or very many values"),
        ({"t.csv": "text," * 3000}, "3,000 columns"),
        ({"a.csv": "text\nx", "b.csv": "body\ny"}, "“b.csv” has no column “text”"),
        ({"t.json": '[{"text": "x"},\n{"text": }]'}, "“t.json” is not valid JSON from line 2"),
        ({"t.json": '{"a": [{"x": "x"}], "b": [{"y": "y"}]}'}, "unclear where the rows"),
        ({"t.jsonl": b"# made today\n" + JSON_LINES}, "Line 1 of"),
        ({"t.jsonl": "\n"}, "“t.jsonl” is empty"),
        ({"t.jsonl": JSON_LINES[:-5]}, "Line 3 of"),
        ({"t.bz2": bz2.compress(JSON_LINES)[:-9]}, "truncated"),
        ({"t.xls": b"\xd0\xcf\x11\xe0" + bytes(99)}, "save it as XLSX or CSV"),
        ({"a.txt": "x", "b.csv": "text\ny"}, "none of its columns names the other files"),
        ({"a.txt": "x", "A.md": "y"}, "called “a”"),
        ({"a.txt": "x", "b.pdf": "%PDF-1.4"}, "damaged, or no PDF file: “b.pdf”"),
        ({"a.txt": "x", "b.docx": zipped({"[Content_Types].xml": ""})}, "no Word file: “b.docx”"),
        ({"t.zip": zipped({f"{n}.txt": "x" for n in range(MAX_GROUPS + 1)})}, "in one folder"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_explained(files, message):
    with pytest.raises(SweatError, match=message):
        read(files)


def test_limits_on_rows_and_on_unpacking(monkeypatch):
    packed = source_of({"a.gz": gzip.compress(b"x\n" * 10**6), "b.txt": "y"}, max_bytes=10**5)
    with pytest.raises(SweatError, match="unpacks to more than"):
        list(packed.documents(Selection()))
    with pytest.raises(SweatError, match="unpacks to more than"):
        source_of({"t.xlsx": workbook([["text"], ["x" * 30_000]])}, max_bytes=30_000).likely()
    monkeypatch.setattr(separated_text, "MAX_ROW_CHARACTERS", 100)
    with pytest.raises(SweatError, match="row of more than 100 characters"):
        read({"t.csv": f"text,group\n{'x' * 101},a\n"})


@pytest.mark.parametrize("separator", ",;\t|")
def test_random_tables_come_back_as_written(separator):
    rng = random.Random(0)
    parts = ["città", " ", " ", ",", ";", "\t", "|", '"', "\n", "text", "'", "NA", "Ж"]
    for _ in range(100):
        rows = [
            ["x" + "".join(rng.choices(parts, k=rng.randrange(12))), rng.choice("ab")]
            for _ in range(rng.randrange(1, 9))
        ]
        table = separated([["text", "group"], *rows], delimiter=separator)
        assert texts({"t.csv": table}) == [(group, text.strip()) for text, group in rows], table


@pytest.mark.parametrize("name", TABLES)
def test_a_damaged_table_is_read_or_explained(name):
    rng, sound = random.Random(name), TABLES[name]
    for _ in range(60):
        content = bytearray(sound.encode() if isinstance(sound, str) else sound)
        for _ in range(rng.randrange(1, 4)):
            start = rng.randrange(len(content) + 1)
            junk = rng.choice([b"", b'"', b"\n", b"\r", b"\0", b",", b"{", rng.randbytes(2)])
            content[start : start + rng.choice([0, 1, 9, 999])] = junk
        try:
            source = source_of({name: bytes(content)})
            selection = source.likely() if source.is_table else Selection()
            documents = list(source.documents(selection))
        except SweatError:
            continue
        summary = summarize(Sample(prepare(documents)), 1)
        written = sum(len(tokenize(document.text)) for document in documents)
        assert sum(group.tokens for group in summary.groups) == written


def test_a_german_nexis_export_is_a_warning():
    assert "Nexis" in read({"a.txt": "Der Fluss\nPUBLICATION-TYPE: Zeitung", "b.txt": "x"})[1]
