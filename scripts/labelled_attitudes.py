"""Load people's labels of a text's attitude to a target. They stay out of the repository.

Put the files in one folder, as each loader says. `python -m scripts.labelled_attitudes FOLDER`
prints their sizes. `load` gives a row for each mention: its ``text``, the characters from ``start``
to ``stop`` that name the target, the target's name as ``topic``, and a ``label`` of 1 for
favourable, 0 for neither and -1 for unfavourable.
"""

import json
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pandas as pd

_SIGNS = {"positive": 1, "neutral": 0, "negative": -1}


class Labelled(NamedTuple):
    """Hold one mention of a target, with its label."""

    text: str
    start: int
    stop: int
    topic: str
    label: int


Loader = Callable[[Path], Iterator[Labelled]]


def in_threes(folder: Path, pattern: str) -> Iterator[Labelled]:
    """Read files with three lines a mention, from ``datasets/`` in songyouwei/ABSA-PyTorch.

    ``semeval14/`` has laptop and restaurant reviews (Pontiki et al. 2014), and
    ``acl-14-short-data/`` tweets on famous people and products (Dong et al. 2014).
    """
    for path in sorted(folder.glob(pattern)):
        lines = path.read_text("utf-8").splitlines()
        for text, target, label in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
            text = text.replace("-LRB- ", "(").replace(" -RRB-", ")")
            text = re.sub(r" (?=n't|'[a-z]{1,2}\b|[.,;:!?])", "", text)  # undoes their tokenizer
            start = text.index("$T$")
            text = text.replace("$T$", target)
            yield Labelled(text, start, start + len(target), target, int(label))


def mixed_opinions(folder: Path) -> Iterator[Labelled]:
    """Read restaurant sentences that each judge two things differently (Jiang et al. 2019).

    ``MAMS-ATSA/`` has the files of ``data/MAMS-ATSA/raw`` in siat-nlp/MAMS-for-ABSA.
    """
    for path in sorted(folder.glob("MAMS-ATSA/*.xml")):
        for sentence in ElementTree.parse(path).getroot():
            for term in (one.attrib for one in sentence.iter("aspectTerm")):
                span, label = (int(term["from"]), int(term["to"])), _SIGNS[term["polarity"]]
                yield Labelled(sentence.findtext("text", ""), *span, term["term"], label)


def stance(folder: Path) -> Iterator[Labelled]:
    """Read tweets for and against a cause that name it (Mohammad et al. 2016).

    ``stance/`` is ``datasets/stance`` of cardiffnlp/tweeteval. For atheism is against religion.
    """
    for name, topic, sign, pattern in (
        ("abortion", "abortion", 1, "abortions?"),
        ("feminist", "feminism", 1, "feminism|feminists?"),
        ("atheism", "religion", -1, "religions?|religious|god|faith|church|bible|jesus"),
        ("hillary", "Hillary Clinton", 1, "hillary clinton|hillary|clinton|hillaryclinton"),
    ):
        for path in sorted(folder.glob(f"stance/{name}/*_text.txt")):
            labels = path.with_name(path.name.replace("text", "labels")).read_text().split()
            for text, label in zip(path.read_text("utf-8").splitlines(), labels, strict=True):
                plain = text.replace("#SemST", "").strip()
                yield from _named(plain, pattern, topic, sign * (0, -1, 1)[int(label)])


def candidates(folder: Path) -> Iterator[Labelled]:
    """Read tweets for and against Trump, Biden and Sanders that name them (Li et al. 2021).

    ``pstance/raw_test_*.csv`` are the test files of P-Stance, from chuchun8/PStance.
    """
    for path in sorted(folder.glob("pstance/raw_test_*.csv")):
        for text, topic, label in pd.read_csv(path).to_numpy():
            first, last = topic.split()
            pattern = rf"(?:real)?{first} ?{last}|{last}|{first}"
            yield from _named(text, pattern, topic, 1 if label == "FAVOR" else -1)


def political_news(folder: Path, part: str) -> Iterator[Labelled]:
    """Read how sentences of American news portray a person (Hamborg and Donnay 2021).

    ``newsmtsc/newsmtsc-rw/`` and ``-mt/`` have ``dev.jsonl`` and ``test.jsonl`` of
    fhamborg/NewsMTSC. Each sentence of ``mt`` has several targets. Bare pronouns are left out.
    """
    for path in sorted(folder.glob(f"newsmtsc/newsmtsc-{part}/*.jsonl")):
        with path.open(encoding="utf-8") as lines:
            for row in map(json.loads, lines):
                for one in row["targets"]:
                    if not re.fullmatch("(?i)s?he|hi[ms]|hers?|i|me|my|they|you", one["mention"]):
                        text, label = row["sentence_normalized"], int(one["polarity"]) // 2 - 2
                        yield Labelled(text, one["from"], one["to"], one["mention"], label)


def translated(folder: Path, domain: str, language: str = "en") -> Iterator[Labelled]:
    """Read reviews that were labelled in English and then translated (Wu et al. 2025).

    ``m-absa/`` is ``data/`` of swaggy66/M-ABSA. A target with two different labels is left out.
    """
    for path in sorted(folder.glob(f"m-absa/{domain}/{language}/t*.txt")):
        for line in path.read_text("utf-8").splitlines():
            text, _, triples = line.partition("####")
            labels: dict[str, set[str]] = {}
            # Some of the lists have lost a quote, so that they are no Python.
            for target, label in re.findall(
                r"""\[['"]([^\[\]]*)['"], '[^']*', '(\w+)']""", triples
            ):
                labels.setdefault(target, set()).add(label.lower())
            for target, (label, *others) in labels.items():
                if target and (start := text.find(target)) >= 0 and label in _SIGNS and not others:
                    yield Labelled(text, start, start + len(target), target, _SIGNS[label])


def _named(text: str, pattern: str, topic: str, label: int) -> Iterator[Labelled]:
    if found := re.search(rf"(?i)\b(?:{pattern})\b", text):
        yield Labelled(text, *found.span(), topic, label)


# Settings may be chosen on these.
TUNING: dict[str, Loader] = {
    "laptops": partial(in_threes, pattern="semeval14/Laptops*.seg"),
    "mixed opinions": mixed_opinions,
    "famous names": partial(in_threes, pattern="acl-14-short-data/*.raw"),
    "stance": stance,
}
# These are only reported.
HELD_OUT: dict[str, Loader] = {
    "restaurants": partial(in_threes, pattern="semeval14/Restaurants*.seg"),
    "hotels": partial(translated, domain="hotel"),
    "courses": partial(translated, domain="coursera"),
    "political news": partial(political_news, part="rw"),
    "news, several targets": partial(political_news, part="mt"),
    "candidates": candidates,
}
LANGUAGES = "de", "es", "fr", "nl", "pt", "zh"  # of the hotels and courses


def load(name: str, folder: Path, language: str = "en") -> pd.DataFrame:
    """Load one set, with each mention once."""
    loader = (TUNING | HELD_OUT)[name]
    loader = loader if language == "en" else partial(loader, language=language)  # type: ignore[call-arg]
    return pd.DataFrame(loader(folder)).drop_duplicates(["text", "start"], ignore_index=True)


if __name__ == "__main__":
    for name in TUNING | HELD_OUT:
        print(name, load(name, Path(sys.argv[1])).label.value_counts().to_dict())
