"""Draw a sample to code and read the codes back, for Python and the command line alike."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.coding.codes import FIRST_CODER, NO_CODES, Coder, Codings
from sweat_core.passages.coding.importing import Sheet, entries_from, read_sheet
from sweat_core.passages.coding.sample import Sample, sample_of
from sweat_core.publishing.coding_sheet import coding_sheet
from sweat_core.storing import write_file
from sweat_core.study.value import Study
from sweat_core.wording import counted

Interval = tuple[float, float]


class Alpha(NamedTuple):
    alpha: float
    interval: Interval
    n: int  # mentions that two or more coders coded


class Uncorrected(NamedTuple):
    difference: float | None
    interval: Interval | None
    p_value: float | None
    verdict: str


class CodedResult(NamedTuple):
    n: int
    agreement: float | None
    difference: float | None
    interval: Interval | None
    p_value: float | None
    uncorrected: Uncorrected
    missing: int
    needed: int
    more_for_a_third: int | None
    sizes: tuple[int, ...]
    other_sense: float
    coders: int
    by_model: bool
    reliability: Alpha | None


class Coding(NamedTuple):
    """Hold what the caller asks of a coded sample."""

    codes: Sequence[File] = ()
    model_codes: Sequence[File] = ()
    size: int | None = None
    draw: Path | None = None

    def apply(
        self, passages: Passages, study: Study, codings: Codings = NO_CODES
    ) -> tuple[Codings, list[str]]:
        """Read the sheets' codes, write any new sheet, and return all the codes with notes."""
        sheets, notes = self._sheets(), list[str]()
        if not (sheets or self.draw):
            if self.size is not None:
                raise SweatError("A sample's size needs a sample. Draw one, or give its codes.")
            return codings, notes
        findings = compare(passages, study)  # which waits for no reader

        def samples() -> list[Sample]:
            return [one for finding in findings if (one := sample_of(finding, codings))]

        if not samples():
            raise SweatError("No topic has a mention to code. Choose words that the texts use.")
        if sheets:
            entries, notes = entries_from(sheets, samples(), self.size)
            codings = codings.plus(*entries)
        for sample in samples():
            if self.size is not None and min(self.size, sample.population) != sample.size:
                codings = codings.plus(*sample.with_size(self.size))
        if self.draw:
            # The one coder who goes on needs their codes. A new one must not see any.
            _write(
                self.draw, coding_sheet(samples(), sheets[0].coder if len(sheets) == 1 else None)
            )
            notes.append(_on_sheet(self.draw, samples()))
        return codings, notes

    def _sheets(self) -> list[Sheet]:
        people = (Coder(f"Sheet {at}", "sheet") for at in range(1, len(self.codes) + 1))
        models = (Coder(f"Model {at}", "model") for at in range(1, len(self.model_codes) + 1))
        return [*map(read_sheet, [*self.codes, *self.model_codes], [*people, *models])]


def _write(path: Path, sheet: bytes) -> None:
    """Write a coding sheet, and refuse to replace any file but a sheet without codes."""
    is_free = not os.path.lexists(path)
    with suppress(SweatError):
        is_free = is_free or not any(x.code for x in read_sheet(File.at(path), FIRST_CODER).lines)
    if not is_free:
        raise SweatError(f"“{path}” exists, and may hold codes. Choose another name for the sheet.")
    write_file(path, sheet)


def _on_sheet(path: Path, samples: Sequence[Sample]) -> str:
    (a, b), size = samples[0].poles, sum(len(one.ids) for one in samples)
    return (
        f"“{path.name}” quotes {counted(size, 'passage')} of the texts. {samples[0].instruction}"
        + " Do likewise for the other topics." * bool(samples[1:])
        + f" In the column “code”, write 1 for “{a}”, -1 for “{b}”, 0 for neither, or x if the "
        "mention has another sense."
    )


def sheets_in(name: str, given: Any) -> list[File]:
    """Make a file of each coder's sheet, given as a path or a DataFrame, alone or in a list."""
    import pandas as pd  # slow to import

    def file(number: int, one: Any) -> File:
        if isinstance(one, pd.DataFrame):
            content = one.to_csv(index=any(one.index.names)).encode(errors="replace")
            return File.of(f"{name} {number}", content)
        if isinstance(one, str | os.PathLike):
            return File.at(one)
        raise SweatError(f"Give {name} as paths or DataFrames, not as {type(one).__name__}.")

    listed = given if isinstance(given, list | tuple) else [] if given is None else [given]
    return [file(number, one) for number, one in enumerate(listed, 1)]


def coded_result(
    finding: PassageFinding, outcome: dict[str, Any], by_tone: dict[str, Any]
) -> CodedResult | None:
    """Report a coded sample, from the fields of a result with and without the correction."""
    if not (coded := finding.coded):
        return None
    names, own = ("difference", "interval", "p_value"), outcome if finding.is_corrected else {}
    (difference, interval, p), (tone, tone_interval, tone_p) = (
        map(one.get, names) for one in (own, by_tone)
    )
    return CodedResult(
        coded.n,
        coded.agreement,
        difference,
        interval,
        p,
        Uncorrected(tone, tone_interval, tone_p, by_tone.get("verdict", "not tested")),
        coded.missing,
        coded.needed,
        coded.more_for_a_third,
        coded.sample.sizes,
        coded.other_sense,
        len(coded.coders),
        coded.by_model,
        Alpha(*coded.reliability) if coded.reliability else None,
    )
