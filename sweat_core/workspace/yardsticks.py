"""Open a study's texts under the yardstick that it names."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.encoder.library import fetch_encoder, find_encoder, open_encoder
from sweat_core.encoder.word_vectors import Encoder
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.study.value import Study, YardstickRef
from sweat_core.workspace.folder import Entry, Workspace
from sweat_core.workspace.jobs import Report, Work
from sweat_core.workspace.memory import stored_model
from sweat_core.workspace.sources import open_ref
from sweat_core.yardsticks.interface import Yardstick
from sweat_core.yardsticks.kinds import ready_yardsticks
from sweat_core.yardsticks.vectors import automatic, from_encoder, from_model

_encoded = WeakKeyDictionary[Prepared, Yardstick]()


class Scoring(NamedTuple):
    """Describe costly work that a yardstick has still to do.

    What it has done is cached as it goes.
    """

    doing: str
    about: object  # equal for the same work, however much of it is done
    work: Work
    meanwhile: Sequence[PassageFinding] = ()  # as far as they can be had without it


def scoring_key(project_id: str) -> str:
    return f"scoring {project_id}"


def open_yardstick(
    wanted: YardstickRef, prepared: Prepared, workspace: Workspace, report: Report | None = None
) -> Yardstick:
    """Open a yardstick without any download. An encoder is slow until its `encoding` is done."""
    kind = automatic(prepared) if wanted.kind == "auto" else wanted.kind
    if ready := ready_yardsticks().get(kind):
        return ready
    if wanted.model:
        return _from_model(prepared, open_ref(wanted.model, workspace), wanted.name)
    if scoring := encoding(wanted, prepared):
        scoring.work(report or (lambda _: None))
    return _encoded[prepared]


def encoding(wanted: YardstickRef, prepared: Prepared) -> Scoring | None:
    """Give the work of finding each word's vector, if the yardstick is an encoder that has it."""
    known = _encoded.get(prepared)
    if wanted.kind != "general" or (known and wanted.checksum in ("", known.checksum)):
        return None
    encoder = _encoder(wanted)

    def work(report: Report) -> None:
        _encoded[prepared] = from_encoder(prepared, encoder, report)

    return Scoring("Giving each word its vector", (id(prepared), encoder.checksum), work)


def with_yardstick(study: Study, yardstick: Yardstick) -> Study:
    """Make the study name exactly the yardstick that it is tested by."""
    named = replace(
        study.method.yardstick,
        kind=yardstick.kind,
        name=yardstick.name,
        checksum=yardstick.checksum,
    )
    return study.with_method(yardstick=named)


def get_encoder(folder: str | None, report: Report | None) -> YardstickRef:
    """Get the encoder in this folder or, without a folder, the general one from the hub."""
    encoder = open_encoder(folder) if folder else fetch_encoder(report)
    return YardstickRef("general", encoder.name, checksum=encoder.checksum)


def model_yardstick(entry: Entry) -> YardstickRef:
    return YardstickRef("model", entry.name, entry.source, stored_model(entry.path).checksum)


_from_model = cached_while_alive(maxsize=1)(from_model)


def _encoder(wanted: YardstickRef) -> Encoder:
    if encoder := find_encoder(wanted.checksum or None):
        return encoder
    raise SweatError(
        f"The study's yardstick is the encoder “{wanted.name or 'general'}”, and this computer "
        "does not have that one. Download it, open its folder, or choose another yardstick."
    )
