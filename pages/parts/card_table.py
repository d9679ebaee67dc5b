"""Draw a table whose rows become labelled cards where it has no room, as on a phone."""

import pandas as pd
import streamlit as st


def card_table(table: pd.DataFrame, *, key: str, alt: str) -> None:
    """Draw a table whose rows can become cards.

    Cells are Markdown. Headings go into a style sheet, so they must not be users' text.
    """
    labels = "".join(
        f'.st-key-cards_{key} td:nth-of-type({n}) {{ --heading: "{heading}"; }}'
        for n, heading in enumerate(table.columns, 1)
    )
    st.html(f"<style>{labels}</style>")
    with st.container(key=f"cards_{key}"):
        st.table(table, border="horizontal", hide_index=True, alt=alt)
