"""The check that analysts run, its history and its outputs."""
