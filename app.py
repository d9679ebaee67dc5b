"""Build the dashboard's navigation. Start it with ``sweat``, or with ``streamlit run app.py``."""

import streamlit as st
from starlette.middleware import Middleware

from pages.parts import state
from pages.parts.job import running_work
from pages.parts.links import path_of
from pages.parts.looking import looking
from pages.server.cookie import visitor_cookie
from pages.server.origin import known_origin
from pages.server.upload_budget import upload_budget
from sweat_core.assets import ASSETS

PAGES = ["Results", "Corpora", "Words", "Explore", "Checks", "Save", "Learn"]


def main() -> None:
    # A Material icon here would be fetched from Google.
    st.set_page_config("SWEAT", page_icon=(ASSETS / "icon.svg").read_text(), layout="wide")
    st.logo(ASSETS / "logo.svg")
    st.html(ASSETS / "style.css")
    pages = [st.Page(path_of(title.lower()), title=title) for title in PAGES]
    page = st.navigation(pages, position="top")
    state.start(page.title)
    running_work()
    with looking():
        page.run()


# With a plain script, a deep link to a cold server would run a page without this file.
app = st.App(
    main,
    middleware=[Middleware(known_origin), Middleware(visitor_cookie), Middleware(upload_budget)],
)
