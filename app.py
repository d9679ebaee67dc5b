"""The dashboard's navigation. Start it with ``sweat``, or with ``streamlit run app.py``."""

import streamlit as st
from starlette.middleware import Middleware

from pages.parts import state
from pages.parts.cookie import visitor_cookie


def main() -> None:
    st.set_page_config("SWEAT", page_icon=":material/compare_arrows:", layout="wide")
    page = st.navigation(
        [
            st.Page("pages/results.py", title="Results", default=True),
            st.Page("pages/models.py", title="Models"),
            st.Page("pages/train.py", title="Train"),
            st.Page("pages/words.py", title="Words"),
            st.Page("pages/checks.py", title="Checks"),
            st.Page("pages/save.py", title="Save"),
            st.Page("pages/learn.py", title="Learn"),
        ],
        position="top",
    )
    state.start()
    page.run()


# With a plain script, a deep link to a cold server would run a page without this file.
app = st.App(main, middleware=[Middleware(visitor_cookie)])
