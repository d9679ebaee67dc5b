"""Turn the report's HTML into a Word file, so that both come from one source.

It knows the tags that the templates use, and passes over whatever has the class ``screen``.
"""

import io
from datetime import UTC, datetime
from typing import Any

import docx
import regex
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Emu, Mm, Pt, RGBColor
from lxml import html

from sweat_core.publishing.figures import WIDTH, text_width
from sweat_core.publishing.templates import RIGHT_TO_LEFT, TEMPLATES

# Each style's size, and its space before and after, in points.
_STYLES = {
    "Normal": (11, 0, 6),
    "Title": (17, 0, 4),
    "Heading 1": (13, 14, 4),
    "Heading 2": (11, 10, 3),
    "Heading 3": (10, 8, 2),
    "Caption": (10, 8, 4),
    "Quote": (10, 0, 1),
    "Source": (9, 0, 7),
    "Note": (9, 4, 8),
    "Reference": (10, 0, 3),
    "Cell": (8.5, 2, 2),
}
_BY_TAG = {"h1": "Title", "h2": "Heading 1", "h3": "Heading 2", "h4": "Heading 3", "p": "Normal"}
_BY_TAG |= {"caption": "Caption", "figcaption": "Note", "blockquote": "Quote"}
_BY_CLASS = {"note": "Note", "source": "Source", "reference": "Reference"}
_PADDING, _HEADING, _LONG_CELL = 4, 52, 170  # points. A heading's longer word is broken.
_FIRST_LETTER = regex.compile(r"\p{L}")


def to_docx(page: str) -> bytes:
    """Return the page as an A4 document with named styles, real tables and vector figures."""
    tree, document = html.fromstring(page), _blank()
    for element in [*tree.find_class("screen"), *tree.iter("script")]:
        element.drop_tree()
    document.core_properties.title = " ".join(tree.findtext(".//title").split())[:255]
    _add_blocks(document, tree.body)
    document.save(content := io.BytesIO())
    return content.getvalue()


