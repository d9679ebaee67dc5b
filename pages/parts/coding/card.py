"""Draw the screen on which a sample is coded. It shows no group, source, tone or result.

The address says that a tab is coding, and for whom, so that a reload stays blind.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

import streamlit as st

from pages.parts import state
from pages.parts.binding import Binding, listen
from pages.parts.coding.storing import attempt, current_sample, store
from pages.parts.component import component
from pages.parts.display import plain, show_error
from pages.parts.links import path_of
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.coding.codes import FIRST_CODER, MAX_SIZE, Code, Coder
from sweat_core.passages.coding.sample import FEWEST_CODES, LONGEST_INSTRUCTION, Entries, Sample
from sweat_core.reporting.style import GREY, POLE_COLOURS
from sweat_core.workspace.project import tidy_name

_TOPIC, _CODER = "coding", "coder"  # in the address
_KEY = "coding_card"


@dataclass
class _Received:
    """Hold what the server has made of the answers that the browser sent."""

    receipts: set[str] = field(default_factory=set)  # of those that are stored
    problem: str = ""


def address_for(coder: Coder = FIRST_CODER) -> dict[str, str]:
    """Give the query that opens the coding screen on the topic that is on show."""
    who = {} if coder == FIRST_CODER else {_CODER: coder.name}
    return {_TOPIC: str(state.topic_index())} | who


def start_coding(coder: Coder = FIRST_CODER) -> None:
    st.switch_page(path_of("checks"), query_params=address_for(coder))


def topic_being_coded() -> int | None:
    places = {str(at): at for at in range(len(state.study().topics))}
    return places.get(st.query_params.get(_TOPIC, ""))


def choices(sample: Sample) -> dict[Code, str]:
    """Name the codes, in the order of their keys."""
    a, b = sample.poles
    return {Code.A: a, Code.B: b, Code.NEITHER: "neither", Code.OTHER_SENSE: "not about this topic"}


def coding_screen(findings: Sequence[PassageFinding], topic_index: int) -> bool:
    """Draw the coding screen, unless the topic has no mentions. Tell whether it was drawn."""
    if not (sample := current_sample(finding := findings[topic_index])):
        return False
    coder = Coder(tidy_name(st.query_params.get(_CODER, "")) or FIRST_CODER.name, "dashboard")
    with st.container(horizontal=True, vertical_alignment="center"):
        who = f", as {coder.name}" * (coder != FIRST_CODER)
        st.subheader(plain(f"Coding “{sample.name}”{who}"), anchor=False)
        with st.popover("Instruction and size", icon=":material/edit:", key="coding_plan"):
            _plan(finding, sample)
    st.markdown(plain(sample.instruction))
    _card(finding, coder, topic_index)
    return True


def _plan(finding: PassageFinding, sample: Sample) -> None:
    def reword(text: str) -> None:
        attempt(finding, lambda now: now.with_instruction(text))

    def resize(size: int) -> None:
        attempt(finding, lambda now: now.with_size(size))

    Binding("coding_instruction", sample.instruction, reword, sample.name).draw(
        st.text_area,
        "The instruction, which the methods will quote",
        max_chars=LONGEST_INSTRUCTION,
        height=160,
    )
    most = min(sample.population, MAX_SIZE)
    Binding("coding_size", sample.size, resize, sample.name).draw(
        st.number_input,
        f"Passages to code, of {sample.population:,}",
        min_value=min(FEWEST_CODES * len(finding.design.names), sample.size),
        max_value=most,
        step=10,
        disabled=sample.is_begun,
    )
    st.caption("The first code fixes the size. You can add more passages once these are done.")


def _with_answers(sample: Sample, codes: dict[str, Code], coder: Coder) -> Entries:
    """Record answers. A skip does not replace a code, which another tab may have given unseen."""
    given = sample.codes_of(coder)
    new = {id_: code for id_, code in codes.items() if code is not Code.SKIP or id_ not in given}
    return sample.with_codes(new, coder) if new else ()


@st.fragment
def _card(finding: PassageFinding, coder: Coder, topic_index: int) -> None:
    """Draw the card, whose other half is assets/coding_card.js. An answer reruns only this."""
    project = state.project().id
    about = json.dumps([project, finding.topic.wordset.name, finding.study.pole_names, coder.name])
    received: _Received = st.session_state.setdefault("coding_received", _Received())

    def sent() -> list[dict[str, str]]:
        message = st.session_state.get(_KEY, {}).get("answers") or {}
        return message["answers"] if message.get("about") == about else []

    def receive() -> None:
        new = [one for one in sent() if one["receipt"] not in received.receipts]
        if not new or state.project().id != project:
            return
        codes = {one["id"]: Code(one["code"]) for one in new}
        try:
            store(finding, lambda now: _with_answers(now, codes, coder))
        except SweatError as error:
            received.problem = str(error)
        else:
            received.receipts.update(one["receipt"] for one in new)
            received.problem = ""

    # The receipts come first: the codes that are read after them then hold all that they promise.
    receipts = [one["receipt"] for one in sent() if one["receipt"] in received.receipts]
    if not (sample := current_sample(finding)):
        return
    codes, colours = sample.codes_of(coder), (*POLE_COLOURS, GREY, GREY)
    data = {
        "about": about,
        "passages": [one._asdict() for one in sample.passages],
        "choices": [
            {"code": code, "label": label, "colour": colour}
            for (code, label), colour in zip(choices(sample).items(), colours, strict=True)
        ],
        "codes": codes,
        "receipts": receipts,
    }
    component(_KEY)(key=_KEY, data=data, on_answers_change=listen(_KEY, receive))
    with st.container():
        if received.problem:
            show_error(received.problem)
    is_done = len(codes) == len(sample.ids)
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(
            "See the result" if is_done else "Pause",
            type="primary" if is_done else "secondary",
            key="coding_leave",
        ):
            state.show_topic(topic_index)
            st.switch_page(path_of("checks"))
        st.caption(
            "Each code is saved as you give it. Skip only what you cannot judge: a skipped passage "
            "counts as “neither”, and makes the result less certain."
        )
