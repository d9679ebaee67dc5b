"""Run pretrained models: the word encoder and the reader. Only `download` goes online."""
