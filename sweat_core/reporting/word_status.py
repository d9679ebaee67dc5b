"""Say which words of a topic or a pole count, and why the others do not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from sweat_core.reporting.doubt import Caution
from sweat_core.spelling import lowered
from sweat_core.study.value import MAX_TOPIC_WORDS
from sweat_core.wording import counted, listing, p_equals
from sweat_core.words.refinement import Candidate, Screened, Status
from sweat_core.words.wildcards import MAX_MATCHES

if TYPE_CHECKING:
    from sweat_core.reporting.finding import Finding

MUCH_LOST = 0.2
# What a reader may want to keep after all comes first.
ORDER = (
    Status.KEPT, Status.REMOVED, Status.AMBIGUOUS, Status.UNSTABLE, Status.RARE,
    Status.REPEATED, Status.BROAD, Status.MISSING,
)  # fmt: skip


class Reason(NamedTuple):
    """Say why a word has its status. The summary starts with that status."""

    summary: str
    detail: str = ""
    near: Sequence[str] = ()  # words of the texts that are spelled much like it

    def __str__(self) -> str:
        hint = f" (try: {listing(self.near)})" if self.near else ""
        return self.summary + f": {self.detail}" * bool(self.detail) + hint


def plain_reason(candidate: Candidate) -> Reason:
    """Give the reason for a word's status, as far as it needs neither texts nor models."""
    match candidate.status:
        case Status.REPEATED:
            return Reason("repeated", f"“{candidate.forms[0]}” is already in this set")
        case Status.AMBIGUOUS:
            return Reason("ambiguous", "it is in the topic and a pole, or in both poles")
        case Status.REMOVED:
            return Reason("removed by you")
        case Status.BROAD:
            detail = f"it matches over {MAX_MATCHES} words, so give more of the word"
            return Reason("too broad", detail)
    return Reason(str(candidate.status))


def may_be_slips(screened: Screened) -> set[str]:
    """Give the words for which other spellings are worth seeking: those that the user typed."""
    return {one.word for one in screened.own[:MAX_TOPIC_WORDS]}


class StatusRow(NamedTuple):
    set: int  # which of the given sets the word is in
    candidate: Candidate
    explanation: str
    is_chosen: bool


def status_rows(sets: Sequence[Screened], finding: Finding) -> list[StatusRow]:
    """List the user's words in their order, then a lexicon's by status and falling frequency."""
    own: list[StatusRow] = []
    others: list[StatusRow] = []
    for number, screened in enumerate(sets):
        wordset, given = screened.wordset, len(screened.own)
        for position, (candidate, reason) in enumerate(finding.reasons(screened)):
            is_chosen = candidate.word in wordset.keep or candidate.word in wordset.drop
            if Status.RARE in (candidate.status, candidate.flag):  # the table has its frequencies
                reason = reason._replace(detail="")
            why = "kept by you" if candidate.kept and is_chosen else str(reason)
            if candidate.kept and (other := other_spelling(candidate)):
                why += f", as {other}"
            if candidate.via:
                why += f", from {candidate.via}"
            row = StatusRow(number, candidate, why, is_chosen)
            (own if position < given else others).append(row)
    others.sort(key=lambda row: (ORDER.index(row.candidate.status), -row.candidate.commonness))
    return own + others


def left_out(finding: Finding) -> str:
    """Say which of the topic's words do not count, and why. It is empty if all count."""
    lost = [f"“{one.word}” is {why}" for one, why in finding.reasons(finding.topic) if not one.kept]
    more = f"; and {len(lost) - 12} more" if len(lost) > 12 else ""
    return " ".join([f"Left out: {'; '.join(lost[:12])}{more}."] * bool(lost) + finding.set_aside)


def with_uses(finding: Finding, candidate: Candidate) -> str:
    """Give the word, and how often the two corpora have it, where that is known."""
    uses = finding.uses(candidate)
    return f"{candidate.word} ({sum(uses):,})" if uses else candidate.word


