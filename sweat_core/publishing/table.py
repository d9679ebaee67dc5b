"""Give the statistics table as it is printed, with rounded numbers."""

from collections.abc import Sequence

from sweat_core.reporting.finding import Finding
from sweat_core.reporting.printed_number import PrintedNumber


def printed_table(
    findings: Sequence[Finding], separator: str = ", "
) -> tuple[list[str], list[list[str | PrintedNumber]]]:
    """Give headings and rows. A topic that was not tested has empty cells.

    ``separator`` goes between the two corpora in the last column.
    """
    rows = [finding.row(separator) for finding in findings]
    fullest = max(rows, key=len)
    columns = list(fullest)
    return columns, [[row.get(column, "") for column in columns] for row in rows]
