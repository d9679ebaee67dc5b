"""Find the words on which the groups differ, and make a topic of them."""

from collections.abc import Sequence
from contextlib import suppress

import streamlit as st

from pages.parts import evidence, state
from pages.parts.chart import chart
from pages.parts.display import plain, show_cautions, showing_errors
from pages.parts.explore.uses import show_uses
from pages.parts.links import go_to, link_to
from pages.parts.looking import only_looks, pressed
from pages.parts.mentions import mention_reader
from pages.parts.visit import this_visit
from pages.parts.widget_keys import key_while
from sweat_core.errors import SweatError
from sweat_core.passages.design import FEWEST_UNITS
from sweat_core.passages.discovery import (
    Discovery,
    Word,
    discover,
    last_search,
    with_find,
    with_search,
)
from sweat_core.passages.reporting.finds import (
    find_doubts,
    find_keyness,
    find_tone,
    one_sided_line,
    one_sided_reading,
    search_cautions,
    search_reading,
    search_verdict,
    term_cluster_line,
)
from sweat_core.passages.reporting.finds_chart import map_reading, word_map
from sweat_core.passages.search import Scanned
from sweat_core.study.value import Study
from sweat_core.wording import counted, listing

_READING, _SUGGESTED, _ONE_SIDED = "reading_find", 8, 30
_SEARCHING = "Testing every common word"
_TESTED = (
    "The search compares the tone around a word, so it has only the common words that at least "
    f"{FEWEST_UNITS} sources use in each of two groups."
)


def search() -> None:
    study = state.study()
    if not (evidence.by_passages() and study.texts and study.texts.grouping.column):
        st.info("A search for the words on which groups differ needs their texts, in groups.")
        link_to("corpora", "Open texts, or the State of the Union demo")
    elif not (made := last_search(study)):
        _offer(study)
    else:
        with showing_errors():
            with st.spinner(_SEARCHING):
                discovery = discover(evidence.passages(), study, half=made.half)
            if discovery.is_recorded:
                _show(discovery)
            else:
                st.markdown("To see the finds for the present poles and settings, search again.")
                _search_button("Search again", half=made.half, primary=True)


def _search_button(label: str, *, half: bool, primary: bool = False) -> None:
    if pressed(label, icon=":material/search:", type="primary" if primary else "secondary"):
        passages = evidence.passages()
        with st.spinner(_SEARCHING), suppress(SweatError):  # the attempt says what is wrong
            discover(passages, state.study(), half=half)  # first, or other tabs would wait for it
        state.attempt(lambda: with_search(passages, state.study(), half=half))
        st.rerun()


def _offer(study: Study) -> None:
    """Offer a search. None starts unasked, since one of all texts leaves none to confirm with."""
    a, b = map(plain, study.pole_names)
    st.markdown(
        f"No topic in mind? Test every common word and phrase: around which does one group sound "
        f"more “{a}”, or more “{b}”, than it does in general?"
    )
    whole, half = st.columns(2, border=True)
    with whole:
        _search_button("Search all the texts", half=False, primary=True)
        st.markdown(
            "**To explore.** This finds the most. A topic made from it is marked “found by "
            "search”, since no text is left to confirm it."
        )
    with half:
        if study.can_confirm:
            _search_button("Search half of them", half=True)
            st.markdown(
                "**To publish a test.** A topic made from it is tested on the other half, which "
                "the search never saw. It takes twice as much text."
            )
        else:
            st.markdown("These groups were searched before, so no half is left to confirm with.")


def _show(discovery: Discovery) -> None:
    verdict, reading = search_verdict(discovery), search_reading(discovery)
    st.markdown(f"**{plain(verdict)}** {plain(reading)}")
    show_cautions(search_cautions(discovery))
    if discovery.words:
        _words(discovery)
    if discovery.one_sided:
        _one_sided(discovery)
    if discovery.half:
        with st.container(horizontal=True, vertical_alignment="center"):
            _search_button("Search all the texts", half=False)
            st.caption("Make your topics first: after this, no new one can be confirmed.")


