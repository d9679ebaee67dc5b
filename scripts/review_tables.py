"""Write the film reviews as the table that a researcher would bring, for the benchmarks."""

import csv
import random
from pathlib import Path

from scripts.build_demos import film_reviews
from sweat_core.api.frames import grouping_by, open_study
from sweat_core.bundled.demo_pairs import demos
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.texts import gather
from sweat_core.passages.basis import Passages
from sweat_core.study.value import Study

TOPIC = demos()["films"].topics[0]


def write_reviews(folder: Path, count: int, times: int = 1) -> Path:
    """Write ``count`` reviews, ``times`` over, as a CSV file.

    Copies would count once, so in further rounds a review ends as another does.
    """
    reviews, path = list(film_reviews()), folder / f"reviews-{count * times}.csv"
    chosen = random.Random(0).sample(reviews, count)
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["text", "group"])
        for group in sorted({one.group for one in chosen}, reverse=True):
            halves = [_halves(one.text) for one in chosen if one.group == group]
            for shift in range(times):
                ends = halves[shift:] + halves[:shift]
                writer.writerows(
                    (a + b, group) for (a, _), (_, b) in zip(halves, ends, strict=True)
                )
    return path


def _halves(text: str) -> tuple[str, str]:
    middle = text.find(" ", len(text) // 2)
    return text[:middle], text[middle:]


def opened(path: Path) -> tuple[Passages, Study]:
    with path.open(encoding="utf-8", newline="") as stream:
        rows = csv.DictReader(stream)
        texts = gather(Document(row.pop("text"), "", cells=row) for row in rows)
    return open_study(texts, grouping_by(texts, "group", None, None), [TOPIC], None)
