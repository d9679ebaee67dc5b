import json
from pathlib import Path

import numpy as np
import pytest

from sweat_core.corpus.encoding import Document
from sweat_core.formats.models.loading import load_model
from sweat_core.reporting.doubt import Caution

REFERENCE = Path(__file__).parent / "data" / "reference"


@pytest.fixture(autouse=True)
def _own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("SWEAT_HOME", str(tmp_path / "sweat-home"))


@pytest.fixture
def _sound_models(monkeypatch):
    """Models that train in a second are too small for a verdict, under which no check answers."""
    for question in "_on_smallness", "_on_training", "_on_balance", "_on_repeats":
        monkeypatch.setattr(f"sweat_core.paper.doubts.{question}", lambda *_: ())


@pytest.fixture
def told(monkeypatch):
    """Results and JSON have warnings as sentences alone. This gives those by their codes."""
    codes, worded = {}, Caution.__str__

    def recorded(caution):
        codes[sentence := worded(caution)] = caution.code
        return sentence

    monkeypatch.setattr(Caution, "__str__", recorded)
    return lambda sentences: {codes[one]: one for one in sentences if one in codes}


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


@pytest.fixture
def documents():
    """Three groups of random words."""
    rng = np.random.default_rng(0)
    return [
        Document(" ".join(f"w{word}" for word in rng.zipf(1.5, 40) % 60), group)
        for group in ["a", "b", "c"] * 60
    ]
