"""Choose the account for a study's test. Nothing else in publishing asks which test it has."""

from collections.abc import Sequence
from typing import Any

from sweat_core.publishing.account import Account
from sweat_core.publishing.disclosure import NEEDED_ONLY, Disclosure
from sweat_core.publishing.paper_account import PaperAccount
from sweat_core.publishing.passage_account import PassageAccount
from sweat_core.reporting.finding import Finding

_ACCOUNTS: dict[str, type[Account[Any]]] = {"paper": PaperAccount, "passages": PassageAccount}


def account_of(findings: Sequence[Finding], disclosure: Disclosure = NEEDED_ONLY) -> Account[Any]:
    return _ACCOUNTS[findings[0].test](findings, disclosure)


def has_results(findings: Sequence[Finding]) -> bool:
    """Tell whether there is anything to publish, even if the two compared groups have no test."""
    account = account_of(findings, Disclosure(quotes=True))
    return bool(account.tested) or any(one.charts for one in account.sections)
