"""Show a background job's progress, time left and Cancel button."""

import math

import streamlit as st

from pages.parts.display import plain
from pages.parts.visit import workspace
from sweat_core.workspace.jobs import Job, JobState, active_jobs


def job_progress(job: Job, doing: str, *, key: str) -> None:
    """Follow an active job and rerun the page when it ends. Of a failed one, show the message."""
    if job.active:
        _follow(job, doing, key)
    elif job.state is JobState.FAILED:
        st.error(plain(job.error), icon=":material/error:")


@st.fragment(run_every=0.5)
def _follow(job: Job, doing: str, key: str) -> None:
    if not job.active:
        st.rerun()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.progress(float(job.share), plain(f"{doing}: {_status(job)}"))
        st.button("Cancel", key=f"{key}_cancel", on_click=job.cancel, disabled=job.cancelling)


def running_work() -> None:
    """Keep the visitor's jobs in a corner of every page, wherever and whenever they began."""
    with st.container(key="running_work"):
        if jobs := active_jobs(workspace().root):
            _in_corner(jobs)


@st.fragment(run_every=1)
def _in_corner(jobs: list[Job]) -> None:
    for job in jobs:
        icon = "hourglass_top" if job.active else "check" if job.state is JobState.DONE else "close"
        said = _status(job) if job.active else job.error or job.state
        st.caption(f":material/{icon}: {plain(f'{job.doing} · {said}')}")


def _status(job: Job) -> str:
    if job.cancelling:
        return "stopping"
    if ahead := job.place:
        return f"waiting for {ahead} earlier {'task' if ahead == 1 else 'tasks'} to finish"
    if (left := job.seconds_left) is None:
        return "starting"
    span = f"{math.ceil(left)} s" if left < 90 else f"{round(left / 60)} min"
    return f"{job.share:.0%} done, about {span} left"
