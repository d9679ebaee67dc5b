"""Time the dashboard on texts, in Chromium: from an upload to the verdict, and a word edit.

    python -m scripts.benchmark_texts [--documents N]

A cold load is a new browser's first visit to a server that has just started, until both charts
are drawn. The bare page has the two figures of 200 reviews ready-made. Needs Linux.
"""

import argparse
import re
import statistics
import tempfile
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser, Page

from scripts.benchmark_page import bare_edit, median_edit
from scripts.driving import chromium, go_to, serving, settle, visit
from scripts.review_tables import TOPIC, write_reviews
from scripts.timing import seconds

EDITS, UPLOADS, TIMES = 11, 3, 10
_DRAWN = """words => document.querySelectorAll(".st-key-words .ytick").length == words
    && document.querySelector(".st-key-bars .barlayer .point")
    && document.querySelector("[data-test-script-state=notRunning]")"""


def load(page: Page, address: str) -> None:
    page.goto(address)
    page.wait_for_function(_DRAWN, arg=len(TOPIC.words))


def to_verdict(page: Page) -> None:
    """Go from Corpora, once it has a file, to the verdict without a pause."""
    page.get_by_role("button", name="Use these texts").click()
    page.get_by_role("combobox", name="Group by").wait_for(timeout=0)
    page.get_by_test_id("stTopNavLink").filter(has_text="Results").first.click()
    page.get_by_role("heading", name="On what topic").wait_for(timeout=0)
    box = page.locator(".st-key-topic_words input")
    box.fill(", ".join(TOPIC.words))
    box.press("Enter")
    page.wait_for_function(_DRAWN, arg=len(TOPIC.words), timeout=300_000)


def cold_load_and_upload(browser: Browser, home: Path, table: Path) -> tuple[float, float]:
    def upload() -> None:
        page.locator("input[type=file]").set_input_files(table)
        to_verdict(page)

    with serving(home) as address, browser.new_page() as page:
        cold = seconds(partial(load, page, address))
        go_to(page, "Corpora")
        return cold, seconds(upload)


def edit_and_peak(browser: Browser, home: Path, table: Path) -> tuple[float, int]:
    """Return an edit's milliseconds, and the server's peak memory in bytes."""
    with serving(home) as address, browser.new_page() as page:
        visit(page, address)
        go_to(page, "Corpora")
        page.get_by_text("by path").click()
        page.get_by_label("One path a line").fill(str(table))
        page.keyboard.press("Control+Enter")
        to_verdict(page)
        settle(page)
        span = median_edit(page, EDITS, used_in=table)
        [server] = (one for one in psutil.Process().children() if "sweat_core" in one.cmdline())
        [peak] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
        return span, int(peak) * 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=25_000, metavar="N")
    documents = parser.parse_args().documents
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        few = write_reviews(folder := Path(scratch), 200)
        runs = [cold_load_and_upload(browser, folder / f"new-{n}", few) for n in range(UPLOADS)]
        cold, upload = map(statistics.median, zip(*runs, strict=True))
        print(
            f"Upload to verdict on 200 reviews: {upload:.1f} s, or {upload / cold:.2f} cold loads "
            f"of {cold:.1f} s; aim at most 2"
        )
        for n, (count, times) in enumerate([(200, 1), (documents, 1), (documents, TIMES)]):
            table = write_reviews(folder, count, times)
            with browser.new_page() as page:  # each time, since a machine's speed drifts
                bare = bare_edit(page, folder, EDITS, few)
            span, peak = edit_and_peak(browser, folder / f"edits-{n}", table)
            print(
                f"An edit on {count * times:,} reviews: {span:.0f} ms, {span / bare:.2f}x the bare "
                f"page, in {peak / 1e9:.2f} GB; aim at most {2 if times > 1 else 1.3}x, in 1.5 GB"
            )


if __name__ == "__main__":
    main()
