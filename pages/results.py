"""Draw the Results page, which answers “Do they differ?”"""

import streamlit as st

from pages.parts import evidence, state
from pages.parts.checks.cards import MEND_FIRST
from pages.parts.display import plain, show_cautions
from pages.parts.earlier_words import earlier_words_button
from pages.parts.links import link_to
from pages.parts.results.charts import bars, boxes
from pages.parts.results.statistics import definitions, details, statistics_table
from pages.parts.results.ways_on import ways_on
from pages.parts.topic import CHOICE_CAUTION, topic_chips, topic_choice, undo_button
from pages.parts.views.choice import view_of
from sweat_core.workspace.hosting import host_limits

with st.container(key="ways_on"):
    ways_on()
findings = evidence.findings_so_far()
finding = findings[state.topic_index()]
view = view_of(finding)

with st.container(gap=None, key="verdict"):
    title, explanation = view.heading
    st.header(plain(title), anchor=False)
    st.markdown(plain(explanation))
    with st.container(horizontal=True, vertical_alignment="center", key="under_verdict"):
        view.under_verdict()

with st.container(gap="xsmall", key="topic"):
    with st.container(horizontal=True, vertical_alignment="center"):
        topic_choice()
        undo_button()
        earlier_words_button()
        st.space("stretch")
        view.beside_topics()
        link_to("words", "Other topics and poles")
    topic_chips("The topic's words. Add or remove one, and the result follows", view)
    with st.container():
        # A misreading stands under the words, with its button.
        show_cautions(one for one in finding.notes if one.code != "misreading")
        if not finding.statistics:
            view.first_words()
if not any(one.topic.candidates for one in findings):
    st.stop()

table_column, bars_column = st.columns(2, gap="medium")
with table_column, st.container(gap="xsmall"):
    statistics_table(findings)
    if view.how_often:
        st.markdown(plain(view.how_often))
    with st.container(horizontal=True, vertical_alignment="center"):
        definitions(view, findings)
        view.under_table()
if finding.statistics:
    with bars_column:
        bars(view)
    boxes(view)
    view.sentences()
    st.subheader("Can it be trusted?", anchor=False, help=CHOICE_CAUTION)
    trust = st.container()
    view.other_test(findings)
    details(view)
    with trust:  # last, so that no chart waits for it
        if finding.doubts:
            st.markdown(MEND_FIRST)
        elif host_limits():  # a class's edits would queue behind each other's checks
            link_to("checks", "See the checks")
        else:
            view.check_answers()
