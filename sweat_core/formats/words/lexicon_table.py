"""Make two poles from a table of words and valences."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import PurePath

from sweat_core.corpus.headings import unnamed_column
from sweat_core.corpus.numbers import number
from sweat_core.errors import SweatError
from sweat_core.formats.cells import MISSING, Row, is_numeric
from sweat_core.formats.headings import is_valence_heading
from sweat_core.formats.words.lexicon_layouts import GOOD_AND_BAD, OPPOSED_LABELS
from sweat_core.formats.words.scales import Scale, written
from sweat_core.spelling import fold
from sweat_core.wording import counted, listing, some
from sweat_core.words.wordsets import Lexicon, Wordset

Labels = tuple[str | Sequence[str], str | Sequence[str]]  # one or several for each pole
Place = Callable[[str], int | str]  # a valence's pole, 0 or 1, or else why it has none

MAX_LABELS = 50
_MOST_SHOWN = 150  # labels, which is more than LIWC has
_MOST_REASONS = 5  # for leaving words out, each with a note of its own


@dataclass(frozen=True)
class Categories:
    """Hold a column's labels, commonest first.

    ``opposed`` is None unless two are known opposites.
    """

    labels: tuple[str, ...]
    opposed: tuple[str, str] | None


@dataclass(frozen=True)
class LexiconTable:
    """Hold an opened lexicon file.

    ``word_column`` and ``valence_column`` are None where unclear.
    """

    name: str
    columns: tuple[str, ...]
    rows: Sequence[Row] = field(repr=False)
    word_column: str | None
    valence_column: str | None
    notes: tuple[str, ...] = ()
    opposed: tuple[str, str] | None = None  # labels whose order the file itself gives
    neutral: float | None = None  # if the file's layout settles it
    categories: tuple[str, ...] = ()  # of a dictionary, as it spells and orders them
    is_old: bool = False  # whether its encoding is not Unicode, and so may be mistaken

    def preview(self, rows: int = 5) -> dict[str, list[str]]:
        return {name: [row[at] for row in self.rows[:rows]] for at, name in enumerate(self.columns)}

    @property
    def dictionary(self) -> Categories:
        """Return a dictionary's categories.

        Among many, only good and bad are taken for the poles.
        """
        pairs = OPPOSED_LABELS if len(self.categories) == 2 else GOOD_AND_BAD
        labels = set(map(_label, self.categories))
        if not any(labels.issuperset(pair) for pair in pairs):  # such as “Positiveemotion”
            pairs = tuple(
                (one, one.replace("posit", "negat")) for one in labels if "positiv" in one
            )
        return Categories(self.categories, _opposed(self.categories, pairs))

    def valences(self, column: str) -> Scale | Categories:
        """Tell whether a column holds a scale or categories, and so which questions it raises."""
        cells = self._cells(column)
        if self.categories and cells == self._cells(self.columns[1]):
            return self.dictionary
        bracketed = [c for c in dict.fromkeys(cells) if _is_bracketed(c)]
        if bracketed and min(_numbers(cells), default=0) >= 0:
            raise SweatError(
                f"The column “{column}” has numbers in brackets: {some(bracketed)}. If they are "
                "negative, write them with a minus sign. If not, remove the brackets."
            )
        if is_numeric(cells):
            scale = Scale.of(_numbers(cells), find_codes=self.neutral is None)
            return scale if self.neutral is None else replace(scale, neutral=self.neutral)
        counts = Counter(filter(None, map(_label, cells)))
        if not 1 < len(counts) <= MAX_LABELS:
            raise SweatError(
                f"The column “{column}” holds neither numbers nor a few labels such as "
                "“positive” and “negative”. Choose another column for the valence."
            )
        labels = tuple(label for label, _ in counts.most_common())
        return Categories(labels, self.opposed or _opposed(labels, OPPOSED_LABELS))

    def lexicon(
        self,
        *,
        word_column: str | None = None,
        valence_column: str | None = None,
        neutral: float | None = None,
        margin: float = 0,
        missing: Collection[float] | None = None,
        labels: Labels | None = None,
    ) -> Lexicon:
        """Make the two poles, the positive or higher one first.

        Choices that are left out are inferred.

        A column is given by its name or its position from 1. Numbers are cut at ``neutral``,
        and those nearer to it than ``margin`` are left out, as are the ``missing`` codes.
        ``labels`` names each pole's labels.
        """
        names: Sequence[str]
        words = self._cells(word_column or self.word_column or self._unclear("words"))
        column = valence_column or self.valence_column or self._unclear("valences")
        cells = self._cells(column)
        if words == cells:
            raise SweatError("The words and the valences are the same column. Choose two columns.")
        valences = self.valences(column)
        if isinstance(valences, Scale) and not labels:
            place, rule = _by_number(valences, column, cells, neutral, margin, missing)
            names = self._ends_of(column)
        elif neutral is not None or margin or missing:
            raise SweatError(
                "A neutral point, a minimum distance and missing codes apply to numbers, but the "
                f"column “{column}” is read as labels. Leave them out, or choose another column."
            )
        else:
            sides, place, rule = _by_label(valences, column, labels)
            # The two columns of a rewritten layout have names that the file lacks.
            rule += f", from “{column}”." if len(self.columns) > 2 else "."
            # A pole's labels are shades of one thing, but a dictionary's categories are not.
            names = [listing(side, 2) if self.categories else side[0] for side in sides]
        poles, left_out = _sort(words, cells, place)
        for name, pole in zip(names, poles, strict=True):
            if not pole.keys() - (poles[0].keys() & poles[1].keys()):
                raise SweatError(
                    f"No word of “{self.name}” is only “{name}”. {rule} "
                    "Check these choices: a lexicon needs words on both sides. If each side has a "
                    "file of its own, give both."
                )
        first, second = (Wordset(n, tuple(pole)) for n, pole in zip(names, poles, strict=True))
        notes = (*self.notes, rule, *left_out)
        return Lexicon(PurePath(self.name).stem, (first, second), notes=notes)

    def _ends_of(self, column: str) -> tuple[str, str]:
        """Name a scale's two poles. High arousal or negativity is not “positive”."""
        unnamed = map(unnamed_column, range(1, len(self.columns) + 1))
        is_plain = is_valence_heading(column) or column in unnamed
        return ("positive", "negative") if is_plain else (f"high {column}", f"low {column}")

    def _cells(self, column: str) -> list[str]:
        positions = {str(at + 1): at for at in range(len(self.columns))}
        positions |= {name.casefold(): at for at, name in enumerate(self.columns)}
        if (at := positions.get(column.casefold())) is None:
            raise SweatError(
                f"“{self.name}” has no column “{column}”. Choose among {some(self.columns)}."
            )
        return [row[at] for row in self.rows]

    def _unclear(self, what: str) -> str:
        raise SweatError(
            f"It is unclear which column of “{self.name}” holds the {what}. "
            f"Choose among {some(self.columns)}."
        )


