"""Make the sentences, tables and charts of the test by passages."""
