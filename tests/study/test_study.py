from dataclasses import replace

import pytest

from sweat_core.bundled.lexicons import built_in
from sweat_core.words.wordsets import Wordset
from tests.studies import FROZEN

OWN = Wordset("up", ("fine", "nice"), keep=frozenset({"fine"}), drop=frozenset({"nice"}))
CHOSEN = OWN.keep_or_leave_out("love", True).keep_or_leave_out("great", False)
STUDY = replace(FROZEN, poles=(CHOSEN, Wordset("down")), lexicon=built_in("vader"))


@pytest.mark.parametrize("other", [built_in("vader-strong"), None])
def test_choices_go_with_their_lexicon_except_on_own_words(other):
    assert STUDY.with_lexicon(other).poles[0] == OWN


def test_the_same_lexicon_keeps_its_choices():
    assert STUDY.with_lexicon(built_in("vader")) == STUDY
