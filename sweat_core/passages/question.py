"""Turn a study's poles into the question that a yardstick is asked."""

from collections.abc import Sequence

from sweat_core.bundled.presets import evaluative_lexicon
from sweat_core.caching import cached_while_alive
from sweat_core.corpus.preparation import Prepared
from sweat_core.study.value import Study
from sweat_core.words.refinement import Screened, Status
from sweat_core.words.terms import word_rows
from sweat_core.yardsticks.grades import graded_terms
from sweat_core.yardsticks.interface import Question, Yardstick

_FEWEST_SHOWN = 10  # words of a default pole, where the texts use so many graded ones


def has_default_poles(study: Study) -> bool:
    """Tell whether a study has its language's evaluative lexicon, which the grades extend."""
    default = evaluative_lexicon(study.filters.language)
    return bool(study.lexicon and default and study.lexicon.poles == default.poles)


def question_of(study: Study, poles: Sequence[Screened]) -> Question:
    """Ask about the kept words of these poles."""
    set_aside = Status.REMOVED, Status.AMBIGUOUS
    left_out = (
        one.forms[0] for pole in poles for one in pole.candidates if one.status in set_aside
    )
    return Question(
        tuple(poles[0].forms(0)),
        tuple(poles[1].forms(0)),
        study.method.window,
        language=study.filters.language,
        is_graded=has_default_poles(study),
        left_out=frozenset(filter(None, left_out)),
    )


def lexicon_words(
    counted: Prepared, yardstick: Yardstick, study: Study, side: int
) -> tuple[str, ...]:
    """Return the candidates that a pole has besides the user's own words.

    Of the thousands of graded words, a pole lists those that the user left out. Small texts may
    use few of the lexicon's words, and their commonest graded ones then make up the number.
    """
    words = study.lexicon.poles[side].words if study.lexicon else ()
    if not (yardstick.uses_grades and has_default_poles(study)):
        return words
    rows, dropped = word_rows(counted), study.poles[side].drop
    graded = graded_words(counted, study.filters.language, side)
    lacking = _FEWEST_SHOWN - sum(word in rows and word not in dropped for word in words)
    others = [w for w in graded[: 10 * _FEWEST_SHOWN] if w not in words and w not in dropped]
    return *words, *others[: max(lacking, 0)], *sorted(dropped.intersection(graded) - set(words))


@cached_while_alive(maxsize=4)
def graded_words(prepared: Prepared, language: str, side: int) -> list[str]:
    """List the texts' graded words of the first pole or the second, the commonest first."""
    grades, sign = graded_terms(prepared, language), (1, -1)[side]
    return [word for word in prepared.corpus.words if grades.get(word, 0) * sign > 0]
