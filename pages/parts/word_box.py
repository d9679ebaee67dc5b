"""Edit a topic or a pole: its name, and its words one by one, as pasted text, or from a file."""

import secrets
from dataclasses import replace
from functools import partial

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.parts import evidence, state
from pages.parts.binding import listen
from pages.parts.component import component
from pages.parts.display import plain
from sweat_core.formats.files import File
from sweat_core.formats.words.wordlists import (
    MAX_WORD_LIST_BYTES,
    WordList,
    format_words,
    parse_words,
    read_words,
)
from sweat_core.study.value import MAX_TOPIC_WORDS, Study
from sweat_core.wording import some
from sweat_core.words.matching import match
from sweat_core.words.terms import is_phrase_of
from sweat_core.words.wordsets import Wordset
from sweat_core.workspace.intake import open_texts


def name_input(label: str, wordset: Wordset, change: state.Change, *, key: str) -> None:
    def renamed(name: str) -> Study:
        return change(wordset.name, partial(replace, name=name.strip()))

    state.bind(key, _shown(wordset), renamed).draw(st.text_input, label, max_chars=60)


def _shown(wordset: Wordset) -> str:
    return state.study().shown_name(wordset)


def word_chips(label: str, wordset: Wordset, change: state.Change, *, key: str) -> None:
    """Draw a chip a word, under a plain label. assets/word_box.js is the browser's half."""
    if len(wordset.words) > MAX_TOPIC_WORDS:
        _word_text(plain(label), wordset, change, key=f"{key}_long")
        return
    # After a restart the browser still holds edits that the last session has made.
    session = st.session_state.setdefault("word_box_session", secrets.token_hex(4))
    accepted: dict[str, bool] = st.session_state.setdefault("word_box_accepted", {})

    def sent() -> list[dict[str, str]]:
        edits = st.session_state.get(key, {}).get("edits") or []
        return [edit for edit in edits if edit["session"] == session]

    def receive() -> None:
        for edit in sent():
            if edit["id"] not in accepted:
                edited = partial(change, edit["owner"], partial(_edited, edit))
                accepted[edit["id"]] = state.accepts(edited)

    data = {
        "label": label,
        "owner": wordset.name,
        "words": wordset.words,
        "session": session,
        "accepted": {edit["id"]: accepted[edit["id"]] for edit in sent()},
    }
    component("word_box")(key=key, data=data, on_edits_change=listen(key, receive))


def _edited(edit: dict[str, str], wordset: Wordset) -> Wordset:
    """Add or remove words. An added text is split into words, unless the corpora have it whole."""
    if "remove" in edit:
        return wordset.with_words(word for word in wordset.words if word != edit["remove"])
    text = edit["add"].strip()
    words = (text,) if _is_one_entry(text) else _told(parse_words(text))
    if repeats := [word for word in words if word in wordset.words]:
        state.tell(f"“{_shown(wordset)}” already has {some(repeats)}.")
    return wordset.plus_words(words)


def _is_one_entry(text: str) -> bool:
    if not (evidence.by_passages() and (shown := state.study().texts)):
        return all(match(evidence.pair(), text))
    return is_phrase_of(open_texts(shown, state.workspace()).prepared, text)


def word_import(wordset: Wordset, change: state.Change, *, key: str) -> None:
    def uploaded(upload: UploadedFile | None) -> Study:
        if not upload:
            return state.study()
        return _replaced(wordset, change, read_words(File.of(upload.name, upload.getvalue())))

    with st.popover("Paste or upload a list", key=f"{key}_import"):
        _word_text("Words, separated by commas or lines", wordset, change, key=f"{key}_text")
        st.caption("The list applies when you close this box.")
        state.bind(f"{key}_file", None, uploaded, about=wordset.name).draw(
            st.file_uploader,
            "Or replace them with those of a TXT, CSV or XLSX file",
            max_upload_size=max(1, MAX_WORD_LIST_BYTES // 10**6),
        )


def _word_text(label: str, wordset: Wordset, change: state.Change, *, key: str) -> None:
    def retyped(text: str) -> Study:
        return _replaced(wordset, change, parse_words(text))

    state.bind(key, format_words(wordset.words), retyped, keep_refused=True).draw(
        st.text_area, label
    )


def _replaced(wordset: Wordset, change: state.Change, found: WordList) -> Study:
    return change(
        wordset.name, lambda current: current.with_words(_told(found.whole_if(_is_one_entry)))
    )


def _told(found: WordList) -> tuple[str, ...]:
    for note in found.notes:
        state.tell(note)
    return found.words
