"""Ask for the reader, and see or reword what it asks."""

from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts import state
from pages.parts.display import plain, showing_errors
from pages.parts.encoder import download_offer, is_getting, reader_download
from pages.parts.scoring import default_yardstick_button
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.reading import MAX_READ, SAMPLE
from sweat_core.passages.reporting.reader_prose import what_was_read
from sweat_core.study.value import Study, YardstickRef
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.hosting import Mode, host_mode
from sweat_core.workspace.reader import NoReaderError, reader_at_hand
from sweat_core.yardsticks.statements import MAX_STATEMENT, Framing, evaluative_order

_READ, _ICON = "Let a model read the sentences", ":material/auto_stories:"
_ABOUT = (
    "A language model on this computer reads each mention's sentence, and agrees with people far "
    f"better. It takes a few minutes a topic, for a random sample of about {SAMPLE} mentions."
)
_FRAMINGS: dict[Framing, str] = {"feeling": "How the text feels", "sides": "Which side it takes"}


def reading_offer(finding: PassageFinding) -> None:
    """Say what a quick tone read, with the one button that has the sentences read instead."""
    if not finding.measured:
        return
    if not finding.is_corrected:  # or the verdict rests on the codes
        st.caption(plain(what_was_read(finding)), width="content")
    download = reader_download(language := finding.passages.prepared.language)
    if not is_getting(download) and (model := reader_at_hand(language)):
        st.button(_READ, icon=_ICON, type="tertiary", help=_ABOUT, on_click=_adopt, args=[model])
    elif host_mode() is Mode.SHARED:
        lacking = "This server has no reader. Ask its host to install one."
        st.button(_READ, icon=_ICON, type="tertiary", help=lacking, disabled=True)
    else:
        with (
            st.popover(_READ, icon=_ICON, type="tertiary"),
            st.container(width=420),
            showing_errors(),
        ):
            st.markdown(_ABOUT)
            download_offer(download, _adopt, on_start=_adopt)


def missing_reader(error: NoReaderError) -> None:
    """Follow the download of the study's reader, or offer the ways to get on without one."""
    language = error.meanwhile[0].passages.prepared.language
    download, wanted = reader_download(language), state.study().method.yardstick
    if not is_getting(download):
        st.warning(plain(str(error)), icon=":material/download:")
    download_offer(download, lambda _: None, checksum=wanted.checksum)  # found by its checksum
    with st.container(horizontal=True):
        if other := reader_at_hand(language):
            st.button(plain(f"Read with “{other.name}”"), on_click=_adopt, args=[other])
        default_yardstick_button()


def _adopt(model: YardstickRef) -> None:
    state.attempt(lambda: state.study().with_method(yardstick=model))


def reading_line(finding: PassageFinding) -> None:
    """Say what the reader read, with the ways to change that."""
    if finding.measured:
        st.caption(plain(what_was_read(finding)), width="content")
    scores = finding.measured and finding.measured.mentions
    if scores and scores.chances is not None and len(scores.population) <= MAX_READ:
        st.button(
            "Read them all",
            type="tertiary",
            icon=_ICON,
            help="In every topic. The interval already allows for the sample; this narrows it.",
            on_click=state.attempt,
            args=[lambda: state.study().with_method(read_all=True)],
        )
    if finding.statements:
        asks = st.popover("What it asks", type="tertiary", icon=":material/edit:", key="asks")
        with asks, st.container(width=520):
            statements_editor(finding)


def statements_editor(finding: PassageFinding) -> None:
    if not finding.statements:
        st.info("Give the topic a word, to see what the reader asks about it.")
        return
    study, name = finding.study, finding.topic.wordset.name
    st.caption(
        "A sentence's tone is how far it supports the first statement, less the second. Settle "
        "them before you look at the result: a change has the sentences read again."
    )
    if evaluative_order(study.poles, finding.passages.prepared.language):
        state.bind("framing", study.method.framing, partial(_framed, name)).draw(
            st.radio,
            "Ask",
            _FRAMINGS,
            format_func=_FRAMINGS.__getitem__,
            horizontal=True,
            label_visibility="collapsed",
        )
    for side, (pole, text) in enumerate(zip(study.poles, finding.statements.on_topic, strict=True)):
        state.bind(f"statement_{side}", text, partial(_reworded, name, pole.name), about=name).draw(
            st.text_input, plain(f"Statement for “{pole.name}”"), max_chars=MAX_STATEMENT
        )
    with st.container(horizontal=True):
        if finding.topic.wordset.statements:
            usual = partial(state.with_topic, name, _without_statements)
            st.button("Use the usual statements", on_click=state.attempt, args=[usual])
        if study.method.read_all:
            sampled = [lambda: state.study().with_method(read_all=False)]
            st.button("Read only a sample", on_click=state.attempt, args=sampled)
        default_yardstick_button(key="leave_reader")


def _without_statements(topic: Wordset) -> Wordset:
    return replace(topic, statements=())


def _framed(name: str, framing: Framing) -> Study:
    """Change the framing, and drop the topic's own statements, which would hide the change."""
    return state.with_topic(name, _without_statements).with_method(framing=framing)


def _reworded(name: str, pole: str, text: str) -> Study:
    """Reword a topic's statement for one pole. An empty text brings the usual one back."""

    def change(topic: Wordset) -> Wordset:
        own = dict(topic.statements) | {pole: " ".join(text.split())}
        return replace(topic, statements=tuple(one for one in own.items() if one[1]))

    return state.with_topic(name, change)
