"""List the files that results can be exported to, by name."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sweat_core.publishing import tidy
from sweat_core.publishing.account import Account
from sweat_core.publishing.accounts import account_of
from sweat_core.publishing.disclosure import NEEDED_ONLY, Disclosure
from sweat_core.publishing.latex import is_our_latex, to_latex
from sweat_core.publishing.section import TidyTable
from sweat_core.publishing.spreadsheets import guarded, is_our_csv, is_our_xlsx, to_csv, to_xlsx
from sweat_core.reporting.finding import Finding

WORKBOOK_CELLS = 300_000  # of mentions. With more, a workbook is slow to write and to open.
# Every table that a study can have, or once had, so that an export can clear away an earlier one.
_TABLES = (
    "statistics groups associations checks mentions codebook paper_statistics paper_associations "
    "paper_checks all_groups pairs all_models model_associations model_pairs trends periods slopes "
    "controls searched_words dimensions weat weat_words coded_sample"
)
EXPORT_NAMES = frozenset({"results.xlsx", "table.tex", *(f"{n}.csv" for n in _TABLES.split())})
_TITLES = {
    "periods": "Tone by period",
    "slopes": "Slopes by group",
    "associations": "Word by word",
    "mentions": "Every mention",
    "weat": "WEAT",
    "weat_words": "WEAT word by word",
}


class Export(NamedTuple):
    title: str
    mime: str
    content: Callable[[Account[Any]], bytes]

    def write(self, findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY) -> bytes:
        return self.content(account_of(disclosure.findings(findings), disclosure))


def _results(account: Account[Any]) -> dict[str, TidyTable]:
    """Give the tables that wait for no check."""
    tables = account.results()
    if beside := account.beside:
        tables |= {f"{beside.test}_{name}": table for name, table in beside.results().items()}
    for section in account.sections:
        tables |= section.tables
    return tables


def _tables(account: Account[Any]) -> dict[str, TidyTable]:
    """Give all the tables. Checks and mentions are worked out only once their rows are read."""
    tables = _results(account) | {"checks": tidy.checks(account.findings)}
    if beside := account.beside:
        tables[f"{beside.test}_checks"] = tidy.checks(beside.findings)
    tables |= account.observations()
    return tables | {"codebook": tidy.codebook(tables, account.refit_in_r())}


def mentions_fit_workbook(
    findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY
) -> bool:
    return account_of(findings, disclosure).observed_cells() <= WORKBOOK_CELLS


def _workbook(account: Account[Any]) -> bytes:
    tables = _tables(account)
    if account.observed_cells() > WORKBOOK_CELLS:
        note = "There are too many mentions for a workbook. They are all in mentions.csv."
        tables["mentions"] = TidyTable({"note": ""}, [[note]])
    return to_xlsx(tables)


def _csv(name: str, account: Account[Any]) -> bytes:
    return to_csv(_tables(account)[name])


def _as_csv(*names: str) -> dict[str, Export]:
    titles = {name: _TITLES.get(name, name.replace("_", " ").capitalize()) for name in names}
    return {f"{n}.csv": Export(f"{titles[n]} (CSV)", "text/csv", partial(_csv, n)) for n in names}


EXPORTS = {
    "results.xlsx": Export(
        "All tables (Excel)",
        "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        _workbook,
    ),
    **_as_csv("statistics", "associations", "checks"),
    "table.tex": Export("Statistics (LaTeX)", "application/x-tex", to_latex),
}


def exports_of(
    findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY
) -> dict[str, Export]:
    """Give `EXPORTS`, which every study has, and then this study's other tables."""
    tables = _tables(account_of(findings, disclosure))
    names = [name for name in tables if name != "codebook" or "mentions" in tables]
    exports = EXPORTS | _as_csv(*names)
    assert exports.keys() <= EXPORT_NAMES, "a new table must be listed in _TABLES"
    return exports


def is_exported(path: Path) -> bool:
    """Tell whether a file with one of `EXPORT_NAMES` is as SWEAT writes it, so may be replaced."""
    if not path.is_file():
        return False
    with path.open("rb") as stream:
        return {".csv": is_our_csv, ".xlsx": is_our_xlsx, ".tex": is_our_latex}[path.suffix](stream)


def guarded_in_csv(findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY) -> list[str]:
    return guarded(_results(account_of(disclosure.findings(findings), disclosure)).values())
