"""What a mention is, and what must move no number."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import sweat_core
from sweat_core.bundled.lexicons import EVALUATIVE, built_in
from sweat_core.corpus.grouping import RowFilter
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.passages.discovery import discover
from sweat_core.passages.reporting.mention_rows import MentionList, mention_table
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.graded import GRADED
from sweat_core.yardsticks.vectors import OWN, EncoderYardstick, from_model
from sweat_core.yardsticks.words import POLES
from tests.opinions import BAD, GOOD, TAXES, findings_on, opinions, study_on, texts_of
from tests.studies import random_model


def numbers(finding):
    difference, general, beyond = finding.statistics.gap
    return [*difference.interval, *general.interval, *beyond.interval, *finding.statistics.sums]


def about_a_name():
    return [row | {"text": row["text"].replace("levy", "Barack Obama")} for row in opinions()]


def test_a_name_of_two_topic_words_is_one_mention_as_the_phrase_is():
    rows = about_a_name()
    words, phrase = findings_on(rows, topics=[("barack", "obama"), ("Barack Obama",)])
    assert len(words.measured.mentions) == sum(row["text"].count("Obama") for row in rows)
    assert numbers(words) == pytest.approx(numbers(phrase))
    assert set(mention_table(words).mention) == {"Barack Obama"}


@pytest.mark.parametrize("topic", [("barack", "obama"), ("obama", "barack")])
def test_a_full_name_in_one_group_is_compared_with_the_surname_in_another(topic):
    names = {"north": "Barack Obama", "south": "Obama"}
    rows = [row | {"text": row["text"].replace("levy", names[row["group"]])} for row in opinions()]
    [both] = findings_on(rows, topics=[topic])
    rows = [row | {"text": row["text"].replace("Barack ", "")} for row in rows]
    [surname] = findings_on(rows, topics=[["obama"]])
    assert set(mention_table(both).word) == {"obama"}
    assert both.statistics.score == pytest.approx(surname.statistics.score, abs=0.1)


def test_words_in_a_row_do_not_join_across_documents_or_with_themselves():
    rows = [
        {"text": text, "group": "ab"[n % 2]}
        for n, text in enumerate(["good tax", "levy bad", "tax tax bad"])
    ]
    assert len(findings_on(rows, topics=[("tax", "levy")])[0].measured.mentions) == 4


def test_a_mention_is_left_out_of_one_topic_and_stays_out_when_it_grows():
    before = findings_on(about_a_name(), topics=[("obama",), ("tax", "obama")])
    study, places = before[0].study, MentionList(before[0]).places(0)
    topic = replace(study.topics[0], left_out=frozenset(places))
    first, other = compare(before[0].passages, study.with_topic(0, topic))
    assert len(first.measured.mentions) == len(before[0].measured.mentions) - 1
    assert numbers(other) == numbers(before[1])
    grown = compare(first.passages, study.with_topic(0, topic.plus_words(["barack"])))[0]
    assert len(grown.measured.mentions) == len(first.measured.mentions)


def test_a_bar_has_no_segment_for_a_word_that_its_group_never_used():
    rows = [
        row | {"text": row["text"].replace("levy", "tax")} if row["group"] == "south" else row
        for row in opinions()
    ]
    finding = findings_on(rows)[0]
    segments, levy = finding.statistics.associations, TAXES.index("levy")
    assert segments[1, levy] == 0 != segments[0, levy]
    assert segments.sum(axis=1) == pytest.approx(finding.statistics.sums)
    bars = [bar for bar in finding.bars().data if bar["type"] == "bar"]
    assert sum(list(bar["customdata"]).count(levy) for bar in bars) == 1


@pytest.mark.parametrize("first", ["nowhere", "onlynorth", "good", "road"])
@pytest.mark.parametrize("name", ["My topic", "New topic 2"])
def test_a_headline_names_a_word_that_was_tested(first, name):
    rows = [row | {"text": f"only{row['group']} {row['text']}"} for row in opinions()]
    finding = findings_on(rows)[0]
    topic = Wordset(name, (first, "tax*"), drop=frozenset(["road"]))
    [finding] = compare(finding.passages, replace(finding.study, topics=(topic,)))
    words = " ".join(row["text"] for row in rows).split()
    assert finding.name == max("tax", "taxes", key=words.count)  # the wildcard's commonest match


def with_questions(rows):
    """An interviewer asks with words, and with words of the poles, that no one else uses."""
    asked = opinions([("north", 0.2), ("south", 1)], 40, seed=5)
    questions = [
        row | {"text": row["text"].replace("bao", "super taxi"), "genre": "question"}
        for row in asked
    ]
    return [*questions[:9], *rows, *questions[9:]]


@pytest.mark.parametrize("kind", ["graded", "poles", "own", "model", "general"])
def test_rows_that_are_left_out_move_no_number(kind):
    rows = opinions()
    model = random_model(texts_of(with_questions(rows)).prepared.corpus.words, 0)

    def outcome(rows):
        texts = texts_of(rows)
        study = study_on(texts, [["tax*"]], ((*GOOD, "super"), BAD), cluster="speaker")
        grouping = replace(
            study.texts.grouping, filters=(RowFilter("genre", ("question",), False),)
        )
        study = study.with_texts(replace(study.texts, grouping=grouping))
        outside = from_model(texts.prepared, model, "random")
        outside = EncoderYardstick(vectors=outside.vectors) if kind == "general" else outside
        passages = Passages(
            texts, {"graded": GRADED, "poles": POLES, "own": OWN}.get(kind, outside)
        )
        [finding], searched = compare(passages, study), discover(passages, study).words
        sizes = [len(one.kept) for one in finding.sets]
        return [*sizes, *numbers(finding), *sorted(one.adjusted_p for one in searched)]

    assert outcome(with_questions(rows)) == pytest.approx(outcome(rows), rel=1e-4, abs=1e-6)


def test_groups_that_are_not_chosen_move_no_number_and_start_no_learning():
    rows, others = opinions(documents=12), opinions([("west", 0.5)], 80, seed=1)
    [alone], [among] = (
        sweat_core.compare(
            pd.DataFrame(one), TAXES, GOOD, BAD, groups=["north", "south"], cluster_column=""
        )
        for one in (rows, others + rows)
    )
    assert np.allclose(among.interval, alone.interval)


@pytest.mark.parametrize("between", [None, EVALUATIVE])
def test_poles_with_an_own_word_take_a_lexicons_names_unless_the_user_named_them(between):
    study = study_on(texts_of(opinions()), poles=((), ())).with_lexicon(built_in(EVALUATIVE))
    study = study.with_pole(0, study.poles[0].plus_words(["posh"]))
    study = study.with_lexicon(between and built_in(between))
    assert study.with_lexicon(built_in("class")).pole_names == ("rich", "poor")
    named = study.with_pole(0, replace(study.poles[0], name="upper"))
    assert named.with_lexicon(built_in("class")).pole_names == ("upper", "poor")
