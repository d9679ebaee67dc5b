"""Lead from one page to another."""

from pathlib import Path

import streamlit as st


def path_of(page: str) -> Path:
    return Path(__file__).parents[1] / f"{page}.py"


def link_to(page: str, label: str) -> None:
    st.page_link(path_of(page), label=label, icon=":material/arrow_forward:")


def link_to_tab(page: str, label: str, tab: str) -> None:
    """Lead to a page's tab. That takes a button, since a link cannot open one."""
    if st.button(label, icon=":material/arrow_forward:", type="tertiary"):
        st.session_state[f"{page}_tab"] = tab
        go_to(page)


def go_to(page: str) -> None:
    st.switch_page(path_of(page))
