import pytest

from sweat_core.bundled.samples import addresses


@pytest.fixture(scope="module")
def presidents():
    return {document.cells["president"] for document in addresses()}


# William Henry Harrison gave no address. Cleveland and Trump each came back after a break.
@pytest.mark.parametrize(
    ("surname", "people"),
    [
        *((surname, 2) for surname in ["Adams", "Bush", "Johnson", "Roosevelt"]),
        *((surname, 1) for surname in ["Harrison", "Cleveland", "Trump"]),
    ],
)
def test_a_source_is_one_person(presidents, surname, people):
    assert sum(surname in name for name in presidents) == people
