"""What is said of a test by passages must fit its numbers."""

from dataclasses import replace

import numpy as np
import pytest
from plotly.graph_objects import Figure

from sweat_core.paper.analysis import PaperFinding
from sweat_core.passages.analysis import compare
from sweat_core.passages.general import Gap
from sweat_core.passages.over_time import timeline
from sweat_core.passages.reporting.mention_rows import MentionList, mention_table
from sweat_core.passages.reporting.prose import allowed_for, disagreement
from sweat_core.passages.reporting.trend_prose import trend_verdict
from sweat_core.publishing.accounts import account_of
from sweat_core.publishing.latex import to_latex
from sweat_core.stats.regression import Estimate
from sweat_core.stats.score import measure
from tests.opinions import BAD, GOOD, ROADS, TAXES, changing, findings_on, opinions
from tests.warned import warned


def with_numbers(tones, general=0.0, error=0.05):
    finding, difference = findings_on()[0], tones[0] - tones[1]
    gap = Gap(
        *(Estimate(value, 0.05, 100) for value in (difference, general, difference - general))
    )
    both = tuple(Estimate(tone, error, 100) for tone in tones)
    return replace(finding, statistics=replace(finding.statistics, tones=both, gap=gap))


@pytest.mark.parametrize(
    ("finding", "said", "in_table"),
    [
        (((0.5, -0.5),), "lean “good” in north and “bad” in south", "north ~ good, south ~ bad"),
        (
            ((0.05, -0.5),),
            "lean “bad” in south, and not clearly either way in north",
            "north ~ neither, south ~ bad",
        ),
        (
            ((-0.3, -0.9),),
            "lean “bad” in both, but more so in south",
            "both ~ bad, more so in south",
        ),
        (((-0.2, 0.2), 0, 0.5), "nearer “good” in south than in north", "nearer good in south"),
        (((0.5, -0.5), 0.2), "are polarized on “tax”", "north ~ good, south ~ bad"),
        (((0.5, -0.5), 0.95), "around “tax”, and about as much elsewhere", "general difference"),
        (((0.5, -0.5), 0.88), "only weak evidence of more on this topic", "general difference"),
        (((0.5, -0.5), 1.5), "around “tax”, and even more so elsewhere", "general difference"),
        (((0.07, -0.07), 0.06), "but not clearly more than elsewhere", "general difference"),
        (((0.01, 0), -1), "In the rest of the texts the gap is -1.00", "no difference detected"),
        (
            ((0.06, -0.06),),
            "Only weak evidence that north and south differ on “tax”.",
            "no difference detected, only weak evidence of one",
        ),
    ],
)
def test_the_sentence_and_the_table_follow_the_intervals(finding, said, in_table):
    finding = with_numbers(*finding)
    assert said in ". ".join((finding.headline, finding.explanation))
    assert finding.row()["Associations"] == in_table


def codes(finding):
    return [doubt.code for doubt in finding.doubts]


def test_doubts_make_it_inconclusive():
    assert codes(findings_on()[0]) == []
    thin = findings_on(poles=(GOOD[:2], BAD))[0]
    assert (codes(thin), thin.verdict) == (["few_pole_words"], "inconclusive")
    north = opinions([("north", 0.5)])
    copied = north + [row | {"group": "south"} for row in north] + opinions([("south", 0.5)], 6, 1)
    assert codes(findings_on(copied)[0]) == ["same_texts"]
    far = [row | {"text": f"{row['text']} {'so ' * 13}tolls"} for row in opinions()]
    far[0]["text"] += " good"
    assert codes(findings_on(far, topics=[["tolls"]])[0]) == ["few_toned_passages"]


def test_a_control_says_what_it_changed():
    rows = [
        row | {"genre": "praise"} for row in opinions([("north", 0.95), ("south", 0.95)], 40)[:50]
    ]
    rows += [
        row | {"genre": "blame"} for row in opinions([("north", 0.05), ("south", 0.05)], 40, 1)[30:]
    ]
    plain, allowed = (findings_on(rows, controls=one)[0] for one in ((), ("genre",)))
    assert allowed_for(allowed) == (
        f"Allowing for “genre” takes the difference from {plain.statistics.score:.2f} to "
        f"{allowed.statistics.score:z.2f}: it is no longer detected."
    )


@pytest.mark.parametrize(
    ("topic", "shift", "said"),
    [
        (0, 1, ""),
        (0, -1, "points the other way"),
        (0, 0, "detects no difference"),
        (1, 1, "does find"),
    ],
)
def test_a_disagreement_with_the_papers_test_is_one_sentence(topic, shift, said, monkeypatch):
    finding, noise = findings_on()[topic], np.linspace(-0.1, 0.1, 8)
    paper = PaperFinding(
        finding.study, *finding.sets, None, statistics=measure(noise + shift, noise - shift)
    )
    monkeypatch.setattr("sweat_core.paper.analysis.PaperFinding.doubts", [])
    sentence = disagreement(replace(finding, paper=paper))
    assert said in sentence
    assert bool(said) == bool(sentence)


