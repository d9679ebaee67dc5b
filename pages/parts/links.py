"""Lead from one page to another."""

from pathlib import Path

import streamlit as st


def path_of(page: str) -> Path:
    return Path(__file__).parents[1] / f"{page}.py"


def link_to(page: str, label: str) -> None:
    st.page_link(path_of(page), label=label, icon=":material/arrow_forward:")


def go_to(page: str) -> None:
    st.switch_page(path_of(page))
