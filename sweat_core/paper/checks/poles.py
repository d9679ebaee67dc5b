"""Draw the pole words again, and try other thresholds and lexicons."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from plotly.graph_objects import Figure

from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.caching import cached_while_alive
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding, screen_poles
from sweat_core.reporting.checks import drawing
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.phrases import (
    LEVEL,
    OTHER_POLES,
    OWN_POLES,
    POLES,
    defined,
    from_to,
    holding,
)
from sweat_core.reporting.doubt import FEW_POLE_WORDS
from sweat_core.reporting.other_poles import suitable_lexicons
from sweat_core.reporting.style import Trace, named_rows
from sweat_core.stats.permutation import Values
from sweat_core.stats.score import association, measure
from sweat_core.stats.variants import effect_sizes, scores
from sweat_core.stats.verdict import Verdict
from sweat_core.study.value import Study
from sweat_core.wording import counted, format_d, p_equals
from sweat_core.words.refinement import Candidate, Screened, Status, set_aside_ambiguous
from sweat_core.words.wordsets import Wordset

KEY, QUESTION = POLES
DRAWS, THRESHOLDS = 2000, (4.0, 4.5, 5.0, 5.5)
_BLOCK = 100  # draws at a time, since a pole may have many thousand words


class OtherPoles(NamedTuple):
    """Hold the test of the same topic words between other poles."""

    source: str
    min_zipf: float
    sizes: tuple[int, int]
    score: float
    effect_size: float | None
    p_value: float
    verdict: Verdict
    agrees: bool  # the same verdict and, if that is a difference, in the same direction


class _Pole(NamedTuple):
    forms: frozenset[str]  # in the first model
    centres: list[Values]  # in each model


_Choices = dict[float, list[_Pole]]  # both poles, by Zipf threshold


def check(finding: PaperFinding) -> Check:
    resampled, others = resample_poles(finding), other_poles(finding)
    score_interval, d_interval = (
        defined(np.quantile(values, [(1 - LEVEL) / 2, (1 + LEVEL) / 2]))
        for values in (scores(resampled), effect_sizes(resampled))
    )
    fewest = min(len(finding.pole_a.kept), len(finding.pole_b.kept))
    too_narrow = f" With only {counted(fewest, 'word')} in a pole, these intervals are too narrow."
    return Check(
        key=KEY,
        question=QUESTION,
        brief=_brief(finding, others)
        if others
        else "No other Zipf threshold or built-in lexicon gives other poles to try.",
        detail=_directions(finding, others)
        + f"Drawing the pole words again gives {LEVEL:.0%} intervals of "
        f"{from_to(score_interval)} for the score and {from_to(d_interval)} for the effect size."
        + too_narrow
        * (fewest < FEW_POLE_WORDS),
        method="The interval covers only the luck of which words stand for the poles: not chance "
        "between documents, not training, and not the choice of topic words. The other rows change "
        "the Zipf threshold (how common a pole word must be) and the lexicon. In brackets are the "
        "words in each pole.",
        numbers={
            "score_interval": score_interval,
            "effect_size_interval": d_interval,
            "draws": DRAWS,
            "other_poles": [one._asdict() for one in others],
        },
        draw=lambda: _figure(finding, d_interval, others),
    )


def _brief(finding: PaperFinding, others: list[OtherPoles]) -> str:
    statistics = finding.observed
    return holding(statistics.verdict(finding.study.alpha), statistics.score, others, OTHER_POLES)


def _directions(finding: PaperFinding, others: list[OtherPoles]) -> str:
    same = sum(one.score * finding.observed.score > 0 for one in others)
    return f"The score has the same sign for {same} of them. " * bool(others)


def resample_poles(finding: PaperFinding) -> Values:
    """Give the associations for poles drawn with replacement, the same words in both models."""
    rng, vectors = np.random.default_rng(finding.study.seed), [finding.vectors(s) for s in (0, 1)]

    def mean_cosines(pole: int) -> Values:
        cosines = np.stack([side[pole] @ side.topic.T for side in vectors], axis=1)
        size, chances = len(cosines), np.full(len(cosines), 1 / len(cosines))
        blocks = (rng.multinomial(size, chances, _BLOCK) / size for _ in range(DRAWS // _BLOCK))
        return np.concatenate([np.tensordot(weights, cosines, axes=1) for weights in blocks])

    return mean_cosines(1) - mean_cosines(2)


def other_poles(finding: PaperFinding) -> list[OtherPoles]:
    """Test the topic between each other pair of poles, with its own words taken out of them."""
    study, statistics, found = finding.study, finding.observed, []
    verdict = statistics.verdict(study.alpha)
    topics = [finding.vectors(side).topic for side in (0, 1)]
    seen = {(frozenset(finding.pole_a.forms(0)), frozenset(finding.pole_b.forms(0)))}
    for source, choices in _sources(finding):
        for threshold, (a, b) in choices.items():
            if (a.forms, b.forms) in seen:
                continue
            seen.add((a.forms, b.forms))
            first, second = map(association, topics, a.centres, b.centres)
            new = measure(first, second, alternative=study.alternative, seed=study.seed)
            new = new.among(finding.placebo_scores((a.centres, b.centres)))
            new_verdict, sizes = new.verdict(study.alpha), (len(a.forms), len(b.forms))
            same_way = verdict is Verdict.NO_DIFFERENCE or new.score * statistics.score > 0
            outcome = new.score, new.effect_size, new.p_value, new_verdict
            found.append(
                OtherPoles(source, threshold, sizes, *outcome, new_verdict is verdict and same_way)
            )
    return found


def _sources(finding: PaperFinding) -> Iterator[tuple[str, _Choices]]:
    """Yield the study's own poles, then each built-in lexicon that suits them."""
    # Without its topics, the study is a key that stays the same while they are edited.
    study = replace(finding.study, topics=(Wordset("any"),))
    study = study.with_filters(min_zipf=min(THRESHOLDS), typed_poles=True)
    yield OWN_POLES, _choices(finding, study)
    for key, order in suitable_lexicons(finding):
        lexical = replace(study, poles=(Wordset("A"), Wordset("B")), lexicon=built_in(key))
        choices = _choices(finding, lexical).items()
        yield BUILT_IN[key], {threshold: both[order] for threshold, both in choices}


