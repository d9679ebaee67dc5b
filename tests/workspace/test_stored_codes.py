import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from sweat_core.errors import SweatError
from sweat_core.formats.files import File
from sweat_core.passages.coding.codes import FIRST_CODER, NO_CODES, Code, Coder, read_codings
from sweat_core.passages.coding.finding import with_codes
from sweat_core.passages.coding.sample import sample_of
from sweat_core.passages.coding.withholding import spelled_out
from sweat_core.workspace.folder import Workspace, home
from sweat_core.workspace.packing import Packing
from sweat_core.workspace.unpacking import unpacked
from tests.coders import coded
from tests.opinions import TAXES, findings_on, opinions
from tests.stored_projects import projects, store

FROZEN = Path(__file__).parents[1] / "data"


@pytest.fixture(scope="module")
def finding():
    return findings_on()[0]


@pytest.fixture
def project(finding):
    project = store(finding.study)
    projects().add_codes(project.id, *coded(finding).entries)
    return project


def test_codes_are_no_edit_and_outlast_undo(finding, project):
    assert not projects().is_behind(project)
    edited = projects().save(project.with_study(replace(project.study, alpha=0.05)))
    assert projects().codings(projects().save(edited.undone()).id) == coded(finding)


def test_tabs_that_code_at_once_lose_nothing(finding):
    project, sample = store(finding.study), sample_of(finding, NO_CODES)
    presses = [sample.with_codes({id_: Code.A}) for id_ in sample.ids[:20]]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda entries: projects().add_codes(project.id, *entries), presses))
    stored = sample_of(finding, projects().codings(project.id))
    assert ([*stored.codes_of(FIRST_CODER)], stored.sizes) == (sample.ids[:20], (100,))


def test_a_copy_has_the_codes_and_so_has_a_tab_that_fell_behind(finding, project):
    projects().save(project)
    for copy in projects().save(project.copied().copied()), projects().save(project):
        assert copy.id != project.id
        assert projects().codings(copy.id) == coded(finding)


def packed(finding, codings):
    Workspace(home()).add_corpus(finding.texts, "Opinions", "")
    project = store(finding.study)
    projects().add_codes(project.id, *codings.entries)
    return Packing.of(project, Workspace(home()))


def arrived(packing, folder):
    with unpacked(File.of("p.zip", packing.write()), Workspace(folder)) as brought:
        return projects(folder).codings(projects(folder).save(brought).id)


def outcome(finding, codings):
    sample = sample_of(finding, codings)
    return sample.chances(sample.size), [sample.codes_of(one) for one in sample.coders]


def test_they_travel_whole_in_a_zip_with_the_texts(finding, tmp_path):
    codings = coded(finding, coder=Coder("Ann Lee", "sheet"))
    assert arrived(packed(finding, codings), tmp_path) == codings


def test_a_zip_without_texts_names_no_coder_and_confirms_no_text(finding, tmp_path):
    codings = coded(finding)
    for coder in Coder("Ann Lee", "sheet"), Coder("Bo Ray", "dashboard"), Coder("GPT", "model"):
        codings = coded(finding, codings, most=30, coder=coder)
    codings = codings.plus(*sample_of(finding, codings).without(Coder("Ann Lee", "sheet")))
    guesses = [hashlib.sha256(row["text"].encode()).hexdigest()[:12] for row in opinions()]
    whole = packed(finding, codings)
    for packing, is_telling in (whole, True), (whole.without_texts(), False):
        content = packing.write().decode("latin-1")
        assert any(guess in content for guess in guesses) == is_telling
        assert ("Ann Lee" in content) == ("Bo Ray" in content) == is_telling
    brought = arrived(whole.without_texts(), tmp_path)
    assert outcome(finding, brought) == outcome(finding, codings)
    assert [one.name for one in sample_of(finding, brought).coders] == ["Coder 1", "Coder 3", "GPT"]


