"""Write the report of a test."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from sweat_core.api.paper import Result
from sweat_core.api.topic_result import TopicResult
from sweat_core.errors import SweatError
from sweat_core.storing import write_file


def report(
    results: Result | TopicResult | Iterable[TopicResult],
    path: str | PathLike[str],
    *,
    appendix: bool = False,
    quote: bool = False,
) -> None:
    """Write a report to submit: the findings, a table, a figure, every check, and the methods.

    Parameters
    ----------
    results : list of TopicResult, or Result
        All that one call of `compare` or `sweat` returned.
    path : str or path
        A name that ends in ".docx" gives a Word file, and one in ".html" a web page.
    appendix : bool
        Whether to add the methods in full, every word that was used, and each check in detail.
    quote : bool
        Whether it may hold words of the texts, such as typical passages in the appendix.

    Raises
    ------
    SweatError
        If a topic's result is missing, or the file cannot be written.

    Examples
    --------
    >>> report(compare(table, {"Taxes": ["tax*"]}, good, bad), "taxes.docx")  # doctest: +SKIP
    """
    from sweat_core.publishing.disclosure import Disclosure
    from sweat_core.publishing.report import report_file  # slow to import

    given = list(results) if isinstance(results, Iterable) else [results]
    findings = [one._finding for one in given if isinstance(one, Result | TopicResult)]
    is_whole = findings and all(one.study is findings[0].study for one in findings)
    if (
        not is_whole
        or len({*findings}) != len(given)
        or len(given) != len(findings[0].study.topics)
    ):
        raise SweatError(
            "A report has every topic that was tested, so that none is reported selectively. Give "
            "all that one call of compare or sweat returned."
        )
    content = report_file(Path(path).name, findings, Disclosure(quotes=quote), appendix=appendix)
    write_file(Path(path), content)