def _label(cell: str) -> str:
    return fold(cell).rstrip(".")


def _is_bracketed(cell: str) -> bool:
    return cell[:1] + cell[-1:] == "()" and number(cell[1:-1]) is not None


def _numbers(cells: list[str]) -> set[float]:
    return {value for value in map(number, set(cells)) if value is not None}


def _opposed(labels: Sequence[str], known: Sequence[tuple[str, str]]) -> tuple[str, str] | None:
    spelled = {_label(label): label for label in labels}
    pairs = [pair for pair in known if set(pair) <= spelled.keys()]
    if len(pairs) != 1:
        return None
    # Whether “very positive” or “somewhat positive” belong to the pole is the user's call.
    graded = any(set(pairs[0]) & set(x.replace("_", " ").split()) - {x} for x in spelled)
    return None if graded else (spelled[pairs[0][0]], spelled[pairs[0][1]])


def _by_number(
    scale: Scale,
    column: str,
    cells: list[str],
    neutral: float | None,
    margin: float,
    missing: Collection[float] | None,
) -> tuple[Place, str]:
    values, centre = _numbers(cells), scale.neutral if neutral is None else neutral
    if missing is None:
        missing = scale.codes if centre is None else scale.missing(centre)
    elif centre is None and values.difference(missing):
        centre = Scale.of(values.difference(missing), find_codes=False).neutral
    codes = set(missing) & values
    ratings = values - codes or values
    span = f"The valences in “{column}” run from {min(ratings):g} to {max(ratings):g}"
    if centre is None:
        odd = [c for c in dict.fromkeys(cells) if c.casefold() not in MISSING and number(c) is None]
        span += f" (apart from {some(odd)}, which cannot be read as numbers)" if odd else ""
        span += f" (apart from {written(sorted(codes))}, which may mean “no answer”)" * bool(codes)
        raise SweatError(
            f"{span}, so it is unclear where negative ends and positive begins. "
            "Give the scale's neutral point, such as 5 on a scale from 1 to 9."
        )
    if not (math.isfinite(centre) and 0 <= margin < math.inf):
        raise SweatError(
            "The neutral point must be a number, and the minimum distance from it 0 or more."
        )

    def place(cell: str) -> int | str:
        if (value := number(cell)) is None:
            return "with no readable valence"
        if value in codes:
            return f"as not rated, with the code {written(sorted(codes))}"
        distance = round(value - centre, 12)  # so that 6.1 is 1.1 from 5
        if distance == 0:
            return "as neutral"
        return f"as less than {margin:g} from neutral" if abs(distance) < margin else distance < 0

    return place, f"{span}, and the neutral point is {centre:g}."


