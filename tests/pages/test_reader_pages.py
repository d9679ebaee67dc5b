"""From the quick verdict to the reader's, on every page."""

import threading

import pytest

from pages.parts.links import path_of
from sweat_core import SweatError
from sweat_core.encoder.library import Library
from sweat_core.passages import reading
from sweat_core.workspace import jobs
from tests.opinions import opinions
from tests.pages.test_passages import method, uploaded
from tests.pages.test_texts import press, shown
from tests.pages.widgets import edit_words, widget
from tests.readers import install_reader, support_of


@pytest.fixture
def gate(monkeypatch, tmp_path):
    """The model reads only while this is set."""
    (gate := threading.Event()).set()
    gate.asked = install_reader(
        monkeypatch, tmp_path / "toy", lambda *pair: gate.wait(60) and support_of(*pair)
    )
    monkeypatch.setattr(reading, "SAMPLE", 70)
    yield gate
    gate.set()


@pytest.fixture
def app(open_app):
    return edit_words(
        uploaded(open_app, opinions()), {"add": "tax"}, {"add": "taxes"}, {"add": "levy"}
    )


def finished(app):
    for job in list(jobs._unfinished):
        assert job.wait(60)
    assert not app.run().exception
    return app


def click(app, label):
    button = next(one for one in app.button if one.label.startswith(label))
    return button.click().run()


def test_nothing_is_read_until_the_user_asks_and_the_page_goes_on_meanwhile(gate, app, open_app):
    assert "A quick tone" in shown(app.caption)
    assert not gate.asked
    gate.clear()
    click(app, "Let a model read the sentences")
    for tab in app, open_app("results"):
        assert "waiting for the reader" in tab.header[0].value
        assert "the quick tone says: north and south are polarized" in shown(tab.markdown)
    assert not open_app("save").get("download_button")[2:]
    click(app, "Cancel")
    gate.set()
    assert "waiting for the reader" in finished(app).header[0].value
    finished(click(app, "Go on from where it stopped"))
    assert "polarized" in app.header[0].value
    assert "a random 70 of" in shown(app.caption)
    assert "% neutral" in shown(app.markdown)
    assert "sentences of all" in shown(finished(click(app, "Read them all")).caption)
    assert len(gate.asked) == len(set(gate.asked))


def test_the_statements_can_be_switched_reworded_and_restored(gate, app):
    finished(click(app, "Let a model read the sentences"))
    finished(widget(app.radio, "framing").set_value("sides").run())
    assert widget(app.text_input, "statement_1").value == "The author is against tax."
    finished(widget(app.text_input, "statement_1").set_value("Down with tax!").run())
    assert {"Down with tax!", "The author is in favor of tax."} < {one[1] for one in gate.asked}
    count = len(gate.asked)
    finished(click(app, "Use the usual statements"))
    assert (len(gate.asked), app.session_state.study.topics[0].statements) == (count, ())
    assert method(press(app, "Use the quick tone instead")).yardstick.kind == "graded"


def test_a_quick_tone_that_finds_nothing_says_what_it_can_miss(open_app):
    app = edit_words(uploaded(open_app, opinions()), {"add": "road*"})
    assert "can miss a stance" in shown(app.caption)


def test_a_failed_download_leaves_a_way_back(app, monkeypatch):
    def failing(*_):
        raise SweatError("There is no network.")

    monkeypatch.setattr(Library, "fetch", failing)
    assert "non-commercial" in shown(app.caption)
    errors = shown(click(app, "Download the reader (378 MB)").error) + shown(finished(app).error)
    assert "There is no network." in errors
    assert "polarized" in click(app, "Use the quick tone instead").header[0].value


def test_every_page_works_and_has_nothing_more_read(gate, app):
    finished(click(app, "Let a model read the sentences"))
    count = len(gate.asked)

    def at(page, **state):
        for key, value in state.items():
            app.session_state[key] = value
        app.switch_page(str(path_of(page))).run()
        assert not app.exception
        assert not app.error
        return shown(app.markdown) + shown(app.caption) + shown(app.info)

    assert "none of their words" in at("words", words_tab="Poles", yardstick_section=True)
    assert "hundred more topics" in at("checks")
    for step in "passage", "units", "difference", "general", "verdicts":
        at("learn", passages_lesson=step)
    at("save")
    for tab in "All groups", "Over time", "In which words":
        at("explore", explore_tab=tab)
    assert "All use the quick tone" in at("explore", explore_tab="Other poles")
    assert len(gate.asked) == count
    for step in "word", "limits":
        assert "Its tone is" in at("learn", passages_lesson=step)
