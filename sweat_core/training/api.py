"""Training as one plain function, for notebooks."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import fields, replace
from typing import Any

from sweat_core.embedding import Embedding
from sweat_core.errors import SweatError
from sweat_core.formats.wording import some
from sweat_core.training import compass
from sweat_core.training.corpus import Document
from sweat_core.training.preparation import prepare


def train(corpora: Mapping[str, Iterable[str]], **settings: Any) -> dict[str, Embedding]:
    """Train a compass-aligned model for each corpus, given as its name and its documents.

    The paper's settings apply unless given: ``dimensions=100, window=5, compass_epochs=5,
    slice_epochs=5, negatives=10, min_count=5, learning_rate=0.025, subsampling=0.001, seed=0``.
    Each model's ``notes`` warn of small, unbalanced or unsegmented corpora.
    """
    known = [field.name for field in fields(compass.TrainingSettings)]
    if unknown := sorted(settings.keys() - known):
        raise SweatError(f"There is no setting {some(unknown)}. Choose among {', '.join(known)}.")
    chosen = compass.TrainingSettings(**settings)
    prepared = prepare(_documents(corpora))
    if empty := [name for name in map(str, corpora) if name not in prepared.documents]:
        raise SweatError(f"There is no text in {some(empty)}. Add some, or leave it out.")
    notes = prepared.summary(chosen.min_count).warnings
    models = compass.train(prepared.corpus, chosen).models
    return {name: replace(model, notes=notes) for name, model in models.items()}


def _documents(corpora: Mapping[str, Iterable[str]]) -> Iterator[Document]:
    for name, texts in corpora.items():
        if isinstance(texts, str):
            raise SweatError(f"Give “{name}” as a list of documents, not as one string.")
        for number, text in enumerate(texts, 1):
            if not isinstance(text, str):
                raise SweatError(
                    f"Document {number:,} of “{name}” is a {type(text).__name__}, not a string. "
                    "Give each as one string, and leave out missing values."
                )
            if text.strip():
                yield Document(text, str(name))
