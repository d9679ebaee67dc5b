"""Run the paper's test: how near a topic lies to two poles in two word embeddings."""
