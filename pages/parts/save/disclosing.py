"""Ask what this tab's downloads may hold. A reload or another project takes every tick back."""

from contextlib import suppress

import streamlit as st

from pages.parts import state
from pages.parts.display import plain
from sweat_core.corpus.headings import FILE_NAME
from sweat_core.corpus.texts import Texts
from sweat_core.errors import SweatError
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.study.starting import demo_in, is_sample
from sweat_core.wording import some
from sweat_core.workspace.intake import open_texts


def disclosure() -> Disclosure:
    ticked = st.session_state.get(_key("columns"), ())
    quotes = st.session_state.get(_key("quotes"), is_sample(state.study()))
    return Disclosure(frozenset(ticked), quotes)


def texts_at_hand() -> Texts | None:
    with suppress(SweatError):
        if wanted := state.study().texts:
            return open_texts(wanted, state.workspace())
    return None


def disclosure_choice() -> None:
    study, texts = state.study(), texts_at_hand()
    if demo_in(study):
        return
    asked = disclosure()
    more = ["quotations"] * asked.quotes + [some(sorted(asked.columns))] * bool(asked.columns)
    said = (
        "Unless you tick more, downloads hold only the results, the words and sentences that you "
        "chose, and the groups and columns that you analyse. Speakers and documents go by number."
    ) + f" You have added {' and '.join(more)}." * bool(more)
    if (named := asked.named(study, texts)).names != study.names:
        said += (
            f" Your groups go by people or files, so they become {some(named.names)} unless you "
            "give them names on Corpora."
        )
    st.markdown(plain(said))
    with st.expander("Include more", key="include_more"):
        st.checkbox(
            "Quote the texts",
            is_sample(study),
            help="A few typical passages in the appendix, and the words that a search or a check "
            "came upon. Read the report before you pass it on.",
            key=_key("quotes"),
            persist_state="session",
        )
        st.multiselect(
            "Columns to include",
            _columns(texts),
            placeholder="None",
            help="Their values go into the table of mentions, and are named in the report and the "
            "study file.",
            key=_key("columns"),
            persist_state="session",
        )


def _columns(texts: Texts | None) -> list[str]:
    names = list(texts.columns) if texts else []
    if wanted := state.study().texts:
        names += [wanted.grouping.column, *(one.column for one in wanted.grouping.filters)]
    return list(filter(None, dict.fromkeys([*names, FILE_NAME])))


def _key(name: str) -> str:
    texts = state.study().texts
    return f"include_{name}_{state.project().id}_{texts.checksum[:16] if texts else ''}"
