"""Record what a trained model remembers of its texts, for the doubts and the methods paragraph."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from sweat_core.models.embedding import Embedding
from sweat_core.stored_json import typed

TINY = 25_000  # tokens in a corpus; with fewer, hardly a pole or topic word has a usable vector
UNBALANCED = 2  # times the other corpus's size
SAME_TEXTS, MANY_REPEATS = 0.5, 0.1  # shares of a corpus's tokens


@dataclass(frozen=True, kw_only=True)
class TextsRecord:
    """Hold the sizes of one group's texts as they were trained, for the model's provenance."""

    documents: int
    tokens: int
    clusters: int  # as many as documents, unless some share an author or the like
    clustered_by: str = ""  # the column that gave those
    repeats: int = 0  # documents that repeat another, and were trained all the same
    repeated_tokens: int = 0
    repeats_dropped: int = 0
    sampled_out: int = 0  # documents left out to match the smallest group
    groups: list[str] = field(default_factory=list)  # all that were trained together
    reading_notes: list[str] = field(default_factory=list)  # on all groups' files
    selection_notes: list[str] = field(default_factory=list)  # on the rows that were to count
    definition: str = ""  # the column and values that made the group
    recipe: str = ""  # stands for the stored corpus, its grouping and the settings
    # By the checksum of another group's model, the tokens in texts that both groups hold.
    shared_tokens: dict[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, model: Embedding) -> Self | None:
        return cls.read(model.provenance)

    @classmethod
    def read(cls, provenance: Mapping[str, Any]) -> Self | None:
        """Read the record. Give None if there is none, or if it was edited into nonsense."""
        try:
            return typed(provenance.get("texts"), cls)
        except ValueError:
            return None

    def kept_in(self, model: Embedding) -> Embedding:
        known = {"documents": self.documents, "texts": asdict(self)}
        return replace(model, provenance={**model.provenance, **known})


def tokens_of(model: Embedding) -> int | None:
    """Return the number of tokens that a model was trained on, if that is known.

    Without a record, its counts stand in. They lack the rarest words, so they fall a bit short.
    """
    known = TextsRecord.of(model) or model.counts
    return known.tokens if known else None
