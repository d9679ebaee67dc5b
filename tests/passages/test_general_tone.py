"""A verdict ties a gap to the topic only if it goes beyond the rest of the texts."""

from dataclasses import replace

import numpy as np
import pytest

from sweat_core.passages import baseline
from sweat_core.passages.all_groups import compare_groups
from sweat_core.passages.analysis import compare
from sweat_core.passages.general import Gap
from sweat_core.passages.over_time import timeline
from sweat_core.passages.overall_test import across_groups
from sweat_core.passages.reporting.general_tone import ALL_ABOUT_IT
from sweat_core.passages.reporting.trend_doubts import trend_conclusion
from sweat_core.passages.reporting.trend_prose import trend_verdict
from sweat_core.stats.regression import Estimate
from sweat_core.wording import p_equals
from tests.opinions import BAD, GOOD, findings_on, moody

APART, EVEN = {"north": 0.75, "south": 0.25}, {"north": 0.5, "south": 0.5}
OPPOSED = {"north": 1, "south": 0}


def verdict_on(rows, **options):
    return findings_on(rows, **options)[0].verdict


@pytest.mark.parametrize("own", [False, True])
def test_a_mood_is_a_general_difference_and_more_than_that_is_the_topics(own):
    moods = [verdict_on(moody(APART, seed=seed), own=own) for seed in range(10)]
    assert moods.count("general difference") >= 9
    assert verdict_on(moody(APART, OPPOSED), own=own) == "polarization"
    assert verdict_on(moody(APART, {"north": 0, "south": 1}), own=own) == "polarization"


def test_the_error_beyond_general_tone_grows_with_the_general_gap():
    units = np.arange(2)
    own, general = (
        Estimate(1, 0.3, 9, (units, np.array([0.3, 0]))),
        Estimate(0.8, 0.4, 9, (units, np.array([0, 0.4]))),
    )
    assert Gap.of(own, general).beyond.standard_error == pytest.approx(
        np.sqrt(0.3**2 + 0.4**2 + 0.1**2)
    )


def test_a_sample_of_a_large_groups_units_gives_its_general_tone_in_any_order(monkeypatch):
    rows = moody(APART, documents=200)
    whole = findings_on(rows)[0].statistics.gap.general
    monkeypatch.setattr(baseline, "GENERAL_UNITS", 50)
    part, mixed = (findings_on(one)[0] for one in (rows, [rows[0], *rows[:0:-1]]))
    assert len(part.measured.baseline.documents) == 100
    assert part.statistics.gap.general.value == pytest.approx(mixed.statistics.gap.general.value)
    low, high = part.statistics.gap.general.interval
    assert low < whole.interval[0] < whole.interval[1] < high


def test_the_topics_own_passages_are_no_part_of_general_tone():
    rests = [f"{'so ' * 12}{(GOOD + BAD)[n % 12]} {f'x{n} ' * 40}" for n in range(36)]
    rows = [
        {"group": group, "text": f"{pole[n % 6]} {'oh ' * (n % 5)}tax {rest}"}
        for group, pole in (("north", GOOD), ("south", BAD))
        for n, rest in enumerate(rests)
    ]
    difference, general, _ = findings_on(rows, topics=[["tax"]])[0].statistics.gap
    assert difference.side == 1
    assert general.value == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("strays", [0, 8])
def test_texts_that_are_all_about_the_topic_are_not_explained_away(strays):
    rows = [
        {
            "group": group,
            "text": f"{n} says {pole[n % 6]} things of {'tax' if n >= strays else 'it'}",
        }
        for group, pole in (("north", GOOD), ("south", BAD))
        for n in range(40)
    ]
    [finding] = findings_on(rows, topics=[["tax"]])
    assert finding.statistics.gap.general is None
    assert finding.verdict == "polarization"
    assert ALL_ABOUT_IT in finding.explanation


def test_a_one_sided_verdict_shows_the_p_that_it_rests_on_and_no_bare_no():
    finding = findings_on(moody({"north": 0.55, "south": 0.45}, APART))[0]
    beyond = finding.statistics.gap.beyond
    study = replace(finding.study, alpha=0.75 * beyond.p())
    right, wrong = (
        compare(finding.passages, replace(study, alternative=side))[0]
        for side in ("greater", "less")
    )
    assert right.verdict.claims_topic
    p = p_equals(beyond.p() / 2, study.alpha)
    assert right.explanation.endswith(f"one-sided {p}).")
    assert wrong.statistics.gap.difference.side
    assert wrong.row()["Associations"].endswith("in the expected direction")


def test_many_groups_differ_on_the_topic_only_beyond_their_moods():
    moods = APART | {"west": 0.5}
    for praise, wanted in (None, "general difference"), (moods | OPPOSED, "polarization"):
        all_groups = compare_groups(across_groups(findings_on(moody(moods, praise, 60)))[0])
        assert all_groups.verdict == wanted
        assert bool(all_groups.clear_pairs) == bool(praise)


def over_time(moods, praise):
    """Each is a group's rate in the first and the last of ten years."""

    def at(rates, step):
        return {group: np.linspace(*ends, 10)[step] for group, ends in rates.items()}

    rows = [
        row | {"year": str(2000 + step)}
        for step in range(10)
        for row in moody(at(moods, step), at(praise, step), 12, seed=step)
    ]
    line = timeline(findings_on(rows, trend="year")[0])
    return trend_conclusion(line), trend_verdict(line)[0]


def test_a_trend_or_a_widening_gap_is_the_topics_only_beyond_the_general_drift():
    level, rising, falling = (0.5, 0.5), (0.2, 0.8), (0.8, 0.2)
    steady, both = {"a": level, "b": level}, {"a": rising, "b": rising}
    parting = {"a": rising, "b": falling}
    assert over_time(steady, both) == ("difference", "“tax” moves toward “good” over time")
    assert over_time(both, both) == (
        "general difference",
        "The tone moves toward “good” around “tax”, and about as much elsewhere",
    )
    assert over_time(steady, parting) == ("difference", "The groups take different paths on “tax”")
    assert over_time(parting, parting)[0] == "general difference"
