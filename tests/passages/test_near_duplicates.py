import numpy as np
import pytest

from sweat_core.passages.near_duplicates import are_near_duplicates
from tests.opinions import findings_on, opinions


def reposts(row, count):
    return [row | {"text": f"{row['text']} via{n}", "speaker": f"fan {n}"} for n in range(count)]


def codes(rows, **options):
    return [doubt.code for doubt in findings_on(rows, **options)[0].doubts]


@pytest.mark.parametrize("seed", range(3))
def test_near_duplicates_are_those_that_brute_force_finds(seed):
    rng = np.random.default_rng(seed)
    texts = [rng.choice(["tax", "good", "bad"], rng.integers(4, 16)) for _ in range(150)]
    rows = [{"text": " ".join(text), "group": "ab"[n % 2]} for n, text in enumerate(texts)]
    [finding] = findings_on(rows, topics=[["tax"]], poles=(["good"], ["bad"]))
    prepared, mentions = finding.passages.prepared, finding.measured.mentions

    seen, expected = {}, []
    for place, document in zip(mentions.places, mentions.documents, strict=True):
        text, at = list(texts[document]), place - prepared.ends[document]
        runs = enumerate([text[max(min(at, len(text) - 7), 0) :][:7], text[max(at - 6, 0) :][:7]])
        keys = [(side, document % 2, *run) for side, run in runs]
        expected.append({seen.setdefault(key, document) for key in keys} - {document} != set())
    assert 10 < sum(expected) < len(expected)
    assert are_near_duplicates(prepared, finding.design, mentions).tolist() == expected


def test_a_gap_that_edited_reposts_make_is_inconclusive():
    alike = opinions([("north", 0.5), ("south", 0.5)])
    [praise] = opinions([("north", 1)], documents=1, seed=5)
    rows = alike + reposts(praise, 80)
    assert findings_on(rows)[0].statistics.p_value < 0.01
    assert codes(rows) == ["copied_passages"]


def test_a_gap_that_holds_without_the_reposts_stands():
    rows = opinions()
    assert codes(rows + reposts(rows[0], 80)) == []
