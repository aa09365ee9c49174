"""Files that users bring, read into mapping sets."""
