"""Show how texts become tokens."""

import heapq

from sweat_core.corpus.cleaning import cleaned
from sweat_core.corpus.preparation import Prepared

_SHOWN = 240  # characters of a text


def before_and_after(prepared: Prepared) -> list[tuple[str, str]]:
    """Show how three texts begin, as written and as tokens, choosing those that lose the most."""

    def lost(text: str) -> int:
        return len(text[:_SHOWN]) - len(cleaned(text[:_SHOWN]))

    def shown(text: str) -> tuple[str, str]:
        # A cut may fall inside a tag, so the words are those of the whole text.
        words = prepared.tokenize(text)[: len(prepared.tokenize(text[:_SHOWN]))]
        more = " …" * (len(text) > _SHOWN)
        return " ".join(text[:_SHOWN].split()) + more, " · ".join(words) + more

    return list(map(shown, heapq.nlargest(3, dict.fromkeys(prepared.some_texts()), lost)))
