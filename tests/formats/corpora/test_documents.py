import base64
import io
import random
import zlib
from collections import Counter

import docx
import openpyxl
import pytest

from scripts.benchmark_documents import pdf_of
from sweat_core.corpus.notes import Alert
from sweat_core.corpus.tokens import tokenize
from sweat_core.errors import SweatError
from sweat_core.formats.corpora import documents, pdf
from sweat_core.formats.corpora.selection import Selection
from tests.document_files import (
    WRITERS,
    as_read,
    edited,
    open_document,
    saved,
    source_of,
    web_page,
    word,
    zipped,
)

PARAGRAPHS = [
    "The café by the river opened in May, and “everyone” from the two villages came to see it.",
    "Rents rose & wages fell.",
    "By the autumn the council had closed the road, the ferry and, last of all, the school.",
]
PICTURE = b"q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q"
TO_STRICT = "schemas.openxmlformats.org/officeDocument/2006", "purl.oclc.org/ooxml/officeDocument"
LOCK = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<%s>/U<%s>>>/ID[<01><01>]" % ((b"ab" * 32,) * 2)


def read(files, **choices):
    source = source_of(files)
    return list(source.documents(Selection(**choices))), " ".join(source.notes)


def texts(name, content, **choices):
    return [" ".join(one.text.split()) for one in read({name: content}, **choices)[0]]


@pytest.mark.parametrize("ending", WRITERS)
def test_every_format_gives_the_same_paragraphs(ending):
    content = WRITERS[ending](PARAGRAPHS)
    assert texts(f"a.{ending.upper()}", content) == PARAGRAPHS
    assert texts(f"a.{ending}", content, document_per="file") == [" ".join(PARAGRAPHS)]
    assert texts("all.zip", zipped({f"a/b.{ending}": content})) == PARAGRAPHS


@pytest.mark.parametrize(("name", "ending"), [("a.doc", "rtf"), ("download", "pdf")])
def test_content_overrides_a_name(name, ending):
    assert texts(name, WRITERS[ending](PARAGRAPHS)) == PARAGRAPHS


@pytest.mark.parametrize("gap", ["\n", "\r\n\r\n"])
def test_text_files_have_paragraphs_too(gap):
    assert texts("a.txt", gap.join(PARAGRAPHS), document_per="paragraph") == PARAGRAPHS


def test_paragraphs_stay_one_cluster_though_two_files_have_one_name():
    source = source_of({f"{g}.zip": zipped({"1.docx": word(PARAGRAPHS)}) for g in "ab"})
    found = Counter((one.group, one.cluster) for one in source.documents(source.likely()))
    assert found == {("a", "a/1.docx"): 3, ("b", "b/1.docx"): 3}


def test_word_is_read_as_if_its_changes_were_accepted():
    def run(text, tag="t"):
        return f'<w:r><w:{tag} xml:space="preserve">{text}</w:{tag}></w:r>'

    box = f"<w:txbxContent><w:p>{run('boxed')}</w:p></w:txbxContent>"
    markup = (
        f"{run('ta')}{run('x ')}<w:del>{run('no ', 'delText')}</w:del><w:ins>{run('is ')}</w:ins>"
        f"<w:moveFrom>{run('high ')}</w:moveFrom><w:sdt><w:sdtContent>{run('too ')}</w:sdtContent>"
        f"</w:sdt><w:hyperlink>{run('high')}</w:hyperlink><w:r><w:instrText>PAGE</w:instrText>"
        f"<w:footnoteReference/><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent></w:r>"
    )
    content = edited(word(["X"]), "word/document.xml", "<w:r><w:t>X</w:t></w:r>", markup)
    found, notes = read({"a.docx": content})
    assert [one.text for one in found] == ["tax is too high", "boxed"]
    assert notes == "Left out the footnotes and endnotes of “a.docx”."


def test_a_merged_cell_of_a_word_table_counts_once():
    document = docx.Document(io.BytesIO(word(["above"])))
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "both"
    table.cell(1, 1).text = "right"
    assert texts("a.docx", saved(document)) == ["above", "both", "right"]


