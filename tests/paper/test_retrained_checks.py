"""Checks 5 and 6, and the replicates on disk that they read."""

import io
import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from joblib import Parallel
from plotly.graph_objects import Figure
from scipy import stats

from sweat_core import Embedding, SweatError, sweat
from sweat_core.cli import main
from sweat_core.models.pair import Pair
from sweat_core.paper.checks import precision, shuffled
from sweat_core.paper.checks.replicates import ReplicateKind, Replicates
from sweat_core.paper.checks.retraining import Draws, retrain
from sweat_core.paper.checks.running import retrained_checks, with_shuffles
from sweat_core.paper.checks.shuffled import ShuffledNull
from sweat_core.publishing.exports import EXPORTS
from sweat_core.publishing.report import html_report, methods
from sweat_core.stats.variants import effect_sizes, scores
from sweat_core.training.compass import train_slice
from sweat_core.wording import some
from tests.opposed_texts import BAD, GOOD, NEUTRAL, TOPIC, documents, finding_of, trained
from tests.publishing.test_report import text_of
from tests.studies import findings_of
from tests.warned import warned

FROZEN = Path(__file__).parents[1] / "data" / "replicates-v1"


def paths_of(run, groups=("fans", "critics")):
    return [run.model_paths[group] for group in groups]


def replicates_of(paths):
    return Replicates.of(finding_of(paths).pair, paths)


def contents(replicates):
    return {path.name: path.read_bytes() for path in replicates.folder.iterdir()}


@pytest.fixture(scope="module")
def paths(tmp_path_factory):
    """Of a run with 19 replicates of each kind, which no test changes."""
    paths = paths_of(trained(tmp_path_factory.mktemp("run")))
    replicates_of(paths).train(19)
    return paths


@pytest.fixture
def fresh(tmp_path):
    return paths_of(trained(tmp_path))


def test_a_planted_attitude_is_beyond_all_shuffles(paths):
    finding = finding_of(paths)
    null, intervals = retrained_checks(finding, paths)
    numbers = null.numbers
    assert (numbers["p_value"], numbers["replicates"]) == (0.05, 19)
    assert numbers["score"] == pytest.approx(finding.statistics.score)
    assert numbers["distance_in_sd"] == pytest.approx(
        stats.zmap(numbers["score"], numbers["scores"], ddof=1)[0]
    )
    assert numbers["as_extreme"] == 0
    assert intervals.numbers["score_interval"][0] > 0
    assert all(low > 0 for low, _ in intervals.numbers["word_intervals"].values())


def test_the_answers_say_what_the_numbers_mean_at_the_threshold(paths):
    null, intervals = retrained_checks(finding_of(paths), paths)
    assert "beyond all 19 shuffles" in null.answer
    assert "0.01 takes 99" in null.answer
    assert "more than chance" in retrained_checks(finding_of(paths, alpha=0.05), paths)[0].answer
    assert "excludes 0" in intervals.answer


def test_the_wrong_direction_is_not_significant(paths):
    null, _ = retrained_checks(finding_of(paths, alternative="less"), paths)
    assert null.numbers["p_value"] == 1


def test_swapping_the_models_mirrors_everything_without_retraining(paths):
    (null, interval), (mirror, mirrored) = (
        [check.numbers for check in retrained_checks(finding_of(order, NEUTRAL), order)]
        for order in (paths, paths[::-1])
    )
    assert mirror["scores"] == pytest.approx([-score for score in null["scores"]])
    assert mirror["p_value"] == null["p_value"]
    assert mirrored["score_interval"] == pytest.approx(
        [-x for x in interval["score_interval"][::-1]]
    )


@pytest.mark.parametrize("alternative", ["two-sided", "greater", "less"])
def test_the_rank_p_is_uniform_whichever_score_is_the_real_one(alternative):
    values = np.random.default_rng(0).exponential(size=40) + 5  # skewed, and far from 0
    nulls = (ShuffledNull(values[n], np.delete(values, n), []) for n in range(40))
    ps = [null.outcome(alternative).p_value for null in nulls]
    assert sorted(ps) == pytest.approx(np.arange(1, 41) / 40)


def test_a_byte_keeps_the_associations_of_the_trained_vectors(paths):
    run = replicates_of(paths).run
    split, index = (np.arange(0, 240, 2), np.arange(1, 240, 2)), run.corpus.words.index
    packed = retrain(run.corpus, split, run.compass, run.settings, rng=np.random.default_rng(1))
    words, rng = (*TOPIC, *GOOD, *BAD), np.random.default_rng(1)
    slices = [train_slice(run.corpus, one, run.compass, run.settings, rng=rng) for one in split]
    models = (Embedding(words, vectors[list(map(index, words))]) for vectors in slices)
    exact = np.transpose(list(sweat(*models, TOPIC, GOOD, BAD).associations.values()))
    draws = Draws([packed], {word: index(word) for word in words})
    assert draws.associations(TOPIC, GOOD, BAD)[0] == pytest.approx(exact, abs=0.006)


