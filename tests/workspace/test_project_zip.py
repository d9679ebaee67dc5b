import hashlib
import io
import json
import shutil
import zipfile
from dataclasses import replace
from html import unescape
from pathlib import Path

import numpy as np
import pytest

from sweat_core import SweatError
from sweat_core.bundled.demo_pairs import demos
from sweat_core.cli import main
from sweat_core.formats.corpora.selection import Selection
from sweat_core.formats.files import File
from sweat_core.passages.analysis import compare
from sweat_core.passages.basis import Passages
from sweat_core.study.files import write_study
from sweat_core.study.starting import demo_study
from sweat_core.study.value import Method, ModelRef, Search, YardstickRef
from sweat_core.training.runs import Run
from sweat_core.workspace import hosting
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.intake import open_texts, store_texts, texts_in, using_texts
from sweat_core.workspace.packing import Packing
from sweat_core.workspace.project import Project
from sweat_core.workspace.sources import open_ref, original_of
from sweat_core.workspace.tasks import is_trained, sample_of, train_models, with_trained_models
from sweat_core.workspace.unpacking import unpacked
from sweat_core.workspace.yardsticks import model_yardstick, open_yardstick
from tests.opinions import findings_on, opinions, study_on, texts_of
from tests.opposed_texts import SETTINGS, documents
from tests.stored_projects import OLD_HOME, files_in, projects
from tests.studies import random_model

SAMPLE = Path(__file__).parents[1] / "data" / "project-v1.zip"
EXPECTED = json.loads(OLD_HOME.with_suffix(".json").read_text())
MANIFEST = "sweat-project.json"


@pytest.fixture
def sender(tmp_path):
    return Workspace(shutil.copytree(OLD_HOME, tmp_path / "sender"))


@pytest.fixture
def packing(sender):
    return Packing.of(projects(sender.root).latest(), sender)


@pytest.fixture
def receiver(tmp_path):
    return Workspace(tmp_path / "receiver")


def opened(content, workspace):
    with unpacked(File.of("sent.zip", content), workspace) as project:
        return project


def run_of(project, workspace):
    wanted = project.study.models[0]
    return Run.of(open_ref(wanted, workspace), original_of(wanted, workspace))


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


with zipfile.ZipFile(SAMPLE) as _archive:
    MEMBERS = {name: _archive.read(name) for name in _archive.namelist()}
RUN = next(name for name in MEMBERS if name.endswith("run.json")).removesuffix("run.json")


def relisted(changes, **fields):
    """The sample with other members, and a manifest that agrees with them."""
    members = {name: one for name, one in (MEMBERS | changes).items() if one is not None}
    listed = members.keys() - {MANIFEST, "README.txt"}
    files = {name: hashlib.sha256(members[name]).hexdigest() for name in listed}
    manifest = json.loads(MEMBERS[MANIFEST]) | {"files": files} | fields
    return zipped(members | {MANIFEST: json.dumps(manifest)})


def swelling_arrays():
    np.savez_compressed(stream := io.BytesIO(), tokens=np.zeros(10**6))
    return stream.getvalue()


def test_the_first_versions_zip_replays_and_stores_nothing(capsys, tmp_path):
    assert main(["run", str(SAMPLE), "--json"]) == 0
    [result] = json.loads(capsys.readouterr().out)["results"]
    assert result["score"] == pytest.approx(EXPECTED[0]["score"])
    assert list(tmp_path.iterdir()) == []


def test_a_replay_without_its_texts_says_everywhere_that_the_test_is_another(
    tmp_path, capsys, told
):
    trained = replace(demo_study(demos()["films"]), texts=study_on(texts_of(opinions())).texts)
    (path := tmp_path / "study.json").write_bytes(
        write_study(replace(trained, topics=trained.topics[:1]))
    )
    assert main(["run", str(path), "--json", "--report", str(tmp_path / "report.html")]) == 0
    [result] = json.loads(capsys.readouterr().out)["results"]
    warning = told(result["warnings"][:1])["no_texts"]
    assert warning in unescape((tmp_path / "report.html").read_text("utf-8"))


def test_the_first_zip_with_texts_keeps_its_choices_and_its_numbers(capsys, receiver):
    path = SAMPLE.with_name("project-v1-texts.zip")
    study = opened(path.read_bytes(), receiver).study
    assert study.method == Method(
        yardstick=YardstickRef("own"),
        window=10,
        controls=("year",),
        searches=(Search("party", "president", half=False),),
        trend="year",
        period=10,
    )
    assert (study.dimensions, study.contrasted) == (("class",), ("Taxes", "Schools"))
    assert [topic.searched for topic in study.topics] == ["", "all"]
    assert [topic.left_out for topic in study.topics] == [{46, 66}] * 2

    assert main(["run", str(path), "--json"]) == 0
    taxes, _ = json.loads(capsys.readouterr().out)["results"]
    assert [group["mentions"] for group in taxes["groups"]] == [160, 162]
    beyond, slope = taxes["beyond_general_tone"]["difference"], taxes["trend"]["slope"]
    assert [taxes["difference"], taxes["p_value"], beyond, slope] == pytest.approx(
        [-0.122627, 0.548631, -0.171642, 0.00916390], rel=1e-3
    )


