import re
from dataclasses import asdict, replace

import pytest

from sweat_core.bundled.demo_pairs import demo_model, demos
from sweat_core.bundled.lexicons import built_in
from sweat_core.corpus.encoding import Document
from sweat_core.corpus.preparation import prepare
from sweat_core.corpus.sampling import Sample
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import analyse
from sweat_core.publishing.report import methods
from sweat_core.study.starting import demo_study
from sweat_core.training.runs import train_run
from sweat_core.training.settings import TrainingSettings
from sweat_core.words.refinement import NEW_STUDY, NO_FILTERS, Filters
from sweat_core.words.wordsets import Wordset
from tests.opposed_texts import SETTINGS, documents, finding_of
from tests.studies import FROZEN, findings_of, random_model

LABOR, TRADE = FROZEN.topics
STABLE = Filters(min_zipf=4.5)
ALL = replace(STABLE, topics=True, typed_poles=True)


def paragraph(models, **changes):
    """Whatever it says, it must cite exactly the works that it lists."""
    written = methods(findings_of(models, **changes), full=True)
    cited = set(re.findall(r"(?:, |\()(\d{4})\)", written.text))
    assert cited == {re.search(r"\((\d{4})\)", one)[1] for one in written.references}
    return written.text


@pytest.mark.parametrize(
    ("changes", "said", "unsaid"),
    [
        ({}, "above 3 in both", "nearest neighbour"),
        ({}, "p ≤ 0.05", "Speer"),
        ({}, "exactly, over all splits", "random splits"),
        ({}, "two-sided", "one-sided"),
        ({}, "adjusted for the 2 topics tested (Holm", "ambiguous"),
        ({}, "We removed “army” from labor", "we kept"),
        ({}, "“labor” had 8 words of the 10 given", "10 words of"),
        ({}, "left 9 “good” and 8 “bad” words", "Procrustes"),
        ({}, "“mine” (6 and 6 words; A test) and lists of 3 and 3 words", "compass"),
        ({"lexicon": None}, "drawn from lists of 3 and 3 words", "the lexicon “"),
        ({"lexicon": built_in("vader")}, "Hutto and Gilbert (2014)", "Stone"),
        (
            {"lexicon": built_in("general-inquirer")},
            "Stone, Dunphy and Smith (1966)",
            "words; VADER",
        ),
        ({"filters": NO_FILTERS, "align": True}, "No word was filtered", "Procrustes"),
        ({"filters": STABLE}, "nearest neighbour", "Procrustes"),
        ({"filters": STABLE, "align": True}, "Procrustes", "could not be applied"),
        ({"filters": ALL}, "or topic word was kept", "not filtered"),
        ({"filters": STABLE}, "the pole words that we supplied were not filtered", "highest"),
        ({"filters": NEW_STUDY}, "highest threshold that left its pole 10 words", "neighbour"),
        ({"filters": STABLE, "lexicon": None}, "No word was filtered", "Zipf"),
        ({}, "The lexicons among the other poles", "In retraining"),
        ({"topics": (Wordset("w", ("army",)),)}, "inconclusive, because the topic has", "Holm"),
        ({"alternative": "less"}, "one-sided (hypothesis: nearer good in Before 1900)", "two-s"),
        ({"topics": (TRADE, Wordset("none"))}, "“none” could not be tested", "Holm"),
        (
            {"topics": (TRADE.keep_or_leave_out("goods", True),)},
            "we kept “goods” in trade",
            "“army”",
        ),
        ({"topics": (TRADE.keep_or_leave_out("absent!", True),)}, "“trade”", "we kept"),
        ({"topics": (LABOR, Wordset("w", ("war", "army")))}, "9 “good” and 7 “bad”", "This left"),
        ({"topics": (Wordset("w", ("war", "army")),)}, "as ambiguous: “war”.", "Holm"),
    ],
)
def test_it_follows_the_settings(models, changes, said, unsaid):
    text = paragraph(models, **changes)
    assert said in text
    assert unsaid not in text


def test_sampled_and_exact_p_are_told_apart(models):
    many = Wordset("many", models[0].words[200:230])
    assert "p was estimated from 100,000 random splits (seed 3)" in paragraph(
        models, topics=(many,)
    )
    assert "up to 20 words, and otherwise estimated" in paragraph(models, topics=(many, LABOR))


def test_a_filter_that_could_not_run_is_not_claimed(models):
    text = paragraph((models[0], random_model(models[1].words, 0)), filters=Filters(min_zipf=1))
    assert "stability filter could not be applied" in text
    assert "nearest neighbour" not in text
    assert "counts for “Before 1900”, we used frequencies of general English from wordfreq" in text


def test_training_is_described_only_as_far_as_it_was_recorded(models):
    settings = asdict(TrainingSettings(window=9, seed=4, compass_epochs=7, slice_epochs=8))

    def trained(*provenances):
        return paragraph(
            [replace(m, provenance=p) for m, p in zip(models, provenances, strict=True)]
        )

    one, another = ({"settings": settings, "run": run} for run in ("run-1", "run-2"))
    assert re.search("one shared compass .* a window of 9, .* and seed 4", trained(one, one))
    assert "shared" not in trained(one, another)
    assert trained(one, another).count("window of 9") == 2
    unknown = "to be described by the authors]"
    assert trained({"settings": {"window": 9}}, {"settings": "?"}).count(unknown) == 1
    assert re.search(f"window of 9.*{unknown}", trained(one, {}))


def test_it_accounts_for_every_document_and_token(tmp_path):
    texts = [
        one._replace(cluster=f"{one.group}{number % 12}")
        for number, one in enumerate(documents(["fans", "critics", "others"]))
    ]
    texts = [*texts[:120], *texts[:7], *texts[140:], Document("once " * 3 + "twice", "critics")]
    given = prepare(texts, ["Left out 2 rows without text."], clustered_by="author")
    run = train_run(Sample(given, drop_repeats=True, equal_sizes=True), tmp_path, SETTINGS)
    text = methods([finding_of([run.model_paths[g] for g in ("fans", "critics")])], full=True).text
    for said in (
        "Left out 2 rows without text.",
        "repeated another of their corpus were left out (7 in “fans”)",
        "as many tokens as the smallest (20 in “fans”)",
        "“fans” had 100 documents in 12 sources by “author”, with 10,000 tokens",
        "“critics” had 101 documents in 13 sources by “author”, with 10,004 tokens",
        "put in lower case",
        "1 other group (“others”)",
    ):
        assert said in text


@pytest.mark.parametrize(("key", "credit"), [("films", "Maas, A. L."), ("eras", "Woolley")])
def test_demos_are_credited(key, credit):
    study = demo_study(demos()[key])
    written = str(methods(analyse(Pair(*(demo_model(m.source) for m in study.models)), study)))
    assert credit in written
    assert "one shared compass" in written
