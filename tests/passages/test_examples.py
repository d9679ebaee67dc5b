"""What Results shows of the texts, and what a downloaded chart says of itself."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from plotly.graph_objects import Figure

from sweat_core.passages.reporting.examples import SHOWN, examples
from sweat_core.passages.reporting.mention_rows import MentionList
from sweat_core.reporting.charts import footnote
from sweat_core.reporting.style import add_footnote
from sweat_core.words.wordsets import Wordset
from tests.opinions import findings_on


@pytest.fixture(scope="module")
def finding():
    return findings_on()[0]


def test_the_sentences_do_not_depend_on_the_tones(finding):
    swapped = replace(finding.study, poles=finding.study.poles[::-1])
    [turned, *_] = finding.retest(swapped)
    assert turned.size * finding.size < 0
    assert examples(turned, 0) == examples(finding, 0) != examples(finding, 0, draw=1)


def test_every_mention_of_the_group_is_as_likely_to_be_shown():
    sentences = [f"Number {n} of the tax is {'good' if n % 3 else 'bad'}." for n in range(12)]
    rows = [{"text": text, "group": "ab"[n % 2]} for n, text in enumerate(sentences)]
    [small] = findings_on(rows, topics=[("tax",)])
    shown = Counter(one.sentence.text for draw in range(200) for one in examples(small, 1, draw))
    assert set(shown) == set(sentences[1::2])
    assert list(shown.values()) == pytest.approx([200 * SHOWN / 6] * 6, abs=25)


def test_the_random_order_has_each_mention_once_and_ignores_tone_and_place(finding):
    listed = MentionList(finding)
    rows = listed.chosen(0, order="random")
    assert sorted(rows) == list(listed.chosen(0, order="text"))
    for key in rows, listed.tones[rows]:
        assert abs(np.corrcoef(np.arange(len(rows)), key)[0, 1]) < 0.35


def test_a_downloaded_chart_names_its_topic_and_controls(finding):
    study = replace(finding.study, topics=(Wordset("<b>Taxes", ("tax",)),))
    [controlled] = finding.retest(study.with_method(controls=("genre",)))
    add_footnote(bars := controlled.bars(), footnote(controlled))
    drawn = Figure(bars)
    assert drawn.layout.title.text == "Topic: &lt;b&gt;Taxes. Allowing for “genre”."