def test_numbered_codes_outlast_added_texts_and_fit_no_others(finding):
    sent = packed(finding, coded(finding)).without_texts().codings
    more = findings_on(opinions() + opinions(seed=1))[0]
    assert outcome(more, sent) == outcome(more, coded(finding))
    assert outcome(more, packed(more, sent).without_texts().codings) == outcome(more, sent)
    assert not sample_of(findings_on(opinions()[::-1])[0], sent).coders


def test_numbered_codes_on_other_texts_are_named_and_kept(finding):
    sent = packed(finding, coded(finding)).without_texts().codings
    other = findings_on(opinions()[::-1])[0]
    [same], [strayed] = (with_codes([one], sent) for one in (finding, other))
    assert (same.is_corrected, same.stray_codes, strayed.stray_codes) == (True, 0, 100)
    assert "stray_codes" in [one.code for one in strayed.warnings]
    assert outcome(finding, packed(other, sent).without_texts().codings) == outcome(finding, sent)


def test_a_zip_without_texts_names_no_acronym_that_was_deleted():
    rows = [
        row | {"text": row["text"].replace(" tax ", " WHO tax ") + " The one who is there."}
        for row in opinions()
    ]
    codings = coded(findings_on(rows, topics=[("tax", "WHO", "levy", "taxes")])[0])
    [tax] = findings_on(rows, topics=[TAXES])
    packing = packed(tax, codings := coded(tax, codings))
    assert b"WHO" in packing.write()
    sent = packing.without_texts()
    assert b"WHO" not in sent.write()
    terms = [entry.draw.terms for entry in sent.codings.entries if entry.draw and entry.draw.terms]
    assert "WHO" in spelled_out(tax.passages.prepared, terms[0])
    assert outcome(tax, sent.codings) == outcome(tax, codings)


def test_without_the_texts_at_hand_only_numbered_codes_are_packed(finding, tmp_path):
    whole = packed(finding, coded(finding))
    sent, elsewhere = whole.without_texts().codings, replace(whole, workspace=Workspace(tmp_path))
    assert replace(elsewhere, codings=sent).without_texts().codings == sent
    with pytest.raises(SweatError, match="Open the texts again"):
        elsewhere.without_texts()


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_zip_without_texts_names_no_topic_or_word_that_was_deleted(is_deleted):
    rows = [row | {"text": row["text"].replace(" tax ", " smithers tax ")} for row in opinions()]
    earlier = ("smithers", "tax") if is_deleted else ("tax", "smithers", "levy", "taxes")
    codings = coded(findings_on(rows, topics=[earlier, *[TAXES] * is_deleted])[0])
    [tax] = findings_on(rows, topics=[TAXES])
    packing = packed(tax, codings := coded(tax, codings))
    assert b"smithers" in packing.write()
    assert b"smithers" not in packing.without_texts().write()
    assert outcome(tax, packing.without_texts().codings) == outcome(tax, codings)


@pytest.mark.parametrize(
    ("content", "message"), [(b'{"version": 1', "is damaged"), (b'{"version": 3}', "newer version")]
)
def test_a_file_that_cannot_be_read_is_never_written_over(finding, project, content, message):
    (path := home() / "projects" / project.id / "codes.json").write_bytes(content)
    with pytest.raises(SweatError, match=message):
        projects().add_codes(project.id, *coded(finding).entries)
    assert path.read_bytes() == content


@pytest.mark.parametrize("version", ["codes-v1", "codes-v2"])
def test_the_frozen_sample_gives_the_same_sample_and_codes(version):
    lines = (FROZEN / "codes-v1" / "texts.txt").read_text().splitlines()
    finding = findings_on([{"text": one, "group": "ab"[at % 2]} for at, one in enumerate(lines)])[0]
    content = (FROZEN / version / "codes.json").read_bytes()
    sample = sample_of(finding, read_codings(content, "It", ""))
    assert (sample.sizes, sample.missing, sample.instruction) == ((4, 6), 1, "For or against?")
    assert sample.coders == [FIRST_CODER, Coder("A model", "model")]
    assert [*sample.codes_of(FIRST_CODER).values()] == ["1", "-1", "0", "x", "skip"]
    assert sample.recorded() == ()  # today's draw is the stored one
