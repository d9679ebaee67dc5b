"""Define the colours, labels and axes that all charts share."""

import html
import textwrap
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Trace = dict[str, Any]

# Blue and orange stay apart for colour-blind readers, and have 3:1 contrast on white and on black.
POLE_COLOURS = ("#2A86CF", "#DD6B10")
GREY, FAINT = "#858993", "rgba(133, 137, 147, 0.25)"
_NOTE_LINE = 15  # pixels
_INK = {"color": "rgb(28, 28, 34)"}  # style.css looks for this colour


def label(text: str) -> str:
    """Escape a text for Plotly, which reads some HTML and would hide a word such as ``</s>``."""
    return html.escape(text, quote=False).replace("%{", "%&#123;").replace("$", "&#36;")


def figure(traces: list[Trace], *, height: int, **layout: Any) -> "Figure":
    """Make a figure in the dashboard's style.

    It is dark on white in any theme, as a download must be. On screen, style.css restyles it.
    Plotly's validation takes longer than all the rest, so it is left to the tests. Only a validated
    figure understands shorthands: take ``Figure(figure)`` before you change one.
    """
    style: dict[str, Any] = {
        "template": {"data": {"scatter": [{"type": "scatter"}]}},  # the one called "none"
        "paper_bgcolor": "white",
        "plot_bgcolor": "rgba(0, 0, 0, 0)",
        "height": height,
        "margin": {"l": 10, "r": 10, "t": 40, "b": 10},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hovermode": "closest",
        "dragmode": False,
    }
    style |= layout
    # A download cannot use the page's font, and another one would overrun the margins.
    style["font"] = _INK | {"family": "Helvetica, Arial, sans-serif"} | style.get("font", {})
    style["legend"] = _inked(style["legend"], "font")
    for name in {"xaxis", "yaxis", *(name for name in layout if name[1:].startswith("axis"))}:
        given = style.get(name, {})
        title = _inked(given.get("title", {}), "font")
        style[name] = {"gridcolor": FAINT} | _inked(given, "tickfont") | {"title": title}
    from plotly.graph_objects import Figure  # slow to import, and most commands draw nothing

    return Figure(traces, style, _validate=False)


def _inked(part: dict[str, Any], font: str) -> dict[str, Any]:
    return part | {font: _INK | part.get(font, {})}


def axis(title: str = "", /, **more: Any) -> dict[str, Any]:
    return {"title": {"text": title}, "automargin": True, "zerolinecolor": GREY} | more


def named_rows(names: list[str]) -> dict[str, Any]:
    """Make a y axis whose row i, from the top, is called ``names[i]``, even if that is "1984"."""
    return axis(
        title={"text": "", "standoff": 0},
        tickvals=list(range(len(names))),
        ticktext=[label(name) for name in names],
        range=[len(names) - 0.5, -0.5],
        tickfont={"size": 14},
        zeroline=False,
        showgrid=False,
    )


def panel_titles(names: tuple[str, str]) -> list[dict[str, Any]]:
    """Name two panels that stand side by side, in lines that fit half of a phone."""
    wrapped = (textwrap.wrap(name, 18, max_lines=2, placeholder="…") for name in names)
    titles = ["<br>".join(map(label, lines)) for lines in wrapped]
    return [
        {"text": f"<b>{title}</b>", "x": x, "y": 1, "yanchor": "bottom", "showarrow": False}
        | {"xref": "paper", "yref": "paper", "xanchor": "center", "font": {"size": 14}}
        for title, x in zip(titles, (0.24, 0.76), strict=True)
    ]


def add_footnote(drawn: "Figure", note: str) -> None:
    """Put a note under a figure. On screen, where the page says as much, it is hidden."""
    lines = textwrap.wrap(note, 56)  # as wide as a phone
    drawn.layout.height += _NOTE_LINE * len(lines)
    drawn.layout.title = {
        "text": "<br>".join(map(label, lines)),
        "font": _INK | {"size": 11},
        "x": 0.01,
        "y": 0,
        "yref": "container",
        "yanchor": "bottom",
        "automargin": True,
        "pad": {"b": 4},
    }
