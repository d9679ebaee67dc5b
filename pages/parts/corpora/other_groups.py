"""Make a group of each value that is in none, in one click."""

import streamlit as st

from pages.parts import state
from pages.parts.corpora.editing import with_grouping
from pages.parts.display import plain
from sweat_core.corpus.texts import Texts
from sweat_core.passages.all_groups import with_every_value
from sweat_core.passages.design import MAX_COMPARED
from sweat_core.study.starting import is_sample
from sweat_core.wording import listing


def other_groups(texts: Texts, *, is_next_step: bool = True) -> None:
    """Offer to add the other groups, since an upload starts with only its two largest."""
    shown = state.study().texts
    assert shown
    known, grouping = len(shown.grouping.groups), with_every_value(texts, shown.grouping)
    if not (more := grouping.names[known:]):
        if known >= MAX_COMPARED:
            st.caption(f"At most {MAX_COMPARED} groups are compared at once.")
        return
    st.button(
        plain(f"Add the other groups: {listing([name[:40] for name in more], 3)}"),
        icon=":material/add:",
        type="primary" if is_next_step and not is_sample(state.study()) else "tertiary",
        key="other_groups",
        on_click=state.attempt,
        args=[lambda: with_grouping(shown, lambda old: with_every_value(texts, old))],
    )
