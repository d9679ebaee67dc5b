"""Only a user's own action on a widget may write."""

import ast
import re
from dataclasses import replace
from pathlib import Path

import pytest

from pages.parts import evidence, state
from pages.parts.links import path_of
from sweat_core.bundled.demo_pairs import demos
from sweat_core.study.starting import demo_study
from sweat_core.study.value import ModelRef
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.folder import Workspace, home
from tests.opinions import opinions, study_on, texts_of
from tests.pages.widgets import widget
from tests.stored_projects import latest_study, projects, store

PAGES = Path(__file__).parents[2] / "pages"
FILMS = replace(
    demo_study(demos()["films"]),
    topics=(Wordset("Acting", ("act*", "cast")), Wordset("Story", ("plot", "story"))),
)


def unguarded_callbacks(source):
    """Those that answer to a value. A click is sent once, so `on_click` cannot be stale."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.keyword):
            named = [(node.arg, node.value)]
        elif isinstance(node, ast.Dict):
            named = [
                (getattr(k, "value", ""), v) for k, v in zip(node.keys, node.values, strict=True)
            ]
        else:
            continue
        for name, value in named:
            if re.fullmatch(r"on_(\w*change|select)", str(name)) and not (
                isinstance(value, ast.Constant)
                or re.match(r"(only_looks|listen)\(", ast.unparse(value))
            ):
                yield ast.unparse(value)


def files_with(pattern):
    return {
        path.name for path in PAGES.rglob("*.py") if re.search(pattern, path.read_text("utf-8"))
    }


def test_no_widget_can_write_outside_the_mechanism():
    found = {
        path.name: callbacks
        for path in PAGES.rglob("*.py")
        if (callbacks := list(unguarded_callbacks(path.read_text("utf-8"))))
    }
    assert found == {}, "Use state.bind, or only_looks if nothing is saved."
    assert files_with(r"\blisten\(") == {"binding.py", "card.py", "word_box.py"}
    assert files_with(r"\basked_earlier\(") == {"looking.py", "intake.py", "encoder.py"}


@pytest.mark.parametrize(
    "source",
    [
        "st.pills('', words, on_change=save)",
        "st.data_editor(table, on_change=lambda: save())",
        "chart(figure, on_select=partial(save, 1))",
        "box(on_edits_change=save)",
        "st.toggle('', **{'on_change': save})",
    ],
)
def test_a_stray_callback_is_found(source):
    assert len(list(unguarded_callbacks(source))) == 1


def test_a_page_that_writes_while_it_is_drawn_fails(open_app, monkeypatch):
    store(FILMS)
    app = open_app()
    monkeypatch.setattr(evidence, "findings_so_far", lambda: state.edit(state.study().swapped()))
    assert "Only a bound widget" in app.run().exception[0].message
    assert latest_study() == FILMS


def test_a_callback_that_only_looks_cannot_write(open_app, monkeypatch):
    store(FILMS)
    app = open_app()
    monkeypatch.setattr(state, "show_topic", lambda _: state.edit(state.study().swapped()))
    app.segmented_control(key="topic_choice").set_value("Story").run()
    assert "Only a bound widget" in app.exception[0].message
    assert latest_study() == FILMS


def test_a_widget_has_its_value_as_its_default_on_every_page(open_app):
    store(FILMS)
    app, keys = open_app(), set()
    for page in "words", "results", "words":
        matches = widget(app.switch_page(str(path_of(page))).run().pills, "matches")
        assert list(matches.proto.default) == list(range(len(matches.options))) != []
        keys.add(matches.key)
    assert len(keys) == 3


def test_a_name_that_is_too_long_for_its_box_is_not_cut(open_app):
    stored = store(FILMS.with_topic(0, replace(FILMS.topics[0], name="Long " * 20 + "name")))
    app = open_app("words")
    widget(app.text_input, "topic_name").set_value(stored.study.topics[0].name).run()
    assert projects().latest().revision == stored.revision


def test_an_edit_whose_callback_was_cut_short_is_still_made_once(open_app, monkeypatch):
    store(FILMS)
    app, accepts, calls = open_app("words"), state.accepts, []

    def interrupted_at_first(change):
        calls.append(change)
        return state.st.rerun() if len(calls) == 1 else accepts(change)

    monkeypatch.setattr(state, "accepts", interrupted_at_first)
    widget(app.text_input, "topic_name").set_value("Cast").run().run()
    assert (latest_study().topics[0].name, len(calls)) == ("Cast", 2)


@pytest.fixture
def on_texts():
    Workspace(home()).add_corpus(texts := texts_of(opinions()), "Opinions", "a table")
    return store(study_on(texts)).study


def test_a_timeline_joins_the_study_only_when_it_is_ticked(open_app, on_texts):
    app = open_app("explore")
    app.session_state.explore_tab = "Over time"
    tick = widget(app.run().checkbox, "trend")
    assert app.get("plotly_chart")
    assert latest_study() == on_texts
    tick.check().run()
    assert latest_study() == on_texts.with_method(trend="year")


def test_models_that_turn_up_are_not_stored_by_looking(open_app, on_texts, monkeypatch):
    models = tuple(ModelRef(name, "library:new") for name in on_texts.names)
    monkeypatch.setattr(state, "with_trained_models", lambda one, _: replace(one, models=models))
    app = open_app()
    app.segmented_control(key="topic_choice").set_value(on_texts.topics[1].name).run()
    assert app.session_state.study.models == models
    assert (latest_study(), projects().latest().current.topic_index) == (on_texts, 1)


def test_a_dialog_does_not_wait_on_the_page_that_was_left(open_app, on_texts):
    def is_open():
        return "mention_search" in [box.key for box in app.text_input]

    app = open_app()
    next(one for one in app.button if one.label == "Read the mentions").click().run()
    assert is_open()
    for page in "words", "results":
        app.switch_page(str(path_of(page))).run()
    assert not is_open()
