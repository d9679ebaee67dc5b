"""Show one word in both corpora: its frequency, its neighbours and real passages."""

from dataclasses import replace

import streamlit as st

from pages.parts import evidence
from pages.parts.display import plain, showing_errors
from pages.parts.links import link_to
from pages.parts.looking import only_looks
from pages.parts.mentions import mention_reader
from sweat_core.corpus.excerpts import REACH
from sweat_core.models.frequency import per_million
from sweat_core.models.word_usage import usage
from sweat_core.paper.analysis import PaperFinding
from sweat_core.passages.analysis import PassageFinding, compare
from sweat_core.passages.reporting.reader_prose import BY_QUICK_TONE
from sweat_core.reporting.word_status import left_out
from sweat_core.training.passages import MAX_SCORED, find_passages
from sweat_core.training.runs import Run
from sweat_core.wording import counted, some
from sweat_core.words.matching import match, near_spellings
from sweat_core.words.wordsets import Wordset

KEY, LOOK_TAB = "look_word", "Look at a word"


def look_in_texts(finding: PassageFinding) -> None:
    typed = st.text_input(
        "Word, phrase or wildcard to look at",
        key=KEY,
        placeholder="The topic's words",
        persist_state="session",
        width=300,
    ).strip()
    if typed:
        if finding.yardstick.is_costly:
            st.caption(BY_QUICK_TONE)
        alone = replace(finding.study, topics=(Wordset(typed, (typed,)),))
        [finding] = compare(finding.passages.quick, alone)
    if finding.measured:
        mention_reader(finding)
    else:
        st.info(plain(left_out(finding) or str(finding.untested)))


def look_in_models(finding: PaperFinding) -> None:
    pair, names = finding.pair, finding.study.names
    default = next(iter(finding.topic.words or pair.shared or pair.first.words))
    typed = st.text_input(
        "Word to look at", key=KEY, placeholder=default, persist_state="session", width=260
    )
    word = typed.strip() or default
    forms = match(pair, word)
    if not any(forms):
        near = near_spellings(pair, word)
        hint = f"Did you mean {some(near)}?" if near else "Check its spelling, or try another."
        st.info(plain(f"Neither model has {some([word])}. {hint}"))

    for side, column in enumerate(st.columns(2, border=True) if any(forms) else ()):
        with column:
            st.markdown(f"**{plain(f'“{forms[side] or word}” in {names[side]}')}**")
            _usage(finding, side, forms[side])

    with showing_errors():
        runs = [Run.of(model, evidence.model_path(side)) for side, model in enumerate(pair.models)]
        if not any(runs):
            st.caption("Passages that use the word show here for models trained from your texts.")
            link_to("corpora", "Train models from texts")
            return
        for side, (column, run) in enumerate(zip(st.columns(2, border=True), runs, strict=True)):
            with column:
                st.markdown(f"**{plain(f'Passages from {names[side]}')}**")
                _passages(finding, side, run, forms[side], word)
        st.caption(
            f"Passages are ranked by how the {REACH} words on either side lean between the poles. "
            "These are the extremes, not typical uses, and the ranking knows no negation or irony."
        )


def _usage(finding: PaperFinding, side: int, word: str | None) -> None:
    if word is None:
        st.write("This model does not have the word: its corpus uses it rarely or never.")
        return
    used = usage(finding.pair.models[side], word, language=finding.study.filters.language)
    rate = f"{per_million(used.zipf):,.1f} times in a million words"
    if used.occurrences is None:
        st.markdown(f"Used {rate} of the general language. This model has no counts of its own.")
    else:
        st.markdown(f"Used {counted(used.occurrences, 'time')}, or about {rate}.")
    key, cosines = f"look_neighbour_{side}", dict(used.neighbours)
    st.pills(
        "Words that are used most like it",
        cosines,
        format_func=lambda other: f"{plain(other)} :gray[{cosines.get(other, 0):.2f}]",
        key=key,
        on_change=only_looks(_follow),
        args=(key,),
        wrap=True,
        help="The number is their cosine: 1 means the same contexts. Click one to look at it.",
    )


def _follow(key: str) -> None:
    st.session_state[KEY], st.session_state[key] = st.session_state[key], None


def _passages(
    finding: PaperFinding, side: int, run: Run | None, form: str | None, typed: str
) -> None:
    if run is None:
        st.write("This model was not trained here, so its texts are not at hand.")
        return
    poles = finding.pole_a.forms(side), finding.pole_b.forms(side)
    word = form or " ".join(run.corpus.tokenizer.tokenize(typed))
    found = find_passages(run, finding.pair.models[side], word, poles)
    if not found.uses:
        st.write("These texts never use the word.")
    elif not all(poles):
        st.caption("In no special order: give each pole a usable word to rank them.")
    for name, passages in zip(finding.study.pole_names, found.nearest, strict=True):
        heading = f"*{plain(f'Nearest “{name}”')}*" if all(poles) else ""
        items = (
            f"- {plain(before)} :primary-background[{plain(used)}] {plain(after)}"
            for before, used, after in passages
        )
        if passages:
            st.markdown("\n".join([heading, *items]))
    if found.uses > MAX_SCORED:
        st.caption(f"From an evenly spaced sample of its {found.uses:,} uses.")
