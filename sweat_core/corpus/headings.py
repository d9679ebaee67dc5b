"""Name the columns that SWEAT adds to texts, and the usual headings of users' own columns."""

from collections.abc import Sequence

from sweat_core.spelling import fold

GIVEN_AS, FILE_NAME = "file or folder", "file name"  # columns that say where a document came from
SPEAKER, SENT = "speaker", "date sent"  # of a turn, and of a chat's message
NAME_PARTS = tuple(f"part {number} of the name" for number in range(1, 9))  # of a file's name
LAST_NAME_PART = "last part of the name"
GROUP_HEADINGS = (
    "subreddit", "group", "corpus", "party", "label", "category", "class", "source", "outlet",
    "newspaper", "gruppo", "speaker_party",
)  # fmt: skip
CLUSTER_HEADINGS = ("author", "cluster", "speaker", "user", "username", "screen_name", "autore")
TEXT_HEADINGS = (
    "text", "body", "full_text", "content", "document", "comment", "review", "tweet", "speech",
    "article", "message", "post", "selftext", "texts", "testo", "texte", "texto",
)  # fmt: skip


def unnamed_column(position: int) -> str:
    """Name a column that has no heading by its position, from 1."""
    return f"column {position}"


def usual(headings: Sequence[str], columns: Sequence[str]) -> str | None:
    """Return the column that has the first of these headings, if any does."""
    folded = {fold(name): name for name in reversed(columns)}
    return next((folded[heading] for heading in headings if heading in folded), None)