def test_the_texts_and_replicates_arrive_only_if_chosen(packing, sender, receiver):
    assert "needs the models “fans” and “critics”" in str(packing.without_texts())
    words_alone = opened(packing.without_texts().write(), receiver).study
    assert not receiver.entries()
    bare = opened(packing.without_texts(models=True).write(), receiver)
    assert all(open_ref(wanted, receiver) for wanted in words_alone.models)
    assert (bare.name, run_of(bare, receiver)) == ("fans vs critics", None)
    assert [path.suffix for path in files_in(receiver.root)] == [".npz", ".npz"]
    assert "no texts" in str(packing.without_texts(models=True))

    whole = opened(packing.write(), receiver)
    sent = run_of(packing.project, sender).folder
    assert files_in(run_of(whole, receiver).folder) == files_in(sent)
    assert replace(whole.study, models=packing.project.study.models) == packing.project.study
    assert "full texts" in str(packing)
    assert "38 retrained replicates" in str(packing)


def test_a_zip_opened_twice_stores_its_models_once_unless_one_was_deleted(packing, receiver):
    assert opened(packing.write(), receiver).study == opened(packing.write(), receiver).study
    first, _ = receiver.entries()
    receiver.delete(first)
    again = opened(packing.write(), receiver).study
    assert all(receiver.find(wanted.source) for wanted in again.models)


def test_models_still_to_be_trained_are_passed_over(packing, sender, receiver):
    study = packing.project.study.with_models(ModelRef("a"), ModelRef("b"))
    assert opened(Packing.of(Project.of(study), sender).write(), receiver).study == study


def test_a_zip_that_was_unpacked_and_packed_again_opens(receiver):
    members = {f"My project/{name}": one for name, one in MEMBERS.items()} | {".DS_Store": b"x"}
    assert run_of(opened(zipped(members), receiver), receiver)


BAD = {
    "cut short": (lambda: SAMPLE.read_bytes()[:-500], "cut short"),
    "another zip": (lambda: zipped({"a.txt": "a"}), "not a SWEAT project"),
    "newer": (lambda: relisted({}, version=99), "newer version"),
    "no list": (lambda: zipped(MEMBERS | {MANIFEST: "[]"}), "damaged"),
    "changed": (lambda: zipped(MEMBERS | {f"{RUN}texts.txt": "x"}), "has been changed"),
    "swelling": (lambda: zipped(MEMBERS | {"zeros": bytes(30 * 10**6)}), "unpacks to more"),
    "swelling arrays": (lambda: relisted({f"{RUN}arrays.npz": swelling_arrays()}), "arrays unpack"),
    "bzip2": (lambda: zipped(MEMBERS, zipfile.ZIP_BZIP2), "unusual way"),
    "a path": (lambda: relisted({"../outside.txt": b"x"}), "list of files"),
    "a pointer": (lambda: relisted({"models/original-path.txt": b"/"}), "list of files"),
    "no model": (lambda: zipped({n: c for n, c in MEMBERS.items() if "2.npz" not in n}), "damaged"),
    "other model": (lambda: relisted({"models/2.npz": MEMBERS["models/1.npz"]}), "not its study's"),
    "no texts": (lambda: relisted({f"{RUN}texts.txt": None}), "damaged or incomplete"),
    "stray run": (lambda: relisted({f"models/run-{'0' * 12}/texts.txt": b""}), "not its study's"),
}


@pytest.mark.parametrize(("content", "message"), BAD.values(), ids=BAD)
def test_a_bad_zip_is_refused_and_leaves_nothing(content, message, receiver, tmp_path):
    with pytest.raises(SweatError, match=message):
        opened(content(), receiver)
    assert files_in(tmp_path) == {}


@pytest.mark.parametrize(
    ("limit", "message"), [("visitor_bytes", "Each visitor"), ("tokens", "up to 1,000 words")]
)
def test_a_shared_servers_limits_hold(limit, message, receiver, monkeypatch):
    monkeypatch.setenv("SWEAT_MODE", "shared")
    monkeypatch.setattr(hosting, "SHARED_LIMITS", replace(hosting.SHARED_LIMITS, **{limit: 1000}))
    with pytest.raises(SweatError, match=message):
        opened(SAMPLE.read_bytes(), receiver)
    assert files_in(receiver.root) == {}


def test_the_models_go_if_the_project_cannot_be_stored(receiver):
    with pytest.raises(SweatError, match="no room"), unpacked(File.at(SAMPLE), receiver):
        raise SweatError("There is no room.")
    assert files_in(receiver.root) == {}


