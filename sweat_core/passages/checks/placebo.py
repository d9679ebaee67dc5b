"""Set the topic among random words of like frequency."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from sweat_core.errors import SweatError
from sweat_core.passages.checks.trials import Subject, Trial
from sweat_core.passages.counts import counts_by_group
from sweat_core.passages.design import Design
from sweat_core.passages.measuring import measure
from sweat_core.passages.mentions import mentions_at
from sweat_core.passages.term_index import term_index
from sweat_core.reporting.checks import drawing
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.phrases import PLACEBO, in_lines
from sweat_core.stats.regression import Codes
from sweat_core.stats.standing import FEWEST_PLACEBOS, STANDS_OUT
from sweat_core.stats.variants import as_extreme
from sweat_core.stats.verdict import Verdict
from sweat_core.wording import counted
from sweat_core.words.terms import word_rows

KEY, QUESTION = PLACEBO
PLACEBOS = 99
_BAND = 100  # words near a topic word in frequency, among which its stand-in is drawn
_MOST_MENTIONS = 10_000  # with more, the topic and its placebos are measured on some documents
_MOST_WORDS = 100  # a placebo stands in for the topic's commonest


def check(subject: Subject) -> Check:
    study, mentions = subject.finding.study, subject.measured.mentions
    rng = np.random.default_rng(study.seed)
    placebos, design = placebo_topics(subject, rng), _thinned(subject, rng)
    topic = subject.on("topic", "", subject.measured.fit(design.group_of[mentions.documents] >= 0))
    trials = [one for one in _tested(subject, design, placebos) if one.interval]
    if len(trials) < FEWEST_PLACEBOS or not topic.interval:
        raise SweatError("Too few other words are used as often as the topic's to make placebos.")
    scores = np.array([one.score for one in trials])
    extreme, mean = as_extreme(topic.score, scores, study.alternative), float(scores.mean())
    differing = sum(one.verdict.finds_difference for one in trials)
    claimed = sum(one.verdict.claims_topic for one in trials)
    hover = [f"difference {one.score:z.2f}\n{one.name}" for one in trials]
    name = subject.finding.name
    return Check(
        key=KEY,
        question=QUESTION,
        brief=_brief(subject, extreme, len(trials)),
        detail=f"The groups differ by {topic.score:z.2f} on this topic, and by {mean:z.2f} on the "
        f"average placebo. They differ around {differing} of the {len(trials)} placebos, and on "
        f"{claimed} of those beyond general tone."
        + " To save time, all were measured on one random part of the texts."
        * (design is not subject.finding.design),
        method=f"Each dot is a placebo: {counted(placebos.shape[1], 'random word')}, from "
        "those nearest the topic's in frequency. Extreme means far from the average, "
        f"and a topic stands out if {STANDS_OUT:.0%} or fewer are as extreme. Placebos overlap, "
        "and some hold real differences, so this share is not a p-value.",
        numbers={
            "placebos": len(trials),
            "as_extreme": extreme,
            "share": extreme / len(trials),
            "differing": differing,
            "beyond_general_tone": claimed,
            "difference": topic.score,
            "mean_difference": mean,
        },
        draw=partial(
            drawing.among,
            study,
            name,
            topic.score,
            scores,
            hover,
            "placebo topics",
            "difference in tone",
        ),
    )


def _brief(subject: Subject, extreme: int, count: int) -> str:
    """Answer in one sentence, starting with the verdict's own test against general tone."""
    verdict, stands_out = subject.result.verdict, extreme <= STANDS_OUT * count
    tally = f"{extreme} of {count} placebo topics score as extremely"
    if verdict.claims_topic and stands_out:
        return f"Yes: it goes beyond general tone, and {tally}."
    if verdict.claims_topic:
        return f"It goes beyond general tone, but so large a gap is not rare: {tally}."
    if verdict is Verdict.NO_DIFFERENCE:
        return f"No difference was detected that could be special to it: {tally}."
    return f"Not clearly: the gap is not clearly more than general tone, and {tally}."


def placebo_topics(subject: Subject, rng: np.random.Generator) -> Codes:
    """Draw a row of the texts' word numbers for each placebo, no two of them alike."""
    mentions, rows = subject.measured.mentions, word_rows(subject.prepared)
    counts = counts_by_group(subject.prepared, subject.finding.design).sum(axis=0)
    taken = (word for term in mentions.terms for word in term.split(" "))
    counts[[rows[word] for word in (*taken, *sum(subject.poles, ())) if word in rows]] = 0
    free = rng.permutation(np.flatnonzero(counts))
    free = free[np.argsort(counts[free], kind="stable")]
    uses = np.sort(np.bincount(mentions.term_of))[::-1][:_MOST_WORDS]
    uses = uses[uses > 0]
    if len(free) <= len(uses):
        return np.empty((0, len(uses)), np.intp)
    size, logs = min(_BAND + len(uses), len(free)), np.log(counts[free])
    placebos = np.empty((PLACEBOS, len(uses)), np.intp)
    for column, count in enumerate(uses):
        band = free[np.argpartition(np.abs(logs - np.log(count)), size - 1)[:size]]
        lots = rng.random((PLACEBOS, size))
        lots[(placebos[:, :column, None] == band).any(axis=1)] = 1  # taken
        placebos[:, column] = band[lots.argmin(axis=1)]
    return np.unique(np.sort(placebos), axis=0)


def _thinned(subject: Subject, rng: np.random.Generator) -> Design:
    """Sample the documents of a very common topic.

    Units will not do, as a few may hold them all.
    """
    design, share = subject.finding.design, _MOST_MENTIONS / len(subject.measured.mentions)
    return design.only(rng.random(len(design.group_of)) < share) if share < 1 else design


def _tested(subject: Subject, design: Design, placebos: Codes) -> Iterator[Trial]:
    prepared, words = subject.prepared, subject.prepared.corpus.words
    terms = [words[row] for row in np.unique(placebos).tolist()]
    places = dict(zip(terms, term_index(prepared, terms), strict=True)) if terms else {}
    for placebo in placebos.tolist():
        found = {words[row]: places[words[row]] for row in placebo}
        measured = measure(
            prepared, subject.measured.baseline, mentions_at(prepared, design, found)
        )
        yield subject.on("placebo", in_lines(list(found)), measured.fit())
