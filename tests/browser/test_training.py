import csv

from playwright.sync_api import expect

from scripts.build_demos import state_of_the_union
from scripts.driving import add_word, go_to, settle

MODELS = "Models for the paper's test"


def test_from_a_csv_through_a_reload_to_both_tests_and_the_mentions(page, tmp_path):
    path = tmp_path / "addresses.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        rows = ((one.text, one.group.removesuffix("s")) for one in state_of_the_union("party"))
        csv.writer(stream).writerows([("text", "side"), *rows])

    go_to(page, "Corpora")
    page.locator("input[type=file]").set_input_files(path)
    page.get_by_role("button", name="Use these texts").click()
    expect(page.get_by_role("combobox", name="Group by")).to_have_value("side")
    page.get_by_text(MODELS).click()
    epochs = page.get_by_role("spinbutton", name="Compass epochs")
    epochs.fill("20")  # so that a fast machine is still at it after the reload
    epochs.press("Enter")
    settle(page)
    page.get_by_role("button", name="Train 2 models").click()

    expect(page.get_by_text("Training: ")).to_contain_text("% done, about")
    page.reload()
    expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    expect(page.locator(".st-key-running_work")).to_be_in_viewport()
    page.get_by_role("button", name="Choose a topic").click()
    add_word(page, "trade, tariff, commerce, markets, export*")
    expect(page.get_by_role("heading").filter(has_text="on “trade”")).to_be_visible()
    expect(page.get_by_role("columnheader", name="Effect size")).to_be_visible(timeout=300_000)

    for _ in range(2):  # a second click on the same word works too
        page.locator(".st-key-words .ytick text").filter(has_text="tariff").click()
        dialog = page.get_by_role("dialog")
        expect(dialog.get_by_role("combobox", name="Word")).to_have_value("tariff")
        expect(dialog.get_by_role("button", name="Leave out").first).to_be_visible()
        settle(page)
        page.keyboard.press("Escape")
        expect(dialog).to_have_count(0)
        settle(page)

    page.get_by_role("button", name="Read the mentions").click()
    dialog.get_by_role("button", name="Leave out").first.click()
    expect(dialog.get_by_role("button", name="Put back")).to_have_count(1)
    with page.expect_download() as download:
        dialog.get_by_role("button", name="Download").click()
    with download.value.path().open(encoding="utf-8-sig") as stream:
        assert sum(row["left_out"] == "True" for row in csv.DictReader(stream)) == 1
    page.reload()
    expect(page.get_by_text("1 mention left out by you")).to_be_visible()