@pytest.mark.parametrize("trained", [False, True])
def test_a_stored_corpus_travels_with_its_grouping(tmp_path, receiver, trained):
    sender, rows = Workspace(tmp_path), (f"{one.text},{one.group}" for one in documents())
    source = texts_in([File.of("talks.csv", "\n".join(["text,group", *rows]).encode())])
    entry = store_texts(source, Selection(text="text"), sender, lambda _: None)
    study = using_texts(demo_study(demos()["eras"]), entry, sender)
    study = study.with_texts(replace(study.texts, settings=SETTINGS))
    if trained:
        sample, _ = sample_of(open_texts(study.texts, sender), study.texts)
        train_models(sample, SETTINGS, sender, lambda _: None)
        study = with_trained_models(study, sender)
    packing = Packing.of(Project.of(study), sender)
    assert "with all its columns" in str(packing)

    assert ("only the paper's test" in str(packing.without_texts(models=True))) is trained
    opened(packing.without_texts().write(), receiver)
    assert receiver.corpora() == []
    arrived = opened(packing.write(), receiver).study
    assert open_texts(arrived.texts, receiver).checksum == entry.checksum
    assert [one.checksum for one in arrived.models] == [one.checksum for one in study.models]
    assert is_trained(arrived, receiver) is trained


@pytest.fixture
def by_passages(tmp_path):
    """A study whose every setting changes its numbers, and its sender."""
    sender, texts = Workspace(tmp_path / "sender"), texts_of(opinions())
    sender.add_corpus(texts, "Opinions", "a table")
    [first, _] = findings_on()
    places = frozenset(first.measured.mentions.places[:3].tolist())
    return study_on(
        texts, cluster="speaker", window=5, controls=("genre",), left_out=places
    ), sender


def differences(study, workspace):
    texts = open_texts(study.texts, workspace)
    yardstick = open_yardstick(study.method.yardstick, texts.prepared, workspace)
    found = compare(Passages(texts, yardstick), study)
    return [(one.statistics.score, one.statistics.p_value) for one in found]


@pytest.mark.parametrize("kind", ["poles", "own", "model"])
def test_the_test_by_passages_arrives_at_the_same_numbers(by_passages, receiver, kind, capsys):
    study, sender = by_passages
    yardstick = YardstickRef(kind)
    if kind == "model":
        words = open_texts(study.texts, sender).prepared.corpus.words
        yardstick = model_yardstick(sender.add(random_model(words, 0), "news"))
    study = study.with_method(yardstick=yardstick)
    sent, packing = differences(study, sender), Packing.of(Project.of(study), sender)
    assert ("the model “news”" in str(packing)) == (kind == "model")
    (path := sender.root.with_name("sent.zip")).write_bytes(packing.write())
    shutil.rmtree(sender.root)

    assert differences(opened(path.read_bytes(), receiver).study, receiver) == sent
    assert main(["run", str(path), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert [(one["difference"], one["p_value"]) for one in results] == sent


def test_a_zip_without_its_texts_gives_the_numbers_once_they_are_opened(by_passages, receiver):
    study, sender = by_passages
    packing = Packing.of(Project.of(study), sender).without_texts()
    assert "gives the same numbers once they are opened" in str(packing)
    arrived = opened(packing.write(), receiver).study
    with pytest.raises(SweatError, match="not stored here"):
        differences(arrived, receiver)
    arrived = using_texts(
        arrived, receiver.add_corpus(texts_of(opinions()), "Mine", "a table"), receiver
    )
    assert differences(arrived, receiver) == differences(study, sender)


def test_a_zip_without_its_texts_replays_where_they_are_stored(by_passages, monkeypatch, capsys):
    study, sender = by_passages
    path = sender.root.with_name("sent.zip")
    path.write_bytes(Packing.of(Project.of(study), sender).without_texts().write())
    assert main(["run", str(path)]) == 2
    assert "Open their files in the dashboard" in capsys.readouterr().err

    monkeypatch.setenv("SWEAT_HOME", str(sender.root))
    assert main(["run", str(path), "--json"]) == 0
    results = json.loads(capsys.readouterr().out)["results"]
    assert [(one["difference"], one["p_value"]) for one in results] == differences(study, sender)


def test_lost_models_and_the_senders_paths_do_not_travel_with_texts(by_passages, receiver):
    study, sender = by_passages
    lost = tuple(ModelRef(name, f"library:gone/{name}.npz", "0" * 64) for name in study.names)
    stale = replace(study, models=lost, texts=replace(study.texts, reading='{"corpora": ["a"]}'))
    assert opened(Packing.of(Project.of(stale), sender).write(), receiver).study == study


def test_a_zip_names_the_encoder_that_it_needs(by_passages):
    study, sender = by_passages
    study = study.with_method(yardstick=YardstickRef("general", "MiniLM", checksum="ab"))
    assert "needs the same encoder, “MiniLM”" in str(Packing.of(Project.of(study), sender))


def test_a_zip_without_its_models_replays_with_their_files(packing, sender, tmp_path, capsys):
    (path := tmp_path / "words.zip").write_bytes(packing.without_texts().write())
    assert main(["run", str(path)]) == 2
    assert "“fans” is missing" in capsys.readouterr().err
    models = [str(sender.locate(wanted).path) for wanted in packing.study.models]
    assert main(["run", str(path), "--json", "--models", *models]) == 0
    [result] = json.loads(capsys.readouterr().out)["results"]
    assert result["score"] == pytest.approx(EXPECTED[0]["score"])