def _words(discovery: Discovery) -> None:
    terms, (left, right) = [one.term for one in discovery.words], st.columns([3, 2], gap="medium")
    box = key_while("found_word", terms)
    with right:
        term = st.selectbox("Click a dot, or type a word", terms, key=box, help=_TESTED)
        word = discovery.words[terms.index(term)]
        _about(discovery, word)
    clicks = key_while("word_map", (terms, word.term))

    def clicked() -> None:
        for point in st.session_state[clicks].selection.points:
            if isinstance(row := point.get("customdata"), int):
                st.session_state[box] = terms[row]

    with left:
        chart(
            word_map(discovery, word),
            "words that differ",
            alt="A dot for each word: how much more often one group uses it, and its gap in tone.",
            key=clicks,
            on_select=only_looks(clicked),
            selection_mode="points",
        )
        st.caption(plain(map_reading(discovery)))
    _suggestions(discovery)


def _about(discovery: Discovery, word: Scanned) -> None:
    st.markdown(plain(find_tone(discovery, word)))
    more = find_keyness(discovery, word), *find_doubts(discovery, word)
    st.caption(plain(" ".join(more)))
    with st.container(horizontal=True):
        _topic_button(discovery, [word], "Make it a topic", "word")
        if st.button("Read the mentions", icon=":material/format_quote:"):
            this_visit().dialogs[_READING] = True
    cluster = next((one for one in discovery.term_clusters if word in one), [])
    if related := [one.term for one in cluster if one is not word]:
        st.markdown(f"Related finds: {plain(listing(related, 11))}.")
        _topic_button(discovery, cluster, f"Make a topic of all {len(cluster)}", "cluster")
    names = [discovery.design.names[group] for group in word.pair]
    if {*names} != {*discovery.study.names}:
        st.caption(plain(f"With this topic, Results will compare {' and '.join(names)}."))
    if discovery.topic([word]).searched == "half":
        st.caption("A topic that you make is tested on the other half, to confirm it.")
    if this_visit().dialogs.get(_READING):
        _mentions(discovery, word)


@st.dialog("Mentions", width="large", on_dismiss=lambda: this_visit().dialogs.pop(_READING, None))
def _mentions(discovery: Discovery, word: Scanned) -> None:
    mention_reader(discovery.finding(word), is_editable=False)


def _one_sided(discovery: Discovery) -> None:
    st.markdown(
        f"**Words that one group alone uses, or nearly.** {plain(one_sided_reading(discovery))}"
    )
    words = {one.term: one for one in discovery.one_sided[:_ONE_SIDED]}
    has_more = len(discovery.one_sided) > _ONE_SIDED
    term = st.pills(
        "Click one to read its sentences" + f" (the clearest {_ONE_SIDED} are shown)" * has_more,
        sorted(words, key=lambda term: words[term].pair[0]),
        format_func=lambda term: plain(f"{term} ({discovery.design.names[words[term].pair[0]]})"),
        key=key_while("one_sided", list(words)),
    )
    if term:
        with st.container(horizontal=True, vertical_alignment="center"):
            _topic_button(discovery, [words[term]], "Make it a topic", "one_sided")
            st.markdown(plain(one_sided_line(discovery, words[term])), width="stretch")
        finding = discovery.finding(words[term])
        show_uses(finding, term, finding.mentions.spans)


def _suggestions(discovery: Discovery) -> None:
    term_clusters = [cluster for cluster in discovery.term_clusters if cluster[1:]][:_SUGGESTED]
    if term_clusters:
        st.markdown(f"**{counted(len(term_clusters), 'suggested topic')}**, from related finds")
    for cluster in term_clusters:
        with st.container(horizontal=True, vertical_alignment="center"):
            _topic_button(discovery, cluster, "Make a topic", "suggested")
            st.markdown(plain(term_cluster_line(discovery, cluster)), width="stretch")


def _topic_button(discovery: Discovery, words: Sequence[Word], label: str, place: str) -> None:
    topic = discovery.topic(words)
    kind = "primary" if place == "word" and words[0] in discovery.finds else "secondary"
    if pressed(label, icon=":material/add:", type=kind, key=f"find_{place}_{topic.name}"):
        if state.accepts(lambda: with_find(state.study(), topic, words[0])):
            state.show_topic(len(state.study().topics) - 1)
            go_to("results")
        st.rerun()
