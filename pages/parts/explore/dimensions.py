"""Show every topic between several pairs of poles."""

from dataclasses import replace

import streamlit as st

from pages.parts import evidence, state
from pages.parts.chart import chart
from pages.parts.display import plain
from pages.parts.links import link_to
from sweat_core.bundled import contrasts
from sweat_core.reporting.overview import dimension_grid
from sweat_core.reporting.poles_grid import (
    HOLDING,
    grid_chart,
    grid_key,
    grid_sentences,
    grid_verdict,
    holding_row,
)


def dimensions() -> None:
    names = {one.key: one.name for one in contrasts.dimensions()}
    state.bind(
        "dimensions",
        [key for key in state.study().dimensions if key in names],
        lambda keys: replace(state.study(), dimensions=tuple(keys)),
    ).draw(
        st.pills,
        "Beyond your own poles, what else might set them apart? Your choice goes into the report.",
        names,
        format_func=names.__getitem__,
        selection_mode="multi",
    )
    findings = evidence.findings()
    with st.spinner("Testing every topic on each"):
        grid = dimension_grid(findings)
    st.markdown(f"**{plain(grid_verdict(grid))}**")
    chart(
        grid_chart(grid),
        "topics by dimensions",
        alt="A row for each topic and a column for each pair of poles, with the gap in each cell.",
    )
    st.caption(plain(grid_key(grid)))
    st.markdown("\n".join(f"- {plain(one)}" for one in grid_sentences(grid)))
    if grid.columns[1:]:
        link_to("words", "To check one of these results, choose its poles on Words")
    st.subheader("Do the poles hold together?", anchor=False)
    st.caption(HOLDING)
    rows = map(holding_row, grid.columns)
    st.table([{head: plain(cell) for head, cell in row.items()} for row in rows], hide_index=True)
