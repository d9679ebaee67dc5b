"""The files that results can be exported to, by name."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sweat_core.analysis import Finding
from sweat_core.publishing import tidy
from sweat_core.publishing.latex import to_latex
from sweat_core.publishing.spreadsheets import guarded, to_csv, to_xlsx


class Export(NamedTuple):
    title: str
    mime: str
    write: Callable[[Sequence[Finding]], bytes]


def _tables(findings: Sequence[Finding]) -> dict[str, tidy.Table]:
    return {"statistics": tidy.statistics(findings), "associations": tidy.associations(findings)}


EXPORTS = {
    "results.xlsx": Export(
        "Both tables (Excel)",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        lambda findings: to_xlsx(_tables(findings) | {"codebook": tidy.codebook()}),
    ),
    "statistics.csv": Export(
        "Statistics (CSV)", "text/csv", lambda findings: to_csv(tidy.statistics(findings))
    ),
    "associations.csv": Export(
        "Word by word (CSV)", "text/csv", lambda findings: to_csv(tidy.associations(findings))
    ),
    "table.tex": Export(
        "Statistics (LaTeX)", "application/x-tex", lambda findings: to_latex(findings).encode()
    ),
}


def guarded_in_csv(findings: Sequence[Finding]) -> list[str]:
    return guarded(_tables(findings).values())
