from dataclasses import replace

import pytest

from pages.parts.links import path_of
from sweat_core.bundled import presets
from sweat_core.bundled.lexicons import built_in
from tests.pages.widgets import chips, edit_words, widget


def on_tab(app, tab):
    """AppTest forgets the open tab after each run."""
    app.session_state.words_tab = tab
    return app.run()


@pytest.fixture
def poles(open_app):
    return on_tab(open_app("words"), "Poles")


def kept(app):
    table = app.dataframe[0].value
    return table[table.Status == "kept"]


def test_the_slider_and_the_switches_act_live(poles):
    assert kept(poles).Pole.value_counts().between(10, 12).all()
    widget(poles.slider, "min_zipf").set_value(4.0)
    common = kept(on_tab(poles, "Poles"))
    assert 10 < common[["first", "second"]].min().min() < 12  # Zipf 4 is 10 in a million
    assert not widget(poles.toggle, "fitted").value
    widget(poles.toggle, "stability").set_value(True)
    stable = kept(on_tab(poles, "Poles"))
    unstable = poles.dataframe[0].value.Status.str.startswith("unstable: turns into").sum()
    assert len(common) == len(stable) + unstable > len(stable)
    widget(poles.toggle, "fitted").set_value(True)
    assert on_tab(poles, "Poles").session_state.study.filters.min_zipf is None


def test_typed_words_stay_until_the_switch_filters_them(poles):
    edit_words(poles, {"add": "wealthy, poverty"}, key="pole_0_words")
    statuses = on_tab(poles, "Poles").dataframe[0].value.set_index("Word").Status
    assert statuses["poverty"].startswith("kept, but too rare")
    widget(poles.toggle, "filter_typed").set_value(True)
    statuses = on_tab(poles, "Poles").dataframe[0].value.set_index("Word").Status
    assert statuses["poverty"].startswith("too rare")
    next(one for one in poles.button if one.label == "Use only my own words").click()
    assert on_tab(poles, "Poles").dataframe[0].value.Word.tolist() == ["wealthy", "poverty"]


def test_every_candidate_has_a_row(poles):
    candidates = [word for pole in built_in("evaluative").poles for word in pole.words]
    assert sorted(poles.dataframe[0].value.Word) == sorted(candidates)


def test_a_lexicon_names_the_poles(poles):
    widget(poles.selectbox, "lexicon").select("General Inquirer: strong and weak")
    assert set(kept(on_tab(poles, "Poles")).Pole) == {"strong", "weak"}


@pytest.mark.parametrize("title", ["Italian positive and negative", "Evaluative words in Dutch"])
def test_a_preset_stays_selected(poles, title):
    lexicon = presets.preset_poles()[title]
    widget(poles.selectbox, "lexicon").select(title)
    assert widget(on_tab(poles, "Poles").selectbox, "lexicon").value == title
    assert poles.session_state.study.lexicon == lexicon


def test_typed_poles(poles):
    widget(poles.selectbox, "lexicon").select("None: only my own words")
    widget(on_tab(poles, "Poles").text_area, "pole_0_text").set_value("good\ngreat")
    edit_words(on_tab(poles, "Poles"), {"add": "bad"}, key="pole_1_words")
    assert list(kept(on_tab(poles, "Poles")).Word) == ["good", "great", "bad"]


def test_a_name_that_is_taken_is_refused(open_app):
    app = open_app("words")
    topics = app.session_state.study.topics
    widget(app.text_input, "topic_name").set_value(topics[1].name).run()
    assert f"“{topics[1].name}” is taken" in app.error[0].value
    assert app.session_state.study.topics == topics
    assert widget(app.text_input, "topic_name").value == topics[0].name
    assert not app.switch_page(str(path_of("results"))).run().error


def test_a_refused_list_stays_to_be_mended_but_only_in_its_topic(open_app):
    app, text = open_app("words"), "films: plot, story\nhome: door"
    topics = app.session_state.study.topics
    widget(app.text_area, "topic_text").set_value(text).run()
    assert "several lists" in app.run().error[0].value
    assert widget(app.text_area, "topic_text").value == text
    app.segmented_control(key="topic_choice").set_value(topics[1].name).run()
    assert widget(app.text_area, "topic_text").value == ", ".join(topics[1].words)
    assert app.session_state.study.topics == topics


def test_a_late_word_goes_to_the_topic_that_was_shown(open_app):
    app = open_app("words")
    first, second = app.session_state.study.topics[:2]
    widget(app.text_input, "topic_name").set_value("Renamed")
    app.segmented_control(key="topic_choice").set_value(second.name)
    edit_words(app, {"add": "zebra"})
    renamed = replace(first, name="Renamed", words=(*first.words, "zebra"))
    assert app.session_state.study.topics[:2] == (renamed, second)
    assert chips(app) == list(second.words)


def test_a_late_word_for_a_deleted_topic_goes_to_no_other(open_app):
    app = open_app("words")
    topics = app.session_state.study.topics
    app.button(key="delete_topic").click()
    edit_words(app, {"add": "zebra"})
    assert app.session_state.study.topics == topics[1:]
    assert "is gone" in app.error[0].value


def test_edits_from_before_a_restart_are_not_made_again(open_app):
    app = open_app("words")
    assert "zebra" not in chips(edit_words(app, {"add": "zebra", "session": "earlier"}))


def test_a_word_list_is_uploaded_and_a_bad_one_changes_nothing(open_app):
    app = open_app("words")
    before = app.session_state.study.topics[0]
    widget(app.file_uploader, "topic_file").upload("list.csv", b"word\r\nmusic\r\nsong\r\n").run()
    widget(app.file_uploader, "topic_file").upload("empty.txt", b"\n").run()
    assert app.session_state.study.topics[0] == replace(before, words=("music", "song"))
    assert "empty.txt" in app.error[0].value


def test_a_word_can_be_kept_or_left_out_without_a_mouse(open_app):
    app = open_app("words")
    for choice, dropped in ("Leave out", {"plot"}), ("Reset", set()):
        app.session_state.topic_status_typed_section = True
        widget(app.run().selectbox, "topic_status_typed").select(f"{choice}: plot (Screenwriting)")
        app.session_state.topic_status_typed_section = True
        assert app.run().session_state.study.topics[0].drop == dropped
