import os

import pytest
from playwright.sync_api import expect

from scripts.driving import CHROMIUM, PATIENCE, chromium, serving, visit


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed")
    with chromium() as launched:
        yield launched


@pytest.fixture
def server(browser, tmp_path):
    """The address of a fresh `sweat`, with an empty data folder."""
    with serving(tmp_path / "sweat-home") as address:
        yield address


@pytest.fixture
def page(browser, server):
    """The landing page. No test may end on a traceback, or ask another host for anything."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.set_default_timeout(PATIENCE * 1000)
        requested = []
        context.on("request", lambda request: requested.append(request.url))
        opened = context.new_page()
        visit(opened, server)
        yield opened
        expect(opened.get_by_test_id("stException")).to_have_count(0, timeout=1000)
        assert [url for url in requested if not url.startswith((server, "blob:", "data:"))] == []