def test_the_boxes_hold_each_words_mentions():
    finding = findings_on()[0]
    table, figure = mention_table(finding), Figure(finding.boxes())
    for name, (box, _, means) in zip(
        finding.study.names, (figure.data[:3], figure.data[3:]), strict=True
    ):
        tones = table[table["group"] == name].groupby("word")["tone"]
        assert list(means.x) == pytest.approx(list(tones.mean()[list(TAXES)]))
        assert list(box.q3) == pytest.approx(list(tones.quantile(0.75)[list(TAXES)]))
    dots = Figure(finding.bars()).data[-1]
    assert dots.x[0] + dots.error_x.array[0] == pytest.approx(
        finding.statistics.tones[0].interval[1]
    )


def test_mentions_are_shown_as_written_with_the_words_that_carry_the_tone():
    rows = [
        {
            "group": "north",
            "speaker": "Ann",
            "year": "2001",
            "text": "<p>What an AWFUL, Middle-Class deal!</p>",
        },
        *opinions(),
    ]
    listed = MentionList(findings_on(rows, cluster="speaker")[0])
    for search in "ann", "dea*", "an awful":
        [row] = chosen = listed.chosen(0, search=search)
    [(before, word, after)] = listed.concordance(chosen)
    assert ("".join(p.text for p in before), word, "".join(p.text for p in after).strip()) == (
        "What an AWFUL, ",
        "Middle-Class",
        "deal!",
    )
    assert [part for part in before + after if part.pole is not None] == [("AWFUL", 1)]
    assert listed.source(row) == "Ann · 2001"

    typical = listed.tones[listed.chosen(1, "tax")]
    assert (np.diff(abs(typical - typical.mean())) >= -1e-12).all()
    assert (np.diff(listed.tones[listed.chosen(1, order="pole_a")]) <= 0).all()


def test_a_gap_that_only_inferred_words_make_is_flagged():
    rows = opinions([("north", 0.5), ("south", 0.5)], 60)
    rows += [{"group": "north", "text": f"{n} sunny {' '.join(GOOD)}"} for n in range(40)]
    rows += [{"group": "south", "text": f"{n} rainy {' '.join(BAD)}"} for n in range(40)]
    for number, row in enumerate(rows[:120]):
        weather = "sunny" if row["group"] == "north" else "rainy"
        row["text"] += f" {'so ' * 25}{GOOD[0] if number % 2 else BAD[0]} {f'{weather} ' * 5}tolls"
    tolls = findings_on(rows, own=True, topics=[["tolls"]])[0]
    assert tolls.statistics.p_value < 0.01
    assert "unbacked" in [one.code for one in tolls.warnings]
    assert findings_on(own=True, cluster="speaker")[0].warnings == []


def test_a_pair_that_differs_only_when_taken_alone_says_so_in_its_verdict_and_its_table():
    rows = opinions([("a", 0.7), ("b", 0.4), ("c", 0.55), ("d", 0.55)])
    [finding] = findings_on(rows, topics=[TAXES + ROADS])  # so that no other text is left
    p, (_, adjusted) = finding.statistics.p_value, finding.fit.pairs[0, 1]
    alone, sure = (
        replace(finding, study=replace(finding.study, alpha=alpha))
        for alpha in ((p + adjusted) / 2, adjusted)
    )
    headline, explanation = (alone.headline, alone.explanation)
    assert headline.startswith("a and b may ")
    assert "6" in (why := warned(alone)["among_pairs"]).split()
    assert why in explanation
    assert b"one of 6 pairs" in to_latex(account_of([alone]))
    assert "among_pairs" not in {one.code for one in alone.notes}
    assert " may " not in sure.headline
    assert "pairs" not in sure.explanation


def test_where_paths_part_the_groups_that_move_are_named():
    rows = changing({"a": (0.5, 0.5), "b": (0.05, 0.95), "c": (0.5, 0.5)}, each=15)
    headline, explanation = trend_verdict(timeline(findings_on(rows, trend="year")[0]))
    assert headline.startswith("The groups take different paths")
    assert explanation.startswith("b moves toward “good”")
    assert explanation.count("moves toward") == 1


def test_a_found_source_with_too_few_values_is_not_met_with_advice_to_add_words():
    rows = [row | {"speaker": row["group"] + row["genre"]} for row in opinions()]
    finding = findings_on(rows, cluster="speaker")[0]
    texts = finding.study.texts
    found = replace(texts, grouping=replace(texts.grouping, finds_cluster=True))
    why = str(compare(finding.passages, finding.study.with_texts(found))[0].untested)
    assert "choose no source" in why
    assert "Add words" not in why
