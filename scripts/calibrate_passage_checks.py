"""Try the checks of the test by passages where the truth is known, for docs/calibration.md.

``python -m scripts.calibrate_passage_checks [DRAWS]``. Each draw is 400 other film reviews.
"""

import re
import sys
from collections.abc import Callable
from typing import Any, NamedTuple
from unittest.mock import patch

import numpy as np

from scripts.build_demos import film_reviews
from scripts.calibration_tables import print_table
from sweat_core.bundled.lexicons import EVALUATIVE, built_in
from sweat_core.bundled.presets import preset_topics
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.grouping import Grouping, GroupOf
from sweat_core.corpus.texts import gather
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.checks import single_units, single_words
from sweat_core.passages.checks.trials import Subject
from sweat_core.study.value import Study, TextsRef
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.vectors import own_yardstick

REVIEWS, AUTHORS = 400, 20  # authors in each group
WRITING, HOUSEHOLD = (preset_topics()[name].wordset for name in ("Screenwriting", "Household"))
_WRITING = re.compile(rf"\b({'|'.join(WRITING.words)})\b", re.I)
_NEW_WORD, _LOUD = "zorp", "the loud one"
Rng = np.random.Generator


class Review(NamedTuple):
    text: str
    praised: bool
    first: bool = False  # its group
    author: str = ""


class Case(NamedTuple):
    name: str
    make: Callable[[list[Review], Rng], list[Review]]  # from all the reviews, in a random order
    topic: Wordset = WRITING
    planted: str = ""


def at_random(reviews: list[Review], rng: Rng) -> list[Review]:
    return [one._replace(first=rng.random() < 0.5) for one in reviews[:REVIEWS]]


def by_rating(reviews: list[Review], rng: Rng) -> list[Review]:
    return [one._replace(first=one.praised) for one in reviews[:REVIEWS]]


def with_topic_word(reviews: list[Review], rng: Rng) -> list[Review]:
    """Put a new topic word for “movie” in one group's praise, and in the other's scorn."""
    return [
        one._replace(text=re.sub(r"\bmovie\b", _NEW_WORD, one.text))
        if one.first == one.praised
        else one
        for one in at_random(reviews, rng)
    ]


def with_pole_word(reviews: list[Review], rng: Rng) -> list[Review]:
    """Put a pole's word near the topic in one group, but in another sense, as part of a name."""

    def named(found: re.Match[str]) -> str:
        return found[0] + " of Great Britain" * (rng.random() < 0.4)

    return [
        one._replace(text=_WRITING.sub(named, one.text)) if one.first else one
        for one in at_random(reviews, rng)
    ]


def with_attitude(reviews: list[Review], rng: Rng) -> list[Review]:
    """Let one group speak of the topic only in its praise, and the other only in its scorn."""
    return [
        one if one.first == one.praised else one._replace(text=_WRITING.sub("thing", one.text))
        for one in at_random(reviews, rng)
    ]


def _with_loud_author(others: list[Review], reviews: list[Review], praise: bool) -> list[Review]:
    """Add to the first group an author who wrote as much as all its others."""
    signed = [one._replace(author=f"{one.first} {n % AUTHORS}") for n, one in enumerate(others)]
    own = [one for one in reviews[REVIEWS:] if one.praised == praise][: REVIEWS // 2]
    return [*signed, *(one._replace(first=True, author=_LOUD) for one in own)]


def with_admirer(reviews: list[Review], rng: Rng) -> list[Review]:
    return _with_loud_author(at_random(reviews, rng), reviews, praise=True)


def with_dissenter(reviews: list[Review], rng: Rng) -> list[Review]:
    """Let four in five reviews side with their group, but none of one loud author's."""
    others = [one._replace(first=one.praised != (rng.random() < 0.2)) for one in reviews[:REVIEWS]]
    return _with_loud_author(others, reviews, praise=False)


CASES = (
    Case("no difference", at_random),
    Case("an attitude to the topic alone", with_attitude),
    Case("praised and panned: writing", by_rating),
    Case("praised and panned: household", by_rating, HOUSEHOLD),
    Case("one topic word", with_topic_word, WRITING.plus_words([_NEW_WORD]), _NEW_WORD),
    Case("one pole word", with_pole_word, planted="great"),
    Case("one author makes a gap", with_admirer, planted=_LOUD),
    Case("one author hides a gap", with_dissenter, planted=_LOUD),
)


def tested(reviews: list[Review], topic: Wordset) -> PassageFinding:
    texts = gather(
        Document(one.text, "", cells={"group": str(one.first), "author": one.author})
        for one in reviews
    )
    groups, cluster = (GroupOf(("True",)), GroupOf(("False",))), "author" * bool(reviews[0].author)
    grouping = Grouping(column="group", groups=groups, cluster=cluster)
    poles, wanted = (Wordset("A"), Wordset("B")), TextsRef("reviews", texts.checksum, grouping)
    study = Study(texts=wanted, topics=(topic,), poles=poles, lexicon=built_in(EVALUATIVE))
    return compare(Passages(texts, own_yardstick(texts.prepared)), study)[0]


def outcomes(finding: PassageFinding, planted: str) -> dict[str, Any]:
    """Give what each check found, with NaN where its question does not arise."""
    subject, checks = Subject.of(finding), finding.checks()
    words, units, poles, settings, placebo = (check.numbers or {} for check in checks)
    differs = subject.statistics.p_value <= finding.study.alpha

    def found(row: dict[str, Any]) -> bool:
        return row["p_value"] is not None and row["p_value"] <= finding.study.alpha

    def turning(numbers: dict[str, Any]) -> set[str]:
        return {row["name"] for row in numbers["omissions"] if found(row) != differs}

    with patch.object(Subject, "affordable", return_value=10**6):
        every = [one.check(subject).numbers or {} for one in (single_words, single_units)]
    truth, named = (turning(one) | turning(other) for one, other in (every, (words, units)))
    name = f"“{planted}”"
    if planted == _LOUD:  # the checks give a source's number
        name = f"source {list(finding.passages.texts.column('author').counts()).index(_LOUD) + 1}"
    tried = (units if planted == _LOUD else words)["omissions"]
    mover = max(tried, key=lambda row: abs((row["difference"] or 0) - subject.statistics.score))
    return {
        "Difference found": differs,
        "A word decides": bool(turning(words)),
        "A unit decides": bool(turning(units)),
        "The planted one decides": name in named if planted else np.nan,
        "It moves the gap most": mover["name"] == name if planted else np.nan,
        "Other poles find one": np.mean(list(map(found, poles["other_poles"]))),
        "Other settings find one": np.mean(list(map(found, settings["other_settings"]))),
        "Most placebos differ": 2 * placebo["differing"] > placebo["placebos"],
        "Stands out": placebo["share"] <= 0.05,
        "A decider was missed": bool(truth - named) if truth else np.nan,
        "All were missed": not named if truth else np.nan,
    }


def main(draws: int) -> None:
    reviews = [Review(one.text, one.group == "Praised films") for one in film_reviews()]
    table = []
    for number, case in enumerate(CASES):
        rows = []
        for draw in range(draws):
            rng = np.random.default_rng([number, draw])
            made = case.make([reviews[at] for at in rng.permutation(len(reviews))], rng)
            rows.append(outcomes(tested(made, case.topic), case.planted))
        values = np.array([list(row.values()) for row in rows], float)
        cells = (column[~np.isnan(column)] for column in values.T)
        table.append([case.name, *(f"{c.mean():.0%} of {len(c)}" if len(c) else "" for c in cells)])
    print_table(", ".join(["Truth", *rows[0]]), table)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30)
