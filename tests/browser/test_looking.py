"""Look at everything, in a random order and often in haste. What is stored stays the same."""

import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest
from playwright.sync_api import TimeoutError as Gone
from playwright.sync_api import expect

from app import PAGES
from scripts.driving import add_word, go_to, settle, visit
from sweat_core.bundled.demo_pairs import demos
from sweat_core.corpus.grouping import RowFilter
from sweat_core.study.starting import demo_study
from sweat_core.study.value import Search
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.folder import Workspace
from sweat_core.workspace.project import Project
from tests.opinions import BAD, GOOD, opinions, study_on, texts_of
from tests.stored_projects import latest_study, projects

LONG_NAME = "A name that came in a file, and that is longer than its box allows anyone to type"
OPENERS = """[data-testid=stExpander] summary, [data-testid=stPopoverButton],
    button:has-text("Read the mentions"), button:has-text("Upload a lexicon")"""
VIEW_CHOICES = """:is(.st-key-topic_choice, .st-key-order, .st-key-image_format,
    .st-key-paper_lesson, .st-key-passages_lesson, .st-key-pole_status_shown) button"""
FIELDS = "input:is([type=text], [type=number], [type=range], [role=combobox]), textarea"
ICONS = r"\w+_\w+"  # their names are in the text, and change as an expander opens
OVERLAYS = "[role=dialog], [role=listbox], [data-testid=stPopoverBody]"


def on_texts(home):
    texts = texts_of(opinions((("north", 0.9), ("south", 0.1), ("west", 0.5))))
    Workspace(home).add_corpus(texts, "Opinions", "a table")
    study = study_on(texts, cluster="speaker", controls=("genre",), window=7)
    filters = RowFilter("year", between=(1991.0, 2018.0)), RowFilter("genre", ("a", "b"))
    grouping = replace(study.texts.grouping, filters=filters)
    study = study.with_texts(replace(study.texts, grouping=grouping))
    study = study.with_method(searches=(Search("group", "speaker", False),))
    study = replace(study, dimensions=("class",))
    return study, Wordset("Tax", ("tax*", "levy", "b*o"), drop=frozenset({"bao"})), "road*"


def on_models(home):
    study = demo_study(demos()["films"]).with_filters(min_zipf=4.35).with_name(0, LONG_NAME)
    study = replace(study, lexicon=None, poles=(Wordset("up", GOOD), Wordset("down", BAD)))
    return study, Wordset("Acting", ("act*", "cast"), drop=frozenset({"action"})), "direct*"


class Walker:
    def __init__(self, page, seed, check):
        self.page, self.random, self.check = page, random.Random(seed), check
        self.done = []

    def did(self, action):
        self.done.append(action)
        settle(self.page)
        expect(self.page.get_by_test_id("stException")).to_have_count(0, timeout=1000)
        self.check(" > ".join(self.done))

    def shuffled(self, locator):
        found = locator.locator("visible=true").all()
        return self.random.sample(found, len(found))

    def go(self, title, *, in_haste=False):
        """In haste, another page is left before it has been drawn."""
        for one in [self.random.choice(PAGES)] * in_haste + [title]:
            self.page.get_by_test_id("stTopNavLink").filter(has_text=one).first.click()
            self.page.wait_for_timeout(self.random.randrange(150))
        self.did(title)

    def look_at_page(self):
        expanded = set()
        for tab in self.shuffled(self.page.get_by_role("tab")) or [None]:
            if tab:
                tab.click()
                self.did(tab.inner_text())
            self.open_all(expanded)
            self.touch(self.page)
            for choice in self.shuffled(self.page.locator(VIEW_CHOICES))[:1]:
                choice.click()
                self.did("a choice of view")

    def open_all(self, expanded):
        """One of each name. Expanders stay open, so that their widgets go on reporting."""
        seen = set(expanded)
        while True:
            openers = self.page.locator(OPENERS).locator("visible=true")
            names = [re.sub(ICONS, "", text).strip() for text in openers.all_inner_texts()]
            if not (new := [name for name in names if name not in seen]):
                return
            seen.add(name := self.random.choice(new))
            openers.nth(names.index(name)).click()
            self.did(" ".join(name.split()))
            if (overlay := self.page.locator(OVERLAYS)).count():
                self.touch(overlay.last)
                self.close()
            else:
                expanded.add(name)

    def touch(self, place):
        """Enter a few fields, and leave them as they were."""
        for field in self.shuffled(place.locator(FIELDS))[:3]:
            with suppress(Gone):
                field.focus(timeout=1000)
                field.blur(timeout=1000)

    def close(self):
        """Press Escape and, as a user would where that does not help, click beside it."""
        overlays = self.page.locator(OVERLAYS).locator("visible=true")
        for way in ["Escape", "Escape", "a click beside it"] * 2:
            if not overlays.count():
                return
            if way == "Escape":
                self.page.keyboard.press(way)
            else:
                self.page.mouse.click(4, 400)
            self.did(way)
        assert not overlays.count(), self.done

    def jump(self, how):
        getattr(self.page, how)()
        self.page.get_by_test_id("stMain").locator(".st-key-guards").wait_for(state="attached")
        self.did(how)


