import pytest

from sweat_core.errors import SweatError
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.files import File
from sweat_core.formats.tables import TableOptions
from sweat_core.formats.text import read_plain_text
from sweat_core.formats.words.lexicons import open_lexicon
from sweat_core.formats.words.wordlists import read_words
from tests.document_files import source_of
from tests.word_files import text_file

GERMAN = "Die Miete für Häuser ist höher. Wir wählen günstige Wohnungen."
GREEK = "Το ενοίκιο είναι πολύ υψηλό. Άλλοι θέλουν φθηνά σπίτια…"
OLD = [
    (GERMAN, "windows-1252"),
    (GREEK, "windows-1253"),
    ("La città è più cara, perché l’affitto sale.", "windows-1252"),
    ("We don’t pay “fair” rents – £5", "windows-1252"),
    ("le café est fermé après la fête", "macroman"),
    ("děti čekají na příští vlak", "windows-1250"),
    ("Çocuklar yağmurlu bir günde başka bir şehirden geldi, değil mi?", "windows-1254"),
    ("река течёт мимо мельницы", "windows-1251"),
    ("река течет мимо мельницы", "koi8-r"),
    ("الحكومة لا تدعم الهجرة", "windows-1256"),
    ("川の水が村を流れている", "iso-2022-jp"),
    ("すべての人は、川を渡ることができる。", "cp932"),
    ("河水流过我们的村庄。", "gb18030"),
    ("강물이 마을을 지나 흐른다", "iso-2022-kr"),
]


def read(files, encoding=None):
    source = source_of(files, options=TableOptions(encoding=encoding))
    texts = [document.text for document in source.documents(source.likely())]
    return texts, [note for note in source.notes if "the same text" not in note]


@pytest.mark.parametrize(("text", "encoding"), OLD, ids=[encoding for _, encoding in OLD])
def test_an_old_encoding_is_found_and_named(text, encoding):
    for ending, saved in {"txt": "{}", "csv": "text\n{}", "jsonl": '{{"text": "{}"}}'}.items():
        files = {f"{name}.{ending}": saved.format(text).encode(encoding) for name in "ab"}
        texts, [note] = read(files)
        assert texts == [text, text]
        assert note.startswith(f"Read “a.{ending}”, “b.{ending}” as ")
        assert f"({encoding})" in note


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_needs_no_note(encoding):
    assert read({"a.txt": GERMAN.encode(encoding), "b.txt": "x"}) == ([GERMAN, "x"], [])
    assert read_plain_text(text_file("città\r\nperché\rpiù", encoding)) == "città\nperché\npiù"


def test_each_file_has_its_own_encoding_and_a_choice_that_spoils_one_names_it():
    files = {"north.txt": GERMAN.encode("cp1252"), "south.txt": GREEK.encode("cp1253")}
    texts, notes = read(files)
    assert texts == [GERMAN, GREEK]
    assert "Western European (windows-1252), with “für”, “Häuser”" in notes[0]
    [warning] = read(files, "cp1253")[1]
    assert warning.startswith("Warning: Read “north.txt” as cp1253, with “fόr”")


def test_the_preview_names_the_encodings_of_files_that_it_does_not_reach():
    source = source_of({"a.txt": "x\n" * 9, "b.txt": GREEK.encode("cp1253")})
    assert "Greek" in source.preview(Selection(), 1)[1][0]
    assert source.contents.encodings == {"Unicode", "Greek (windows-1253)"}


@pytest.mark.parametrize("ending", ["txt", "html", "csv"])
@pytest.mark.parametrize("own", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_choice_overrides_what_is_found_but_spares_unicode(own, ending):
    header, old = "text\n" * (ending == "csv"), "Ў"
    files = {
        f"a.{ending}": (header + old).encode("cp866"),
        f"b.{ending}": (header + GERMAN).encode(own),
    }
    assert read(files, "cp866") == ([old, GERMAN], [])


@pytest.mark.parametrize("text", [text for text, _ in OLD], ids=range(len(OLD)))
def test_half_an_emoji_spoils_no_other_text_in_utf_8(text):
    saved = f"{text}\n{text}\n".encode() + "cut 😀".encode()[:-2] + b" off"
    texts, [note] = read({"a.txt": saved, "b.txt": "x"})
    assert texts == [text, text, "cut \ufffd off", "x"]
    assert "Letters are lost, and shown as \ufffd, in 1 text, as in “a.txt”" in note


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("città perché più", "windows-1252"),
        ("günstig schön Häuser", "windows-1252"),
        ("regina potrà entrare", "windows-1252"),  # chardet alone takes these four for others
        ("bravo financière mari", "windows-1252"),
        ("ervan israël buik", "windows-1252"),
        ("passei distância colocar", "windows-1252"),
        ("bravo financière mari", "macroman"),
        ("miłość pokój wolność", "windows-1250"),
        ("хороший добрый мирный", "windows-1251"),
        ("καλός δίκαιος φθηνός", "iso-8859-7"),
    ],
)
def test_short_word_files_are_decoded_and_say_how(words, encoding):
    found = read_words(text_file("\r\n".join(words.split()), encoding))
    rated = zip(words.split(), (1, 2, -1), strict=True)
    table = open_lexicon(text_file("".join(f"{word};{n}\n" for word, n in rated), encoding))
    assert list(found.words) == [word for word, _ in table.rows] == words.split()
    assert f"({encoding})" in found.notes[0]
    assert f"({encoding})" in table.notes[0]


def test_the_note_shows_every_letter_that_could_be_wrong():
    words = "für Tür müde früh Häuser süß"
    [note] = read_words(text_file("\r\n".join(words.split()), "cp1252")).notes
    assert "with “für”, “Häuser”, “süß”." in note


@pytest.mark.parametrize("data", [b"a\0\0\0\0\0b", b"\xff\xfea", b"\x89PNG\r\n\x1a\n\0\0"])
def test_other_bytes_are_refused(data):
    with pytest.raises(SweatError, match="not plain text"):
        read_plain_text(File.of("x", data))


@pytest.mark.parametrize("text", ["{\\rtf1\\ansi plot}", "\n<!DOCTYPE html><p>404", "%PDF-1.4"])
def test_markup_is_not_taken_for_words(text):
    with pytest.raises(SweatError, match="formatted document"):
        read_plain_text(text_file(text))
