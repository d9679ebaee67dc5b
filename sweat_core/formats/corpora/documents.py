"""Read the paragraphs of a Word, PDF, RTF, OpenDocument or HTML file. Nothing in it is run."""

import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any

from sweat_core.formats.compression import is_overpacked
from sweat_core.formats.corpora.kinds import Kind
from sweat_core.formats.corpora.pdf import pdf_paragraphs
from sweat_core.formats.corpora.reading import MAX_CHARACTERS, Reading, UnreadableError
from sweat_core.formats.files import File, as_unreadable
from sweat_core.formats.text import encoding_of, known
from sweat_core.formats.workbooks import OLD_OFFICE, open_document

MAX_DOCUMENT_BYTES = 200 * 10**6  # packed or not, with its pictures
MAX_MARKUP_BYTES = 50 * 10**6  # of RTF, of HTML, and of the XML in DOCX and ODT
_BLOCKS = (
    "address", "article", "blockquote", "caption", "dd", "div", "dt", "figcaption", "h1", "h2",
    "h3", "h4", "h5", "h6", "hr", "li", "p", "pre", "section", "td", "th", "ul", "ol", "table",
    "aside", "button", "center", "details", "dialog", "dl", "fieldset", "figure", "form", "header",
    "legend", "main", "summary", "textarea",
)  # fmt: skip
_NO_TEXT = "head", "script", "style", "noscript", "template", "svg", "nav", "footer", "select"
_STRICT = b"purl.oclc.org/ooxml/officeDocument/relationships/officeDocument"
_BREAK, _LINE = "\N{PARAGRAPH SEPARATOR}", "\N{LINE SEPARATOR}"
# Deleted or hidden text, as far as its end or a group within it
_RTF_UNSEEN = re.compile(
    r"(?s)(?<!\\)\\(?:deleted|mvfrom|v)1?(?![a-z\d])(?:[^\\{}]|\\(?!v0|deleted0|plain).)*+(?=(.?))"
)
_RTF_SHAPE = re.compile(r"(?<!\\)(?:\\\*\s*)?\\shp(?:inst|grp)?(?![a-z])")
_FOOTNOTES = "Left out the footnotes and endnotes of"
_COMMENTS = "Left out the comments in"
_WORD_UNREAD = {
    ".//w:footnoteReference | .//w:endnoteReference": _FOOTNOTES,
    ".//w:commentReference": _COMMENTS,
    ".//w:object | .//a:graphicData[contains(@uri, '/diagram') or contains(@uri, '/chart')]": (
        "Left out the charts, diagrams and embedded objects of"
    ),
}
_VANISH = "w:rPr/w:vanish[not(@w:val='0' or @w:val='false')]"
_FACTIVA = re.compile(r"Do[ck]umento? \w{8}(19|20)\d{6}\w{9}")  # ends an article
_FACTIVA_TEXT = (
    ".//tr[contains(' HD LP TD ', concat(' ', substring(normalize-space(td), 1, 2), ' '))]/td[2]"
    "| .//*[contains(@class, 'Headline') or contains(@class, 'articleParagraph')]"
    "[not(ancestor::tr[td[@class='index']])]"
)


def paragraphs_of(file: File, kind: Kind, reading: Reading) -> list[str]:
    """Return a document's paragraphs, or raise `UnreadableError` if the file is to be left out."""
    limit = MAX_MARKUP_BYTES if kind in (Kind.RTF, Kind.HTML) else MAX_DOCUMENT_BYTES
    content = file.whole(limit, UnreadableError(f"larger than the limit of {limit // 10**6:,} MB"))
    if kind is Kind.PDF:  # it can be cancelled, which is no damage
        found = pdf_paragraphs(content, file.name, reading)
    else:
        with as_unreadable(f"damaged, or no {kind} file", UnreadableError):
            found = list(filter(None, map(str.strip, _READERS[kind](content, file.name, reading))))
    if sum(map(len, found)) > MAX_CHARACTERS:
        raise UnreadableError.too_long()
    if any(map(_FACTIVA.search, found)):
        advice = "Factiva's headers and subject codes count as text. Save the articles as HTML for"
        reading.remark(advice, file.name, is_grave=True)
    return found


def _check_package(content: bytes) -> None:
    """Refuse a locked or oversized office file.

    The declared sizes suffice, since zipfile never unpacks more than a member declares.
    """
    if content.startswith(OLD_OFFICE):
        raise UnreadableError("locked with a password, or in the old Word format")
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "encrypted-package" in (names := archive.namelist()) or (
        "META-INF/manifest.xml" in names
        and b"encryption-data" in archive.open("META-INF/manifest.xml").read(10**5)
    ):
        raise UnreadableError.locked()
    if "_rels/.rels" in names and _STRICT in archive.open("_rels/.rels").read(10**5):
        raise UnreadableError("Strict Open XML (in Word, save it as a “Word Document” first)")
    sizes = [(member.filename, member.file_size) for member in archive.infolist()]
    markup = sum(size for name, size in sizes if name.lower().endswith((".xml", ".rels")))
    is_large = markup > MAX_MARKUP_BYTES or sum(size for _, size in sizes) > MAX_DOCUMENT_BYTES
    if is_large or is_overpacked(archive):
        raise UnreadableError.too_packed()


