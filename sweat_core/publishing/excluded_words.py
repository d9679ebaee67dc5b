"""List a set's words under the headings of their statuses. A lexicon's unused ones are counted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sweat_core.reporting.finding import Finding
from sweat_core.reporting.word_status import ORDER, Reason
from sweat_core.words.refinement import Candidate, Screened, Status, set_aside_ambiguous

_UNUSED = Status.MISSING, Status.REPEATED, Status.RARE, Status.UNSTABLE


class WordLists(NamedTuple):
    """Hold a set's words under the headings of their statuses, each word with its particulars."""

    name: str
    kept: dict[str, list[str]]
    left_out: dict[str, list[str]]
    unused: Counter[Status]


def topic_word_lists(finding: Finding, quoting: bool = False) -> WordLists:
    return _word_lists(finding.topic, finding, quoting)


def pole_word_lists(findings: Sequence[Finding], quoting: bool = False) -> list[WordLists]:
    """List the poles as all topics share them, and then the words that each topic costs them."""
    shared = set_aside_ambiguous(findings[0].poles)
    lists = [_word_lists(pole, findings[0], quoting) for pole in shared]
    for finding in findings:
        for word_lists, pole, used in zip(lists, shared, finding.sets[1:], strict=True):
            if lost := sorted(set(pole.words).difference(used.words)):
                word_lists.kept[f"Of these, set aside as ambiguous for “{finding.name}”"] = lost
    return lists


def _word_lists(screened: Screened, finding: Finding, quoting: bool) -> WordLists:
    word_lists, own = (
        WordLists(screened.wordset.name, {}, {}, Counter()),
        set(screened.wordset.words),
    )
    for candidate in sorted(screened.candidates, key=lambda one: ORDER.index(one.status)):
        if candidate.status in _UNUSED and candidate.word not in own:
            word_lists.unused[candidate.status] += 1
            continue
        alone = replace(screened, candidates=(candidate,))
        [(_, why)] = finding.reasons(alone, quoting=quoting)
        heading, particulars = _explained(candidate, screened, finding.study.names, why)
        entry = f"{candidate.word} ({particulars})" if particulars else candidate.word
        groups = word_lists.kept if candidate.kept else word_lists.left_out
        groups.setdefault(heading[0].upper() + heading[1:], []).append(entry)
    return word_lists


def _explained(
    candidate: Candidate, screened: Screened, names: tuple[str, str], why: Reason
) -> tuple[str, str]:
    match candidate:
        case Candidate(status=Status.KEPT, word=word, forms=forms):
            spellings = "" if set(forms) == {word} else " / ".join(map(str, dict.fromkeys(forms)))
            heading = f"kept, but {candidate.flag}" if candidate.flag else why.summary
            heading = "kept by choice" if word in screened.wordset.keep else heading
            return heading, spellings and f"as {spellings}"
        case Candidate(status=Status.REMOVED):
            return "removed by choice", ""
        case Candidate(status=Status.RARE, zipf=(here, there)):
            return (
                f"too rare in {names[here > there]}, with Zipf frequency",
                f"{min(here, there):.2f}",
            )
        case Candidate(status=Status.UNSTABLE | Status.REPEATED):
            return str(candidate.status), why.detail
    return str(why._replace(near=())), ""
