"""Repair what printing and exporting did to a text."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import ftfy

from sweat_core.corpus.encoding import Document
from sweat_core.corpus.notes import Notes, alert_if
from sweat_core.corpus.quotes import unquoted
from sweat_core.wording import counted, some

_BROKEN = re.compile(r"([-‐\xad])[ \t]*\n[ \t]*([^\W\d_]+)")
_LAST_WORD = re.compile(r"[^\W\d_]*$")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "en", "of", "og", "och"})
_PYTHON_BYTES = re.compile(r"""b(['"])([ -~]*)\1""")
_ESCAPE = re.compile(rb"\\(?:x([0-9a-f]{2})|([nrt])|(.))")
# UTF-8 that was read as Western. A quick look for it spares most texts the slow mending.
_ENCODED_TWICE = re.compile(r"[Â-ð][\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]")
_NEXIS = re.compile(r"(?m)^\s*(?:Load-Date|LOAD-DATE|PUBLICATION-TYPE):")
_MANY = 0.01  # of the texts. Any large scrape has a few that are garbled.


def with_whole_words(paragraphs: list[str], notes: Notes) -> list[str]:
    """Join words that are broken at a line's end, unless the text shows that the hyphen is theirs.

    >>> with_whole_words(["a govern-\\nment well-\\nknown, as is well known"], Notes())
    ['a government well-known, as is well known']
    """
    words: set[str] = set()

    def joined(found: re.Match[str]) -> str:
        hyphen, rest = found.groups()
        before = found.string[max(found.start() - 40, 0) : found.start()]
        if not before[-1:].isalpha() or rest in _CONJUNCTIONS:  # “pre- and post-war”
            return found[0]
        if not words:
            words.update(_BROKEN.sub("-", "\n".join(paragraphs)).lower().split())
        start, end = _LAST_WORD.findall(before)[0].lower(), rest.lower()
        is_compound = f"{start}-{end}" in words or (len(start) > 2 and {start, end} <= words)
        is_name = rest.istitle()
        if hyphen != "\xad" and start + end not in words and (is_compound or is_name):
            return hyphen + rest
        notes.count("Joined {} broken at the end of a line.", "word")
        return rest

    return [_BROKEN.sub(joined, one) if "\n" in one else one for one in paragraphs]


@dataclass
class Mender:
    """Repair garbled encodings in the texts of one reading, and count what was done."""

    notes: Notes
    texts: int = 0
    with_lost_letters: int = 0
    example: str = ""  # the name of a file that has lost letters

    def __call__(self, text: str, name: str) -> str:
        self.texts += 1
        if text[:1] == "b" and (literal := _PYTHON_BYTES.fullmatch(text)):
            text = _ESCAPE.sub(_unescaped, literal[2].encode()).decode(errors="replace")
            self.notes.count("Decoded {} saved as b'…'.", "text")
        is_suspect = not text.isascii() and _ENCODED_TWICE.search(text)
        if is_suspect and (mended := ftfy.fix_encoding(text)) != text:
            text = mended
            self.notes.count("Mended garbled letters, such as Ã© for é, in {}.", "text")
        if "\ufffd" in text:
            self.with_lost_letters, self.example = self.with_lost_letters + 1, name
        if ("-DATE:" in text or "-Date:" in text or "-TYPE:" in text) and _NEXIS.search(text):
            self.notes.remark(
                "Headers such as SECTION and LOAD-DATE count as text. Remove them, or "
                "export a table with an article in each row, in place of the Nexis export",
                name,
                is_grave=True,
            )
        return text

    @property
    def doubts(self) -> list[str]:
        """Return a note on the letters that could not be mended, if there are any."""
        if not (count := self.with_lost_letters):
            return []
        said = (
            f"Letters are lost, and shown as \ufffd, in "
            f"{counted(count, 'text')}, as in {some([self.example])}. If that file is in an old "
            "encoding, choose it."
        )
        return [alert_if(count >= _MANY * self.texts, said)]


def _unescaped(found: re.Match[bytes]) -> bytes:
    return bytes.fromhex(found[1].decode()) if found[1] else b"\n" if found[2] else found[3]


def mended(documents: Iterable[Document], notes: list[str]) -> Iterator[Document]:
    """Mend texts that come from no file. Once they are all read, ``notes`` says what was found."""
    mend = Mender(Notes())
    for document in unquoted(documents, mend.notes):
        yield document._replace(text=mend(document.text, document.group))
    notes += mend.notes.lines + mend.doubts
