"""Make keys for buttons, and for widgets that save nothing. Those that do are in binding.py."""

import streamlit as st


def key_while(name: str, subject: object) -> str:
    """Make a key that lasts as long as the subject, so that a late click cannot hit the next."""
    subjects = st.session_state.setdefault("widget_subjects", {})
    last, turn = subjects.get(name, (subject, 0))
    if last != subject:
        st.session_state.pop(_key(name, turn), None)
        turn += 1
    subjects[name] = subject, turn
    return _key(name, turn)


def _key(name: str, turn: int) -> str:
    return f"{name}--{turn}" if turn else name
