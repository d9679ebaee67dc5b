"""Open the reader on a workspace's scores, and have its model read what findings still lack."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from sweat_core.corpus.texts import Texts
from sweat_core.encoder.entailment import EntailmentModel
from sweat_core.encoder.library import readers
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.over_time import timeline
from sweat_core.study.value import YardstickRef
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.jobs import Report, in_turn
from sweat_core.workspace.yardsticks import Scoring
from sweat_core.yardsticks.reader import Pair, Reader
from sweat_core.yardsticks.score_cache import ScoreCache

_STEP = 16  # pairs: a second or two, after which they are stored and another user has a turn


class NoReaderError(SweatError):
    """There are sentences to read, and the model that the study names is not on this computer."""

    def __init__(self, name: str, meanwhile: Sequence[PassageFinding]) -> None:
        super().__init__(
            "Some sentences have not been read yet, and this computer does not have the study's "
            f"reader, “{name}”. Download it, open its folder, or choose another yardstick."
        )
        self.meanwhile = meanwhile


def get_reader(language: str, folder: str | None, report: Report | None) -> YardstickRef:
    """Open the reader in this folder or, without one, download the best for the language."""
    model = readers(language).open(folder) if folder else readers(language).fetch(report)
    return YardstickRef("reader", model.name, checksum=model.checksum)


def holds_reader(folder: Path) -> bool:
    """Tell a folder with an entailment model from one with an encoder, or with neither."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        return bool(json.loads((folder / "config.json").read_bytes())["model_type"] == "deberta-v2")
    return False


def reader_at_hand(language: str) -> YardstickRef | None:
    """Name the model that needs no download, if there is one that opens."""
    with suppress(SweatError):
        if model := readers(language).find():
            return YardstickRef("reader", model.name, checksum=model.checksum)
    return None


def open_reader(wanted: YardstickRef, texts: Texts, workspace: Workspace) -> Reader:
    """Open the reader on its stored scores. Only unread sentences need its model."""
    if not wanted.checksum:  # a study that was written by hand
        wanted = reader_at_hand(texts.prepared.language) or wanted
    return _reader(wanted.name, wanted.checksum, workspace.scores_file(texts.checksum))


@lru_cache(maxsize=256)  # results are cached by the very yardstick
def _reader(name: str, checksum: str, scores: Path) -> Reader:
    return Reader(name, checksum, cache=ScoreCache(scores))


def reading(findings: Sequence[PassageFinding], workspace: Workspace) -> Scoring | None:
    """Return the work of reading what these findings and their trends still lack, if anything."""
    pairs = list(dict.fromkeys(pair for finding in findings for pair in _unread(finding)))
    study, passages = findings[0].study, findings[0].passages
    if not (pairs and isinstance(reader := passages.yardstick, Reader)):
        return None
    model = _model(findings)

    def step(some: list[Pair]) -> None:
        if unread := reader.unread(some):  # another project may have read them meanwhile
            reader.store(unread, model.support(unread))

    def work(report: Report) -> None:
        for start in range(0, len(pairs), _STEP):
            report(start / len(pairs))
            in_turn(workspace.root, partial(step, pairs[start : start + _STEP]))

    sentences = len({sentence for sentence, _ in pairs})
    doing = f"Reading {sentences:,} sentence{'s' * (sentences != 1)}"
    return Scoring(doing, study, work, findings)


def read_typed(finding: PassageFinding, text: str, workspace: Workspace) -> tuple[float, float]:
    """Give how far a sentence supports each of a topic's statements. Nothing is stored."""
    assert finding.statements
    pairs = [(text, statement) for statement in finding.statements.on_topic]
    first, second = in_turn(workspace.root, partial(_model([finding]).support, pairs)).tolist()
    return first, second


def _model(findings: Sequence[PassageFinding]) -> EntailmentModel:
    passages = findings[0].passages
    if not (model := readers(passages.prepared.language).find(passages.yardstick.checksum)):
        raise NoReaderError(passages.yardstick.name, findings)
    return model


def _unread(finding: PassageFinding) -> Iterator[Pair]:
    """Yield the pairs that a finding lacks, and those of its trend's own sample."""
    yield from finding.unread
    if finding.study.method.trend and finding.yardstick.is_costly:
        with suppress(SweatError):  # whoever shows the trend says why there is none
            yield from timeline(finding).finding.unread
