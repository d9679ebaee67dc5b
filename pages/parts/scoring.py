"""Show the progress of the study's yardstick, while it is still at work."""

import streamlit as st

from pages.parts.job import job_progress
from pages.parts.looking import only_looks
from pages.parts.state import attempt, study
from pages.parts.visit import this_visit, workspace
from sweat_core.run import Background, UnfinishedError
from sweat_core.study.value import Study, YardstickRef
from sweat_core.workspace.jobs import JobState


def background() -> Background:
    return Background(workspace(), this_visit().project.id)


def scoring_progress(unfinished: UnfinishedError) -> None:
    job = unfinished.job
    if job.state is JobState.DONE:  # only just
        st.rerun()
    job_progress(job, unfinished.scoring.doing, key="scoring")
    if job.active:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown("The work was stopped, and what was done is kept.", width="content")
        label = "Try again" if job.error else "Go on from where it stopped"
        st.button(label, type="primary", on_click=only_looks(background().resume))
        default_yardstick_button()


def default_yardstick_button(key: str | None = None) -> None:
    def chosen() -> Study:
        return study().with_method(yardstick=YardstickRef("graded"))

    st.button("Use the quick tone instead", key=key, on_click=attempt, args=[chosen])
