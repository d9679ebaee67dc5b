"""Make widgets of our own, which run in the browser."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from sweat_core.assets import read_asset


def component(name: str) -> Callable[..., Any]:
    """Make a widget of the HTML, CSS and JavaScript files of this name in assets/."""
    html, css, js = (read_asset(f"{name}.{ending}") for ending in ("html", "css", "js"))
    return st.components.v2.component(name, html=html, css=css, js=js, isolate_styles=False)
