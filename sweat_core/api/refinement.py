"""Read a lexicon, and refine it as the paper does."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from sweat_core.api.arguments import (
    embeddings,
    lexicon_files,
    listed_as,
    model_names,
    pole_labels,
    real,
    two,
    wordset,
)
from sweat_core.api.paper import NAMES, Dropped, dropped_from
from sweat_core.bundled.lexicons import BUILT_IN, built_in
from sweat_core.caching import Deferred
from sweat_core.errors import SweatError
from sweat_core.formats.tables import TableOptions
from sweat_core.formats.words.lexicon_sets import open_lexicons
from sweat_core.formats.words.lexicon_table import Labels
from sweat_core.models.embedding import Embedding
from sweat_core.models.languages import language_code
from sweat_core.models.pair import Pair
from sweat_core.paper.analysis import screen_poles
from sweat_core.paper.model_prose import why_unaligned
from sweat_core.paper.prose import pair_warnings, reasons
from sweat_core.reporting.word_status import why_empty
from sweat_core.study.value import ModelRef, Study
from sweat_core.words.refinement import Filters, set_aside_ambiguous
from sweat_core.words.wordsets import Lexicon, Wordset

if TYPE_CHECKING:
    from pandas import DataFrame


class UnalignedError(SweatError):
    """The stability filter was asked for, but the models are not aligned well enough for it."""


@dataclass(frozen=True, kw_only=True)
class Refinement:
    """Hold what `refine` left of a lexicon.

    Attributes
    ----------
    pole_a, pole_b : tuple of str
        The words that were kept, in the lexicon's order and spelling.
    dropped : tuple
        Each other word's ``word``, ``set`` ("pole_a" or "pole_b") and ``reason``. A reason starts
        with "missing", "repeated", "too rare", "unstable" or "ambiguous". The tuple is made when
        it is first read, and until then the refinement keeps both models in memory.
    frequency_source : str
        "corpus", or "wordfreq" if either model has no counts, so that the general language's stood
        in for them.
    warnings : tuple of str
        What a reader should know of these two models, the gravest first.

    Examples
    --------
    >>> model = Embedding(["good", "bad"], [[1, 0], [0, 1]])
    >>> refined = refine(model, model, (["good", "superb"], ["bad"]), min_zipf=0)
    >>> refined.pole_a, refined.frequency_source
    (('good',), 'wordfreq')
    >>> refined.dropped
    (Dropped(word='superb', set='pole_a', reason='missing from both models'),)
    """

    pole_a: tuple[str, ...]
    pole_b: tuple[str, ...]
    dropped: Deferred[tuple[Dropped, ...]] = field(default=Deferred(), repr=False)
    frequency_source: Literal["corpus", "wordfreq"]
    warnings: tuple[str, ...]

    def __getstate__(self) -> dict[str, object]:
        """Give a pickle or a copy the dropped words, and not the models that explain them."""
        return vars(self) | {"dropped": self.dropped}


def load_lexicon(
    source: "str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | DataFrame",
    *,
    word_column: str | int | None = None,
    valence_column: str | int | None = None,
    neutral: float | None = None,
    margin: float = 0,
    missing: Iterable[float] | None = None,
    labels: Labels | None = None,
    sheet: str | int | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """Read a lexicon file, or take a built-in lexicon.

    The options are for files alone, and settle what a file leaves open.

    Parameters
    ----------
    source : str, path, list of paths, or DataFrame
        A file, or a name such as "evaluative", "vader", "vader-strong" or "general-inquirer".
        Give several files where each pole has its own.
    word_column, valence_column : str or int, optional
        A column's name, or its position from 1.
    neutral : float, optional
        The midpoint of numeric valences, such as 5 on a scale from 1 to 9.
    margin : float
        Words nearer to ``neutral`` than this are left out.
    missing : list of float, optional
        The numbers that stand for “not rated”. Without it, usual codes that lie outside the scale
        are left out, with a note. Give ``[]`` if every number is a rating.
    labels : pair, optional
        The label or list of labels of each pole, such as a dictionary's categories.
    sheet, encoding : str, optional
        A workbook's sheet, or a text's encoding such as "windows-1251".

    Returns
    -------
    Lexicon
        The positive or higher pole comes first. Its ``notes`` say how a file was read.

    Raises
    ------
    SweatError
        If there is no such file or name, a choice is needed, or a pole would be empty.

    Examples
    --------
    >>> [pole.name for pole in load_lexicon("vader").poles]
    ['positive', 'negative']
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "ratings.csv")
    ...     _ = path.write_text("word,rating\\njoy,8.2\\ntable,5.2\\nwar,2.1")
    ...     lexicon = load_lexicon(path, neutral=5, margin=1)
    >>> [pole.words for pole in lexicon.poles]
    [('joy',), ('war',)]
    """
    choices: dict[str, Any] = {
        "word_column": _text(word_column),
        "valence_column": _text(valence_column),
        "neutral": None if neutral is None else real("neutral", neutral),
        "margin": 0 if margin is None else real("margin", margin),
        "missing": None if missing is None else _codes(missing),
        "labels": pole_labels(labels),
    }
    # Unlike Path's is_file, this never raises.
    if not isinstance(source, str | os.PathLike) or os.path.isfile(source):  # noqa: PTH113
        options = TableOptions(sheet=_text(sheet), encoding=_text(encoding))
        return open_lexicons(lexicon_files(source), options).lexicon(**choices)
    key = "-".join(os.fspath(source).lower().replace("_", " ").split())
    if key not in BUILT_IN:
        raise SweatError(
            f"“{source}” is neither a file nor a built-in lexicon. Check the path, or "
            f"choose one of: {', '.join(BUILT_IN)}."
        )
    if any(choices.values()):
        raise SweatError("A built-in lexicon has its poles already. Leave out the column options.")
    return built_in(key)


def refine(
    model1: Embedding,
    model2: Embedding,
    lexicon: Lexicon | str | os.PathLike[str] | tuple[Iterable[str], Iterable[str]],
    *,
    min_zipf: float = 5.0,
    stability: bool = True,
    align: bool = False,
    language: str = "en",
    names: tuple[str, str] = NAMES,
) -> Refinement:
    """Keep a lexicon's words that are common in both corpora and mean the same in both.

    Parameters
    ----------
    model1, model2 : Embedding, or gensim's KeyedVectors
        Their counts give each word's frequency.
    lexicon : Lexicon, a built-in one's name, a path, or a pair of iterables of str
        The candidates for both poles. A word that passes in both is left out of both.
    min_zipf : float
        A word must be above this in both corpora. 3 is once in a million words, and the paper's 5
        is a hundred times that. 0 lets every word through.
    stability : bool
        Keep only words whose vector, in both directions, is nearest to the same word in the other
        model. That needs aligned models, as `train` makes them.
    align : bool
        First rotate one model onto the other, as models that were trained apart need.
    language : str
        A code such as "it". For a model without counts, this language's frequencies stand in.
    names : pair of str
        What sentences call the models.

    Returns
    -------
    Refinement

    Raises
    ------
    SweatError
        If a pole has no word left, ``stability`` is asked of models that are not aligned, they
        cannot be aligned, or an option is out of range.

    Examples
    --------
    >>> import numpy as np
    >>> from sweat_core import Counts
    >>> words, counts = ["good", "fine", "bad"], Counts.of(np.array([600_000, 9, 400_000]))
    >>> left = Embedding(words, [[1, 0], [1, 1], [0, 1]], counts)
    >>> right = Embedding(words, [[5, 1], [1, 1], [1, 5]], counts)
    >>> refined = refine(left, right, (["good", "fine"], ["bad"]))
    >>> refined.pole_a, refined.pole_b
    (('good',), ('bad',))
    >>> refined.dropped[0].reason
    'too rare: Zipf 4.00 in model 1'
    """
    (model1, model2), names = embeddings(model1, model2), model_names(names)
    lexicon, code = _lexicon(lexicon), language_code(language)
    threshold = None if min_zipf is None else real("min_zipf", min_zipf)
    pair = Pair.of(model1, model2, align=align)
    if stability and not pair.is_aligned:
        step = "Align them, or go" if pair.same_dimensions and not align else "Go"
        raise UnalignedError(f"{why_unaligned(pair)} {step} on without that filter.")
    study = Study(
        models=(ModelRef(names[0]), ModelRef(names[1])),
        topics=(Wordset("topic"),),
        poles=(Wordset("pole A"), Wordset("pole B")),
        filters=Filters(min_zipf=threshold, stability=stability, language=code),
    ).with_lexicon(lexicon)
    pole_a, pole_b = poles = set_aside_ambiguous(screen_poles(pair, study))
    for pole in poles:
        if not pole.kept:
            raise SweatError(str(why_empty(pole, "pole")))
    return Refinement(
        pole_a=pole_a.words,
        pole_b=pole_b.words,
        dropped=lambda: dropped_from(
            {"pole_a": pole_a, "pole_b": pole_b}, partial(reasons, pair=pair, names=study.names)
        ),
        frequency_source="corpus" if model1.counts and model2.counts else "wordfreq",
        warnings=tuple(map(str, pair_warnings(pair, study))),
    )


def _text(given: object) -> str | None:
    return None if given is None else str(given)


def _codes(given: object) -> list[float]:
    return [real("each missing code", code) for code in listed_as("missing as a list", given)]


def _lexicon(given: Any) -> Lexicon:
    if isinstance(given, Lexicon):
        return given
    if isinstance(given, str | os.PathLike) or (hasattr(given, "to_csv") and given.ndim == 2):
        return load_lexicon(given)
    lists = given.values() if isinstance(given, Mapping) else given
    a, b = two(
        "a lexicon as its name, from load_lexicon, or as a list of words for each pole", lists
    )
    return Lexicon("own", (wordset("pole A", a), wordset("pole B", b)))
