"""From a search to a topic, and the tabs for other poles and for WEAT."""

from pages.parts.links import path_of
from tests.opinions import opinions
from tests.pages.test_passages import uploaded
from tests.pages.test_texts import press, shown


def on_tab(app, title):
    app.session_state.explore_tab = title
    app.switch_page(str(path_of("explore"))).run()
    assert not app.exception
    return app


def pressed(app, label):
    app.session_state.explore_tab = "Words that differ"
    return press(app, label)


def test_a_half_gives_a_topic_to_confirm_until_all_the_texts_are_searched(open_app):
    app = on_tab(uploaded(open_app, opinions(documents=100)), "Words that differ")
    assert not app.session_state.study.method.searches
    assert "the half that was searched" in shown(pressed(app, "Search half of them").markdown)
    pressed(app, "Make it a topic")
    assert "north and south are polarized" in app.header[0].value
    assert "found by search" not in app.header[0].value

    pressed(pressed(on_tab(app, "Words that differ"), "Search all the texts"), "Make a topic")
    assert "found by search" in app.header[0].value
    assert [topic.searched for topic in app.session_state.study.topics] == ["half", "all"]


def test_models_are_told_that_a_search_needs_texts(open_app):
    assert "needs their texts" in shown(on_tab(open_app(), "Words that differ").info)


def test_the_chosen_dimensions_and_topics_are_kept(open_app):
    app = on_tab(open_app(), "Other poles")
    app.pills[0].set_value(["class", "care"])
    assert "of 6 tests" in shown(on_tab(app, "Other poles").markdown)
    on_tab(app, "Topic against topic").multiselect[0].set_value(["Screenwriting", "Household"])
    assert "In Panned films, “Screenwriting” is nearer “negative”" in shown(
        on_tab(app, "Topic against topic").markdown
    )
    kept = open_app().session_state.study
    assert (kept.dimensions, len(kept.contrasted)) == (("class", "care"), 2)
