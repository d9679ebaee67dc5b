"""Draw a Plotly figure, with its download button."""

from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from pages.parts.display import file_stem
from sweat_core.reporting.charts import footnote
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.style import add_footnote

_TOOLS_TO_HIDE = ["zoom", "pan", "select", "lasso", "zoomIn", "zoomOut", "autoScale", "resetScale"]


def chart(figure: Figure, name: str, *, alt: str, of: Finding | None = None, **options: Any) -> Any:
    """Draw a figure, passing ``options`` to `st.plotly_chart`.

    Its download is called ``name``, and says the topic and the controls ``of`` its finding.
    """
    if of:
        add_footnote(figure, footnote(of))
    download = {
        "format": st.session_state.get("image_format", "PNG").lower(),
        "filename": file_stem(name),
        "scale": 3,
    }
    config = {
        "displayModeBar": True,
        "displaylogo": False,
        "displayNotifier": False,  # the browser announces a download, and more legibly
        "showSendToCloud": False,
        "modeBarButtonsToRemove": _TOOLS_TO_HIDE,
        "toImageButtonOptions": download,
    }
    return st.plotly_chart(figure, config=config, alt=alt, **options)


def image_format_choice() -> None:
    st.segmented_control(
        "A chart's camera button saves",
        ["PNG", "SVG"],
        default="PNG",
        required=True,
        key="image_format",
        persist_state="session",
    )
