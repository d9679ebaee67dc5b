"""Corpora, from uploaded texts to trained models."""

import random
from dataclasses import replace
from threading import Event

import pytest

from pages.parts.links import path_of
from pages.parts.words.word_look import LOOK_TAB
from sweat_core.workspace import hosting, jobs, tasks
from tests.document_files import interview, word
from tests.word_files import content, workbook

WORDS = ["tax", "war", "peace", "good", "bad", "great", "terrible", "plot", "script", "story"]


def table(groups=("*Left*", "Right", "Centre"), header="text,party,year"):
    rng = random.Random(0)
    rows = (
        f"{' '.join(rng.choices(WORDS, k=20))},{group},{year}"
        for year in range(1990, 2020)
        for group in groups
    )
    return "texts.csv", "\n".join([header, *rows, ",Right,2000"]).encode(), "text/csv"


def labelled(elements, label, number=0):
    return [element for element in elements if element.label == label][number]


def settled(app):
    """Once the background work has ended."""
    for job in list(jobs._unfinished):
        assert job.wait(60)
    assert not app.run().exception
    return app


def press(app, label, wait=True):
    button = labelled(app.button, label).click()
    if button.key == "train_start":  # AppTest forgets that a section is open
        app.session_state.training_settings = True
    return settled(button.run()) if wait else button.run()


def choose(app, *files):
    return app.file_uploader[0].set_value(list(files)).run()


def upload(app, *files):
    return press(choose(app, *files), "Use these texts")


def values(app, number, *chosen):
    return labelled(app.multiselect, "Values in this group", number).set_value(list(chosen)).run()


def shown(elements):
    return " ".join(element.value for element in elements).replace("\\", "")


def documents(app):
    overview = app.table[0].value
    return {
        name.replace("\\", ""): int(n) for name, n in overview[["Group", "Documents"]].to_numpy()
    }


def training(app):
    """With the section on the paper's models open."""
    app.session_state.training_settings = True
    return app.run()


def can_train(app):
    return any(button.key == "train_start" for button in training(app).button)


def trained(app, groups=2):
    return press(training(app), f"Train {groups} models")


def test_from_a_table_to_models_and_their_passages(open_app):
    app = open_app("corpora")
    before = app.session_state.study
    upload(app, table())
    assert documents(app) == {"*Left*": 30, "Right": 30}
    assert "In no group, and so left out: Centre (30)" in shown(app.markdown).replace(
        "\N{WORD JOINER}", ""
    )
    assert "1 row without text" in shown(app.markdown)
    assert "30 documents whose “party” was “Centre”" in shown(app.markdown)

    press(trained(app), "Choose a topic")
    study = app.session_state.study
    assert study.names == ("*Left*", "Right")
    assert replace(study, models=before.models, topics=before.topics, texts=None) == before
    assert [topic.words for topic in study.topics] == [()]

    app.session_state.words_tab, app.session_state.look_word = LOOK_TAB, "TAX"
    app.switch_page(str(path_of("words"))).run()
    assert shown(app.markdown).count(":violet[**tax**]") == 2 * 16  # also under More text


def test_regrouping_needs_no_file_survives_a_reload_and_finds_earlier_models(open_app):
    app = trained(upload(open_app("corpora"), table()))
    models = app.session_state.study.models
    values(app, 1, "Right", "Centre")
    labelled(training(app).toggle, "Make the groups equal in size").set_value(False).run()
    app = open_app("corpora")
    assert documents(app) == {"*Left*": 30, "Right + Centre": 60}
    assert can_train(app)

    labelled(training(app).toggle, "Make the groups equal in size").set_value(True).run()
    assert "at random: 30 of the 60 in “Right + Centre”" in shown(training(app).caption)
    values(app, 1, "Right")
    labelled(app.text_input, "Its name", 1).set_value("Tories").run()
    assert app.session_state.study.models == (models[0], replace(models[1], name="Tories"))
    assert press(app, "Swap").session_state.study.models[1] == models[0]

    workspace = app.session_state.workspace
    workspace.delete(workspace.entries()[0])
    assert can_train(app.run())


