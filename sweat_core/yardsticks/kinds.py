"""List the yardsticks that a study can name. No other module has such a list."""

from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.interface import Yardstick
from sweat_core.yardsticks.reader import Reader
from sweat_core.yardsticks.vectors import OWN, EncoderYardstick, ModelYardstick
from sweat_core.yardsticks.words import POLES

# One that needs a model is listed by its class, and `workspace` opens it.
_ALL: list[Yardstick | type[Yardstick]] = [
    GRADED,
    POLES,
    OWN,
    EncoderYardstick,
    ModelYardstick,
    Reader,
]
KINDS = {one.kind: one for one in _ALL}


def ready_yardsticks() -> dict[str, Yardstick]:
    """Give the yardsticks that need no model, by their kinds."""
    return {kind: one for kind, one in KINDS.items() if isinstance(one, Yardstick)}


def built_in_names() -> list[str]:
    """List what Python and the command line take for a yardstick, besides a model."""
    return ["auto", "reader", *ready_yardsticks(), "general"]
