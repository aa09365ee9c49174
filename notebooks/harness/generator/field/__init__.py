"""The field corpus: written hotels, given column breaks by seed and rendered as a group's exports.

known.csv is what was written and planted. No reader, parser or break test has a part in it.
"""
