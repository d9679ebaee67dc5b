"""Prepare a project's codes to travel without its texts. Beside those, they give the same sample.

Coders and documents go by number. Deleted topics and a topic's former words stay behind, since
they may be names.
"""

from dataclasses import replace
from functools import cache

from sweat_core.corpus.mention_ids import is_numbered, mention_ids, numbered, spans_of
from sweat_core.corpus.preparation import Prepared
from sweat_core.errors import SweatError
from sweat_core.passages.coding.codes import FIRST_CODER, Coder, Codings, Entry, overlapping
from sweat_core.study.value import Study
from sweat_core.words.capitals import is_acronym
from sweat_core.words.terms import places_of
from sweat_core.words.wildcards import stands_for


def withheld_codes(codings: Codings, study: Study, prepared: Prepared | None) -> Codings:
    """Return the codes as they may leave. ``prepared`` are the study's texts, if they are here."""
    topics, people = {one.name: one for one in study.topics}, {FIRST_CODER: FIRST_CODER}

    def unnamed(coder: Coder) -> Coder:
        if coder.kind == "model":
            return coder
        return people.setdefault(coder, replace(coder, name=f"Coder {len(people) + 1}"))

    def by_number(id_: str) -> str:
        if prepared:
            return numbered(prepared, id_)
        if id_ and not is_numbered(id_):
            raise SweatError(
                "Its codes can give their documents by number only while its texts are here. "
                "Open the texts again, or take only the study file."
            )
        return id_

    @cache
    def by_first_use(term: str, words: tuple[str, ...]) -> str:
        is_present = any(stands_for(word, term) for word in words)
        if is_present or is_numbered(term.lower()):
            return term
        if not (prepared and len(first := places_of(prepared, term)[:1])):
            return ""
        id_ = by_number(*mention_ids(prepared, first, first + len(term.split())))
        return id_.upper() if is_acronym(term) else id_

    def outgoing(entry: Entry) -> Entry:
        topic, draw, answers = topics[entry.topic], entry.draw, entry.answers
        if draw:
            terms = tuple(by_first_use(term, topic.words) for term in draw.terms)
            chances = tuple((by_number(id_), chance) for id_, chance in draw.chances)
            draw = replace(draw, terms=terms, chances=chances)
        if answers:
            codes = tuple((by_number(id_), code) for id_, code in answers.codes)
            answers = replace(answers, coder=unnamed(answers.coder), codes=codes)
        return replace(
            entry,
            words=topic.words,
            draw=draw,
            answers=answers,
            withdrawn=entry.withdrawn and unnamed(entry.withdrawn),
            beside=entry.beside and overlapping(topic, study),
        )

    return Codings(tuple(map(outgoing, codings.in_study(study).entries)))


def spelled_out(prepared: Prepared, terms: tuple[str, ...]) -> tuple[str, ...]:
    """Give back the words of those terms of a draw that `withheld_codes` turned into ids."""

    def spelled(id_: str) -> str:
        [start], [stop] = spans_of(prepared, [id_.lower()])
        term = " ".join(prepared.corpus.words[row] for row in prepared.corpus.tokens[start:stop])
        return term.upper() if id_.isupper() else term

    return tuple(spelled(term) if is_numbered(term.lower()) else term for term in terms)
