"""Draw the first of the checks: what a coded sample says of the tone, and of the verdict."""

from collections.abc import Sequence
from functools import partial

import pandas as pd
import streamlit as st

from pages.parts.chart import chart
from pages.parts.coding.card import address_for, start_coding
from pages.parts.coding.other_coders import other_coders
from pages.parts.coding.storing import accepts, attempt, current_sample
from pages.parts.display import plain
from pages.parts.links import path_of
from pages.parts.looking import pressed
from pages.parts.mentions import in_context
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.coding import prose
from sweat_core.passages.coding.agreement import by_yardstick
from sweat_core.passages.coding.coded import Coded
from sweat_core.passages.coding.codes import FIRST_CODER, MAX_SIZE
from sweat_core.passages.coding.picture import agreement_chart
from sweat_core.passages.coding.sample import Sample
from sweat_core.passages.kwic import KwicLine, Part
from sweat_core.reporting.verdicts import in_words, with_interval
from sweat_core.wording import counted, format_p, quoted

_SECONDS_EACH, _WORST = 6, 5


def coding_link(finding: PassageFinding) -> None:
    """Lead from the verdict into the coding, or to what came of it."""
    if not finding.statistics and not finding.coded:
        return
    label, query = "Check it by coding a sample", address_for()
    if finding.is_corrected:
        label, query = "See how the tone and the codes agree", {}
    elif finding.coded:
        label = f"Go on coding: {finding.coded.missing:,} to go"
        if not (finding.coded.missing and FIRST_CODER in finding.coded.coders):
            label, query = "Finish the coded sample", {}
    st.page_link(path_of("checks"), label=label, icon=":material/rule:", query_params=query)


def coding_section(finding: PassageFinding, findings: Sequence[PassageFinding]) -> None:
    if not (sample := current_sample(finding)):
        return
    with st.container(border=True, key="coding"):
        st.subheader("Does the tone agree with your own reading?", anchor=False)
        _other_poles(finding, sample)
        if not (coded := finding.coded):
            _invitation(sample)
        elif coded.is_enough:
            left, right = st.columns(2, gap="large")
            with left:
                _verdicts(finding)
                _going_on(finding, coded)
            with right:
                _agreement(coded)
            _disagreements(finding, coded)
        else:
            _going_on(finding, coded)
        other_coders(finding, sample, findings)


def _invitation(sample: Sample) -> None:
    minutes = counted(max(round(sample.size * _SECONDS_EACH / 60), 1), "minute")
    which = "all" if sample.size == sample.population else "a random sample of"
    st.markdown(
        f"A reviewer will ask this first. Judge {which} {counted(sample.size, 'passage')}, with "
        f"one key each, in about {minutes}. The verdict then rests on your judgement, and holds "
        "even where the automatic tone is biased."
    )
    if st.button(
        "Go on coding" if sample.is_begun else "Start coding",
        type="primary",
        icon=":material/rule:",
    ):
        start_coding()


def _other_poles(finding: PassageFinding, sample: Sample) -> None:
    if not (former := sample.other_poles):
        return
    (a, b), (new_a, new_b) = former, sample.poles
    st.info(plain(f"Your codes for {quoted(former)} are kept, but the poles now have other names."))
    st.button(
        plain(f"Count “{a}” as “{new_a}”, and “{b}” as “{new_b}”"),
        on_click=partial(attempt, finding, Sample.with_other_poles),
    )


def _verdicts(finding: PassageFinding) -> None:
    """Set the corrected result beside the one by the tone alone."""
    if not finding.statistics:
        st.markdown(plain(str(finding.untested)))
        return
    both = {"The codes": finding, "The tone alone": finding.uncorrected}
    rows = [
        {
            "By": by,
            "Difference": plain(with_interval(found.gap.difference)),
            "p": plain(format_p(found.p_value, finding.study.alpha)),
            "Verdict": in_words(one.verdict, found.p_value),
        }
        for by, one in both.items()
        if (found := one.statistics)
    ]
    st.markdown(f"**{plain(finding.headline)}**")
    _table(rows, "The result by the codes, and by the tone alone")
    (first, second), (a, b) = finding.study.names, finding.study.pole_names
    st.caption(
        plain(
            f"{first} less {second}, with the 95% interval. Codes run from -1 (“{b}”) to 1 "
            f"(“{a}”). The tone has another scale, so compare the verdicts, not the sizes."
        )
    )


