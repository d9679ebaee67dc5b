"""One conclusion, which heeds every doubt and agrees with the bars."""

import json
from dataclasses import replace

import numpy as np
import pytest

from sweat_core import Embedding, load_model, save_model, sweat, train
from sweat_core.bundled.demo_pairs import LANDING, demo_model, demos
from sweat_core.cli import main
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import Shuffles, analyse
from sweat_core.publishing.exports import EXPORTS
from sweat_core.publishing.report import html_report
from sweat_core.stats.score import measure
from sweat_core.stats.verdict import Verdict
from sweat_core.study.starting import demo_study
from sweat_core.words.wordsets import Wordset
from tests.opposed_texts import BAD, GOOD, TOPIC, documents
from tests.studies import FROZEN, findings_of


def codes(finding):
    return [doubt.code for doubt in finding.doubts]


def with_means(models, first, second):
    """A sound finding whose associations spread a little around these means."""
    noise = np.linspace(-0.01, 0.01, 8)
    return replace(findings_of(models)[0], statistics=measure(first + noise, second + noise))


def resized(model, tokens):
    return replace(model, counts=replace(model.counts, tokens=tokens))


@pytest.mark.parametrize(
    ("means", "column", "sentence"),
    [
        ((0.1, -0.1), "Since 1900 ~ good, Before 1900 ~ bad", "“good” in Since 1900 and “bad” in"),
        ((-0.1, 0.1), "Since 1900 ~ bad, Before 1900 ~ good", "“good” in Before 1900 and “bad”"),
        ((0.3, 0.1), "both ~ good, more so in Since 1900", "“good” in both, but more so in Since"),
        ((0.1, 0.3), "both ~ good, more so in Before 1900", "more so in Before 1900 than in Since"),
        ((-0.1, -0.3), "both ~ bad, more so in Before 1900", "“bad” in both, but more so in Bef"),
        ((-0.001, -0.3), "Since 1900 ~ neither, Before 1900 ~ bad", "hardly either way in Since"),
        ((0.3, 0.001), "Since 1900 ~ good, Before 1900 ~ neither", "lean “good” in Since 1900,"),
        ((0.001, -0.3), "Since 1900 ~ good, Before 1900 ~ bad", "lean in Since 1900 is slight"),
        ((0.106, 0.1), "no difference detected", "the evidence falls short"),
        ((0.101, 0.1), "no difference detected", "well within what chance gives"),
    ],
)
def test_the_column_and_the_sentence_say_what_the_bars_show(models, means, column, sentence):
    finding = with_means(models, *means)
    assert finding.row()["Associations"] == column
    assert sentence in finding.explanation


@pytest.mark.parametrize(
    ("means", "shuffles", "conclusion"),
    [
        ((0.1, -0.1), Shuffles(39, 9), "inconclusive"),
        ((0.1, -0.1), Shuffles(99, 1), "polarization"),  # 0.02, and alpha is 0.05
        ((0.1, -0.1), Shuffles(9, 0), "polarization"),  # too few to reach alpha
        ((0.101, 0.1), Shuffles(39, 0), "inconclusive"),
        ((0.101, 0.1), Shuffles(39, 9), "no difference detected"),
    ],
)
def test_the_shuffled_control_is_heeded(models, means, shuffles, conclusion):
    finding = replace(with_means(models, *means), shuffles=shuffles)
    assert finding.verdict == conclusion
    too_few = shuffles == (9, 0)
    assert ("shuffled p = " in finding.explanation) is not too_few
    assert any(note.code == "few_shuffles" for note in finding.notes) is too_few


