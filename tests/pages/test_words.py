from dataclasses import replace

import pytest

from sweat_core import presets
from sweat_core.lexicons import built_in


def on_tab(app, tab):
    """AppTest forgets the open tab after each run."""
    app.session_state.words_tab = tab
    return app.run()


@pytest.fixture
def poles(open_app):
    return on_tab(open_app("words"), "Poles")


def kept(app):
    table = app.dataframe[0].value
    return table[table.Fate == "kept"]


def test_the_slider_and_the_switch_act_live(poles):
    assert kept(poles)[["first", "second"]].min().min() > 5
    poles.slider(key="min_zipf").set_value(4.0)
    stable = kept(on_tab(poles, "Poles"))
    assert 4 < stable[["first", "second"]].min().min() < 4.1
    unstable = poles.dataframe[0].value.Fate.str.startswith("unstable: turns into").sum()
    poles.toggle(key="stability").set_value(False)
    assert len(kept(on_tab(poles, "Poles"))) == len(stable) + unstable > len(stable)


def test_every_candidate_has_a_row(poles):
    candidates = [word for pole in built_in("vader-strong").poles for word in pole.words]
    assert sorted(poles.dataframe[0].value.Word) == sorted(candidates)


def test_a_lexicon_names_the_poles(poles):
    poles.selectbox(key="lexicon").select("General Inquirer: strong and weak")
    assert set(kept(on_tab(poles, "Poles")).Pole) == {"strong", "weak"}


def test_the_italian_preset_stays_selected(poles):
    [(title, lexicon)] = presets.poles().items()
    poles.selectbox(key="lexicon").select(title)
    assert on_tab(poles, "Poles").selectbox(key="lexicon").value == title
    assert poles.session_state.study.lexicon == lexicon


def test_typed_poles(poles):
    poles.selectbox(key="lexicon").select("None: only my own words")
    on_tab(poles, "Poles").text_area(key="pole_0_text").set_value("good\ngreat")
    on_tab(poles, "Poles").multiselect(key="pole_1_words").set_value(["bad"])
    assert list(kept(on_tab(poles, "Poles")).Word) == ["good", "great", "bad"]


def test_a_name_that_is_taken_is_refused(open_app):
    app = open_app("words")
    app.text_input(key="topic_name").set_value("Household").run()
    assert "name of its own" in app.error[0].value
    assert app.session_state.study.topics[0].name == "Screenwriting"


def test_a_word_list_is_uploaded_and_a_bad_one_changes_nothing(open_app):
    app = open_app("words")
    before = app.session_state.study.topics[0]
    app.file_uploader(key="topic_file").upload("list.csv", b"word\r\nmusic\r\nsong\r\n").run()
    app.file_uploader(key="topic_file").upload("empty.txt", b"\n").run()
    assert app.session_state.study.topics[0] == replace(before, words=("music", "song"))
    assert "empty.txt" in app.error[0].value


def test_a_word_can_be_overruled_without_a_mouse(open_app):
    app = open_app("words")
    for choice, dropped in ("Leave out", {"plot"}), ("Reset", set()):
        app.session_state.topic_fates_typed_section = True
        app.run().selectbox(key="topic_fates_typed").select(f"{choice}: plot (Screenwriting)")
        app.session_state.topic_fates_typed_section = True
        assert app.run().session_state.study.topics[0].drop == dropped
