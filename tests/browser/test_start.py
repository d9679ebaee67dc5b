import sys

import pytest

from scripts.driving import SWEAT, serving, visit


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would open the user's browser")
def test_a_plain_start_names_its_address_and_shows_no_advertisement(browser, tmp_path, capfd):
    command = [part for part in SWEAT if part != "--no-browser"]
    with serving(tmp_path, command, PATH="", BROWSER="") as address, browser.new_page() as page:
        visit(page, address)
        assert "skills" not in page.inner_text("body")
    printed = capfd.readouterr().out
    assert address in printed
    assert "Streamlit" not in printed