def without(draws, words, numbers):
    replicates = np.array(list(draws.replicates))
    replicates[np.ix_(numbers, [draws.index[word] for word in words])] = 0
    return Draws(list(replicates), draws.index)


def test_a_word_that_one_shuffle_lacks_leaves_every_score(paths):
    finding, draws = finding_of(paths), replicates_of(paths).draws(ReplicateKind.SHUFFLED)
    check = shuffled.check(finding, without(draws, ["plot", "good"], [3]))
    rest = TOPIC[1:], GOOD[1:], BAD
    assert check.numbers["score"] == pytest.approx(sweat(*finding.pair.models, *rest).score)
    assert check.numbers["scores"] == pytest.approx(scores(draws.associations(*rest)))
    assert check.numbers["left_out"] == ["plot", "good"]
    assert some(["plot", "good"]) in check.answer
    with pytest.raises(SweatError, match="“bad” is too rare"):
        shuffled.check(finding, without(draws, BAD, [3]))


def test_intervals_are_students_around_the_observed_values(paths, monkeypatch):
    monkeypatch.setattr(precision, "shrinkage", lambda *_: np.ones(2))
    finding, draws = finding_of(paths, NEUTRAL), replicates_of(paths).draws(ReplicateKind.RESAMPLED)
    words = [*NEUTRAL, *GOOD, *BAD]
    rows = [draws.index[word] for word in words]
    again = [
        sweat(*(Embedding(words, one[rows, side]) for side in (0, 1)), NEUTRAL, GOOD, BAD)
        for one in draws.replicates
    ]
    found, statistics = precision.intervals(finding, draws, clusters=1e9), finding.statistics
    spread = stats.tstd([one.score for one in again])
    assert found.score == pytest.approx(stats.t.interval(0.95, 18, statistics.score, spread), 1e-4)
    spread = stats.tstd([np.subtract(*one.associations["house"]) for one in again])
    shift = np.subtract(*statistics.associations[:, 0])
    assert found.words[0] == pytest.approx(stats.t.interval(0.95, 18, shift, spread), rel=1e-4)
    assert np.ptp(precision.intervals(finding, draws, clusters=5).score) > 1.4 * np.ptp(found.score)


def noisy_draws(models, noise, count):
    """The real vectors with errors of one size, which shrink each cosine by 1 / (1 + noise²)."""
    words, rng = Pair(*models).shared, np.random.default_rng(0)
    real = np.stack([model.unit(words) for model in models], axis=1)
    errors = (rng.normal(0, noise / np.sqrt(real.shape[2]), real.shape) for _ in range(count))
    return Draws([1000 * (real + one) for one in errors], {w: n for n, w in enumerate(words)})


def test_the_shrinkage_that_noise_causes_is_found_and_undone(models):
    finding, draws = findings_of(models)[0], noisy_draws(models, 0.5, 60)
    assert precision.shrinkage(finding, draws) == pytest.approx([0.8, 0.8], abs=0.02)
    raw = scores(draws.associations(*(one.forms(0) for one in finding.sets))).std(ddof=1)
    assert precision.intervals(finding, draws, 1e9).standard_error == pytest.approx(raw / 0.8, 0.03)


def test_the_effect_sizes_interval_follows_its_spread_under_small_errors(models):
    finding, draws = findings_of(models)[0], noisy_draws(models, 0.02, 10)
    again = draws.associations(*(one.forms(0) for one in finding.sets))
    spread = stats.tstd(effect_sizes(again))
    right = stats.t.interval(0.95, 9, finding.statistics.effect_size, spread)
    found = precision.intervals(finding, draws, 1e9).effect_size
    assert found == pytest.approx(right, abs=0.1 * spread)


def test_a_word_that_resamples_lack_neither_moves_nor_blows_up_an_interval(paths):
    finding, draws = finding_of(paths), replicates_of(paths).draws(ReplicateKind.RESAMPLED)
    whole = precision.intervals(finding, draws, 120)
    patchy = precision.intervals(finding, without(draws, ["plot", "good"], [0, 5, 9]), 120)
    assert patchy.patchy == ["plot"]
    assert patchy.score.mean() == pytest.approx(finding.statistics.score)
    assert np.ptp(patchy.score) == pytest.approx(np.ptp(whole.score), rel=0.3)
    with pytest.raises(SweatError, match="“plot”"):
        precision.intervals(finding, without(draws, ["plot"], range(18)), 120)


