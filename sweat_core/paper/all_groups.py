"""Compare all the models of a run on one topic."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

import numpy as np

from sweat_core.caching import cached_while_alive
from sweat_core.models.embedding import Embedding
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import PaperFinding, RunModels, analyse
from sweat_core.paper.doubts import pair_doubts
from sweat_core.reporting.all_groups import AllGroups, GroupTerms, PairTest, in_order
from sweat_core.reporting.doubt import FEW_POLE_WORDS, Caution
from sweat_core.stats.permutation import Values, holm
from sweat_core.stats.regression import Estimate
from sweat_core.stats.score import Vectors, measure
from sweat_core.stats.verdict import WEAK, Verdict
from sweat_core.study.value import Study
from sweat_core.wording import counted

SHUFFLES = 10_000
_NOTHING_SHARED = Caution(
    "no_shared_words",
    "No word of the topic, or of a pole, serves in all the models.",
    "Add commoner words.",
)


def compare_run(run: RunModels, study: Study) -> AllGroups:
    """Compare all the models of a run, for a study of one topic."""
    neighbours = zip(run.ring, run.names, [*run.names[1:], run.names[0]], strict=True)
    return compare_models([analyse(pair, _named(study, a, b))[0] for pair, a, b in neighbours])


def compare_models(ring: Sequence[PaperFinding]) -> AllGroups:
    """Compare the two models of one finding, or more in a ring of each with the next.

    A word counts if all these findings keep it.
    """
    first, study = ring[0], ring[0].study
    names = tuple(one.study.names[0] for one in ring) if ring[1:] else study.names
    shared = [set.intersection(*(set(one.sets[at].words) for one in ring)) for at in range(3)]
    words = tuple(map(len, shared))
    if not all(shared):
        why = next((one.untested for one in ring if not one.statistics), _NOTHING_SHARED)
        return AllGroups(first, names, _terms(words, names), (None,) * len(names), untested=why)

    def associations(finding: PaperFinding, side: int) -> Values:
        sets = zip(finding.vectors(side), finding.sets, shared, strict=True)
        kept = (rows[[word in common for word in one.words]] for rows, one, common in sets)
        return Vectors(*kept).associations()

    rows = [associations(one, 0) for one in ring] + [associations(first, 1)] * (len(ring) == 1)
    size, pairs = len(rows[0]), list(combinations(range(len(rows)), 2))
    p_values = [measure(rows[a], rows[b], seed=study.seed).p_value for a, b in pairs]
    tests = in_order(
        [
            PairTest(a, b, float(rows[a].mean() - rows[b].mean()), None, p, adjusted, False)
            for (a, b), p, adjusted in zip(pairs, p_values, holm(p_values), strict=True)
        ]
    )
    errors = [float(row.std(ddof=1) / np.sqrt(size)) if size > 1 else 0 for row in rows]
    tones = tuple(
        Estimate(float(row.mean()), error, max(size - 1, 1))
        for row, error in zip(rows, errors, strict=True)
    )
    found = AllGroups(first, names, _terms(words, names), tones, pairs=tests, words=words)
    if not ring[1:]:
        return replace(found, verdict=first.verdict, p_value=p_values[0], cautions=first.notes)
    return _judged(found, ring, _shuffled_p(tuple(map(tuple, rows)), study.seed))


def _judged(found: AllGroups, ring: Sequence[PaperFinding], p: float) -> AllGroups:
    """Give all the models' verdict, heeding the doubts of the pairs that may carry it."""
    alpha = found.finding.study.alpha
    doubts = {d.code: d.caution for one in ring for d in pair_doubts(one.pair, one.study)}
    if (fewest := min(found.words[1:])) < FEW_POLE_WORDS:
        why = f"A pole rests on only {counted(fewest, 'word')}."
        doubts["few_pole_words"] = Caution("few_pole_words", why, "Add commoner ones.")
    level = max(alpha, WEAK, found.pairs[0].p_value)  # so that the clearest is among them
    has_gap = not doubts and p <= max(alpha, WEAK)
    alone = {one: _alone(ring, one) for one in found.pairs if has_gap and one.p_value <= level}
    if alone and all(one.doubts for one in alone.values()):
        clearest = next(iter(alone.values()))
        code, _, why, step = clearest.doubts[0]
        between = " and ".join(clearest.study.names)
        doubts[code] = Caution(code, f"The clearest gap is between {between}. {why}", step)
    special = [one for one in alone if one.holm_p <= alpha and alone[one].verdict.claims_topic]
    return replace(
        found,
        verdict=Verdict.INCONCLUSIVE if doubts else Verdict.of(p, 0 if special else 1, alpha),
        p_value=p,
        pairs=tuple(one._replace(is_special=one in special) for one in found.pairs),
        cautions=list(doubts.values()),
    )


def _alone(ring: Sequence[PaperFinding], pair: PairTest) -> PaperFinding:
    one, other = ring[pair.first], ring[pair.second]
    study = _named(one.study, one.study.names[0], other.study.names[0])
    return analyse(_paired(one.pair, other.pair.first), study)[0]


def _terms(words: tuple[int, ...], names: tuple[str, ...]) -> GroupTerms:
    topic, a, b = words
    return GroupTerms(
        "mean association",
        f"A dot is the mean association of {counted(topic, 'topic word')} in a model, and its line "
        f"a 95% interval over those words. All models share the same {a:,} and {b:,} pole words"
        + "; a pair on its own may keep more, so its numbers can differ" * (len(names) > 2)
        + ".",
        "on “{}”, but not clearly more than on other words",
        "No pair's gap is both clear and beyond those of placebo topics.",
    )


@cached_while_alive(maxsize=16)  # what is cached for a pair lasts only as long as the pair
def _paired(pair: Pair, second: Embedding) -> Pair:
    return Pair(pair.first, second)


def _named(study: Study, first: str, second: str) -> Study:
    one, other = study.models
    return replace(study, models=(replace(one, name=first), replace(other, name=second)))


@lru_cache(maxsize=32)
def _shuffled_p(rows: tuple[tuple[float, ...], ...], seed: int) -> float:
    """Return the permutation p of the spread of the models' sums: the paper's test for many."""
    values, rng, extreme = np.array(rows), np.random.default_rng(seed), 0
    bar = values.sum(axis=1).var() * (1 - 1e-9)
    for _ in range(SHUFFLES // 100):
        dealt = rng.permuted(np.tile(values.ravel(), (100, 1)), axis=1).reshape(100, *values.shape)
        extreme += int((dealt.sum(axis=2).var(axis=1) >= bar).sum())
    return (extreme + 1) / (SHUFFLES + 1)
