"""Write the sentences that the checks' answers share."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import numpy as np

from sweat_core.stats.permutation import Values
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import listing

# The key and the question of each check that both tests have.
ONE_WORD = "leave_one_out", "Does it hinge on one word?"
POLES = "poles", "Does it hinge on the poles?"
PLACEBO = "placebo_topics", "Is it special to this topic?"
ROLES = "topic", "pole_a", "pole_b"
OWN_POLES, OTHER_POLES = "Your poles", "choice{} of poles"
LEVEL = 0.95
NONE_TO_LEAVE_OUT = "The topic and each pole have one word, so none can be left out."
REPORT_A_WORD = (
    "Report a verdict that hinges on a word as such: removing that word now would be choosing "
    "the result."
)
_NAMED, _LISTED, _A_LINE = 25, 24, 6  # words
_DIFFERENCES = {Verdict.DIFFERENCE, Verdict.POLARIZATION}


class Retest(Protocol):
    @property
    def score(self) -> float: ...

    @property
    def verdict(self) -> str: ...

    @property
    def agrees(self) -> bool: ...


def hinging(decisive: Mapping[str, str], verdict: str, noun: str, *, named: bool = False) -> str:
    """Say whether the verdict hinges on a single word or unit.

    ``decisive`` has the verdict without each word or unit whose absence changes it.
    """
    if not decisive:
        return f"No single {noun} changes the verdict."
    crossing = [name for name, other in decisive.items() if {verdict, other} != _DIFFERENCES]
    if not crossing:
        return (
            f"No single {noun} removes the difference, but one can decide whether it is "
            "polarization."
        )
    one = crossing[0] if named else f"one {noun}"
    which = f"any one of {len(crossing):,} {noun}s" if crossing[1:] else one
    what = "the verdict" if len(crossing) == len(decisive) else "whether the topic has a difference"
    return f"Yes: leaving out {which} changes {what}."


def changes(decisive: Mapping[str, str], most: int = _NAMED) -> str:
    """Say which omissions lead to each other verdict, in sentences that end in a space."""
    return "".join(
        f"Without {'any one of ' * (len(names) > 1)}{listing(names, most)}, it becomes “{other}”. "
        for other in dict.fromkeys([*Verdict, *decisive.values()])
        if (names := [name for name, verdict in decisive.items() if verdict == other])
    )


def holding(verdict: str, score: float, others: Sequence[Retest], noun: str) -> str:
    """Say for how many other choices the verdict holds. ``noun`` has a place for its plural's s."""
    choices = f"{len(others)} other {noun.format('s' * (len(others) != 1))}"
    agreeing = sum(one.agrees for one in others)
    differing = sum(one.verdict in _DIFFERENCES and one.score * score > 0 for one in others)
    if verdict not in _DIFFERENCES or differing == agreeing:
        return f"The verdict holds for {agreeing} of {choices}."
    show = "show" + "s" * (differing - agreeing == 1) + " no" * (verdict == Verdict.POLARIZATION)
    return (
        f"The difference holds for {differing} of {choices}, but {differing - agreeing} of those "
        f"{show} polarization."
    )


def defined(values: Values) -> Any:
    """Return values as a number or list for JSON, or None if any is undefined."""
    return values.tolist() if np.isfinite(values).all() else None


def from_to(interval: list[float] | None) -> str:
    """Format an interval, which may be undefined.

    >>> from_to([-0.001, 1.234]), from_to(None)
    ('0.00 to 1.23', 'undefined')
    """
    return "undefined" if interval is None else f"{interval[0]:z.2f} to {interval[1]:z.2f}"


def in_lines(words: list[str]) -> str:
    starts = range(0, min(len(words), _LISTED), _A_LINE)
    lines = (", ".join(words[start : start + _A_LINE]) for start in starts)
    return ",\n".join(lines) + ", …" * (len(words) > _LISTED)
