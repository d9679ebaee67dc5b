"""The report says what the user's own choices did to a result."""

import re

from sweat_core.passages.coding.codes import Code
from sweat_core.passages.coding.finding import with_codes
from sweat_core.publishing.report import html_report, methods
from tests.coders import coded
from tests.opinions import TAXES, findings_on, opinions


def test_the_methods_count_left_out_mentions_and_give_each_exclusion_its_own_reason():
    rows = opinions()
    rows = [row | {"year": "" if n < 3 else str(n)} for n, row in enumerate(rows)] + rows[5:7]
    first = findings_on(rows)[0].mentions.places[-2:].tolist()
    text = methods(findings_on(rows, topics=[TAXES], controls=("year",), left_out=first)).text
    assert "2 documents for repeating another and 3 for lack of a covariate's value" in text
    assert "We left out 2 mentions by hand." in text
    assert "by hand" not in methods(findings_on(rows)).text


def test_codes_that_overturn_the_test_of_all_groups_stand_beside_it():
    rows = opinions((("north", 0.5), ("south", 0.5), ("west", 1)), 40)
    findings = findings_on(rows, topics=[TAXES])
    by_chance = coded(findings[0], judge=lambda before: [Code.A, Code.B][len(before) % 2])
    [tax] = with_codes(findings, by_chance)
    assert tax.fit.overall_p > 0.01 > 0.0001 > tax.uncorrected.fit.overall_p
    said = r"Without the codes, the test of all groups gives p\W+(lt;)?\W*0\.0001"
    assert re.search(said, html_report([tax]).replace("&nbsp;", " "))
