"""Run the test by passages: how warm are the words around a topic, by group? See docs/method.md."""
