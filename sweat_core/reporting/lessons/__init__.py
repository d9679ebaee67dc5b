"""Teach the method on a study's own words.

One module a step. Each is a value with its numbers, a plain-text ``reading`` and a ``figure()``.
"""
