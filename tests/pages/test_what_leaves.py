"""Every download of the dashboard, searched for planted secrets. A new one is found by itself."""

import inspect
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pytest
import streamlit as st

from app import PAGES
from pages.parts.links import path_of
from sweat_core.cli import main
from sweat_core.corpus.grouping import Grouping, GroupOf, RowFilter
from sweat_core.corpus.headings import FILE_NAME, SPEAKER
from sweat_core.formats.corpora.files import files_at
from sweat_core.formats.corpora.selection import Selection
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.discovery import with_search
from sweat_core.study.value import ModelRef, Study, TextsRef, YardstickRef
from sweat_core.training.settings import TrainingSettings
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.intake import open_texts, store_texts, texts_in
from sweat_core.workspace.project import Project
from sweat_core.workspace.tasks import sample_of, train_models, with_trained_models
from sweat_core.workspace.yardsticks import open_yardstick
from tests.opinions import BAD, GOOD, ROADS
from tests.planted import OF_THE_TEXTS, SECRETS, TOPIC, secrets_in, write_interviews, write_survey
from tests.stored_projects import projects

ROOT = Path(__file__).parents[2]
QUICK = TrainingSettings(dimensions=10, compass_epochs=1, slice_epochs=1)
# To press these buttons is to ask for words of the texts, and their labels say so.
WORDS_ON_REQUEST = {"mentions.py", "model_card.py", "other_coders.py"}


class Download(NamedTuple):
    place: str
    label: str
    file_name: str
    data: object

    @property
    def content(self):
        return self.data() if callable(self.data) else self.data

    @property
    def secrets(self):
        return secrets_in(self.content) | secrets_in(self.file_name)


@pytest.fixture
def offered(monkeypatch):
    """Each download button that has been drawn, by its label and file."""
    seen, draw = {}, st.download_button

    def noted(label, data, file_name, *more, **options):
        place = Path(inspect.currentframe().f_back.f_code.co_filename).name
        seen[label, file_name] = Download(place, label, file_name, data)
        return draw(label, data, file_name, *more, **options)

    monkeypatch.setattr(st, "download_button", noted)
    return seen


def stored(paths, selection):
    source = texts_in(files_at(paths))
    home().mkdir(exist_ok=True)
    return store_texts(source, selection, Workspace(home()), lambda _: None)


def project_on(entry, grouping, **method):
    """With every further analysis, models, a zip's name, and a step to undo that names someone."""
    workspace, poles = Workspace(home()), (Wordset("good", GOOD), Wordset("bad", BAD))
    topics = Wordset("tax", TOPIC), Wordset("road", ROADS)
    blank = Study(models=(ModelRef("a"), ModelRef("b")), topics=topics, poles=poles)
    wanted = TextsRef(entry.name, entry.checksum, grouping, settings=QUICK, content=entry.content)
    study = blank.with_texts(wanted)
    study = study.with_method(yardstick=YardstickRef("poles"), **method)
    study = study.with_filters(typed_poles=True, topics=True)
    study = with_search(passages_of(study), study, half=False)
    study = study.with_method(searches=(replace(study.method.searches[0], finds=("hushwordaa",)),))
    study = replace(study, contrasted=("tax", "road"), dimensions=("class",))
    sample, _ = sample_of(open_texts(study.texts, workspace), study.texts)
    train_models(sample, QUICK, workspace, lambda _: None)
    earlier = Project.of(study.plus_topic(Wordset("Hushspeaker1", ("x",))))
    project = earlier.with_study(with_trained_models(study, workspace))
    return projects().save(replace(project, name=" vs ".join(study.names), named_by_user=True))


def survey(folder, cluster="author"):
    paths, selection = write_survey(folder), Selection(text="text")
    grouping = Grouping(
        column="group",
        groups=tuple(GroupOf((one,)) for one in ("north", "south", "west")),
        filters=(
            RowFilter("town", ("Hushtown",), keep=False),
            RowFilter("author", ("Hushspeaker3", "Hushspeaker4"), keep=False),
        ),
        cluster=cluster,
    )
    entry = stored(paths, selection)
    return project_on(entry, grouping, trend="year", controls=("genre",)), paths, selection


def survey_by_document(folder):
    return survey(folder, cluster="")


def interviews(folder):
    """Its groups have no names, and so go by their files'."""
    paths, selection = write_interviews(folder), Selection(document_per="turn")
    names = tuple(path.name for path in paths)
    grouping = Grouping(
        column=FILE_NAME,
        groups=(GroupOf(names[:6]), GroupOf(names[6:])),
        filters=(RowFilter(SPEAKER, ("Hushasker",), keep=False),),
        cluster=SPEAKER,
    )
    return project_on(stored(paths, selection), grouping), paths, selection


def passages_of(study):
    texts = open_texts(study.texts, workspace := Workspace(home()))
    return Passages(texts, open_yardstick(study.method.yardstick, texts.prepared, workspace))