def _blank() -> Any:
    document = docx.Document()
    properties, section = document.core_properties, document.sections[0]
    properties.author = properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    # In the mode of an older Word, the figures' shapes would be converted.
    for mode in document.settings.element.xpath("//*[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Emu((Mm(210) - Pt(WIDTH)) // 2)
    for name, (size, before, after) in _STYLES.items():
        if name not in document.styles:
            new = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
            new.base_style = document.styles["Normal"]
        style = document.styles[name]
        for themed in style.element.xpath(".//w:rFonts | .//w:pBdr | .//w:szCs | .//w:iCs"):
            themed.getparent().remove(themed)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.color.rgb = "Times New Roman", Pt(size), RGBColor(0, 0, 0)
        style.element.rPr.sz.addnext(_element("szCs", val=round(2 * size)))  # for Arabic, say
        font.bold, font.italic = name.startswith(("Title", "Heading")), False
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    quote, reference = (document.styles[name].paragraph_format for name in ("Quote", "Reference"))
    quote.left_indent = quote.right_indent = reference.left_indent = Pt(24)
    reference.first_line_indent = Pt(-24)
    document.styles["Source"].paragraph_format.left_indent = Pt(24)
    quote.keep_with_next = document.styles["Caption"].paragraph_format.keep_with_next = True
    footer = section.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    footer._p.append(_element("fldSimple", instr="PAGE"))
    return document


def _element(tag: str, **attributes: object) -> Any:
    listed = " ".join(f'w:{name}="{value}"' for name, value in attributes.items())
    return parse_xml(f"<w:{tag} {nsdecls('w')} {listed}/>")


def _add_blocks(document: Any, parent: Any) -> None:
    for element in parent:
        if element.tag == "table":
            _add_table(document, element)
        elif element.tag == "svg":
            _add_figure(document, element)
        elif element.tag in _BY_TAG:
            _add_paragraph(document, element)
        else:
            _add_blocks(document, element)


def _add_paragraph(document: Any, element: Any) -> None:
    paragraph = document.add_paragraph(
        style=_BY_CLASS.get(element.get("class"), _BY_TAG[element.tag])
    )
    paragraph.paragraph_format.page_break_before = "new-page" in element.classes or None
    paragraph.paragraph_format.keep_with_next = "data-stays" in element.attrib or None
    first = _FIRST_LETTER.search(element.text_content())
    if element.get("dir") == "auto" and first and RIGHT_TO_LEFT.match(first[0]):
        paragraph._p.pPr.append(_element("bidi"))
    _add_text(paragraph, element)


def _add_text(paragraph: Any, element: Any) -> None:
    """Collapse white space as a browser does, and mark each run that goes from right to left."""
    is_spaced, is_turned = True, bool(paragraph._p.xpath("w:pPr/w:bidi"))
    for piece in element.xpath(".//text() | .//br"):
        if not hasattr(piece, "is_tail"):  # a line break, and no text
            paragraph.add_run().add_break()
            is_spaced = True
            continue
        text = regex.sub(r"[ \t\r\n]+", " ", piece).removeprefix(" " * is_spaced)
        is_spaced = text.endswith(" ") if text else is_spaced
        holder = piece.getparent().getparent() if piece.is_tail else piece.getparent()
        tags = {holder.tag, *(one.tag for one in holder.iterancestors())}
        for place, part in enumerate(RIGHT_TO_LEFT.split(text)):
            if part:
                font = paragraph.add_run(part).font
                font.bold = font.cs_bold = bool(tags & {"strong", "th"}) or None
                font.italic = "em" in tags or None
                is_neutral = not regex.search(r"[\p{L}\p{N}]", part)
                font.rtl = bool(place % 2) or (is_turned and is_neutral) or None


def _add_table(document: Any, element: Any) -> None:
    """Add a table, ruled as in journals: above and below the headings, and at the end."""
    for caption in element.findall("caption"):
        _add_paragraph(document, caption)
    rows = [list(row) for row in element.iter("tr")]
    table = document.add_table(len(rows), len(rows[0]))
    table.autofit = False
    margins = _element("tblCellMar")
    margins.extend(_element(side, w=20 * _PADDING, type="dxa") for side in ("left", "right"))
    table._tbl.tblPr.find(qn("w:tblLook")).addprevious(margins)
    widths, has_head = _widths(rows), element.find("thead") is not None
    for column, width in zip(table.columns, widths, strict=True):
        column.width = Pt(width)
    style = document.styles["Cell"].style_id
    for number, (row, cells) in enumerate(zip(table.rows, rows, strict=True)):
        is_head, is_last = has_head and not number, number == len(rows) - 1
        row._tr.get_or_add_trPr().extend(map(_element, ["cantSplit", *["tblHeader"] * is_head]))
        rules = ["top"] * (not number) + ["bottom"] * (is_head or is_last)
        for cell, source, width in zip(row.cells, cells, widths, strict=True):
            cell.width, paragraph = Pt(width), cell.paragraphs[0]
            cell._tc.tcPr.append(borders := _element("tcBorders"))
            borders.extend(_element(side, val="single", sz=6) for side in rules)
            paragraph._p.style = style  # by its name, python-docx would search for it each time
            stays = len(rows) <= 16 and (not is_last or "noted" in element.classes)
            paragraph.paragraph_format.keep_with_next = stays or None
            if "number" in source.classes:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            _add_text(paragraph, source)
    if "noted" not in element.classes:
        document.add_paragraph(style="Cell")  # or Word would join it to a table that follows


def _widths(rows: list[list[Any]]) -> list[float]:
    """Give each column its longest word or number, and share the rest out by need."""
    least, wanted = [], []
    for cells in zip(*rows, strict=True):
        lines = [(cell, " ".join(line.split())) for cell in cells for line in cell.itertext()]
        whole = [
            min(1.2 * text_width(word), _HEADING) if cell.tag == "th" else 0.93 * text_width(word)
            for cell, line in lines
            for word in ([line] if cell.tag == "td" and "number" in cell.classes else line.split())
        ]
        least.append(min(max(whole, default=0), _LONG_CELL / 2) + 2 * _PADDING)
        longest = max((text_width(line) for _, line in lines), default=0)
        wanted.append(max(min(longest, 2 * _LONG_CELL) - least[-1], 0) + 2 * _PADDING)
    spare = max(WIDTH - sum(least), 0)
    widths = [low + spare * more / sum(wanted) for low, more in zip(least, wanted, strict=True)]
    return [width * WIDTH / sum(widths) for width in widths]


def _add_figure(document: Any, svg: Any) -> None:
    """Redraw an SVG figure in Word's own shapes, whose labels Word sets in any script."""
    paragraph = document.add_paragraph()
    paragraph.paragraph_format.keep_with_next = True
    drawing = TEMPLATES.get_template("drawing.xml").render(
        svg=svg, first_id=document.part.next_id, runs=RIGHT_TO_LEFT.split, width=WIDTH
    )
    paragraph.add_run()._r.append(parse_xml(drawing))
