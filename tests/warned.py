"""Look warnings up by their codes, so that a test outlives their wording."""


def warned(finding):
    """Each of a finding's warnings as a sentence, by its code."""
    return {one.code: str(one) for one in finding.warnings}


def told(result):
    """The same for a result in Python, which has only the sentences."""
    return {code: one for code, one in warned(result._finding).items() if one in result.warnings}
