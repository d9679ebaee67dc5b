"""Set the topic among groups of neighbouring words that have nothing to do with it."""

from plotly.graph_objects import Figure

from sweat_core.errors import SweatError
from sweat_core.paper.analysis import PaperFinding
from sweat_core.reporting.checks import drawing
from sweat_core.reporting.checks.check import Check
from sweat_core.reporting.checks.phrases import PLACEBO, in_lines
from sweat_core.stats.standing import STANDS_OUT, Standing
from sweat_core.wording import counted

KEY, QUESTION = PLACEBO


def check(finding: PaperFinding) -> Check:
    placebos, scores, score = finding.placebos, finding.placebo_scores(), finding.observed.score
    if placebos is None or scores is None:
        raise SweatError("The models share too few other words to make placebo topics from.")
    found, size = Standing.of(score, scores, finding.study.alternative), len(finding.topic.kept)

    def draw() -> Figure:
        words = [[finding.pair.first.words[row] for row in one] for one in placebos.rows.tolist()]
        hover = [
            f"score {value:z.2f}\n{in_lines(group)}"
            for value, group in zip(scores.tolist(), words, strict=True)
        ]
        return drawing.among(finding.study, finding.name, score, scores, hover, "placebo topics")

    return Check(
        key=KEY,
        question=QUESTION,
        brief=_brief(finding, found),
        detail=f"It scores {score:z.2f}, and the average placebo {scores.mean():z.2f}.",
        method=f"Each dot is a placebo: {counted(size, 'neighbouring word')}, about "
        "as common as the topic's. Point at one to read them. Extreme means far from the average, "
        f"and a topic stands out if {STANDS_OUT:.0%} or fewer are as extreme. Placebos overlap, "
        "and some hold real differences, so this share is not a p-value.",
        numbers={
            "placebos": found.placebos,
            "as_extreme": found.as_extreme,
            "share": found.share,
            "mean_score": found.mean_score,
        },
        draw=draw,
    )


def _brief(finding: PaperFinding, found: Standing) -> str:
    """Answer in one sentence that claims no more than the verdict, which has the same figure."""
    counts = f"{found.as_extreme} of {found.placebos} placebo topics ({found.share:.1%})"
    if found.is_extreme and not found.is_beyond:
        return f"No: other words differ more than the topic does. Only {counts} lie as far out."
    if found.is_extreme and finding.observed.p_value > finding.study.alpha:
        return f"No difference was detected, though only {counts} score as extremely."
    stands = "stands" if found.is_extreme else "does not stand"
    return f"The topic {stands} out: {counts} score as extremely."
