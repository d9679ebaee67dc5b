"""Choose the columns to allow for."""

from contextlib import suppress

import streamlit as st

from pages.parts import state
from sweat_core.corpus.texts import Texts
from sweat_core.corpus.variables import AmbiguousColumnError
from sweat_core.passages.design import covariate_columns, design_of
from sweat_core.study.value import Study


def allow_for(texts: Texts) -> None:
    study = state.study()
    assert study.texts
    columns = [*covariate_columns(texts, study.texts.grouping), *study.method.controls]
    if not columns:
        return

    def chosen(controls: list[str]) -> Study:
        changed = state.study().with_method(controls=tuple(controls))
        assert changed.texts
        with suppress(AmbiguousColumnError):  # the page will ask
            design_of(texts, changed.texts.grouping, changed.method.controls)  # it may refuse
        return changed

    state.bind("allow_for", list(study.method.controls), chosen).draw(
        st.multiselect,
        "Allow for",
        dict.fromkeys(columns),
        placeholder="Nothing else",
        help="Compare like with like. If one group writes more often in a gloomy genre, allowing "
        "for the genre takes that out of the difference. It holds on every page.",
        width=240,
    )
