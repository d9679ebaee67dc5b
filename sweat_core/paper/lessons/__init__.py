"""Teach the paper's test, with a module for each step."""
