"""Present findings as plain text and as charts, with the doubts that they heed."""
