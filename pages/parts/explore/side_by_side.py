"""Show all groups on one chart, and the pairs among them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import streamlit as st

from pages.parts import evidence, state
from pages.parts.chart import chart
from pages.parts.corpora.editing import with_texts
from pages.parts.corpora.other_groups import other_groups
from pages.parts.display import plain, show_cautions, showing_errors
from pages.parts.explore.covariates import allow_for
from pages.parts.links import go_to, link_to
from pages.parts.looking import pressed
from pages.parts.topic import topic_choice
from sweat_core.paper.all_groups import compare_models, compare_run
from sweat_core.paper.analysis import analyse
from sweat_core.paper.checks.running import with_shuffles
from sweat_core.passages.all_groups import compare_groups
from sweat_core.passages.overall_test import across_groups
from sweat_core.reporting.all_groups import AllGroups, PairTest
from sweat_core.reporting.side_by_side import all_groups_chart, all_groups_verdict, pair_line
from sweat_core.study.value import Study
from sweat_core.workspace.run_models import open_run_models, run_models_of

_LISTED, _UNSCROLLED = 66, 10  # pairs


def side_by_side() -> None:
    findings = evidence.passage_findings()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        index = topic_choice()
        if findings:
            allow_for(findings[0].passages.texts)
            other_groups(findings[0].passages.texts)
    if findings:
        _show(compare_groups(across_groups(findings)[index]), _of_texts, "passages")
    with showing_errors():
        _models(state.study().topics[index].name, is_second=bool(findings))


def _models(topic: str, *, is_second: bool) -> None:
    study, workspace = state.study(), state.workspace()
    alone = replace(study, topics=(study.topics[state.topic_position(topic)],))
    if not (models := run_models_of(study, workspace)):
        if not is_second:
            ring = with_shuffles(analyse(evidence.pair(), alone), evidence.model_paths())
            _show(compare_models(ring), None, "models")
            link_to("corpora", "For more groups, open texts or all the models of a run")
        return
    if is_second and not st.toggle("The same by the paper's test, on the trained models"):
        return

    def of_models(pair: PairTest) -> Study:
        if study.texts and len(models) == len(study.texts.grouping.groups):
            return _of_texts(pair)
        return state.study().with_models(models[pair.first], models[pair.second])

    with st.spinner("Opening the models"):
        all_groups = compare_run(open_run_models(models, workspace), alone)
    _show(all_groups, of_models, "models")


def _of_texts(pair: PairTest) -> Study:
    shown = state.study().texts
    assert shown
    return with_texts(shown, lambda texts: replace(texts, compared=(pair.first, pair.second)))


def _turned(turn_to: Callable[[PairTest], Study], pair: PairTest) -> Study:
    """Turn the study to a pair. A one-sided hypothesis holds for its own pair, and no other."""
    before, after = state.study(), turn_to(pair)
    return before if {*after.names} == {*before.names} else replace(after, alternative="two-sided")


def _show(all_groups: AllGroups, turn_to: Callable[[PairTest], Study] | None, key: str) -> None:
    headline, explanation = all_groups_verdict(all_groups)
    st.subheader(plain(headline), anchor=False)
    st.markdown(plain(f"{explanation} {all_groups.allowed_for}"))
    if not all_groups.pairs:
        is_ungrouped = len(all_groups.names) < 2
        link_to(*("corpora", "Choose the groups") if is_ungrouped else ("words", "Choose words"))
        return
    show_cautions(all_groups.cautions)
    dots, pairs = st.columns([3, 2], gap="medium")
    with dots:
        chart(
            all_groups_chart(all_groups),
            f"{all_groups.finding.name} by group",
            alt=headline,
            of=all_groups.finding,
        )
        st.caption(plain(all_groups.terms.legend))
    with pairs:
        adjusted = " Each p allows for all the pairs (Holm); those in bold differ on the topic."
        st.caption("Click a pair for its full result." + adjusted * (len(all_groups.pairs) > 1))
        is_long, clear = len(all_groups.pairs) > _UNSCROLLED, all_groups.clear_pairs
        with st.container(height=382 if is_long else "content", gap=None, border=False):
            for pair in all_groups.pairs[:_LISTED]:
                names, numbers = map(plain, pair_line(all_groups, pair))
                bold = "**" * (pair in clear)
                if pressed(
                    f"{bold}{names}{bold} {numbers}",
                    icon=":material/arrow_forward:",
                    type="tertiary",
                    key=f"pair_{key}_{pair.first}_{pair.second}",
                ):
                    if turn_to:
                        state.attempt(partial(_turned, turn_to, pair))
                    go_to("results")
        if len(all_groups.pairs) > _LISTED:
            link_to("save", f"All {len(all_groups.pairs):,} pairs are in the exports")
