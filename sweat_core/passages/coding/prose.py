"""Describe a coded sample in plain text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from sweat_core.passages.coding.coded import Coded
from sweat_core.passages.coding.codes import Coder
from sweat_core.passages.coding.sample import FEWEST_CODES
from sweat_core.reporting.doubt import Caution
from sweat_core.wording import counted, listing, quoted

RELIABLE = 2 / 3  # the lowest alpha that Krippendorff accepts, for tentative conclusions
_MANY_OTHER_SENSES = 0.2
_CLEARLY = 1.5  # over the root of the codes' number: about three standard errors of agreement


def who(coders: Sequence[Coder]) -> str:
    """Count the people and the models, without their names.

    >>> who([Coder("Ann", "sheet"), Coder("Bo", "dashboard"), Coder("M", "model")])
    '2 people and a model'
    """
    models = sum(one.kind == "model" for one in coders)
    people = len(coders) - models
    said = [f"{people} people" if people > 1 else "one person"] * bool(people)
    return " and ".join(said + [f"{models} models" if models > 1 else "a model"] * bool(models))


def basis(coded: Coded) -> str:
    """Say what a corrected result rests on."""
    return (
        f"This rests on {counted(coded.n, 'mention')} coded by {who(coded.coders)}, on a scale "
        "from -1 to 1."
    )


def progress(coded: Coded) -> str:
    """Say how far the coding is, and what the verdict still waits for."""
    done = f"{coded.n:,} of {counted(coded.n + coded.missing, 'sampled mention')} have a code"
    if coded.needed > coded.missing:
        return (
            f"{done}, but the verdict needs {FEWEST_CODES} in each group, so the sample must grow "
            f"by at least {coded.needed - coded.missing:,}."
        )
    if coded.needed:
        return f"{done}. The verdict needs at least {coded.needed:,} more."
    if coded.missing:
        return f"{done}. The interval allows for any code that the others could have."
    if coded.sizes != coded.sample.sizes:
        return f"{done}. The addition counts once four fifths of the larger sample have one."
    if coded.n == coded.sample.population:
        return f"All {counted(coded.n, 'mention')} have a code."
    return f"All {counted(coded.n, 'sampled mention')} have a code."


def agreement(coded: Coded) -> str:
    """Say how well the tone agrees with the codes, and how often the topic was mistaken."""
    other = f" {coded.other_sense:.0%} of the mentions were not about the topic."
    if (share := coded.agreement) is None:
        said = "The codes do not differ, so they cannot show whether the tone agrees."
    else:
        groups = [f"{one:.0%} in {name}" for name, one in coded.by_group.items() if one is not None]
        said = (
            f"Of two mentions with different codes, the tone puts {share:.0%} in the same order"
            + f" ({listing(groups)})" * (len(coded.by_group) > 1 and bool(groups))
            + ", where a coin would get 50%."
        )
    return said + other * bool(coded.other_sense)


def reliability(coded: Coded) -> str:
    """Say how well the coders agree with each other."""
    coders = coded.compared_coders
    if not coders[1:]:
        return "There is one coder, so agreement between coders is not known."
    if not (found := coded.reliability):
        return "The coders share too few mentions, or gave only one code, for Krippendorff's alpha."
    low, high = found.interval
    return (
        f"Between {who(coders)}, on {counted(found.items, 'mention')}, Krippendorff's alpha is "
        f"{found.alpha:z.2f} (95% interval {low:z.2f} to {high:z.2f})."
    )


def precision(coded: Coded) -> str:
    """Say what more codes would gain. It is empty until there is a difference to narrow."""
    if not (coded.is_enough and coded.compared[1:] and coded.fit.gap(*coded.compared)):
        return ""
    if coded.missing:
        return f"Coding the {counted(coded.missing, 'mention')} still open narrows the interval."
    if (more := coded.more_for_a_third) is None:
        return "More codes cannot narrow the interval by a third: that takes more sources."
    return f"About {counted(more, 'more code')} would narrow the interval by a third."


def additions(sizes: Sequence[int]) -> str:
    """Say how the sample grew after coding had begun. It is empty if it did not.

    >>> additions([100, 150, 300])
    'The sample was planned at 100 mentions, and enlarged to 150, then 300 after coding had begun.'
    """
    later = ", then ".join(f"{size:,}" for size in sizes[1:])
    return bool(later) * (
        f"The sample was planned at {counted(sizes[0], 'mention')}, and enlarged to {later} after "
        "coding had begun."
    )


def cautions(coded: Coded) -> Iterator[Caution]:
    """Give what a reader should know of the codes."""
    if not coded.is_enough:
        why, step = progress(coded), "Code the rest of the sample."
        if coded.unused:
            why += f" Another {coded.unused:,} are not in this random sample, and do not count."
        if other := coded.sample.other_poles:
            why = f"{why} Those that were given for {quoted(other)} do not count."
        yield Caution("codes_missing", f"This result is by the tone alone. {why}", step)
        return
    if unused := coded.unused:
        yield Caution(
            "codes_unused",
            f"{counted(unused, 'coded mention')} did not count, for lying outside the random "
            "sample or in an addition that is not coded far enough.",
        )
    if (share := coded.agreement) is not None and share < 0.5 - _CLEARLY / coded.n**0.5:
        a, b = coded.sample.poles
        yield Caution(
            "reversed_codes",
            f"The codes run against the tone, which orders only {share:.0%} of them alike, so "
            "they may have been given for the poles in the other order.",
            f"Check that 1 stands for “{a}”, and -1 for “{b}”.",
        )
    if coded.by_model:
        yield Caution(
            "model_codes",
            "A model made these codes, not people, so the result has any bias of that model.",
            "Have a person code the sample too.",
        )
    if coded.missing:
        yield Caution("codes_missing", progress(coded), "Code them, and it narrows.")
    if grown := additions(coded.sample.sizes):
        why = f"{grown} If that was decided on seeing p, then p is too small."
        yield Caution("sample_enlarged", why)
    if coded.reliability and coded.reliability.alpha < RELIABLE:
        why = f"{reliability(coded)} That is below the usual least of 0.67."
        yield Caution("unreliable_codes", why, "Compare your codes, and sharpen the instruction.")
    if coded.other_sense >= _MANY_OTHER_SENSES:
        why = f"{coded.other_sense:.0%} of the coded mentions were not about the topic."
        yield Caution("other_sense", f"{why} The result is that of the others; rates count all.")
