"""Whole-process time and peak memory, each beside its peer. Run it with `make bench`."""
