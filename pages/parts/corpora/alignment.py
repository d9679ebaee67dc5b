"""Show how well the two models fit together, with the button that aligns them."""

from dataclasses import replace

import streamlit as st

from pages.parts import evidence, state
from pages.parts.display import plain, show_cautions
from pages.parts.language import language_choice
from sweat_core.models.pair import WELL_ALIGNED_FROM
from sweat_core.paper.doubts import pair_doubts
from sweat_core.paper.model_prose import ALIGNING, describe_alignment, vocabulary_cautions
from sweat_core.study.value import Study
from sweat_core.workspace.memory import pair_of


def alignment() -> None:
    pair, study = evidence.pair(), state.study()
    with st.container(horizontal=True):
        st.metric(
            "Shared words",
            f"{len(pair.shared):,}",
            help="Only words that both models have can be tested.",
        )
        st.metric(
            "Alignment",
            "none" if pair.alignment is None else f"{pair.alignment:.0%}",
            help="The share of the commonest shared words that, carried from either model into "
            "the other, are nearest to themselves.",
        )
    st.markdown(plain(describe_alignment(pair)))
    if study.align:
        st.button("Undo the alignment", on_click=state.attempt, args=[lambda: _aligned(False)])
    elif pair.alignment is not None and pair.alignment < WELL_ALIGNED_FROM:
        st.button(
            "Align the models",
            type="primary",
            on_click=state.attempt,
            args=[lambda: _aligned(True)],
        )
    if pair.alignment is not None and (study.align or pair.alignment < WELL_ALIGNED_FROM):
        st.caption(ALIGNING)
    show_cautions(
        [*(one.caution for one in pair_doubts(pair, study)), *vocabulary_cautions(pair, study)]
    )
    if not all(model.counts for model in pair.models):
        language_choice()


def _aligned(align: bool) -> Study:
    pair_of(evidence.model(0), evidence.model(1), align)  # refuses models that cannot be aligned
    return replace(state.study(), align=align)
