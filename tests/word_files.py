"""Files for the tests of word lists and lexicons."""

import io

import openpyxl

from sweat_core.formats.files import File

PIECES = [*"\n\n\n,,;\t \"'“”()[]{}:#.-*|\\\r\0é1", "word", "valence", "good", "bad", "positive"]
PIECES += ["negative", "-2", "1,5", "NA", "1e99", "sep=", "c(", "Entry", "Positiv", "Negativ", "•"]


def text_file(text, encoding="utf-8"):
    return File.of("words.csv", text.encode(encoding))


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return File.of("words.xlsx", stream.getvalue())


def content(file):
    with file.open() as stream:
        return stream.read()


def damaged(rng, sample):
    """The sample's bytes with a few stretches replaced."""
    data = bytearray(sample)
    for _ in range(rng.randint(1, 5)):
        start = rng.randrange(len(data) + 1)
        piece = rng.choice([rng.randbytes(1), b"", *(p.encode() for p in rng.sample(PIECES, 6))])
        data[start : start + rng.choice([0, 1, len(piece), 30])] = piece
    return File.of("damaged", bytes(data))
