"""Look warnings up by their codes, so that a test outlives their wording."""


def warned(finding):
    """Each of a finding's warnings as a sentence, by its code."""
    return {one.code: str(one) for one in finding.warnings}
