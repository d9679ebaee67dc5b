"""Show a topic's mentions in context, so that every number leads to its text."""

from dataclasses import replace
from functools import partial
from itertools import groupby

import numpy as np
import streamlit as st

from pages.parts import evidence, state
from pages.parts.display import file_stem, plain
from pages.parts.save.disclosing import disclosure
from pages.parts.visit import this_visit
from pages.parts.widget_keys import key_while
from sweat_core.corpus.mention_ids import match_ids
from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.passages.analysis import PassageFinding
from sweat_core.passages.kwic import KwicLine, Part
from sweat_core.passages.reporting import prose
from sweat_core.passages.reporting.mention_rows import MentionList, MentionOrder, mention_table
from sweat_core.passages.reporting.reader_prose import what_was_read
from sweat_core.publishing.disclosure import Disclosure
from sweat_core.publishing.quotations import with_quotation
from sweat_core.publishing.section import TidyTable
from sweat_core.publishing.spreadsheets import to_csv
from sweat_core.stats.regression import Codes
from sweat_core.study.value import Study
from sweat_core.wording import counted
from sweat_core.words.wordsets import Wordset
from sweat_core.yardsticks.interface import Spans

_OPEN, _ALL = "mentions_open", "All of its words"
_COLOURS, _AT_A_TIME = ("blue", "orange"), 8


def mentions_button(finding: PassageFinding) -> None:
    """Draw the button that opens the mentions, and their dialog for as long as it is open."""
    if not finding.measured:
        return
    st.button(
        "Read the mentions", icon=":material/format_quote:", on_click=show_mentions, args=[finding]
    )
    st.caption(plain(f"{prose.evidence(finding)}."), width="stretch")
    if this_visit().dialogs.get(_OPEN, ("",))[0] == finding.topic.wordset.name:
        _dialog()


def show_mentions(finding: PassageFinding, word: str | None = None) -> None:
    this_visit().dialogs[_OPEN] = finding.topic.wordset.name, word


@st.dialog("Mentions", width="large", on_dismiss=lambda: this_visit().dialogs.pop(_OPEN, None))
def _dialog() -> None:
    # Anew, since only the dialog may be rerun.
    finding = evidence.findings_so_far(quietly=True)[state.topic_index()]
    if isinstance(finding, PassageFinding) and finding.measured:
        st.markdown(plain(finding.brief))
        mention_reader(finding, this_visit().dialogs.get(_OPEN, ("", None))[1])


