from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from sweat_core.errors import SweatError
from sweat_core.passages.coding.codes import FIRST_CODER, NO_CODES, Code, Coder
from sweat_core.passages.coding.sample import sample_of
from sweat_core.words.wordsets import Wordset
from tests.coders import coded, sized
from tests.opinions import ROADS, TAXES, findings_on, opinions

ROWS = opinions(documents=90)


@pytest.fixture(scope="module")
def finding():
    return findings_on(ROWS)[0]


@pytest.fixture(scope="module")
def codings(finding):
    return coded(finding)


def retested(finding, topic=None, **changes):
    study = replace(finding.study, **changes)
    return finding.retest(study.with_topic(0, topic) if topic else study)[0]


def codes(finding, codings):
    return sample_of(finding, codings).codes_of(FIRST_CODER)


def test_it_is_balanced_over_groups_and_shown_in_a_shuffled_order():
    finding = findings_on(opinions([("north", 0.9)], 300) + opinions([("south", 0.1)], 40, 1))[0]
    sample = sample_of(finding, NO_CODES)
    groups = sample.frame.group_of[[*sample.frame.items(sample.prepared, sample.ids).values()]]
    assert np.bincount(groups).tolist() == [50, 50]
    assert 35 < np.count_nonzero(np.diff(groups)) < 65
    assert {one.mention for one in sample.passages} == {*TAXES}
    assert not sample.is_begun


def test_a_talkative_source_does_not_fill_it():
    rows = [row | {"speaker": "one"} if at % 90 < 45 else row for at, row in enumerate(ROWS)]
    finding = findings_on(rows, cluster="speaker")[0]
    sample = sample_of(finding, NO_CODES)
    documents = sample.frame.mentions.documents[[*sample.chances(100)]]
    assert np.mean(documents % 90 < 45) < 0.3  # it has half of the mentions


def test_the_seed_decides_until_the_first_code(finding, codings):
    other = retested(finding, seed=1)
    assert {*sample_of(other, NO_CODES).ids} != {*sample_of(finding, NO_CODES).ids}
    assert sample_of(other, codings).ids == sample_of(finding, NO_CODES).ids


def test_the_next_one_is_an_unseen_one_and_then_a_skipped_one(finding):
    sample = sample_of(finding, NO_CODES)
    first, second, *rest = sample.ids
    codings = NO_CODES.plus(*sample.with_codes({first: Code.SKIP}))
    assert sample_of(finding, codings).next_for(FIRST_CODER) == second
    codings = codings.plus(*sample.with_codes(dict.fromkeys([second, *rest], Code.A)))
    assert sample_of(finding, codings).next_for(FIRST_CODER) == first
    assert sample_of(finding, codings).missing == 1


def test_codes_outlast_another_yardstick_a_new_name_and_the_rows_order(finding, codings):
    given = codes(finding, codings)
    renamed = retested(finding, Wordset("Money", TAXES))
    for changed in findings_on(ROWS, own=True)[0], renamed, findings_on(ROWS[::-1])[0]:
        assert codes(changed, codings) == given
        assert sample_of(changed, codings).missing == 0


def test_a_topic_that_takes_over_a_name_does_not_take_its_codes(finding, codings):
    topics = Wordset("tax", ROADS), Wordset("Money", ("tax*", "levy"))
    roads, money = finding.retest(replace(finding.study, topics=topics))
    assert not sample_of(roads, codings).is_begun
    assert len(codes(money, codings)) > 60


def test_a_topic_with_the_same_words_has_a_sample_of_its_own(finding, codings):
    twin = finding.retest(finding.study.plus_topic(Wordset("twin", TAXES)))[-1]
    assert not sample_of(twin, codings).is_begun


@pytest.mark.parametrize("change", ["texts", "words", "groups"])
def test_it_is_topped_up_and_keeps_every_code(finding, codings, change):
    changed = {
        "texts": lambda: findings_on(ROWS + opinions(documents=45, seed=1))[0],
        "words": lambda: retested(finding, Wordset("tax", (*TAXES, "road"))),
        "groups": lambda: findings_on([r | {"group": "ab"[r["year"] < "2010"]} for r in ROWS])[0],
    }[change]()
    sample = sample_of(changed, codings)
    assert codes(changed, codings) == codes(finding, codings)
    assert {*sample.ids} == {*sample_of(changed, NO_CODES).ids, *codes(finding, codings)}
    assert sample.missing == len(sample.ids) - 100 > 10
    assert sample.sizes == (100,)


