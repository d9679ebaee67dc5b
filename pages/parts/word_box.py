"""Edit a topic's or a pole's words: one by one, as pasted text, or from a file."""

from collections.abc import Callable

import streamlit as st

from pages.parts import state
from sweat_core.formats.files import File
from sweat_core.formats.wordlists import MAX_BYTES, WordList, format_words, parse_words, read_words
from sweat_core.matching import match
from sweat_core.study import Study
from sweat_core.wordsets import Wordset

Change = Callable[[Wordset], Study]
_MOST_CHIPS = 100


def word_chips(label: str, wordset: Wordset, change: Change, *, key: str) -> None:
    """A chip a word. What is typed or pasted is split into words, unless the models have it."""

    def retyped(chips: list[str]) -> Study:
        return change(wordset.with_words(word for chip in chips for word in words_of(chip)))

    def words_of(chip: str) -> tuple[str, ...]:
        whole = chip in wordset.words or all(match(state.pair(), chip.strip()))
        return (chip.strip(),) if whole else _told(parse_words(chip))

    if len(wordset.words) > _MOST_CHIPS:
        _word_text(label, wordset, change, key=f"{key}_long")
        return
    st.multiselect(
        label,
        wordset.words,
        accept_new_options=True,
        wrap=True,
        placeholder="Type a word, then press Enter",
        **state.bind(key, list(wordset.words), retyped),
    )


def word_import(wordset: Wordset, change: Change, *, key: str) -> None:
    def uploaded() -> Study:
        if not (upload := st.session_state[f"{key}_file"]):
            return state.study()
        words = _told(read_words(File.of(upload.name, upload.getvalue())))
        return change(wordset.with_words(words))

    with st.popover("Paste or upload a list", key=f"{key}_import"):
        _word_text("Words, separated by commas or lines", wordset, change, key=f"{key}_text")
        st.file_uploader(
            "Or replace them with those of a TXT, CSV or XLSX file",
            key=f"{key}_file",
            max_upload_size=max(1, MAX_BYTES // 10**6),
            on_change=state.attempt,
            args=[uploaded],
        )


def _word_text(label: str, wordset: Wordset, change: Change, *, key: str) -> None:
    def retyped(text: str) -> Study:
        return change(wordset.with_words(_told(parse_words(text))))

    st.text_area(label, **state.bind(key, format_words(wordset.words), retyped))


def _told(found: WordList) -> tuple[str, ...]:
    for note in found.notes:
        state.tell(note)
    return found.words
