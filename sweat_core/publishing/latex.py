"""Write the statistics table for a LaTeX paper. It needs no package."""

import re
from typing import IO, Any

from sweat_core.publishing.account import Account
from sweat_core.publishing.table import printed_table
from sweat_core.publishing.templates import paragraphs
from sweat_core.reporting.printed_number import PrintedNumber

_FIRST_LINE = "% For letters outside the Latin alphabet, compile with XeLaTeX or LuaLaTeX."
_ESCAPES = str.maketrans(
    {char: f"\\{char}" for char in "#$%&_{}"}
    | {char: f"{{{char}}}" for char in "[]*"}  # at a row's start, they would be options of its end
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "\N{MINUS SIGN}": "$-$",
        "`": r"\textasciigrave{}",
        '"': r"\texttt{\char34}",  # German and Italian babel give the plain one a meaning
    }
    | dict.fromkeys(map(chr, [*range(32), 127]), " ")
)
_WRAPPED = {"Topic": r"p{0.15\linewidth}", "Associations": r"p{0.24\linewidth}"}
_HEADINGS = {
    "Beyond general tone": r"\shortstack[r]{Beyond\\general tone}",
    "Effect size": "$d$",
    "p": "$p$",
    "Holm p": "Holm $p$",
}


def escape(text: str) -> str:
    r"""Escape a text for LaTeX, and keep repeated signs from forming ligatures.

    >>> print(escape("50% of a_b--<c>"))
    50\% of a\_b-{}-\textless{}c\textgreater{}
    """
    return re.sub(r"([-',])(?=\1)", r"\1{}", text.translate(_ESCAPES))


def is_our_latex(stream: IO[bytes]) -> bool:
    return stream.read(len(_FIRST_LINE)) == _FIRST_LINE.encode()


def to_latex(account: Account[Any]) -> bytes:
    """Write a table for each test that was run."""
    tables = map(_table, filter(None, [account, account.beside]))
    return "\n".join([_FIRST_LINE, *(line for table in tables for line in table), ""]).encode()


def _table(account: Account[Any]) -> list[str]:
    columns, rows = printed_table(account.findings)
    caption = escape(paragraphs(f"{account.test}/caption.html", account))
    return [
        r"\begin{table}",
        r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
        r"\begin{tabular}{@{}" + "".join(_WRAPPED.get(column, "r") for column in columns) + "@{}}",
        r"\hline",
        _line([_HEADINGS.get(column, escape(column)) for column in columns]),
        r"\hline",
        *(_line([_cell(*cell) for cell in zip(columns, row, strict=True)]) for row in rows),
        r"\hline",
        r"\end{tabular}",
        r"\caption{" + caption.replace("“", "``").replace("”", "''") + "}",
        rf"\label{{tab:{account.latex_label}}}",
        r"\end{table}",
    ]


def _line(cells: list[str]) -> str:
    return " & ".join(cells) + r" \tabularnewline"


def _cell(column: str, cell: str | PrintedNumber) -> str:
    if isinstance(cell, str):
        text = escape(cell)
        if column == "Associations":
            text = text.replace(escape(" ~ "), r" $\sim$ ")
        return r"\raggedright " * (column in _WRAPPED) + text
    text = str(cell)
    if cell.interval:  # it goes under its estimate
        lines = rf"{cell.value}\\{{}}{cell.interval}{cell.remark}"
        text = r"\begin{tabular}[t]{@{}r@{}}" + lines + r"\end{tabular}"
    return text.replace("-", "$-$").replace("< ", "$<$")