def _by_label(
    valences: Scale | Categories, column: str, labels: Labels | None
) -> tuple[list[list[str]], Place, str]:
    found = valences.labels if isinstance(valences, Categories) else ()
    if not labels and isinstance(valences, Categories):
        labels = valences.opposed
    if not labels or not all(labels):
        raise SweatError(
            f"The column “{column}” holds the labels {_every(found)}. "
            "Choose those of the first, positive pole and those of the second."
        )
    sides = [[side] if isinstance(side, str) else list(side) for side in labels]
    first, second = (set(map(_label, side)) for side in sides)
    if both := first & second:
        raise SweatError(f"Both poles have the label {some(sorted(both))}. Give it to one only.")
    if found and (unknown := (first | second) - set(map(_label, found))):
        raise SweatError(
            f"The column “{column}” has no label {some(sorted(unknown))}. "
            f"Choose among {_every(found)}."
        )

    def place(cell: str) -> int | str:
        label = _label(cell)
        if label in first or label in second:
            return label in second
        return f"as {some([label])}" if label else "with no label"

    rule = f"The poles are {some(sides[0])} against {some(sides[1])}"
    return sides, place, rule


def _every(labels: Sequence[str]) -> str:
    """List all the labels, since any of them may be the one that is wanted."""
    return listing([some([label]) for label in labels], _MOST_SHOWN)


def _sort(
    words: list[str], cells: list[str], place: Place
) -> tuple[list[dict[str, None]], list[str]]:
    """Return each pole's words in order, and a note for each reason to leave words out."""
    places = {cell: place(cell) for cell in set(cells)}
    groups: defaultdict[int | str, dict[str, None]] = defaultdict(dict)
    for word, cell in zip(words, cells, strict=True):
        if "\n" in word or "\n" in cell:
            raise SweatError(
                f"The row that starts with {some(word.splitlines()[:1])} runs over several lines. "
                "Look for a quotation mark that is never closed, and put one word in each row."
            )
        if word:
            groups[places[cell]][word] = None
    poles = [groups.pop(0, {}), groups.pop(1, {})]
    lost = {
        str(reason): others
        for reason, group in groups.items()
        if (others := [word for word in group if word not in poles[0] and word not in poles[1]])
    }
    if len(lost) > _MOST_REASONS:
        lost = {"with other labels": list(dict.fromkeys(chain(*lost.values())))}
    notes = [f"Left out {counted(len(x), 'word')} {why}: {some(x)}." for why, x in lost.items()]
    if wordless := words.count(""):
        notes.append(f"Left out {counted(wordless, 'row')} with no word.")
    return poles, notes