def test_a_mention_that_grows_keeps_its_code_and_its_place_in_the_sample():
    rows = [row | {"text": row["text"].replace(" tax ", " income tax ")} for row in ROWS]
    before = findings_on(rows)[0]
    after = retested(before, Wordset("tax", (*TAXES, "income tax")))
    codings = coded(before)
    assert "income tax" in {one.mention for one in sample_of(after, codings).passages}
    assert sample_of(after, codings).missing == 0
    assert Counter(codes(after, codings).values()) == Counter(codes(before, codings).values())


def test_the_chances_of_a_topped_up_sample_are_the_true_ones():
    small, large = (findings_on(rows)[0] for rows in (ROWS[:20] + ROWS[90:110], ROWS))
    totals = []
    for seed in range(100):
        first = replace(small, study=replace(small.study, seed=seed))
        codings = sized(first, 40)
        sample = sample_of(large, codings.plus(*sample_of(first, codings).recorded()))
        items, chances = map(np.array, zip(*sample.chances(40).items(), strict=True))
        is_old = sample.frame.mentions.documents % 90 < 20
        totals.append(np.bincount(is_old[items], 1 / chances) / np.bincount(is_old))
    assert np.mean(totals, axis=0) == pytest.approx(1, abs=0.04)


def test_a_text_in_two_groups_is_coded_once():
    finding = findings_on(ROWS[:60] + [row | {"group": "south"} for row in ROWS[40:90]])[0]
    sample = sample_of(finding, NO_CODES)
    assert len({*sample.ids}) == len(sample.ids) == 100
    assert sample.population < len(finding.measured.mentions)


def test_the_size_is_free_before_the_first_code_and_only_grows_after(finding):
    codings = coded(finding, sized(finding, 40, sized(finding, 200)), most=1)
    for size in 30, 41:
        with pytest.raises(SweatError, match="60 or more"):
            sized(finding, size, codings)
    grown = sample_of(finding, sized(finding, 60, codings))
    assert grown.sizes == (40, 60)
    assert grown.ids[:40] == sample_of(finding, codings).ids


def test_codes_turn_with_the_poles_and_wait_under_other_poles(finding, codings):
    given, (good, bad) = codes(finding, codings), finding.study.poles
    turned = retested(finding, poles=(bad, good))
    assert codes(turned, codings) == {id_: code.mirrored for id_, code in given.items()} != given
    other = retested(finding, poles=(replace(good, name="safe"), replace(bad, name="risky")))
    sample = sample_of(other, codings)
    assert (sample.missing, sample.other_poles) == (100, ("good", "bad"))
    adopted = codings.plus(*sample.with_other_poles())
    assert codes(other, adopted) == codes(finding, adopted) == given
    assert sample_of(other, adopted).other_poles is None


def test_a_correction_counts_and_a_coder_can_be_withdrawn(finding, codings):
    sample, ann = sample_of(finding, codings), Coder("Ann", "sheet")
    changed = codings.plus(*sample.with_codes({sample.ids[0]: Code.OTHER_SENSE}))
    assert codes(finding, changed)[sample.ids[0]] is Code.OTHER_SENSE
    both = coded(finding, changed, coder=ann)
    assert sample_of(finding, both).coders == [FIRST_CODER, ann]
    assert sample_of(finding, both.plus(*sample.without(ann))).coders == [FIRST_CODER]


def test_an_instruction_is_on_record_only_if_codes_were_given_under_it(finding):
    codings = NO_CODES
    for number, text in enumerate(["First?", "Second?", "Never used?"]):
        codings = codings.plus(*sample_of(finding, codings).with_instruction(text))
        sample = sample_of(finding, codings)
        if number < 2:
            codings = codings.plus(*sample.with_codes({sample.ids[number]: Code.A}))
    assert sample.instructions_followed() == ["First?", "Second?"]


def test_the_default_instruction_can_be_given_for_any_topic(finding):
    sample = sample_of(finding, NO_CODES)
    named = f"“{sample.name}”"
    assert named in sample.instruction
    assert sample.instructions_followed("[it]") == [sample.instruction.replace(named, "[it]")]


def test_the_instruction_can_be_reworded_and_reset(finding):
    sample = sample_of(finding, NO_CODES)
    own = NO_CODES.plus(*sample.with_instruction(" For or\nagainst? "))
    assert sample_of(finding, own).instruction == "For or against?"
    assert "“good”" in sample_of(finding, own.plus(*sample.with_instruction(""))).instruction
