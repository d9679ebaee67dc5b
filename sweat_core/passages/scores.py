"""Hold what scoring hands to estimating: a topic's mentions, with an outcome each."""

from dataclasses import dataclass, field

from sweat_core.passages.design import Design
from sweat_core.passages.mentions import Mentions
from sweat_core.stats.permutation import Values


@dataclass(frozen=True, eq=False)
class Scores(Mentions):
    """Hold mentions with an outcome each. That is their tone, but the fit takes any other too."""

    tones: Values = field(repr=False)
    chances: Values | None = field(default=None, repr=False)  # of being scored, in a sample
    among: Mentions | None = field(default=None, repr=False)  # all that a sample was drawn from
    full_weights: Values | None = field(default=None, repr=False)  # as each would weigh among those
    bare: int = 0  # more mentions, which the yardstick could not score
    left_out: int = 0  # and those that the user left out

    @property
    def population(self) -> Mentions:
        """Return these mentions or, if they are a sample, all that it was drawn from."""
        return self if self.among is None else self.among

    def weights(self, design: Design) -> Values:
        """Give each mention's weight in a regression. One in a sample stands for several."""
        if self.chances is None or self.full_weights is None:
            return design.weights(self.documents)
        return self.full_weights / self.chances
