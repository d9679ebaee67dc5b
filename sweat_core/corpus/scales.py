"""Read a survey's worded answers, as steps of a scale or as no answer at all."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from sweat_core.spelling import fold

_NO_ANSWER = re.compile(
    r"|[-.?]+|n\.?/?a\.?|#n/a|nan|nat|null|<na>|missing|unknown|dk|iap|nap|k\. ?a\."
    r"|(-?\d+\W+)?(refus(ed|al)|no (answer|response|opinion)|not (applicable|asked|answered|sure)"
    r"|(do not|don['’]?t) know|can['’]?t (say|choose)|prefer not\b|keine angabe|weiss nicht"
    r"|ne sait pas|no sabe|no contesta|non s[ao]\b|non risponde|weet niet|n[aã]o sabe).*"
)
_CATCH_ALL = re.compile(
    r"(-?\d+\W+)?(none( of .*)?|others?( ?[(/:,].*)?|neither|misc(\.|ellaneous)?|unclear|n\.d\."
    r"|un(specified|defined|classified|labell?ed|coded|disclosed)|not (specified|stated|known)"
    r"|andere?s?|sonstiges?|keine?|unbekannt|autres?|aucune?|inconnue?|altr[oi]|nessun[oa]"
    r"|otr[oa]s?|ningun[oa]|desconocid[oa]|outr[oa]s?|nenhuma?|overige?|geen|onbekend)"
)
# Such as “1 - Never”, “10 or more”, “65+” and “Left (0)”.
_LABELLED = re.compile(r"(-?\d+)(?:\+|[ .:=)(–-]+([^\W\d]\D*))|[^\W\d]\D*[(\[](-?\d+)[)\]]")
_RATING = re.compile(
    r"(?:(strongly|very|extremely|completely)|(somewhat|slightly|fairly|tend to))? ?(dis|un)?"
    r"(agree|satisfied|likely|important|approve|happy|favou?rable)( strongly)?"
)
_MIDDLE = re.compile(r"neutral|undecided|neither .+ nor .+")
_HOW_OFTEN = "never", "rarely", "seldom", "occasionally", "sometimes", "often", "usually", "always"


def is_no_answer(cell: str) -> bool:
    return bool(_NO_ANSWER.fullmatch(fold(cell)))


def is_residual(cell: str) -> bool:
    """Tell whether a value is no answer, or only says that none of the real ones fits."""
    return is_no_answer(cell) or bool(_CATCH_ALL.fullmatch(fold(cell)))


def labelled_numbers(cells: Iterable[str], plain: Mapping[str, float]) -> dict[str, float]:
    """Return the numbers of cells that have words too, unless those words are different units.

    >>> labelled_numbers(["0 Left", "Right (10)"], {"5": 5})
    {'0 Left': 0.0, 'Right (10)': 10.0}
    >>> labelled_numbers(["2 years", "5 months", "9 years"], {})
    {}
    """
    found = {cell: parts for cell in cells if (parts := _LABELLED.fullmatch(cell))}
    numbers = {cell: float(parts[1] or parts[3]) for cell, parts in found.items()}
    units = {fold(parts[2] or "").rstrip("s") for parts in found.values()}
    steps = sorted([*numbers.values(), *plain.values()])
    is_scale = len(units) == len(found) and steps[2:] and steps[0] + 2 == steps[1] + 1 == steps[2]
    if len(units) == 1 or is_scale:
        return numbers
    low, high = min(plain.values(), default=0), max(plain.values(), default=0)
    return {cell: value for cell, value in numbers.items() if plain and not low <= value <= high}


def rating_order(cells: Collection[str]) -> list[str]:
    """Sort the cells from low to high if all are steps of a usual English rating scale.

    >>> rating_order(["Agree", "Strongly disagree", "Neutral", "Disagree"])
    ['Strongly disagree', 'Disagree', 'Neutral', 'Agree']
    """
    ranks = {}
    for cell in cells:
        if found := _RATING.fullmatch(said := fold(cell)):
            ranks[cell] = (3 if found[1] or found[5] else 1 if found[2] else 2) * (
                -1 if found[3] else 1
            )
        elif _MIDDLE.fullmatch(said) or said in _HOW_OFTEN:
            ranks[cell] = _HOW_OFTEN.index(said) if said in _HOW_OFTEN else 0
        else:
            return []
    return (
        sorted(ranks, key=ranks.__getitem__) if len(set(ranks.values())) == len(ranks) > 2 else []
    )


def on_scale(words: Sequence[str], numbers: Iterable[float]) -> dict[str, float]:
    """Place words that run from low to high on a scale: from 1, or in the numbers' ends and gaps.

    >>> on_scale(["Left", "Centre", "Right"], [1, 2, 4, 5, 99])
    {'Left': 0, 'Centre': 3, 'Right': 6}
    """
    taken = {value for value in numbers if value > -7}  # lower ones are codes for no answer
    start = int(min(taken, default=2)) - 1
    free = (place for place in range(start, start + len(taken) + len(words)) if place not in taken)
    return dict(zip(words, free, strict=False))