def test_comments_and_notes_of_an_open_document_are_no_text():
    markup = (
        'tax<text:s text:c="999999999"/><office:annotation><text:p>check</text:p>'
        "</office:annotation>is <text:note><text:note-body><text:p>ibid</text:p></text:note-body>"
        "</text:note>too <draw:frame><draw:text-box><text:p>boxed</text:p></draw:text-box>"
        "</draw:frame>high"
    )
    content = edited(open_document(["XYZ"]), "content.xml", "XYZ", markup)
    assert texts("a.odt", content) == ["tax is too high", "boxed"]


def test_a_web_page_gives_what_a_reader_came_for():
    page = (
        "<html><head><title>Site</title><style>p{}</style></head><body><nav>Home</nav>"
        "<h1>Tax</h1>It <b>ro</b>se<script>var a</script>\n again<!-- ad --><p>one<br>two<br><br>"
        "three<ul><li>a &lt; b</li><li>c</ul><footer>Cookies</footer>"
    )
    assert texts("a.html", page) == ["Tax", "It rose again", "one two", "three", "a < b", "c"]
    assert texts("a.html", "<div>Menu</div><main>Story</main>Legal") == ["Story"]
    assert texts("a.html", "<main>One</main>Menu<main>Two<main>2</main></main>") == [
        "One",
        "Two",
        "2",
    ]
    assert texts("a.html", "<header>Site</header><aside>More</aside>end") == ["Site", "More", "end"]
    assert texts("a.htm", '<meta charset="windows-1251"><p>река'.encode("cp1251")) == ["река"]
    assert texts("a.htm", "<font>" * 500 + "deep") == ["deep"]


def test_words_broken_at_line_ends_are_whole_and_compounds_stay_apart():
    lines = [
        "It is well known that the new govern-",
        "ment is a friend of the old and well-",
        "known member for the seat of Saxe-",
        "Coburg, who has long spoken of pre-",
        "and post-war debts at some length.",
    ]
    [found], notes = read({"a.pdf": pdf_of([lines])})
    assert {"government", "saxe", "coburg", "pre"} <= set(tokenize(found.text))
    assert tokenize(found.text).count("known") == 2
    assert notes == "Joined 1 word broken at the end of a line."


def test_running_headers_go_and_a_sentence_goes_on_over_the_page():
    middles = [
        [f"line {a}{b} of a sentence that never seems to end" for b in "uvwxyz"] for a in "abcd"
    ]
    pages = [["Our Manifesto 2019", *own, f"Page {n} of 4"] for n, own in enumerate(middles)]
    [found], notes = read({"a.pdf": pdf_of(pages)})
    assert found.text.split("\n") == [line for own in middles for line in own]
    assert "Left out 8 lines of running headers" in notes


