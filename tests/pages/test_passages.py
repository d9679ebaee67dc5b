"""From an upload to a verdict and its mentions, with no training."""

import pandas as pd
import pytest

from pages.parts.links import path_of
from sweat_core import SweatError
from sweat_core.reporting.lessons.course import steps
from sweat_core.workspace import yardsticks
from tests.encoders import toy_encoder_folder
from tests.opinions import opinions
from tests.pages.test_texts import labelled, press, settled, shown, upload
from tests.pages.widgets import chips, edit_words, widget
from tests.votes import opinions_in_sentences, register


def uploaded(open_app, rows):
    file = "posts.csv", pd.DataFrame(rows).to_csv(index=False).encode(), "text/csv"
    return upload(open_app("corpora"), file).switch_page(str(path_of("results"))).run()


@pytest.fixture
def app(open_app):
    app = uploaded(open_app, opinions())
    assert app.header[0].value == "On what topic might north and south differ?"
    return edit_words(app, {"add": "tax*"}, {"add": "middle class"})


def method(app):
    return app.session_state.study.method


def test_the_verdict_needs_only_a_topic_and_the_study_records_its_yardstick(app, open_app):
    assert chips(app) == ["tax*", "middle class"]
    assert "north and south are polarized on “tax" in app.header[0].value
    assert method(app).yardstick.kind == "graded"
    assert not app.session_state.workspace.entries()
    assert open_app("results").header[0].value == app.header[0].value


def test_a_match_or_a_mention_can_be_left_out_and_put_back(app, open_app):
    before = shown(app.markdown)
    widget(app.pills, "matches").set_value(["tax"]).run()
    assert app.session_state.study.topics[0].drop == {"taxes"}
    widget(app.pills, "matches").set_value(["tax", "taxes"]).run()
    assert shown(app.markdown) == before

    press(press(app, "Read the mentions"), "Leave out")
    assert len(open_app("results").session_state.study.topics[0].left_out) == 1
    assert "1 mention left out by you" in shown(app.markdown)
    assert not press(app, "Put back").session_state.study.topics[0].left_out


def test_a_quoted_mention_survives_a_reload_and_can_be_taken_back(app, open_app):
    press(press(app, "Read the mentions"), "Quote")
    assert "1 passage that you chose" in shown(open_app("save").markdown)
    assert not press(app, "Quoted").session_state.study.quotations


def test_training_puts_the_papers_test_beside_the_same_verdict(app):
    headline = app.header[0].value
    press(app, "Train 2 models")
    assert app.header[0].value == headline
    assert "SWEAT" in app.table[1].value
    assert "The paper's test is inconclusive here, since there is too little" in shown(app.markdown)


def test_a_graded_word_can_be_left_out_and_put_back(app):
    app.session_state.words_tab = "Poles"
    before = shown(app.switch_page(str(path_of("words"))).run().markdown)
    app.session_state.words_tab = "Poles"
    widget(app.multiselect, "graded_left_out").set_value(["ugly"]).run()
    assert [pole.drop for pole in app.session_state.study.poles] == [set(), {"ugly"}]
    assert shown(app.markdown) != before
    app.session_state.words_tab = "Poles"
    widget(app.multiselect, "graded_left_out").set_value([]).run()
    assert shown(app.markdown) == before


def at_the_yardstick(app):
    app.session_state.words_tab, app.session_state.yardstick_section = "Poles", True
    return app.switch_page(str(path_of("words"))).run()


def test_a_failed_download_changes_nothing(app, monkeypatch):
    def failing(_):
        raise SweatError("There is no network.")

    monkeypatch.setattr(yardsticks, "fetch_encoder", failing)
    [button] = [one for one in at_the_yardstick(app).button if one.label.startswith("Download")]
    button.click().run()
    assert "There is no network." in shown(app.error) + shown(settled(app).error)
    assert method(app).yardstick.kind == "graded"


def test_a_newly_registered_yardstick_is_offered_and_shown_on_every_page(open_app, monkeypatch):
    register(monkeypatch)
    app = edit_words(uploaded(open_app, opinions_in_sentences()), {"add": "tax"}, {"add": "levy"})
    widget(at_the_yardstick(app).selectbox, "yardstick").select("A vote").run()
    assert method(app).yardstick.kind == "vote"
    assert "polarized" in open_app("results").header[0].value
    for page in "explore", "checks", "save", "learn":
        app = open_app(page)
        assert not app.error or page == "learn"
    lacking = []
    for step in steps("passages"):
        app.session_state.passages_lesson = step
        assert not app.run().exception
        lacking += [step] * ("no word has" in shown(app.error))
    assert lacking == ["word", "passage", "limits"]


def test_an_encoder_that_is_gone_leaves_a_way_back(app, open_app, tmp_path):
    folder = toy_encoder_folder(tmp_path / "toy")
    settled(widget(at_the_yardstick(app).text_input, "encoder_folder").set_value(str(folder)).run())
    assert (method(app).yardstick.kind, len(method(app).yardstick.checksum)) == ("general", 64)

    (folder / "config.json").unlink()
    yardsticks._encoded.clear()
    app = open_app("results")
    assert "does not have that one" in shown(app.error)
    assert "polarized" in press(app, "Use the quick tone instead").header[0].value


def test_the_default_poles_follow_the_language_of_the_texts(open_app):
    said = "la tassa che il governo ha fatto non è per noi una cosa"
    rows = [{"text": f"{said} {n}", "group": "ab"[n % 2]} for n in range(40)]
    app = uploaded(open_app, rows)
    assert app.session_state.study.lexicon.name == "Evaluative words in Italian"
    app.switch_page(str(path_of("corpora"))).run()
    labelled(app.selectbox, "Language of the corpora").set_value("de").run()
    assert app.session_state.study.lexicon.name == "Evaluative words in German"
