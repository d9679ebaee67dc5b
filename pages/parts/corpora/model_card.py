"""Show one model: its name, size and origin, and its downloads."""

import io
from collections.abc import Callable
from functools import partial
from typing import IO

import streamlit as st

from pages.parts import evidence, state
from pages.parts.display import file_stem, plain, show_cautions, show_error
from pages.parts.save.disclosing import disclosure, texts_at_hand
from sweat_core.errors import SweatError
from sweat_core.formats.models.archive import write_archive
from sweat_core.formats.models.counts import write_counts
from sweat_core.formats.models.word2vec import write_word2vec
from sweat_core.models.embedding import Embedding
from sweat_core.paper.model_prose import origin_of, size_of
from sweat_core.study.value import Study

Writer = Callable[[Embedding, IO[bytes]], None]


def model_card(side: int) -> bool:
    """Draw a model's card, and tell whether the model could be opened."""
    name = state.study().names[side]
    rename = state.bind(f"name_{side}", name, partial(_renamed, side))
    rename.draw(st.text_input, f"Name of the {('first', 'second')[side]} corpus", max_chars=60)
    try:
        model = evidence.model(side)
    except SweatError as error:
        show_error(error)
        return False
    st.markdown(plain(size_of(model)))
    st.caption(plain(origin_of(model)))
    show_cautions(model.notes)
    model_downloads(side, "Download")
    return True


def _renamed(side: int, name: str) -> Study:
    """Rename one of the study's models. A stored model keeps the name for other studies too."""
    study = state.study().with_name(side, name)
    if entry := state.workspace().find(study.models[side].source):
        state.workspace().rename(entry, name)
    return study


def model_downloads(side: int, title: str) -> None:
    asked, study, texts = disclosure(), state.study(), texts_at_hand()
    model, key = evidence.model(side), f"download_{side}"
    stem = file_stem(asked.named(study, texts).names[side])
    offers: dict[str, tuple[str, Writer]] = {
        ".npz": ("For SWEAT, with counts and settings", write_archive),
        ".vec": ("As word2vec text, for gensim and R", write_word2vec),
    }
    if model.counts:
        offers[".counts.txt"] = "Its word counts", write_counts
    with st.popover(title, icon=":material/download:", key=key):
        st.caption("A model lists the words that its texts repeat, names and numbers too.")
        for ending, (label, write) in offers.items():
            content = partial(_written, write, partial(asked.model, model, study, texts))
            st.download_button(label, content, stem + ending, key=key + ending, on_click="ignore")


def _written(write: Writer, model: Callable[[], Embedding]) -> bytes:
    stream = io.BytesIO()
    write(model(), stream)
    return stream.getvalue()
