"""Define the one verdict that every page, table and result gives for a test."""

from enum import StrEnum

ALPHA = 0.01
WEAK = 0.05  # a p above alpha, but not above this, is weak evidence


class Verdict(StrEnum):
    """Name a test's verdict. The first two make no claim, and the rest claim more and more."""

    NOT_TESTED = "not tested"
    INCONCLUSIVE = "inconclusive"
    NO_DIFFERENCE = "no difference detected"
    GENERAL_DIFFERENCE = "general difference"  # on the topic, but not clearly more than elsewhere
    DIFFERENCE = "difference"
    POLARIZATION = "polarization"

    @staticmethod
    def of(p: float, special_p: float, alpha: float, *, is_opposed: bool = False) -> "Verdict":
        """Judge by the p of a difference, and by the p that it goes beyond the general one.

        >>> [str(Verdict.of(0.001, special_p, 0.01)) for special_p in (0.002, 0.3)]
        ['difference', 'general difference']
        """
        if p > alpha:
            return Verdict.NO_DIFFERENCE
        if special_p > alpha:
            return Verdict.GENERAL_DIFFERENCE
        return Verdict.POLARIZATION if is_opposed else Verdict.DIFFERENCE

    @property
    def finds_difference(self) -> bool:
        return self.claims_topic or self is Verdict.GENERAL_DIFFERENCE

    @property
    def claims_topic(self) -> bool:
        """Tell whether the verdict ties a difference to the topic."""
        return self in (Verdict.DIFFERENCE, Verdict.POLARIZATION)
