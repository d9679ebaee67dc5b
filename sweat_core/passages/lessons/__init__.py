"""Teach the test by passages, with a module for each step."""
