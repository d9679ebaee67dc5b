"""Define and validate the settings of a training run."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from sweat_core.corpus.encoding import Corpus
from sweat_core.errors import SweatError

PAPER_EPOCHS, MOST_EPOCHS = 5, 100
TOKENS_TO_READ = 15_000_000  # over all epochs; with far fewer, the vectors stay near their start
LIMITS: dict[str, tuple[float, float]] = {
    "dimensions": (2, 1000),
    "window": (1, 50),
    "compass_epochs": (1, MOST_EPOCHS),
    "slice_epochs": (1, MOST_EPOCHS),
    "negatives": (1, 50),
    "min_count": (1, 100_000),
    "learning_rate": (0.0001, 0.25),
    "subsampling": (0.0, 0.1),
    "seed": (0, 2**32 - 1),
}


class Epochs(NamedTuple):
    compass: int
    slices: int


@dataclass(frozen=True, kw_only=True)
class TrainingSettings:
    """Hold training settings. The defaults are the paper's, but epochs of None follow the size."""

    dimensions: int = 100
    window: int = 5
    compass_epochs: int | None = None
    slice_epochs: int | None = None
    negatives: int = 10
    min_count: int = 5
    learning_rate: float = 0.025
    subsampling: float = 1e-3  # 0 keeps every token
    seed: int = 0

    def __post_init__(self) -> None:
        for name, (low, high) in LIMITS.items():
            value, whole = getattr(self, name), isinstance(low, int)
            if value is None and name.endswith("_epochs"):
                continue
            if not (isinstance(value, int if whole else int | float) and low <= value <= high):
                kind = "a whole number" if whole else "a number"
                raise SweatError(f"Set {name.replace('_', ' ')} to {kind} from {low} to {high}.")

    def epochs(self, corpus: Corpus) -> Epochs:
        """Choose the number of epochs for the compass and for the slices.

        A slice sees only its group, so its epochs follow an average pair's size.

        All slices get the same number: more training for one would pass for a difference.
        """
        tokens = len(corpus.tokens)
        return Epochs(
            self.compass_epochs or epochs_for(tokens),
            self.slice_epochs or epochs_for(2 * tokens / max(len(corpus.groups), 2)),
        )

    def settled(self, corpus: Corpus) -> Self:
        """Return these settings with the epochs written out, as a run records them."""
        compass, slices = self.epochs(corpus)
        return replace(self, compass_epochs=compass, slice_epochs=slices)


def epochs_for(tokens: float) -> int:
    """Return the default number of epochs for a corpus of this size.

    >>> [epochs_for(tokens) for tokens in (20_000, 250_000, 1_000_000, 3_000_000, 60_000_000)]
    [100, 60, 15, 5, 5]
    """
    return min(max(round(TOKENS_TO_READ / max(tokens, 1)), PAPER_EPOCHS), MOST_EPOCHS)
