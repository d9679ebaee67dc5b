"""Say that graded words extend the default poles, and let the user leave some out."""

from dataclasses import replace

import streamlit as st

from pages.parts import state
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.question import graded_words, has_default_poles
from sweat_core.study.value import Study
from sweat_core.wording import counted


def graded_words_choice(finding: PassageFinding) -> None:
    study, passages = finding.study, finding.passages
    if not (passages.yardstick.uses_grades and has_default_poles(study)):
        return
    sides = [graded_words(passages.counted, study.filters.language, side) for side in (0, 1)]
    graded = {*sides[0], *sides[1]}
    dropped = study.poles[0].drop | study.poles[1].drop

    def chosen(words: list[str]) -> Study:
        a, b = (
            replace(pole, drop=pole.drop - graded | set(words).intersection(own))
            for pole, own in zip(state.study().poles, sides, strict=True)
        )
        return replace(state.study(), poles=(a, b))

    st.caption(
        f"The default poles reach further than the lists below: your texts use "
        f"{counted(len(graded), 'word')} with a grade from very bad to very good, and all count."
    )
    state.bind("graded_left_out", sorted(dropped & graded), chosen).draw(
        st.multiselect,
        "Graded words to leave out",
        [word for word in passages.counted.corpus.words if word in graded],
        placeholder="None. The commonest are listed first.",
        help="Leave out a word that only names your subject, as “cancer” does in patients' "
        "interviews. Decide before you look at the result. The report lists what you left out.",
    )
