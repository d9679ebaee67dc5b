from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

from sweat_core.corpus.grouping import RowFilter
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.reporting.mention_rows import MentionList
from sweat_core.passages.reporting.prose import allowed_for
from sweat_core.yardsticks.words import POLES
from tests.opinions import findings_on, opinions, study_on, texts_of


def test_a_date_is_allowed_for_to_the_day():
    rows = [
        row | {"date": str(date(2021, 1, 1) + timedelta(day)), "day": str(day)}
        for group, days in (("north", range(70)), ("south", range(30, 100)))
        for day in days
        for row in opinions([(group, day / 100)], 1, seed=day + 100 * (group == "north"))
    ]
    plain, by_date, by_day = (
        findings_on(rows, controls=controls)[0].statistics for controls in ((), ("date",), ("day",))
    )
    assert by_date.score == pytest.approx(by_day.score)
    assert by_date.p_value == pytest.approx(by_day.p_value)
    assert plain.p_value < 0.01 < by_date.p_value


def test_what_a_control_changed_is_judged_on_the_same_documents():
    agreeing = opinions([("north", 0.5), ("south", 0.5)], seed=1)
    aged = [row | {"age": str(20 + n % 30)} for n, row in enumerate(agreeing)]
    [finding, _] = findings_on(aged + opinions(), controls=("age",))
    assert "none is detected either way" in allowed_for(finding)
    assert len(finding.without_covariates.measured.mentions) == len(finding.measured.mentions)


@pytest.mark.parametrize("cluster", ["", "speaker"])
def test_stock_answers_make_no_gap_between_unequal_groups(cluster):
    """Both groups have the same mix of answers, and one has nine times as many."""
    stock = [f"tax is {word} {how}" for word in ("good", "fine") for how in ("now", "too", "still")]
    rows = []
    for group, times in ("few", 1), ("many", 9):
        own = [f"tax is bad {group}{n}" for n in range(6 * times)]
        rows += [{"text": text, "group": group} for text in stock * 2 * times + own]
    rows = [row | {"speaker": str(n)} for n, row in enumerate(rows)]
    rows = [row | {"text": f"{row['text']} {'so ' * 25}{row['text'][4:]}"} for row in rows]
    [finding] = findings_on(rows, topics=[["tax"]], cluster=cluster)
    assert finding.statistics.score == pytest.approx(0, abs=0.02)
    assert finding.statistics.gap.general.value == pytest.approx(0, abs=0.02)


def test_a_mention_stays_out_whichever_copy_counts():
    rows = [row | {"wave": wave} for wave in "ab" for row in opinions()]
    texts = texts_of(rows)
    passages, study = Passages(texts, POLES), study_on(texts)

    def in_wave(wave, left_out=()):
        grouping = replace(study.texts.grouping, filters=(RowFilter("wave", (wave,)),))
        chosen = study.with_texts(replace(study.texts, grouping=grouping))
        topic = replace(chosen.topics[0], left_out=frozenset(left_out))
        return compare(passages, chosen.with_topic(0, topic))[0]

    for chosen_in, tested_in in "ab", "ba":
        finding = in_wave(tested_in, MentionList(in_wave(chosen_in)).places(3))
        assert finding.measured.mentions.left_out == 1
        assert np.flatnonzero(MentionList(finding).is_left_out).tolist() == [3]