def _choices(finding: PaperFinding, study: Study) -> _Choices:
    """Return this study's poles, without the finding's topic words."""
    used = Status.KEPT, Status.AMBIGUOUS
    topic = {one.forms[0] for one in finding.topic.candidates if one.status in used}
    # Few topic words could be in a pole, so most edits leave this key as it was.
    candidates = (one for pole in _candidates(finding.pair, study) for one in pole.kept)
    taken = frozenset(one for one in candidates if one.forms[0] in topic)
    return _by_threshold(finding.pair, study, taken)


@cached_while_alive(maxsize=32)
def _candidates(pair: Pair, study: Study) -> list[Screened]:
    """Return the words that pass the filters."""
    poles = set_aside_ambiguous(screen_poles(pair, study))
    return [replace(pole, candidates=tuple(pole.kept)) for pole in poles]


@cached_while_alive(maxsize=32)
def _by_threshold(pair: Pair, study: Study, taken: frozenset[Candidate]) -> _Choices:
    choices = {}
    for threshold in THRESHOLDS:
        poles = [_above(threshold, pole, taken) for pole in _candidates(pair, study)]
        if all(pole.kept for pole in poles):
            choices[threshold] = [_placed(pair, pole) for pole in poles]
    return choices


def _above(threshold: float, pole: Screened, taken: frozenset[Candidate]) -> Screened:
    kept = (
        one
        for one in pole.candidates
        if one.word in pole.wordset.keep or (one.commonness > threshold and one not in taken)
    )
    return replace(pole, candidates=tuple(kept))


def _placed(pair: Pair, pole: Screened) -> _Pole:
    centres = [model.unit(pole.forms(side)).mean(axis=0) for side, model in enumerate(pair.models)]
    return _Pole(frozenset(pole.forms(0)), centres)


def _figure(
    finding: PaperFinding, interval: list[float] | None, others: list[OtherPoles]
) -> Figure:
    rows = ["", f"drawn again ({len(finding.pole_a.kept)} + {len(finding.pole_b.kept)})"]
    headings, placed = {OWN_POLES: 0}, {}
    for one in others:
        if one.source not in headings:
            headings[one.source] = len(rows)
            rows.append("")
        placed[len(rows)] = one
        rows.append(f"Zipf {one.min_zipf:g} ({one.sizes[0]} + {one.sizes[1]})")

    def dots(agrees: bool, marker: dict[str, object], name: str) -> Trace:
        chosen = {row: one for row, one in placed.items() if one.agrees is agrees}
        hover = [
            f"{one.verdict}\nscore {one.score:z.2f}, effect size {format_d(one.effect_size)}, "
            + p_equals(one.p_value, finding.study.alpha)
            for one in chosen.values()
        ]
        sizes = np.array([one.effect_size for one in chosen.values()], float)
        return drawing.dots(sizes, list(chosen), hover, marker, name=name)

    traces = [
        dots(True, drawing.UNCHANGED, "same verdict"),
        dots(False, drawing.CHANGED, "another verdict"),
    ]
    if interval:
        hover, ends = [f"{LEVEL:.0%} interval: {from_to(interval)}"] * 2, {"symbol": "line-ns-open"}
        line = {"mode": "lines+markers", "line": {"color": drawing.ACCENT, "width": 3}}
        traces.append(drawing.dots(interval, [1, 1], hover, ends | {"size": 8}, **line))
    d = finding.observed.effect_size
    # As tick labels, the long names of lexicons would leave a narrow screen no room for the dots.
    margin = {"x": 0, "xref": "paper", "xanchor": "left", "xshift": -110, "showarrow": False}
    return drawing.figure(
        traces,
        height=150 + 17 * len(rows),
        shapes=[] if d is None else [drawing.upright(d, "the result")],
        annotations=[
            {"text": f"<b>{name}</b>", "y": row} | margin for name, row in headings.items()
        ],
        xaxis=drawing.leaning_axis(finding.study, "effect size"),
        yaxis=named_rows(rows),
    )