def test_any_two_of_three_groups_need_one_training(open_app):
    app = values(press(upload(open_app("corpora"), table()), "Add a group"), 2, "Centre")
    labelled(training(app).number_input, "Dimensions").set_value(8).run()
    trained(app, 3)
    labelled(app.selectbox, "Compare").select(2).run()
    labelled(app.selectbox, "With").select(0).run()
    app.session_state.study = replace(app.session_state.study, alternative="greater")
    assert (
        labelled(app.run().selectbox, "With").select(2).run().session_state.study.alternative
        == "less"
    )
    labelled(app.selectbox, "With").select(0).run()
    names = {entry.source: entry.name for entry in app.session_state.workspace.entries()}
    assert [names[one.source] for one in app.session_state.study.models] == ["Centre", "*Left*"]
    study = labelled(app.selectbox, "With").select(1).run().session_state.study
    assert study.alternative == "two-sided"  # the hypothesis was about another pair
    assert not can_train(app)


def test_models_of_another_grouping_are_let_go(open_app):
    app = trained(upload(open_app("corpora"), table()))
    study = app.session_state.study
    app.session_state.study = replace(study, texts=replace(study.texts, compared=(1, 0)))
    assert app.run().session_state.study.models[0].checksum == study.models[1].checksum
    clustered = replace(study.texts, grouping=replace(study.texts.grouping, cluster="year"))
    app.session_state.study = replace(study, texts=clustered)
    assert can_train(app.run())
    assert not app.session_state.study.models


def test_a_grouping_outlasts_a_look_at_a_demo(open_app):
    app = values(upload(open_app("corpora"), table()), 1, "Centre")
    grouped = app.session_state.study
    labelled(app.radio, "Models that are ready to use").set_value("Since 1900 against before").run()
    assert app.session_state.study.texts is None
    projects = app.session_state.visit.projects
    assert grouped in [projects.open(one.id).study for one in projects.summaries()]


def test_periods_and_filters(open_app):
    app = upload(open_app("corpora"), table())
    labelled(app.selectbox, "Group by").select("year").run()
    assert documents(app) == {"before 2005": 45, "from 2005": 45}
    labelled(app.text_input, "New periods start at").set_value("2000, 2010").run()
    labelled(app.selectbox, "Filter by a column").select("party").run()
    labelled(app.multiselect, "those whose “party” is").set_value(["Centre"]).run()
    assert documents(app) == {"before 2000": 10, "from 2010": 10}
    labelled(app.selectbox, "Action").set_value(False).run()
    labelled(app.selectbox, "Filter by a column").select("year").run()
    app.slider[0].set_range(1995.0, 2014.0).run()
    assert documents(app) == {"before 2000": 10, "from 2010": 10}
    assert documents(press(app, "Remove")) == {"before 2000": 15, "from 2010": 15}
    labelled(app.text_input, "New periods start at").set_value("soon").run()
    assert "“soon” is not one year" in shown(app.error)


def test_columns_without_usual_names_are_asked_for_or_guessed(open_app):
    app = choose(open_app("corpora"), table(header="said,side,when"))
    assert labelled(app.selectbox, "Which column has the texts?").value == "said"
    assert labelled(press(app.run(), "Use these texts").selectbox, "Group by").value == "side"
    assert "has no documents" in shown(values(app, 1).info)
    assert not can_train(app)


def test_text_files_are_groups_and_their_repeats_count_once(open_app):
    first, second = ((f"{name}.txt", f"x {name}\n".encode() * 9, "text/plain") for name in "ab")
    app = choose(open_app("corpora"), first)
    assert "Add a file" in shown(app.error)
    assert documents(upload(app, first, second)) == {"a": 1, "b": 1}
    assert "16 documents for repeating" in shown(app.markdown)
    assert "8 of the 9 in “a”" in shown(training(app).caption)


def test_a_new_session_finds_the_training_and_can_cancel_it(open_app, monkeypatch):
    def endless(*_, progress):
        while not Event().wait(0.01):
            progress(0.5)

    monkeypatch.setattr(tasks, "train_run", endless)
    press(training(upload(open_app("corpora"), table())), "Train 2 models", wait=False)
    app = press(training(open_app("corpora")), "Cancel")
    assert can_train(app)
    assert not app.session_state.workspace.entries()


