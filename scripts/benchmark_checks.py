"""Time the Checks page on the film pair, against a redraw of Results after the same word edit.

Both pages run without a browser, up to the figures that they would send to it.
"""

import argparse
import os
import tempfile
from itertools import cycle
from pathlib import Path

from streamlit.testing.v1 import AppTest

from pages.parts.links import path_of
from scripts.timing import seconds

ENTRY = Path(__file__).parents[1] / "tests" / "pages" / "entry.py"
LAST_WORDS = "acting", "scenes", "characters", "idea", "dialog", "concept", "twist"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--edits", type=int, default=15)
    edits, last_words = parser.parse_args().edits, cycle(LAST_WORDS)
    with tempfile.TemporaryDirectory() as home:
        os.environ["SWEAT_HOME"] = home
        app = AppTest.from_file(ENTRY, default_timeout=60).run()

        def edit() -> None:
            study = app.session_state["study"]
            topic = study.topics[0].with_words([*study.topics[0].words[:-1], next(last_words)])
            app.session_state["study"] = study.with_topic(0, topic)
            assert not app.run().exception

        results = seconds(edit, edits)
        first = seconds(app.switch_page(str(path_of("checks"))).run)
        checks = seconds(edit, edits)
    print(f"Results: {1000 * results:.0f} ms")
    print(f"checks 1 to 4: {1000 * checks:.0f} ms, {checks / results:.1f}x")
    print(f"their first run, which reads and filters the lexicons: {1000 * first:.0f} ms")


if __name__ == "__main__":
    main()
