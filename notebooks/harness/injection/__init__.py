"""Text planted in packets, and what it does to each arm."""
