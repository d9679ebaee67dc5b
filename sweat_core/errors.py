"""The one error that users are meant to read."""


class SweatError(ValueError):
    """Input that cannot be used. The message is plain text: the cause, then the next step."""
