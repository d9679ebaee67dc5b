"""Hold all that a user decides as one value, and write it to a file or a link."""
