"""Lead from a result that is in doubt to where it can be mended."""

import streamlit as st

from pages.parts.corpora.demos import start_text_demo
from pages.parts.corpora.intake import bring_own
from pages.parts.links import go_to, link_to, link_to_tab
from pages.parts.looking import pressed
from sweat_core.reporting.finding import Finding
from sweat_core.study.starting import demo_in

_CORPORA, _POLES = ("corpora", "Go to the corpora"), ("words", "Choose other poles")
_PLACES = {
    "pole_language": _POLES,
    "few_pole_words": _POLES,
    "pole_noise": ("words", "Add pole words"),
    "few_toned_passages": _POLES,
    "yardstick_coverage": ("words", "Choose another yardstick"),
    "few_topic_words": None,  # they can be typed right below
    "few_units": None,
    "copied_passages": None,
    "shuffled_control": ("checks", "See the checks"),
}


def mend_first(finding: Finding) -> None:
    if not finding.doubts:
        return
    code = finding.doubts[0].code
    if code == "pole_use":  # nothing mends the models, but their texts can be tested
        _lead_to_texts(finding)
    elif place := _PLACES.get(code, _CORPORA):
        _lead_to(*place)


def _lead_to_texts(finding: Finding) -> None:
    if finding.study.texts:
        link_to("results", "See what the test by passages says")
    elif demo_in(finding.study):
        label = "See that test in a demo on texts"
        if pressed(label, icon=":material/arrow_forward:", type="tertiary"):
            start_text_demo()
            go_to("results")
    elif st.button("Open these models' texts", icon=":material/arrow_forward:", type="tertiary"):
        bring_own("texts")


def _lead_to(page: str, label: str) -> None:
    if page == "words":
        link_to_tab(page, label, "Poles")
    else:
        link_to(page, label)
