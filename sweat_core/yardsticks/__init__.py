"""Define the ways to score the passage around a mention."""
