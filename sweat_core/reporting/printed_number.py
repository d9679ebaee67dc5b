"""Hold a number in the statistics table, in the parts that a page or a paper sets apart."""

from typing import NamedTuple, Self

from sweat_core.stats.regression import Estimate


class PrintedNumber(NamedTuple):
    value: str  # rounded, such as "0.50" or "< 0.0001"
    interval: str = ""
    remark: str = ""  # it follows directly, as in ", coded"

    @classmethod
    def of(cls, estimate: Estimate) -> Self:
        low, high = estimate.interval
        return cls(f"{estimate.value:z.2f}", f"[{low:z.2f}, {high:z.2f}]")

    def __str__(self) -> str:
        return f"{self.value} {self.interval}".strip() + self.remark
