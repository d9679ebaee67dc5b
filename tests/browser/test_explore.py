import pandas as pd
from playwright.sync_api import expect

from scripts.driving import add_word, go_to, settle
from tests.pages.test_explore_groups_and_time import ROWS


def test_from_the_demos_timeline_through_three_parties_to_the_report(page, tmp_path):
    def press(name):
        page.get_by_role("button", name=name).click()
        settle(page)

    go_to(page, "Explore")
    expect(page.get_by_role("heading").filter(has_text="“Military”")).to_be_visible()
    expect(page.locator(".scatterlayer .point").first).to_be_attached()

    pd.DataFrame(ROWS).to_csv(tmp_path / "parties.csv", index=False)
    go_to(page, "Corpora")
    page.locator("input[type=file]").set_input_files(tmp_path / "parties.csv")
    press("Use these texts")
    press("Choose a topic")
    add_word(page, "tax*")
    go_to(page, "Explore")
    press("Add the other groups")
    page.get_by_role("tab", name="Over time").click()
    press("1 October 2010")
    expect(page.get_by_role("heading").filter(has_text="different paths")).to_be_visible()
    expect(page.locator(".subplot.xy .point")).to_have_count(3 * 10 - 1)  # one period is thin
    expect(page.locator(".subplot.xy2 .point")).to_have_count(3 * 10)  # but has a rate
    page.get_by_text("Put in the report").click()
    settle(page)

    go_to(page, "Results")
    page.get_by_role("button", name="All 3 groups").click()
    expect(page.get_by_role("tab", name="All groups")).to_have_attribute("aria-selected", "true")
    press("west above south")
    expect(page.get_by_role("heading").filter(has_text="west and south")).to_be_visible()

    go_to(page, "Save")
    page.get_by_text("Add the appendix").click()
    settle(page)
    with page.expect_download() as download:
        press("Report (web page)")
    with page.context.browser.new_page() as report:
        report.set_content(download.value.path().read_text("utf-8"))
        for heading in "All groups at once", "Over time":
            section = report.locator("section", has=report.get_by_role("heading", name=heading))
            expect(section.locator(".scatterlayer .point").first).to_be_visible()
