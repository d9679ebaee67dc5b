"""Upload a lexicon, and answer what its file leaves open."""

from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from pages.parts.display import plain, showing_errors
from pages.parts.looking import pressed
from sweat_core.errors import SweatError
from sweat_core.formats.files import ChoiceError, File
from sweat_core.formats.tables import TableOptions
from sweat_core.formats.text import ENCODINGS
from sweat_core.formats.words.lexicon_sets import open_lexicons
from sweat_core.formats.words.lexicon_table import Categories, LexiconTable
from sweat_core.formats.words.lexicons import MAX_LEXICON_BYTES
from sweat_core.formats.words.scales import Scale
from sweat_core.wording import some
from sweat_core.words.wordsets import Lexicon

_OPENED = "lexicon_opened"
_KINDS = """
- A table that gives each word a rating, or a label such as positive or negative
- A dictionary from LIWC, quanteda, WordStat, Lexicoder or Yoshikoder; SentiWS or MPQA
- Pairs of opposites, one pair a line
- Two files, one for each pole
"""


def lexicon_upload(uploader_key: str = "lexicon_file") -> Lexicon | None:
    """Draw the uploader and its questions. Return the lexicon once the user accepts it."""
    uploads = st.file_uploader(
        "Your own lexicon",
        key=uploader_key,
        accept_multiple_files=True,
        max_upload_size=MAX_LEXICON_BYTES // 10**6,
    )
    if not uploads:
        st.session_state.pop(_OPENED, None)
        st.caption(_KINDS)
        return None
    key = f"lexicon_{'_'.join(upload.file_id for upload in uploads)}"
    with showing_errors():
        if not (table := _settled(uploads, key)):
            return None
        if choices := _ask(table, key):
            return _offer(table.lexicon(**choices))
        st.info("Fill in the empty fields to see the two poles.")
    return None


def _settled(uploads: list[UploadedFile], key: str) -> LexiconTable | None:
    """Return the table, once the user has named any sheet or encoding that is left open."""
    chosen: dict[str, Any] = {}
    while isinstance(outcome := _opened(uploads, key, TableOptions(**chosen)), SweatError):
        if not isinstance(outcome, ChoiceError) or outcome.option in chosen:
            raise SweatError(str(outcome))
        st.caption(plain(str(outcome)))
        option = outcome.option
        among = {name: name for name in outcome.among} or ENCODINGS
        chosen[option] = st.selectbox(
            option.capitalize(), among, None, format_func=among.__getitem__, key=key + option
        )
        if chosen[option] is None:
            return None
    if outcome.is_old and "encoding" not in chosen:
        encoding = st.selectbox(
            "Encoding",
            ENCODINGS,
            None,
            format_func=lambda name: f"{ENCODINGS[name]} ({name})",
            placeholder="Found from the file. Choose another if letters look wrong.",
            key=f"{key}_other_encoding",
        )
        outcome = _opened(uploads, key, TableOptions(**chosen, encoding=encoding))
        if isinstance(outcome, SweatError):
            raise SweatError(str(outcome))
    return outcome


def _opened(
    uploads: list[UploadedFile], key: str, options: TableOptions
) -> LexiconTable | SweatError:
    """Read the same uploads in the same way only once, even if that fails."""
    known = st.session_state.get(_OPENED, {})
    if (key, options) not in known:
        outcome: LexiconTable | SweatError
        try:
            with st.spinner("Reading the lexicon"):
                outcome = open_lexicons([File.of(u.name, u.getvalue()) for u in uploads], options)
        except SweatError as error:
            outcome = error.with_traceback(None)
        kept = {at: one for at, one in known.items() if at[0] == key and not at[1].encoding}
        st.session_state[_OPENED] = known = kept | {(key, options): outcome}
    return known[key, options]


def _ask(table: LexiconTable, key: str) -> dict[str, Any] | None:
    """Ask what a lexicon leaves open, and return the choices once all are made.

    Keys differ by file, so no answer carries over.
    """

    def column(label: str, inferred: str | None) -> str | None:
        index = None if inferred is None else table.columns.index(inferred)
        return st.selectbox(label, table.columns, index, key=f"{key}_{label}")

    if table.categories:
        with st.container(horizontal=True):
            return _ask_labels(table.dictionary, "Categories", key)
    alt = "The first rows of the lexicon"
    st.dataframe(table.preview(), hide_index=True, height=122, row_height=28, alt=alt)
    with st.container(horizontal=True):
        words = column("Column of words", table.word_column)
        valences = column("Column of valences", table.valence_column)
    if valences is None:
        return None
    held, key = table.valences(valences), f"{key}_{valences}"
    with st.container(horizontal=True):
        rule = (
            _ask_scale(held, key) if isinstance(held, Scale) else _ask_labels(held, "Labels", key)
        )
    return {"word_column": words, "valence_column": valences, **rule} if words and rule else None


def _ask_scale(scale: Scale, key: str) -> dict[str, Any] | None:
    neutral = st.number_input(
        "Neutral point",
        value=scale.neutral,
        step=0.5,
        format="%g",
        key=f"{key}_neutral",
        placeholder=f"Between {scale.low:g} and {scale.high:g}",
        help="Words above it go in the first pole, and words below it in the second. "
        "On a scale from 1 to 9, it is 5.",
    )
    margin = st.number_input(
        "Minimum distance from neutral",
        min_value=0.0,
        step=0.5,
        format="%g",
        key=f"{key}_margin",
        help="Raise it to keep only words that clearly belong to a pole.",
    )
    if neutral is None:
        return None
    missing = scale.codes and st.multiselect(
        "Codes for “not rated”",
        scale.codes,
        scale.missing(neutral),
        format_func="{:g}".format,
        key=f"{key}_missing_{neutral}",
        placeholder="None",
        help="These numbers do not fit the rest of the scale. Words that have a chosen one are "
        "left out.",
    )
    return {"neutral": neutral, "margin": margin, "missing": missing}


def _ask_labels(categories: Categories, kind: str, key: str) -> dict[str, Any] | None:
    questions = (f"{kind} of the first, positive pole", f"{kind} of the second pole")
    labels = tuple(
        st.multiselect(question, categories.labels, inferred, key=f"{key}_{question}")
        for question, inferred in zip(questions, categories.opposed or (None, None), strict=True)
    )
    return {"labels": labels} if all(labels) else None


def _offer(lexicon: Lexicon) -> Lexicon | None:
    for place, pole in zip(st.columns(2), lexicon.poles, strict=True):
        place.metric(plain(f"Words in “{pole.name}”"), f"{len(pole.words):,}")
        place.caption(plain(some(pole.words)))
    st.caption("  \n".join(map(plain, lexicon.notes)))
    return lexicon if pressed("Use this lexicon", type="primary", key="lexicon_use") else None
