"""List a topic's mentions as rows: to read, or to fit another model to."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

import numpy as np

from sweat_core.corpus.headings import FILE_NAME
from sweat_core.corpus.sentences import sentence_texts
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.kwic import KwicLine, Part, having, kwic
from sweat_core.passages.measuring import measure
from sweat_core.passages.mentions import are_left_out, in_original, locate
from sweat_core.spelling import fold
from sweat_core.stats.regression import Codes

if TYPE_CHECKING:
    import pandas as pd

MentionOrder = Literal["typical", "random", "pole_a", "pole_b", "text"]
_WIDE = 100  # tokens on either side


class MentionList:
    """List all of a measured topic's mentions, those that the user left out included."""

    def __init__(self, finding: PassageFinding) -> None:
        assert finding.measured
        self._finding, self._prepared, measured = (
            finding,
            finding.passages.prepared,
            finding.measured,
        )
        if measured.mentions.left_out:
            located = locate(self._prepared, finding.design, measured.mentions.terms)
            measured = measure(self._prepared, measured.baseline, located)
        self._scorer, self.mentions = measured.scorer, measured.mentions
        self.tones = self.mentions.tones
        self.group_of = finding.design.group_of[self.mentions.documents]
        self.is_left_out = are_left_out(
            self._prepared, self.mentions, finding.topic.wordset.left_out
        )

    def chosen(
        self, group: int, word: str | None = None, search: str = "", order: MentionOrder = "typical"
    ) -> Codes:
        """Choose and order a group's mentions. A typical one has a tone near their mean."""
        mentions, wanted = self.mentions, self.group_of == group
        if word:
            wanted &= mentions.term_of == self._finding.topic.words.index(word)
        if search := search.strip():
            passages = self._scorer.passages(self._prepared, mentions.spans)
            found = having(self._prepared, passages, search)
            for column in map(self._finding.passages.texts.column, source_columns(self._finding)):
                named = [value for value in column.values if _has_words(value, search)]
                found |= column.has(named)[mentions.documents]
            wanted &= found
        rows = np.flatnonzero(wanted)
        if order == "random":  # of all the mentions, so that a search only thins the list out
            turns = np.random.default_rng(self._finding.study.seed).permutation(len(wanted))
            return turns[wanted[turns]]
        tones = self.tones[rows]
        typical = np.abs(tones - tones.sum() / max(len(rows), 1))
        key = {"typical": typical, "pole_a": -tones, "pole_b": tones, "text": rows}[order]
        return rows[np.argsort(key, kind="stable")]

    @property
    def has_marks(self) -> bool:
        """Tell whether the words that carry a tone can be marked."""
        return self._scorer.word_sums() is not None

    def concordance(self, rows: Codes, window: int = 0) -> list[KwicLine]:
        if not (window or self._finding.yardstick.uses_window):
            written = sentence_texts(self._prepared, *self.mentions.spans.only(rows))
            return [
                KwicLine([Part(before)], word, [Part(after)]) for before, word, after in written
            ]
        window = window or self._finding.study.method.window
        return list(kwic(self._prepared, self._scorer, self.mentions, rows, window))

    def surroundings(self, row: int) -> tuple[str, str, str]:
        """Give enough text before and after a mention to tell its sense."""
        [(before, word, after)] = self.concordance(np.array([row]), _WIDE)
        return _joined(before), word, _joined(after)

    def places(self, row: int) -> range:
        """Give a mention's places among the tokens, by which a topic records it as left out."""
        start = int(in_original(self._prepared, self.mentions.places[[row]])[0])
        return range(start, start + self.mentions.stops[row] - self.mentions.places[row])

    def source(self, row: int) -> str:
        document = self.mentions.documents[row]
        return source_of(self._finding, document) or f"document {document + 1:,}"


def source_of(finding: PassageFinding, document: int) -> str:
    """Say who wrote or spoke a document, and when, if the texts tell."""
    columns = map(finding.passages.texts.column, source_columns(finding))
    cells = [column.values[column.codes[document]][:60] for column in columns]
    return " · ".join(filter(None, cells))


def source_columns(finding: PassageFinding) -> list[str]:
    """List the columns that name a document's speaker, file and date."""
    texts, study = finding.passages.texts, finding.study
    cluster = study.texts.grouping.cluster if study.texts else ""
    named = [cluster or texts.likely_cluster, FILE_NAME]
    dated = next((name for name in texts.columns if texts.variable(name).kind == "date"), "")
    return [name for name in dict.fromkeys([*named, dated]) if name in texts.columns]


def mention_table(
    finding: PassageFinding, rows: Codes | None = None, columns: Iterable[str] | None = None
) -> "pd.DataFrame":
    """Tabulate all mentions, or these ``rows`` of a `MentionList`, with their documents' columns.

    ``weight`` is that in the tone's regression: 0 if it is left out, or its group is not tested.
    """
    import pandas as pd  # slow to import

    if not (finding.measured and (fit := finding.uncorrected.fit)):
        return pd.DataFrame()
    listed, design = MentionList(finding), finding.design
    mentions = listed.mentions
    weights = np.zeros(len(mentions))
    weights[np.searchsorted(mentions.places, fit.mentions.places)] = fit.weights
    rows = np.arange(len(mentions)) if rows is None else np.sort(rows)
    documents, shown = mentions.documents[rows], listed.concordance(rows)
    table = {
        "topic": finding.name,
        "word": np.array(finding.topic.words, object)[mentions.term_of[rows]],
        "group": np.array(design.names, object)[listed.group_of[rows]],
        "document": documents + 1,
        "unit": np.unique(design.unit_of, return_inverse=True)[1][documents] + 1,
        "tone": listed.tones[rows],
        "weight": weights[rows],
        "left_out": listed.is_left_out[rows],
        "before": [_joined(one.before) for one in shown],
        "mention": [one.word for one in shown],
        "after": [_joined(one.after) for one in shown],
    }
    for name in finding.passages.texts.columns if columns is None else columns:
        column, heading = finding.passages.texts.column(name), name
        while heading in table:
            heading = f"document_{heading}"
        table[heading] = np.array(column.values, object)[column.codes[documents]]
    return pd.DataFrame(table)


def _has_words(name: str, search: str) -> bool:
    """Tell whether a name has the searched words, whole and in a row.

    >>> _has_words("Ann_Lee.pdf", "ann lee"), _has_words("Joanna", "ann")
    (True, False)
    """
    name, search = (" ".join(re.findall(r"[^\W_]+", fold(one))) for one in (name, search))
    return bool(search) and f" {search} " in f" {name} "


def _joined(parts: list[Part]) -> str:
    return " ".join("".join(part.text for part in parts).split())