def numbers(study):
    findings = compare(passages_of(study), study)
    return [(one.statistics.score, one.statistics.p_value) for one in findings]


def tick(app, label):
    next(box for box in app.checkbox if box.label.startswith(label)).check().run()
    assert not app.exception


def download(offered, label):
    return [one for one in offered.values() if one.label.startswith(label)][-1]


@pytest.mark.parametrize("make", [survey, survey_by_document, interviews])
def test_no_download_holds_a_secret_by_default(make, tmp_path, open_app, offered):
    make(tmp_path)
    app = open_app("save")
    assert not secrets_in("".join(one.value for one in app.code))  # the methods, and any link
    for title in PAGES:
        app.session_state["training_settings"] = True  # the models' downloads are in it
        assert not app.switch_page(str(path_of(title.lower()))).run().exception
    app.switch_page(str(path_of("results"))).run()
    next(one for one in app.button if one.label == "Read the mentions").click().run()

    short = {("short", *key): one for key, one in offered.items()}
    tick(app.switch_page(str(path_of("save"))).run(), "Add the appendix")
    offered |= short
    sources = (ROOT / "pages").rglob("*.py")
    with_buttons = {path.name for path in sources if "download_button(" in path.read_text("utf-8")}
    assert {one.place for one in offered.values()} == with_buttons
    leaks = {
        one.file_name: found
        for one in offered.values()
        if (found := one.secrets - (OF_THE_TEXTS if one.place in WORDS_ON_REQUEST else set()))
    }
    assert leaks == {}


def test_the_charts_of_the_checks_give_sources_as_numbers(tmp_path, open_app):
    survey(tmp_path)
    app = open_app("checks")
    assert "speaker" in secrets_in(" ".join(one.value for one in app.markdown))
    charts = [json.loads(one.proto.spec) for one in app.get("plotly_chart")]
    for trace in (trace for chart in charts for trace in chart["data"]):
        trace.pop("hovertext", None)  # which no picture has
    assert re.search(r"without source \d", json.dumps(charts))
    assert not secrets_in(json.dumps(charts))


def test_each_secret_leaves_when_it_is_asked_for_and_no_other(tmp_path, open_app, offered):
    survey(tmp_path)
    tick(app := open_app("save"), "Add the appendix")

    def include(*columns):
        app.multiselect[0].set_value(list(columns)).run()
        labels = "Report (web", "Every mention", "Only the study", "Download the project"
        return [download(offered, label).secrets for label in labels]

    assert include("email") == [set(), {"email"}, set(), set()]
    assert include("hushheading")[1] == {"heading", "answer"}
    assert include("author") == [{"speaker"}] * 4
    assert include("town") == [{"filtered"}, set(), {"filtered"}, {"filtered"}]
    assert include(FILE_NAME) == [{"file"}, set(), {"file"}, {"file"}]
    tick(app, "Quote the texts")
    report, *others = include()
    assert {"word", "surname"} <= report <= OF_THE_TEXTS
    assert others == [set(), {"word"}, {"word"}]  # what the search found
    assert "word" in download(offered, "Searched words").secrets
    tick(app, "Put the models")
    assert download(offered, "Download the project").secrets == OF_THE_TEXTS
    tick(app, "Put the full texts")
    assert download(offered, "Download the project").secrets == SECRETS.keys() - {"left out"}
    assert "email" in next(one.value for one in app.warning if "One zip" in one.value)


@pytest.mark.parametrize("make", [survey, interviews])
@pytest.mark.parametrize("label", ["Download the project", "Only the study file"])
def test_what_leaves_gives_the_same_numbers_with_the_same_texts(
    make, label, tmp_path, open_app, offered, monkeypatch, capsys
):
    project, paths, selection = make(tmp_path)
    expected = numbers(project.study)
    open_app("save")
    sent = download(offered, label)
    (path := tmp_path / sent.file_name).write_bytes(sent.content)

    monkeypatch.setenv("SWEAT_HOME", str(tmp_path / "receiver"))
    app = open_app("save")
    if path.suffix == ".json":  # a zip also opens before its texts do
        stored(paths, selection)
    app.file_uploader[0].set_value((path.name, path.read_bytes(), "application/zip")).run()
    assert not app.exception
    if path.suffix == ".zip":
        assert app.session_state.study.texts.withheld
        stored(paths, selection)
    arrived = app.run().session_state.study
    assert numbers(arrived) == expected
    assert arrived.texts.grouping.filters == project.study.texts.grouping.filters
    assert arrived.texts.recipe == project.study.texts.recipe  # so it trains the same models

    capsys.readouterr()
    assert main(["run", str(path), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    differences = [(one.get("pairs") or [one])[0]["difference"] for one in results]
    assert differences == pytest.approx([score for score, _ in expected])
