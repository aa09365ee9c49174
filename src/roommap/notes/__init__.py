"""What a product note establishes, and the readers that find it."""
