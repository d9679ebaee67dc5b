"""Word the two statements about a topic that the reader weighs each sentence against."""

import re
from typing import Literal, NamedTuple

from sweat_core.bundled.presets import evaluative_poles
from sweat_core.spelling import fold
from sweat_core.words.wordsets import Wordset

Framing = Literal["feeling", "sides"]
MAX_STATEMENT = 200  # characters
TOPIC = "{topic}"
_LONGEST_NAME = 80  # characters

_EVALUATIVE: dict[Framing, tuple[str, str]] = {
    "feeling": (f"This text is positive about {TOPIC}.", f"This text is negative about {TOPIC}."),
    "sides": (f"The author is in favor of {TOPIC}.", f"The author is against {TOPIC}."),
}
_SIDES = (
    ("positive", "pos", "pleasant", "favourable", "favorable", "for", "pro"),
    ("negative", "neg", "unpleasant", "unfavourable", "unfavorable", "against", "anti", "con"),
)
_PLACEHOLDER = re.compile(r"(pole ?)?[ab]? ?\d*|((my|new) )?(topic|words|terms) ?\d*", re.I)
# Built-in poles that are named by a noun, as they complete "portrays it as".
_AS = {
    "threat": "a threat",
    "safety": "safe",
    "care": "caring",
    "harm": "harmful",
    "fairness": "fair",
    "cheating": "unfair",
    "loyalty": "loyal",
    "betrayal": "disloyal",
    "authority": "upholding authority",
    "subversion": "subversive",
    "sanctity": "sacred",
    "degradation": "degrading",
    "pleasure": "pleasant",
    "pain": "painful",
    "virtue": "virtuous",
    "vice": "immoral",
    "affiliation": "friendly",
    "hostility": "hostile",
    "power": "powerful",
    "submission": "submissive",
    "completion": "a success",
    "failure": "a failure",
    "increase": "increasing",
    "decrease": "decreasing",
}


class Statements(NamedTuple):
    """Hold the reader's statements. Each pair has one for pole A, and one for pole B."""

    on_topic: tuple[str, str]
    patterns: tuple[str, str]  # with `TOPIC` in place of any word, for general tone

    def about(self, word: str) -> tuple[str, str]:
        first, second = (one.replace(TOPIC, word[:_LONGEST_NAME]) for one in self.patterns)
        return first, second


def statements_of(
    topic: Wordset, word: str, poles: tuple[Wordset, Wordset], framing: Framing, language: str
) -> Statements:
    """Word the statements from the names, unless the user has. ``word`` stands in for no name.

    >>> poles = Wordset("competent"), Wordset("incompetent")
    >>> statements_of(Wordset("the police"), "cops", poles, "feeling", "en").on_topic[0]
    'This text portrays the police as competent.'
    """
    if (order := evaluative_order(poles, language)) is not None:
        first, second = list(_EVALUATIVE[framing])[order]
    else:
        labels = (_AS.get(label.lower(), label) for label in map(_label, poles))
        first, second = (f"This text portrays {TOPIC} as {label}." for label in labels)
    name = _spaced(topic.name)
    subject = word if "*" in name or _PLACEHOLDER.fullmatch(name) else name
    usual = Statements(("", ""), (first, second))
    own = dict(topic.statements)
    a, b = (
        own.get(pole.name, default).replace(TOPIC, subject[:_LONGEST_NAME])
        for pole, default in zip(poles, (first, second), strict=True)
    )
    # General tone is asked for in the user's wording too, where the topic can be taken out of it.
    named = re.compile(rf"(?<!\w){re.escape(subject)}(?!\w)", re.I)
    if all(named.search(one) for one in (a, b)) and own.keys() & {pole.name for pole in poles}:
        return Statements((a, b), (named.sub(TOPIC, a), named.sub(TOPIC, b)))
    return usual._replace(on_topic=(a, b))


def evaluative_order(poles: tuple[Wordset, Wordset], language: str) -> slice | None:
    """Tell whether the poles mean good and bad, by the slice that puts those in their order."""
    lexicons = [one for code in {language, "en"} if (one := evaluative_poles(code))]
    sides = [
        {*names, *(fold(word) for lexicon in lexicons for word in lexicon[side].words)}
        for side, names in enumerate(_SIDES)
    ]
    labels = [fold(_label(pole)).removesuffix(" words") for pole in poles]
    for order in slice(None), slice(None, None, -1):
        if all(label in side for label, side in zip(labels, sides[order], strict=True)):
            return order
    return None


def _label(pole: Wordset) -> str:
    """Name a pole in a statement. One that has no real name goes by its first word."""
    name = _spaced(pole.name)
    is_unnamed = pole.words and _PLACEHOLDER.fullmatch(name)
    return (pole.words[0].strip("*") if is_unnamed else name)[:_LONGEST_NAME]


def _spaced(name: str) -> str:
    """Turn underscores into spaces, since a name may be that of a file."""
    return " ".join(name.replace("_", " ").split())
