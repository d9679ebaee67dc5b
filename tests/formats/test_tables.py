import io
import zipfile

import openpyxl
import pytest

from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.formats.tables import find_separator, number, text_rows, workbook_rows
from sweat_core.formats.text import read_plain_text, read_text
from tests.word_files import content, text_file, workbook


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["caffè", "città\r\nperché\r\npiù", "größe, “œuvre”"])
def test_short_texts_decode(text, encoding):
    assert read_text(text_file(text, encoding)) == text.replace("\r", "")


def test_old_mac_text_decodes():
    assert read_text(text_file("città\rpiù", "mac_roman")) == "città\npiù"


@pytest.mark.parametrize("data", [b"a\0b\0", b"\xff\xfea", b"\x89PNG\r\n\x1a\n\0\0"])
def test_other_bytes_are_refused(data):
    with pytest.raises(SweatError, match="not plain text"):
        read_text(File.of("x", data))


@pytest.mark.parametrize("text", ["{\\rtf1\\ansi plot}", "\n<!DOCTYPE html><p>404", "%PDF-1.4"])
def test_markup_is_not_taken_for_words(text):
    with pytest.raises(SweatError, match="formatted document"):
        read_plain_text(text_file(text))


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
    assert list(text_rows(text, find_separator(text)))[-1] == last


def test_only_numbers_are_numbers():
    assert [number(cell) for cell in ["+1", ".5", "-1,25", "1e-2"]] == [1, 0.5, -1.25, 0.01]
    assert {number(cell) for cell in ["", "nan", "inf", "1e999", "1_0", "1.2.3", "-"]} == {None}


def rows(file):
    return list(workbook_rows(file, max_unpacked_bytes=10**6))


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