def matches(finding: Finding, screened: Screened, most: int = 20) -> list[str]:
    """Say what each of the user's wildcards and phrases matched, and how often."""
    found: dict[str, list[str]] = {}
    for one in screened.own:
        if one.kept and (one.via or " " in str(one.forms[0])):
            found.setdefault(one.via, []).append(with_uses(finding, one))
    return [
        f"{f'“{wildcard}” matches' if wildcard else 'Found as phrases:'} {listing(words, most)}."
        for wildcard, words in found.items()
    ]


def why_empty(
    screened: Screened, kind: str, used_by: str = "both models have", *, called: str = ""
) -> Caution:
    name = f"The {kind} “{called or screened.wordset.name}”"
    if not screened.candidates:
        return Caution("no_words", f"{name} has no words.", "Add some.")
    statuses = Counter(candidate.status for candidate in screened.candidates)
    tally = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
    examples = listing([candidate.word for candidate in screened.candidates], most=3)
    step = f"Choose words that {used_by}, and that are in no other set."
    if statuses[Status.RARE] or statuses[Status.UNSTABLE]:
        step = "Lower the Zipf threshold, turn off the stability filter, or add commoner words."
    return Caution("no_words_left", f"{name} has no word left ({tally}: {examples}).", step)


def other_spelling(candidate: Candidate) -> str:
    """Give what a word matched, if that differs by more than case. “Maße” is not “masse”."""
    forms = dict.fromkeys(filter(None, candidate.forms))
    return " and ".join(f"“{form}”" for form in forms if _letters(form) != _letters(candidate.word))


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, lowered(word)))


def pole_cautions(finding: Finding) -> Iterator[Caution]:
    """Warn if a renamed pole still has the words that a lexicon lists under another name."""
    if not (lexicon := finding.study.lexicon):
        return
    if mixed := [
        f"“{pole.wordset.name}” has {counted(count, 'word')} that it lists as “{side.name}”"
        for pole, side in zip(finding.sets[1:], lexicon.poles, strict=True)
        if pole.wordset.name.casefold() != side.name.casefold()
        and (lexicon.key or pole.own)
        and (count := len(pole.kept) - sum(candidate.kept for candidate in pole.own))
    ]:
        yield Caution(
            "renamed_pole",
            f"{lexicon.name} is in use: {', and '.join(mixed)}.",
            "To use only your own words, choose no lexicon.",
        )


def holm_cautions(p: float | None, holm_p: float | None, alpha: float) -> Iterator[Caution]:
    if p is not None and holm_p and p <= alpha < holm_p:
        yield Caution(
            "among_topics",
            f"Allowing for the several topics tested here (Holm), {p_equals(holm_p, alpha)}, "
            f"which is above {alpha:g}.",
        )


def word_cautions(finding: Finding) -> Iterator[Caution]:
    """Give the warnings that both tests share, the gravest first."""
    yield from pole_cautions(finding)
    if finding.statistics:
        yield from holm_cautions(finding.statistics.p_value, finding.holm_p, finding.study.alpha)
    for screened in finding.sets:
        # A lexicon is meant to be thinned out, so only the user's own words count as lost.
        own, chosen = screened.own, (Status.KEPT, Status.REMOVED, Status.REPEATED)
        lost = [one.word for one in own if one.status not in chosen]
        if screened.kept and len(lost) > MUCH_LOST * len(own):
            yield Caution(
                "lost_words",
                f"“{finding.name_of(screened)}” lost {len(lost)} of the "
                f"{counted(len(own), 'word')} given ({listing(lost)}).",
                "Check that the rest still mean what you intend.",
            )
        for one in own:
            if one.kept and (other := other_spelling(one)):
                why = f"“{one.word}” was matched to {other}."
                yield Caution("other_spelling", why, "Check that this is the same word.")
