"""Show what became of each word, and let the user keep it or leave it out."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import pandas as pd
import streamlit as st

from pages.parts import state
from pages.parts.views.view import View
from pages.parts.widget_keys import key_while
from sweat_core.reporting.word_status import ORDER, StatusRow, status_rows
from sweat_core.study.value import Study
from sweat_core.words.refinement import Screened

_ACTIONS = {"Keep": True, "Leave out": False, "Reset": None}
_ROWS_IN_FULL = 25


def status_table(sets: Sequence[Screened], view: View, change: state.Change, *, key: str) -> None:
    rows = status_rows(sets, view.finding)
    if not rows:
        st.info("Add words, and this shows which of them can be used.")
        return
    everything, rows = rows, _of_chosen_status(rows, key=f"{key}_shown") if len(sets) > 1 else rows

    def keep_or_leave_out(row: StatusRow, action: str) -> Study:
        word, use = row.candidate.word, _ACTIONS[action]
        return change(
            sets[row.set].wordset.name, lambda current: current.keep_or_leave_out(word, use)
        )

    def clicked() -> Study:
        click = st.session_state.get(click_key)
        return keep_or_leave_out(rows[click.row], click.label) if click else state.study()

    # A click names its row by number, which means another word once the rows have moved.
    order = [(sets[row.set].wordset.name, row.candidate.word) for row in rows]
    click_key = key_while(f"{key}_click", order)
    frequencies: list[Any] = [(*view.frequencies(row.candidate), None, None)[:2] for row in rows]
    heading, shown, tip = view.frequency
    table = {
        "Word": [row.candidate.word for row in rows],
        "Change": list(map(_action, rows)),
        "Status": [row.explanation for row in rows],
        "Pole": [sets[row.set].wordset.name for row in rows],
        "first": pd.array([first for first, _ in frequencies], float),
        "second": pd.array([second for _, second in frequencies], float),
    }
    first, second = (
        st.column_config.NumberColumn(
            f"{name}: {heading.lower()}", format=shown, help=tip, width=150
        )
        for name in view.finding.study.names
    )
    # A dataframe is a canvas, which no style sheet can fold.
    phone = "Mobi" in st.context.headers.get("User-Agent", "")
    row_height = 68 if phone else 28  # a tall row wraps its text
    button = st.column_config.ButtonColumn(
        on_click=state.attempt, args=(clicked,), key=click_key, width=90
    )
    status = st.column_config.TextColumn(width=150 if phone else 190)
    word = st.column_config.TextColumn(width=100 if phone else 110)
    st.container(key=f"{key}_table").dataframe(  # guards.js looks for this key
        pd.DataFrame(table).drop(columns=[] if len(sets) > 1 else "Pole"),
        column_config={
            "Word": word,
            "Change": button,
            "Status": status,
            "first": first,
            "second": second,
        },
        column_order=("Word", "Change", "Status") if phone else None,
        hide_index=True,
        placeholder="",
        row_height=row_height,
        height=38 + row_height * (len(rows) if len(rows) <= _ROWS_IN_FULL else 12),
        key=key,
        alt="Each word's frequency in both corpora, and whether it is used",
    )
    _by_keyboard(everything, sets, keep_or_leave_out, key=f"{key}_typed")


def _by_keyboard(
    rows: list[StatusRow],
    sets: Sequence[Screened],
    keep_or_leave_out: Callable[[StatusRow, str], Study],
    *,
    key: str,
) -> None:
    """Offer a keyboard's way to keep or leave out words, as a table's buttons need a mouse."""
    section = st.expander(
        "Find a word to keep or leave out", key=f"{key}_section", on_change="rerun"
    )
    if section.open:
        names = [state.study().shown_name(one.wordset) for one in sets]
        choices = {
            f"{action}: {row.candidate.word} ({names[row.set]})": (row, action)
            for row in rows
            if (action := _action(row))
        }
        choose = state.bind(key, None, lambda label: keep_or_leave_out(*choices[str(label)]))
        choose.draw(section.selectbox, "Type the word, then press Enter", choices)


def _of_chosen_status(rows: list[StatusRow], *, key: str) -> list[StatusRow]:
    tally = Counter(row.candidate.status for row in rows)
    shown = st.pills(
        "Show only the words that are",
        [status for status in ORDER if status in tally],
        format_func=lambda status: f"{status} ({tally[status]:,})",
        key=key,
    )
    return [row for row in rows if shown in (None, row.candidate.status)]


def _action(row: StatusRow) -> str | None:
    if row.is_chosen:
        return "Reset"
    if not row.candidate.usable:
        return None
    return "Leave out" if row.candidate.kept else "Keep"
