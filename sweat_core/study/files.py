"""Write and read a study as a JSON file or as a link. docs/formats.md has the layout.

The file has the fields of `Study` and of the dataclasses in it. A new field needs no code here,
but it needs a default, which is what all earlier studies get.
"""

import base64
import hashlib
import json
import zlib
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from sweat_core.bundled.demo_pairs import demo_of
from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.corpus.variables import ColumnType, Form
from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.stored_json import plain, typed, version_of
from sweat_core.study.value import Study
from sweat_core.words.wordsets import Lexicon

FORMAT, VERSION = "sweat-study", 3
MAX_STUDY_BYTES, MAX_LINK = 20_000_000, 6000
_REQUIRED = "lexicon", "filters", "align", "alpha", "alternative", "seed"  # despite their defaults


def write_study(study: Study) -> bytes:
    return json.dumps(_as_json(study), indent=1, ensure_ascii=False).encode() + b"\n"


def read_study(file: File) -> Study:
    if file.size > MAX_STUDY_BYTES:
        raise SweatError(f"“{file.name}” is too large to be a study. Choose a saved .json study.")
    with file.open() as stream:
        return _parse(stream.read(), f"“{file.name}”")


def to_link(study: Study) -> str:
    """Return what follows ``?study=`` in an address."""
    if study.texts or not all(demo_of(model.source) for model in study.models):
        what = "texts" if study.texts else "models of your own"
        raise SweatError(f"A link cannot carry {what}. Send the project as a zip.")
    compact = json.dumps(_as_json(study), separators=(",", ":"), ensure_ascii=False)
    text = base64.urlsafe_b64encode(zlib.compress(compact.encode(), 9)).decode().rstrip("=")
    if len(text) > MAX_LINK:
        raise SweatError("This study has too many words for a link. Share its file instead.")
    return text


def from_link(text: str) -> Study:
    try:
        content = zlib.decompress(base64.urlsafe_b64decode(text[:MAX_LINK] + "=="))
    except (ValueError, zlib.error):
        raise SweatError("This link is cut short or damaged. Ask for it again, whole.") from None
    return _parse(content, "This link")


def _as_json(study: Study) -> dict[str, Any]:
    if (lexicon := study.lexicon) and lexicon.key:
        named = {"key": lexicon.key, "checksum": _checksum(lexicon)}
        data = plain(replace(study, lexicon=None)) | {"lexicon": named}
    else:
        data = plain(study)
    if study.texts:
        data["texts"]["reading"] = json.loads(study.texts.reading or "null")
    return {"format": FORMAT, "version": VERSION} | data


def _parse(content: bytes, subject: str) -> Study:
    try:
        data = json.loads(content, parse_float=_number)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise SweatError(f"{subject} is not a SWEAT study. Choose a file that SWEAT saved.")
        version = version_of(data, VERSION, subject)
        json.dumps(data, ensure_ascii=False).encode()  # no page could show half a surrogate pair
        study = _study(data)
        if study.texts and not all(model.checksum for model in study.models):
            study = replace(study, models=())  # untrained texts used to list their groups' names
        study = _from_version_1(study) if version < 2 else study
        return _from_version_2(study, data) if version < 3 else study
    except SweatError:
        raise
    except UnicodeDecodeError:
        raise SweatError(
            f"{subject} is not UTF-8 text. Choose a .json study, or save this one as UTF-8."
        ) from None
    except (ValueError, RecursionError) as error:
        raise SweatError(
            f"{subject} cannot be read as a study ({error}). Mend it, or choose another."
        ) from None


def _number(written: str) -> float:
    """Read 3.0 as 3, since some programs write every number with a point."""
    return int(number) if (number := float(written)).is_integer() else number


def _study(data: dict[str, Any]) -> Study:
    match data.get("texts"):
        case {"reading": reading}:
            data["texts"]["reading"] = json.dumps(reading) if reading else ""
    match data.get("lexicon"):
        case {"key": str(key)}:
            study = typed(data | {"lexicon": None}, Study)
            _check_spelling(data, plain(study))
            study = replace(study, lexicon=_built_in(key, data["lexicon"].get("checksum")))
        case _:
            _check_spelling(data, plain(study := typed(data, Study)))
    if missing := [key for key in _REQUIRED if key not in data]:
        raise ValueError(f"`{missing[0]}` is missing")
    return study


def _check_spelling(given: object, read: object) -> None:
    """Refuse a misspelt field, whose default would silently take the place of its value."""
    match given, read:
        case dict(), dict():
            for key in given.keys() - read.keys():
                if meant := get_close_matches(key.lower(), read.keys() - given.keys(), cutoff=0.75):
                    raise ValueError(f"`{key}` should be `{meant[0]}`")
            for key in given.keys() & read.keys():
                _check_spelling(given[key], read[key])
        case [dict(), *_], [*_]:
            for pair in zip(given, read, strict=True):
                _check_spelling(*pair)


def _built_in(key: str, checksum: object) -> Lexicon:
    if key not in BUILT_IN or _checksum(built_in(key)) != checksum:
        raise SweatError(
            f"The lexicon “{key}” here is not the one that this study was made with. "
            "Install SWEAT again, in its latest version."
        )
    return built_in(key)


def _checksum(lexicon: Lexicon) -> str:
    words = [pole.words for pole in lexicon.poles]
    return hashlib.sha256(json.dumps(words).encode()).hexdigest()[:16]


def _from_version_1(study: Study) -> Study:
    """Upgrade a study of version 1, which always filtered any typed pole words."""
    has_typed = any(pole.words for pole in study.poles)
    return study.with_filters(typed_poles=has_typed or study.filters.topics)


@dataclass(frozen=True)
class _MethodOfVersion2:
    """Hold what version 2 kept for a whole study: the mentions left out, and a date order."""

    left_out: frozenset[int] = frozenset()
    date_order: Form | None = None


def _from_version_2(study: Study, data: dict[str, Any]) -> Study:
    """Upgrade a study of version 2, so that it still asks nothing about its columns' numbers."""
    if not (texts := study.texts):
        return study
    old, method = typed(data["texts"].get("method", {}), _MethodOfVersion2), texts.method
    forms: dict[str, Form | None] = {
        one.column: None for one in texts.grouping.filters if one.between
    }
    forms |= dict.fromkeys(filter(None, [method.trend, *method.controls]), old.date_order)
    types = tuple(ColumnType(name, form=form, asks=False) for name, form in forms.items())
    return replace(
        study,
        topics=tuple(replace(topic, left_out=old.left_out) for topic in study.topics),
        texts=replace(texts, grouping=replace(texts.grouping, types=types)),
    )
