from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from pages.parts.links import path_of

ENTRY = Path(__file__).with_name("entry.py")


@pytest.fixture
def open_app(monkeypatch):
    """Open a page of the dashboard in a new session, as `sweat` serves it."""
    monkeypatch.setenv("SWEAT_MODE", "personal")

    def opened(page="results"):
        app = AppTest.from_file(ENTRY, default_timeout=60).run()
        app.switch_page(str(path_of(page))).run()
        assert not app.exception
        return app

    return opened
