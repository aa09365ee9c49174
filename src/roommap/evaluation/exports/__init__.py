"""A corpus of exports with its known breaks, and the scoring of an arm on it, break by break."""
