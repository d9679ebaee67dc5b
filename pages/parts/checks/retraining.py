"""Start, follow, add to and delete the replicates that the last two checks need."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import streamlit as st

from pages.parts import state
from pages.parts.display import plain, showing_errors
from pages.parts.job import job_progress
from pages.parts.links import link_to
from sweat_core.errors import SweatError
from sweat_core.paper.analysis import PaperFinding
from sweat_core.paper.checks.replicates import (
    DEFAULT_REPLICATES,
    FEWEST_REPLICATES,
    MOST_REPLICATES,
    ReplicateKind,
    Replicates,
)
from sweat_core.paper.checks.running import RETRAINED_QUESTIONS
from sweat_core.paper.checks.shuffled import shuffles_needed
from sweat_core.workspace.hosting import check_room, host_limits
from sweat_core.workspace.jobs import find_job, submit_job

_QUESTIONS = f"**{' '.join(RETRAINED_QUESTIONS)}**"
_CHOICES, _MOST_IF_SHARED = (19, DEFAULT_REPLICATES, 99, 199, MOST_REPLICATES), 99


def retraining(finding: PaperFinding, model_paths: Sequence[Path | None]) -> bool:
    """Draw the widgets for retraining, and tell whether there are replicates to show."""
    try:
        replicates = Replicates.of(finding.pair, model_paths)
    except SweatError as error:
        st.info(f"{_QUESTIONS} These two cannot be answered here. {plain(str(error))}")
        link_to("corpora", "Train models from your texts, or from a sample")
        return False
    key, stored = f"replicates {replicates.folder}", replicates.stored(ReplicateKind.SHUFFLED)
    if stored < FEWEST_REPLICATES:
        st.markdown(
            f"{_QUESTIONS} To answer these, both models are trained many times over, on shuffled "
            "and on resampled documents. That is needed only once: these replicates then serve "
            "any topic and poles."
        )
    if job := find_job(state.workspace().root, key):
        job_progress(job, "Retraining", key="retraining")
    if job and job.active:
        st.caption("You can leave this page meanwhile. If you cancel, what is finished is kept.")
    else:
        _offer(replicates, stored, finding.study.alpha, key, stopped=bool(job and job.cancelling))
    return stored >= FEWEST_REPLICATES


def _offer(replicates: Replicates, stored: int, alpha: float, key: str, *, stopped: bool) -> None:
    workspace, needed = state.workspace(), shuffles_needed(alpha)
    most = _MOST_IF_SHARED if host_limits() else MOST_REPLICATES  # others wait for the same cores
    allowed = (count for count in sorted({*_CHOICES, needed}) if FEWEST_REPLICATES <= count <= most)
    counts = [count for count in allowed if replicates.cost(count).trainings]
    suggested = next((count for count in counts if count >= needed), max(counts, default=0))
    start, cost = False, None
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if counts:
            count = st.selectbox(
                "Shuffles in all" if stored else "Shuffles",
                counts,
                counts.index(suggested),
                format_func=lambda count: f"{count}: p can reach {1 / (count + 1):.2g}",
                help=f"Your threshold of {alpha:g} needs {needed:,}. The intervals use up to "
                f"{DEFAULT_REPLICATES} resamples besides.",
                width=220,
            )
            cost = replicates.cost(count)
            enough = stored >= min(needed, most)
            action = "Resume" if stopped and stored else "Add more" if stored else "Retrain"
            start = st.button(action, type="secondary" if enough else "primary")
        if replicates.folder.exists():
            with st.popover("Delete", type="tertiary"):
                st.write("This frees their disk space. Retraining gives the same ones again.")
                st.button("Delete the replicates", on_click=replicates.delete)
    if cost:
        st.caption(f"{f'{stored} are stored. The rest take' if stored else 'This takes'} {cost}.")
    if cost and start:
        with showing_errors():
            check_room(workspace, cost.size)
            submit_job(workspace.root, key, partial(replicates.train, count), doing="Retraining")
            st.rerun()
