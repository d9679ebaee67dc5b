"""All groups, the timeline and the controls, from an upload to the report."""

import json
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.stats import permutation_test

import sweat_core
from pages.parts.links import path_of
from sweat_core.cli import main
from sweat_core.study.files import write_study
from sweat_core.study.value import ModelRef
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.memory import stored_model
from tests import opposed_texts
from tests.opinions import changing, opinions
from tests.pages.test_passages import uploaded
from tests.pages.test_texts import labelled, press, shown
from tests.pages.widgets import edit_words
from tests.stored_projects import store

PRAISE = {"north": (0.2, 0.9), "south": (0.8, 0.1), "west": (0.9, 0.9)}
ROWS = [
    {"text": row["text"], "party": row["group"], "genre": row["genre"]}
    | {"leader": f"Leader of {row['group']}", "date": f"{at % 9 + 1}/10/{row['year']}"}
    for at, row in enumerate(changing(PRAISE, each=16))
    if (row["group"], row["year"]) != ("south", "2013") or at % 16 < 2
]


def on(app, view):
    app.session_state.explore_tab = view
    assert not app.switch_page(str(path_of("explore"))).run().exception
    return app


def click(app, start):
    view = app.session_state.explore_tab
    [button] = [one for one in app.button if one.label.lstrip("*").startswith(start)]
    app.session_state.explore_tab = view  # AppTest forgets which tab is open
    assert not button.click().run().exception
    return app


def traces(app):
    return json.loads(app.get("plotly_chart")[0].proto.spec)["data"]


def with_every_group(open_app, rows):
    app = edit_words(uploaded(open_app, rows), {"add": "tax*"})
    return click(on(app, "All groups"), "Add the other groups")


@pytest.fixture
def app(open_app):
    return with_every_group(open_app, ROWS)


def test_a_pair_is_a_click_from_its_result_and_takes_no_hypothesis_with_it(app, open_app):
    assert "The 3 groups are polarized" in app.subheader[0].value
    store(replace(app.session_state.study, alternative="greater"))
    app = click(on(open_app(), "All groups"), "west above south")
    assert app.header[0].value.startswith("west and south")
    assert app.session_state.study.alternative == "two-sided"


def test_a_control_says_what_changed_or_is_refused(app):
    labelled(app.multiselect, "Allow for").set_value(["genre"]).run()
    assert "Allowing for “genre” leaves the gap of west over south at" in shown(app.markdown)
    labelled(app.multiselect, "Allow for").set_value(["genre", "leader"]).run()
    assert "“leader” cannot be told from the group" in shown(app.error)
    assert app.session_state.study.method.controls == ("genre",)


def test_dates_get_a_question_and_a_thin_period_is_a_gap(app):
    assert "Which day is “1/10/2010”" in shown(on(app, "Over time").subheader)
    click(app, "1 October 2010")
    assert "different paths" in shown(on(app, "Over time").subheader)
    [south] = [one["y"] for one in traces(app) if one.get("name") == "south"]
    assert [2010 + at for at, tone in enumerate(south) if not tone] == [2013]
    assert south[3] is None


def test_no_more_than_thirty_groups_are_added(open_app):
    app = with_every_group(open_app, opinions([(f"party {n}", 0.5) for n in range(33)], 6))
    assert len(app.session_state.study.texts.grouping.groups) == 30
    assert "At most 30 groups" in shown(app.caption)


def test_save_offers_the_report_though_the_compared_pair_is_untested(open_app):
    silent = [row | {"text": row["text"].replace("tax", "fee")} for row in opinions(documents=40)]
    app = with_every_group(open_app, silent + opinions([("east", 0.9), ("west", 0.1)], seed=1))
    assert "cannot be tested" in app.switch_page(str(path_of("results"))).run().header[0].value
    app.switch_page(str(path_of("save"))).run()
    assert "Report (Word)" in [one.label for one in app.get("download_button")]


def test_texts_with_trained_models_publish_all_groups_by_both_tests(app):
    press(app.switch_page(str(path_of("results"))).run(), "Train 3 models")
    paragraph = app.switch_page(str(path_of("save"))).run().code[-1].value
    assert "compared all groups at once" in paragraph
    assert "Model pairs (CSV)" in [one.label for one in app.get("download_button")]


def test_a_run_of_three_models_is_lined_up_and_published(open_app, tmp_path):
    names, workspace = ("fans", "critics", "others"), Workspace(home())
    opposed_texts.trained(tmp_path / "run", opposed_texts.documents(names))
    models = [sweat_core.load_model(next(tmp_path.glob(f"run/{name}.*"))) for name in names]
    entries = [workspace.add(model, name) for model, name in zip(models, names, strict=True)]
    refs = [
        ModelRef(name, entry.source, stored_model(entry.path).checksum)
        for name, entry in zip(names, entries, strict=True)
    ]
    store(study := opposed_texts.study_of(refs[:2]))
    app = on(open_app(), "All groups")
    assert len(traces(app)) == 3
    assert click(app, "others above critics").session_state.study.names == ("others", "critics")

    (tmp_path / "study.json").write_bytes(write_study(study))
    assert main(["run", str(tmp_path / "study.json"), "--export", str(tmp_path / "out")]) == 0
    dots, pairs, overall = (
        pd.read_csv(tmp_path / "out" / f"{name}.csv")
        for name in ("model_associations", "model_pairs", "all_models")
    )
    sets = opposed_texts.TOPIC, opposed_texts.GOOD, opposed_texts.BAD
    units = ([model.unit(words).astype(float) for words in sets] for model in models)
    rows = [(topic @ a.T).mean(axis=1) - (topic @ b.T).mean(axis=1) for topic, a, b in units]
    assert [*dots.association] == pytest.approx([row.mean() for row in rows], abs=1e-6)
    exact = [permutation_test(two, lambda a, b: a.sum() - b.sum()) for two in combinations(rows, 2)]
    assert sorted(pairs.p_value) == pytest.approx(sorted(one.pvalue for one in exact))
    spread = permutation_test(
        rows, lambda *dealt: np.var([*map(sum, dealt)]), alternative="greater", rng=0
    )
    assert overall.p_value[0] == pytest.approx(spread.pvalue, abs=0.005)


def test_the_other_groups_are_a_click_away_where_the_groups_are_chosen(open_app):
    app = uploaded(open_app, ROWS).switch_page(str(path_of("corpora"))).run()
    press(app, "Add the other groups: south")
    assert app.session_state.study.texts.grouping.names == ("north", "west", "south")