def _word(content: bytes, name: str, reading: Reading) -> Iterator[str]:
    """Yield a Word file's paragraphs, with tables and text boxes, as if changes were accepted."""
    import docx
    from docx.oxml.ns import nsmap, qn
    from lxml import etree

    _check_package(content)
    document = docx.Document(io.BytesIO(content))
    body = document.element.body
    # A fallback is a second copy of a text box.
    etree.strip_elements(body, "{*}Fallback", qn("w:moveFrom"), qn("w:rt"))
    styles = document.styles.element.xpath(f"w:style[{_VANISH}]/@w:styleId")
    styled = "(w:rPr/w:rStyle | ../w:pPr/w:pStyle)[contains($styles, concat(' ', @w:val, ' '))]"
    hidden = etree.XPath(f".//w:r[{_VANISH} or {styled}]", namespaces=nsmap)
    if runs := hidden(body, styles=f" {' '.join(styles)} "):
        reading.remark("Left out the hidden text of", name)
    for unseen in runs + body.xpath(".//w:del[w:r] | .//w:sdt[w:sdtPr/w:showingPlcHdr]"):
        unseen.getparent().remove(unseen)
    for unread in (note for path, note in _WORD_UNREAD.items() if body.xpath(f"boolean({path})")):
        reading.remark(unread, name)
    if body.xpath("boolean(.//w:altChunk)"):
        advice = "Inserted text was not read. In Word, open and save again"
        reading.remark(advice, name, is_grave=True)
    for page_break in body.iter(qn("w:br")):  # it parts words, as a line's does
        page_break.attrib.clear()
    merged, text = set(body.xpath(".//w:p[w:pPr/w:rPr/w:del]")), ""  # their ends are deleted
    for paragraph in body.iter(qn("w:p")):
        runs = paragraph.iter(qn("w:r"))
        text += "".join(run.text for run in runs if next(run.iterancestors(qn("w:p"))) is paragraph)
        if paragraph not in merged or paragraph.getnext() is None:
            yield text
            text = ""


def _open_document(content: bytes, name: str, reading: Reading) -> Iterator[str]:
    _check_package(content)
    body = open_document(content).body
    for path, unread in ("//text:note", _FOOTNOTES), ("//office:annotation", _COMMENTS):
        if body.get_elements(path):
            reading.remark(unread, name)
    for aside in body.get_elements("//text:note | //office:annotation | //text:tracked-changes"):
        aside.delete()
    for paragraph in body.get_elements("//*[self::text:p or self::text:h]"):
        for frame in paragraph.get_elements("draw:*"):  # its own paragraphs come next
            frame.delete()
        yield paragraph.inner_text


def _rtf(content: bytes, name: str, reading: Reading) -> list[str]:
    from striprtf.striprtf import rtf_to_text

    if not content.startswith(b"{\\rtf"):
        raise ValueError("no RTF")
    if re.search(rb"\{(\\\*)?\\footnote", content):
        reading.remark(_FOOTNOTES, name)
    encoding = known(reading.encoding) or "cp1252"
    markup = content.decode(encoding, "replace")
    if "{" in _RTF_UNSEEN.findall(markup):
        reading.remark("Deleted or hidden text may count. Save as DOCX:", name, is_grave=True)
    # The library skips all of a shape, with its text box, and prints a link that it recognises.
    markup = _RTF_SHAPE.sub("", _RTF_UNSEEN.sub("", markup)).replace(r"\shptxt", r"\par")
    text = rtf_to_text(markup.replace(r"\fldinst{", r"\fldinst {"), encoding, errors="replace")
    # An emoji comes in two halves, and a table cell's end as a bar.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.split(r"[\n|]", whole)


def _html(content: bytes, name: str, reading: Reading) -> list[str]:
    """Return a page's paragraphs, or its main parts', without scripts, menus and footers."""
    from lxml import etree, html

    text = content.decode(encoding_of(content, reading.encoding), "replace")
    parser = html.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    if (page := etree.fromstring(text.encode(), parser)) is None:
        return []
    if parser.error_log.filter_from_fatals():  # it has stopped part of the way through
        raise ValueError("nested too deeply")
    etree.strip_elements(page, *_NO_TEXT, with_tail=False)
    articles = page.xpath(
        "//div[starts-with(@class, 'article')][not(.//div[starts-with(@class, 'article')])]"
    )
    if articles and all(_FACTIVA.search(one.text_content()) for one in articles):
        reading.count(
            "Read the headline and text of {}, and no other field.",
            "Factiva article",
            len(articles),
        )
        return ["\n".join(_blocks(one.xpath(_FACTIVA_TEXT))) for one in articles]
    return _blocks(
        page.xpath("//main[normalize-space() and not(@hidden or ancestor::main)]") or [page]
    )


def _blocks(mains: list[Any]) -> list[str]:
    from lxml import etree

    parts, kept_lines = list[str](), 0
    for event, element in chain(*(etree.iterwalk(main, ("start", "end")) for main in mains)):
        starts = event == "start"
        kept_lines += (element.tag == "pre") * (1 if starts else -1)
        edge = _BREAK if element.tag in _BLOCKS else _LINE * (starts and element.tag == "br")
        own = (element.text if starts else element not in mains and element.tail) or ""
        parts += edge, own.replace("\n", _LINE) if kept_lines else own
    text = re.sub(r"[ \t\r\n\f]+", " ", "".join(parts))
    return [one.replace(_LINE, "\n") for one in re.split(f"{_BREAK}|{_LINE} ?{_LINE}", text)]


_READERS: dict[Kind, Callable[[bytes, str, Reading], Iterable[str]]] = {
    Kind.WORD: _word,
    Kind.ODT: _open_document,
    Kind.RTF: _rtf,
    Kind.HTML: _html,
}
