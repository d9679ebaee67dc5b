"""Present WEAT, in plain text and as a chart."""

from typing import TYPE_CHECKING

import numpy as np

from sweat_core.reporting.doubt import FEW_POLE_WORDS, Caution
from sweat_core.reporting.style import Trace, axis, figure, label, named_rows
from sweat_core.reporting.topic_contrast import Contrast, Inside
from sweat_core.wording import counted, format_d, format_p, p_equals, some

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

# Of the doubts, those that concern no comparison of two corpora.
_OF_EACH_CORPUS = "few_pole_words", "pole_language", "collapsed", "yardstick_coverage"
_STYLES = ("#8F62D6", "circle", -0.17), ("#1F9A84", "diamond", 0.17)  # not the poles' colours


def weat_sentence(contrast: Contrast, inside: Inside) -> str:
    study, (first, second) = contrast.together.study, (one.name for one in contrast.topics)
    if not (statistics := inside.statistics):
        unused = second if inside.words[0] else first
        return f"In {inside.name}, nothing was tested: “{unused}” has no word of its own there."
    numbers = (
        f"effect size {format_d(statistics.effect_size)}, "
        f"{'adjusted ' * (len(contrast.corpora) > 1)}{p_equals(inside.holm_p, study.alpha)}"
    )
    if inside.holm_p > study.alpha:
        return f"In {inside.name}, no difference between the two topics was detected ({numbers})."
    pole = study.pole_names[statistics.difference < 0]
    return f"In {inside.name}, “{first}” is nearer “{pole}” than “{second}” is ({numbers})."


def weat_cautions(contrast: Contrast) -> list[Caution]:
    """List the cautions, the gravest first."""
    together, alpha = contrast.together, contrast.together.study.alpha
    found = [
        Caution(one.code, f"Inconclusive. {one.why}", one.step)
        for one in together.doubts
        if one.code in _OF_EACH_CORPUS
    ]
    if not contrast.corpora:
        why = "WEAT needs words of their own in both topics and both poles."
        found.append(Caution("no_words", why, "Add some."))
    tested = [one.statistics for one in contrast.corpora if one.statistics]
    sizes = [[len(values) for values in one.associations] for one in tested]
    least = [(1 + (a == b)) / one.splits for one, (a, b) in zip(tested, sizes, strict=True)]
    if tested and min(least) * len(tested) > alpha:
        why = f"With so few words, p cannot reach {alpha:g}."
        found.append(Caution("few_topic_words", why, "Add words to both topics."))
    elif tested and (fewest := min(map(min, sizes))) < FEW_POLE_WORDS:
        why = f"A topic has only {counted(fewest, 'word')} here. WEAT is usually run on 8 or more."
        found.append(Caution("short_topic", why))
    if contrast.shared:
        why = f"Both topics have {some(contrast.shared)}. A shared word counts for neither."
        found.append(Caution("shared_words", why))
    found += [
        Caution("unused", f"In {one.name}, {some(one.unused)} cannot count, for want of mentions.")
        for one in contrast.corpora
        if one.unused
    ]
    if together.study.method.controls:
        found.append(Caution("no_controls", "WEAT allows for no other column."))
    return found


def weat_reading(contrast: Contrast) -> str:
    return (
        f"A dot is a word, at {contrast.together.word_place}, and a line a topic's mean. WEAT "
        "takes the words as its sample, so its p says nothing of other documents, nor that the "
        "corpora differ."
    )


def weat_row(inside: Inside) -> dict[str, str]:
    row = {"Corpus": inside.name, "Words": " and ".join(str(len(one)) for one in inside.words)}
    if not (statistics := inside.statistics):
        return row | {"Effect size": "", "p": "not tested", "Adjusted p": ""}
    return row | {
        "Effect size": format_d(statistics.effect_size),
        "p": f"{format_p(statistics.p_value)} ({'exact' if statistics.exact else 'sampled'})",
        "Adjusted p": format_p(inside.holm_p),
    }


def weat_chart(contrast: Contrast) -> "Figure":
    """Draw a row a corpus, and in it a line of dots for each topic."""
    tested = [(one, one.statistics) for one in contrast.corpora if one.statistics]
    traces: list[Trace] = []
    for side, (topic, (colour, symbol, shift)) in enumerate(
        zip(contrast.topics, _STYLES, strict=True)
    ):
        values = [statistics.associations[side] for _, statistics in tested]
        levels, dots = np.arange(len(tested)) + shift, {"type": "scatter", "mode": "markers"}
        traces += [
            dots
            | {
                "name": label(topic.name),
                "x": np.concatenate(values).tolist(),
                "y": levels.repeat(list(map(len, values))).tolist(),
                "marker": {"color": colour, "symbol": symbol, "size": 10, "opacity": 0.75},
                "hovertext": [label(word) for one, _ in tested for word in one.words[side]],
                "hoverinfo": "text",
            },
            dots
            | {
                "x": [float(one.mean()) for one in values],
                "y": levels.tolist(),
                "marker": {"symbol": "line-ns", "size": 24, "line": {"color": colour, "width": 3}},
                "hovertemplate": "mean: %{x:+.2f}<extra></extra>",
                "showlegend": False,
            },
        ]
    a, b = map(label, contrast.together.study.pole_names)
    return figure(
        traces,
        height=100 + 90 * len(tested),
        xaxis=axis(f"← nearer {b}  ·  nearer {a} →"),
        yaxis=named_rows([one.name for one, _ in tested]),
    )
