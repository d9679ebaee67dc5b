"""The sentences that the checks of both tests share. Here the phrase is the point."""

from types import SimpleNamespace

import pytest

from sweat_core.reporting.checks.phrases import changes, hinging, holding
from sweat_core.stats.verdict import Verdict

POLAR, DIFFERS, NONE = Verdict.POLARIZATION, Verdict.DIFFERENCE, Verdict.NO_DIFFERENCE


@pytest.mark.parametrize(
    ("decisive", "named", "said"),
    [
        ({}, True, "No single word changes the verdict."),
        ({"a": NONE}, True, "Yes: leaving out a changes the verdict."),
        ({"a": NONE}, False, "Yes: leaving out one word changes the verdict."),
        ({"a": NONE, "b": NONE}, True, "Yes: leaving out any one of 2 words changes the verdict."),
        ({"a": DIFFERS}, True, "No single word removes the difference, but one can decide"),
        ({"a": DIFFERS, "b": NONE}, True, "Yes: leaving out b changes whether the topic has a"),
    ],
)
def test_what_a_verdict_hinges_on(decisive, named, said):
    assert hinging(decisive, POLAR, "word", named=named).startswith(said)


def test_each_other_verdict_gets_a_sentence():
    said = changes({"a": NONE, "b": Verdict.NOT_TESTED, "c": NONE})
    assert "Without any one of a, c, it becomes “no difference detected”. " in said
    assert "Without b, it becomes “not tested”. " in said


@pytest.mark.parametrize(
    ("verdict", "score", "said"),
    [
        (POLAR, 1, "The verdict holds for 2 of 2 other poles."),
        (NONE, 1, "The verdict holds for 1 of 2 other poles."),
        (DIFFERS, -1, "The verdict holds for 1 of 2 other poles."),
        (DIFFERS, 1, "The difference holds for 2 of 2 other poles, but 1 of those shows no polar"),
    ],
)
def test_for_how_many_choices_a_verdict_holds(verdict, score, said):
    others = [
        SimpleNamespace(verdict=one, score=size, agrees=one == POLAR)
        for one, size in ((POLAR, 1), (verdict, score))
    ]
    assert holding(POLAR, 1, others, "pole{}").startswith(said)
