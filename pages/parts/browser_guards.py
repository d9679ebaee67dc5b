"""Load the guards that run in the browser: double clicks, the address, tabs, focus and Escape."""

import streamlit as st

from sweat_core.assets import read_asset


def browser_guards(address: str, project_id: str, revision: int) -> None:
    guards = st.components.v2.component(
        "guards", js=read_asset("guards.js"), css=read_asset("guards.css"), isolate_styles=False
    )
    guards(key="guards", data={"address": address, "id": project_id, "revision": revision})
