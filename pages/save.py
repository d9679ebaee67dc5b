"""Draw the Save page, which keeps projects and takes their results into a paper."""

import streamlit as st

from pages.parts import evidence, state
from pages.parts.display import plain
from pages.parts.links import link_to
from pages.parts.save.disclosing import disclosure_choice
from pages.parts.save.opening import project_upload
from pages.parts.save.project_list import other_projects, this_project
from pages.parts.save.publishing import export_downloads, methods_paragraph, report_download
from pages.parts.save.sharing import downloads, study_link
from sweat_core.publishing.accounts import has_results
from sweat_core.workspace.run_models import with_run_models

st.header("Save and publish", anchor=False)

keep, send = st.columns(2, gap="large")
with keep:
    st.subheader("This project", anchor=False)
    this_project()
    st.subheader("Share it, or back it up", anchor=False)
    sharing = st.container()
    st.subheader("Open another", anchor=False)
    with st.container():
        other_projects()
    project_upload()
with send:
    st.subheader("Publish its results", anchor=False)
    with st.container():
        disclosure_choice()
    with sharing:
        downloads()
        study_link()
    # Last, so that a study whose model is gone can still be saved.
    findings = with_run_models(evidence.findings(), state.workspace())
    if has_results(findings):
        report_download(findings)
        export_downloads(findings)
        methods_paragraph(findings)
    else:
        st.info(plain(str(findings[0].untested)))
        link_to("words", "Go to Words")
