"""Take one topic from its terms to its estimates, and cache them."""

from typing import NamedTuple

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.passages.baseline import baseline_of
from sweat_core.passages.fit import Comparison, Fit
from sweat_core.passages.measuring import Measured, measure
from sweat_core.passages.mentions import MAX_MENTIONS, Query, locate
from sweat_core.passages.robustness import Robustness, robustness_of
from sweat_core.stats.permutation import Alternative
from sweat_core.yardsticks.interface import Scorer

_LEAST_ROOM = MAX_MENTIONS // 50  # that a topic takes in the cache, since it keeps its scorer alive


class Estimated(NamedTuple):
    measured: Measured
    fit: Fit
    statistics: Comparison | None
    robustness: Robustness

    @property
    def room(self) -> int:
        return max(len(self.measured.mentions.population), _LEAST_ROOM)


@cached_while_alive(maxsize=2 * MAX_MENTIONS, size=lambda one: one.room)
def estimate(
    prepared: Prepared,
    scorer: Scorer,
    query: Query,
    compared: tuple[int, ...],
    alternative: Alternative,
    alpha: float,
) -> Estimated:
    """Locate a topic's mentions, score them, and compare two groups if there are so many."""
    design, terms, left_out = query
    mentions = locate(prepared, design, terms)
    measured = measure(prepared, baseline_of(prepared, scorer, design), mentions, left_out)
    fit = measured.fit()
    measured = measured._replace(groups=fit.groups)
    statistics = fit.comparison(compared[0], compared[1], alternative) if compared[1:] else None
    found = statistics if statistics and statistics.p_value <= alpha else None
    robustness = robustness_of(prepared, measured, fit, compared, found)
    fit.release()
    return Estimated(measured, fit, statistics, robustness)
