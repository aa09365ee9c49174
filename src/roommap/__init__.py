"""Find and list broken room and rate mappings."""