def test_each_doubt_has_its_code(models):
    first, second = models
    assert codes(findings_of(models)[0]) == []
    assert codes(findings_of((first, first))[0]) == ["same_texts"]
    assert codes(findings_of([resized(model, 24_000) for model in models])[0]) == ["tiny"]
    [unequal, _] = findings_of((first, resized(second, 3 * first.counts.tokens)))
    assert codes(unequal) == ["unequal"]
    assert unequal.explanation.startswith(why := unequal.doubts[0].why)
    assert (why.startswith(unequal.study.names[1]), "3.0" in why) == (True, True)
    three = (Wordset("few", FROZEN.topics[0].words[:3]),)
    assert codes(findings_of(models, topics=three)[0]) == ["few_topic_words"]
    assert codes(findings_of(models, lexicon=None)[0]) == ["few_pole_words"]


def test_every_output_has_the_one_headline(models):
    findings = [replace(with_means(models, 0.1, -0.1), shuffles=Shuffles(39, 9))]
    headline = "Inconclusive on “labor”: the shuffled null disagrees"
    assert findings[0].headline == headline
    assert findings[0].notes == findings[0].warnings[1:]
    assert headline in EXPORTS["statistics.csv"].write(findings).decode()
    assert "inconclusive" in EXPORTS["table.tex"].write(findings).decode()
    page = html_report(findings)
    assert headline in page
    assert "are polarized" not in page


def test_the_library_and_the_command_say_what_the_page_says(models, expected, tmp_path, capsys):
    flat = [Embedding(model.words, model.unit(model.words) + 1, model.counts) for model in models]
    sets = {
        "topic": FROZEN.topics[0].words,
        "pole-a": expected["pole_a"],
        "pole-b": expected["pole_b"],
    }
    arguments = ["test", str(tmp_path / "0.npz"), str(tmp_path / "1.npz")]
    for side, model in enumerate(flat):
        save_model(model, tmp_path / f"{side}.npz")
    for name, words in sets.items():
        (tmp_path / name).write_text("\n".join(words))
        arguments.append(f"--{name}={tmp_path / name}")
    result = sweat(*flat, *sets.values())
    assert main([*arguments, "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert printed["doubts"] == result.doubts == ["collapsed"]
    assert printed["verdict"] == result.verdict == "inconclusive"
    assert main(arguments) == 0
    assert capsys.readouterr().out.startswith(headline := result._finding.headline)
    assert headline.endswith(result._finding.doubts[0].brief)


def test_the_same_texts_and_heavy_repeats_are_remembered_by_the_models(tmp_path):
    texts = [one.text for one in documents()]

    def found(first, second, **options):
        for name, model in train({"a": first, "b": second}, dimensions=16, **options).items():
            save_model(model, tmp_path / f"{name}.npz")
        pair = (load_model(tmp_path / f"{name}.npz") for name in "ab")
        return set(sweat(*pair, TOPIC, GOOD, BAD).doubts) - {"tiny"}

    assert found(texts[:120], texts[120:]) == set()
    assert found(texts[:120], texts[30:150]) == {"same_texts"}
    assert found(texts[:120], texts[120:] + texts[-1:] * 30) == {"repeats"}
    assert found(texts[:120], texts[120:] + texts[-1:] * 30, drop_repeats=True) == set()


@pytest.mark.parametrize(
    "texts", [None, "many", {"tokens": 5}, dict.fromkeys(["documents", "tokens", "clusters"], "1")]
)
def test_a_record_that_was_edited_is_passed_over(models, texts):
    edited = replace(models[0], provenance={"texts": texts})
    assert codes(findings_of((edited, models[1]))[0]) == []


def test_the_landing_finding_survives_its_checks():
    study = demo_study(demos()[LANDING])
    finding = analyse(Pair(*(demo_model(model.source) for model in study.models)), study)[0]
    assert (finding.verdict, finding.phrases.is_tentative) == (Verdict.DIFFERENCE, False)
    assert finding.holm_p < study.alpha
    words, poles, placebo, frequency = (check.numbers for check in finding.answers()[:4])
    assert "no difference detected" not in {one["verdict"] for one in words["omissions"]}
    assert poles["score_interval"][0] > 0
    assert placebo["share"] < 0.01
    assert frequency["explained_score"] < 0.1 * finding.statistics.score
