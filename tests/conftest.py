import json
from pathlib import Path

import pytest

from sweat_core.formats.models import load_model

REFERENCE = Path(__file__).parent / "data" / "reference"


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SWEAT_HOME", str(tmp_path / "sweat-home"))


@pytest.fixture(scope="session")
def reference():
    return REFERENCE


@pytest.fixture(scope="session")
def expected():
    return json.loads((REFERENCE / "expected.json").read_text())


@pytest.fixture(scope="session")
def models(expected):
    """State of the Union since 1900, and before."""
    files = zip(expected["models"], expected["counts"], strict=True)
    return tuple(load_model(REFERENCE / name, counts=REFERENCE / counts) for name, counts in files)
