"""A report as files, and as words on a terminal."""