def mention_reader(
    finding: PassageFinding, first_word: str | None = None, *, is_editable: bool = True
) -> None:
    """Draw a topic's concordance. Only a topic of the study can leave mentions out."""
    listed, (a, b) = MentionList(finding), finding.study.pole_names
    words = [_ALL, *finding.topic.words] if len(finding.topic.words) > 1 else finding.topic.words
    orders: dict[MentionOrder, str] = {
        "typical": "Typical ones first",
        "random": "At random",
        "pole_a": f"Nearest “{a}” first",
        "pole_b": f"Nearest “{b}” first",
        "text": "As in the texts",
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        start = words.index(first_word) if first_word and first_word in words else 0
        word = st.selectbox(
            "Word", words, start, key=key_while("mention_word", (first_word, words))
        )
        search = st.text_input("Search", placeholder="A word or a speaker", key="mention_search")
        order = st.selectbox("Order", orders, format_func=orders.__getitem__, key="mention_order")
        only = None if word == _ALL else word
        chosen = {group: listed.chosen(group, only, search, order) for group in finding.compared}
        listing = [row for rows in chosen.values() for row in rows]
        st.download_button(
            f"Download {len(listing):,} passages",
            partial(_as_csv, finding, listing, disclosure()),
            f"{file_stem(only or finding.name)}-mentions.csv",
            "text/csv",
            help="Without speakers or other columns, unless you include them on Save.",
            icon=":material/download:",
            on_click="ignore",
        )
    marks = f"Marked words pull the tone toward {_marked(Part(a, 0))} or {_marked(Part(b, 1))}."
    st.caption(
        (marks if listed.has_marks else plain(what_was_read(finding)))
        + " Leave out a mention only if its word has another sense there. That holds for this "
        "topic alone, and the study records it." * is_editable
    )
    for (group, rows), column in zip(chosen.items(), st.columns(len(chosen)), strict=True):
        with column:
            _group(finding, listed, group, rows, (word, search, order), is_editable)


def _group(
    finding: PassageFinding,
    listed: MentionList,
    group: int,
    rows: Codes,
    asked: object,
    is_editable: bool,
) -> None:
    key = key_while(f"mentions_shown_{group}", asked)
    shown = rows[: st.session_state.get(key, _AT_A_TIME)]
    out = int(listed.is_left_out[rows].sum())
    count = counted(len(rows) - out, "mention") + f", and {out:,} left out" * bool(out)
    st.markdown(f"**{plain(finding.design.names[group])}**: {count}")
    prepared, spans = finding.passages.prepared, listed.mentions.spans
    picks = finding.study.quotations
    quoted = match_ids(prepared, picks, *spans.only(shown)) if picks else ()
    for place, (row, context) in enumerate(zip(shown, listed.concordance(shown), strict=True)):
        is_out = bool(listed.is_left_out[row])
        with st.container(border=True, gap=None):
            st.markdown(in_context(context))
            with st.container(horizontal=True, vertical_alignment="center"):
                tone = "left out" if is_out else f"tone {listed.tones[row]:+.1f}"
                st.caption(plain(f"{listed.source(row)} · {tone}"), width="stretch")
                with st.popover("More text", type="tertiary"):
                    before, word, after = map(plain, listed.surroundings(row))
                    st.markdown(f"{before} :violet[**{word}**] {after}")
                if is_editable and not is_out:
                    _quote_button(prepared, spans.only(np.array([row])), place in quoted)
                if is_editable:
                    st.button(
                        "Put back" if is_out else "Leave out",
                        type="tertiary",
                        key=f"mention_{listed.mentions.places[row]}_{is_out}",
                        on_click=state.attempt,
                        args=[partial(_with_mention, finding, listed.places(row), is_out)],
                    )
    if len(shown) < len(rows):
        more = {key: len(shown) + 3 * _AT_A_TIME}
        st.button("Show more", key=f"{key}_more", on_click=st.session_state.update, kwargs=more)


def _quote_button(prepared: Prepared, span: Spans, is_quoted: bool) -> None:
    st.button(
        "Quoted" if is_quoted else "Quote",
        help="Take it out of the report." if is_quoted else "Put this sentence in the report.",
        icon=":material/check:" if is_quoted else None,
        type="tertiary",
        key=f"quote_{span.starts[0]}_{is_quoted}",
        on_click=state.attempt,
        args=[lambda: with_quotation(state.study(), prepared, span, not is_quoted)],
    )


def _with_mention(finding: PassageFinding, places: range, counts: bool) -> Study:
    texts = state.study().texts
    if not (texts and texts.checksum == finding.passages.texts.checksum):
        raise SweatError("The study has moved on to other corpora, so nothing was changed.")

    def changed(topic: Wordset) -> Wordset:
        others = topic.left_out.difference(places)
        return replace(topic, left_out=others if counts else others | {places[0]})

    return state.with_topic(finding.topic.wordset.name, changed)


def in_context(context: KwicLine) -> str:
    return f"{_marked(*context.before)}:violet[**{plain(context.word)}**]{_marked(*context.after)}"


def _marked(*parts: Part) -> str:
    """Write a passage as Markdown, with its pole words in colour.

    Unmarked neighbours are escaped as one, or together they could make a link.
    """
    written = []
    for pole, run in groupby(parts, lambda part: part.pole):
        text = "".join(part.text for part in run)
        start, end = (" " * edge.isspace() for edge in (text[:1], text[-1:]))
        body = plain(text) if pole is None else f":{_COLOURS[pole]}-background[{plain(text)}]"
        written.append(start + body + end)
    return "\N{WORD JOINER}".join(["", *written, ""])


def _as_csv(finding: PassageFinding, rows: list[int], asked: Disclosure) -> bytes:
    [shown], columns = asked.findings([finding]), asked.table_columns(finding)
    table = mention_table(shown, np.array(rows, np.intp), columns)
    return to_csv(TidyTable(dict.fromkeys(table.columns, ""), table.to_numpy(object).tolist()))
