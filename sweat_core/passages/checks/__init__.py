"""List the checks of the test by passages, in the order in which they are shown."""

from sweat_core.passages.checks import placebo, poles, settings, single_units, single_words

QUESTIONS = single_words, single_units, poles, settings, placebo