def test_stored_texts_can_be_renamed_used_again_and_deleted_when_damaged(open_app):
    app = upload(open_app("corpora"), table())
    labelled(app.text_input, "Name").set_value("Speeches").run()
    labelled(app.radio, "Models that are ready to use").set_value("Since 1900 against before").run()
    assert documents(press(app, "Use")) == {"*Left*": 30, "Right": 30}
    [entry] = app.session_state.workspace.corpora()
    assert entry.name == "Speeches"
    (entry.path / "corpus.json").write_text("{")
    assert "Damaged" in shown(app.run().caption)
    press(app, "Delete", wait=False)
    assert not press(app, "Delete for good").session_state.workspace.corpora()
    assert "are not stored here" in shown(app.info)


def test_paths_are_for_personal_use_only(open_app, monkeypatch, tmp_path):
    name, content, _ = table()
    (tmp_path / name).write_bytes(content)
    app = open_app("corpora")
    app.text_area[0].input(f'"{tmp_path / name}"').run()
    assert can_train(press(app, "Use these texts"))
    for mode in "visitors", "shared":
        monkeypatch.setenv("SWEAT_MODE", mode)
        app = open_app("corpora")
        assert app.file_uploader
        assert not app.text_area


@pytest.mark.parametrize(
    ("limit", "message"),
    [
        ({"tokens": 1000}, "more than 1,000 words"),
        ({"visitor_bytes": 10_000}, "Each visitor can keep"),
        ({"tokens": 2000}, "hold up this shared server"),
    ],
)
def test_a_shared_server_keeps_its_limits(open_app, monkeypatch, limit, message):
    monkeypatch.setenv("SWEAT_MODE", "shared")
    monkeypatch.setattr(hosting, "SHARED_LIMITS", replace(hosting.SHARED_LIMITS, **limit))
    app = labelled(choose(open_app("corpora"), table()).button, "Use these texts").click().run()
    if message not in shown([*app.error, *settled(app).error]):
        assert message in shown(press(training(app), "Train 2 models", wait=False).error)
    assert not app.session_state.workspace.entries()


def test_a_look_at_a_word_of_the_demo(open_app):
    app = open_app("words")

    def look(word):
        app.session_state.words_tab, app.session_state.look_word = LOOK_TAB, word
        assert not app.run().exception
        return shown([*app.markdown, *app.info])

    assert f"“{app.session_state.study.topics[0].words[0]}” in Praised films" in look("")
    assert "Did you mean “script”" in look("scirpt")
    assert look("Script").count("times, or about") == 2


def test_an_alert_stands_out_in_the_preview_and_again_once_the_texts_are_stored(open_app):
    name, rows, kind = table()
    app = choose(open_app("corpora"), (name, rows.replace(b"\n", b"\nLOAD-DATE: ", 1), kind))
    assert f"“{name}”" in (alert := shown(app.warning))
    assert "Warning" not in alert  # the box says so
    assert alert in shown(press(app, "Use these texts").warning)


def transcripts(count):
    return [(f"{n}.docx", word(interview(n)), "application/zip") for n in range(count)]


def test_transcripts_with_a_table_of_who_is_who_lose_their_interviewer(open_app):
    who = "who.csv", b"file,town\n0,north\n1,south\n2,south\n3,north", "text/csv"
    app = upload(open_app("corpora"), *transcripts(4), who)
    speakers = labelled(app.multiselect, "Leave out what these speakers say")
    assert speakers.value == ["Interviewer", "(heading)"]
    assert documents(app) == {"north": 12, "south": 12}
    assert app.session_state.study.texts.grouping.cluster == "file"
    assert "Check the speakers" not in shown(app.warning)
    assert documents(speakers.set_value(["Interviewer"]).run()) == {"north": 14, "south": 14}
    for names, doubt in ([], "No speaker is"), (["Respondent"], "Most of the words are"):
        labelled(app.multiselect, speakers.label).set_value(names).run()
        assert f"{doubt} left out of: “0.docx”" in shown(app.warning)


