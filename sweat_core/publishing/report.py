"""Write the report, as HTML or Word, and its methods as plain text."""

import json
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any, Literal, NamedTuple

from plotly.graph_objects import Figure
from plotly.offline import get_plotlyjs

from sweat_core.errors import SweatError
from sweat_core.publishing.accounts import account_of
from sweat_core.publishing.disclosure import NEEDED_ONLY, Disclosure
from sweat_core.publishing.templates import Citations, paragraphs, render
from sweat_core.reporting.finding import Finding

# An appendix's chart is drawn once, at a size that fits on A4 and on Letter, in CSS pixels.
_WIDTH, _TALLEST = 680, 800


class Methods(NamedTuple):
    text: str  # paragraphs, with an empty line between them
    references: list[str]

    def __str__(self) -> str:
        return "\n\n".join([self.text, *self.references])


def html_report(
    findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY, *, appendix: bool = False
) -> str:
    """Write one page that needs no network. It has every check, so none is reported selectively."""
    return _page(findings, disclosure, appendix, get_plotlyjs() if appendix else "")


def word_report(
    findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY, *, appendix: bool = False
) -> bytes:
    """Write the same report as a .docx. Its appendix lacks the charts that need a browser."""
    from sweat_core.publishing.word import to_docx  # slow to import

    return to_docx(_page(findings, disclosure, appendix, plotly=""))


def report_file(
    name: str, findings: Sequence[Finding], disclosure: Disclosure, *, appendix: bool = False
) -> bytes:
    """Write the report in the format that a file's name asks for."""
    if report_format(name) == "word":
        return word_report(findings, disclosure, appendix=appendix)
    return html_report(findings, disclosure, appendix=appendix).encode()


def report_format(name: str) -> Literal["word", "html"]:
    """Refuse a name under which the report would pass for a file of another kind."""
    suffix = PurePath(name).suffix.lower()
    if suffix in (".pdf", ".doc", ".odt", ".rtf"):
        raise SweatError(
            f"The report cannot be written as {suffix}. End its name with .docx or .html; Word or "
            "a browser can then save it in other formats."
        )
    return "word" if suffix == ".docx" else "html"


def methods(
    findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY, *, full: bool = False
) -> Methods:
    """Say what was done in this study and nothing that was not, in brief or in full."""
    account, cite = account_of(disclosure.findings(findings), disclosure), Citations()
    name = f"{account.test}/{'full_' * full}methods.html"
    return Methods(paragraphs(name, account, cite=cite), cite.newly_cited())


def _page(findings: Sequence[Finding], disclosure: Disclosure, appendix: bool, plotly: str) -> str:
    account = account_of(disclosure.findings(findings), disclosure)
    return render("report.html", account, appendix=appendix, plotly=plotly, for_paper=_for_paper)


def _for_paper(figure: Figure, with_tooltips: bool) -> Any:
    """Fit a chart to the printed page. Tooltips are optional, as they can name the texts' words."""
    figure = Figure(figure).update_layout(
        width=_WIDTH,
        height=min(figure.layout.height, _TALLEST),
        font={"family": "Helvetica, Arial, sans-serif", "size": 12, "color": "#1c1c22"},
    )
    lettering = {"tickfont": {"size": 11}, "title": {"font": {"size": 13}}}
    figure.update_xaxes(lettering).update_yaxes(lettering)
    drawn = json.loads(figure.to_json())
    for trace in () if with_tooltips else drawn["data"]:
        trace.update(hoverinfo="skip", hovertext=None, hovertemplate=None, customdata=None)
    return drawn
