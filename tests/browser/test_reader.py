"""From the quick verdict to the reader's, with a tiny model that the server really runs."""

from playwright.sync_api import expect

from scripts.driving import PATIENCE, serving, visit
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.project import Project
from tests.encoders import toy_reader_folder
from tests.opinions import TAXES, opinions, study_on, texts_of
from tests.readers import read
from tests.stored_projects import latest_study, projects


def test_the_page_shows_what_the_model_read(browser, tmp_path, monkeypatch):
    def expect_result_of(statement):
        """The model's weights are random, so the right number is that of a run of our own."""
        expect(page.get_by_text("A model read the sentences of all")).to_be_visible()
        [finding] = read(latest_study(home), texts, Workspace(tmp_path / "own"))
        assert finding.statements.on_topic[1] == statement
        low, high = finding.fit.gap(*finding.compared).difference.interval
        expect(page.get_by_text(f"95% interval {low:z.2f} to {high:z.2f}").first).to_be_visible()
        return f"{low:z.2f}", f"{high:z.2f}"

    monkeypatch.setenv("SWEAT_READER", str(toy_reader_folder(tmp_path / "toy")))
    texts, home = texts_of(opinions(documents=15)), tmp_path / "sweat-home"
    Workspace(home).add_corpus(texts, "Opinions", "")
    projects(home).save(Project.of(study_on(texts, topics=[TAXES])))
    with serving(home) as address, browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)
        visit(page := context.new_page(), address)
        page.get_by_role("button", name="Let a model read the sentences").click()
        first = expect_result_of("This text is negative about tax.")

        page.get_by_role("button", name="What it asks").click()
        page.get_by_label("Statement for “bad”").fill("No!")
        page.keyboard.press("Enter")
        expect(page.get_by_text("95% interval {} to {}".format(*first))).to_have_count(0)
        page.reload()
        assert expect_result_of("No!") != first
        expect(page.get_by_test_id("stException")).to_have_count(0)
