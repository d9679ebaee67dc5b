from dataclasses import replace

import pytest

from sweat_core import SweatError
from sweat_core.autosave import KEPT, Autosave
from tests.studies import FROZEN


def study(number):
    return replace(FROZEN, seed=1000 + number)


def test_edits_replace_each_other(tmp_path):
    tab = Autosave(tmp_path)
    assert tab.load() is None
    tab.save(study(1))
    tab.save(study(2))
    assert Autosave(tmp_path).load() == study(2)
    assert tab.earlier() == {}


def test_another_tabs_work_is_set_aside_and_not_overwritten(tmp_path):
    one, other = Autosave(tmp_path), Autosave(tmp_path)
    one.save(study(0))
    other.load()
    one.save(study(1))
    other.save(study(2))
    assert list(other.earlier().values()) == [study(1)]


def test_the_latest_earlier_studies_are_kept_once_each(tmp_path):
    tab = Autosave(tmp_path)
    for number in [*range(KEPT + 5), KEPT + 4, KEPT + 4]:
        tab.set_aside(study(number))
    assert list(tab.earlier().values()) == [study(n) for n in range(KEPT + 4, 4, -1)]


def test_a_study_that_cannot_be_read_is_kept(tmp_path):
    newer = b'{"format": "sweat-study", "version": 99}'
    (tmp_path / "study.json").write_bytes(newer)
    tab = Autosave(tmp_path)
    with pytest.raises(SweatError, match="newer version"):
        tab.load()
    tab.save(study(1))
    assert [path.read_bytes() for path in tmp_path.glob("*/*.json")] == [newer]
