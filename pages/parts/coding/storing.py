"""Read this tab's codes, and add to them."""

from collections.abc import Callable

from pages.parts.looking import check_asked
from pages.parts.visit import this_visit
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.coding.sample import Entries, Sample, sample_of


def current_sample(finding: PassageFinding) -> Sample | None:
    """Give the topic's sample under the stored codes, which any tab may have added to."""
    return sample_of(finding, this_visit().codings())


def store(finding: PassageFinding, change: Callable[[Sample], Entries]) -> None:
    """Store a change to the sample as it now stands, or raise `SweatError`."""
    check_asked()
    visit = this_visit()
    with visit.projects.lock:
        if not visit.project.revision:
            visit.store()
        if sample := current_sample(finding):
            visit.projects.add_codes(visit.project.id, *change(sample))


def attempt(finding: PassageFinding, change: Callable[[Sample], Entries]) -> None:
    """Store a change from a callback, or show why it cannot be made."""
    accepts(finding, change)


def accepts(finding: PassageFinding, change: Callable[[Sample], Entries]) -> bool:
    """Store a change as `attempt` does, and tell whether it worked."""
    visit = this_visit()
    try:
        store(finding, change)
    except SweatError as error:
        visit.refusal = str(error)
        return False
    visit.forget_refusal()
    return True
