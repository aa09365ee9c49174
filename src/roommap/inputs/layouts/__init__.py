"""Which column of a table is which: by its header's words, and by its values."""
