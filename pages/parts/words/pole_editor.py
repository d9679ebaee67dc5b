"""Choose the two poles, and filter their words."""

import secrets

import streamlit as st

from pages.parts import state
from pages.parts.display import plain, show_cautions
from pages.parts.views.view import View
from pages.parts.word_box import name_input, word_chips, word_import
from pages.parts.words.lexicon_upload import lexicon_upload
from pages.parts.words.status_table import status_table
from sweat_core.bundled.contrasts import dimensions
from sweat_core.bundled.lexicons import BUILT_IN, EVALUATIVE, built_in
from sweat_core.bundled.presets import preset_poles
from sweat_core.reporting.finding import Finding
from sweat_core.reporting.word_status import pole_cautions
from sweat_core.study.value import Study
from sweat_core.wording import counted, listing
from sweat_core.workspace.project import free_name

_NONE = "None: only my own words"
_UPLOADED = "Your file: {}"


def pole_editor(view: View) -> None:
    finding = view.finding
    a, b = finding.study.pole_names
    st.caption(
        plain(
            f"The poles are the two ends of the scale, here “{a}” and “{b}”. A lexicon is a "
            "ready-made list of words for both. Change them only to ask about something else."
        )
    )
    editing, judging = st.columns([1, 2], gap="medium")
    with editing:
        _lexicon_choice()
        for side in 0, 1:
            _own_words(side, has_words=view.has_pole_words)
        with st.container():
            _only_own(finding)
        view.pole_settings()
    with judging:
        view.pole_notes()
        if not view.has_pole_words:
            return
        for column, pole in zip(st.columns(2), finding.sets[1:], strict=True):
            column.markdown(f"**{plain(pole.wordset.name)}**: {counted(len(pole.kept), 'word')}")
            column.caption(plain(listing(pole.words, most=12)))
        status_table(finding.sets[1:], view, state.with_pole, key="pole_status")


def _only_own(finding: Finding) -> None:
    show_cautions(pole_cautions(finding))
    if finding.study.lexicon and any(pole.words for pole in finding.study.poles):
        st.button(
            "Use only my own words",
            on_click=state.attempt,
            args=[lambda: state.study().with_lexicon(None)],
        )


def _lexicon_choice() -> None:
    current = state.study().lexicon
    keys, ready = {name: key for key, name in BUILT_IN.items()}, preset_poles()
    presets = list(ready)
    uploaded = [one for one in state.project().lexicons if one not in ready.values()]
    for lexicon in uploaded:
        ready[free_name(_UPLOADED.format(lexicon.name), ready)] = lexicon
    shown = _NONE if current is None else current.name
    shown = next((name for name, one in ready.items() if one == current), shown)

    def chosen(name: str) -> Study:
        return state.study().with_lexicon(built_in(keys[name]) if name in keys else ready.get(name))

    files = [name for name in ready if name not in presets]
    own = [BUILT_IN[EVALUATIVE], *(dimension.title for dimension in dimensions())]
    state.bind("lexicon", shown, chosen).draw(
        st.selectbox,
        "Lexicon",
        list(dict.fromkeys([_NONE, *files, *own, *presets, *keys, shown])),
        help="Those that name no language are English. Type to search, as for “German”.",
    )
    if current and (about := " ".join([current.credit, *(() if current.key else current.notes)])):
        st.caption(plain(about))
    if st.button("Upload a lexicon", icon=":material/upload:"):
        _upload_dialog(f"lexicon_file--{secrets.token_hex(4)}")


@st.dialog("Upload a lexicon", width="large")
def _upload_dialog(key: str) -> None:
    """Draw the upload of a lexicon, under a new ``key`` each time so that no old file lingers."""
    if lexicon := lexicon_upload(key):
        state.attempt(lambda: state.study().with_lexicon(lexicon))
        st.rerun()


def _own_words(side: int, *, has_words: bool) -> None:
    pole, change = state.study().poles[side], state.with_pole
    key, which = f"pole_{side}", ("first", "second")[side]
    with st.container(border=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name_input(f"Name of the {which} pole", pole, change, key=f"{key}_name")
            if not has_words:
                return
            word_import(pole, change, key=key)
        besides = ", besides the lexicon's" if state.study().lexicon else ""
        word_chips(f"Your own “{pole.name}” words{besides}", pole, change, key=f"{key}_words")