def _going_on(finding: PassageFinding, coded: Coded) -> None:
    sample = coded.sample
    st.markdown(plain(f"{prose.progress(coded)} {prose.precision(coded)}"))
    if sample.coders[1:]:
        st.markdown(plain(prose.reliability(coded)))
    coder = next((one for one in sample.coders if one.kind == "dashboard"), FIRST_CODER)
    is_open = sample.missing or coded.by_model
    is_unseen = len(sample.codes_of(coder)) < len(sample.ids)
    with st.container(horizontal=True, vertical_alignment="center"):
        if is_open and st.button(
            "Go on coding" if coder in sample.coders else "Code them yourself",
            type="primary" if is_unseen or not coded.is_enough else "secondary",
        ):
            start_coding(coder)
        if sample.next_size > sample.size and not (is_open and is_unseen):
            with st.popover("Add more passages", key="coding_more"):
                if _added(finding, coded):
                    start_coding(coder)


def _added(finding: PassageFinding, coded: Coded) -> bool:
    size = coded.sample.size
    least, most = coded.sample.next_size - size, min(coded.sample.population, MAX_SIZE) - size
    with st.form(f"more_than_{size}", border=False):
        st.markdown(
            "Decide by how narrow an interval you need, not by p. The methods will say that you "
            "added these, and it cannot be taken back."
        )
        suggested = min(max(coded.more_for_a_third or 0, coded.needed, least), most)
        more = st.number_input(f"How many, from {least:,} to {most:,}", least, most, suggested, 10)
        is_asked = pressed("Add them", button=st.form_submit_button, type="primary")
    if is_asked and not accepts(finding, lambda now: now.with_size(size + more)):
        st.rerun()
    return is_asked


def _agreement(coded: Coded) -> None:
    answer = f"**{_answer(share)}** " if (share := coded.agreement) is not None else ""
    st.markdown(answer + plain(prose.agreement(coded)))
    alt = "The tone of each coded mention, in a row for each code"
    chart(agreement_chart(coded), f"{coded.sample.name} codes and tone", alt=alt)
    st.caption(
        "Each dot is a passage, and a bar is a group's mean. If the tone agrees with the codes, "
        "the top row lies furthest to the right."
    )


def _answer(share: float) -> str:
    if share < 0.7:  # the usual least for an AUC
        return "The tone agrees poorly, which the corrected verdict allows for."
    return "The tone agrees well." if share >= 0.8 else "The tone agrees fairly well."


def _disagreements(finding: PassageFinding, coded: Coded) -> None:
    a, b = coded.sample.poles
    shown = st.expander(
        "Where the tone disagrees most, and how other yardsticks do",
        key="disagreements",
        on_change="rerun",
    )
    if not shown.open:
        return
    with shown:
        for (_, before, word, after), code, tone, group in coded.disagreements(_WORST):
            judged = a if code > 0 else b if code < 0 else "neither"
            with st.container(gap=None):
                st.markdown(in_context(KwicLine([Part(before)], word, [Part(after)])))
                st.caption(plain(f"{group}. Coded “{judged}”, but its tone is {tone:+z.2f}."))
        with st.spinner("Trying the other yardsticks"):
            shares = by_yardstick(finding)
        rows = [{"Yardstick": plain(name), "Agreement": f"{n:.0%}"} for name, n in shares.items()]
        if rows:
            _table(rows, "Each yardstick's agreement with the codes")


def _table(rows: list[dict[str, str]], alt: str) -> None:
    st.table(pd.DataFrame(rows), border="horizontal", hide_index=True, alt=alt)
