"""Bring in a second coder or a model: here, or by a spreadsheet that is sent and brought back."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from pages.parts import state
from pages.parts.coding.card import choices, start_coding
from pages.parts.coding.storing import accepts, attempt, current_sample
from pages.parts.display import file_stem, plain
from pages.parts.looking import pressed
from sweat_core.formats.files import File
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.coding.codes import FIRST_CODER, Code, Coder
from sweat_core.passages.coding.importing import MAX_SHEET_BYTES, entries_of
from sweat_core.passages.coding.sample import Entries, Sample
from sweat_core.publishing.coding_sheet import coding_sheet
from sweat_core.wording import counted
from sweat_core.workspace.project import LONGEST_NAME, tidy_name

_KINDS = {"dashboard": "a person, here", "sheet": "a person, on a sheet", "model": "a model"}


def other_coders(
    finding: PassageFinding, sample: Sample, findings: Sequence[PassageFinding]
) -> None:
    """Offer the ways to add a coder. A sheet may have codes for any of the ``findings``."""
    with st.expander("A second coder, a spreadsheet, or codes by a model", key="other_coders"):
        for number, coder in enumerate(sample.coders):
            _coder(finding, sample, coder, number)
        here, out, back = st.columns(3, gap="medium")
        with here:
            _in_the_dashboard(sample)
        with out:
            _sheet_out(finding, sample)
        with back:
            _sheet_back(finding, findings)


def _coder(finding: PassageFinding, sample: Sample, coder: Coder, number: int) -> None:
    given = sum(code is not Code.SKIP for code in sample.codes_of(coder).values())
    with st.container(horizontal=True, vertical_alignment="center"):
        share = f"{given:,} of {len(sample.ids):,} coded"
        st.markdown(f"**{plain(coder.name)}** ({_KINDS[coder.kind]}): {share}", width="content")
        label = "Go on" if sample.next_for(coder) else "Review"
        if coder.kind == "dashboard" and st.button(label, type="tertiary", key=f"go_on_{number}"):
            start_coding(coder)
        with st.popover("Remove", type="tertiary", key=f"remove_{coder.kind}_{coder.name}"):
            st.markdown("These codes will no longer count, and Undo does not bring them back.")
            st.button(
                plain(f"Remove {counted(given, 'code')} by {coder.name}"),
                key=f"withdraw_{coder.kind}_{coder.name}",
                on_click=partial(attempt, finding, lambda now: now.without(coder)),
            )


def _in_the_dashboard(sample: Sample) -> None:
    st.markdown(
        "**On this computer.** They see the same passages, and not your codes. You then learn how "
        "well you two agree."
    )
    with st.form("second_coder", border=False):
        taken = {FIRST_CODER.name, *(one.name for one in sample.coders)}
        free = next(name for n in range(2, len(taken) + 2) if (name := f"Coder {n}") not in taken)
        name = st.text_input("Their name", placeholder=free, max_chars=LONGEST_NAME)
        if st.form_submit_button("Let them code"):
            start_coding(Coder(tidy_name(name) or free, "dashboard"))


def _sheet_out(finding: PassageFinding, sample: Sample) -> None:
    legend = ", ".join(f"`{code}` for {plain(name)}" for code, name in choices(sample).items())
    st.markdown(
        "**Send a spreadsheet.** It quotes your texts, so mind who gets it. Send the instruction "
        f"with it. In the column “code” they type {legend}."
    )
    st.caption(plain(sample.instruction))
    st.download_button(
        "Download the sheet of passages",
        partial(coding_sheet, [sample]),
        f"{file_stem(sample.name)}-coding-sheet.csv",
        "text/csv",
        on_click=partial(attempt, finding, Sample.recorded),
        icon=":material/download:",
    )


def _sheet_back(finding: PassageFinding, findings: Sequence[PassageFinding]) -> None:
    st.markdown("**Bring it back,** as CSV or Excel. The same name again replaces their codes.")
    turn = st.session_state.setdefault("sheets_taken", 0)  # an empty form follows each
    with st.form(f"sheet_{turn}", border=False):
        upload = st.file_uploader("The filled-in sheet", max_upload_size=MAX_SHEET_BYTES // 10**6)
        by = st.radio("Coded by", ["a person", "a model"], index=None, horizontal=True)
        name = st.text_input("The person's or the model's name", max_chars=LONGEST_NAME)
        if not pressed("Add these codes", button=st.form_submit_button):
            return
        if not (upload and by and tidy_name(name)):
            st.error("Choose the sheet, say who coded it, and give their name.")
            return
    coder = Coder(tidy_name(name), "sheet" if by == "a person" else "model")
    notes = list[str]()

    def read(_: Sample) -> Entries:
        samples = list(filter(None, map(current_sample, findings)))
        entries, said = entries_of(File.of(upload.name, upload.getvalue()), samples, coder)
        count = sum(len(one.answers.codes) for one in entries if one.answers)
        notes.extend([f"Added {counted(count, 'code')} by {coder.name}.", *said])
        return entries

    if accepts(finding, read):
        st.session_state.sheets_taken += 1
        for note in notes:
            state.tell(note)
    st.rerun()
