"""Draw the settings of training, which few people need."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from pages.parts import state
from pages.parts.corpora.editing import bind_grouping, with_texts
from sweat_core.study.value import Study, TextsRef
from sweat_core.training.settings import LIMITS

_LABELS = {"min_count": "Minimum count", "slice_epochs": "Group epochs"}
_SETTINGS = {
    "dimensions": "How many numbers describe each word.",
    "window": "How many words on either side count as a word's context.",
    "min_count": "A word that a group has fewer times than this gets no vector in its model.",
    "compass_epochs": "Passes over all the texts, which fix the space that the models share.",
    "slice_epochs": "Passes over each group's own texts.",
    "negatives": "Random words that each real word is contrasted with.",
    "learning_rate": "The size of the first steps. It falls to almost zero.",
    "subsampling": "Words more frequent than this share are thinned out. 0 keeps them all.",
    "seed": "The same texts, settings and seed give the same models on this computer.",
}


def training_settings(shown: TextsRef) -> None:
    grouping = shown.grouping
    with st.container(horizontal=True, gap="medium"):
        bind_grouping(
            shown, "repeats", grouping.drop_repeats, lambda g, on: replace(g, drop_repeats=on)
        ).draw(
            st.toggle,
            "Count repeated texts once",
            help="Otherwise a few reposts can decide the result.",
        )
        bind_grouping(
            shown, "sizes", grouping.equal_sizes, lambda g, on: replace(g, equal_sizes=on)
        ).draw(
            st.toggle,
            "Make the groups equal in size",
            help="Whole documents of the larger groups are left out at random. Otherwise size "
            "alone can pass for a difference.",
        )

    def changed(name: str, value: Any) -> Study:
        value = (value or None) if name.endswith("epochs") else value
        return with_texts(
            shown, lambda t: replace(t, settings=replace(t.settings, **{name: value}))
        )

    st.caption("The defaults are the paper's, but epochs left at 0 follow the size of the texts.")
    columns = st.columns(3)
    for position, (name, tip) in enumerate(_SETTINGS.items()):
        least, most = LIMITS[name]
        whole, is_optional = isinstance(least, int), name.endswith("epochs")
        value = getattr(shown.settings, name) or 0
        state.bind(f"train_{name}", value if whole else float(value), partial(changed, name)).draw(
            columns[position % 3].number_input,
            _LABELS.get(name, name.replace("_", " ").capitalize()),
            min_value=0 if is_optional else least,
            max_value=most,
            step=1 if whole else 0.001,
            format="%d" if whole else "%g",
            help=tip,
        )
