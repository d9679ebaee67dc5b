"""Say what a tone's numbers mean, which depends on what measured it."""

from typing import NamedTuple


class ToneScale(NamedTuple):
    unit: str  # completes "Tone is …"
    zero: str  # completes "0 is …"
    sizes: str = ""  # a guide to gaps
    suffix: str = ""  # follows a number
    measure: str = "tone"  # what a group's mean is called

    def __str__(self) -> str:
        return f"Tone is {self.unit}" + f": {self.sizes}" * bool(self.sizes) + "."


STANDARD = ToneScale(
    "in standard deviations from the average passage",
    "the average passage",
    "0.2 is a small gap, 0.5 a medium and 0.8 a large one",
    suffix=" standard deviations",
)
BOUNDED = ToneScale("on a scale from -1 to 1, on which 0 is neutral", "neutral")
CODED = ToneScale(
    "the mean code of a random sample, from -1 to 1, where 0 is neither",
    "neither",
    measure="mean code",
)