@pytest.mark.parametrize(("seed", "start"), [(0, on_texts), (1, on_models)])
def test_a_walk_through_everything_changes_nothing(page, server, tmp_path, seed, start):
    home = tmp_path / "sweat-home"
    study, topic, wildcard = start(home)
    topics = topic, replace(study.topics[-1], name=LONG_NAME)
    study = replace(study, topics=topics, alpha=0.02, alternative="greater", seed=5)
    study = replace(study, contrasted=(LONG_NAME, topic.name))
    stored = projects(home).save(Project.of(study, "Mine"))
    expected = [stored.study, stored.revision]

    def check(done):
        [summary] = projects(home).summaries()
        now = projects(home).open(summary.id)
        assert now.study == expected[0], done
        assert now.revision == expected[1], done

    visit(page, server)
    walker = Walker(page, seed, check)
    others = walker.random.sample(PAGES[1:], len(PAGES) - 1)
    events = walker.random.sample(["reload", "go_back", "tab", "haste", "haste", "reload"], 6)
    walker.look_at_page()
    for title, event in zip(others, events, strict=True):
        walker.go(title)
        walker.look_at_page()
        if event == "tab":  # its edit leaves every widget of the first tab behind
            second = page.context.new_page()
            visit(second, server)
            index = projects(home).latest().current.topic_index
            add_word(second, wildcard)
            expect(
                second.locator(".st-key-topic_words [data-tag]:not(.waiting)").last
            ).to_have_text(wildcard)
            expected[:] = (
                study.with_topic(index, topics[index].plus_words([wildcard])),
                expected[1] + 1,
            )
            Walker(second, seed, check).go(title)
            page.bring_to_front()
        elif event != "haste":
            walker.jump(event)
        walker.go("Results", in_haste=event == "haste")
        page.locator(".st-key-details summary").click()
        walker.did("an action on Results")
    for place in "Poles", "Over time", "My models", "Upload a lexicon", "Paste or upload", "Delete":
        assert any(place in action for action in walker.done), place


def test_the_matches_of_a_wildcard_go_only_when_they_are_clicked(page, tmp_path):
    def dropped():
        return latest_study(tmp_path / "sweat-home").topics[0].drop

    add_word(page, "act*")
    for title in "Words", "Results", "Words":
        go_to(page, title)
        matches = page.locator("[class*=st-key-matches] button")
        expect(matches.first).to_have_attribute("aria-pressed", "true")
        page.locator(".st-key-details summary, .st-key-suggest summary").click()
        settle(page)
        assert dropped() == set()
    matches.filter(has_text="action (").click()
    expect(page.get_by_text("removed by you").first).to_be_visible()
    go_to(page, "Results")
    page.locator(".st-key-details summary").click()
    settle(page)
    assert dropped() == {"action"}


def test_escape_closes_a_dialog_that_has_lost_the_focus(page):
    go_to(page, "Words")
    page.get_by_role("tab", name="Poles").click()
    page.get_by_role("button", name="Upload a lexicon").click()
    settle(page)
    page.get_by_role("dialog").get_by_role("button").last.evaluate(
        "button => { button.focus(); button.style.display = 'none' }"
    )
    expect(page.locator(":focus")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0, timeout=10_000)


def test_an_abandoned_lexicon_file_is_forgotten(page, tmp_path):
    def upload(name, content):
        page.get_by_role("button", name="Upload a lexicon").click()
        expect(dialog.get_by_text("Pairs of opposites")).to_be_visible()
        file = {"name": name, "mimeType": "text/csv", "buffer": b"word,valence\n" + content}
        dialog.locator("input[type=file]").set_input_files(file)
        expect(dialog.get_by_role("button", name="Use this lexicon")).to_be_visible()

    dialog = page.get_by_role("dialog")
    go_to(page, "Words")
    page.get_by_role("tab", name="Poles").click()
    upload("abandoned.csv", b"big,1\nsmall,-1")
    page.keyboard.press("Escape")
    upload("wanted.csv", b"good,1\nbad,-1")
    expect(dialog).not_to_contain_text("abandoned")
    dialog.get_by_role("button", name="Use this lexicon").click()
    expect(dialog).to_have_count(0)
    poles = latest_study(tmp_path / "sweat-home").lexicon.poles
    assert [pole.words for pole in poles] == [("good",), ("bad",)]
