"""Render the templates in assets/report, with the filters and constants that they use.

They only put an `Account` into words: none fits anything, and nothing reads what they write.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from fnmatch import fnmatch
from itertools import count
from math import isfinite
from typing import Any

import jinja2
import regex
from lxml import html
from markupsafe import Markup, escape

from sweat_core import wording
from sweat_core.assets import ASSETS, read_toml
from sweat_core.bundled.demo_pairs import Demo
from sweat_core.corpus.sentences import REACH
from sweat_core.encoder.download import GENERAL_MODEL
from sweat_core.encoder.entailment import MOST_CHARACTERS
from sweat_core.models.embedding import MIN_COUNT
from sweat_core.models.frequency import has_frequencies
from sweat_core.paper.all_groups import SHUFFLES
from sweat_core.paper.model_prose import origin_of, size_of
from sweat_core.passages.baseline import GENERAL_UNITS
from sweat_core.passages.coding import prose as coding_prose
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.frequency import PER
from sweat_core.passages.general import ALL_ABOUT, UNEVENNESS
from sweat_core.passages.reading import BY_GROUP, SAMPLE
from sweat_core.passages.reporting.how_often import format_rate, how_often
from sweat_core.passages.reporting.mention_boxes import MOST_BOXES
from sweat_core.passages.search import FALSE_DISCOVERY_RATE
from sweat_core.passages.shares import CLEAR
from sweat_core.publishing.account import Account
from sweat_core.publishing.figures import WIDTH
from sweat_core.reporting.verdicts import hypothesis
from sweat_core.reporting.word_status import matches
from sweat_core.stats.permutation import EXACT_UP_TO
from sweat_core.stats.regression import Estimate
from sweat_core.stats.standing import STANDS_OUT
from sweat_core.stats.verdict import WEAK
from sweat_core.version import VERSION
from sweat_core.words.refinement import POLE_WORDS
from sweat_core.words.wordsets import Lexicon
from sweat_core.yardsticks import graded
from sweat_core.yardsticks.grades import grammar_of
from sweat_core.yardsticks.marks import SCOPE
from sweat_core.yardsticks.vectors import MOST_TOKENS, STRETCH
from sweat_core.yardsticks.words import OWN_SHARE, SMOOTHING

_LETTER = r"[\p{bc=R}\p{bc=AL}\p{bc=AN}]"
RIGHT_TO_LEFT = regex.compile(rf"({_LETTER}(?:[\p{{M}}\p{{Cf}} _]*+{_LETTER})*+\p{{M}}*)")
_NOT_XML = regex.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Citations:
    """Cite the works of references.toml by their keys, and remember which were cited."""

    def __init__(self) -> None:
        self._works: dict[str, list[str]] = read_toml("report/references.toml")
        self._is_listed: dict[str, bool] = {}

    def __call__(self, key: str) -> str:
        self._is_listed.setdefault(key, False)
        return self._works[key][0]

    def credit(self, source: Lexicon | Demo, demo_key: str = "") -> str:
        """Return a lexicon's or a demo's credit, and cite the works that stand behind it."""
        wanted = source.key if isinstance(source, Lexicon) else demo_key
        for key, (_, _, *credited) in self._works.items():
            if any(fnmatch(wanted or "", pattern) for pattern in credited):
                self(key)
        # In a report, SWEAT is the test of Bianchi et al., who did not write these lists.
        return source.credit.replace("SWEAT's own", "the software's own")

    def newly_cited(self) -> list[str]:
        """Return the references of the works that no earlier call has listed, by author."""
        new = sorted(key for key, is_listed in self._is_listed.items() if not is_listed)
        self._is_listed |= dict.fromkeys(new, True)
        return [self._works[key][1] for key in new]


class _Verbatim(Markup):
    """Mark a text that keeps its own spaces and direction."""


def _verbatim(text: str) -> _Verbatim:
    return _Verbatim(escape(_NOT_XML.sub("\N{REPLACEMENT CHARACTER}", text)))


def _printed(value: object) -> object:
    """Keep an Arabic or Hebrew name from carrying along the numbers and marks that follow it."""
    if not isinstance(value, str) or isinstance(value, _Verbatim):
        return value
    if isinstance(value, Markup):  # a macro's output, which has been through here
        return value.strip()
    return _verbatim(RIGHT_TO_LEFT.sub("\\1\N{LEFT-TO-RIGHT MARK}", value))


def joined(parts: Sequence[str], last: str = "and") -> str:
    """Join the parts of a list as a sentence does.

    >>> joined("abc"), joined("a")
    ('a, b and c', 'a')
    """
    *others, final = parts
    return f" {last} ".join(filter(None, [", ".join(others), final]))


def _typeset(numbers: str) -> str:
    """Use real minus signs, and keep a line from breaking after one, or inside “p = 0.1”."""
    return numbers.replace("-", "\N{MINUS SIGN}").replace(" ", "\N{NO-BREAK SPACE}")


def _fixed(value: float | None, digits: int = 2) -> str:
    return "undefined" if value is None else _typeset(f"{value:z.{digits}f}")


def _from_to(ends: Sequence[float | None] | None) -> str:
    return " to ".join(map(_fixed, ends)) if ends else "undefined"


def _p_equals(p: float, alpha: float = 0) -> str:
    return _typeset(wording.p_equals(p, alpha))


def _with_ci(estimate: Estimate, p: float | None = None, alpha: float = 0) -> str:
    tested = "" if p is None else f", {_p_equals(p, alpha)}"
    return f"{_fixed(estimate.value)} (95% CI {_from_to(estimate.interval)}{tested})"


TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(ASSETS / "report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    lstrip_blocks=True,
    finalize=_printed,
)
TEMPLATES.tests["sampled"] = lambda found: found and found.get("tried", 0) < found.get("of", 0)
TEMPLATES.filters |= {
    "n": "{:,}".format,
    "g": "{:g}".format,
    "quote": "“{}”".format,
    "fixed": _fixed,
    "from_to": _from_to,
    "rate": lambda value: format_rate(value) if isfinite(value) else "∞",
    "p_equals": _p_equals,
    "zip": zip,
    "joined": joined,
    "percent": lambda share, digits=0: f"{share:.{digits}%}",
    "p": wording.format_p,
    "with_ci": _with_ci,
    "verbatim": _verbatim,
    "veil": jinja2.pass_context(lambda context, text: context["veil"](text)),
    **{one.__name__: one for one in (wording.counted, wording.listing, wording.some)},
}
TEMPLATES.globals |= {
    "ALL_ABOUT": ALL_ABOUT,
    "BY_GROUP": BY_GROUP,
    "CLEAR": CLEAR,
    "EXACT_UP_TO": EXACT_UP_TO,
    "FALSE_DISCOVERY_RATE": FALSE_DISCOVERY_RATE,
    "FEWEST_UNITS": FEWEST_UNITS,
    "GENERAL_MODEL": GENERAL_MODEL,
    "GENERAL_UNITS": GENERAL_UNITS,
    "MIN_COUNT": MIN_COUNT,
    "MOST_BOXES": MOST_BOXES,
    "MOST_CHARACTERS": MOST_CHARACTERS,
    "MOST_TOKENS": MOST_TOKENS,
    "OWN_SHARE": OWN_SHARE,
    "graded": graded,
    "SCOPE": SCOPE,
    "grammar_of": grammar_of,
    "PER": PER,
    "POLE_WORDS": POLE_WORDS,
    "REACH": REACH,
    "SAMPLE": SAMPLE,
    "SHUFFLES": SHUFFLES,
    "SMOOTHING": SMOOTHING,
    "STANDS_OUT": STANDS_OUT,
    "STRETCH": STRETCH,
    "UNEVENNESS": UNEVENNESS,
    "UNKNOWN_TRAINING": "[training and texts to be described by the authors]",
    "VERSION": VERSION,
    "WEAK": WEAK,
    "WIDTH": WIDTH,
    **{one.__name__: one for one in (has_frequencies, hypothesis, matches)},
    **{one.__name__: one for one in (how_often, origin_of, size_of)},
    "coding_prose": coding_prose,
}


def render(name: str, account: Account[Any], **more: Any) -> str:
    """Fill in a template. Its tables and figures are numbered from 1."""
    counters = defaultdict[str, Any](lambda: count(1))
    context = {
        "account": account,
        "findings": account.findings,
        "study": account.study,
        "veil": account.disclosure.veil_of(account.findings[0]),
        "cite": Citations(),
        "number": lambda kind: next(counters[kind]),
        "today": date.today().isoformat(),
    }
    return TEMPLATES.get_template(name).render(context | more)


def paragraphs(name: str, account: Account[Any], **more: Any) -> str:
    """Fill in a template, and give its paragraphs as plain text with empty lines between them."""
    page = html.fromstring(render(name, account, **more))
    return "\n\n".join(" ".join(one.text_content().split()) for one in page.iter("p"))
