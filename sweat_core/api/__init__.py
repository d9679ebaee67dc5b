"""Offer plain functions and their results, for notebooks and the command line."""
