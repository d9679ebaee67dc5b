import re
from datetime import date

import numpy as np
import pandas as pd
import pytest

from sweat_core import SweatError
from sweat_core.corpus import preparation
from sweat_core.corpus.assignment import assigned, grouped, likely_grouping
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.grouping import Grouping, GroupOf, RowFilter
from sweat_core.corpus.texts import gather


def texts_of(table):
    rows = table.drop(columns="text").astype(str).to_dict("records")
    return gather(Document(text, "", cells=row) for text, row in zip(table.text, rows, strict=True))


def random_table(rng, size=120):
    return pd.DataFrame(
        {
            "text": [f"doc{n} " + "and so on " * rng.integers(1, 6) for n in range(size)],
            "party": rng.choice(["Left", "left ", "Right", "Green", ""], size),
            "year": rng.integers(1990, 2020, size),
            "author": rng.choice(["ann", "bob", "cy", "", "[deleted]"], size),
        }
    )


@pytest.mark.parametrize("seed", range(10))
def test_grouping_agrees_with_pandas(seed, monkeypatch):
    monkeypatch.setattr(preparation, "PIECE", 25)  # so that some documents are in pieces
    table = random_table(rng := np.random.default_rng(seed))
    texts, keep = texts_of(table), bool(rng.integers(2))
    [left] = (value for value in texts.column("party").values if value.lower() == "left")
    filters = RowFilter("year", between=(1993, 2015)), RowFilter("author", ("ann", ""), keep)
    groups = GroupOf(("Right",)), GroupOf((left, "Green"), "Others")
    found = grouped(
        texts, Grouping(column="party", groups=groups, filters=filters, cluster="author")
    )

    table["side"] = table.party.str.strip().str.lower().map({"right": 0, "left": 1, "green": 1})
    passing = table.year.between(1993, 2015) & (table.author.isin(["ann", ""]) == keep)
    right = table[passing & table.side.notna()]
    assert [found.text(piece).split()[0] for piece in found.first_pieces] == [
        f"doc{n}" for n in right.index
    ]
    assert (found.corpus.groups, found.group_of.tolist()) == (("Right", "Others"), [*right.side])
    authors = right.author.mask(right.author.isin(["", "[deleted]"]), right.text)
    clusters = found.corpus.cluster_of[found.first_pieces]
    assert pd.factorize(clusters)[0].tolist() == pd.factorize(authors)[0].tolist()
    counted = (int(re.search(r"\d+", note)[0]) for note in found.selection_notes)
    assert sum(counted) == len(table) - len(right)


def test_periods_and_the_first_guess():
    table = random_table(np.random.default_rng(0))
    texts = texts_of(table)
    guess = likely_grouping(texts)
    assert (guess.column, guess.names[0].lower()) == ("party", "left")
    eras = guess.by(texts, "year")
    assert eras.cuts == (date(int(table.year.sort_values().iloc[60]), 1, 1),)
    found = grouped(texts, eras.in_periods((date(2000, 1, 1), date(2010, 1, 1))))
    assert np.bincount(found.group_of).tolist() == [sum(table.year < 2000), sum(table.year >= 2010)]
    assert "whose “year” was “2000 to 2009”" in found.selection_notes[0]


def test_a_value_moves_rather_than_counting_twice():
    grouping = Grouping(column="party", groups=(GroupOf(("a", "b")), GroupOf(("c",))))
    assert grouping.with_values(1, ("c", "b")).names == ("a", "c + b")
    with pytest.raises(SweatError, match="only one group"):
        Grouping(groups=(GroupOf(("a",), "x"), GroupOf(("a",))))


def test_a_column_that_only_some_rows_have_is_empty_in_the_others():
    rows = [{"a": "1"}, {"b": "2"}, {"a": "3", "b": "4"}]
    texts = gather(Document("word", "", cells=row) for row in rows)
    assert {n: [c.values[code] for code in c.codes] for n, c in texts.columns.items()} == {
        "a": ["1", "", "3"],
        "b": ["", "2", "4"],
    }


