import pytest

from sweat_core.corpus import summary
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.preparation import prepare
from sweat_core.corpus.sampling import Sample


def warned(first, second, *, repeats=20):
    texts = {"a": first, "b": second}
    documents = [
        Document(text + f" {group}{n}" * any(map(str.isalnum, text)), group)
        for n in range(repeats)
        for group, text in texts.items()
    ]
    return " ".join(summary.summarize(Sample(prepare(documents)), 5).warnings)


@pytest.fixture(autouse=True)
def _nothing_is_small(monkeypatch):
    monkeypatch.setattr(summary, "SMALL", 10)
    monkeypatch.setattr(summary, "TINY", 1)


def test_sizes_and_preview():
    documents = [("X y, x z", "a", "ann"), ("y", "a", "ann"), ("x x w w y", "b")]
    found = summary.summarize(Sample(prepare(Document(*one) for one in documents)), 2)
    assert found.groups == (
        ("a", 2, 1, 5, 2, ("x", "y", "x", "z", "y")),
        ("b", 1, 1, 5, 2, ("x", "x", "w", "w", "y")),
    )
    assert found.shared == 1


@pytest.mark.parametrize(
    "text",
    [
        "the same words",
        "我们 今天 去 北京 的 大学",
        "오늘 날씨가 정말 좋습니다",
        "Bundesverfassungsgericht",
    ],
)
def test_sound_corpora_get_no_warning(text):
    assert warned(text, text) == ""


@pytest.mark.parametrize(
    "text",
    [
        "我们今天去北京的大学，明天回家。",
        "今日はとても良い天気ですね。",
        "วันนี้อากาศดีมากและเราจะไปทะเล",
    ],
)
def test_text_without_spaces_needs_no_warning(text):
    assert warned(text, text) == ""


def test_each_other_warning():
    assert "“b” has 6.0 times the words of “a”" in warned("x y", "x y " * 8 + "x")
    assert "share only 0 words" in warned("the cat", "il gatto")
    assert "20 documents had only punctuation" in warned("x y", "?!")
    few = warned("x y", "y x", repeats=2)
    assert "Small: under 10 words in “a”, “b”" in few
    assert "Fewer than 10 independent sources" in few
