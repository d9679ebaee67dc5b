"""Say how a topic's gap stands to the one in the rest of the texts."""

from sweat_core.passages.general import Gap
from sweat_core.reporting.printed_number import PrintedNumber
from sweat_core.reporting.verdicts import with_interval
from sweat_core.stats.permutation import Alternative
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import p_equals

ALL_ABOUT_IT = (
    "The texts, or one group's, are nearly all about this topic, so no general tone is taken off."
)
EITHER_WAY = (
    "If the texts are all about this topic, that is an attitude to it. If they are not, it may be "
    "only their general tone."
)


def beyond_cell(gap: Gap) -> PrintedNumber:
    return PrintedNumber.of(gap.beyond) if gap.general else PrintedNumber("no other text")


def and_elsewhere(gap: Gap) -> str:
    """End the headline of a general difference with its second fact."""
    difference, general, beyond = gap
    if beyond.side * difference.value < 0:
        return "and even more so elsewhere"
    if general and _is_shared(gap) and not beyond.side and abs(general.value) > abs(beyond.value):
        return "and about as much elsewhere"
    return "but not clearly more than elsewhere"


def against_general(
    gap: Gap,
    verdict: Verdict,
    alpha: float,
    what: str = "gap",
    alternative: Alternative = "two-sided",
) -> str:
    """Explain the part that general tone has in a verdict. It may have none."""
    _, general, beyond = gap
    if not general:
        return ALL_ABOUT_IT * verdict.claims_topic
    p = "one-sided " * (alternative != "two-sided") + p_equals(beyond.p(alternative), alpha)
    numbers = f"beyond general tone {with_interval(beyond)}, {p}"
    if verdict.claims_topic:
        return f"That is more than in the rest of the texts ({numbers})."
    elsewhere = f"In the rest of the texts the {what} is {general.value:z.2f}"
    if verdict is Verdict.NO_DIFFERENCE:
        return f"{elsewhere} ({numbers})." * bool(beyond.side or general.side)
    if beyond.side * gap.difference.value > 0:
        return f"{elsewhere}, and there is only weak evidence of more on this topic ({numbers})."
    return f"{elsewhere} ({numbers})." + f" {EITHER_WAY}" * _is_shared(gap)


def _is_shared(gap: Gap) -> bool:
    """Tell whether the rest of the texts clearly differs in the same direction."""
    return bool(gap.general and gap.general.side * gap.difference.value > 0)
