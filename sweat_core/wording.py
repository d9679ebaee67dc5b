"""Format names, lists, counts and statistics for use in a sentence.

Quotation marks are markup here. `quote` puts them around whatever comes from a user's files, and
`veiled` withholds what they enclose. Stored corpora and models keep their notes in that form.
"""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice

from sweat_core.spelling import readable

_SHOWN, _LONGEST = 8, 60
_LEAST_P = 0.0001
_INNER_MARKS = str.maketrans("“”", "‘’")
_NAME = re.compile("“[^“”]*”")
_NAMES = re.compile(f"{_NAME.pattern}(?:, {_NAME.pattern})*")


def quote(name: str) -> str:
    """Put a name in quotation marks. Its own become single ones, so that none can end it early.

    >>> quote("Ann “Nan” Lee.pdf")
    '“Ann ‘Nan’ Lee.pdf”'
    """
    return f"“{name.translate(_INNER_MARKS)}”"


def veiled(sentence: str, may_leave: Callable[[str], bool] = lambda _: False) -> str:
    """Withhold each list of quoted names, unless all of them, as `quote` gives them, may leave.

    >>> veiled("The “town” of “Ann.pdf”, “b” and 7 more was “Ely”.", quote("town").__eq__)
    'The “town” of [2 withheld] and 7 more was [withheld].'
    >>> veiled("In “5” of Ann.pdf”, a word was split.")
    'In [withheld], a word was split.'
    """
    if {"“", "”"} & set(_NAME.sub("", sentence)):  # in an old note, a name kept its own marks
        return re.sub(r"“.*”|“.*", "[withheld]", sentence, flags=re.DOTALL)

    def shown(listed: re.Match[str]) -> str:
        names = _NAME.findall(listed[0])
        if all(map(may_leave, names)):
            return listed[0]
        return f"[{len(names)} withheld]" if names[1:] else "[withheld]"

    return _NAMES.sub(shown, sentence)


def some(words: Collection[str]) -> str:
    """Quote the first few words, and say how many more there are.

    >>> some("abcdefghij")
    '“a”, “b”, “c”, “d”, “e”, “f”, “g”, “h” and 2 more'
    """
    shown = (w if len(w) <= _LONGEST else w[:_LONGEST] + "…" for w in islice(words, _SHOWN))
    more = f" and {len(words) - _SHOWN:,} more" if len(words) > _SHOWN else ""
    return ", ".join(quote(readable(word)) for word in shown) + more


def note(what: str, words: Collection[str]) -> list[str]:
    """Return a list of one note that names the words, or an empty list if there are none."""
    return [f"{what}: {some(words)}."] if words else []


def listing(words: Sequence[str], most: int = 6) -> str:
    """List at most ``most`` words, and count the rest.

    >>> listing("abcd", most=2)
    'a, b and 2 more'
    """
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + more


def quoted(names: Iterable[str]) -> str:
    return " and ".join(map(quote, names))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_p(p: float, alpha: float = 0) -> str:
    """Format p to two significant digits, or as many as keep it on the right side of alpha.

    >>> format_p(0.113908), format_p(0.01004, alpha=0.01), format_p(1e-7)
    ('0.11', '0.01004', '< 0.0001')
    """
    if p < _LEAST_P:
        return f"< {_LEAST_P}"
    texts = (f"{p:#.{digits}g}" for digits in range(2, 19))
    return next(text for text in texts if (float(text) > alpha) == (p > alpha))


def p_equals(p: float, alpha: float = 0) -> str:
    text = format_p(p, alpha)
    return f"p {text}" if p < _LEAST_P else f"p = {text}"


def format_d(effect_size: float | None) -> str:
    return "undefined" if effect_size is None else f"{effect_size:z.2f}"
