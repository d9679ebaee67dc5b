import weakref
from collections import Counter

from sweat_core.bundled.demo_pairs import demos
from sweat_core.caching import cached_while_alive
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import screen_poles
from sweat_core.study.starting import demo_study


def test_screened_poles_are_remembered_but_do_not_keep_their_pair(models):
    pair, study = Pair(*models), demo_study(demos()["eras"])
    first = screen_poles(pair, study)[0]
    assert screen_poles(pair, study)[0] is first
    assert screen_poles(pair, study.with_filters(min_zipf=5.5))[0].words != first.words
    watched = weakref.ref(pair)
    del pair
    assert watched() is None


def test_a_cache_of_sizes_forgets_the_oldest_results_first():
    owner, made = Counter, []

    @cached_while_alive(maxsize=10, size=len)
    def letters(_, count):
        made.append(count)
        return "a" * count

    assert [len(letters(owner, count)) for count in (4, 5, 4, 3, 4, 5, 11, 4)][-2:] == [11, 4]
    assert made == [4, 5, 3, 5, 11]