def test_transcripts_that_nothing_groups_are_picked_by_hand(open_app):
    app = upload(open_app("corpora"), *transcripts(4))
    assert "Pick each group's files" in shown(app.markdown)
    app = press(values(app, 0, "0", "3"), "Put the other 2 here")
    assert documents(app) == {"0 + 3": 12, "1 + 2": 12}


def test_the_largest_sheet_is_taken_and_the_others_stay_on_offer(open_app):
    rows = [["text", "group"], *([f"river {n}", "ab"[n % 2]] for n in range(40))]
    app = choose(open_app("corpora"), ("t.xlsx", content(workbook([["note"]], rows)), "text/csv"))
    assert not app.error
    sheet = labelled(app.selectbox, "Sheet")
    assert (sheet.placeholder, sheet.options[:2]) == ("Sheet1", ["Sheet", "Sheet1"])


def test_a_sheet_or_a_column_may_be_a_group(open_app):
    north, south = (
        [f"the {name} river rose {n} times" for n in range(4)] for name in ("old", "new")
    )
    book = content(workbook([["text"], *zip(north)], [["text"], *zip(south[:3])]))
    app = choose(open_app("corpora"), ("t.xlsx", book, ""))
    assert documents(press(app, "Use these texts")) == {"Sheet": 4, "Sheet1": 3}

    book = content(workbook([["North", "South"], *zip(north, [*south[:3], None], strict=True)]))
    choose(app, ("u.xlsx", book, ""))
    compared = labelled(app.multiselect, "Columns to compare, each as a group")
    assert compared.value == ["North", "South"]
    compared.unselect("South").run()
    assert labelled(app.selectbox, "Which column has the texts?").value == "North"
    labelled(app.multiselect, "Or compare columns, each as a group").select("South").run()
    assert documents(press(app, "Use these texts")) == {"North": 4, "South": 3}


def test_a_table_without_texts_says_what_to_give(open_app):
    app = choose(open_app("corpora"), ("t.csv", b"file,age\np1.docx,30\np2.docx,41", ""))
    assert "give it together with them" in shown(app.info)


def test_the_preview_asks_for_a_sheet_or_an_encoding(open_app):
    rows = [["text", "group"], ["река", "a"], ["мост", "b"]]
    app = choose(
        open_app("corpora"), ("t.xlsx", content(workbook([["note"], ["by Ann"]], rows)), "text/csv")
    )
    assert "Choose a sheet" in shown(app.error)
    labelled(app.selectbox, "Sheet").select("Sheet1").run()
    assert app.dataframe[0].value.values.tolist() == rows[1:]

    typed = "text|id\n" + "\n".join(map(";".join, rows))
    choose(app, ("t.csv", typed.encode("cp1251"), ""))
    assert labelled(app.selectbox, "Encoding").placeholder == "Found: Cyrillic (windows-1251)"
    labelled(app.selectbox, "Encoding").select("windows-1251").run()
    labelled(app.selectbox, "Separator").select("bar").run()
    assert list(app.dataframe[0].value) == ["text", "id"]
    labelled(app.selectbox, "Separator").select("semicolon").run()
    labelled(app.number_input, "Row with the columns' names").set_value(2).run()
    assert documents(press(app, "Use these texts")) == {"a": 1, "b": 1}


def test_waiting_files_take_the_place_of_what_was_compared(open_app):
    app = open_app("corpora")
    assert "Swap" in [button.label for button in app.button]
    assert "Swap" not in [button.label for button in choose(app, table()).button]
    assert len(app.dataframe[0].value) == 5
    assert "Swap" in [button.label for button in press(app, "Remove all files").button]


def test_a_table_without_groups_leaves_the_files_to_be_picked_by_hand(open_app):
    files = [(f"P{n}.docx", word(interview(n)), "text/plain") for n in range(8)]
    who = "".join(f"P{n},{20 + n}\n" for n in range(8))
    app = upload(open_app("corpora"), *files, ("who.csv", f"id,age\n{who}".encode(), "text/csv"))
    grouping = app.session_state.study.texts.grouping
    assert (grouping.cluster, grouping.names) == ("id", ("Group 1", "Group 2"))
    assert "file name" not in labelled(app.selectbox, "Group by").options
