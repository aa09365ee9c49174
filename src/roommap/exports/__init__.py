"""Carries a plan out: from a hotel's own tables to one mapping set for each property."""
