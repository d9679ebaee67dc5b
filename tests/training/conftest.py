import numpy as np
import pytest

from sweat_core.training.corpus import Document
from sweat_core.training.preparation import prepare


@pytest.fixture
def documents():
    """Three groups of random words."""
    rng = np.random.default_rng(0)
    return [
        Document(" ".join(f"w{word}" for word in rng.zipf(1.5, 40) % 60), group)
        for group in ["a", "b", "c"] * 60
    ]


@pytest.fixture
def prepared(documents):
    return prepare(documents)
