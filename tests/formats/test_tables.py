import csv
import io
import zipfile

import openpyxl
import pytest

from sweat_core.corpus.numbers import number
from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.formats.headers import TableKind
from sweat_core.formats.headings import is_word_heading
from sweat_core.formats.tables import TableOptions, open_table
from tests.word_files import content, text_file, workbook


def table(file, **options):
    kind = TableKind(is_heading=is_word_heading)
    return open_table(file, kind, TableOptions(**options), max_unpacked_bytes=10**6)


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("null,NA\ntrue,01984", ["true", "01984"]),
        ("good;1,5\nbad;-2,5", ["bad", "-2,5"]),
        ("Ratings, 2021\ngood;1,5\nfine;1,0\nbad;-2,5", ["bad", "-2,5"]),
        ('a,b\nc, "d; e, f"', ["c", "d; e, f"]),
        ("a\t[1, 2, 3]\nb\t[4, 5, 6]", ["b", "[4, 5, 6]"]),
        ('":-)\t1\nbad\t-1', ["bad", "-1"]),
        ('"a"\t1\n"b"\t2', ["b", "2"]),
        ("sep=;\na,b;c", ["a,b", "c"]),
        ("a,b\nc," + "d" * 200_000, ["c", "d" * 200_000]),
    ],
    ids=range(9),
)
def test_rows_are_cut_at_the_right_separator(text, last):
    assert list(table(text_file(text), header_row=0).rows())[-1][1] == last


def test_a_long_cell_changes_no_limit_of_other_code():
    assert list(table(text_file("a," + "b" * 200_000)).rows()) == [(1, ["a", "b" * 200_000])]
    with pytest.raises(csv.Error, match="field limit"):
        list(csv.reader(["b" * 200_000]))


@pytest.mark.parametrize(
    ("text", "header", "first"),
    [
        ("word,n\nplot,1\nstory,2", ["word", "n"], 2),
        ("word,1\nplot,2\nterm,3", [], 1),
        ("word,2019,2020\nplot,1,2\nstory,3,4", ["word", "2019", "2020"], 2),
        ("Films, by me\nitem,n\nplot,1\nstory,2", ["item", "n"], 3),
        ("item,n\nvague,?\nplot,1\nstory,2\nterm,3", ["item", "n"], 2),
        ("Title,Films\nAuthor,Ann\n\nword,why\nplot,a\nstory,b", ["word", "why"], 5),
        ("plot,a\nstory,b\nword,c\nending,d", [], 1),
        (",0,1\n0,plot,5\n1,story,6", ["", "0", "1"], 2),
        ("item\tn\n7\tplot\t1\n9\tstory\t2", ["", "item", "n"], 2),
    ],
)
def test_the_header_is_found_and_no_row_is_taken_for_it(text, header, first):
    found = table(text_file(text))
    assert (found.header, next(found.rows())[0]) == (header, first)


def test_what_the_user_says_overrides_what_is_found():
    file = text_file("word,a\n\nслово:b,c\nрека:1,5", "cp1251")
    found = table(file, separator=":", header_row=3, encoding="windows-1251")
    assert (found.titles, found.header) == ([["word,a"]], ["слово", "b,c"])
    assert list(found.rows()) == [(4, ["река", "1,5"])]
    assert table(text_file("word,n\nplot,1\nstory,2"), header_row=0).header == []
    assert table(workbook([["word", "n"], ["a", "b"], ["c", 1]]), header_row=2).header == ["a", "b"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"separator": "tab"}, "one character"),
        ({"header_row": 2}, "Row 2 of “words.csv” is empty or missing"),
        ({"header_row": -1}, "from 1 to 1,000"),
        ({"header_row": 1001}, "from 1 to 1,000"),
        ({"encoding": "russian"}, "No encoding is called “russian”"),
        ({"encoding": "zip"}, "No encoding is called “zip”"),
        ({"encoding": "utf-16"}, "not in the chosen one"),
    ],
)
def test_choices_that_do_not_fit_are_explained(options, message):
    with pytest.raises(SweatError, match=message):
        table(text_file("word,n\n\ncittà,1", "cp1252"), **options)


def test_only_numbers_are_numbers():
    assert [number(cell) for cell in ["+1", ".5", "-1,25", "1e-2"]] == [1, 0.5, -1.25, 0.01]
    assert {number(cell) for cell in ["", "nan", "inf", "1e999", "1_0", "1.2.3", "-"]} == {None}


def rows(file):
    return [row for _, row in table(file, header_row=0).rows()]


def test_cells_become_the_words_that_were_typed():
    file = workbook([], [["null", True, 1984, None], [], [None, -1.5, " NA "]])
    assert rows(file) == [["null", "true", "1984"], [], ["", "-1.5", "NA"]]


def test_two_filled_sheets_are_a_question():
    with pytest.raises(SweatError, match="2 sheets"):
        rows(workbook([["read me"]], [["plot"]]))


def test_a_cover_sheet_is_passed_over():
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.active.title = "Read me"
    book.active.append(["Made in 2021"])
    book.create_sheet("Data").append(["plot"])
    book.save(stream)
    assert rows(File.of("words.xlsx", stream.getvalue())) == [["plot"]]


def with_sheet(cells):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content(workbook([[1]])))) as source,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as target,
    ):
        for name in source.namelist():
            target.writestr(
                name, source.read(name).replace(b"</sheetData>", cells + b"</sheetData>")
            )
    return File.of("x.xlsx", stream.getvalue())


def test_a_wrong_declared_size_loses_no_row():
    assert rows(with_sheet(b'<row r="2"><c r="B2"><v>2</v></c></row>')) == [["1"], ["", "2"]]


@pytest.mark.parametrize(
    "cells",
    [
        b" " * 2 * 10**6,
        b'<row r="999999999"><c><v>1</v></c></row>',
        b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(2, 99)),
    ],
    ids=["packed tight", "a far row", "far columns"],
)
def test_small_files_that_unpack_to_much_are_refused(cells):
    with pytest.raises(SweatError, match="unpacks to more than 1 MB"):
        rows(with_sheet(cells))


def test_an_old_workbook_gets_a_next_step():
    with pytest.raises(SweatError, match="save it as XLSX or CSV"):
        rows(File.of("inquirerbasic.xls", b"\xd0\xcf\x11\xe0" + bytes(600)))
