"""Invent packets and their key: build a hotel in step, plant breaks in it, then render it.

The key is what was planted. Nothing here imports the packet parser or the break tests.
"""
