"""Show what each group holds, and the way on to a result."""

import pandas as pd
import streamlit as st

from pages.parts import state
from pages.parts.card_table import card_table
from pages.parts.column_question import ask
from pages.parts.display import plain, show_cautions
from pages.parts.links import go_to
from sweat_core.corpus.assignment import NO_COLUMN, why_one_group
from sweat_core.corpus.notes import Alert
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.variables import AmbiguousColumnError
from sweat_core.errors import SweatError
from sweat_core.passages.design import design_of
from sweat_core.passages.reporting.prose import size_cautions
from sweat_core.passages.sizes import group_sizes
from sweat_core.study.value import TextsRef


def overview(texts: Texts, shown: TextsRef) -> None:
    try:
        design = design_of(texts, shown.grouping)
    except AmbiguousColumnError as error:
        ask(error.question)
        return
    except SweatError as error:
        st.info(plain(str(error)))
        return
    if not shown.grouping.column:
        can_group = any(len(texts.column(name).counts()) > 1 for name in texts.columns)
        st.info(NO_COLUMN if can_group else why_one_group(texts, shown.grouping))
        return
    sizes = group_sizes(texts.prepared, design)
    show_cautions(size_cautions(sizes, shown.grouping.cluster))
    has_words = any(topic.words for topic in state.study().topics)
    if st.button("See the result" if has_words else "Choose a topic", type="primary"):
        go_to("results")
    rows = [
        {"Group": plain(size.name), "Documents": f"{size.documents:,}"}
        | ({"Sources": f"{size.units:,}"} if shown.grouping.cluster else {})
        | {"Words": f"{size.tokens:,}"}
        for size in sizes
    ]
    card_table(pd.DataFrame(rows), key="groups", alt="The size of each group")
    notes = [note for note in (*texts.prepared.notes, *design.notes) if not isinstance(note, Alert)]
    st.markdown("\n".join(f"- :small[{plain(note)}]" for note in notes))
