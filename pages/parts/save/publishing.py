"""Offer the report, the tables and the methods paragraph.

Downloads are built on click, outside the script's thread, so they close over plain values.
"""

from collections.abc import Iterable, Sequence
from functools import partial

import streamlit as st

from pages.parts.display import plain
from pages.parts.save.disclosing import disclosure
from pages.parts.save.sharing import file_name
from sweat_core.publishing.accounts import account_of
from sweat_core.publishing.exports import EXPORTS, exports_of, guarded_in_csv, mentions_fit_workbook
from sweat_core.publishing.report import methods, report_file
from sweat_core.reporting.finding import Finding
from sweat_core.wording import counted, some

_FOR_TEXTS = "results.xlsx", "mentions.csv", "table.tex"
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
_REPORTS = (
    ("Report (Word)", "report.docx", _WORD),
    ("Report (web page)", "report.html", "text/html"),
)


def report_download(findings: Sequence[Finding]) -> None:
    quoted = len(account_of(findings).quotations)
    quoting = f" It quotes {counted(quoted, 'passage')} that you chose." * bool(quoted)
    if findings[0].texts and not quoted:
        quoting = " To quote a passage in it, press **Quote** among the mentions on Results."
    st.markdown(
        "The report is a few pages to submit: the findings, a table, a figure, the checks, and the "
        f"methods with their references.{quoting}"
    )
    appendix = st.checkbox(
        "Add the appendix",
        help="The methods in full, every word that was used, and each check in detail. The web "
        "page also has all the charts.",
        key="report_appendix",
        persist_state="session",
    )
    with st.container(horizontal=True):
        for label, name, mime in _REPORTS:
            st.download_button(
                label,
                partial(report_file, name, findings, disclosure(), appendix=appendix),
                file_name(name),
                mime,
                on_click="ignore",
                type="primary" if mime == _WORD else "secondary",
                icon=":material/download:",
            )


def export_downloads(findings: Sequence[Finding]) -> None:
    st.caption(
        "Tables for Excel, R, Stata, SPSS and LaTeX. The Excel file also explains each column."
    )
    asked = disclosure()
    offered = exports_of(findings, asked)
    in_sight = _FOR_TEXTS if "mentions.csv" in offered else EXPORTS

    def buttons(names: Iterable[str]) -> None:
        for name in names:
            st.download_button(
                offered[name].title,
                partial(offered[name].write, findings, asked),
                file_name(name),
                offered[name].mime,
                on_click="ignore",
                icon=":material/download:",
            )

    with st.container(horizontal=True):
        buttons(in_sight)
        if others := [name for name in offered if name not in in_sight]:
            with st.popover("Other tables (CSV)"):
                buttons(others)
    if "mentions.csv" in offered:
        fit = mentions_fit_workbook(findings, asked)
        st.caption(
            f"The mentions are {'also in' if fit else 'too many for'} the Excel file. Its codebook "
            "has the lines of R that fit this model to them."
        )
    if guarded := guarded_in_csv(findings, asked):
        st.caption(
            plain(
                f"A spreadsheet would take {some(guarded)} for a formula, so the CSV files put an "
                "apostrophe in front. The Excel file has every word exactly."
            )
        )


def methods_paragraph(findings: Sequence[Finding]) -> None:
    st.caption("The report's methods, to copy.")
    written = methods(findings, disclosure())
    st.code(str(written), language=None, wrap_lines=True, height=220)