def test_too_many_cells_are_refused():
    wide = dict.fromkeys(map(str, range(30)), "x")
    with pytest.raises(SweatError, match="limit is 50 cells"):
        gather([Document("word", "", cells=wide)] * 2, max_tokens=10)


def test_amounts_near_years_stay_amounts_and_unread_cells_are_counted_apart():
    amounts = [*map(str, range(900, 2300, 50)), "lots", "123456789"]
    texts = texts_of(pd.DataFrame({"text": "x", "n": amounts, "side": ["a", "b"] * 15}))
    grouping = Grouping(filters=(RowFilter("n", between=(0, 5000)),)).by(texts, "side")
    assert texts.variable("n").kind == "number"
    assert grouped(texts, grouping).selection_notes == (
        "We left out 1 document whose “n” was not from 0 to 5000.",
        "We left out 1 document whose “n” could not be read as a number or year.",
    )


def test_ages_are_cut_in_two_and_the_cut_can_move():
    ages = [*range(8, 108, 5), "unknown"]
    texts = gather(Document(f"text {age}", "", cells={"Age": str(age)}) for age in ages)
    halves = Grouping().by(texts, "Age")
    assert halves.names == ("Age under 58", "Age 58 and over")
    assert assigned(texts, halves)[0].tolist() == [0] * 10 + [1] * 10 + [-1]
    assert assigned(texts, halves.split_at(texts, 15))[0].tolist() == [0] * 2 + [1] * 18 + [-1]
    with pytest.raises(SweatError, match="both sides"):
        halves.split_at(texts, 8)


def test_a_name_follows_its_values_unless_it_was_typed():
    texts = gather(Document(f"text {age}", "", cells={"Age": str(age)}) for age in range(20, 60))
    typed = Grouping().by(texts, "Age").with_name(0, "Young").split_at(texts, 25)
    assert typed.names == ("Young", "Age 25 and over")
    assert np.bincount(assigned(texts, typed)[0]).tolist() == [5, 35]

    sides = GroupOf(("20", "29"), "Age under 30"), GroupOf(("30", "35"), "Age 30 and over")
    listed = Grouping(column="Age", groups=sides)  # as a released study has it
    assert listed.with_values(0, ("20", "29", "35")).names == ("20 + 29 + 35", "30")
    assert listed.with_name(1, "Old").split_at(texts, 40).names == ("Age under 40", "Old")


def test_periods_keep_their_names_and_merges_when_a_cut_moves():
    eras = Grouping(column="year").in_periods((date(1950, 1, 1), date(1990, 1, 1)))
    eras = eras.with_values(0, eras.ranges[:2]).with_name(1, "Now")
    moved = eras.in_periods((date(1945, 1, 1), date(2000, 1, 1)))
    assert moved.groups == (
        GroupOf(("before 1945", "1945 to 1999")),
        GroupOf(("from 2000",), "Now"),
    )
    assert moved.in_periods((date(1980, 1, 1),)).names == ("before 1980", "Now")


def test_halves_are_those_of_the_documents_that_count():
    texts = gather(Document(f"text {age}", "", cells={"Age": str(age)}) for age in range(20, 60))
    assert Grouping(filters=(RowFilter("Age", between=(40, 59)),)).by(texts, "Age").split == 50


@pytest.mark.parametrize(
    "rest", ["none", "NA", "Unknown", "other", "Other (please specify)", "9. Don't know", "Autre"]
)
def test_the_first_pair_passes_over_a_value_that_says_nothing(rest):
    def pair(**sizes):
        cells = [rest] * 30 + [value for value, size in sizes.items() for _ in range(size)]
        return likely_grouping(texts_of(pd.DataFrame({"text": "x", "label": cells}))).names

    assert pair(negative=10, positive=20) == ("positive", "negative")
    assert pair(treated=20) == pair(treated=20, traeted=1) == ("treated", rest)
    assert pair(nonevangelical=20, otherworldly=15, devout=10) == ("nonevangelical", "otherworldly")