def test_stopping_and_resuming_on_one_core_gives_the_same_replicates(paths, fresh, monkeypatch):
    def stop_halfway(share):
        if share > 0.5:
            raise InterruptedError

    monkeypatch.setattr(
        "sweat_core.paper.checks.replicates.Parallel", lambda **_: Parallel(n_jobs=1)
    )
    replicates, shares = replicates_of(fresh), []
    with pytest.raises(InterruptedError):
        replicates.train(6, stop_halfway)
    assert 0 < replicates.cost(6).trainings < 12
    replicates.train(6, shares.append)
    assert shares[-1] == pytest.approx(1)
    assert len(set(contents(replicates).values())) == 12
    assert contents(replicates).items() <= contents(replicates_of(paths)).items()


def test_the_disk_needed_is_known_before(fresh):
    replicates = replicates_of(fresh)
    assert replicates.cost(99).trainings == 99 + 39
    foretold = replicates.cost(2).size
    replicates.train(2)
    assert sum(map(len, contents(replicates).values())) == pytest.approx(foretold, rel=0.05)
    replicates.delete()
    assert replicates.cost(2).size == foretold


def test_each_pair_of_groups_has_its_own_replicates(tmp_path):
    run = trained(tmp_path, documents(["others", "fans", "critics"]))
    paths = paths_of(run, ["critics", "fans"])
    replicates_of(paths).train(3)
    assert replicates_of(paths_of(run, ["others", "fans"])).stored(ReplicateKind.SHUFFLED) == 0
    resampled = replicates_of(paths).draws(ReplicateKind.RESAMPLED).associations(TOPIC, GOOD, BAD)
    assert scores(resampled) == pytest.approx(finding_of(paths).statistics.score, rel=0.1)


@pytest.mark.usefixtures("_sound_models")
def test_between_unequal_corpora_an_interval_is_not_compared_with_0(tmp_path):
    paths = paths_of(trained(tmp_path, list(documents())[80:]))
    replicates_of(paths).train(2)
    _, intervals = retrained_checks(finding_of(paths), paths)
    assert "Do not compare it with 0: one corpus is 3.0 times" in intervals.brief
    assert "excludes" not in intervals.answer


def test_what_cannot_be_retrained_says_why(paths, fresh, tmp_path):
    def why(chosen, at=None):
        first, second = retrained_checks(finding_of(chosen), at or chosen)
        assert first.numbers is second.numbers is None
        return first.answer

    assert "needs the texts" in why(paths, at=[None, None])
    assert "Not run yet" in why(fresh)
    assert "trained together" in why([paths[0], paths[0]])
    few = [one._replace(cluster=f"{one.group}{n % 3}") for n, one in enumerate(documents())]
    run = trained(tmp_path / "few", few, replace(replicates_of(paths).run.settings, seed=1))
    assert "“fans” has 3" in why(paths_of(run))
    assert "trained together" in why([paths[0], run.model_paths["critics"]])


@pytest.mark.parametrize("kept", [0, 60, 1000])
def test_a_damaged_replicate_is_named(fresh, kept):
    replicates = replicates_of(fresh)
    replicates.train(2)
    path = replicates.folder / "shuffled-001.npy"
    path.write_bytes(path.read_bytes()[:kept])
    null, intervals = retrained_checks(finding_of(fresh), fresh)
    assert "“shuffled-001.npy”" in null.answer
    assert (null.was_run, intervals.was_run) == (False, True)
    assert any(
        "shuffled-001" in str(note) for note in with_shuffles([finding_of(fresh)], fresh)[0].notes
    )


def test_the_first_version_of_the_format_still_reads():
    paths = [FROZEN / "fans.npz", FROZEN / "critics.npz"]
    null, intervals = retrained_checks(finding_of(paths), paths)
    assert null.numbers["scores"] == pytest.approx([0.1792, -0.44595], abs=1e-4)
    assert intervals.numbers["replicates"] == 2


def test_the_second_version_has_the_same_files_in_a_folder_of_its_own(tmp_path):
    copy = shutil.copytree(FROZEN, tmp_path / "copy", ignore=shutil.ignore_patterns("replicates-*"))
    shutil.copytree(FROZEN.with_name("replicates-v2"), next(copy.glob("run-*")) / "replicates-v2")
    paths = [copy / "fans.npz", copy / "critics.npz"]
    null, _ = retrained_checks(finding_of(paths), paths)
    assert null.numbers["scores"] == pytest.approx([0.1792, -0.44595], abs=1e-4)


