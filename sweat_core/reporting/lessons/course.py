"""List the steps in order, with their texts from assets/lessons.toml."""

from typing import NamedTuple

from sweat_core.assets import read_toml
from sweat_core.reporting.finding import Finding


class LessonText(NamedTuple):
    """Hold a step's texts, which are Markdown with fields that `names` fills."""

    label: str
    title: str
    text: str
    task: str


def steps(name: str) -> dict[str, LessonText]:
    """Give a test's steps, or those that a yardstick words in its own way, if any."""
    course = read_toml("lessons.toml").get(name, {})
    return {key: LessonText(**entry) for key, entry in course.items()}


def names(finding: Finding) -> dict[str, str]:
    """Map the fields of a step's text to the study's own names."""
    study = finding.study
    values = finding.name, *study.names, *study.pole_names, f"{study.alpha:g}"
    return dict(zip(("topic", "first", "second", "a", "b", "alpha"), values, strict=True))
