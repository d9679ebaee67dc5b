"""Define doubts and cautions, which qualify a test. Code reads their codes, never their words."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sweat_core.wording import counted
from sweat_core.words.refinement import Screened, Status

FEW_POLE_WORDS = 5


class Caution(NamedTuple):
    """Hold a fact that qualifies a result, and apart from it any advice, which a report omits."""

    code: str
    why: str
    step: str = ""

    def __str__(self) -> str:
        return f"{self.why} {self.step}".strip()


class Doubt(NamedTuple):
    """Hold a reason not to believe a test, whatever its p. Any one makes it inconclusive."""

    code: str  # part of the public interface
    brief: str  # a clause, for a headline or a table
    why: str
    step: str

    @property
    def caution(self) -> Caution:
        return Caution(self.code, self.why, self.step)

    def __str__(self) -> str:
        return str(self.caution)


def on_thin_poles(poles: Sequence[Screened], used_by: str) -> Iterator[Doubt]:
    if thin := [
        f"“{pole.wordset.name}” rests on only {counted(len(pole.kept), 'word')}"
        for pole in poles
        if len(pole.kept) < FEW_POLE_WORDS
    ]:
        statuses = {one.status for pole in poles for one in pole.candidates}
        yield Doubt(
            "few_pole_words",
            "a pole has too few words",
            f"The pole {', and '.join(thin)}, so single words decide the result.",
            f"Give each pole at least {FEW_POLE_WORDS} words that {used_by}"
            + (", or loosen the filters." if statuses & {Status.RARE, Status.UNSTABLE} else "."),
        )
