"""Show the sentences in which each group uses a word."""

import numpy as np
import streamlit as st

from pages.parts.display import plain
from pages.parts.mentions import in_context
from pages.parts.widget_keys import key_while
from sweat_core.corpus.sentences import sentence_texts
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.kwic import KwicLine, Part
from sweat_core.passages.reporting.mention_rows import source_of
from sweat_core.wording import counted
from sweat_core.words.terms import documents_at
from sweat_core.yardsticks.interface import Spans

_AT_A_TIME = 5


def show_uses(finding: PassageFinding, term: str, spans: Spans) -> None:
    """List each group's sentences with a term, in a random order so that the first are typical."""
    prepared, design = finding.passages.prepared, finding.design
    spans = spans.only(np.random.default_rng(finding.study.seed).permutation(len(spans.starts)))
    documents = documents_at(prepared, spans.starts)
    for group, column in zip(finding.compared, st.columns(2), strict=True):
        rows = np.flatnonzero(design.group_of[documents] == group)
        key = key_while(f"uses_shown_{group}", (finding.name, term))
        shown = rows[: st.session_state.get(key, _AT_A_TIME)]
        count = f"“{term}” {counted(len(rows), 'time')}"
        column.markdown(f"**{plain(design.names[group])}**: {plain(count)}")
        sentences = sentence_texts(prepared, *spans.only(shown))
        for document, (before, word, after) in zip(documents[shown], sentences, strict=True):
            with column.container(border=True, gap=None):
                st.markdown(in_context(KwicLine([Part(before)], word, [Part(after)])))
                st.caption(plain(source_of(finding, document)))
        if len(shown) < len(rows):
            more = {key: len(shown) + 4 * _AT_A_TIME}
            column.button("Show more", f"{key}_more", on_click=st.session_state.update, kwargs=more)
