"""Show how often each group mentions a topic, and in which words."""

import streamlit as st

from pages.parts import evidence
from pages.parts.display import plain
from pages.parts.explore.uses import show_uses
from pages.parts.links import link_to
from pages.parts.looking import only_looks
from pages.parts.topic import topic_choice
from pages.parts.widget_keys import key_while
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.collocates import Collocate
from sweat_core.passages.reporting.how_often import about_collocates, how_often

_SHOWN = 30  # for each group


def own_words() -> None:
    findings = evidence.passage_findings()
    if not findings or len(findings[0].compared) < 2:
        st.info("The words around a topic need texts, in groups.")
        link_to("corpora", "Open texts, or a demo of them")
        return
    finding = findings[topic_choice()]
    if not finding.frequency:
        st.info("This topic has no mention in the texts.")
        link_to("words", "Choose its words")
        return
    st.markdown(f"**How often.** {plain(how_often(finding))}")
    with st.spinner("Counting the words around the topic"):
        found = finding.collocates
    st.markdown(f"**In which words.** {plain(about_collocates(found))}")
    if found.finds and (chosen := _choice(finding, found.finds)):
        show_uses(finding, chosen.term, chosen.spans)


def _choice(finding: PassageFinding, finds: list[Collocate]) -> Collocate | None:
    """Draw each group's words. Choosing one of a group's lets go of the other's."""
    terms = [one.term for one in finds]
    keys, chosen = [key_while(f"collocate_{side}", terms) for side in (0, 1)], None
    for side, column in enumerate(st.columns(2, border=True)):
        own = {one.term: one for one in finds if one.side == side}
        name = finding.design.names[finding.compared[side]]
        column.markdown(f"**More in {plain(name)}**" + ": none" * (not own))
        if own:
            term = column.pills(
                "Click one to read its sentences",
                list(own)[:_SHOWN],
                format_func=plain,
                key=keys[side],
                on_change=only_looks(st.session_state.update),
                kwargs={keys[1 - side]: None},
            )
            chosen = own[term] if term else chosen
        if len(own) > _SHOWN:
            column.caption(f"These are the clearest {_SHOWN} of {len(own):,}.")
    return chosen
