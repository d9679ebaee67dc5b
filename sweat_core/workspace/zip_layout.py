"""Define what a project's zip may hold. docs/formats.md has the layout."""

import hashlib
import re
from dataclasses import dataclass
from typing import IO

from sweat_core.bundled.demo_pairs import demo_of
from sweat_core.study.value import ModelRef, Study

FORMAT, VERSION = "sweat-project-zip", 2  # in version 1, no model of the study's could be left out
MAX_ZIP_BYTES, MAX_MEMBERS = 2 * 10**9, 10_000
MAX_GROWTH = 20  # unpacked. Only text is compressed, so our own grow about 3 times at most.
MANIFEST, STUDY = "sweat-project.json", "study.json"
CORPUS, CODES, SCORES = "corpus", "codes.json", "scores.npz"
MODELS, YARDSTICK = ("models/1.npz", "models/2.npz"), "models/yardstick.npz"

# All that a zip may bring. No other name becomes a path.
MEMBER = re.compile(
    r"""study\.json | codes\.json | scores\.npz
    | corpus/(corpus\.json | arrays\.npz | texts\.txt)
    | models/(1 | 2 | yardstick)\.npz
    | models/run-[0-9a-f]{12}/(run\.json | arrays\.npz | texts\.txt
        | replicates-v[0-9]/[0-9]{1,6}-[0-9]{1,6}/(shuffled|resampled)-[0-9]{3}\.npy)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Manifest:
    format: str
    version: int
    name: str
    files: dict[str, str]  # each with its SHA-256


def models_of(study: Study) -> dict[str, ModelRef]:
    """Give the study's models by their names in a zip."""
    named = dict(zip(MODELS, study.models, strict=False))
    if model := study.method.yardstick.model:
        named[YARDSTICK] = model
    return named


def is_own(wanted: ModelRef) -> bool:
    """Tell whether a model is one that the user stored, and not a demo's."""
    return bool(wanted.source) and not demo_of(wanted.source)


def copy_summing(source: IO[bytes], target: IO[bytes]) -> str:
    """Copy a file, and return the checksum of what was copied."""
    digest = hashlib.sha256()
    while chunk := source.read(2**20):
        digest.update(chunk)
        target.write(chunk)
    return digest.hexdigest()
