"""The film demo shows four checks at once, and the sample, trained in the browser, all six."""

from playwright.sync_api import expect

from scripts.driving import go_to, settle

SLOW = 600_000  # milliseconds


def test_the_film_demo_shows_four_checks(page):
    go_to(page, "Checks")
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(4)
    expect(page.get_by_text("of 999 placebo topics")).to_be_visible()
    placebos = page.get_by_test_id("stPlotlyChart").nth(2)
    placebos.locator(".scatterlayer .point").first.hover(force=True)
    expect(placebos.locator(".hovertext")).to_contain_text(", ")
    go_to(page, "Results")
    expect(page.get_by_text("of 999 placebo topics")).to_be_visible()


def test_the_sample_shows_all_six(page):
    go_to(page, "Train")
    page.get_by_role("button", name="Try the State of the Union sample").click()
    page.get_by_text("Settings", exact=True).click(timeout=SLOW)
    page.get_by_role("spinbutton", name="Group epochs").fill("1")  # a fifth of the time
    page.keyboard.press("Enter")
    settle(page)
    page.get_by_role("button", name="Train 2 models").click()
    page.get_by_role("button", name="See the result").click(timeout=SLOW)
    settle(page)

    go_to(page, "Checks")
    page.get_by_role("button", name="Retrain", exact=True).click()
    expect(page.get_by_text("Retraining: ")).to_contain_text("done")
    page.wait_for_function("/Retraining: [1-9]\\d%/.test(document.body.innerText)", timeout=SLOW)
    page.get_by_role("button", name="Cancel").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()
    expect(page.get_by_test_id("stPlotlyChart")).to_have_count(6)
    expect(page.get_by_text("SD from their mean")).to_be_visible()
    expect(page.get_by_text("has a 95% interval of")).to_be_visible()
