"""Draw the Learn page, which answers “How does it work?”"""

import streamlit as st

from pages.parts.display import plain, showing_errors
from pages.parts.learn.subject import subject
from pages.parts.links import link_to
from sweat_core.reporting.lessons import course

with st.container():
    view = subject()
finding = view.finding
steps = view.lessons
keys = list(steps)
place = f"{finding.test}_lesson"

with st.container(horizontal=True, horizontal_alignment="distribute"):
    key = st.segmented_control(
        "Step",
        keys,
        format_func=lambda one: f"{keys.index(one) + 1} · {steps[one].label}",
        default=keys[0],
        required=True,
        key=place,
        persist_state="session",
        label_visibility="collapsed",
    )
    if following := keys[keys.index(key) + 1 :]:
        st.button(
            "Next",
            on_click=st.session_state.update,
            kwargs={place: following[0]},
            type="primary",
            icon=":material/arrow_forward:",
            icon_position="right",
        )
    else:
        link_to("results", "Back to your result")

fields = course.names(finding) | view.lesson_fields
names = {field: plain(name) for field, name in fields.items()}
left, right = st.columns([2, 3], gap="medium")
explanation, picture = left.container(key="lesson_text"), right.container(key="lesson_picture")
explanation.subheader(steps[key].title, anchor=False)
explanation.markdown(steps[key].text.format_map(names))
widgets = explanation.container(border=True)
widgets.markdown(f"**Try it.** {steps[key].task.format_map(names)}")
with picture, showing_errors():
    view.lesson(key, widgets)