@pytest.mark.usefixtures("_sound_models")
def test_first_version_replicates_of_repeated_texts_are_kept_but_cautioned(tmp_path):
    texts = list(documents())
    paths = paths_of(trained(tmp_path, texts + texts[:2] * 20))
    replicates = replicates_of(paths)
    replicates.train(2)
    assert with_shuffles([finding_of(paths)], paths)[0].shuffle_problem is None
    before = retrained_checks(finding_of(paths), paths)
    replicates.folder.parent.rename(replicates.run.folder / "replicates-v1")
    caution = warned(with_shuffles([finding_of(paths)], paths)[0])["parted_copies"]
    assert not any(caution in one.brief for one in before)
    assert all(caution in one.brief for one in retrained_checks(finding_of(paths), paths))
    assert "could part" in methods(with_shuffles([finding_of(paths)], paths), full=True).text
    replicates.delete()
    assert replicates.folder.parent.name == "replicates-v2"


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="counts open files as Linux does")
def test_replicates_are_open_one_at_a_time(paths):
    def open_files():
        return len(list(Path("/proc/self/fd").iterdir()))

    before, draws = open_files(), replicates_of(paths).draws(ReplicateKind.SHUFFLED)
    assert max(open_files() for _ in draws.replicates) <= before + 2 < before + len(draws)


@pytest.mark.usefixtures("_sound_models")
def test_answers_and_conclusions_follow_the_stored_replicates(fresh):
    finding = finding_of(fresh)
    assert with_shuffles([finding], fresh)[0].shuffles is None
    assert not with_shuffles([finding], fresh)[0].answers()[4].was_run
    for count in 2, 4:
        replicates_of(fresh).train(count)
        [controlled] = with_shuffles([finding], fresh)
        assert controlled.shuffles == (count, 0)
        assert f"all {count} shuffles" in controlled.answers()[4].brief


@pytest.mark.usefixtures("_sound_models")
def test_the_exports_and_the_methods_have_the_outcomes(paths):
    findings = with_shuffles([finding_of(paths)], paths)
    checks = pd.read_csv(io.BytesIO(EXPORTS["checks.csv"].write(findings)), index_col="check")
    assert checks.was_run.tolist() == [1] * 6
    assert checks.answer["shuffled_control"] == retrained_checks(findings[0], paths)[0].answer
    [row] = pd.read_csv(io.BytesIO(EXPORTS["statistics.csv"].write(findings))).itertuples()
    assert row.shuffled_p == 0.05
    page = text_of(html_report(findings))
    assert "0 of 19 p = 0.050" in page
    assert "not run" not in page


def command(paths, folder, *more):
    for name, words in {"topic": [*TOPIC, "typo"], "pole-a": GOOD, "pole-b": BAD}.items():
        (folder / f"{name}.txt").write_text("\n".join(words))
        more = (*more, f"--{name}={folder / name}.txt")
    return main(["check", *map(str, paths), *more])


def test_the_command_finds_the_documents_and_reuses_the_replicates(fresh, tmp_path, capsys):
    assert command(fresh, tmp_path, "--json", "--replicates=5") == 0
    first = capsys.readouterr()
    printed = json.loads(first.out)
    assert all(printed.values())
    assert len(printed) == 6
    assert printed["shuffled_control"]["replicates"] == 5
    assert printed["shuffled_control"]["p_value"] == pytest.approx(1 / 6)
    assert "MB of disk" in first.err
    assert "dropped typo" in first.err

    assert command(fresh, tmp_path, "--json", "--replicates=3") == 0
    again = capsys.readouterr()
    fewer = json.loads(again.out)["shuffled_control"]["scores"]
    assert fewer == pytest.approx(printed["shuffled_control"]["scores"][:3])
    assert "Retraining" not in again.err


@pytest.mark.usefixtures("_sound_models")
def test_the_command_without_the_texts(paths, tmp_path, capsys):
    alone = [shutil.copy(path, tmp_path) for path in paths]
    assert command(alone, tmp_path, "--json") == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["shuffled_control"] is None
    assert "needs the texts" in printed.err
    assert command(alone, tmp_path) == 0
    first = finding_of(paths).answers()[0]
    assert {one["verdict"] for one in first.numbers["omissions"]} == {finding_of(paths).verdict}
    assert f"{first.question}\n  {first.brief}" in capsys.readouterr().out


@pytest.mark.parametrize("count", [-1, 1, 1000])
def test_the_command_refuses_an_impossible_count(paths, tmp_path, capsys, count):
    assert command(paths, tmp_path, f"--replicates={count}") == 2
    assert "between 2 and 999" in capsys.readouterr().err


def test_plotly_would_draw_the_same_after_validating(models):
    finding, draws = findings_of(models)[0], noisy_draws(models, 0.5, 20)
    for check in shuffled.check(finding, draws), precision.check(finding, draws, 100):
        assert json.loads(Figure(check.picture).to_json()) == json.loads(check.picture.to_json())
