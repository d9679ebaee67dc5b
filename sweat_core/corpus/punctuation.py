"""Find where sentences and clauses end.

Sentences end at Unicode's sentence terminals. ICU's sentence breaker is not used, because it cuts
after “Dr.”, after initials and at every wrapped line, and never before a small letter.
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

import numpy as np
import regex
from numpy.typing import NDArray

from sweat_core.corpus.tokens import Tokenizer

Breaks = NDArray[np.uint8]  # for each token, what stands before it: 0, CLAUSE or SENTENCE
CLAUSE, SENTENCE = 1, 2
_LETTER, _JOINER = 3, 4
_SIGNS = {
    CLAUSE: r"[,;:()\[\]—–…，、；：（）،؛]",
    SENTENCE: r"(?!\.)\p{Sentence_Terminal}",
    _LETTER: r"[\p{L}\p{N}]",
    _JOINER: r"[\p{M}_\u200c\u200d]",
}

# Abbreviations of the languages that have default poles. These stand before a name or an example.
_TITLES = (
    "mr mrs ms messrs dr drs prof sen rep gov pres gen col lt sgt maj capt adm rev hon st ste mt "
    "vs cf viz mme mlle hr hrn fr bzw vgl ggf inkl sog sr sra srta dra sig dott avv dhr mevr bijv"
)
# These can end a sentence too, and do so before a capital.
_SHORTENED = (
    "etc inc corp co ltd bros jr dept approx ca esp incl al pp vol fig nr usw evtl ecc enz "
    "jan feb apr aug sep sept oct nov dec ft oz lb lbs hrs mins yrs"
)
_BEFORE_NUMBERS = "no nos art sec ch mar jun jul"
# After an initial or a small number, as in “the U.S. We”, such a word shows that a sentence starts.
_OPENERS = (
    "The This That These There It Its We They He She You But And If So What When Our My In As "
    "Der Die Das Es Ich Wir Er Sie Aber Les Il Elle Je Nous Mais Los Pero Het Ik Maar"
)


def _not_after(words: str) -> str:
    """Write a look-behind for each length of word, since `re` needs them of a fixed width."""
    by_length = groupby(sorted(words.split(), key=len), len)
    return "".join(rf"(?<!\b(?i:{'|'.join(same)})\.)" for _, same in by_length)


_CLOSING = r"""["'’”»)\]*_]*+"""
_FULL_STOP = rf"""\. (?<!\.\.) (?:
      (?<=[a-z]{{7}}\.) (?=\s)                                    # most, and no abbreviation
    | \.\.++ (?=\s*+[A-Z])
    | {_not_after(_TITLES)} (?:
          (?<=[a-z]{{2}}\.) (?=[A-Z][a-z]|I\b)                    # the space was forgotten
        | (?={_CLOSING}\s++(?:(?:{_OPENERS.replace(" ", "|")})\b|I\b[^.]))
        | (?<!(?<![\w'’])[^\W\dI]\.)                              # an initial
          (?<!(?<![\w.,/:$-])\d\.) (?<!(?<![\w.,/:$-])\d\d\.)     # an ordinal, as in “3. Mai”
          (?:{_not_after(_SHORTENED)} | (?={_CLOSING}\s++[A-Z]))
          (?:{_not_after(_BEFORE_NUMBERS)} | (?!\s*+\d))
          (?={_CLOSING}\s) ))"""
# A line that was wrapped has some 50 to 130 characters, and may end anywhere.
_LINE_END = r"\n (?: [ \t\r]*+\n | (?:(?<!.{50}\n)|(?<=.{130}\n)) (?![ \t]*+[a-zß-ÿа-я]) )"
# Each starts with one fixed character, which `re` finds many times faster than alternatives.
_PATTERNS = (
    (CLAUSE, re.compile(r"-(?:-|(?<=\s-)\s)")),
    (CLAUSE, re.compile(r"\.\.")),
    (SENTENCE, re.compile(_FULL_STOP, re.VERBOSE)),
    (SENTENCE, re.compile(_LINE_END, re.VERBOSE)),
)


def breaks_in(texts: Sequence[str], sizes: NDArray[np.int64], tokenizer: Tokenizer) -> Breaks:
    """Find the break before each token of these texts, which have ``sizes`` tokens.

    >>> breaks_in(["Mr. Lee, of the U.S. Navy, won. We left"], np.array([10]), Tokenizer()).tolist()
    [2, 0, 1, 0, 0, 0, 0, 1, 2, 0]
    """
    plains = list(map(tokenizer.cleaned, texts))
    joined = "\n\n" + "\n\n".join(plains)  # a blank line ends a sentence
    origins = np.cumsum([2, *(len(plain) + 2 for plain in plains)])
    signs = _signs().take(np.frombuffer(joined.encode("utf-32-le"), np.uint32), mode="clip")

    # Most tokens are runs of letters. The tokenizer, which is far slower, locates the others.
    starts = np.flatnonzero((signs[1:] == _LETTER) & (signs[:-1] < _LETTER)) + 1
    bounds = np.searchsorted(starts, origins)
    if len(others := np.flatnonzero(np.diff(bounds) != sizes)):
        parts = np.split(starts, bounds[1:-1])
        for at in others.tolist():
            located = [start for start, _ in tokenizer.located(texts[at])[1]]
            # A newer dictionary may find another number of words in Chinese or Thai.
            located += [len(plains[at])] * int(sizes[at] - len(located))
            parts[at] = origins[at] + np.array(located[: sizes[at]], np.intp)
        starts = np.concatenate(parts)

    breaks = np.zeros(len(starts) + 1, np.uint8)
    for kind in CLAUSE, SENTENCE:
        breaks[np.searchsorted(starts, np.flatnonzero(signs == kind))] = kind
        for pattern in (pattern for own, pattern in _PATTERNS if own == kind):
            ends = [found.start() for found in pattern.finditer(joined)]
            breaks[np.searchsorted(starts, ends)] = kind
    return breaks[:-1]


@cache
def _signs() -> NDArray[np.uint8]:
    """Give the kind of each character in Unicode's first plane."""
    signs, characters = np.zeros(2**16, np.uint8), "".join(map(chr, range(2**16)))
    for kind, pattern in _SIGNS.items():
        for run in regex.finditer(f"(?:{pattern})+", characters):
            signs[slice(*run.span())] = kind
    return signs
