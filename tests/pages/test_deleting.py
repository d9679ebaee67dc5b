"""Deleting texts on the Corpora page."""

import pandas as pd
import pytest

from pages.parts.links import path_of
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.intake import has_texts
from tests.opinions import opinions, study_on, texts_of
from tests.pages.test_texts import choose, labelled, press, shown, upload
from tests.stored_projects import project_names, projects, store
from tests.stored_texts import trained


@pytest.fixture
def asked(open_app):
    """The dialog is open, for texts with trained models."""
    workspace = Workspace(home())
    workspace.add_corpus(texts := texts_of(opinions()), "Opinions", "a table")
    store(trained(study_on(texts), workspace), "*My* thesis")
    return press(open_app("corpora"), "Delete", wait=False)


def test_the_projects_are_named_and_the_models_go_too(asked):
    assert "- *My* thesis" in shown(asked.markdown)
    press(asked, "Delete for good")
    assert not list(home().glob("[cm]*/*"))
    assert project_names() == ["*My* thesis"]


def test_a_project_that_came_meanwhile_stops_it(asked):
    store(projects().latest().study, "Unseen")
    assert "nothing was deleted" in shown(press(asked, "Delete for good").error)
    assert Workspace(home()).corpora()


def test_the_papers_test_takes_over_only_when_asked(asked):
    labelled(asked.checkbox, "Also delete the 2 models trained on them").uncheck()
    app = press(asked, "Delete for good")
    for page in "results", "words", "explore", "checks", "save", "learn":
        assert not app.switch_page(str(path_of(page))).run().exception
        assert "“Opinions” are not stored here" in shown(app.error)
    app.switch_page(str(path_of("results"))).run()
    assert not app.table
    press(app, "Run the paper's test on their models instead")
    assert not app.error
    studies = [projects().open(one.id).study for one in projects().summaries()]
    assert [bool(study.texts) for study in studies] == [False, True]


def test_repeating_the_add_brings_back_a_project_whose_texts_were_deleted(open_app):
    rows = pd.DataFrame(opinions(documents=80))
    first, more = (
        (f"{name}.csv", part.to_csv(index=False).encode(), "text/csv")
        for name, part in (("first", rows[::2]), ("more", rows[1::2]))
    )
    app = press(choose(upload(open_app("corpora"), first), more), "Add to “first”")
    study, workspace = app.session_state.study, Workspace(home())
    [joined] = [one for one in workspace.corpora() if one.name != "first"]
    app.session_state.corpora_tab = "My texts"
    app.button(key=f"delete_{joined.source}").click().run()
    assert "that you added later" in shown(app.markdown)
    assert "that you added later" in shown(press(app, "Delete for good").info)
    press(choose(upload(app, first), more), "Add to “first”")
    assert has_texts(study, workspace)
