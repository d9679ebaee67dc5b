from dataclasses import replace

import numpy as np
import pytest

from sweat_core import charts
from sweat_core.analysis import analyse
from sweat_core.pair import Pair
from sweat_core.refinement import NO_FILTERS
from sweat_core.study import ModelRef, Study
from sweat_core.wordsets import Wordset


@pytest.fixture
def finding(models, expected):
    study = Study(
        models=(ModelRef("New"), ModelRef("Old")),
        topics=(Wordset("trade", tuple(expected["tests"]["trade"]["topic"])),),
        poles=(Wordset("a", tuple(expected["pole_a"])), Wordset("b", tuple(expected["pole_b"]))),
        filters=NO_FILTERS,
    )
    return analyse(Pair(*models), study)[0]


@pytest.mark.parametrize("order", ["given", "contribution"])
def test_bars_stack_each_word_on_its_side_of_zero(finding, expected, order):
    figure = charts.cumulative_bars(finding, order=order)
    right, left, dots = figure.data
    assert dots.x[0] - dots.x[1] == pytest.approx(expected["tests"]["trade"]["score"], abs=1e-4)
    assert figure.layout.xaxis.range[0] == -figure.layout.xaxis.range[1]
    assert min(right.x) > 0 > max(left.x)
    assert len(right.x) + len(left.x) == 2 * len(finding.topic.words)
    for bar in right, left:
        ends = [0, 0]
        for side, length, base, word, text in zip(
            bar.y, bar.x, bar.base, bar.customdata, bar.hovertext, strict=True
        ):
            assert length == finding.statistics.associations[side, word]
            assert base == pytest.approx(ends[side])
            assert f"<b>{finding.topic.words[word]}</b>" in text
            ends[side] += length


@pytest.mark.parametrize("order", ["given", "contribution"])
def test_boxes_show_each_cosine_and_their_mean(finding, models, order):
    figure = charts.word_boxes(finding, order=order)
    words = figure.layout.yaxis.ticktext
    for model, panel in zip(models, ("x", "x2"), strict=True):
        _, dots_a, belts_a, _, dots_b, belts_b, *arrows = figure.select_traces({"xaxis": panel})
        for dots, belts, pole in (
            (dots_a, belts_a, finding.pole_a),
            (dots_b, belts_b, finding.pole_b),
        ):
            cosines = model.unit(words) @ model.unit(pole.words).T
            named = [
                cosines[round(y), pole.words.index(w)]
                for y, w in zip(dots.y, dots.text, strict=True)
            ]
            assert dots.x == pytest.approx(named, abs=1e-6)
            assert belts.x == pytest.approx(cosines.mean(axis=1))
        for arrow, colour, a_is_nearer in zip(
            arrows, charts.POLE_COLOURS, (True, False), strict=True
        ):
            assert arrow.line.color == colour
            for row, start, end in zip(arrow.y[::3], arrow.x[::3], arrow.x[1::3], strict=True):
                assert (start, end) == (belts_a.x[row], belts_b.x[row])
                assert (start > end) == a_is_nearer


def test_rows_can_be_sorted_by_contribution(finding):
    words = charts.word_boxes(finding, order="contribution").layout.yaxis.ticktext
    first, second = finding.statistics.associations[:, list(map(finding.topic.words.index, words))]
    assert (np.diff(first - second) <= 0).all()


def test_names_stay_text(finding):
    named = replace(finding, study=finding.study.with_name(0, "</s> & 1984"))
    assert charts.cumulative_bars(named).layout.yaxis.ticktext[0] == "&lt;/s&gt; &amp; 1984"