def test_a_speakers_name_at_the_top_of_every_page_is_no_running_header():
    pages = [
        [line for n in range(4) for line in (f"Ann {p}:0{n}", f"Word {'abcd'[p]}.")]
        for p in range(4)
    ]
    assert " ".join(texts("a.pdf", pdf_of(pages), document_per="line")).count("Ann") == 16


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("scan.pdf", pdf_of([PICTURE] * 2), "scanned"),
        ("locked.pdf", pdf_of([["secret"]], LOCK), "locked with a password"),
        ("cut.pdf", pdf_of([["text"]])[:200], "damaged"),
        ("locked.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "locked with a password"),
        ("cut.docx", word(["text"])[:900], "damaged"),
        ("strict.docx", edited(word(["x"]), "_rels/.rels", *TO_STRICT), "Strict Open XML"),
        ("blank.docx", word([]), "without text"),
        ("none.rtf", b"", "damaged"),
        ("old.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "saved as DOCX"),
        ("~$1.docx", b"\x05Ann" + bytes(150), "lock file"),
        ("map.png", b"\x89PNG", "neither a text nor a table"),
        ("talk.ogg", b"OggS" + bytes(50), "neither a text nor a table"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_is_named_and_blocks_nothing(name, content, why):
    members = {"a/1.docx": word(["x"]), f"a/{name}": content, "b/1.html": web_page(["y"])}
    for files in members, {"all.zip": zipped(members)}:
        found, notes = read(files)
        assert [(one.group, one.text) for one in found] == [("a", "x"), ("b", "y")]
        assert why in notes
        assert name in notes
    with pytest.raises(SweatError, match=why):
        read({name: content})


def test_a_partly_scanned_pdf_is_a_warning_and_a_blank_page_is_not():
    assert read({"a.pdf": pdf_of([["text"], PICTURE])})[1].startswith(Alert("Some pages"))
    assert read({"a.pdf": pdf_of([["text"], b""])})[1] == ""


def test_limits(monkeypatch):
    monkeypatch.setattr(documents, "MAX_MARKUP_BYTES", 10**6)
    monkeypatch.setattr(pdf, "MAX_STREAM_BYTES", 10**6)
    monkeypatch.setattr(pdf, "MAX_PAGES", 3)
    for name, content, why in [
        ("a.docx", word(["x" * 10**6]), "once unpacked"),
        ("a.odt", open_document(["x" * 10**6]), "once unpacked"),
        ("a.pdf", pdf_of([b"q Q " * 10**6]), "once unpacked"),
        ("a.pdf", pdf_of([["x"]] * 4), "limit of 3 pages"),
        ("a.html", b"x" * (10**6 + 1), "limit of 1 MB"),
    ]:
        with pytest.raises(SweatError, match=why):
            read({name: content})


def test_progress_follows_the_files_and_any_page_can_cancel():
    files = {f"{n % 2}/{n:02}.pdf": pdf_of([[letter] for letter in "abcde"]) for n in range(20)}
    shares = []
    reading = source_of(files).reporting(shares.append).documents(Selection(document_per="file"))
    for number, _ in enumerate(reading, 1):
        assert max(shares) == pytest.approx(number / 20, abs=0.02)
    assert len(shares) >= 100

    def cancel(_):
        if not shares.pop() and len(shares) < 50:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        list(source_of(files).reporting(cancel).documents(Selection()))


@pytest.mark.parametrize("ending", WRITERS)
def test_a_damaged_document_never_stops_the_others(ending):
    rng, sound = random.Random(ending), WRITERS[ending](PARAGRAPHS)
    for _ in range(40):
        content = bytearray(sound)
        for _ in range(rng.randrange(1, 4)):
            start = rng.randrange(len(content))
            content[start : start + rng.choice([0, 1, 9])] = rng.choice([b"", b"<", b"}", b"\0"])
        found, notes = read({"a.txt": "x", "b.txt": "y", f"c.{ending}": bytes(content)})
        assert [one.text for one in found[:2]] == ["x", "y"]
        assert found[2:] or f"“c.{ending}”" in notes


def test_a_pdf_whose_fonts_give_no_letters_is_a_warning():
    assert "looks garbled" in read({"a.pdf": pdf_of([["7X~zQ¤QJ|Q¤WR±Q¤WK÷"] * 9])})[1]


def test_a_line_of_chinese_may_end_within_a_word(monkeypatch):
    monkeypatch.setattr(
        pdf, "_pages", lambda *_: ([["河水流过村", "庄火车停在", "张三：桥边"]], ())
    )
    assert texts("a.pdf", b"%PDF") == ["河水流过村庄火车停在 张三：桥边"]


def test_a_justified_line_of_chinese_keeps_its_words(monkeypatch):
    monkeypatch.setattr(pdf, "_pages", lambda *_: ([["河 水 流 过 村", "庄 in 2020"]], ()))
    assert texts("a.pdf", pdf_of([["x"]])) == ["河水流过村庄 in 2020"]


@pytest.mark.parametrize("declared", ["iso-8859-1", "us-ascii", "utf-16", "x-unknown"])
def test_a_page_is_read_as_a_browser_would_whatever_it_declares(declared):
    page = f'<meta charset="{declared}"><p>Don’t close the café'.encode("cp1252")
    found, notes = read({"a.htm": page})
    assert [one.text for one in found] == ["Don’t close the café"]
    assert "(windows-1252), with “Don’t”, “café”" in notes


def test_a_text_in_two_formats_is_a_warning():
    files = {f"{name}.docx": word([name]) for name in ("a/1", "a/2", "b/1")}
    assert "Warning" not in read(files)[1]
    notes = read(files | {"a/1.pdf": pdf_of([["a/1"]])})[1]
    assert "counts twice. Remove any copy among: “a/1.docx”, “a/1.pdf”." in notes


def test_a_scan_is_named_once_where_each_file_is_a_group():
    notes = read({"a.txt": "x", "b.txt": "y", "scan.pdf": pdf_of([PICTURE])})[1]
    assert notes.count("“scan") == 1


@pytest.mark.parametrize(
    ("markup", "words"),
    [
        (r"tax is {\f0\deleted\revauthdel1 too \}low }{\revised high}", "tax is high"),
        (r"tax {\v note }is \v note \v0 very \v note\plain high", "tax is very high"),
        (r"tax {\vertalt is} in c:\\v now", "tax is in c v now"),
        (r'see {\field{\*\fldinst{HYPERLINK "two.html"}}{\fldrslt{\ul this}}} now', "see this now"),
        (
            r"tax{\shp{\*\shpinst\shpleft0{\sp{\sn fLine}{\sv 1}}{\shptxt boxed\par}}"
            r"{\shprslt boxed}}rose",
            "tax boxed rose",
        ),
    ],
)
def test_rtf_gives_the_words_that_its_reader_sees(markup, words):
    found, notes = read({"a.rtf": rf"{{\rtf1\ansi {markup}}}"}, document_per="file")
    assert (tokenize(found[0].text), notes) == (words.split(), "")


def test_deleted_rtf_that_holds_groups_is_a_warning():
    assert "Deleted or hidden" in read({"a.rtf": r"{\rtf1 tax {\deleted is {\b low}}}"})[1]


def test_a_pdf_in_arabic_script_is_a_warning(monkeypatch):
    monkeypatch.setattr(pdf, "_pages", lambda *_: ([["A page in English"], ["والسال"]], ()))
    assert read({"a.pdf": b"%PDF"})[1].startswith(Alert("Arabic script"))


def word_of(markup):
    return edited(word(["X"]), "word/document.xml", "<w:p><w:r><w:t>X</w:t></w:r></w:p>", markup)


def test_word_gives_what_its_reader_sees():
    def run(text, look=""):
        return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    hidden, styled, shown = "<w:vanish/>", '<w:rStyle w:val="Code"/>', '<w:vanish w:val="0"/>'
    content = word_of(
        f"<w:p>{run('Shown ')}{run('no ', hidden)}{run('no ', styled)}{run('too', shown)}</w:p>"
        f"<w:p><w:pPr><w:rPr><w:del/></w:rPr></w:pPr>{run('one ')}</w:p><w:p>{run('line')}</w:p>"
        '<w:p><w:r><w:t>before</w:t><w:br w:type="page"/><w:t>after</w:t></w:r></w:p>'
        "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
        f"<w:sdtContent><w:p>{run('Click here')}</w:p></w:sdtContent></w:sdt>"
    )
    style = f'<w:style w:styleId="Code"><w:rPr>{hidden}</w:rPr></w:style></w:styles>'
    found, notes = read({"a.docx": edited(content, "word/styles.xml", "</w:styles>", style)})
    assert [one.text for one in found] == ["Shown too", "one line", "before\nafter"]
    assert notes == "Left out the hidden text of “a.docx”."


@pytest.mark.parametrize(
    ("markup", "note"),
    [
        ('<w:altChunk r:id="rId9"/>', Alert("Inserted text was not read")),
        ("<w:p><w:r><w:commentReference/></w:r></w:p>", "Left out the comments"),
        ("<w:p><w:r><w:object/></w:r></w:p>", "Left out the charts, diagrams and embedded objects"),
    ],
)
def test_what_a_word_file_holds_beside_its_text_is_named(markup, note):
    notes = read({"a.docx": word_of(f"<w:p><w:r><w:t>Title</w:t></w:r></w:p>{markup}")})[1]
    assert notes.startswith(note)
    assert "“a.docx”" in notes


def test_a_scanned_page_with_a_stamp_is_a_warning_and_a_logo_is_not():
    stamp = b" BT /F 8 Tf 50 20 Td (Received 3 May) Tj ET"
    assert "only pictures" in read({"a.pdf": pdf_of([["Letter"], PICTURE + stamp])})[1]
    logo = PICTURE.replace(b"500 0 0 700", b"50 0 0 70")
    assert read({"a.pdf": pdf_of([["Letter"], logo + stamp])})[1] == ""


@pytest.mark.parametrize(("kind", "is_named"), [(b"Widget", 1), (b"FreeText", 1), (b"Link", 0)])
def test_the_answers_in_a_form_are_named(kind, is_named):
    field = b"/Annots[<</Subtype/%s/FT/Tx/V(Awful)/Rect[0 0 9 9]>>]/MediaBox" % kind
    notes = read({"a.pdf": pdf_of([["Your view?"]]).replace(b"/MediaBox", field)})[1]
    assert notes.startswith(Alert("Form fields")) == is_named


@pytest.mark.parametrize(
    ("filters", "encode"),
    [
        (b"/ASCII85Decode/FlateDecode", lambda data: base64.a85encode(data, wrapcol=70) + b"~>"),
        (b"/ASCIIHexDecode /FlateDecode", lambda data: data.hex().encode() + b">"),
        (b"/FlateDecode/FlateDecode", zlib.compress),
    ],
)
def test_a_pdf_is_measured_through_all_its_filters(filters, encode):
    def packed(page):
        content, data = pdf_of([page]), zlib.compress(page)
        stream = b"%s/Length %d>>stream\n%s"
        old = stream % (b"/FlateDecode", len(data), data)
        return content.replace(old, stream % (b"[%s]" % filters, len(encode(data)), encode(data)))

    page = b"BT /F 8 Tf 50 20 Td (Rent) Tj ET "
    assert texts("a.pdf", packed(page)) == ["Rent"]
    with pytest.raises(SweatError, match="once unpacked"):
        read({"a.pdf": packed(page + b"q Q " * 10**6)})


def test_small_office_files_that_unpack_to_endless_markup_are_refused():
    book = openpyxl.Workbook()
    book.active.append(["text"])
    styles = edited(saved(book), "xl/styles.xml", "</cellXfs>", "<xf/>" * 10**6 + "</cellXfs>")
    empty = edited(open_document(["XYZ"]), "content.xml", "XYZ", "<text:s/>" * 10**6)
    for files in {"a.xlsx": styles}, {"a.docx": word_of("<w:p/>" * 10**6)}, {"a.odt": empty}:
        with pytest.raises(SweatError, match=r"once unpacked|unpacks to far too much"):
            as_read(files)


ARTICLE = {"HD": "Rent goes up", "WC": "12 words", "LP": "It is unfair.", "TD": "Say tenants."}
ARTICLE |= {"NS": "ghous : Rent/Housing", "AN": "Document TWNPST0020210301eh3300001"}


@pytest.mark.parametrize(
    "article",
    [
        "<table>{}</table>".format(
            "".join(
                f"<tr><td><b>{code}</b>&nbsp;</td><td>{ARTICLE[code]}</td></tr>" for code in ARTICLE
            )
        ),
        '<div class="article enArticle"><div id="hd"><span class="enHeadline">{HD}</span></div>'
        '<div>{WC}</div><p class="articleParagraph">{LP}</p><p class="articleParagraph">{TD}</p>'
        "<p>{AN}</p></div>".format(**ARTICLE),
    ],
    ids=["with field codes", "without"],
)
def test_factiva_gives_each_articles_headline_and_text(article):
    page = "<p>Dow Jones</p>" + f'<div class="article">{article}</div>' * 2
    found, notes = read({"a.html": page})
    assert [tokenize(one.text) for one in found] == [
        tokenize("Rent goes up. It is unfair. Say tenants.")
    ] * 2
    assert "2 Factiva articles" in notes


@pytest.mark.parametrize("ending", ["rtf", "pdf"])
def test_factiva_in_another_format_is_a_warning(ending):
    notes = read({f"a.{ending}": WRITERS[ending](list(ARTICLE.values()))})[1]
    assert notes.startswith(Alert("Factiva"))
