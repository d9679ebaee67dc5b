from dataclasses import replace

import streamlit as st

from pages.parts import state
from pages.parts.job import job_progress
from pages.parts.links import go_to
from sweat_core import jobs
from sweat_core.study import ModelRef
from sweat_core.training.preparation import prepare
from sweat_core.training.runs import train_run
from sweat_core.training.samples import state_of_the_union

st.header("Train models from your texts")
workspace = state.workspace()
if st.button("Train on the State of the Union"):
    jobs.submit(
        workspace.root,
        "train",
        lambda report: train_run(prepare(state_of_the_union("party")), workspace, progress=report),
    )
if job := jobs.find(workspace.root, "train"):
    job_progress(job, "Training", key="train")
    if job.result and st.button("See the result", type="primary"):
        sources = {entry.path: entry.source for entry in workspace.entries()}
        first, second = (
            ModelRef(group, sources[path], job.result.checksums[group])
            for group, path in job.result.model_paths.items()
        )
        state.replace_study(replace(state.study(), models=(first, second), align=False))
        go_to("results")
