"""The sample is a data folder that 858f26f wrote, beside the numbers that it gave."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from sweat_core.paper.analysis import analyse
from sweat_core.paper.checks.running import with_shuffles
from sweat_core.workspace import migration
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.memory import pair_of
from sweat_core.workspace.sources import open_ref, original_of
from tests.stored_projects import OLD_HOME, files_in, project_names, projects

NAMES = ["fans vs critics", "opened vs critics", "Praised films vs Panned films"]


@pytest.fixture(autouse=True)
def _old_home(_own_data_folder):
    shutil.copytree(OLD_HOME, home())


def first_finding(study):
    workspace = Workspace(home())
    pair = pair_of(*(open_ref(one, workspace) for one in study.models), study.align)
    paths = [original_of(one, workspace) for one in study.models]
    return with_shuffles(analyse(pair, study), paths)[0]


def test_every_study_opens_to_the_numbers_that_it_gave():
    assert project_names() == NAMES
    opened = [projects().open(summary.id) for summary in projects().summaries()]
    expected = json.loads(OLD_HOME.with_suffix(".json").read_text())
    findings = [first_finding(project.study) for project in opened]
    for finding, numbers in zip(findings, expected, strict=True):
        assert finding.statistics.score == pytest.approx(numbers["score"])
        assert finding.statistics.p_value == pytest.approx(numbers["p_value"])
    assert findings[0].shuffles
    assert [one.name for one in opened[1].lexicons] == ["my ratings"]


def test_it_happens_once_and_leaves_the_old_files():
    for summary in projects().summaries():
        projects().delete(summary.id)
    assert project_names() == []
    assert files_in(home()) == files_in(OLD_HOME) | {Path(".lock"): b""}


def test_a_migrated_project_takes_edits_and_undo():
    before = projects().open(projects().summaries()[1].id)
    projects().save(before.with_study(before.study.with_lexicon(None)))
    assert projects().latest().undone().study == before.study


def test_two_that_race_make_each_project_once(monkeypatch):
    both_started, old_studies = Barrier(2, timeout=60), migration._old_studies

    def together(root):
        both_started.wait()
        return old_studies(root)

    monkeypatch.setattr(migration, "_old_studies", together)
    with ThreadPoolExecutor() as pool:  # without the lock, as two servers would
        list(pool.map(migration.migrate, [home()] * 2, [home() / "projects"] * 2))
    assert project_names() == NAMES
    assert list(home().glob(".*.partial")) == []


def test_a_study_that_cannot_be_read_is_listed_and_hides_no_other():
    (home() / "study.json").write_text('{"format": "sweat-study", "version": 99}')
    unreadable, *others = projects().summaries()
    assert "newer version" in unreadable.problem
    assert [summary.name for summary in others] == NAMES[1:]
